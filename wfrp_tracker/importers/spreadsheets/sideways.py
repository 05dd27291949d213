"""Turns a sheet that has a column for each character into one that has a row for each."""

import re
from itertools import zip_longest

from wfrp_tracker.importers.languages import KEYS_BY_WORD, SHEET_WORDS
from wfrp_tracker.model.text import squash

# A longer sheet is never taken for one of this kind.
MOST_ROWS = 100
_FEWEST_CHARACTERISTICS = 6
_MARKDOWN_TABLE = re.compile(
    rf"(?m)(?:^[ \t]*+\|[^\n]*+(?:\n\n?|\Z)){{{_FEWEST_CHARACTERISTICS},}}+"
)


def turned(rows: list[list[str]]) -> list[list[str]]:
    """The sheet with its columns as rows, or nothing if its columns are not several characters.

    One character's sheet has several columns too, but under such headings as Initial and Advances.
    """
    if len(rows) > MOST_ROWS:
        return []
    filled = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    rows = [[*row] for row in zip(*filled, strict=True) if any(row[1:])]
    if len(rows) <= _FEWEST_CHARACTERISTICS:
        return []
    (_, *names), *below = rows
    keys = [KEYS_BY_WORD.get(squash(row[0].partition("(")[0]), "") for row in below]
    scores = [row[1:] for row, key in zip(below, keys, strict=True) if key not in ("", "m", "w")]
    columns = [*zip_longest(*scores, fillvalue="")]
    characters = [
        name
        for name, column in zip(names, columns, strict=False)
        if re.search(r"[^\W\d]", name)
        and not re.search(rf"(?i)\b(?:{SHEET_WORDS})\b", name)
        and sum(bool(re.match(r"\d\d", cell)) for cell in column) >= _FEWEST_CHARACTERISTICS
    ]
    if len(characters) < 2:
        return []
    named = ([key or row[0], *row[1:]] for row, key in zip(below, keys, strict=True))
    return [[*column] for column in zip_longest(["Name", *names], *named, fillvalue="")]


def with_tables_turned(markdown: str) -> str:
    """The page with each table turned that has a column for each character."""

    def turn(table: re.Match[str]) -> str:
        lines = table[0].split("\n", MOST_ROWS * 2)
        rows = turned([[cell.strip() for cell in line.split("|")[1:]] for line in lines])
        return "".join(f"| {' | '.join(row)} |\n" for row in rows if any(row)) or table[0]

    return _MARKDOWN_TABLE.sub(turn, markdown)
