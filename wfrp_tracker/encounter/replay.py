"""Doing steps again, one after another, each with its own dice."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from wfrp_tracker.encounter.apply import Awaiting, Done, Outcome, apply
from wfrp_tracker.encounter.consequences import Consequences
from wfrp_tracker.encounter.setup_actions import Define
from wfrp_tracker.encounter.turn_actions import NextTurn, PassRound
from wfrp_tracker.model.change import change_between
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import Text, quoted
from wfrp_tracker.rules.action import Action, Command, action_from


class Format1Line(Action, kind="format 1"):
    """Stands for the action of a format 1 step, which stored only its line. It is never played."""

    selected: Text = ""  # The row that was selected.
    then: tuple[Text, ...] = ()  # The turns that a `fix` did again after the line.


class Replay(NamedTuple):
    """The steps as they now go. With no generator it may stop at the next, `awaiting` a die."""

    steps: list[Step]
    encounter: Encounter
    awaiting: Awaiting | None = None


def step_of(step_id: int, before: Encounter, done: Done) -> Step:
    command = done.command
    return Step(
        step_id,
        command.line,
        command.verb,
        command.action.stored(),
        dice=command.dice,
        amendments=command.amendments,
        lookups=command.lookups,
        events=tuple(done.events),
        change=change_between(before, done.scene.encounter),
        groups=command.groups,
    )


def command_of(step: Step, defined: Mapping[str, Changes]) -> Command:
    """Whatever ability it took up then beats what is `defined` now."""
    action, taken_up = action_from(step.action), step.change.encounter.get("defined", {})
    offered = {} if isinstance(action, Define) else {**defined, **taken_up}
    return Command(
        action, step.dice, step.amendments, step.lookups, step.line, step.verb, offered, step.groups
    )


def is_plain_turn(step: Step) -> bool:
    return step.verb in ("next", "round") and not step.dice


def cannot_be_done(step: Step, why: object) -> Refusal:
    return Refusal(
        f"Step {step.id}, {quoted(step.line)}, could no longer be done. {why} Mend that step, or"
        " strike it out, first.",
        first=f"undo step={step.id}",
    )


def replay(
    encounter: Encounter,
    steps: Sequence[Step],
    generator: Random | None,
    tables: Mapping[str, Table],
    defined: Mapping[str, Changes],
    consequences: Consequences,
) -> Replay:
    """If only plain turns are left when a round's end comes to need dice, play waits there."""
    done: list[Step] = []
    last_deed = max((i for i, step in enumerate(steps) if not is_plain_turn(step)), default=-1)
    for index, step in enumerate(steps):
        try:
            command = consequences.adjusted(step, command_of(step, defined), encounter)
            outcome = apply(encounter, command, generator if index <= last_deed else None, tables)
            if waits := isinstance(outcome, Awaiting) and index > last_deed:
                outcome = _up_to_the_sheet(encounter, command, tables)
        except Refusal as refusal:
            raise cannot_be_done(step, refusal) from None
        if isinstance(outcome, Awaiting):
            return Replay(done, encounter, outcome)
        done.append(step_of(step.id, encounter, outcome))
        consequences.pass_over(step, done[-1], encounter)
        encounter = outcome.scene.encounter
        if waits:
            break
    return Replay(done, encounter)


def _up_to_the_sheet(encounter: Encounter, turn: Command, tables: Mapping[str, Table]) -> Outcome:
    short = (
        PassRound(encounter.round)
        if isinstance(turn.action, PassRound)
        else NextTurn(encounter.round, encounter.active or "", reaches="sheet")
    )
    return apply(encounter, turn._replace(action=short), None, tables)
