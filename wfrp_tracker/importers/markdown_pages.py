"""Tells the sheets on a page of Markdown from its stat blocks, whose grids are tables too."""

import re
from bisect import bisect

from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.spreadsheets.sheets import (
    HeaderSearch,
    Sheet,
    sheets_in_markdown,
)
from wfrp_tracker.importers.spreadsheets.sideways import with_tables_turned
from wfrp_tracker.importers.stat_blocks.grids import grids_in
from wfrp_tracker.importers.stat_blocks.lists import LABEL, with_colons
from wfrp_tracker.model.text import squash


def has_markdown_tables(text: str) -> bool:
    return bool(re.search(r"(?m)^[ \t]*+\|", text))


def without_markup_keeping_rows(markdown: str) -> str:
    """The page without its markup, and with each row of a table still on one line."""
    return without_markup(re.sub(r"(?i)<br ?/?>", " ", with_colons(markdown)))


def split_markdown(markdown: str, search: HeaderSearch) -> tuple[list[Sheet], str]:
    """Split a Markdown page into its sheets and the rest, which may have stat blocks."""
    text = with_tables_turned(without_markup_keeping_rows(markdown))
    sheets = sheets_in_markdown(text, search._replace(within_rows=len(text)))
    if not sheets:
        return [], markdown
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
    sheet_lines = {number for sheet in sheets for number, _ in sheet.rows}
    block_lines = set[int]()
    grids = [grid for grid in grids_in(text) if not grid.fault]
    block_ends = [*(grid.start for grid in grids[1:]), len(text)]
    for grid, end in zip(grids, block_ends, strict=False):
        grid_lines = range(bisect(line_starts, grid.start), bisect(line_starts, grid.end - 1) + 1)
        # A table with lists under it is a stat block, even with a Name column.
        if (
            grid.is_a_character_sheet
            or sheet_lines.isdisjoint(grid_lines)
            or LABEL.search(text, grid.end, end)
        ):
            block_lines.update(grid_lines)
    if block_lines:
        # Beside a stat block, a table with no characteristics is of its weapons, skills or spells.
        sheets = [
            sheet
            for sheet in sheets
            if "ws" in map(squash, sheet.header)
            and block_lines.isdisjoint(n for n, _ in sheet.rows)
        ]
    taken = {number for sheet in sheets for number, _ in sheet.rows}
    taken |= {sheet.header_row for sheet in sheets}
    rest = (line for number, line in enumerate(text.split("\n"), 1) if number not in taken)
    return sheets, "\n".join(rest)
