"""A line that leaves out a player's die waits for it, and then does what the whole line would."""

import pytest
from helpers import A_FIREFIGHT, Fight
from hypothesis import given
from hypothesis import strategies as st
from lines import CAST, lines

from wfrp_tracker.engine.dice import ROLL_IT, SKIP
from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.model.refusal import Fault, Refusal

WFRP = (
    "rules core; add Anka pc ws=52 s=40 t=35 i=50 ag=30 wp=35 w=20 fortune=1 weapon=Axe:8;"
    " add Bruno pc ws=40 t=40 i=40 ag=25 wp=30 w=20 weapon=Mace:7;"
    " add Mook x2 ws=35 t=30 i=20 ag=20 w=20 weapon=Club:7"
)
DARK_HERESY = (
    "rules dh; add Vex pc bs=40 t=30 ag=40 w=20 init=1;"
    " add Cultist bs=50 t=30 w=20 init=9 weapon=Pistol:1d10+2:ranged; start"
)


def asked(script, line):
    fight = Fight(script)
    fight.tracker.submit(line, asking=True)
    return fight


def open_rows(fight):
    return [(row.due.who, row.due.target) for row in fight.tracker.pending.rows if row.face is None]


def test_a_players_defence_is_asked_for_and_nothing_happens_until_it_is_given():
    fight = asked(f"{WFRP}; start", "attack anka by m1 12")
    assert open_rows(fight) == [("an", 52)]
    assert fight.encounter == Fight(f"{WFRP}; start").encounter
    fight.tracker.answer(1, [87])
    assert fight.encounter == Fight(f"{WFRP}; start; attack anka by m1 12 87").encounter


def test_a_foes_die_is_rolled_without_asking():
    assert asked(f"{WFRP}; start", "attack m1 23").tracker.pending is None


def test_a_die_that_the_tracker_has_rolled_is_never_rolled_again():
    fight = asked(f"{WFRP}; start", "attack anka by m1,m2")
    fight.tracker.answer(1, [50])
    shown = fight.tracker.pending.rows[0].face
    with pytest.raises(Refusal, match="has fallen"):
        fight.tracker.answer(0, [ROLL_IT])
    fight.tracker.answer(0, [])
    assert fight.tracker.history.steps[-1].dice[0].face == shown


def test_dice_for_every_open_row_fill_them_from_the_top_and_one_too_many_is_refused():
    fight = asked(f"{WFRP}; start", "attack anka by m1")
    with pytest.raises(Refusal, match="Nothing calls for the die 7"):
        fight.tracker.answer(1, [23, 61, 7])
    fight.tracker.answer(1, [23, 61])
    assert fight.encounter == Fight(f"{WFRP}; start; attack anka by m1 23 61").encounter


def test_a_step_without_dice_leaves_the_line_waiting_and_counts_in_it():
    fight = asked(WFRP, "test pcs cool")
    fight.tracker.answer(0, [90])
    fight.tracker.submit("bruno fatigued", asking=True)
    assert [(row.face, row.due.target) for row in fight.tracker.pending.rows] == [
        (90, 35),
        (None, 20),
    ]


def test_a_party_test_has_a_row_for_each_which_can_be_answered_in_any_order():
    fight = asked(WFRP, "test pcs cool")
    assert open_rows(fight) == [("an", 35), ("br", 30)]
    fight.tracker.answer(1, [14])
    assert open_rows(fight) == [("an", 35)]
    fight.tracker.answer(0, [71])
    assert [(d.who, d.face) for d in fight.tracker.history.steps[-1].dice] == [
        ("an", 71),
        ("br", 14),
    ]


def test_the_players_roll_their_own_initiative():
    fight = asked(f"{WFRP}; option initiative d10", "start")
    assert [who for who, _ in open_rows(fight)] == ["an", "br"]
    fight.tracker.answer(0, [1, 10])
    assert [die.face for die in fight.tracker.history.steps[-1].dice[:2]] == [1, 10]
    fight.has(round=1)


def test_fortune_is_spent_on_a_row_while_others_are_open():
    fight = asked(WFRP, "test pcs cool")
    fight.tracker.answer(0, [90])
    fight.tracker.submit("fortune anka 12", asking=True)
    fight.has("anka", fortune=1).tracker.answer(1, [50])
    fight.has("anka", fortune=0)
    assert fight.tracker.history.steps[-1].verb == "test"


@pytest.mark.parametrize(("reaction", "wounds"), [(15, 20), (90, 16), (SKIP, 16)])
def test_a_reaction_in_dark_heresy_is_asked_for_and_can_be_declined(reaction, wounds):
    fight = asked(DARK_HERESY, "attack vex by cultist 25 dmg=5")
    assert open_rows(fight) == [("ve", 20)]
    fight.tracker.answer(len(fight.tracker.pending.rows) - 1, [reaction])
    fight.has("vex", wounds=wounds)


@pytest.mark.parametrize(("face", "cause"), [(SKIP, "cannot be skipped"), (101, "101")])
def test_a_bad_answer_leaves_the_line_waiting(face, cause):
    fight = asked(WFRP, "test pcs cool")
    with pytest.raises(Refusal, match=cause):
        fight.tracker.answer(0, [face])
    assert len(open_rows(fight)) == 2


def test_undo_drops_the_waiting_line_and_nothing_else():
    fight = asked(WFRP, "test pcs cool")
    assert fight.tracker.submit("undo").message == "Dropped: “test pcs cool”"
    assert (fight.tracker.pending, fight.encounter) == (None, Fight(WFRP).encounter)


@pytest.mark.parametrize("rules", RULESETS)
@given(script=st.lists(lines(), max_size=12), face=st.sampled_from([1, 2, 4, ROLL_IT]))
def test_any_line_that_waits_ends_as_one_step_once_its_rows_are_answered(rules, script, face):
    tracker = Fight("; ".join([f"rules {rules}", *CAST[RULESETS[rules].game], "start"])).tracker
    for line in script:
        before, depth = tracker.encounter, len(tracker.history.done)
        try:
            tracker.submit(line, asking=True)
            waited = tracker.pending is not None
            for _ in range(40):
                if tracker.pending:
                    assert tracker.encounter == before
                    tracker.answer([row.face for row in tracker.pending.rows].index(None), [face])
        except Refusal as refusal:
            assert not isinstance(refusal, Fault)
            tracker.pending = None
            continue
        assert tracker.pending is None
        assert not waited or len(tracker.history.done) == depth + 1


def test_more_dice_than_there_are_rows_go_to_what_is_asked_next():
    start = f"{A_FIREFIGHT}; set kade weapon=Frag:2d10:thrown:blast4"
    fight = asked(start, "attack s1,s2 with frag 12")
    with pytest.raises(Refusal, match="d10 cannot show 56"):
        fight.tracker.answer(1, [34, 56])
    fight.tracker.answer(1, [34, 3, 4, 56, 5, 6])
    typed = Fight(f"{start}; attack s1,s2 with frag 12 loc=34,56 dmg=3,4,5,6")
    assert fight.encounter == typed.encounter


def test_a_die_that_cannot_be_placed_yet_is_refused_and_never_dropped():
    start = f"{A_FIREFIGHT}; set s1 weapon=Gun:1d10:auto10:clip30"
    fight = asked(start, "suppress kade,sibyl by s1 14")
    with pytest.raises(Refusal, match="rolls before the 56"):
        fight.tracker.answer(1, [12, 34, 56])
    fight.tracker.answer(1, [12, 34])
    assert [die.face for die in fight.tracker.history.steps[-1].dice[:3]] == [14, 12, 34]
