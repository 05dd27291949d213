"""Simple, Opposed and Extended Tests."""

import pytest
from helpers import A_CORE_FIGHT, Fight


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


@pytest.mark.parametrize(
    ("skill", "words", "target", "success", "sl", "outcome"),
    [
        (32, "43", 32, False, -1, "Marginal Failure"),
        (32, "32", 32, True, 0, "Marginal Success"),
        (50, "average 59", 70, True, 2, "Success"),
        (50, "+20 71", 70, False, 0, "Marginal Failure"),
        (50, "very-hard 20", 20, True, 0, "Marginal Success"),
        (50, "20 very hard", 20, True, 0, "Marginal Success"),
        (43, "average 26", 63, True, 4, "Impressive Success"),
        (65, "05", 65, True, 6, "Astounding Success"),
        (25, "45", 25, False, -2, "Failure"),
        (25, "65", 25, False, -4, "Impressive Failure"),
        (25, "00", 25, False, -8, "Astounding Failure"),
        (25, "very-hard 05", -5, False, -1, "Marginal Failure"),
        (30, "very easy 90", 90, True, 0, "Marginal Success"),
        (30, "easy mod=+5 75", 75, True, 0, "Marginal Success"),
        (30, "difficult -0", 20, False, 0, "Marginal Failure"),
        (30, "hard sl=+10", 10, True, 10, "Astounding Success"),
    ],
)
def test_sl_is_the_targets_tens_less_the_rolls(skill, words, target, success, sl, outcome):
    fight = Fight(f"add Anka gossip={skill}; test anka gossip {words}")
    fight.last(target=target, success=success, sl=sl, outcome=outcome)


def test_a_missing_skill_falls_back_on_its_characteristic():
    fight = Fight("add Anka wp=65 int=30")
    fight.do("test anka charm animal 10").last(target=65)
    fight.do("test anka heal 10").last(target=30).says("untrained")


def test_a_bare_melee_is_the_best_of_its_groups():
    fight = Fight("add Anka ws=30 skill.Melee (Basic)=45 skill.Melee (Polearm)=55")
    fight.do("test anka melee 10").last(target=55)
    fight.do("test anka melee basic 10").last(target=45)


def test_a_called_out_sl_needs_no_numbers():
    fight = Fight("add Anka; test anka cool +2").last(target=None, roll=None, sl=2)
    fight.refuses("test anka cool 40", "Anka's Cool is not known: set an wp=")


@pytest.mark.parametrize(
    ("skills", "rolls", "winner", "net_sl"),
    [
        ((48, 40), (51, 69), "Anka", 1),
        ((23, 35), (12, 34), "Anka", 1),
        ((48, 35), (31, 22), None, 0),
        ((48, 35), (49, 33), "Vendor", 0),
    ],
)
def test_the_higher_sl_wins_and_a_pass_beats_a_failure_at_zero(skills, rolls, winner, net_sl):
    fight = Fight(f"add Anka haggle={skills[0]}; add Vendor cool={skills[1]}")
    fight.do(f"test anka haggle {rolls[0]} vs vendor cool {rolls[1]}")
    fight.last(winner=winner, net_sl=net_sl)


def test_the_tracker_rolls_its_own_draws_again():
    fight = Fight("add Anka s=40; add Bruno s=40")
    for _ in range(80):
        assert fight.do("test anka s vs bruno s").state["last"]["winner"]


def test_an_opposed_test_moves_advantage_only_during_the_fight():
    fight = Fight("add Anka s=40; add Bruno s=40 adv=2")
    fight.do("test anka s 10 vs bruno s 90").has("anka", advantage=0).has("bruno", advantage=2)
    fight.do("start; test anka s 10 vs bruno s 90")
    fight.has("anka", advantage=1).has("bruno", advantage=0)


def test_advantage_helps_only_melee_ranged_and_dodge():
    fight = Fight("add Anka ag=30 adv=2")
    fight.do("test anka dodge 10").last(target=50).do("test anka athletics 10").last(target=30)


def test_several_test_at_once_with_a_die_each():
    fight = Fight("add Anka pc t=30; add Bruno pc t=50; test pcs t 45 45")
    fight.says("rolls 45: −1 SL").says("rolls 45: +1 SL")


def test_core_has_sure_passes_and_failures():
    fight = Fight("rules core; add Anka")
    fight.do("test anka 3 05").last(success=True, sl=1)
    fight.do("test anka 110 97").last(success=False, sl=-1)


def test_core_limits_the_situation_but_not_advantage_or_conditions():
    fight = Fight("rules core; add Anka ws=40 adv=2")
    fight.do("test anka melee very-easy +30 10").last(target=120)
    fight.do("anka fa; test anka melee very-hard -20 10").last(target=0)


@pytest.mark.parametrize("skill", ["lore (magic)", "Lore (old roads)", "language magick"])
def test_a_kind_of_skill_that_they_lack_tests_the_characteristic(skill):
    Fight(f"add Anka int=30 skill.Lore (Law)=60; test anka {skill} 5").last(target=30).says(
        "untrained"
    )


def test_an_extended_test_adds_up_with_its_helpers(fight):
    fight.do("extended 5 anka athletics helpers=2 21").last(target=50)
    fight.do("extended 5 anka athletics 91").has("anka", counters={})
    fight.do("extended 5 anka athletics +3; extended 5 anka athletics +2").says("completes")


@pytest.mark.parametrize(
    ("option", "line", "wanted"),
    [
        ("sl fast", "test anka melee 41", {"sl": 4}),
        ("sl fast", "test anka melee 71", {"sl": -2}),
        ("sl fast", "test anka melee 03", {"sl": 1}),
        ("above-100 on", "set anka melee=125; test anka melee 41", {"sl": 10}),
        ("doubles all", "test anka melee 44", {"outcome": "Astounding Success"}),
        ("doubles all", "test anka melee 55", {"outcome": "Astounding Failure"}),
    ],
)
def test_an_optional_rule_changes_the_test(fight, option, line, wanted):
    fight.do(f"option {option}; {line}").last(**wanted)
