"""A worked case for each quality of a weapon or of armour."""

import pytest
from ability_cases import HIT, SHOT, STRUCK, case, play, require_a_case_for_each


def sword(name, script, says="", **wanted):
    """Anka's sword has it."""
    return case(name.split(":")[0], f"set anka weapon=Sword:8:{name}; {script}", says, **wanted)


def bow(name, script, says="", **wanted):
    setting = f"set anka weapon=Bow:7:ranged:{name.replace(':', '')}"
    return case(name.split(":")[0], f"{setting}; {script}", says, **wanted)


def plate(name, script, says="", **wanted):
    """Mook 1 wears 2 AP that have it."""
    return case(name, f"set m1 armour=Plate:2:all:metal:{name}; {script}", says, **wanted)


CRITICAL = "a m1 33 38 loc=60"
HACKED = "set m1 weapon=Club:7:hack; set anka weapon=Shield:6:shield1"
CASES = [
    case("Throw", "give anka javelin; a m1 with javelin yards=99 23", "yd at most"),
    bow("Accurate", SHOT, target=55),
    bow("Blackpowder", "a m1 with bow 73 blackpowder=64", mook1={"conditions": {"broken": 1}}),
    bow("Blackpowder", "a m1 with bow 28 blackpowder=14", damage=15, mook1={"conditions": {}}),
    bow("Blast:5", "set m2 ap=2; a m1,m2 with bow 23", mook1={"wounds": 14}, mook2={"wounds": 16}),
    case("Couched", "set anka weapon=Lance:SB+6; a m1 with lance 23 61", damage=11),
    case("Couched", "set anka weapon=Lance:SB+6; a m1 with lance charge 23 61", damage=17),
    sword("Damaging", "a m1 29 61", damage=17),
    sword("Dangerous", "a m1 59 61", "fumbles"),
    sword("Defensive", STRUCK, net_sl=2),
    sword("Distract", f"{HIT} distract", "driven back 6 yards", mook1={"wounds": 20}),
    case("Durable", f"{HACKED}:durable1; {STRUCK}", "no damage to the Shield"),
    sword("Durable:shoddy", "a m1 88 61 durable=8", "destroyed"),
    sword("Durable:shoddy", "a m1 88 61 durable=9; a m1 with sword 23 61", hit=True),
    sword("Entangle", HIT, mook1={"conditions": {"entangled": 1}}),
    case(
        "Harmless",
        "give anka lasso; a m1 with lasso 22",
        mook1={"wounds": 20, "conditions": {"entangled": 1}},
    ),
    case(
        "Incendiary",
        "give anka incendiary; a m1 with incendiary 23",
        mook1={"wounds": 20, "conditions": {"ablaze": 3}},
    ),
    sword("Fast", f"{HIT} parry", defence_target=25),
    plate("Flexible", f"set m1 armour=Jack:1:arms; {HIT}", wounds_lost=8),
    sword("Hack", f"set m1 ap=2; {HIT}; set anka adv=0; set m1 wounds=20; {HIT}", wounds_lost=10),
    case("Hack", f"{HACKED}; {STRUCK}", "Shield damaged"),
    sword("Impact", HIT, damage=17),
    sword("Impale", "a m1 20 61", mook1={"critical_wounds": 1}),
    plate("Impenetrable", CRITICAL, wounds_lost=5, mook1={"critical_wounds": 0}),
    plate("Impenetrable", "a m1 44 38 loc=60", mook1={"critical_wounds": 1}),
    sword("Imprecise:precise", HIT, sl=2),
    sword("Improvised", f"set m1 ap=2; {HIT}", wounds_lost=7),
    sword("Magical", f"set m1 trait=Ethereal; {HIT}", wounds_lost=11),
    case(
        "Misfire",
        "set anka weapon=Gun:9:ranged:blackpowder:dangerous; a m1 with gun 94",
        "destroyed",
        anka={"wounds": 10},
    ),
    plate("Partial", "a m1 24 61", wounds_lost=11),
    plate("Partial", HIT, wounds_lost=9),
    sword("Penetrating", f"set m1 ap=2 armour=Jack:2:all; {HIT}", wounds_lost=10),
    bow("Pistol", "set anka weapon=Sword:8; wield anka bow; engage anka m1; a m1 23", "with Bow"),
    sword("Practical", "a m1 61 61", sl=0),
    sword("Precise", HIT, sl=4),
    sword("Precise", "a m1 61 61", sl=-1),
    sword("Pummel", f"{HIT} at=head pummel=25,62", mook1={"conditions": {"stunned": 1}}),
    case(
        "Range", "set anka weapon=Dart:5:range10; a m1 with dart 23", target=45, defence_target=None
    ),
    bow(
        "Reload:3",
        "a m1 with bow 83; reload anka 28; reload anka 61; reload anka 28",
        anka={"unloaded": ["bow"]},
    ),
    bow(
        "Reload:3",
        "a m1 with bow 83; reload anka 28; reload anka 61; reload anka 14",
        anka={"unloaded": []},
    ),
    bow("Repeater:2", "a m1 with bow 83", anka={"unloaded": []}),
    case(
        "Repeater",
        "set anka weapon=Bow:7:ranged:repeater2:reload2; a m1 with bow 83; a m1 with bow 83",
        anka={"unloaded": ["bow"]},
    ),
    case(
        "Shield",
        "set m1 ws=50 weapon=Shield:4:shield2:defensive; a m1 with bow parry 23 35",
        defence_target=30,
        wounds_lost=3,
    ),
    sword("Shoddy", "a m1 88 61", "Sword destroyed"),
    plate("Shoddy", f"{CRITICAL}; set anka adv=0; {HIT} at=body", wounds_lost=11),
    sword("Slow", HIT, net_sl=5),
    sword("Tiring:impact", HIT, damage=14),
    sword("Tiring:impact", f"{HIT} charge", damage=18),
    sword("Trap Blade", "a anka by m1 trapblade 61 22 trapblade=25,31", "loses hold of the Club"),
    sword("Unbreakable:shoddy", "a m1 88 61; a m1 with sword 23 61", hit=True),
    sword("Undamaging", f"set m1 ap=6; {HIT}", wounds_lost=0),
    sword("Unreliable", "a m1 61 61", sl=-2),
    plate("Weakpoints", "set anka weapon=Sword:8:impale; a m1 20 38 loc=60", wounds_lost=8),
    sword("Wrap", f"{HIT} parry", net_sl=7),
]


@pytest.mark.parametrize("given", CASES)
def test_a_quality_does_what_its_rule_says(given):
    play(given)


def test_every_applied_quality_has_a_case():
    require_a_case_for_each("quality", CASES)
