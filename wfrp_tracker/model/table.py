"""A GM's own table: of Critical Wounds, fumbles, Miscasts or the like."""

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
    """Both arms share a table, as do both legs."""
    return location.split()[-1]


def title_of_table(name: str) -> str:
    """A table's name as it is shown: `Minor Miscast`, or `Energy, head` for a part of the body."""
    kind, _, part = name.partition("-")
    if part in BODY_PARTS:
        return f"{kind.title()}, {part}"
    return name.replace("-", " ").title()


class TableRow(Value):
    low: int
    high: int
    name: Text
    wounds: Count = 0
    death: bool = False
    conditions: dict[Text, Count] = field(default_factory=dict)
    text: Text = ""
    tags: Tags = field(default_factory=dict)
    changes: Changes = ()


class Table(Value):
    """The rows run upwards, with no gap or overlap."""

    rows: Annotated[tuple[TableRow, ...], Field(min_length=1)]

    def row_for(self, roll: int) -> TableRow:
        """A roll off either end takes the end row."""
        return next((row for row in self.rows if roll <= row.high), self.rows[-1])


class TypedResults(Value):
    """What the GM has typed for the rolls of a table that they have not imported."""

    said: dict[int, Text] = field(default_factory=dict)

    def for_roll(self, roll: int) -> str:
        """A roll between two that were given the same words is on the same row."""
        below = max((each for each in self.said if each <= roll), default=None)
        above = min((each for each in self.said if each >= roll), default=None)
        if below is None or above is None or fold(self.said[below]) != fold(self.said[above]):
            return ""
        return self.said[below]
