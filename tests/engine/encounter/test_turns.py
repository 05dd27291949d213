"""The order, turns and rounds, and who joins or leaves them."""

import pytest
from helpers import Fight
from setups import GOBLINS_AND_A_TROLL


@pytest.fixture
def fight():
    return Fight(
        "add Cora pc i=30 ag=30 t=30 w=10; add Anka pc i=50 ag=30 t=30 w=10;"
        " add Bruno pc i=40 ag=30 t=30 w=10"
    )


def turns(fight, count):
    return [fight.do("next").state["active"] for _ in range(count)]


MISSES = "roll=98,98 def=12,12"


def test_the_order_is_initiative_then_agility_then_the_gms_word(fight):
    fight.do("add Dieter i=40 ag=45; add Elke i=40 ag=30; add Stranger")
    assert fight.order == ["Anka", "Dieter", "Bruno", "Elke", "Cora", "Stranger"]
    fight.do("order elke before bruno; order anka after stranger; start; round; add Rat i=35")
    assert fight.order == ["Dieter", "Elke", "Bruno", "Rat", "Cora", "Stranger", "Anka"]


def test_a_name_alone_keeps_a_tally_of_wounds_lost(fight):
    fight.do("add Stranger; start; stranger bl; stranger -3; round").has("stranger", wounds=None)
    fight.do("set stranger w=10").has("stranger", wounds=6)


def test_removing_the_last_on_their_turn_ends_the_round_once(fight):
    fight.do("anka bl; start; next; next; remove cora").has(round=2, active="Anka").has(
        "anka", wounds=9
    )


def test_removing_an_earlier_combatant_leaves_the_turn_alone(fight):
    fight.do("start; next; remove anka").has(round=1, active="Bruno")


def test_the_dead_get_no_turns_and_a_fight_of_the_dead_does_not_hang(fight):
    fight.do("start; kill bruno; next").has(active="Cora")
    fight.do("kill anka,cora").has(active="Cora").do("next").has(round=2, active=None)
    fight.do("next").has(round=3, active=None)


def test_a_latecomer_ahead_of_the_turn_waits_for_the_next_round(fight):
    fight.do("start; next; add Wolf i=60; add Rat i=35; add Hawk; set hawk i=70").has(
        active="Bruno"
    )
    assert turns(fight, 4) == ["Rat", "Cora", "Hawk", "Wolf"]


def test_nobody_acts_twice_or_loses_a_turn_when_the_order_changes(fight):
    fight.do("start; next; set anka init=5; set cora init=99")
    assert turns(fight, 4) == ["Cora", "Cora", "Bruno", "Anka"]


def test_waiting_goes_last_for_one_round(fight):
    fight.do("start; wait").has(active="Bruno")
    assert turns(fight, 3) == ["Cora", "Anka", "Anka"]


def test_acting_out_of_turn_gives_the_turn_back(fight):
    fight.do("start; turn cora").has(active="Cora")
    assert turns(fight, 2) == ["Anka", "Bruno"]
    fight.refuses("turn cora", "already had a turn").refuses("wait", "Nobody is left")


def test_one_who_left_is_skipped_until_back(fight):
    fight.do("start; out bruno; next").has(active="Cora").do("back bruno")
    assert turns(fight, 2) == ["Anka", "Bruno"]


def test_copies_keep_their_numbers_and_handles(fight):
    fight.do("add Mook x3 i=20 w=11; remove mook3; add mook i=20; add Mastiff x2")
    assert [(c.name, c.handle) for c in fight.encounter.in_order[3:]] == [
        ("Mook 1", "m1"),
        ("Mook 2", "m2"),
        ("Mook 4", "m4"),
        ("Mastiff 1", "ma1"),
        ("Mastiff 2", "ma2"),
    ]
    fight.refuses("wounds mook -1", "could be Mook 1")


def test_a_second_of_one_name_makes_the_bare_name_ambiguous(fight):
    fight.do("add Rat w=5; add Rat w=5; rat1 -1; rat2 -2").has("rat", wounds=4).has(
        "rat2", wounds=3
    )
    fight.refuses("rat -1", "could be Rat")


def test_a_pcs_exact_name_means_the_pc_though_a_foe_shares_it(fight):
    fight.do("add Ilsa pc w=9; add Ilsa w=9; ilsa -1").has("ilsa", wounds=8).has("ilsa2", wounds=9)
    fight.do("add Ilsa pc w=9").refuses("ilsa -1", "could be Ilsa")
    fight.do("add Udo w=9; add Udo pc w=9").refuses("udo -1", "could be Udo")


def test_going_back_over_a_rounds_end_and_on_again_bleeds_once(fight):
    fight.do("anka bl2; start; round; undo").has(round=1).has("anka", wounds=10)
    fight.do("redo").has("anka", wounds=8).do("undo; round").has("anka", wounds=8)
    fight.refuses("redo", "nothing to redo")


def test_undo_brings_back_all_that_a_command_changed_for_every_target(fight):
    before = fight.do("start; adv anka +2").encounter
    fight.do("pcs -10").has("anka", wounds=0, advantage=0, conditions={"prone": 1})
    assert fight.do("undo").says("Undone: “pcs -10”").encounter == before


def test_redo_brings_back_the_same_dice(fight):
    rolled = fight.do("test anka t").state["last"]
    assert fight.do("undo; redo").state["last"] == rolled


def test_the_next_fight_keeps_wounds_and_conditions_but_not_advantage(fight):
    fight.do("start; anka -4; anka fa; adv anka +3; next; end fight").has(phase="over", active=None)
    fight.do("start").has(round=1, active="Anka")
    fight.has("anka", wounds=6, advantage=0, conditions={"fatigued": 1})


def test_effects_end_by_rounds_or_at_a_turn(fight):
    fight.do("start; effect anka blessed for 2; effect cora dazzled until anka; wait; next; next")
    assert fight["cora"].effects
    fight.do("next")
    assert (len(fight["anka"].effects), fight["cora"].effects) == (1, ())
    assert fight.do("round")["anka"].effects == ()


def test_the_flow_refuses_what_is_out_of_its_phase(fight):
    fight.refuses("next", "not started").refuses("end fight", "not started").do("start")
    fight.refuses("start", "already").refuses("end", "“next” ends the turn")
    Fight().refuses("start", "add someone").refuses("undo", "nothing to undo")


@pytest.mark.parametrize(("rules", "scores"), [("core; option initiative d10", "i=30"), ("dh", "")])
def test_copies_can_share_one_initiative_roll(rules, scores):
    def rolls(option):
        fight = Fight(f"rules {rules}; option copies {option}; add Rat x9 ag=30 {scores}; start")
        return {each["initiative"] for each in fight.state["combatants"]}

    assert len(rolls("together")) == 1 < len(rolls("each"))


@pytest.mark.parametrize(
    ("method", "die", "initiative"), [("d10", 7, 52), ("bonus", 7, 14), ("sl", 23, 2)]
)
def test_initiative_can_be_rolled(method, die, initiative):
    fight = Fight(f"option initiative {method}; add Anka i=45 ag=30; add Mook i=20 ag=20")
    fight.do(f"roll anka init {die}; start").has("anka", initiative=initiative)
    assert all(each["initiative"] is not None for each in fight.state["combatants"])


def test_a_second_mob_of_one_kind_uses_up_its_turns_too():
    fight = Fight(f"{GOBLINS_AND_A_TROLL}; start")
    fight.do(f"next; next; a grim by g1-2 {MISSES}; a ritter by g3-4 {MISSES}; next")
    assert fight.encounter.active == fight["Troll"].handle


def test_a_mob_in_a_players_turn_keeps_its_turns():
    fight = Fight(f"{GOBLINS_AND_A_TROLL}; start")
    fight.do(f"next; a grim by g1-2 {MISSES}; next; next")
    assert fight.encounter.active == "g2"
