"""Takes the tables that are rolled on out of a page, as sheets."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from wfrp_tracker.importers.pdf.phrases import SMALLEST_HEADING, Phrase, rows_of
from wfrp_tracker.importers.spreadsheets.sheets import Sheet
from wfrp_tracker.importers.stat_blocks.lists import is_prose
from wfrp_tracker.importers.tables import layouts
from wfrp_tracker.importers.tables.rows import roll_range

# In ems: how far a title may stand above the header, and one line of a table below the last.
_TITLE_ABOVE, _NEXT_LINE_BELOW = 20, 3
# In points, roughly.
_HALF_A_PAGE = 280


class _Column(NamedTuple):
    heading: str
    left: float
    right: float


class TableFinder:
    """Goes through a book's pages in order, since a table may run on from one to the next."""

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        # Of the latest table: its header, where its first roll stands, and its highest roll.
        self._header: list[Phrase] = []
        self._first_roll: Phrase | None = None
        self._last_roll = 0

    def take_from(self, page: list[Phrase]) -> list[Phrase]:
        """The page with a blank in the place of each table, which keeps its columns apart."""
        rest = self._take_continuation(page)
        headers = [header for row in rows_of(rest) for header in _headers_in(row)]
        # The left column's tables come before the right's.
        for header in sorted(headers, key=lambda header: header[0].left // _HALF_A_PAGE):
            rest = self._take_continuation(self._take(header, rest))
        self._first_roll = self._first_roll if rest != page else None
        return rest

    def _take_continuation(self, page: list[Phrase]) -> list[Phrase]:
        """Take the rest of the latest table, if it runs on here with no header of its own."""
        first = self._first_roll
        if first is None or self._last_roll >= 100:
            return page
        for roll in page:
            rolls = roll_range(roll.text)
            follows_on = rolls and rolls[0] == self._last_roll + 1 and not roll.text.isdigit()
            if follows_on and not _has_a_header(roll, page):
                shift = roll.middle - first.middle
                above = roll.baseline - (first.baseline - self._header[0].baseline)
                header = [
                    cell._replace(left=cell.left + shift, right=cell.right + shift, baseline=above)
                    for cell in self._header
                ]
                rest = self._take(header, page)
                return rest if rest == page else self._take_continuation(rest)
        return page

    def _take(self, header: list[Phrase], page: list[Phrase]) -> list[Phrase]:
        lines = _lines_under(header, page)
        rolls = [line[0] for line in lines if _is_a_roll(line[0], header)]
        if not rolls:
            return page
        body = [phrase for line in lines for phrase in line]
        columns = _columns_of(header, body)
        rows = [
            (number, _cells_of(row, columns))
            for number, row in enumerate(_split_at_rolls(lines, rolls), 1)
        ]
        blank = header[0]._replace(text="", left=columns[0].left, right=columns[-1].right)
        self.sheets.append(Sheet(_title(blank, page), [c.heading for c in columns], rows, []))
        self._header, self._first_roll = header, rolls[0]
        self._last_roll = 100 if "+" in rolls[-1].text else max(roll_range(rolls[-1].text) or (0,))
        taken = {*header, *body}
        return [blank, *(phrase for phrase in page if phrase not in taken)]


def _headers_in(row: list[Phrase]) -> list[list[Phrase]]:
    """Each run of phrases in a row that heads a table, starting with the column of rolls."""
    headers = []
    for at, cell in enumerate(row[:-1]):
        if layouts.columns_of([cell.text]) == ["roll"]:
            others = takewhile(_heads_another_column, row[at + 1 :])
            headers.append([cell, *others])
    return [header for header in headers if layouts.is_header([cell.text for cell in header])]


def _heads_another_column(cell: Phrase) -> bool:
    return layouts.is_a_heading(cell.text) and layouts.columns_of([cell.text]) != ["roll"]


def _has_a_header(roll: Phrase, page: list[Phrase]) -> bool:
    return any(
        0 < roll.baseline - header[0].baseline < 2 * _NEXT_LINE_BELOW * roll.size
        and _is_a_roll(roll, header)
        for row in rows_of(page)
        for header in _headers_in(row)
    )


def _is_a_roll(phrase: Phrase, header: list[Phrase]) -> bool:
    """Whether a phrase is a roll, in the first column."""
    in_the_column = phrase.right > header[0].left - phrase.size and phrase.right < header[1].left
    return in_the_column and roll_range(phrase.text) is not None


def _lines_under(header: list[Phrase], page: list[Phrase]) -> list[list[Phrase]]:
    """The lines of a table, down to a wide gap, or to text that is no roll in its first column."""
    left, right, last = header[0].left - header[0].size, header[-1].right, header[0]
    lines = []
    for row in rows_of(phrase for phrase in page if phrase.baseline > last.baseline + 1):
        line = [phrase for phrase in row if phrase.overlap(left, right) > 0]
        if not line:
            continue
        is_prose = line[0].left < header[0].right and not _is_a_roll(line[0], header)
        is_far = line[0].baseline - last.baseline > _NEXT_LINE_BELOW * last.size
        if is_prose or is_far or line[0].size > SMALLEST_HEADING * header[0].size:
            break
        lines.append(line)
        right, last = max(right, line[-1].right), line[0]
    return lines


def _columns_of(header: list[Phrase], body: list[Phrase]) -> list[_Column]:
    """Each column, as wide as all that stands under its heading and under no other."""
    columns = [_Column(cell.text, cell.left, cell.right) for cell in header]
    for phrase in body:
        under = [at for at, cell in enumerate(header) if phrase.overlap(cell.left, cell.right) > 0]
        if len(under) == 1:
            heading, left, right = columns[under[0]]
            columns[under[0]] = _Column(heading, min(left, phrase.left), max(right, phrase.right))
    return columns


def _split_at_rolls(lines: list[list[Phrase]], rolls: list[Phrase]) -> list[list[Phrase]]:
    """The phrases of each row. A roll may stand at its row's top or its middle.

    So two rows part at the widest gap between their rolls, or the lowest if all are alike.
    """
    at_rolls = [at for at, line in enumerate(lines) if line[0] in rolls]

    def gap_above(at: int) -> tuple[int, int]:
        return round(lines[at][0].baseline - lines[at - 1][0].baseline), at

    starts = [max(range(one + 1, other + 1), key=gap_above) for one, other in pairwise(at_rolls)]
    return [
        [phrase for line in lines[start:end] for phrase in line]
        for start, end in pairwise([0, *starts, len(lines)])
    ]


def _cells_of(row: list[Phrase], columns: list[_Column]) -> list[str]:
    cells = dict.fromkeys(columns, "")
    for phrase in row:
        column = max(columns, key=lambda column: phrase.overlap(column.left, column.right))
        cells[column] += f"\n{phrase.text}"
    return [
        re.sub(r"(?<=[^\W\d])-\n(?=[a-z])", "", cell).replace("\n", " ").strip()
        for cell in cells.values()
    ]


def _title(top: Phrase, page: list[Phrase]) -> str:
    """The nearest line above a table's top that names a table, or else the nearest of all."""
    above = [
        phrase.text
        for phrase in sorted(page, key=lambda phrase: -phrase.baseline)
        if 1 < top.baseline - phrase.baseline < _TITLE_ABOVE * top.size
        and phrase.overlap(top.left, top.right) > 0
    ]
    # A blank is where another table stood.
    above = [*takewhile(bool, above)]
    naming = (
        text for text in above if layouts.table_named(text, surely=True) and not is_prose(text)
    )
    return next(naming, above[0] if above else "")
