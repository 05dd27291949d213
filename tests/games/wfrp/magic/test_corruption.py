"""Corruption points and mutation."""

import pytest
from helpers import Fight, keep_table
from setups import A_FIGHT_WITH_CASTERS

LASH = "cast lash at r1"


@pytest.fixture
def fight():
    return Fight(A_FIGHT_WITH_CASTERS)


@pytest.mark.parametrize(
    ("line", "points"),
    [("major 99", 3), ("major 31", 2), ("major 12", 1), ("moderate 12", 0), ("minor cool 50", 0)],
)
def test_a_corrupting_influence_gives_points_by_its_strength(fight, line, points):
    assert fight.do(f"corruption ilsa {line}")["ilsa"].counters.get("corruption", 0) == points


def test_too_much_corruption_calls_for_endurance_or_a_mutation():
    keep_table("wfrp", "mutation", "Roll,Name,Tags", "01-00,Third Knee,m+1")
    fight = Fight(f"{A_FIGHT_WITH_CASTERS}; set ilsa corruption=7")
    fight.do("corruption ilsa major 12 mutate=73").says("Third Knee")
    fight.do("end fight").has("ilsa", counters={"corruption": 4}, effects=["third knee"])


def test_a_point_of_corruption_rerolls_any_test(fight):
    fight.do(f"{LASH} 41; darkdeal ilsa 23").last(cast=True).has("ilsa", counters={"corruption": 1})
