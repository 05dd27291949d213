"""Losing Wounds, Critical Wounds, and dying."""

import pytest
from helpers import A_CORE_FIGHT, Fight
from setups import A_FIGHT_WITHOUT_WEAPONS


@pytest.fixture
def fight():
    return Fight(A_FIGHT_WITHOUT_WEAPONS)


def test_damage_is_reduced_and_wounds_are_not(fight):
    for line, left in (
        ("damage bruno 9", 13),
        ("damage bruno 9 head", 9),
        ("damage bruno 2", 8),
        ("bruno -3", 5),
        ("wounds bruno +20", 16),
        ("d bruno 9 left leg noarmour", 11),
    ):
        fight.do(line).has("bruno", wounds=left)


def test_zero_wounds_is_prone_then_unconscious_after_tb_round_ends(fight):
    fight.do("anka -12").has("anka", critical_wounds=0, conditions={"prone": 1})
    fight.refuses("stand anka", "0 Wounds").do("round; round").has("anka", conditions={"prone": 1})
    fight.do("round").has("anka", conditions={"prone": 1, "unconscious": 1}).has(active="Bruno")
    fight.do("rest anka 1").has("anka", conditions={"prone": 1})


def test_healing_restarts_the_count_at_zero_wounds(fight):
    fight.do("anka -12; round; round; anka +1; anka -1; round; round")
    fight.has("anka", conditions={"prone": 1})


def test_excess_is_a_critical_wound_eased_if_below_tb(fight):
    fight.do("anka -14 crit=15").has("anka", wounds=0, critical_wounds=1).says("15 − 20 = 01")
    assert "− 20" not in fight.do("anka -3 crit=15").log


@pytest.mark.parametrize(
    ("rule", "rat", "mook"),
    [("minions", "dead", "in"), ("foes", "dead", "dead"), ("off", "in", "in")],
)
def test_sudden_death_follows_its_option(fight, rule, rat, mook):
    fight.do(f"option sudden-death {rule}; add Rat minion t=20 w=4; rat -5; mook -12")
    fight.has("rat", status=rat).has("mook", status=mook)


def test_more_critical_wounds_than_tb_kill_the_unconscious(fight):
    fight.do("set anka crits=3; anka -12; anka un; round").has("anka", status="in")
    fight.do("set anka crits=4; round").has("anka", status="dead")


def test_an_unknown_tb_never_knocks_out_or_kills(fight):
    fight.do("add Ghost w=1 crits=9; ghost -1; round; round; round; round; round")
    fight.has("ghost", status="in", conditions={"prone": 1}).says("Unconscious if")


def test_a_fall_ignores_armour_and_a_good_jump_is_harmless():
    fight = Fight(A_CORE_FIGHT)
    fight.do("set anka ap=3; fall anka 4 6").has("anka", wounds=5, conditions={"prone": 1})
    fight.do("undo; fall anka 4 jump=21").has("anka", wounds=20)


def test_up_in_arms_adds_to_a_critical_for_each_wound_past_zero():
    fight = Fight(A_CORE_FIGHT)
    fight.do("option criticals up-in-arms; set anka wounds=1; damage anka 6 crit=31").says("51")


def test_one_who_fainted_at_no_wounds_wakes_only_once_healed():
    fight = Fight(A_CORE_FIGHT)
    fight.do("set anka wounds=0 unconscious=1; rest anka 1")
    assert "unconscious" in fight["anka"].conditions
