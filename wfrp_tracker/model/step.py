"""One step: what was meant, how its dice fell, what happened, and what it changed."""

from dataclasses import field
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from wfrp_tracker.model.change import Change
from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.events import Event
from wfrp_tracker.model.spell import Changes, Spell
from wfrp_tracker.model.table import TableRow
from wfrp_tracker.model.text import Text, squash
from wfrp_tracker.model.value import Value


class Die(NamedTuple):
    """One die of a step, and how it fell."""

    # Its owner's handle. One that was typed has no owner until a rule calls for it.
    who: Text
    # Its name, which is what it is for, such as `roll`.
    what: Text
    face: Face
    # An `answered` die was typed on the round's-end sheet, and so belongs to an earlier step.
    how: Literal["typed", "rolled", "answered"] = "typed"
    sides: int = 100


class Amendment(Value):
    """An afterthought to a step: a reroll, +1 SL, deflecting a Critical, or cancelling a blow."""

    what: Literal["reroll", "sl", "deflect", "cancel"]
    who: Text
    # The kind of point that pays for it, such as `fate`. It is spent only while this is used.
    point: Text = ""
    # Which Test it amends, as its `die` and `nth`; or which blow, as its dealer and source. None
    # means the first.
    of: tuple[Text, Text | int] | None = None


class TableLookup(Value):
    """The row that a die came to on one of the GM's tables, kept so that a mend finds it again."""

    # The die's owner, and its name.
    who: Text
    what: Text
    face: int
    table: Text
    # None if the GM had not imported the table.
    row: TableRow | None = None


class Group(Value):
    """A side, a range or a plural that a line named, kept so that a mend can count it again."""

    # Squashed, such as `pcs`, `g1-3` or `wolves`. Empty for the party.
    word: Text = ""
    # Whether it takes in the dead, and those who have left.
    anyone: bool = False


class LibrarySlot(NamedTuple):
    """A place in the library: for an ability, a spell, or the typed result of a table's roll."""

    what: Literal["ability", "spell", "result"]
    # The game; or for a result, the table. It goes into a path, so a save may not say just
    # anything.
    shelf: Annotated[str, Field(pattern=r"^[a-z_-]+$")]
    # The ability's name, the spell's art and squashed name, or the number rolled.
    name: Text

    @classmethod
    def of_spell(cls, game: str, spell: Spell) -> "LibrarySlot":
        return cls("spell", game, f"{spell.art} {squash(spell.name)}")


# What a slot holds: an ability's changes, a spell, the words of a result, or nothing.
SlotContent = Changes | Spell | Text | None


class LibraryEdit(Value):
    """What a step put in the library, and what was there before."""

    slot: LibrarySlot
    before: SlotContent = None
    after: SlotContent = None


class Step(Value):
    """One line that the GM entered: what it meant, how its dice fell, and what came of it."""

    # It rises with each step, and is never used again.
    id: Annotated[int, Field(ge=1)]
    # The line as it is shown. It is never read again.
    line: Text
    verb: Text
    # An `Action`'s kind and fields. They are checked when written and when used, not on opening.
    action: dict[str, Any]
    dice: tuple[Die, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    lookups: tuple[TableLookup, ...] = ()
    events: tuple[Event, ...] = ()
    change: Change = field(default_factory=Change)
    groups: tuple[Group, ...] = ()
    # What it put in the library.
    entered: tuple[LibraryEdit, ...] = ()


class Mend(Value):
    """A correction to the past: one step and all after it are replaced. It is one undo."""

    # The id of the first step that is replaced.
    mends: int
    # The line that asked for it, such as a `fix`.
    line: Text
    # The steps that take their place.
    steps: tuple[Step, ...] = ()
