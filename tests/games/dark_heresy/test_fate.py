"""Spending and burning Fate."""

import pytest
from helpers import A_FIREFIGHT, Fight


@pytest.fixture
def fight():
    return Fight(f"{A_FIREFIGHT}; option injury full")


def test_fate_rerolls_a_failure_once_and_adds_a_degree_to_a_pass(fight):
    fight.do("test kade bs 90; fate kade reroll 80").refuses("fate kade reroll 10", "rerolled")
    fight.do("test kade bs 35").refuses("fate kade reroll 10", "fail")
    fight.do("fate kade degree").last(sl=1).has("kade", fate=1, max_fate=3)
    fight.do("refill pcs").has("kade", fate=3)


def test_a_degree_from_fate_is_one_more_hit_of_a_burst(fight):
    fight.do("a s1 auto noreact 55 dmg=6; fate kade degree").last(hits=2)


def test_fate_heals_a_d5_and_ends_stunned(fight):
    fight.refuses("fate kade heal", "no damage").do("set kade damage=15; fate kade heal 7")
    fight.do("kade stunned 3; fate kade stunned").has("kade", damage=11, conditions={}, fate=1)


def test_fate_counts_the_initiative_die_as_ten(fight):
    fight.do("roll kade init 1; roll sib init 5")
    assert fight.order[-1] == "Kade"
    assert fight.do("fate kade initiative").has("kade", initiative=13).order[0] == "Kade"


def test_a_burnt_point_survives_a_death_even_when_all_are_spent(fight):
    fight.refuses("fate kade burn", "not dead")
    fight.do("set kade damage=9; fate kade heal 1; fate kade heal 1; fate kade heal 1; kade -40")
    fight.do("fate kade burn").has("kade", status="in", damage=12, fate=0, max_fate=2)
    fight.has("kade", conditions={"unconscious": 1})


def test_fate_is_not_spent_for_nothing(fight):
    fight.do("fate kade initiative").refuses("fate kade initiative", "10 already")
    fight.refuses("fate kade heal", "no damage")
