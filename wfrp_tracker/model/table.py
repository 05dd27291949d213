"""A GM's own table: of Critical Wounds, fumbles, Miscasts or the like."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated

from pydantic import Field

from wfrp_tracker.model.encounter import Count
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.spell import Changes, Tags
from wfrp_tracker.model.text import Text, fold
from wfrp_tracker.model.value import Value

# The parts of the body that have a table of Critical Wounds each.
BODY_PARTS = ("head", "arm", "body", "leg")


def table_for(location: Location) -> str:
    """The name of a location's table of Critical Wounds. Both arms share one, as do both legs."""
    return location.split()[-1]


def title_of_table(name: str) -> str:
    """A table's name as it is shown: `Minor Miscast`, or `Energy, head` for a part of the body."""
    kind, _, part = name.partition("-")
    if part in BODY_PARTS:
        return f"{kind.title()}, {part}"
    return name.replace("-", " ").title()


class TableRow(Value):
    """One row of a table, and what it does to whoever rolls it."""

    # The lowest and the highest roll that land on it.
    low: int
    high: int
    name: Text
    # The Wounds that it costs.
    wounds: Count = 0
    death: bool = False
    # The stacks of each Condition that it gives.
    conditions: dict[Text, Count] = field(default_factory=dict)
    # Its description, which is only shown.
    text: Text = ""
    tags: Tags = field(default_factory=dict)
    changes: Changes = ()


class Table(Value):
    """A table that the GM has imported."""

    # From the lowest roll up, with no gap or overlap.
    rows: Annotated[tuple[TableRow, ...], Field(min_length=1)]

    def row_for(self, roll: int) -> TableRow:
        """The row that a roll lands on. A roll off either end takes the end row."""
        return next((row for row in self.rows if roll <= row.high), self.rows[-1])


class TypedResults(Value):
    """The results that the GM has looked up and typed, for a table that they have not imported."""

    # The words that they typed, by the roll.
    said: dict[int, Text] = field(default_factory=dict)

    def for_roll(self, roll: int) -> str:
        """The words for a roll, or an empty string if they are not known.

        A roll between two that were given the same words must be on the same row.
        """
        below = max((each for each in self.said if each <= roll), default=None)
        above = min((each for each in self.said if each >= roll), default=None)
        if below is None or above is None or fold(self.said[below]) != fold(self.said[above]):
            return ""
        return self.said[below]


Tables = Mapping[str, Table | TypedResults]
"""What the GM has given of each table, by its name: the whole of it, or some typed results."""
