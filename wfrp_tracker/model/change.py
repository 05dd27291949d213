"""What a step changed: only the fields that differ."""

from dataclasses import field
from typing import TYPE_CHECKING, Any

from typing_extensions import TypedDict

from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.text import Text
from wfrp_tracker.model.value import Value

if TYPE_CHECKING:
    CombatantFields = dict[str, Any]
    EncounterFields = dict[str, Any]
else:
    # Any of the fields, each with its own type, so that a stored change is validated as it is read.
    _own_fields = {
        name: hint
        for name, hint in Encounter.__annotations__.items()
        if name not in ("combatants", "removed")
    }
    EncounterFields = TypedDict("EncounterFields", _own_fields, total=False)
    CombatantFields = TypedDict("CombatantFields", Combatant.__annotations__, total=False)


class Change(Value):
    """The fields that one step changed, with their new values."""

    # The encounter's own fields, such as the round.
    encounter: EncounterFields = field(default_factory=dict)
    # By handle. A new combatant has every field that is not at its default; a removed one is None.
    combatants: dict[Text, CombatantFields | None] = field(default_factory=dict)


def change_between(before: Encounter, after: Encounter) -> Change:
    """The change that turns one state of an encounter into another."""
    combatants: dict[str, dict[str, Any] | None] = {
        handle: None for handle in before.combatants if handle not in after.combatants
    }
    for handle, new in after.combatants.items():
        old = before.combatants.get(handle)
        if old is None:
            combatants[handle] = new.stored_fields()
        elif old is not new and (fields := _changed_fields(old, new)):
            combatants[handle] = fields
    # The combatants are dealt with above, so leave no difference in them to find.
    before = before.but(combatants=after.combatants, removed=after.removed)
    return Change(_changed_fields(before, after), combatants)


def _changed_fields(old: Value, new: Value) -> dict[str, Any]:
    """The fields in which two values differ, as the new one has them."""
    was = vars(old)
    return {key: now for key, now in vars(new).items() if now is not was[key] and now != was[key]}


def changed_by(change: Change, old: Encounter) -> Encounter:
    """The encounter as it is after the change."""
    everyone, removed = dict(old.combatants), old.removed
    for handle, fields in change.combatants.items():
        if fields is None:
            removed = removed | {handle: everyone.pop(handle)}
        elif handle in everyone:
            everyone[handle] = everyone[handle].but(**fields)
        else:
            everyone[handle] = Combatant(**fields)
    return old.but(combatants=everyone, removed=removed, **change.encounter)
