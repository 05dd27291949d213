"""A character's sheet: one characteristic a row, with columns for its advances or its bonus."""

import re
from collections.abc import Iterator
from itertools import islice

from wfrp_tracker.importers import languages, translations
from wfrp_tracker.importers.stat_blocks.grid import DASH, Grid
from wfrp_tracker.model.text import listed, squash

# `B` is Movement in German, and Wounds in French.
_KEYS = {
    word: key
    for header in languages.HEADERS
    for word, key in header.keys_by_word.items()
    if word != "b"
} | translations.CHARACTERISTICS
_ORDER = {header.game: [*header.columns] for header in languages.HEADERS}
_ROW = re.compile(
    r"[-•| \t]*+([^\W\d][^\d\n]{0,70}?)[ \t|:=]++"
    rf"(?:\d|{DASH}[ \t|]*+(?:$|{DASH}))"
)
_ENDS_IN_A_DASH = rf"(?<=[|\t ]{DASH})|(?<={DASH}[ \t]\|)|(?<={DASH}\|)"
_RUN_OF_ROWS = re.compile(
    rf"(?m)(?:^[^\d\n]{{1,80}}+(?:\d[^\n]{{0,120}}+|{_ENDS_IN_A_DASH})(?:\n\n?|\Z)){{8,}}+"
)
_BEFORE_ADVANCES = re.compile(r"(?i)\b(?:initial\w*|base|start\w*|начальн\w+|базов\w+)\b")
_TOTAL = re.compile(rf"(?i)\b(?:{languages.TOTAL})\b")
_FEWEST_KNOWN = 6


def grids_down(text: str) -> Iterator[Grid]:
    for run in _RUN_OF_ROWS.finditer(text):
        lines = [*re.finditer(r"[^\n]+", run[0])]
        keys = [_key_of(line[0]) for line in lines]
        for first in (index for index, key in enumerate(keys) if key == "ws"):
            first -= first > 0 and keys[first - 1] == "m"
            rows = _named_rows(keys[first : first + 14])
            if len({*keys[first : first + len(rows)]} - {""}) >= _FEWEST_KNOWN:
                own = dict(zip(rows, islice(lines, first, first + len(rows)), strict=True))
                yield _grid(text, run.start(), own)


def _key_of(line: str) -> str:
    row = _ROW.match(line)
    names = re.split(r"[|/()\t:–—]| - ", row[1]) if row else []
    return next(filter(None, (_KEYS.get(squash(name)) for name in names)), "")


def _named_rows(keys: list[str]) -> list[str]:
    """A row whose name is not known is the one that the fixed order has in its place."""
    order, rows = _ORDER["dh" if "per" in keys and "i" not in keys else "wfrp"], list[str]()
    for key in keys:
        following = order[order.index(rows[-1]) + 1 :] if rows else []
        if not key and following and following[0] not in (*keys, "w"):
            key = following[0]
        if key in rows or key not in order:
            break
        rows.append(key)
    return rows


def _grid(text: str, offset: int, rows: dict[str, re.Match[str]]) -> Grid:
    lines = [*rows.values()]
    start, end = offset + lines[0].start(), offset + lines[-1].end()
    game = "dh" if "per" in rows else "wfrp"
    above = text[max(0, start - 200) : start]
    heading = re.search(r"(?m)^[^\d\n]*[|\t][^\d\n]*\w[^\d\n]*\n\s*\Z", above)
    start -= len(heading[0]) if heading else 0
    if missing := [key.upper() for key in _ORDER[game] if key not in (*rows, "m", "w")]:
        return Grid(start, end, game, {}, f"it has no row for {listed(missing)}")
    columns = heading[0] if heading else ""
    adds_up = bool(_BEFORE_ADVANCES.search(columns)) and not _TOTAL.search(columns)
    values, doubtful = {}, []
    for key, line in rows.items():
        numbers = [*map(int, re.findall(r"\d{1,3}", re.sub(r"\([^()]*\)", "", line[0])))]
        values[key], sure = _total(numbers, adds_up and key not in ("m", "w"))
        doubtful += [] if sure else [key.upper()]
    doubt = f"of several numbers for {listed(doubtful)}, the first is taken." if doubtful else ""
    return Grid(start, end, game, values, is_a_sheet=True, doubt=doubt)


def _total(numbers: list[int], adds_up: bool) -> tuple[int | None, bool]:
    """The one that the others add up to, with any bonus left aside; and whether that is sure."""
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
