"""Finds each grid of characteristics in a text, whether it runs across the page or down it."""

import re
from collections.abc import Iterator
from functools import cache
from heapq import merge
from itertools import chain, islice
from typing import NamedTuple

from wfrp_tracker.importers import languages
from wfrp_tracker.importers.languages import GRID_HEADERS, TOTAL, GridHeader
from wfrp_tracker.importers.limits import excerpt
from wfrp_tracker.model.text import listed, squash

_DASH = r"[-–—−‒\ufffd]"


class Grid(NamedTuple):
    """The characteristics of one stat block."""

    # Where it stands in the text.
    start: int
    end: int
    game: str
    # By key, with `m` and `w` among them. A dash is None.
    values: dict[str, int | None]
    # Why it could not be read. It then has no values.
    fault: str = ""
    # The cell before the values, if their row has one. It may be the name.
    row_label: str = ""
    # The label of one of several rows under a header, which surely is the name.
    name: str = ""
    # Whether it is such a row, with nothing between it and the last.
    is_under_another: bool = False
    # A character sheet has a row for each characteristic, and headings between its lists.
    is_a_character_sheet: bool = False
    # Its header's keys, which any further rows of values go by too.
    columns: tuple[str, ...] = ()
    header_end: int = 0
    warning: str = ""


_NUMBER_OR_DASH = rf"(?:\d{{1,3}}+|{_DASH})"
# A line that ends in 8 to 15 values: what stands before them, and the values.
_ROW_OF_VALUES = re.compile(
    rf"(?m)^([^\d\n]{{0,60}}?)((?:{_NUMBER_OR_DASH}[ \t|,;]++){{7,14}}{_NUMBER_OR_DASH})[ \t|]*+$"
)
# How many characters below a faulty header its own row of values may stand.
_NEAR_ITS_HEADER = 300
# How many may part two rows that share a header.
_NEAR_THE_LAST_ROW = 1500


def grids_in(text: str) -> Iterator[Grid]:
    """Each grid in a text, in order.

    Where both layouts match, the one read down the page wins, as it has seen every column.
    """
    end = 0
    for grid in merge(_grids_down(text), _grids_across(text), key=lambda grid: grid.start):
        if grid.start >= end:
            end = grid.end
            yield grid


def grids_and_rows(text: str) -> Iterator[Grid]:
    """Each grid, and one for each further row of values, which is faulty if it has no header."""
    above = Grid(0, 0, "wfrp", {})
    for below in chain(grids_in(text), [None]):
        rows = [*_rows_under(above, text, below.start if below else len(text))]
        heads_named_rows = above.fault and rows and not rows[0].fault
        if above.end and not heads_named_rows:
            yield above._replace(name=above.row_label) if rows and rows[0].name else above
        yield from rows
        above = below or above


def _rows_under(grid: Grid, text: str, end: int) -> Iterator[Grid]:
    """The rows of values between a grid and `end`. One with a name shares its header."""
    start = grid.header_end if grid.fault else grid.end
    for index, row in enumerate(_ROW_OF_VALUES.finditer(text, start, end)):
        is_near = row.start() - start < _NEAR_THE_LAST_ROW
        if is_near and (named := _named_row(row, grid)):
            start = row.end()
            yield named
        elif grid.fault and not index and row.start() < grid.end + _NEAR_ITS_HEADER:
            continue
        elif len(re.findall(r"\b[1-9]\d\b", row[2])) >= 5:
            values = excerpt(re.sub("[|,;]", " ", row[2]))
            fault = f"its row, {values}, has no header of its own that is known"
            yield Grid(row.start(2), row.end(), "wfrp", {}, fault)


def _named_row(row: re.Match[str], above: Grid) -> Grid | None:
    """A row such as `Goblin — 4 25 35 …`, if it has a value for each column of the grid above."""
    name, cells = row[1].strip(" \t|:•#-–—"), re.findall(_NUMBER_OR_DASH, row[2])
    if len(cells) == len(above.columns) + 1 and not cells[0].isdigit():
        del cells[0]
    if len(cells) != len(above.columns) or not name or _SHEET_WORD.search(name):
        return None
    numbers = (int(cell) if cell.isdigit() else None for cell in cells)
    values = dict(zip(above.columns, numbers, strict=True))
    if (values.get("m") or 0) > _MOST_MOVEMENT:
        return None
    return Grid(row.start(), row.end(), above.game, values, name=name)


# Whatever may stand between two cells.
_GAP = r"[\s|,;:=/\".]*+"
# `35`, `35%` or a dash, after any bonus in brackets such as `(8)`.
_NEXT_VALUE = re.compile(
    rf"{_GAP}(?:\(\s*\d{{1,3}}\s*\){_GAP})*+(?:(\d{{1,3}})(?![^\W_]|/\d|[.,]\d(?![\d,]))%?|{_DASH}{{1,2}}+(?!\d))"
)
# The dash in `WS - 35`.
_PAIR_DASH = re.compile(rf"[ \t]*+{_DASH}[ \t]*+(?=\d)")
_OTHER_EDITIONS_COLUMN = re.compile(r"(?<![^\W_])(?:A|Ld|Cl|Mag|Inf|Ifl)(?![^\W_])")
# A first cell of words on the line under the header: `| Goblin | 4 | 25`.
_ROW_LABEL = re.compile(r"[ \t|]*+\n[\s|]*+([^\W\d][^|\t\n]{0,60}+)[|\t](?=[ \t]*\d)")
# Everything up to the values of a row called Total, within the next eight lines.
_TOTAL_ROW = re.compile(rf"(?i)(?:[^\n]{{0,200}}+\n){{1,8}}?[ \t|]*+(?:{TOTAL})\b(?={_GAP}\d)")
_ANY_SHORT_WORD = re.compile(rf"{_GAP}[^\W\d_]{{1,4}}+(?!\w)")
_ONE_MORE_VALUE = re.compile(r"[ \t|]++\d{1,3}[ \t|]*+(?:\n|\Z|\d)")
_WORDS_NOT_LABEL = re.compile(r"[ \t]*+(?![^\W\d][\w &]{0,30}:)(?:[^\W\d]|×)")
_SHEET_WORD = re.compile(rf"(?i)^(?:{languages.SHEET_WORDS})$")
_MOST_MOVEMENT = 20
# Latin and Cyrillic letters that a scanner takes for each other.
_LOOK_ALIKE = {
    letter: alike
    for alike in ("aа", "bв", "cс", "eе", "hн", "kк", "mм", "oо", "pр", "tт", "xх")
    for letter in alike
}


@cache
def _column_pattern(words: str) -> str:
    """A pattern for any of a column's words. A short one may be misread, or split across cells."""
    patterns = (
        r"[ |]{0,16}+".join(f"[{_LOOK_ALIKE.get(letter, letter)}]" for letter in word.lower())
        if len(word) <= 3
        else word.replace("_", "[ ]")
        for word in words.split("|")
    )
    return rf"(?<![^\W_])(?:{'|'.join(patterns)})(?![^\W\d_])"


@cache
def _next_column(words: str) -> re.Pattern[str]:
    return re.compile(_GAP + _column_pattern(words), re.IGNORECASE)


@cache
def _movement_before(words: str) -> re.Pattern[str]:
    """A pattern for the Movement column, with any value, at the very end of the text searched."""
    return re.compile(
        rf"{_column_pattern(words)}{_GAP}(?:{_DASH}?\s*\d{{1,2}}|{_DASH})?{_GAP}\Z", re.IGNORECASE
    )


@cache
def _header_opening() -> re.Pattern[str]:
    """A pattern for WS, BS, S and T in order, with or without values, which prose never has."""
    between = rf"{_GAP}(?:{_DASH}\s*+)?+(?:\d{{1,3}}%?|{_DASH})?+{_GAP}(?:\(\d{{1,3}}\){_GAP})?+"
    openings = (
        between.join(_column_pattern(header.columns[key]) for key in ("ws", "bs", "s", "t"))
        for header in GRID_HEADERS
    )
    return re.compile("|".join(dict.fromkeys(openings)), re.IGNORECASE)


def count_headers(text: str, most: int) -> int:
    """A quick count of the headers in a text, which stops at `most`."""
    return sum(1 for _ in islice(_header_opening().finditer(text), most))


def _grids_across(text: str) -> Iterator[Grid]:
    """The grids that run across the page, as a book prints them, each in its likeliest language."""
    position = 0
    while opening := _header_opening().search(text, position):
        earliest = max(position, opening.start() - 60)
        attempts = [
            _read_across(text, earliest, opening.start(), header) for header in GRID_HEADERS
        ]
        _, grid = max(attempts, key=lambda attempt: (attempt[0], not attempt[1].fault))
        yield grid
        position = max(opening.end(), grid.end)


def _read_across(text: str, earliest: int, ws_start: int, header: GridHeader) -> tuple[int, Grid]:
    """Read a grid with one header, and give how many of its columns matched too.

    A grid is runs of columns, each followed by as many values: one run, twelve pairs, or anything
    between. Movement is looked for between `earliest` and `ws_start`.
    """
    keys, start = list(header.columns), ws_start
    if "m" in keys:
        movement = _movement_before(header.columns["m"]).search(text, earliest, ws_start)
        start, keys = (movement.start(), keys) if movement else (ws_start, keys[1:])
    values: dict[str, int | None] = {}
    position, header_end, matched, label = start, start, 0, ""

    def failed(fault: str) -> tuple[int, Grid]:
        columns = tuple(keys[:matched]) if keys[matched:] in ([], ["w"]) else ()
        faulty = Grid(start, position, header.game, {}, fault)
        return matched, faulty._replace(columns=columns, header_end=header_end)

    while matched < len(keys):
        run = []
        while matched < len(keys) and (
            word := _match_column(text, position, header, keys[matched:])
        ):
            run.append(keys[matched])
            position = header_end = word.end()
            matched += 1
        if not run:
            if keys[matched:] == ["w"]:
                break
            return failed(_header_fault(text[start : position + 160], header, matched))
        if len(run) == 1 and (dash := _PAIR_DASH.match(text, position)):
            position = dash.end()
        if len(run) > 1 and (first_cell := _ROW_LABEL.match(text, position)):
            if total := _TOTAL_ROW.match(text, position):
                position, label = total.end(), ""
            else:
                position, label = first_cell.end(), first_cell[1].strip()
        for count, key in enumerate(run):
            value = _NEXT_VALUE.match(text, position)
            if value is None or (count and _starts_a_sentence(text, position, value)):
                if count == 0 and len(run) > 1:
                    return failed(_header_fault(text[start : position + 160], header, matched))
                return failed(f"it has {len(values)} values for {matched} columns")
            values[key] = int(value[1]) if value[1] else None
            position = value.end()
        if len(run) > 1 and _ONE_MORE_VALUE.match(text, position):
            return failed(f"it has more values than its {matched} columns")
    if _SHEET_WORD.search(label) and _ROW_LABEL.match(text, position):
        return failed("it has several rows of values, and none is the Total")
    if (values.get("m") or 0) > _MOST_MOVEMENT:
        return failed(f"a Movement of {values['m']} means that the values are out of step")
    return matched, Grid(
        start, position, header.game, values, row_label=label, columns=tuple(values)
    )


def _match_column(
    text: str, position: int, header: GridHeader, keys: list[str]
) -> re.Match[str] | None:
    """Match the column of the first key. A misread word will do, if the next two are in place."""
    if word := _next_column(header.columns[keys[0]]).match(text, position):
        return word
    word = following = _ANY_SHORT_WORD.match(text, position)
    for key in keys[1:3]:
        following = following and _next_column(header.columns[key]).match(text, following.end())
    return word if following and keys[2:] else None


def _starts_a_sentence(text: str, position: int, value: re.Match[str]) -> bool:
    """Whether a value on a new line is really prose, as the 4 of “4 men step out” is."""
    return "\n" in text[position : value.end()] and bool(_WORDS_NOT_LABEL.match(text, value.end()))


def _header_fault(header_text: str, header: GridHeader, matched: int) -> str:
    """Say why a header could not be read, after `matched` of its columns were."""
    columns = re.split(r"\n\s*\n|Skills|Traits", header_text)[0]
    no_initiative = re.search(r"(?i)\b(?:T|E)\W+Agi?\W+Int\W+(?:WP|FM)\b", columns)
    if no_initiative or _OTHER_EDITIONS_COLUMN.search(columns):
        return "it is a profile from another edition; this reads WFRP 4e and Dark Heresy 1e"
    if matched >= len(header.columns) - 2:
        return "no row of values follows its header (a spreadsheet needs a Name column)"
    return "its header is not whole"


_KEYS_IN_ORDER = {header.game: [*header.columns] for header in languages.GRID_HEADERS}
# A name and then a value: `| Weapon Skill | 35`.
_NAMED_ROW = re.compile(
    r"[-•| \t]*+([^\W\d][^\d\n]{0,70}?)[ \t|:=]++"
    rf"(?:\d|{_DASH}[ \t|]*+(?:$|{_DASH}))"
)
_ENDS_IN_A_DASH = rf"(?<=[|\t ]{_DASH})|(?<={_DASH}[ \t]\|)|(?<={_DASH}\|)"
# Eight or more lines on end, each of words and then a number or a dash.
_RUN_OF_ROWS = re.compile(
    rf"(?m)(?:^[^\d\n]{{1,80}}+(?:\d[^\n]{{0,120}}+|{_ENDS_IN_A_DASH})(?:\n\n?|\Z)){{8,}}+"
)
# A last line of several cells and no digits: `Characteristic | Initial | Advances`.
_COLUMN_HEADINGS = re.compile(r"(?m)^[^\d\n]*[|\t][^\d\n]*\w[^\d\n]*\n\s*\Z")
_INITIAL_COLUMN = re.compile(rf"(?i)\b(?:{languages.INITIAL})\b")
_TOTAL_COLUMN = re.compile(rf"(?i)\b(?:{languages.TOTAL})\b")
_FEWEST_KNOWN_ROWS = 6


def _grids_down(text: str) -> Iterator[Grid]:
    """The grids that run down the page, a characteristic a row, as on a character sheet."""
    for run in _RUN_OF_ROWS.finditer(text):
        lines = [*re.finditer(r"[^\n]+", run[0])]
        keys = [_key_of_row(line[0]) for line in lines]
        for first in (index for index, key in enumerate(keys) if key == "ws"):
            if first > 0 and keys[first - 1] == "m":
                first -= 1
            rows = _keys_of_one_grid(keys[first : first + 14])
            if len({*keys[first : first + len(rows)]} - {""}) >= _FEWEST_KNOWN_ROWS:
                lines_by_key = dict(zip(rows, islice(lines, first, first + len(rows)), strict=True))
                yield _read_down(text, run.start(), lines_by_key)


def _key_of_row(line: str) -> str:
    """The characteristic that a line is the row of, or ""."""
    row = _NAMED_ROW.match(line)
    names = re.split(r"[|/()\t:–—]| - ", row[1]) if row else []
    return next(filter(None, (languages.KEYS_BY_WORD.get(squash(name)) for name in names)), "")


def _keys_of_one_grid(keys: list[str]) -> list[str]:
    """The keys of as many rows as make one grid.

    A row whose name is not known is taken for the one that the printed order has in its place.
    """
    order = _KEYS_IN_ORDER["dh" if "per" in keys and "i" not in keys else "wfrp"]
    rows: list[str] = []
    for key in keys:
        following = order[order.index(rows[-1]) + 1 :] if rows else []
        if not key and following and following[0] not in (*keys, "w"):
            key = following[0]
        if key in rows or key not in order:
            break
        rows.append(key)
    return rows


def _read_down(text: str, offset: int, rows: dict[str, re.Match[str]]) -> Grid:
    """Read a grid from its lines by key, whose positions count from `offset`."""
    lines = [*rows.values()]
    start, end = offset + lines[0].start(), offset + lines[-1].end()
    game = "dh" if "per" in rows else "wfrp"
    above = text[max(0, start - 200) : start]
    heading = _COLUMN_HEADINGS.search(above)
    start -= len(heading[0]) if heading else 0
    if missing := [key.upper() for key in _KEYS_IN_ORDER[game] if key not in (*rows, "m", "w")]:
        return Grid(start, end, game, {}, f"it has no row for {listed(missing)}")
    columns = heading[0] if heading else ""
    adds_up = bool(_INITIAL_COLUMN.search(columns)) and not _TOTAL_COLUMN.search(columns)
    values, doubtful = {}, []
    for key, line in rows.items():
        numbers = [*map(int, re.findall(r"\d{1,3}", re.sub(r"\([^()]*\)", "", line[0])))]
        values[key], is_certain = _row_total(numbers, adds_up and key not in ("m", "w"))
        doubtful += [] if is_certain else [key.upper()]
    warning = f"of several numbers for {listed(doubtful)}, the first is taken." if doubtful else ""
    return Grid(start, end, game, values, is_a_character_sheet=True, warning=warning)


def _row_total(numbers: list[int], adds_up: bool) -> tuple[int | None, bool]:
    """The characteristic that a row's numbers come to, and whether that is certain.

    It is the number that those before it add up to. Failing that, it is their sum if the heading
    says that the row `adds_up`, and otherwise the first. A bonus in the last column is left aside.
    """
    for index in range(len(numbers) - 1, 0, -1):
        if numbers[index] == sum(numbers[:index]) >= 10:
            return numbers[index], True
    if not numbers:
        return None, True
    first, *rest = numbers
    if adds_up:
        has_a_bonus = len(rest) > 1 and rest[-1] == sum(numbers[:-1]) // 10
        return sum(numbers[:-1] if has_a_bonus else numbers), True
    return first, sum(rest) in (0, first // 10, first, first + first // 10)
