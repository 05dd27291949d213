"""Any step of any fight, mended: it is as if it had been played so, or else nothing changes."""

from collections import defaultdict
from contextlib import suppress
from random import Random

import pytest
from helpers import Fight
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from lines import CAST, FORMS, lines

from wfrp_tracker.engine.encounter.replay import DROPPED
from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.model.refusal import Fault, Refusal

# Lines that mean the same wherever they stand: no side, no selection and no second thought.
_VERBS = (
    "fix",
    "undo",
    "redo",
    "fortune",
    "resilience",
    "deflect",
    "fate",
    "add",
    "number",
    "wait",
)
# A definition goes into the library too, where the fight played afresh would find it.
_VERBS += ("rules starter", "define", "party")
PLAIN = [
    form.replace("{who}", "{one}")
    for form in FORMS
    if not form.startswith(_VERBS) and (" by " in form or not form.startswith("attack"))
] + ["attack {one} by {one} {word}"] * 20
OF_GROUPS = ["{who} -1", "all {cond}", "mooks -1", "test {who} t", "effect {who} {change} for 2"]
OF_GROUPS += ["kill {one}", "out {one}", "attack an by m1-3", "damage foes,an 5"]
# Added once only: a second would keep its number when the first was struck out.
TROLL = "add Troll ws=30 t=40 ag=10 w=9 trait=Regenerate weapon=Fist:9"


class OneFace(Random):
    """Every die falls alike, so two fights have the same dice in whatever order they roll."""

    def random(self):
        return 0.435


def played(rules, script, generator=None):
    """The fight, and the lines of the script that it took, each with the turn that it led to."""
    fight = Fight("; ".join([f"rules {rules}", *CAST[RULESETS[rules].game]]))
    fight.tracker._generator = generator or Random(1)
    fight.do("start")
    taken = []
    for line in script:
        with suppress(Refusal):
            fight.tracker.submit(line)
            taken.append(
                (line, (fight.encounter.phase, fight.encounter.round, fight.encounter.active))
            )
    return fight, taken


def is_mended(fight, line):
    before = fight.encounter, list(fight.tracker.history.steps)
    try:
        fight.tracker.submit(line)
    except Refusal as refusal:
        assert not isinstance(refusal, Fault)
        assert (fight.encounter, fight.tracker.history.steps) == before
        return False
    return True


# The Starter Set rolls a draw again, which with one face would never end.
@pytest.mark.parametrize("rules", ["core", "dh"])
@settings(max_examples=settings().max_examples * 2)
@given(
    script=st.lists(lines(PLAIN), min_size=10, max_size=30),
    back=st.integers(0, 99),
    instead=st.none() | lines(PLAIN),
)
def test_a_mend_gives_what_playing_afresh_gives(rules, script, back, instead):
    fight, taken = played(rules, ["an -1", *script[:5], TROLL, *script[5:]], OneFace())
    at, before = back % len(taken), fight.encounter
    step = fight.tracker.history.steps[at - len(taken)]
    # A new line keeps any die that was typed for the old, so it is struck out instead.
    instead = None if any(die.how == "typed" for die in step.dice) else instead
    script = [line for line, _ in taken]
    script[at : at + 1] = [instead] if instead else []
    mended = is_mended(
        fight, f"fix step={step.id} as {instead}" if instead else f"undo step={step.id}"
    )
    later = taken[at + 1 :]
    redone = [each for each in fight.tracker.history.steps if each.id > step.id]
    # Played afresh, an injury of its own would answer a roll that only the mend has made.
    assume(not any("passes_over" in each.action for each in redone))
    dropped = {each.id - step.id - 1 for each in redone if each.verb == DROPPED}
    script = script[: len(script) - len(later)]
    later = [each for index, each in enumerate(later) if index not in dropped]
    script += [line for line, _ in later]
    afresh, retaken = played(rules, script, OneFace())
    same_turns = len(retaken) == len(script) and retaken[len(script) - len(later) :] == later
    if mended:
        if same_turns:
            assert fight.encounter == afresh.encounter
        assert fight.do("undo").encounter == before
    else:
        assert not same_turns


@pytest.mark.parametrize("rules", ["core", "dh"])
@given(
    script=st.lists(lines(OF_GROUPS), min_size=6, max_size=14),
    back=st.integers(0, 99),
    instead=lines(["kill {one}", "out {one}", "{one} -1"]),
)
def test_a_mended_group_is_those_whom_playing_afresh_would_name(rules, script, back, instead):
    fight, taken = played(rules, ["kill m2", *script], OneFace())
    at, script = back % len(taken), [line for line, _ in taken]
    step = fight.tracker.history.steps[at - len(taken)]
    script[at] = instead
    afresh, retaken = played(rules, script, OneFace())
    mended = is_mended(fight, f"fix step={step.id} as {instead}")
    # To put the dead `out` undoes their death, so that step rightly goes when the death does.
    assume("no longer dies" not in repr(fight.tracker.history.steps))
    if len(retaken) == len(script):
        assert mended
        assert fight.encounter == afresh.encounter


@pytest.mark.parametrize("rules", ["core", "dh"])
@given(
    rolls=st.lists(
        st.tuples(st.sampled_from(["an", "br"]), st.integers(1, 3)), min_size=1, max_size=5
    ),
    back=st.integers(0, 99),
)
def test_striking_out_a_critical_takes_its_own_injury_and_no_other(rules, rolls, back):
    crits = [f"crit {who} body {roll}" for who, roll in rolls]
    answers = [f"injury {who} Wound{'abcde'[n]}" for n, (who, _) in enumerate(rolls)]
    fight, _ = played(rules, [*crits, *reversed(answers)])
    at = back % len(rolls)
    fight.do(f"undo step={at - 2 * len(rolls)}")
    del crits[at], answers[at]
    afresh, _ = played(rules, [*crits, *reversed(answers)])
    assert fight.encounter == afresh.encounter


def dice_by_owner(step):
    found = defaultdict(list)
    for die in step.dice:
        if die.who and die.how != "answered":
            found[die.who, die.what, die.sides].append(die.face)
    return found


@pytest.mark.parametrize("rules", RULESETS)
@given(
    script=st.lists(lines(PLAIN), min_size=10, max_size=30),
    back=st.integers(0, 99),
    face=st.sampled_from([1, 11, 23, 50, 88, 99]),
)
def test_every_combatant_keeps_its_own_dice(rules, script, back, face):
    fight, _ = played(rules, ["attack m1 by an", *script])
    old = {step.id: step for step in fight.tracker.history.steps}
    attacks = [step for step in old.values() if step.verb == "attack"]
    mended = attacks[back % len(attacks)]
    is_mended(fight, f"fix step={mended.id} roll={face}")
    for step in fight.tracker.history.steps:
        now = dice_by_owner(step)
        for key, faces in dice_by_owner(old[step.id]).items():
            assert now[key][: len(faces)] == faces or (step.id, key[1]) == (mended.id, "roll")
