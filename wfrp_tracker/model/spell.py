"""A spell, a prayer or a psychic power, and the words in which it says what it does."""

from dataclasses import field
from typing import Annotated, Literal

from pydantic import Field

from wfrp_tracker.model.text import Text
from wfrp_tracker.model.value import Value

Changes = tuple[tuple[Text, int | Text], ...]
"""What is altered, and by how much: `ws`, `attack`, `ap.head`, `skill.Dodge` or `trait.Ward`.

How much is a number, or a signed amount that is still to be worked out, such as `+felb`.
"""

FixedChanges = tuple[tuple[Text, int], ...]
"""Changes whose amounts are all plain numbers."""

Tags = dict[Text, Text]
"""Each with its amount, such as `3`, `wpb` or `1d10+2`; or a word; or nothing."""

Art = Literal["spell", "prayer", "power"]


class Spell(Value):
    """`cn` is its Casting Number, or a power's threshold. A prayer has none."""

    name: Text
    art: Art = "spell"
    cn: Annotated[int, Field(ge=0)] | None = None
    tags: Tags = field(default_factory=dict)
    changes: Changes = ()
    text: Text = ""

    @property
    def is_only_a_name(self) -> bool:
        return self.cn is None and not (self.tags or self.changes or self.text)
