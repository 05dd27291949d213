"""Mending an old step with `fix` or `undo step=`, and what becomes of the later ones."""

import pytest
from helpers import Fight

from wfrp_tracker.games.wfrp.rules.recovery import Stand
from wfrp_tracker.model.refusal import Fault
from wfrp_tracker.model.table import Table, TableRow
from wfrp_tracker.storage import paths

PC = "pc ws=45 s=35 t=35 ag=40 wp=30 w=12 ap=1 fate=2 fortune=2 weapon=Axe:8"
CAST = (
    f"add Anka {PC} i=50; add Bruno {PC} i=10;"
    " add Orc x2 ws=40 s=40 t=40 i=30 ag=30 wp=30 w=14 weapon=Cleaver:9; start"
)
DEATH = Table((TableRow(1, 100, "The end", death=True),))


@pytest.fixture
def fight():
    return Fight(CAST, save="Mending")


def dice(fight, index=-1):
    return {(die.who, die.what): die.face for die in fight.tracker.history.steps[index].dice}


def test_an_old_die_is_mended_after_a_restart_and_it_is_one_undo(fight):
    fight = fight.do("a o1 78 31; next; a bruno parry 45 57").has("bruno", wounds=5).reopened()
    before = fight.encounter
    fight.do("fix step=5 roll=12").has("orc1", wounds=8).has("bruno", wounds=6)
    after = fight.has(active="Orc 1", step=7).encounter
    fight = fight.reopened().do("undo")
    assert fight.encounter == before
    assert fight.reopened().do("redo").encounter == after


def test_the_preview_says_what_will_differ(fight):
    preview = fight.do("a o1 78 31; next; a bruno parry 45 57").preview("fortune anka 12")
    assert "Mends step 5 “a o1 78 31”, and does 2 more again." in preview
    assert "Fortune 2 → 1" in preview
    assert "Bruno: Wounds 5 → 6." in preview
    assert "Orc 1: Wounds 14 → 8, Advantage 2 → 1." in preview


def test_a_later_step_that_cannot_be_done_is_named_and_nobody_takes_it_over(fight):
    fight.do("set o1 wounds=1 minion; a o1 98 61; next; a bruno parry 45 57")
    fight.refuses("fix step=-3 roll=01", "Step 8, “a bruno parry 45 57”.* Orc 1 is dead")


def test_a_step_is_struck_out_and_its_number_is_never_used_again(fight):
    fight.do("anka -3; bruno -2; undo step=5; anka -1; undo; bruno -1")
    fight.has("anka", wounds=12).has("bruno", wounds=9)
    assert [step.id for step in fight.reopened().tracker.history.steps] == [1, 2, 3, 4, 6, 8]
    fight.refuses("undo step=5", "struck out").refuses("undo step=9", "yet to come")
    fight.refuses("undo step=-7", "has 6 steps").refuses("undo step=0", "no step 0")


def test_a_handle_never_passes_to_another_name(fight):
    fight.do("add Rat w=5; rat -3").refuses("undo step=-2", "ra is not in the fight")
    fight.refuses("fix step=-2 as add Raven w=9", "ra is not in the fight")
    fight.do("fix step=-2 as add Rat w=9").has("rat", wounds=6)
    assert fight.do("undo step=-1; undo step=-1; add Raven")["raven"].handle != "ra"


def test_a_fumble_die_stays_with_its_owner(fight):
    both = dice(fight.do("a o1 99 88"))
    assert both["an", "fumble"] != both["o1", "fumble"]
    fight.do("fix def=87").says(f"Anka fumbles: roll {both['an', 'fumble']:02}")
    assert dice(fight.do("fix def=88; fix o1 fumble 5")) == both | {("o1", "fumble"): 5}


@pytest.mark.parametrize("line", ["a o1 +20 45 31", "a o1 easy mod=5 45 31", "test anka ws +20 45"])
def test_a_new_difficulty_replaces_the_old_however_either_was_typed(fight, line):
    fight.do(f"{line}; fix hard").last(target=25).do("fix -10").last(target=35)


@pytest.mark.parametrize("words", ["luck=3", "crit=20", "23 41 50", "step=-1 foo=1"])
def test_a_die_that_nothing_uses_is_refused(fight, words):
    fight.do("a o1 23 41").refuses(f"fix {words}", "no use for|means nothing")
    fight.refuses("fix step=-1", "what to change")


@pytest.mark.parametrize(
    ("line", "words", "meant"),
    [
        ("o1 -3", "-5", "o1 -5"),
        ("damage o1 9", "7 head", "damage o1 7 head"),
        ("o1 st2", "bl1", "o1 bl1"),
        ("adv o1", "+3", "adv o1 +3"),
        ("set o1 t=20 w=9", "t=50", "set o1 t=50 w=9"),
        ("add Rat x2 w=5", "w=7 t=20", "add Rat x2 w=7 t=20"),
        ("a o1 23 41", "target=o2", "a o2 23 41"),
        ("a o1 23 41", "by bruno", "a o1 by bruno 23 41"),
        ("a o1 23 41", "sl=3", "a o1 +3 41"),
        ("a o1 23 41", "as a bruno by o2 12 52", "a bruno by o2 12 52"),
        ("o1 -3", "as kill o2", "kill o2"),
    ],
)
def test_any_step_is_mended_in_its_own_words(fight, line, words, meant):
    fight.do(f"{line}; anka -1; fix step=-2 {words}")
    assert fight.encounter == Fight(f"{CAST}; {meant}; anka -1").encounter


def test_fortune_rerolls_a_test_only_once(fight):
    fight.do("a o1 78 31; fortune anka 87").refuses("fortune anka 12", "has had that Test rerolled")
    fight.do("fortune anka sl").has("anka", fortune=0)


def test_fortune_does_not_reach_into_an_earlier_fight_or_spend_a_later_point(fight):
    fight.do("set anka fortune=0; a o1 78 31; refill anka")
    fight.refuses("fortune anka 12", "had no Fortune point to spend at step 6")
    fight.do("end fight; start").refuses("fortune anka 12", "no Test in this fight")


def test_a_point_is_charged_only_while_its_test_is_made(fight):
    fight.do("a anka by o1 23 95; fortune anka 10").has("anka", fortune=1)
    fight.do("fix unopposed").has("anka", fortune=2).do("fix parry").has("anka", fortune=1)


def test_a_reroll_that_draws_is_still_paid_for(fight):
    fight.do("a o1 78 31; fortune anka 35").last(winner=None).has("anka", fortune=1)


def test_fate_cancels_the_last_blow_of_a_step(fight):
    fight.do("set o1 weapon=Cleaver:1; engage anka o1,o2; flee anka 45 21 cool=05; fate anka blow")
    fight.has("anka", wounds=10, critical_wounds=0, fate=1)


def test_a_reroll_that_kills_keeps_whose_turn_it_is(fight):
    fight.do("set o1,o2 wounds=1 minion; a o1 98 61; next; next; next").has(active="Bruno")
    fight.do("fortune anka 01").has("orc1", status="dead").has(round=1, active="Bruno")


def test_a_mend_that_spares_someone_keeps_whose_turn_it_is_and_says_so(fight):
    fight.do("set o1 wounds=1 minion; a o1 01 61; next").has(active="Orc 2")
    fight.do("fix roll=98").has(active="Orc 2").says("Orc 1 has a turn that goes by unused")


def test_turns_go_on_past_those_who_are_struck_out():
    fight = Fight("add Anka i=50; add Bruno i=10; add Rat x2 i=30; start; next; next")
    fight.do("undo step=3").has(round=1, active="Bruno")


def test_play_waits_at_a_rounds_end_that_has_come_to_need_a_die(fight):
    fight.do("anka -1; round; next; fix step=5 as anka st").has(round=1, phase="round_end")
    fight.do("undo; o1 -1; fix step=5 as anka st").has(round=2, active="Orc 1")
    assert ("an", "stunned") in dice(fight, -3)


def test_an_answer_on_the_sheet_is_mended_or_lapses(fight):
    fight.do("anka ab; round; roll anka ablaze 9; next").has("anka", wounds=7)
    fight.do("fix step=7 6").has("anka", wounds=10)
    fight.do("undo step=5").has("anka", wounds=12).has(round=2, active="Anka")


def test_a_table_counts_as_it_was_when_the_die_fell(fight):
    fight.do("a o1 11 61 loc=50 crit=40").tracker.library.put_table("body", DEATH)
    fight.do("fix def=51").has("orc1", status="in").do("fix crit=41").has("orc1", status="dead")
    (paths.tables() / "body.json").unlink()
    fight.reopened().do("fix def=71").has("orc1", status="dead")


@pytest.mark.parametrize(
    "fault",
    [
        lambda _, scene, handle: scene.change(handle, lost=-1),
        lambda _, scene, handle: scene.change(handle, engaged={"nobody": 1}),
        lambda _, scene, handle: scene.change(handle, marks={"odd": object()}),
        lambda *_: 1 / 0,
    ],
)
def test_a_faulty_rule_gives_a_refusal_and_the_save_still_opens(fight, monkeypatch, fault):
    monkeypatch.setattr(Stand, "carry_out_for", fault)
    before = fight.encounter
    with pytest.raises(Fault, match="nothing has changed"):
        fight.tracker.submit("stand anka")
    assert fight.encounter == before == fight.reopened().encounter
    assert paths.crash_log().exists()
