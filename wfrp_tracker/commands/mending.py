"""A mend: a new action for an old step, and the later steps done again."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wfrp_tracker.commands.parsing.verb import LibraryLookup
from wfrp_tracker.commands.parsing.who import WhoReader
from wfrp_tracker.engine.action import Command
from wfrp_tracker.engine.amend import PastStep, Revision
from wfrp_tracker.engine.encounter.apply import Awaiting, Done, Outcome
from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.engine.encounter.replay import (
    DROPPED,
    CauseTracker,
    Format1Line,
    Replay,
    Replaying,
    command_of,
    newly_dropped,
    only_passes_the_turn,
    replay,
    step_of,
)
from wfrp_tracker.model.events import Flow
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import in_quotes, listed, pluralise


class Mending(NamedTuple):
    """What a mend comes to."""

    old: Step  # The step that is mended, as it was.
    now: Outcome | None  # How it now goes; None if it is struck out.
    steps: list[Step]  # All that take the place of the old step and those after it.
    later: Replay  # How the later steps now go.
    # The later steps that only followed from what the mend takes away, as they were.
    dropped: Sequence[Step] = ()


def mend(
    history: History,
    revision: Revision,
    library: LibraryLookup,
    replaying: Replaying,
) -> Mending:
    """Work out what the revision would make of the history, which is itself left unchanged."""
    index = (
        _index_of_numbered(history, revision.number)
        if revision.number
        else _index_of_latest(history, revision)
    )
    before = history.before(index)
    old, *later = history.steps[index:]
    _refuse_format_1([old, *later])
    # If the step that first needed one of the GM's abilities goes, the next must take it up.
    defined = {} if old.verb == "define" else old.change.encounter.get("defined", {})
    was = command_of(old, {**library.defined(replaying.rulesets[before.rules].game), **defined})
    promised = names_given([*history.struck_out(), *history.steps[index:]])
    command = revision.amend(PastStep(old, was, before, promised, history.steps[:index]))
    now, new, after = None, None, before
    if command is not None:
        now = replaying.apply(before, old.id, command)
        if isinstance(now, Awaiting):
            return Mending(old, now, [], Replay([], before, now, (old.id, command)))
        _refuse_what_is_unused(was, command, now)
        new, after = step_of(old.id, before, now), now.scene.encounter
    consequences = CauseTracker(before, lambda group, at: WhoReader("", at).members_of(group))
    consequences.advance(old, new, before)
    again = replay(after, later, replaying, defined, consequences)
    steps = [new, *again.steps] if new else again.steps
    return Mending(old, now, steps, again, newly_dropped(later, again.steps))


def names_given(steps: Iterable[Step]) -> dict[str, str]:
    """The name of everyone who joined in these steps, by handle."""
    return {
        handle: fields["name"]
        for step in steps
        for handle, fields in step.change.combatants.items()
        if fields and "handle" in fields
    }


def _index_of_numbered(history: History, number: int) -> int:
    standing = len(history.steps)
    if number < 0 and -number > standing:
        raise Refusal(f"There is no step {number}: the log has {pluralise(standing, 'step')}.")
    try:
        return standing + number if number < 0 else history.index_of(number)
    except LookupError:
        why = "has been undone or struck out" if number <= history.last_id else "is yet to come"
        raise Refusal(f"Step {number} {why}.") from None


def _index_of_latest(history: History, revision: Revision) -> int:
    """The index of this fight's latest step that the revision wants."""
    in_between = None
    for index in reversed(range(len(history.steps))):
        step = history.steps[index]
        if revision.wanted(step):
            if in_between and revision.offer_if_not_latest:
                raise Refusal(
                    f"The last step was {in_quotes(in_between.line)}. The last with dice was step"
                    f" {step.id}, {in_quotes(step.line)}: say which.",
                    offer=revision.offer_if_not_latest(step),
                )
            return index
        if any(isinstance(each, Flow) and each.what == "fight began" for each in step.events):
            break
        in_between = in_between or (
            None if only_passes_the_turn(step) or step.verb == DROPPED else step
        )
    raise Refusal(revision.lacking)


def _refuse_format_1(steps: Iterable[Step]) -> None:
    """A format 1 step stored no action, so it cannot be played again."""
    for step in steps:
        if step.action.get("kind") == Format1Line.kind:
            raise Refusal(
                f"Step {step.id}, {in_quotes(step.line)}, was saved by an earlier release,"
                " and cannot be mended. Undo back to it instead, and type it again."
            )


def _refuse_what_is_unused(was: Command, command: Command, now: Done) -> None:
    """Refuse a die or an amendment that the mend brings and nothing calls for.

    A whole new line may have dice to spare, as any line may.
    """
    # An old die is no slip, even if it has changed hands.
    brought = Counter(die[1:] for die in command.dice) - Counter(die[1:] for die in was.dice)
    unused = [
        die.what
        for die in now.scene.dice.spare
        if any(die is each for each in command.dice)
        and not any(die is each for each in was.dice)
        and die[1:] in brought
    ]
    if unused and command.line == was.line:
        raise Refusal(
            f"{in_quotes(was.line)} has no use for the die {listed(dict.fromkeys(unused))}."
        )
    for each in command.amendments[len(was.amendments) :]:
        if any(each is left for left in now.scene.amendments):
            raise Refusal(f"That would change nothing in {in_quotes(was.line)}.")
