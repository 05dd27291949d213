"""Miscasts and the Wrath of the Gods."""

import pytest
from helpers import Fight, keep_table
from setups import A_FIGHT_WITH_CASTERS

LASH = "cast lash at r1"


def test_wrath_takes_a_point_of_sin_and_runs_past_100():
    keep_table("wfrp", "wrath", "Roll,Name,Tags", "01-150,Frown,", "151+,Doom,death")
    fight = Fight(A_FIGHT_WITH_CASTERS).do("set odo sin=9")
    fight.do("pray valour by odo 41 wrath=60").has("odo", counters={"sin": 8})
    fight.do("pray valour by odo 41 wrath=71").has("odo", status="dead")


@pytest.mark.parametrize(
    ("tags", "dice", "wanted"),
    [
        ("wounds1d10", "extra=7", {"wounds": 5}),
        ("damage=1d10+2", "extra=7", {"wounds": 6}),
        ("stunned1d5;prone", "extra=2", {"conditions": {"stunned": 2, "prone": 1}}),
        ("corruption2", "", {"counters": {"corruption": 2}}),
        ("test=Hard Endurance;wounds3", "avoid=14", {"wounds": 12}),
        ("test=endurance-20;wounds3", "avoid=15", {"wounds": 9}),
        ("tests-10;rounds1d10", "extra=4", {"effects": ["oops"]}),
        ("wounds1;again2", "", {"wounds": 4}),
        ("table=major-miscast", "", {"status": "dead"}),
    ],
)
def test_a_miscasts_row_is_applied(tags, dice, wanted):
    keep_table("wfrp", "minor-miscast", "Roll,Name,Tags", f"01-00,Oops,{tags}")
    keep_table("wfrp", "major-miscast", "Roll,Name,Tags", "01-00,Gone,death")
    Fight(A_FIGHT_WITH_CASTERS).do(f"{LASH} 77 {dice}").has("ilsa", **wanted)


def test_a_row_may_ban_magic_hold_a_condition_for_a_while_and_reach_others():
    header = "Roll,Name,Conditions,Ban,Radius"
    keep_table("wfrp", "minor-miscast", header, "01-00,Flash,Blinded for 1 round,yes,wpb yards")
    fight = (
        Fight(A_FIGHT_WITH_CASTERS)
        .do(f"{LASH} 77 miscast=37")
        .says("4 yards. For each: mishap WHO minor-miscast 37")
    )
    fight.do(f"mishap odo minor 37 caught; {LASH} 81").says("Barred").says("Blinded")
    fight.has("odo", conditions={"blinded": 1}).do("round").has("odo", conditions={}, effects=[])
