"""Conditions: what each hampers, and what it does at the round's end."""

import pytest
from helpers import Fight
from setups import A_FIGHT_WITHOUT_WEAPONS


@pytest.fixture
def fight():
    return Fight(A_FIGHT_WITHOUT_WEAPONS)


@pytest.fixture
def core():
    return Fight(f"rules core; {A_FIGHT_WITHOUT_WEAPONS}")


def test_ablaze_is_reduced_by_tb_and_the_weakest_armour(fight):
    fight.do("bruno ablaze 3; round").has(phase="round_end", round=1)
    fight.do("roll bruno ablaze 7; next").has(phase="turn", round=2, active="Anka")
    fight.has("bruno", wounds=12, conditions={"ablaze": 3})


def test_ablaze_always_costs_a_wound_and_so_all_advantage(fight):
    fight.do("bruno ab; set bruno adv=2; round; roll bruno ab 1; next")
    fight.has("bruno", wounds=15, advantage=0)


def test_an_unknown_tb_counts_as_nothing_against_ablaze(fight):
    fight.do("add Stranger w=9; stranger ab; round; roll stranger ablaze 4; next")
    fight.has("stranger", wounds=5).says("TB counts as 0")


def test_a_critical_wound_from_ablaze_adds_its_die_to_the_sheet(fight):
    fight.do("set mook wounds=1; mook ab; round; roll mook ablaze 9; roll mook crit 55; next")
    fight.has("mook", critical_wounds=1).says("roll 55")


def test_athletics_puts_out_one_more_than_its_sl(fight):
    fight.do("anka ab3; recover anka ablaze 41").has("anka", conditions={"ablaze": 3})
    fight.do("recover anka ablaze 35").has("anka", conditions={"ablaze": 1})


def test_bleeding_ignores_armour_and_needs_no_sheet(fight):
    fight.do("bruno bl2; next; next; next").has(phase="turn", round=2).has("bruno", wounds=14)


def test_bleeding_past_zero_causes_no_critical_wound(fight):
    fight.do("set mook wounds=1; mook bl3; round").has("mook", wounds=0, critical_wounds=0)


def test_the_last_bleeding_leaves_fatigued_by_any_means(fight):
    fight.do("bruno bl3; recover bruno bleeding by anka 31")
    fight.has("bruno", conditions={"bleeding": 1})
    fight.do("recover bruno bleeding by anka 12").has("bruno", conditions={"fatigued": 1})
    fight.do("mook bl; mook bl-1").has("mook", conditions={"fatigued": 1})


def test_stunned_hampers_its_own_endurance_test(fight):
    fight.do("anka st3")
    for answer, left in (("16", {"stunned": 3}), ("12", {"stunned": 2}), ("+1", {})):
        fight.do(f"round; roll anka stunned {answer}; next").has("anka", conditions=left)


def test_the_whole_sheet_is_answered_in_any_order_and_undone_at_once(fight):
    fight.do("cond anka,mook stunned; bruno ab; mook bl2; round")
    fight.do("roll mook stunned skip; roll bruno ablaze 10; roll anka stunned 35")
    fight.has(phase="round_end").has("mook", wounds=11)
    fight.do("next").has("anka", conditions={}).has("bruno", wounds=11)
    fight.has("mook", wounds=9, conditions={"stunned": 1, "bleeding": 2})
    fight.do("undo").has(round=1, phase="round_end").has("mook", wounds=11)


def test_a_test_with_no_known_target_takes_an_sl_or_is_skipped(fight):
    fight.do("add Stranger; stranger st2; round").refuses("roll stranger stunned 20", "not known")
    fight.do("next").has("stranger", conditions={"stunned": 2}).says("skips Stunned 2")
    fight.do("round; roll stranger stunned +1; next").has("stranger", conditions={})


def test_the_sheet_refuses_an_impossible_or_undue_die(fight):
    fight.refuses("roll anka stunned 10", "No dice are due").do("anka ab; round")
    fight.refuses("roll anka ablaze 11", "d10 cannot show 11")
    fight.refuses("roll anka ablaze +2", "not a Test").refuses("roll anka stunned 5", "Due: ablaze")
    fight.do("roll anka ablaze 0; next").has("anka", wounds=5)


def test_surprised_costs_the_turn_unless_resolve_could_end_it(fight):
    fight.do("bruno su; next").has(active="Mook").says("loses the turn")
    fight.do("next").has("bruno", conditions={})
    fight.do("set bruno resolve=1; bruno su; next").has(active="Bruno")


def test_fatigued_stops_at_thirty_and_goes_with_rest(fight):
    fight.do("anka fa5; test anka cool 10").last(target=12)
    fight.do("rest anka 3; test anka cool 10").last(target=22)
    fight.do("anka st; test anka endurance 10").last(target=15)


def test_broken_is_flat_spares_running_and_rallies_with_cool(fight):
    fight.do("anka broken 3; test anka athletics 10").last(target=40)
    fight.do("round; roll anka broken 21; next").has("anka", conditions={"broken": 1})


def test_the_broken_cannot_rally_while_engaged(fight):
    fight.do("anka bk2; engage anka mook").refuses("recover anka broken 01", "Engaged")
    fight.do("round").has(phase="turn", round=2).has("anka", conditions={"broken": 2})


def test_only_a_full_round_in_hiding_sheds_broken(fight):
    fight.do("mook bk3; hide mook")
    for left in (3, 2):
        fight.do("round; roll mook broken 90; next").has("mook", conditions={"broken": left})
    fight.do("unhide mook; hide mook; round; roll mook broken 90; next")
    fight.has("mook", conditions={"broken": 2})


def test_prone_hampers_only_movement_until_they_stand(fight):
    fight.do("anka pr; test anka dodge 10").last(target=20).do("test anka cool 10").last(target=42)
    fight.do("stand anka").has("anka", conditions={})


def test_each_stack_gained_costs_all_advantage_but_time_does_not(fight):
    fight.do("adv anka +2; round; round").has("anka", advantage=2)
    fight.do("anka bl; adv anka +2; anka bl").has("anka", advantage=0, conditions={"bleeding": 2})


def test_resolve_removes_one_stack(fight):
    fight.do("set anka resolve=1; anka st2; resolve anka stunned")
    fight.has("anka", resolve=0, conditions={"stunned": 1}).refuses("resolve anka st", "no Resolve")


def test_core_counts_only_the_worst_penalty(core):
    core.do("set anka melee=52; anka fa pr; test anka melee 10").last(target=32)
    core.do("option penalties add; test anka melee 10").last(target=22)


def test_core_fatigued_and_broken_grow_with_each_stack(core):
    core.do("anka fa4; test anka cool 10").last(target=2)
    core.do("bruno bk2; test bruno cool 10").last(target=10)


def test_core_stunned_leaves_one_fatigued_and_never_a_second(core):
    core.do("anka st; round; roll anka stunned 12; next").has("anka", conditions={"fatigued": 1})
    core.do("anka st; anka st-5").has("anka", conditions={"fatigued": 1})


def test_core_waking_leaves_prone_and_fatigued(core):
    core.do("anka un; anka un-1").has("anka", conditions={"prone": 1, "fatigued": 1})


@pytest.mark.parametrize("condition", ["blinded", "deafened"])
def test_core_blinded_and_deafened_fade_every_second_round(core, condition):
    core.do(f"anka {condition} 2")
    for left in (2, 1, 1, 0):
        assert core.do("round")["anka"].conditions.get(condition, 0) == left


def test_core_blinded_hampers_only_sight(core):
    core.do("anka bn2; test anka dodge 10").last(target=20).do("test anka cool 10").last(target=42)


def test_core_poison_hurts_first_and_may_then_be_thrown_off(core):
    core.do("anka po2; round; roll anka poisoned 15; next")
    core.has("anka", wounds=10, conditions={"fatigued": 1})


def test_core_poison_blocks_healing_at_zero_and_kills_the_unconscious(core):
    core.do("mook -11; mook po un").refuses("mook +3", "cannot be healed")
    core.do("round; roll mook poisoned 99; next; round; roll mook poisoned 99; next")
    core.do("round; roll mook death 90; next").has("mook", status="dead")


def test_core_bleeding_out(core):
    core.do("set anka wounds=2; anka bl3; round").has(round=2)
    core.has("anka", wounds=0, conditions={"bleeding": 3, "prone": 1, "unconscious": 1})
    core.refuses("anka un-1", "cannot wake while Bleeding")
    assert core.do("round; roll anka bleeding 44; next")["anka"].conditions["bleeding"] == 2
    core.do("round; roll anka bleeding 20; next").has("anka", status="dead")


def test_core_resolve_against_prone_heals_a_wound(core):
    core.do("set anka resolve=1; anka -12; resolve anka prone").has("anka", wounds=1, conditions={})


def test_core_entangled_is_escaped_by_opposed_strength(core):
    core.do("anka et3; recover anka entangled 11 vs mook 11").has(
        "anka", conditions={"entangled": 3}
    )
    core.do("recover anka entangled 11 vs mook 35").has("anka", conditions={"entangled": 1})


def test_the_starter_set_says_what_belongs_to_core(fight):
    fight.refuses("anka poisoned", "Core Rulebook").refuses("fear anka 2", "Core Rulebook")
