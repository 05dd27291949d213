"""What a step was meant to do, as data that can be stored and carried out again."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import Advice
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.step import Amendment, Die, Group, TableLookup
from wfrp_tracker.model.text import Text
from wfrp_tracker.model.value import Value, adapter, first_fault

_KINDS: dict[str, type["Action"]] = {}


class Action(Value):
    """What one step does, as frozen data: who, on whom and with what.

    A subclass that names a `kind` can be stored. That kind, its fields and their defaults are part
    of the save format.
    """

    kind: ClassVar[str]
    # Whether it may name a combatant who is dead.
    works_on_the_dead: ClassVar[bool] = False
    # Whether the order of play must be sorted again after it, which a game's own actions cannot do
    # themselves.
    changes_initiative: ClassVar[bool] = False

    def __init_subclass__(cls, kind: str = "") -> None:
        super().__init_subclass__()
        if kind:
            assert kind not in _KINDS, kind
            cls.kind, _KINDS[kind] = kind, cls

    def parties(self) -> Iterable[str]:
        """The handles of everyone whom the action names. It cannot be done without them."""
        return ()

    def carry_out(self, scene: Scene) -> None:
        """Do the action to the scene, or raise a `Refusal`."""
        raise NotImplementedError

    def settled(self, before: Encounter, after: Encounter) -> Self:
        """The action to store, once it has been done and has led from `before` to `after`.

        An action may note what it led to, so that it means the same after a mend.
        """
        return self

    def regrouped(self, old: Sequence[str], new: Sequence[str]) -> Self | None:
        """The action after a mend has changed a group's members from `old` to `new`.

        The result is None if that leaves it nobody to act on.
        """
        lists = {
            name: with_members(value, old, new)
            for name, value in vars(self).items()
            if isinstance(value, tuple) and value and isinstance(value[0], str)
        }
        return self.but(**lists) if all(lists.values()) else None

    def stored(self) -> dict[str, Any]:
        """The action as a save holds it. `action_from` reads it back."""
        return {"kind": self.kind, **self.stored_fields()}


def with_members(named: tuple[str, ...], old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
    """The `named` handles, with `new` in the place of `old` if all of those are among them."""
    if not set(old) <= set(named):
        return named
    handles: list[str] = []
    for handle in named:
        handles += new if handle in old else [handle]
    return tuple(dict.fromkeys(handles))


class ForEach(Action):
    """An action that does the same for each of several combatants, in an exchange each."""

    who: tuple[Text, ...]

    def parties(self) -> Iterable[str]:
        return self.who

    def carry_out(self, scene: Scene) -> None:
        for handle in self.who:
            scene.begin_exchange()
            with scene.one_of_several():
                self.carry_out_for(scene, handle)

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        raise NotImplementedError


def action_from(stored: Mapping[str, Any]) -> Action:
    """Read an action back from a save. One that is unknown or damaged is refused."""
    fields = dict(stored)
    kind = _KINDS.get(str(fields.pop("kind", "")))
    if kind is None:
        raise Refusal("Its action is not one that this wfrp-tracker knows.")
    try:
        action = adapter(kind).validate_python(fields)
    except ValueError as error:
        raise Refusal(f"Its action is damaged ({first_fault(error)}).") from None
    return action


class Command(NamedTuple):
    """All that it takes to do a step, or to do it again."""

    action: Action
    dice: tuple[Die, ...] = ()
    # Afterthoughts that a point pays for, such as a reroll.
    amendments: tuple[Amendment, ...] = ()
    # The table rows that the step used before, so that it finds the same ones again.
    lookups: tuple[TableLookup, ...] = ()
    # The line as the GM typed it, and the verb that read it.
    line: str = ""
    verb: str = ""
    # The GM's own abilities, for the encounter to take up as it comes to need them.
    defined: Mapping[str, Changes] = {}
    # The groups that the line named, so that a mend can count their members again.
    groups: tuple[Group, ...] = ()
    # What the log is to say of dice that came from the players' phones.
    remarks: tuple[Advice, ...] = ()
