"""A spell, a prayer or a psychic power, and the words in which it says what it does."""

from dataclasses import field
from typing import Annotated, Literal

from pydantic import Field

from wfrp_tracker.model.text import Text
from wfrp_tracker.model.value import Value

# Changes to a combatant's numbers. Each is what it alters (`ws`, `attack`, `ap.head`,
# `skill.Dodge`, `trait.Ward`) and by how much: a number, or an amount still to be worked out, such
# as `+felb`.
Changes = tuple[tuple[Text, int | Text], ...]

# Changes whose amounts have all been worked out.
FixedChanges = tuple[tuple[Text, int], ...]

# The keywords that say what a spell, or a row of a table such as Miscasts, does,
# such as `missile`. Each has an amount (`3`, `wpb`, `1d10+2`), a word, or the empty string.
Tags = dict[Text, Text]

# The kind of magic. `power` is a psychic power.
Art = Literal["spell", "prayer", "power"]


class Spell(Value):
    """A spell, a prayer or a psychic power."""

    name: Text
    art: Art = "spell"
    # Its Casting Number, or a power's threshold. A prayer has none.
    cn: Annotated[int, Field(ge=0)] | None = None
    tags: Tags = field(default_factory=dict)
    # What it does to its targets' numbers while it lasts.
    changes: Changes = ()
    # Its description, which is only shown.
    text: Text = ""

    @property
    def is_only_a_name(self) -> bool:
        """Whether nothing else is known of it, so that the library may fill in the rest."""
        return self.cn is None and not (self.tags or self.changes or self.text)
