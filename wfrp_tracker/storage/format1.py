"""Upgrading the steps of a format 1 save as they are read. The file itself is never rewritten."""

from dataclasses import field
from typing import Any, Literal

from wfrp_tracker.engine.dice import dice_from
from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.model.change import change_between, changed_by
from wfrp_tracker.model.encounter import Count, Encounter, Face
from wfrp_tracker.model.events import is_secret
from wfrp_tracker.model.step import Amendment, Mend, Step
from wfrp_tracker.model.text import Text
from wfrp_tracker.model.value import Value, adapter


class _Amendment(Value):
    """An `Amendment` as format 1 stored it."""

    what: Literal["reroll", "sl", "deflect", "cancel"]
    who: Text
    point: Text = ""
    # The die of the Test that it amends. Its name is what follows the last dot.
    die: Text = ""


class _Command(Value):
    """What the GM typed, and its dice. Format 1 stored no action."""

    line: Text
    verb: Text = ""
    # The combatant who was selected on the screen.
    selected: Text = ""
    dice: dict[Text, tuple[Face, ...]] = field(default_factory=dict)
    amendments: tuple[_Amendment, ...] = ()


class _Line(Value):
    """One line of a format 1 save: a step, or a `fix` of earlier ones."""

    command: _Command
    events: tuple[dict[str, Any], ...] = ()
    change: dict[str, Any] = field(default_factory=dict)
    # For a `fix`: how many of the latest lines it replaces.
    replaces: Count = 0
    # For a `fix`: the corrected command, and then the turns that had followed it.
    redone: tuple[_Command, ...] = ()


def upgraded(fields: object, history: History) -> Step | Mend:
    """The step or mend that a format 1 line stands for, as the next in this history."""
    old = adapter(_Line).validate_python(fields)
    command, *turns = old.redone or (old.command,)
    step = adapter(Step).validate_python(
        {
            "id": history.last_id + 1,
            "line": command.line,
            "verb": command.verb,
            "action": {
                "kind": "format 1",
                "selected": command.selected,
                "then": [each.line for each in turns],
            },
            "dice": dice_from(command.dice),
            "amendments": [*map(_amendment, command.amendments)],
            "events": [*map(_event, old.events)],
            "change": old.change,
        }
    )
    step = _with_audiences(step, history.encounter)
    if not old.replaces:
        return step
    if old.replaces > len(history.done):
        raise ValueError("it redoes a step that is not there")
    index = min(entry.kept for entry in history.done[-old.replaces :])
    change = change_between(history.before(index), changed_by(step.change, history.encounter))
    mended = step.but(id=history.steps[index].id, change=change)
    return Mend(mended.id, old.command.line, (mended,))


def _amendment(old: _Amendment) -> Amendment:
    point = "fate" if old.what == "cancel" else old.point
    return Amendment(old.what, old.who, point, (old.die.rpartition(".")[2], 0) if old.die else None)


def _event(event: dict[str, Any]) -> dict[str, Any]:
    """An event's fields in today's form."""
    match event:
        case {"kind": "remark", "warning": True}:
            return event | {"kind": "advice"}
        case {"kind": "test", "die": str(die)}:
            return event | {"die": die.rpartition(".")[2]}
        case {"kind": "harm", "cause": "Ablaze" | "Bleeding" | "Poisoned" | "Swarm" | "Unstable"}:
            return event | {"source": event["cause"].lower()}
    return event


def _with_audiences(step: Step, before: Encounter) -> Step:
    """Mark the events that only the GM may see, which format 1 did not record."""
    joining = any(fields and fields.get("secret") for fields in step.change.combatants.values())
    everyone = (changed_by(step.change, before) if joining else before).combatants
    if not any(is_secret(event, everyone) for event in step.events):
        return step
    events = (e.but(audience="gm") if is_secret(e, everyone) else e for e in step.events)
    return step.but(events=tuple(events))
