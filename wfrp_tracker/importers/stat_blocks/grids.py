"""Finding each set of characteristics in a text, however it is laid out."""

import re
from collections.abc import Iterator
from heapq import merge

from wfrp_tracker.importers.limits import tidy
from wfrp_tracker.importers.stat_blocks.across import grids_across
from wfrp_tracker.importers.stat_blocks.down import grids_down
from wfrp_tracker.importers.stat_blocks.grid import DASH, Grid

_VALUE = rf"(?:\d{{1,3}}+|{DASH})"
_ROW_OF_VALUES = re.compile(
    rf"(?m)^[^\d\n]{{0,60}}?((?:{_VALUE}[ \t|,;]++){{7,14}}{_VALUE})[ \t|]*+$"
)
_NEAR_ITS_HEADER = 300


def grids_in(text: str) -> Iterator[Grid]:
    """Where both readers find one, the one that went down the page has seen every column."""
    end = 0
    for grid in merge(grids_down(text), grids_across(text), key=lambda each: each.start):
        if grid.start >= end:
            end = grid.end
            yield grid


def with_stray_rows(text: str) -> Iterator[Grid]:
    """Also each row of values under no header that is known, so that it can be named."""
    at = 0
    for grid in grids_in(text):
        yield from _stray_rows(text, at, grid.start)
        yield grid
        own = grid.fault and _ROW_OF_VALUES.search(text, grid.end, grid.end + _NEAR_ITS_HEADER)
        at = own.end() if own else grid.end
    yield from _stray_rows(text, at, len(text))


def _stray_rows(text: str, start: int, end: int) -> Iterator[Grid]:
    for row in _ROW_OF_VALUES.finditer(text, start, end):
        if len(re.findall(r"\b[1-9]\d\b", row[1])) >= 5:
            values = tidy(re.sub("[|,;]", " ", row[1]))
            fault = f"its row, {values}, has no header of its own that is known"
            yield Grid(row.start(1), row.end(), "wfrp", {}, fault)
