"""Fear and Terror."""

import pytest
from helpers import A_CORE_FIGHT, Fight
from setups import A_FIGHT_WITHOUT_WEAPONS


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


@pytest.fixture
def core():
    return Fight(f"rules core; {A_FIGHT_WITHOUT_WEAPONS}")


def test_one_who_fails_cool_does_not_charge_what_they_fear_in_that_round(fight):
    fight.do("fear anka 1 from m1; a m1 charge cool=90").has("anka", engaged=[], advantage=0)
    fight.do("a m1 charge").says("too afraid").has("mook1", wounds=20)
    fight.do("fix step=6 cool=12").has("anka", engaged=["Mook 1"])


def test_the_afraid_of_a_mob_stay_out_of_the_melee(fight):
    fight.do("fear m1 1 from anka; a anka by m1,m2 charge cool=90").has("anka", engaged=["Mook 2"])


def test_immunity_to_psychology_needs_no_test(fight):
    fight.do("set anka trait=Immunity to Psychology; fear anka 2")
    assert not fight["anka"].fears


def test_core_terror_breaks_and_then_frightens(core):
    core.do("set anka wp=35; terror anka 2 62 from mook").has("anka", conditions={"broken": 5})
    assert [fear.rating for fear in core["anka"].fears] == [2]


def test_core_fear_costs_an_sl_until_cool_tests_add_up(core):
    core.do("fear anka 3 from mook; test anka s 25 vs mook s 95").last(sl=0)
    for answer, total in (("+2", [2]), ("-4", [0]), ("+2", [2]), ("+1", [])):
        core.do(f"round; roll anka fear {answer}; next")
        assert [fear.sl for fear in core["anka"].fears] == total


def test_core_reminds_who_must_test_against_a_dreadful_newcomer(core):
    core.do("add Giant size=enormous").says("terror an,br 2 from gi")
    core.do("add Ghost trait=Fear:2").says("fear an,br 2 from gh")
