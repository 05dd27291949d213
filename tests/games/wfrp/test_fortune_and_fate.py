"""Fortune, Fate, Resilience and deflecting, each of which mends a step."""

import pytest
from helpers import A_CORE_FIGHT, Fight

CAST = (
    "add Anka pc ws=52 s=40 t=35 i=50 ag=30 w=12 fortune=2 fate=1 resilience=1 weapon=Axe:8;"
    " add Mook x2 ws=25 t=30 i=20 ag=20 w=11 ap=1 weapon=Club:7; start"
)


@pytest.fixture
def fight():
    return Fight(CAST, save="second thoughts")


def test_fortune_rerolls_one_die_and_keeps_the_other_after_a_restart(fight):
    fight = fight.do("a m1 78 21").reopened().do("fortune anka 23")
    fight.has("mook1", wounds=4, advantage=0).has("anka", advantage=1, fortune=1)
    fight.do("undo").has("mook1", wounds=11, advantage=1).has("anka", fortune=2)


def test_fortune_adds_an_sl_each_time(fight):
    fight.do("a m1 23 41; fortune anka sl; fortune anka sl").last(sl=5).has("anka", fortune=0)
    fight.refuses("fortune anka sl", "no Fortune point")


def test_fortune_rerolls_only_a_failure(fight):
    fight.do("a m1 23 41").refuses("fortune anka", "passed").refuses("fortune m2", "made no Test")


def test_fortune_works_for_the_defender_and_on_the_sheet(fight):
    fight.do("a anka by m1 12 95; fortune anka 10").has("anka", wounds=12, advantage=1)
    fight.do("anka st; round; roll anka stunned 90; next; fortune anka 10")
    fight.has("anka", conditions={}, fortune=0).has(round=2, phase="turn")


def test_fix_changes_a_die_or_adds_a_word_and_keeps_the_rest(fight):
    fight.do("a m1 23 41; fix def=21").has("mook1", wounds=4).has("anka", fortune=2)
    fight.do("fix hard").last(target=32, roll=23).do("fix easy; fix 12").last(target=92, roll=12)


def test_fix_keeps_the_dice_that_the_tracker_rolled(fight):
    roll = fight.do("test anka ws").state["last"]["roll"]
    fight.do("fix average").last(roll=roll, target=72)


def test_fix_reaches_back_across_turns_and_a_rounds_end(fight):
    fight.do("m2 bl; a m1 23 41; next; next; next; fix roll=93; fix def=10")
    fight.has(round=2, active="Anka").has("mook1", wounds=11).has("mook2", wounds=10)
    assert [step.id for step in fight.tracker.history.steps] == [*range(1, 9)]


def test_a_fix_that_kills_passes_the_replayed_turn_on(fight):
    fight.do("set m1 minion wounds=3; a m1 93 10; next").has(active="Mook 1")
    fight.do("fix 12 91").has("mook1", status="dead").has(active="Mook 2")


def test_fix_changes_one_row_of_the_rounds_end(fight):
    fight.do("anka ab; m1 ab; round; roll anka ablaze 9; next")
    mook = fight["mook1"].wounds
    fight.do("fix anka ablaze 5").has("anka", wounds=10).has("mook1", wounds=mook)


def test_fix_does_not_reach_past_another_change_or_take_a_useless_die(fight):
    fight.refuses("fix roll=10", "No step of this fight has had dice").do("a m1 23 41")
    fight.refuses("fix crit=20", "no use for the die crit").refuses("fix def=140", "cannot show")
    fight.do("m2 -1").refuses("fix def=10", "The last step was “m2 -1”")
    assert fight.tracker.preview("fix def=10").refusal.offer == "fix step=4 def=10"


def test_deflecting_trades_armour_for_the_critical_wound(fight):
    fight.do("a m1 44 31 loc=50 crit=20").has("mook1", wounds=5, critical_wounds=1)
    fight.do("deflect").has("mook1", wounds=4, critical_wounds=0)
    assert fight.state["combatants"][1]["armour"]["body"] == 0


def test_nobody_deflects_without_armour(fight):
    fight.do("a anka by m1 11 95 loc=50").refuses("deflect", "no armour on the body")


def test_fate_cancels_a_blow_or_cheats_death(fight):
    fight.do("a anka by m1 11 95; fate anka").has("anka", wounds=12, critical_wounds=0, fate=0)
    fight.do("set anka fate=1; kill anka; fate anka").has("anka", status="out", fate=0)


def test_resilience_chooses_the_roll(fight):
    fight.do("a m1 93 41; resilience anka 12").last(roll=12, hit=True).has("anka", resilience=0)


def test_points_are_refilled_to_fate_or_to_what_they_were(fight):
    fight.do("set anka fate=3 fortune=0; set m1 resolve=2; set m1 resolve=0; refill all")
    fight.has("anka", fortune=3, resolve=1).has("mook1", resolve=2)


def test_a_pc_is_told_what_they_could_spend(fight):
    fight.do("set anka ap=1 wounds=2; a anka by m1 11 95; next")
    lines = [choice.line for choice in fight.tracker.second_thoughts()]
    assert lines == ["fortune an {}", "fortune an sl", "deflect an", "fate an"]


def test_fate_comes_back_if_a_fix_takes_the_blow_away(fight):
    fight.do("a anka by m1 05 95; fate anka; fix roll=98 def=05").has("anka", fate=1, wounds=12)


def test_fix_replaces_a_modifier(fight):
    fight.do("a m1 -20 23 91; fix -10").last(target=42)


def test_on_the_sheet_fix_answers_again(fight):
    fight.do("anka st; round; roll anka stunned 90; fix anka stunned 05; next")
    fight.has("anka", conditions={})


def test_fortune_is_spent_on_a_row_of_the_sheet_and_lasts_through_a_restart(fight):
    fight.do("anka st; round; roll anka stunned 90; fortune anka 05").has("anka", fortune=1)
    fight.reopened().do("next").has("anka", conditions={}, fortune=1)


def test_a_mended_add_keeps_the_entry_that_the_library_then_had(fight):
    fight.do("option initiative d10; add orc; set orc w=99; keep orc; fix step=-2 orc init 3")
    fight.has("orc", initiative=25).do("undo step=-1").has("orc", wounds=15)


def test_fortune_is_for_the_pc_though_the_foe_is_selected(fight):
    fight.do("a m1 78 21").tracker.submit("fortune 23", "m1")
    fight.has("anka", fortune=1)


def test_resilience_wins_an_opposed_test():
    fight = Fight(A_CORE_FIGHT)
    fight.do("set m1 ws=80; a m1 78 12; resilience anka 23").last(winner="Anka", net_sl=1)


def test_luck_raises_the_refill():
    fight = Fight(A_CORE_FIGHT)
    fight.do("set anka fate=2 fortune=0 trait=Luck:1; refill anka").has("anka", fortune=3)


def test_fortune_buys_the_first_place_for_one_round():
    fight = Fight(A_CORE_FIGHT)
    fight.do("set anka init=1; next; fortune anka first; round").has(active="Anka", round=2)
    fight.has("anka", fortune=1).do("round").has(active="Mook 1")


def test_no_deflection_against_a_blow_that_ignores_armour():
    fight = Fight(A_CORE_FIGHT)
    fight.do("set anka ap=1 wounds=1; damage anka 9 noarmour crit=20")
    fight.refuses("deflect anka", "ignore")
