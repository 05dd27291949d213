"""Parting a Markdown page into its tables of one entry a row, and the text with its stat blocks."""

import re
from bisect import bisect

from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.spreadsheets import cells
from wfrp_tracker.importers.spreadsheets.cells import Sheet, Wanted
from wfrp_tracker.importers.stat_blocks.grids import grids_in
from wfrp_tracker.importers.stat_blocks.labelled_lists import LABEL, with_colons
from wfrp_tracker.model.text import squash


def has_markdown_tables(text: str) -> bool:
    return bool(re.search(r"(?m)^[ \t]*+\|", text))


def plain_rows(markdown: str) -> str:
    """The page without its markup, and with each row of a table still on one line."""
    return without_markup(re.sub(r"(?i)<br ?/?>", " ", with_colons(markdown)))


def sheets_and_blocks(markdown: str, wanted: Wanted) -> tuple[list[Sheet], str]:
    """The page's sheets, and the text that is left when they are taken out."""
    plain = plain_rows(markdown)
    sheets = cells.sheets_in_markdown(plain, wanted._replace(within=len(plain)))
    if not sheets:
        return [], markdown
    line_starts = [0, *(each.end() for each in re.finditer("\n", plain))]
    in_a_sheet = {number for sheet in sheets for number, _ in sheet.rows}
    grids, in_a_block = [each for each in grids_in(plain) if not each.fault], set[int]()
    for grid, end in zip(grids, [*(each.start for each in grids[1:]), len(plain)], strict=False):
        own = range(bisect(line_starts, grid.start), bisect(line_starts, grid.end - 1) + 1)
        # A table with lists under it is a stat block, even with a Name column.
        if grid.is_a_sheet or in_a_sheet.isdisjoint(own) or LABEL.search(plain, grid.end, end):
            in_a_block.update(own)
    if in_a_block:
        # Beside a stat block, a table with no characteristics is of its weapons, skills or spells.
        sheets = [
            sheet
            for sheet in sheets
            if "ws" in map(squash, sheet.header) and in_a_block.isdisjoint(n for n, _ in sheet.rows)
        ]
    taken = {number for sheet in sheets for number, _ in sheet.rows}
    taken |= {sheet.header_row for sheet in sheets}
    rest = (line for number, line in enumerate(plain.split("\n"), 1) if number not in taken)
    return sheets, "\n".join(rest)
