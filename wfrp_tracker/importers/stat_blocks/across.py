"""Characteristics as a book prints them: a header with values under it, or pairs."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from wfrp_tracker.importers.languages import HEADERS, TOTAL, Header
from wfrp_tracker.importers.stat_blocks.grid import DASH, Grid

_GAP = r"[\s|,;:=/\".]*+"
_VALUE = re.compile(
    rf"{_GAP}(?:\(\s*\d{{1,3}}\s*\){_GAP})*+(?:(\d{{1,3}})(?![^\W_]|/\d|[.,]\d(?![\d,]))%?|{DASH}{{1,2}}+(?!\d))"
)
_PAIR_DASH = re.compile(rf"[ \t]*+{DASH}[ \t]*+(?=\d)")
_OTHER_EDITION = re.compile(r"(?<![^\W_])(?:A|Ld|Cl|Mag|Inf|Ifl)(?![^\W_])")
_ROW_LABEL = re.compile(r"[ \t|]*+\n[\s|]*+([^\W\d][^|\t\n]{0,60}+)[|\t](?=[ \t]*\d)")
_TOTAL_ROW = re.compile(rf"(?i)(?:[^\n]{{0,200}}+\n){{1,8}}?[ \t|]*+(?:{TOTAL})\b(?={_GAP}\d)")
_ANY_SHORT_WORD = re.compile(rf"{_GAP}[^\W\d_]{{1,4}}+(?!\w)")
_MOST_MOVEMENT = 20
# Latin and Cyrillic letters that a scanner takes for each other.
_LOOK_ALIKE = {
    letter: alike
    for alike in ("aа", "bв", "cс", "eе", "hн", "kк", "mм", "oо", "pр", "tт", "xх")
    for letter in alike
}


@cache
def _word(words: str) -> str:
    """Any of them. A short one may have been scanned badly, or split across cells."""
    patterns = (
        r"[ |]{0,16}+".join(f"[{_LOOK_ALIKE.get(letter, letter)}]" for letter in word.lower())
        if len(word) <= 3
        else word.replace("_", "[ ]")
        for word in words.split("|")
    )
    return rf"(?<![^\W_])(?:{'|'.join(patterns)})(?![^\W\d_])"


@cache
def _after_gap(words: str) -> re.Pattern[str]:
    return re.compile(_GAP + _word(words), re.IGNORECASE)


@cache
def _movement_before(words: str) -> re.Pattern[str]:
    return re.compile(
        rf"{_word(words)}{_GAP}(?:{DASH}?\s*\d{{1,2}}|{DASH})?{_GAP}\Z", re.IGNORECASE
    )


@cache
def _openings() -> re.Pattern[str]:
    """WS, BS, S and T in their order, with or without values, which is no accident of prose."""
    between = rf"{_GAP}(?:{DASH}\s*+)?+(?:\d{{1,3}}%?|{DASH})?+{_GAP}(?:\(\d{{1,3}}\){_GAP})?+"
    openings = (
        between.join(_word(h.columns[key]) for key in ("ws", "bs", "s", "t")) for h in HEADERS
    )
    return re.compile("|".join(dict.fromkeys(openings)), re.IGNORECASE)


def count_headers(text: str, most: int) -> int:
    return sum(1 for _ in islice(_openings().finditer(text), most))


def grids_across(text: str) -> Iterator[Grid]:
    at = 0
    while opening := _openings().search(text, at):
        tries = [
            _read(text, max(at, opening.start() - 60), opening.start(), each) for each in HEADERS
        ]
        _, grid = max(tries, key=lambda each: (each[0], not each[1].fault))
        yield grid
        at = max(opening.end(), grid.end)


def _read(text: str, earliest: int, anchor: int, header: Header) -> tuple[int, Grid]:
    """Runs of columns, each followed by as many values: one run, twelve pairs, or in between.

    Gives how many columns matched, too.
    """
    keys, start = list(header.columns), anchor
    if "m" in keys:
        movement = _movement_before(header.columns["m"]).search(text, earliest, anchor)
        start, keys = (movement.start(), keys) if movement else (anchor, keys[1:])
    values: dict[str, int | None] = {}
    at, matched, label = start, 0, ""

    def failed(fault: str) -> tuple[int, Grid]:
        return matched, Grid(start, at, header.game, {}, fault)

    while matched < len(keys):
        run = []
        while matched < len(keys) and (word := _column(text, at, header, keys[matched:])):
            run.append(keys[matched])
            at, matched = word.end(), matched + 1
        if not run:
            if keys[matched:] == ["w"]:
                break
            return failed(_why_not(text[start : at + 160], header, matched))
        if len(run) == 1 and (dash := _PAIR_DASH.match(text, at)):
            at = dash.end()
        if len(run) > 1 and (first_cell := _ROW_LABEL.match(text, at)):
            total = _TOTAL_ROW.match(text, at)
            at, label = (total.end(), "") if total else (first_cell.end(), first_cell[1].strip())
        for count, key in enumerate(run):
            value = _VALUE.match(text, at)
            if value is None or (count and _starts_a_sentence(text, at, value)):
                if count == 0 and len(run) > 1:
                    return failed(_why_not(text[start : at + 160], header, matched))
                return failed(f"it has {len(values)} values for {matched} columns")
            values[key], at = int(value[1]) if value[1] else None, value.end()
        if len(run) > 1 and re.compile(r"[ \t|]++\d{1,3}[ \t|]*+(?:\n|\Z|\d)").match(text, at):
            return failed(f"it has more values than its {matched} columns")
    if label and _ROW_LABEL.match(text, at):
        return failed("it has several rows of values (a table of combatants needs a Name column)")
    if (values.get("m") or 0) > _MOST_MOVEMENT:
        return failed(f"a Movement of {values['m']} means that the values are out of step")
    return matched, Grid(start, at, header.game, values, label=label)


def _column(text: str, at: int, header: Header, keys: list[str]) -> re.Match[str] | None:
    """The first of the keys. A misread word will do, if the next two are in their places."""
    if word := _after_gap(header.columns[keys[0]]).match(text, at):
        return word
    word = following = _ANY_SHORT_WORD.match(text, at)
    for key in keys[1:3]:
        following = following and _after_gap(header.columns[key]).match(text, following.end())
    return word if following and keys[2:] else None


def _starts_a_sentence(text: str, at: int, value: re.Match[str]) -> bool:
    """A row that is one short must not take the 4 of “4 men step out”, or a bullet."""
    wordy = r"[ \t]*+(?![^\W\d][\w &]{0,30}:)(?:[^\W\d]|×)"
    return "\n" in text[at : value.end()] and bool(re.compile(wordy).match(text, value.end()))


def _why_not(header_text: str, header: Header, matched: int) -> str:
    columns = re.split(r"\n\s*\n|Skills|Traits", header_text)[0]
    no_initiative = re.search(r"(?i)\b(?:T|E)\W+Agi?\W+Int\W+(?:WP|FM)\b", columns)
    if no_initiative or _OTHER_EDITION.search(columns):
        return "it is a profile from another edition; this reads WFRP 4e and Dark Heresy 1e"
    if matched >= len(header.columns) - 2:
        return "no row of values follows its header (a spreadsheet needs a Name column)"
    return "its header is not whole"
