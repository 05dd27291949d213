"""Morale in both games, and the Tests that a WFRP fight leaves."""

import pytest
from gm import at_the_screen
from helpers import Fight

CAST = (
    "rules core; add Hans pc m=4 ws=50 s=30 t=30 i=50 wp=30 w=30; add Ida pc t=40 i=40 wp=40 w=30;"
    " add Mook x4 m=4 ws=30 s=30 t=30 i=20 ag=30 wp=20 w=9; start"
)


@pytest.fixture
def fight():
    return Fight(CAST)


def offered(fight):
    return [each.line for each in fight.tracker.second_thoughts() if "morale" in each.line]


def test_morale_is_offered_once_as_half_of_the_foes_fall(fight):
    assert offered(fight.do("kill m1")) == []
    assert offered(fight.do("kill m2")) == ["morale m3,m4"]
    assert offered(fight.do("kill m3")) == []


def test_morale_is_offered_as_the_strongest_falls(fight):
    assert offered(fight.do("set m1 w=20; kill m1")) == ["morale m2,m3,m4"]


def test_a_failure_gives_one_broken_and_one_more_for_each_sl(fight):
    fight.do("morale m1,m2 45 12").has("mook1", conditions={"broken": 3}).has(
        "mook2", conditions={}
    )


def test_the_mindless_are_passed_over(fight):
    fight.do("unset m1 wp; morale m1").says("mindless or fearless").has("mook1", conditions={})


def test_in_dark_heresy_one_who_fails_runs():
    fight = Fight("rules dh; add Scav wp=30 ag=30 w=9; start; morale scav 80")
    assert [effect.text for effect in fight["scav"].effects] == ["Routed"]


async def test_a_broken_foes_turn_is_one_enter_and_a_rout_offers_the_end(fight):
    async with at_the_screen(fight.do("give hans bow; distance 10; foes broken; next; next")) as gm:
        assert "End the fight" in gm.text
        await gm.enter("")
        assert (gm.encounter.combatants["m1"].place, gm.encounter.active) == (26, "m2")


def test_the_aftermath_tests_against_the_worst_corruption_once(fight):
    fight.do("set m1 trait=Corruption:minor; set m2 trait=Corruption:major; kill m2; end fight")
    fight.do("aftermath corruption=90,21").has("hans", counters={"corruption": 3})
    fight.has("ida", counters={"corruption": 1}).do("aftermath").says("no Test to make")


def test_a_test_made_in_the_fight_is_not_asked_for_again(fight):
    fight.do("set m1 trait=Corruption:minor; corruption hans minor 90; end fight")
    fight.do("aftermath corruption=90").has("hans", counters={"corruption": 1})
    fight.has("ida", counters={"corruption": 1})


@pytest.mark.parametrize(
    ("before", "die", "infected"), [("", 90, False), ("", 91, True), ("hans bl1;", 81, True)]
)
def test_a_critical_wound_may_be_infected(fight, before, die, infected):
    fight.do(f"crit hans body 5; {before} end fight; aftermath infection={die}")
    assert ("Minor Infection" in [each.text for each in fight["hans"].injuries]) == infected


def test_a_critical_that_is_struck_out_calls_for_no_test(fight):
    fight.do("crit hans body 5; end fight; undo step=-2; aftermath").says("no Test to make")


def test_the_aftermath_waits_for_the_end(fight):
    fight.refuses("aftermath", "still under way")


def test_the_fights_end_warns_of_a_fallen_foe_who_regenerates(fight):
    fight.do("set m1,m2 trait=Regenerate; m1 -9; kill m2; m3 -9; end fight")
    assert fight.log.count("To finish it") == 1
    fight.says("Mook 1 is not dead, and has Regenerate. To finish it: kill m1")


def test_a_fallen_foe_whose_wounds_are_all_burns_will_not_rise(fight):
    fight.do("set m1 trait=Regenerate; m1 ablaze 20; round; next; m1 ablaze off; end fight")
    assert "To finish it" not in fight.log


def test_an_injury_that_the_gm_gives_in_the_fight_may_be_infected(fight):
    fight.do("injury hans Gash -2; end fight; aftermath infection=99")
    fight.has("hans", injuries=["gash", "minor infection"])
