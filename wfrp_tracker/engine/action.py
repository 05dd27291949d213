"""What a step was meant to do, as data that can be stored and carried out again."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.step import Amendment, Die, Group, TableLookup
from wfrp_tracker.model.text import Text
from wfrp_tracker.model.value import Value, adapter, first_fault

_KINDS: dict[str, type["Action"]] = {}


class Action(Value):
    """Each `kind`, with its fields and their defaults, is part of the save format."""

    kind: ClassVar[str]
    works_on_the_dead: ClassVar[bool] = False
    # For those of a rule set, which cannot reach the order themselves.
    changes_initiative: ClassVar[bool] = False

    def __init_subclass__(cls, kind: str = "") -> None:
        super().__init_subclass__()
        if kind:
            assert kind not in _KINDS, kind
            cls.kind, _KINDS[kind] = kind, cls

    def parties(self) -> Iterable[str]:
        """Everyone whom it names. It cannot be carried out without them."""
        return ()

    def carry_out(self, scene: Scene) -> None:
        raise NotImplementedError

    def settled(self, before: Encounter, after: Encounter) -> Self:
        """With whatever it must remember of its first time, to mean the same after a mend."""
        return self

    def regrouped(self, old: Sequence[str], new: Sequence[str]) -> Self | None:
        """With a group's `new` members wherever it lists all the `old`. None if nobody is left."""
        lists = {
            name: with_members(value, old, new)
            for name, value in vars(self).items()
            if isinstance(value, tuple) and value and isinstance(value[0], str)
        }
        return self.but(**lists) if all(lists.values()) else None

    def stored(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.stored_fields()}


def with_members(named: tuple[str, ...], old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
    """These handles, with `new` in the place of `old` if all of those are among them."""
    if not {*old} <= {*named}:
        return named
    swapped = (new if each in old else (each,) for each in named)
    return tuple(dict.fromkeys(handle for handles in swapped for handle in handles))


class ForEach(Action):
    """The same thing for each of several, as an exchange each."""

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
    """All that it takes to do a step, or to do it again.

    `defined` has the GM's own abilities, for the encounter to take up as it comes to need them.
    """

    action: Action
    dice: tuple[Die, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    lookups: tuple[TableLookup, ...] = ()
    line: str = ""
    verb: str = ""
    defined: Mapping[str, Changes] = {}
    groups: tuple[Group, ...] = ()
