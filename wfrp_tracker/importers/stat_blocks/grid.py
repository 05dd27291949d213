"""The characteristics of one stat block, and where they stand in its text."""

from typing import NamedTuple

DASH = r"[-–—−‒\ufffd]"


class Grid(NamedTuple):
    """`fault` says why it could not be read; then it has no values.

    `label` is the cell before the values, if their row has one. A character's sheet has headings
    of its own between the lists.
    """

    start: int
    end: int
    game: str
    values: dict[str, int | None]
    fault: str = ""
    label: str = ""
    is_a_sheet: bool = False
    doubt: str = ""
