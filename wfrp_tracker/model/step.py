"""One undoable step: what was asked, what happened, and what it changed."""

from dataclasses import field
from typing import TYPE_CHECKING, Any, Literal

from typing_extensions import TypedDict

from wfrp_tracker.model.encounter import Combatant, Count, Encounter, Face
from wfrp_tracker.model.events import Event
from wfrp_tracker.model.text import Text
from wfrp_tracker.model.value import Value

Faces = dict[Text, tuple[Face, ...]]
"""Dice by name. A name that is rolled more than once takes its faces in turn."""


class Amendment(Value):
    """An afterthought to a command, such as a reroll, and the point that pays for it."""

    what: Literal["reroll", "sl", "deflect", "cancel"]
    who: Text
    point: Text = ""
    die: Text = ""


class Command(Value):
    """All that it takes to do a step again from the state before it."""

    line: Text
    verb: Text = ""
    selected: Text = ""
    dice: Faces = field(default_factory=dict)
    amendments: tuple[Amendment, ...] = ()


if TYPE_CHECKING:
    CombatantFields = dict[str, Any]
    EncounterFields = dict[str, Any]
else:
    # Any of the fields, each with its own type, so that a stored change is validated as it is read.
    _frame = {
        k: t for k, t in Encounter.__annotations__.items() if k not in ("combatants", "removed")
    }
    EncounterFields = TypedDict("EncounterFields", _frame, total=False)
    CombatantFields = TypedDict("CombatantFields", Combatant.__annotations__, total=False)


class Change(Value):
    """Only the fields that differ. A new combatant has them all; a removed one is None."""

    encounter: EncounterFields = field(default_factory=dict)
    combatants: dict[Text, CombatantFields | None] = field(default_factory=dict)


class Step(Value):
    """A step that redoes earlier ones, as `fix` does, `replaces` that many of them in the log.

    Its `redone` are the amended command and then the `next`s that had followed it.
    """

    command: Command
    events: tuple[Event, ...] = ()
    change: Change = field(default_factory=Change)
    replaces: Count = 0
    redone: tuple[Command, ...] = ()

    @property
    def commands(self) -> tuple[Command, ...]:
        """What was really carried out."""
        return self.redone or (self.command,)


def change_between(before: Encounter, after: Encounter) -> Change:
    combatants: dict[str, dict[str, Any] | None] = {
        handle: None for handle in before.combatants if handle not in after.combatants
    }
    for handle, new in after.combatants.items():
        old = before.combatants.get(handle)
        if old is None:
            combatants[handle] = new.given()
        elif old is not new and (fields := _differing(old, new)):
            combatants[handle] = fields
    encounter = _differing(before.but(combatants=after.combatants, removed=after.removed), after)
    return Change(encounter, combatants)


def _differing(old: Value, new: Value) -> dict[str, Any]:
    was = vars(old)
    return {key: now for key, now in vars(new).items() if now is not was[key] and now != was[key]}
