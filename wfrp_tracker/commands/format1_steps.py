"""Giving a format 1 step an action, when a mend first needs it. It stored only its line."""

from collections.abc import Mapping

from wfrp_tracker.commands.dispatch import read, reader_for
from wfrp_tracker.encounter.apply import Done, apply
from wfrp_tracker.encounter.replay import is_plain_turn, step_of
from wfrp_tracker.model.change import changed_by
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import CriticalWound, Fumbled
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Lookup, Step
from wfrp_tracker.model.table import Table, table_for
from wfrp_tracker.model.text import Text, quoted
from wfrp_tracker.rules.action import Action, Command, action_from
from wfrp_tracker.rules.verbs.verb import Shelf


class Format1Line(Action, kind="format 1"):
    """The row that was `selected`, and the turns that a `fix` did again after the line."""

    selected: Text = ""
    then: tuple[Text, ...] = ()


def upgraded(
    step: Step, before: Encounter, shelf: Shelf, tables: Mapping[str, Table], *, mended: bool
) -> list[Step]:
    """The line is read as it was then, and played as it was, which tells whose each die is.

    It must come out as it did, unless it is the step to be `mended`, which has always been played
    by the rules of the day. An `add` must in any case, since the library may have changed.
    """
    old = action_from(step.action)
    if not isinstance(old, Format1Line):
        return [step]
    steps: list[Step] = []
    encounter = before
    for number, line in enumerate((step.line, *old.then), step.id):
        reader = reader_for(line, encounter, shelf, old.selected)
        reader.from_format_1 = True
        if not isinstance(action := read(reader), Action):
            raise Refusal(f"{quoted(line)} is no step of a fight.")
        command = reader.command_for(action)
        if not steps:
            command = _with_its_past(command, step)
        outcome = apply(encounter, command, None, tables)
        if isinstance(outcome, Done):
            steps.append(step_of(number, encounter, outcome))
            encounter = outcome.scene.encounter
        else:
            steps.append(step.but(id=number, line=line, action=action.stored(), dice=command.dice))
    must_match = step.verb == "add" or not (mended or is_plain_turn(step))
    if must_match and _as_then(encounter) != _as_then(changed_by(step.change, before)):
        cure = " To change an initiative die: roll WHO init DIE" if step.dice else ""
        raise Refusal(f"An earlier release played it, and it would now go otherwise.{cure}")
    return steps


def _as_then(encounter: Encounter) -> Encounter:
    """Without what format 1 kept no record of."""
    everyone = {
        handle: each.but(
            party="",
            stamp=None,
            unnamed=(),
            effects=tuple(e for e in each.effects if not e.critical),
        )
        for handle, each in encounter.combatants.items()
    }
    return encounter.but(combatants=everyone, removed=dict.fromkeys(encounter.removed))


def _with_its_past(command: Command, step: Step) -> Command:
    """A roll that found no table then must find none now."""
    lookups = [
        Lookup("", "crit", each.roll, table_for(each.location))
        if isinstance(each, CriticalWound)
        else Lookup("", "fumble", each.roll, "fumble")
        for each in step.events
        if isinstance(each, CriticalWound | Fumbled) and each.roll and not each.result
    ]
    return command._replace(dice=step.dice, amendments=step.amendments, lookups=tuple(lookups))
