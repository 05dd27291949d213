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
    """`what` is its purpose. One that was typed has no owner until a rule calls for it.

    An `answered` die came from the round's-end sheet, and so belongs to an earlier step.
    """

    who: Text
    what: Text
    face: Face
    how: Literal["typed", "rolled", "answered"] = "typed"
    sides: int = 100


class Amendment(Value):
    """An afterthought, such as a reroll, and the point that pays for it while it is used.

    `of` picks out a Test by its die and that die's place, or a blow by its dealer and source.
    Without it, it is the first.
    """

    what: Literal["reroll", "sl", "deflect", "cancel"]
    who: Text
    point: Text = ""
    of: tuple[Text, Text | int] | None = None


class TableLookup(Value):
    """What a die came to on one of the GM's tables. With no row, there was no such table."""

    who: Text
    what: Text
    face: int
    table: Text
    row: TableRow | None = None


class Group(Value):
    """A side, a range or a plural that a line named, so that a mend can count its members again."""

    # Squashed, such as `pcs`, `g1-3` or `wolves`. With none, it is the party.
    word: Text = ""
    # Whether it takes in the dead, and those who have left.
    anyone: bool = False


class LibrarySlot(NamedTuple):
    """A place in the library. Its `shelf` is a game, or for a result a table."""

    what: Literal["ability", "spell", "result"]
    # A game names a folder, so a save may not say just anything here.
    shelf: Annotated[str, Field(pattern=r"^[a-z_-]+$")]
    name: Text

    @classmethod
    def of_spell(cls, game: str, spell: Spell) -> "LibrarySlot":
        return cls("spell", game, f"{spell.art} {squash(spell.name)}")


SlotContent = Changes | Spell | Text | None
"""What is in a slot: an ability's changes, a spell, the words of a result, or nothing."""


class LibraryEdit(Value):
    """What a step put in the library, and what was there before."""

    slot: LibrarySlot
    before: SlotContent = None
    after: SlotContent = None


class Step(Value):
    """`line` is only for display. `action` is checked when it is written and when it is used."""

    id: Annotated[int, Field(ge=1)]
    line: Text
    verb: Text
    action: dict[str, Any]
    dice: tuple[Die, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    lookups: tuple[TableLookup, ...] = ()
    events: tuple[Event, ...] = ()
    change: Change = field(default_factory=Change)
    groups: tuple[Group, ...] = ()
    entered: tuple[LibraryEdit, ...] = ()


class Mend(Value):
    """The step with the id `mends`, and all after it, give way to these. It is one undo."""

    mends: int
    line: Text
    steps: tuple[Step, ...] = ()
