"""Abilities that meet each other, or the rest of the rules."""

import pytest
from ability_cases import HIT, STRUCK, case, play
from helpers import A_CORE_FIGHT, Fight

from wfrp_tracker.games.wfrp.rules.skill_tests import target_for

GRASP = "set m1 adv=2 trait=Chill Grasp; use m1 chill grasp on anka"
FRENZIED = "set anka trait=Frenzy; frenzy anka 12"
HELD = "grapple m1 31 62"
CASES = [
    case(
        "fix reaches past a Reaction Strike",
        "set anka trait=Reaction Strike; set m1 w=99 wounds=99;"
        " a anka by m1 charge 21 61 reactionstrike=11; fix 95 12",
        "rolls 95: −",
        anka={"wounds": 20},
    ),
    case(
        "a Critical's roll goes past 100",
        "option criticals up-in-arms; set m1 wounds=3; a m1 23 61 crit=50",
        "50 + 80 = 130",
    ),
    case("the Surprised do not oppose a power", f"anka su; {GRASP} 13 dmg=4", anka={"wounds": 12}),
    case(
        "the Unconscious do not oppose a trick",
        "set anka trait=Disarm; m1 un; disarm m1 41",
        "loses hold",
    ),
    case(
        "a Ward stops a Chill Grasp",
        f"set anka trait=Ward:5; {GRASP} 13 61 ward=9",
        anka={"wounds": 20},
    ),
    case(
        "a Daemonic die has either name",
        f"set m1 trait=Daemonic:8; {HIT} daemonic=9",
        mook1={"wounds": 20},
    ),
    case(
        "a Swarm cannot wear down the Ethereal",
        "set m1 trait=Swarm; set anka trait=Ethereal; engage anka m1; round; next",
        anka={"wounds": 20},
    ),
    case(
        "Weapon goes ahead of Bite",
        "add Rex ws=35 trait=Bite:2 trait=Weapon:9; a anka by rex 13 61",
        damage=12,
    ),
    case(
        "a grapple spends a Feint",
        f"set anka trait=Feint; feint m1 32 41; {HELD}; set anka adv=0; a m1 41 61",
        sl=1,
    ),
    case("a grapple can be Dodged", "grapple m1 dodge 31 62", defence_target=30),
    case("a grapple can Fumble", "grapple m1 99 12", "fumbles"),
    case("a grapple leaves the sword in hand", HELD, anka={"wielding": ["Sword"]}),
    case("a removed grappler lets go", f"{HELD}; remove anka", mook1={"conditions": {}}),
    case("a dead grappler lets go", f"{HELD}; kill anka", mook1={"conditions": {}}),
    case(
        "a pool counts for outsiders",
        f"option advantage group; {HELD}; a m1 by m2 alone 91 91",
        target=55,
    ),
    case("Frenzy adds to a grapple", f"{FRENZIED}; {HELD}; grapple m1 damage 25 43", damage=9),
    case(
        "Frenzy crowds out Hatred",
        f"set anka trait=Hatred:Mooks; hatred anka 91; {FRENZIED}; {HIT}",
        sl=3,
    ),
    case(
        "Slayer takes the higher SB",
        f"set anka trait=Slayer; set m1 t=60; {FRENZIED}; {HIT}",
        damage=16,
    ),
    case(
        "a Bite leaves Frenzy's attack",
        f"set anka adv=1 trait=Bite:5; {FRENZIED}; a m1 with bite free 91 21",
        "a free attack (Bite)",
    ),
    case(
        "a lent trait is not in the totals twice",
        "add Ox s=40 trait=Big; effect ox Grow trait=Big; test ox s 12",
        target=40,
    ),
    case(
        "two trainings for war count once",
        f"set m1 trait=Trained:War; set m1 trait=Trained:Broken,War; {STRUCK}",
        target=45,
    ),
    case(
        "a parrying weapon has its own skill",
        'set m1 "skill.Melee (Basic)=35" "skill.Melee (Parry)=60" weapon=Club:7:basic'
        " weapon=Dirk:5:parry; a m1 91 91",
        defence_target=60,
    ),
    case(
        "the Starter Set says what it leaves out",
        f"rules starter; set m1 trait=Venom; {STRUCK}",
        "not in this rule set",
    ),
    case(
        "a charge while Engaged is none",
        f"set anka trait=Resolute:2; engage anka m1; {HIT} charge",
        damage=14,
    ),
    case(
        "stepping aside is a Dodge",
        "set anka trait=Step Aside; a anka by m1 stepaside 91 21",
        anka={"engaged": []},
    ),
    case(
        "a Fast Shot takes up the bow",
        "set anka init=1 trait=Fast Shot; round; fast shot anka",
        anka={"wielding": ["Bow"]},
    ),
    case("a jump takes the die after it", "fall anka 4 jump 21", "lands safely"),
    case("a sprint stays Average", "set anka m=4; sprint anka +10 31", target=60),
    case(
        "only a gun's own target is shaken",
        "set anka trait=Dual Wielder weapon=Pistol:8:ranged:blackpowder; a m1 with pistol dual"
        " also=m2 21 def2=01 blackpowder=91,92",
        mook2={"conditions": {}},
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_abilities_keep_to_the_rest_of_the_rules(given):
    play(given)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("use anka breath on m1,m2", "attack m1,m2 by an with breath"),
        ("a m1 with breath called=head", "covers an area"),
        ("grapple m2", "cannot lay hold"),
    ],
)
def test_a_line_that_cannot_work_says_why(line, cause):
    fight = Fight(A_CORE_FIGHT).do("set anka bs=30 adv=2 trait=Breath:5; set m2 trait=Ethereal")
    fight.refuses(line, cause)


def test_a_construct_passes_without_using_up_its_resistance():
    fight = Fight(A_CORE_FIGHT).do("set m1 trait=Construct trait=Resistance:magic")
    scene = fight.tracker.scene
    target = target_for(scene, "m1", "wp", about="magic")
    assert target.special_rules.auto_pass == ("Construct", 0, "")
