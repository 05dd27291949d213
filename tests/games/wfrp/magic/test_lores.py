"""What each Lore adds to its spells."""

import pytest
from helpers import A_CORE_FIGHT, Fight
from setups import A_FIGHT_WITH_CASTERS, MAGE, duel

LASH = "cast lash at r1"


@pytest.fixture
def fight():
    return Fight(A_FIGHT_WITH_CASTERS)


def test_a_spell_earns_one_advantage_and_one_more_for_following_its_lore(fight):
    fight.do("set ilsa,vasko lore=death spell=Palm:1:missile5:touch")
    fight.do("cast palm at r1 13 99 17 54 dispel=vasko").has("ilsa", advantage=1)
    fight.do(f"{LASH} 23").has("ilsa", advantage=3)
    fight.do(f"round; {LASH} 23").has("ilsa", advantage=4)


@pytest.mark.parametrize(
    ("lore", "script", "who", "wanted"),
    [
        ("death", f"{LASH} 23 rider; {LASH} 23 rider", "reaver1", {"conditions": {"fatigued": 1}}),
        ("death", f"set r1 trait=Undead; {LASH} 23 rider", "reaver1", {"conditions": {}}),
        ("fire", f"{LASH} 23", "reaver1", {"conditions": {}}),
        ("fire", f"set r1 lore=fire; {LASH} 23 rider", "reaver1", {"conditions": {}}),
        ("fire", f"r1 ab2; engage ilsa r1; {LASH} 23", "last", {"target": 76}),
        ("fire", "channel sleet 23 flames=1", "last", {"target": 58}),
        ("fire", "set ilsa spell=Pip:0:petty; cast pip 23 flames=3", "last", {"target": 56}),
        ("heavens", f"set r1 armour=Jack:1:all; {LASH} 23", "last", {"wounds_lost": 6}),
        ("heavens", f"{LASH} 23 arc=r2", "reaver2", {"wounds": 25}),
        ("heavens", f"set r2 lore=heavens; {LASH} 23 arc=r2", "reaver2", {"wounds": 30}),
        ("life", "odo bl2; odo fa2; cast bark at odo 31 countryside", "odo", {"conditions": {}}),
        ("life", "cast bark 31 countryside", "last", {"target": 66}),
        ("life", f"set r1 trait=Undead t=200; {LASH} 23", "reaver1", {"wounds": 25}),
        ("life", "set r1 trait=Undead; cast bark at r1 31", "reaver1", {"wounds": 26}),
        (
            "light",
            f"set r1 trait=Daemonic:11; {LASH} 23 rider",
            "reaver1",
            {"wounds": 20, "conditions": {"blinded": 1}},
        ),
        (
            "metal",
            f"set r1 ap=0 armour=Jack:1:all armour=Plate:3:all:metal; {LASH} 26",
            "last",
            {"damage": 13, "wounds_lost": 9},
        ),
        ("shadows", f"set r1 armour=Ward:2:all:magical; {LASH} 23", "last", {"wounds_lost": 5}),
        ("witchcraft", f"{LASH} 23 rider", "reaver1", {"conditions": {"bleeding": 1}}),
        ("witchcraft", f"{LASH} 23", "ilsa", {"counters": {"corruption": 1}}),
        ("witchcraft", f"{LASH} 44", "last", {"miscast": "major"}),
        ("witchcraft", f"{LASH} 23 ingredient", "ilsa", {"counters": {}}),
        ("beasts", "cast bark 31 rider extra=3", "ilsa", {"effects": ["bark", "lore of beasts"]}),
    ],
)
def test_each_lore_adds_its_own(fight, lore, script, who, wanted):
    fight.do(f"set ilsa lore={lore}; {script}").has(who, **wanted)


@pytest.mark.parametrize(("roll", "miscast"), [(66, "minor"), (67, None)])
def test_a_witchs_ingredient_stops_only_the_miscast_of_her_lore(roll, miscast):
    fight = Fight(A_CORE_FIGHT)
    fight.do(f"{MAGE} lore=witchcraft spell=Blight:1:missile1")
    fight.do(f"cast blight at m1 {roll} ingredient").last(miscast=miscast)


@pytest.mark.parametrize(
    ("armour", "pierced", "by_metal"),
    [("trait=Armour:3", 11, 2), ("ap=3", 9, 8), ("ap=3 trait=Armour:1", 10, 6)],
)
def test_penetrating_and_the_lores_agree_on_what_is_metal(armour, pierced, by_metal):
    own = "weapon=Pick:11:penetrating skill.Language(Magick)=55 lore=metal spell=Dart:0:damage5"
    duel(own, armour).do("a thug unopposed 12").last(wounds_lost=pierced)
    duel(own, armour).do("cast dart at thug 21").last(wounds_lost=by_metal)
