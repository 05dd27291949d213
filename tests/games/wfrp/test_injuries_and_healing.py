"""Lasting injuries, and healing them."""

import pytest
from helpers import Fight
from setups import GOBLINS_AND_A_TROLL

from wfrp_tracker.importers.formats import read_table
from wfrp_tracker.session.library import Library

HURT = (
    "rules core; add Anka pc ws=45 s=40 t=35 i=50 ag=40 wp=30 w=20 endurance=38 resolve=1"
    " weapon=Axe:8;"
    " add Mira pc t=30 i=40 dex=50 int=42 w=10 heal=48; add Reaver ws=30 bs=40 t=30 i=20 w=20"
    " weapon=Club:7;"
    " start; set anka wounds=8"
)


@pytest.fixture
def fight():
    return Fight(HURT)


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        ("crit anka head 37", {"critical_wounds": 1, "unnamed": ["head, 37"]}),
        ("crit anka 37 loc=80", {"unnamed": ["leg, 37"]}),
        ("anka -9 crit=37", {"unnamed": ["body, 17"]}),
        (
            "crit anka head 37; crit anka body 5; injury anka Gash",
            {"critical_wounds": 2, "unnamed": ["head, 37"]},
        ),
        (
            "set anka crits=1; injury anka Gash; injury anka Gash",
            {"critical_wounds": 2, "injuries": ["gash", "gash 2"]},
        ),
        (
            "injury anka Leg Broken -1d5, Stunned 2 and prone extra=3",
            {"injuries": ["leg broken"], "wounds": 5, "conditions": {"stunned": 2, "prone": 1}},
        ),
        (
            "injury anka Broken nose bl2 for 30-tb days",
            {"days_left": {"broken nose": 27}, "conditions": {"bleeding": 2}},
        ),
        ("injury anka The end dead", {"status": "dead"}),
        ("injury anka Dazed ws-10 for 1 round; round", {"critical_wounds": 0, "injuries": []}),
        ("injury anka Dazed ws-10 for 9 rounds; end fight", {"critical_wounds": 0}),
        (
            "injury anka Gash; effect anka Gash ws+5; unset anka effects",
            {"critical_wounds": 1, "injuries": ["gash"], "effects": []},
        ),
        (
            "injury anka Gash; crit anka head 5; set anka crits=1",
            {"injuries": ["gash"], "unnamed": []},
        ),
        ("injury anka Gash; set anka crits=0", {"injuries": []}),
        ("a reaver 99 01 fumble=12", {"unnamed": ["fumble, 12"]}),
        (
            "a reaver 99 01; suffer anka Slip attack-10",
            {"unnamed": [], "effects": ["slip"], "critical_wounds": 0},
        ),
        ("a reaver 99 01; end fight", {"unnamed": []}),
        ("treat anka 26", {"wounds": 14}),
        ("treat anka by mira 89", {"wounds": 8}),
        ("treat anka by mira 99 hard", {"wounds": 5, "injuries": ["festering wound"]}),
        ("treat anka 61; treat anka 41; end fight; treat anka 41", {"wounds": 16}),
        ("anka bl3; recover anka bleeding by mira bandages 41", {"conditions": {"bleeding": 1}}),
        ("anka bl3; recover anka bleeding by mira dex 50", {"conditions": {"bleeding": 2}}),
        ("anka fa3; draught anka; draught anka vitality", {"wounds": 11, "conditions": {}}),
        ("injury anka Stump amputation; heal anka full", {"wounds": 19}),
        (
            "set reaver weapon=Bow:1:ranged:impale; a anka by reaver with bow 20; heal anka full",
            {"wounds": 19},
        ),
        (
            "set reaver weapon=Bow:1:ranged:impale; a anka by reaver with bow 20; treat anka"
            " 41; heal anka full",
            {"wounds": 20},
        ),
        ("end fight; sleep 34", {"wounds": 13}),
        ("anka -8; anka un; anka fa2; anka su; end fight; sleep anka 11", {"conditions": {}}),
        (
            "end fight; effect anka Hale ws+5 for 2 days; effect anka Hot ws+5 for 9; sleep",
            {"days_left": {"hale": 1}, "effects": ["hale"]},
        ),
        (
            "set anka endurance=0 w=99 wounds=1; end fight; days 3; fix roll=95,95,95",
            {"wounds": 10},
        ),
    ],
)
def test_injuries_and_healing_go_by_the_rules(fight, script, wanted):
    fight.do(script).has("anka", **wanted)


def test_resolve_ignores_injuries_until_the_next_round(fight):
    fight.do("injury anka Sprain ws-10; resolve anka criticals; t anka ws 50").last(target=45)
    fight.do("round; t anka ws 50").last(target=35)


def test_an_imported_row_becomes_an_injury():
    rows = "Roll,Name,Wounds,Changes,Duration\n01-00,Cracked shin,2,ag-10,30+1d10 days"
    Library().put_table("leg", read_table(rows.encode(), "leg.csv")[0])
    fight = Fight(HURT).do("crit anka left leg 20 extra=4")
    fight.has("anka", wounds=6, unnamed=[], days_left={"cracked shin": 34})
    assert fight["anka"].injuries[0].critical.location == "left leg"


def test_what_was_typed_for_a_roll_is_offered_when_it_comes_up_again(fight):
    for roll in (35, 39):
        fight.do(f"crit anka left arm {roll}; injury anka Gash -1 bleeding2")
    offers = [
        [
            each.text
            for each in Fight(f"{HURT}; crit anka {where}")
            .tracker.preview("injury anka ")
            .completions
        ]
        for where in ("right arm 35", "left arm 37", "left arm 40", "head 35")
    ]
    assert ["Gash -1 bleeding2" in each for each in offers] == [True, True, False, False]


def test_an_injury_with_nothing_left_of_it_is_offered_as_healed(fight):
    fight.do("injury anka Gash bleeding1; end fight; sleep").says("still Bleeding")
    fight.do("anka bl off; sleep").says("it heals: unset an Gash")


def test_injuries_and_days_serve_dark_heresy_without_healing():
    fight = Fight(
        "rules dh; add Kade pc bs=40 t=30 w=12; injury kade Burn -3 bs-10 fatigue1 for 2 days"
    )
    fight.do("days 1").has("kade", damage=3, days_left={"burn": 1}).do("sleep").has(
        "kade", injuries=[]
    )


@pytest.mark.parametrize(
    ("script", "line", "cause"),
    [
        ("", "injury anka", "its name"),
        ("", "injury anka -2", "its name"),
        ("", "injury anka Gash 2", "such as -2"),
        ("", "injury anka Gash -2 bleding2", "no Condition or change"),
        ("", "injury anka Gash wz-10", "nearest is ws-10"),
        ("", "injury anka Gash for 5", "days or rounds"),
        ("", "sleep", "still under way"),
        ("treat anka 26", "treat anka", "only once"),
        ("", "treat mira", "no Wound"),
        ("mira un", "treat anka by mira", "Unconscious"),
        ("draught anka", "draught anka", "one a fight"),
        ("anka -8", "draught anka", "0 Wounds"),
        ("", "surgery anka", "does not have Surgery"),
    ],
)
def test_a_slip_is_refused_with_its_cause(fight, script, line, cause):
    fight.do(script).refuses(line, cause)


@pytest.mark.parametrize("then", ["start", "sleep anka 99; set anka wounds=11"])
def test_a_draught_between_fights_does_not_bar_the_next(fight, then):
    fight.do(f"end fight; draught anka; {then}; draught anka").has("anka", wounds=14)


def test_a_draught_is_not_wasted_on_the_unhurt(fight):
    fight.refuses("draught mira", "no Wound")


def test_an_unconscious_surgeon_cannot_operate(fight):
    fight.do("set mira talent=Surgery; mira un").refuses("surgery anka by mira", "Unconscious")


def test_a_name_may_start_with_an_effects_word():
    fight = Fight(f"{GOBLINS_AND_A_TROLL}; start")
    fight.do("injury grim Dead leg -1; injury grim Bleeding hand; injury grim Broken nose")
    fight.has("Grim", conditions={}, injuries=["dead leg", "bleeding hand", "broken nose"])


@pytest.mark.parametrize(
    ("said", "name", "location"),
    [
        ('"Cracked ribs" body t-10 days=12', "Cracked ribs", "body"),
        ("Gash -2 left arm", "Gash", "left arm"),
        ("Sore head -1", "Sore head", None),
    ],
)
def test_a_location_after_an_injurys_name_is_its_location(said, name, location):
    fight = Fight(f"{GOBLINS_AND_A_TROLL}; start")
    [injury] = fight.do(f"injury grim {said}")["Grim"].effects
    assert (injury.text, injury.critical.location) == (name, location)
