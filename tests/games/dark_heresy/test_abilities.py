"""A worked case for each quality, trait and talent.

Each is played in `A_FIREFIGHT`. With no ability, `SHOT` and `BLOW` are 9 damage, of which a
Scav takes 6, and `SHOT_AT` is 11, of which Kade takes 5. All land on the body.
"""

import pytest
from ability_cases import case, play, require_a_case_for_each
from helpers import A_FIREFIGHT, Fight

from wfrp_tracker.games.dark_heresy.abilities import ABILITIES

SHOT, BLOW = "a s1 with rifle noreact 24 dmg=6", "a s1 with sword noreact 24 dmg=6"
SHOT_AT, STRUCK = "a kade by s1 noreact 24 dmg=8", "next; a kade by s1 with pipe"
CRITICAL = "option injury full; set s1 damage=18"


def gun(name, script, says="", **wanted):
    setting = f'set kade weapon="Rifle:1d10+3:range90:{name.replace(":", "")}"'
    return case(name.split(":")[0], f"{setting}; {script}", says, **wanted)


def sword(name, script, says="", **wanted):
    return case(name, f'set kade weapon="Sword:1d10+SB:{name}"; {script}', says, **wanted)


def own(name, script, says="", who="kade", **wanted):
    return case(name.split(":")[0], f'set {who} trait="{name}"; {script}', says, **wanted)


def foes(name, script, says="", **wanted):
    return own(name, script, says, "s1", **wanted)


def holds(**conditions):
    return {"conditions": {name.replace("_", " "): n for name, n in conditions.items()}}


QUALITIES = [
    case(
        "Flak",
        "give s2 guard flak; give kade frag grenade; a s1,s2 with frag 14 dmg=6,6,6,6",
        "Flak",
    ),
    gun("Accurate", "a s1 noreact aimed 24 dmg=6,2", target=60, damage=11),
    gun("Accurate", "a s1 noreact aimed 01 dmg=1,2,3", damage=9),
    gun("Accurate", "a s1 noreact 01 dmg=6", target=40, damage=9),
    case(
        "Heavy",
        "set kade weapon=Rifle:1d10:range9:heavy:accurate; a s1 aimed noreact 01 dmg=6",
        damage=6,
    ),
    sword("Balanced", f"{STRUCK} parry 24 48", defence_target=48),
    sword("Unbalanced", f"{STRUCK} parry 24 08", defence_target=28),
    sword("Defensive", f"{STRUCK} parry 24 08", defence_target=53),
    sword("Defensive", "a s1 with sword 90", target=28),
    sword("Unwieldy", f"{STRUCK} 24 08", defence_target=15),
    sword("Flexible", "a s1 with sword 24 08", defence_target=15),
    gun("Blast:3", "a s1,s2 24 loc=75,05 dmg=6,2", scav1={"damage": 6}, scav2={"damage": 2}),
    gun(
        "Blast:3",
        "a s1,s2 dodge 24 def=05,90 loc=75 dmg=6",
        scav1={"damage": 0},
        scav2={"damage": 6},
    ),
    gun("Flame", "a s1,s2 def=55,05 dmg=6 flame=71", scav1=holds(on_fire=1), scav2={"damage": 0}),
    gun("Flame", "a s1 55 dmg=9 flame=01", "jams the Rifle", scav1={"damage": 9}),
    gun("Inaccurate", "a s1 aimed 90", target=40),
    case(
        "Inaccurate",
        "set kade weapon=Rifle:1d10+3:range90:accurate:inaccurate; a s1 noreact aimed 01 dmg=6",
        target=40,
        damage=9,
    ),
    gun("Overheats", "a s1 93 overheats=7 dmg=8 extra=5", "Rifle too hot", kade={"damage": 4}),
    gun(
        "Overheats",
        "a s1 99 overheats=5 hold=90 extra=5",
        "loses hold of the Rifle",
        kade={"damage": 0},
    ),
    gun("Overheats", "a s1 91 overheats=9 loc=50 dmg=8", "within 4 m", kade={"damage": 5}),
    sword("Power Field", f"{STRUCK} parry 24 08 powerfield=75", "destroyed"),
    gun("Recharge", f"{SHOT}; round; round; {SHOT}", scav1={"damage": 12}),
    gun("Reliable", "a s1 97 reliable=10", "jams the Rifle"),
    gun("Unreliable", "a s1 91", "jams the Rifle"),
    gun("Scatter", "a s1 pointblank noreact 26 dmg=1,2,3", hits=3, wounds_lost=6),
    gun("Scatter", "set s1 ap=2; a s1 long noreact 24 dmg=6", wounds_lost=2),
    gun("Shocking", "set s1 ap=1; a s1 noreact 24 dmg=6 shocking=41", scav1=holds(stunned=3)),
    gun("Shocking", "set s1 ap=1; a s1 noreact 24 dmg=6 shocking=40", scav1=holds()),
    gun("Smoke", f"{SHOT} extra=1,2,3,4,5", "smoke, 6 m across"),
    gun("Snare", f"{SHOT} snare=31", scav1=holds(snared=1)),
    gun("Toxic", "a s1 noreact 24 dmg=2 toxic=21 extra=7", scav1={"damage": 9}),
    gun("Toxic", "a s1 noreact 24 dmg=2 toxic=20", scav1={"damage": 2}),
    gun("Unstable", f"{SHOT} unstable=10", damage=18),
    gun("Unstable", f"{SHOT} unstable=1", damage=5),
    gun("Pen:2", f"set s1 ap=3; {SHOT}", wounds_lost=5),
    gun("Primitive", f"set s1 ap=2; {SHOT}", wounds_lost=2),
    gun("Primitive", f"set s1 armour=Hides:2:all:primitive; {SHOT}", wounds_lost=4),
    case(
        "Primitive",
        "set kade weapon=Sword:1d10+SB:primitive:unarmed; set s1 armour=Hides:2:all:primitive;"
        " a s1 with sword noreact 04 dmg=6",
        "4 AP (×2, Unarmed)",
    ),
    gun("Tearing", "a s1 noreact 24 dmg=2,6", damage=9),
    gun("Holy", f"set s1 trait=Daemonic; {SHOT}", wounds_lost=6),
    gun("Pistol", "engage kade s1; a s1 pointblank 90", target=40),
    case(
        "Thrown", "set kade weapon=Frag:2d10:thrown:blast3; a s1 with frag metres=19 90", target=30
    ),
    case(
        "Unarmed",
        "set s1 ap=1; a s1 with fists noreact 04 dmg=5",
        target=18,
        damage=5,
        scav1=holds(fatigue=1),
    ),
    gun("Semi:2", "a s1 semi noreact 01 dmg=1,1", hits=2),
    gun("Auto:3", "a s1 auto noreact 01 dmg=1,1,1", hits=3),
    gun("Clip:1", SHOT, kade={"unloaded": ["rifle"]}),
    case("Range", "a s1 metres=181 90", target=30),
    gun("Reload:2", "option injury full; reload kade", "1 of 2 full actions"),
    gun("Reload Half", "option injury full; reload kade; a s1 90; move kade half", "goes over"),
    gun("Energy", f"{CRITICAL}; {SHOT}", "Energy, body 4"),
    gun("Explosive", f"{CRITICAL}; {SHOT}", "Explosive, body 4"),
    gun("Impact", f"{CRITICAL}; {SHOT}", "Impact, body 4"),
    gun("Rending", f"{CRITICAL}; {SHOT}", "Rending, body 4"),
]
UNNATURAL = {"Weapon Skill": "ws", "Ballistic Skill": "bs", "Strength": "s", "Toughness": "t"}
UNNATURAL |= {"Agility": "ag", "Intelligence": "int", "Perception": "per", "Willpower": "wp"}
UNNATURAL |= {"Fellowship": "fel"}
TRAITS = [
    *(
        own(f"Unnatural {name}:3", f"set all {key}=30; test kade {key} 30 vs s1 {key} 90", sl=3)
        for name, key in UNNATURAL.items()
    ),
    own("Unnatural Strength", BLOW, damage=12),
    foes("Unnatural Toughness", SHOT, wounds_lost=3),
    foes("Daemonic", "set s1 t=40; a s1 noreact 24 total=13", wounds_lost=5),
    foes(
        "Daemonic", "set s1 t=40 trait=Unnatural Toughness; a s1 noreact 24 total=13", wounds_lost=1
    ),
    foes(
        "Daemonic",
        "set s1 t=40; set sib psy=1 power=Dart:1:damage=13; manifest dart by sib at s1 5",
        scav1={"damage": 9},
    ),
    foes("Daemonic", f"set kade trait=Daemonic; {BLOW}", wounds_lost=6),
    own("Brutal Charge", f"{BLOW} charge", damage=12),
    case("Fear", "add Ghast t=30 ag=30 w=9 trait=Fear:2", "causes Fear 2 in Kade and Sibyl"),
    own("Quadruped", "set kade ag=30; distance 50; run kade to s1", kade={"place": 36}),
    own("Crawler", "set kade ag=30; distance 50; run kade to s1", kade={"place": 9}),
    own("Unnatural Speed", "set kade ag=30; distance 50; run kade to s1", kade={"place": 36}),
    own("From Beyond", "fear kade 4", "immune"),
    own("Regeneration", "set kade damage=3 t=100; round", kade={"damage": 2}),
    own("Warp Instability", f"set kade wp=0; {SHOT_AT}; next", "Warp Instability"),
    foes("Warp Instability", f"set s1 damage=14; {SHOT}", scav1={"status": "dead"}),
    case("Down to a Half Action", "suffer kade Daze half for 2 rounds; move kade full", "too much"),
    case("Unable to Act", "suffer kade Daze idle for 2 rounds; move kade half", "too much"),
    case("Down to Half Speed", "suffer kade Limp halfmove for 2 rounds; run kade", "up to 9 m"),
    case("Unable to See", "suffer kade Glare blind for 2 rounds; a s1 90", target=10),
    case(
        "In Shock",
        "suffer kade Dread untilwp ws-10; roll kade shock 33; test kade ws 50",
        target=38,
    ),
]
TALENTS = [
    own("Sprint", "set kade ag=30; distance 50; move kade full to s1", kade={"place": 9}),
    own("Mighty Shot", SHOT, damage=11),
    own("Mighty Shot", BLOW, damage=9),
    own("Crushing Blow", BLOW, damage=11),
    own("Crack Shot", f"{CRITICAL}; {SHOT}", scav1={"damage": 26}),
    own("Crack Shot", f"option injury full; {SHOT}", scav1={"damage": 6}),
    own("Crippling Strike", f"{CRITICAL}; {BLOW} cripplingstrike=4", scav1={"damage": 27}),
    own("True Grit", f"option injury full; set kade damage=10; {SHOT_AT}", kade={"damage": 14}),
    foes(
        "Step Aside", "a s1 dodge 24 05; a s1 dodge 24 05", scav1={"damage": 0, "reaction": False}
    ),
    foes("Wall of Steel", "a s1 dodge 24 05; a s1 with sword 24 25", defence_target=30, hit=False),
    own("Counter-attack", f"{STRUCK} parry 24 08", "may counter-attack"),
    own("Counter-attack", "next; a s1 by kade with sword counter 90", target=18),
    own("Swift Attack", "a s1 with sword swift noreact roll=31,12 dmg=6,4", scav1={"damage": 10}),
    own("Lightning Attack", "use kade lightning attack on s1 90 91 92", "92"),
    own(
        "Two-Weapon Wielder",
        "a s1 with sword dual noreact roll=18,20 dmg=6,4",
        scav1={"damage": 10},
    ),
    own("Ambidextrous", "a s1 offhand 90", target=40),
    own("Ambidextrous", "set kade trait=Two-Weapon Wielder; a s1 dual roll=90,90", target=30),
    own("Deadeye Shot", "a s1 called=head 90", target=30),
    own("Sharpshooter", "a s1 called=head 90", target=40),
    own("Berserk Charge", "a s1 with sword charge 90", target=58),
    foes("Combat Master", "engage sib s1; a s1 with sword 90", target=38),
    own("Lightning Reflexes", "roll kade init 5", kade={"initiative": 11}),
    own("Paranoia", "roll kade init 5", kade={"initiative": 10}),
    foes("Nerves of Steel", "suppress s1 90 pinning=58,12", scav1=holds()),
    own("Unshakeable Faith", "fear kade 1 roll=90,10", success=True),
    foes("Fearless", "suppress s1,s2 90 pinning=58", scav1=holds(), scav2=holds(pinned=1)),
    foes("Iron Jaw", "stun s1 by kade 15 8 1 ironjaw=30", scav1=holds(fatigue=1)),
    own(
        "Die Hard",
        "kade blood loss; round; roll kade bloodloss 05; next",
        "Blood Loss",
        kade={"status": "in"},
    ),
    own("Psy Rating:2", "manifest Spark cn=10 dice=3,4", cast=True),
    own("Discipline Focus", "set kade psy=1; manifest Spark cn=10 5", cast=True),
    own("Power Well:3", "set kade psy=1; manifest Spark cn=10 4", cast=True),
]


@pytest.mark.parametrize("given", QUALITIES + TRAITS + TALENTS)
def test_an_ability_works(given):
    play(given, A_FIREFIGHT)


def test_every_applied_ability_has_a_case():
    kinds = {"quality": QUALITIES, "trait": TRAITS, "talent": TALENTS}
    for kind, cases in kinds.items():
        require_a_case_for_each(kind, cases, ABILITIES)


@pytest.mark.parametrize(
    ("quality", "before", "cause"),
    [
        ("recharge", f"{SHOT}; round", "recharging"),
        ("overheats", "a s1 93 overheats=1 hold=01 extra=2; round", "too hot"),
    ],
)
def test_a_gun_that_cannot_fire_is_refused_and_is_not_on_the_bar(quality, before, cause):
    fight = Fight(f"{A_FIREFIGHT}; set kade weapon=Rifle:1d10+3:range90:{quality}; {before}")
    scene = fight.refuses(SHOT, cause).tracker.scene
    bar = fight.tracker.game.view.turn(scene, fight["kade"], fight["scav1"])
    assert "Rifle" not in [each.label for each in bar]
    fight.do(f"round; {SHOT}").last(hit=True)


def test_a_reliable_gun_only_misses_on_less_than_a_ten():
    fight = Fight(f"{A_FIREFIGHT}; set kade bs=99 weapon=Rifle:1d10:range9:reliable")
    assert "jams" not in fight.do("a s1 97 reliable=9").last(hit=False).log
