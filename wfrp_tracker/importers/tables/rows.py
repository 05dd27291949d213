"""Reads what each row of a table does, from its columns or else from its words."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wfrp_tracker.engine.combat.spells import DURATIONS
from wfrp_tracker.engine.combat.table_rolls import ROW_TAGS
from wfrp_tracker.engine.notation.tags import TagReader, row_reader
from wfrp_tracker.engine.notation.values import yes_or_no
from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.importers.limits import Warn, cut_to, excerpt, one_line, text_cut_to
from wfrp_tracker.importers.spreadsheets.sheets import bare_number
from wfrp_tracker.model.refusal import MAX_NAME, MAX_STACKS, Refusal
from wfrp_tracker.model.table import Table, TableRow
from wfrp_tracker.model.text import fold, in_quotes, listed, split_list

Cells = dict[str, str]
"""One row's text, by column."""

# `01-10`, `1 to 10`, `91+` or `100 or more`.
_ROLL_RANGE = re.compile(r"'?(\d{1,3})(?:\s*(?:-|to)\s*(\d{1,3})|\s*\+| or \w+)?")
_LIST_COLUMNS = ("conditions", "changes", "tags")
_EFFECT_COLUMNS = (*_LIST_COLUMNS, "duration", "ban", *ROW_TAGS)
_BLANK = ("-", "none")
_DEATH_WORDS = ("death", "dead", "dies", "mort", "tod", "smierc", "смерть")
_LONGEST_TEXT = 1000
_MOST_IN_A_CELL = 50


def table_of(rows: Iterable[tuple[int, Cells]], warnings: list[str], rules: Ruleset) -> Table:
    """Read numbered rows into a table.

    With no column for the Conditions, they are read from each row's name and text.
    """
    table_rows, from_text, rolls_with_provisos = [], [], []
    reader = row_reader(rules)
    for number, cells in rows:
        if "conditions" not in cells:
            words = f"{cells.get('name', '')}. {cells.get('text', '')}"
            given = _conditions_in_prose(words, rules.conditions)
            from_text += [given] if cells.get("text") else []
            cells = cells | {"conditions": ", ".join(given.certain)}
            rolls_with_provisos += [cells.get("roll", "")] if given.has_proviso else []
        table_rows.append(_read_row(number, cells, warnings, reader))
    if from_text and not (rolls_with_provisos or any(given.certain for given in from_text)):
        warnings.append("No Condition is read from its text, in which only English is understood.")
    if rolls_with_provisos:
        warnings.append(
            "A Condition that hangs on a Test or an “if” is left to you,"
            f" on {listed(rolls_with_provisos)}."
        )
    return _checked_table(table_rows)


def _read_row(number: int, cells: Cells, warnings: list[str], reader: TagReader) -> TableRow:
    def warn(text: str) -> None:
        warnings.append(f"Row {number}: {text}")

    roll_cell = cells.get("roll", "")
    roll = _ROLL_RANGE.fullmatch(fold(bare_number(roll_cell)))
    if roll is None:
        raise Refusal(
            f"row {number} has {in_quotes(roll_cell)} for its roll, not a range such as 01-10"
            " (if a spreadsheet has made a date of it, format the column as text)"
        )
    low, high = (100 if end == "00" else int(end) for end in (roll[1], roll[2] or roll[1]))
    row, not_understood = TableRow(low, high, ""), []
    for column, cell in cells.items():
        if column not in _EFFECT_COLUMNS:
            if cell.strip("-") and column not in ("roll", "name", "text"):
                not_understood.append(f"{column.title()} {cell}".strip())
            continue
        items = split_list(bare_number(cell), ",;\n")
        for item in cut_to(_MOST_IN_A_CELL, items, f"its {column.title()} cell", warn):
            try:
                row = row if fold(item) in _BLANK else _with_item(row, column, item, reader, warn)
            except Refusal:
                not_understood.append(
                    item if column in _LIST_COLUMNS else f"{column.title()} {item}"
                )
    for item in not_understood:
        warn(f"{in_quotes(item)} is not understood, and is kept as text.")
    name, text = one_line(cells.get("name", "")), cells.get("text", "")
    if len(name) > MAX_NAME:
        # Too long to be a name, it is the start of the text.
        name, text = "", f"{name} {text}"
    whole = ". ".join(filter(None, [text.rstrip(".") if not_understood else text, *not_understood]))
    text = text_cut_to(_LONGEST_TEXT, whole, "its text", warn)
    return row.but(name=name or excerpt(text), text=text)


def _with_item(row: TableRow, column: str, item: str, reader: TagReader, warn: Warn) -> TableRow:
    """Add one item of a cell to a row.

    Fixed numbers of Wounds and of stacks have fields of their own, and the rest are tags.
    """
    if fold(item) in _DEATH_WORDS and column in ("wounds", *_LIST_COLUMNS):
        return row.but(death=True)
    read = reader.read(_in_tag_notation(column, fold(item)))
    numbers = {
        tag: int(value or 1) for tag, value in read.tags.items() if not value or value.isdigit()
    }
    stacks = {
        tag: cut_to(MAX_STACKS, n, tag.title(), warn)
        for tag, n in numbers.items()
        if tag in reader.conditions
    }
    in_own_fields = stacks.keys() | (numbers.keys() & {"wounds"})
    tags = {tag: value for tag, value in read.tags.items() if tag not in in_own_fields}
    if len((row.tags | tags).keys() & DURATIONS.keys()) > 1:
        raise Refusal("a second duration")
    return row.but(
        wounds=numbers.get("wounds", row.wounds),
        conditions=row.conditions | stacks,
        tags=row.tags | tags,
        changes=row.changes + read.changes,
    )


def _in_tag_notation(column: str, said: str) -> str:
    """Reword an item in the tracker's notation: `2 x stunned` is `stunned2`."""
    duration = r"(.+?) ?(round|minute|hour|day)s?"
    if column == "duration":
        timed = re.fullmatch(duration, said)
        return f"{timed[2]}s={timed[1]}" if timed else f"rounds={said}"
    if column == "ban":
        return "ban" if yes_or_no(said.replace("x", "y"), "Ban") else ""
    if column not in _LIST_COLUMNS:
        return f"{column}={re.sub(r' ?(yards?|metres?|m)$', '', said)}"
    if held := re.fullmatch(rf"([a-z ]+) for {duration}", said):
        return f"holds={held[1]}:{held[3]}s={held[2]}"
    counted_first = re.fullmatch(r"([0-9]\S*?) ?x? ([a-z ]+)", said)
    return (
        f"{counted_first[2]}{counted_first[1]}"
        if counted_first
        else re.sub(r"\bx ?(?=[0-9])|[()]", "", said)
    )


def _checked_table(rows: list[TableRow]) -> Table:
    """Make a table of the rows, or refuse it if their rolls overlap or leave a gap."""
    if not rows:
        raise Refusal("it has no rows")
    rows.sort(key=lambda row: row.low)
    for before, row in zip([None, *rows], rows, strict=False):
        if row.high < row.low:
            raise Refusal(f"the roll {row.low}-{row.high} runs backwards")
        if before and row.low <= before.high:
            raise Refusal(
                f"{in_quotes(before.name)} and {in_quotes(row.name)} overlap at {row.low}"
            )
        if before and row.low > before.high + 1:
            raise Refusal(f"it has a gap: no row has {before.high + 1}-{row.low - 1}")
    return Table(tuple(rows))


_GIVING_VERB = re.compile(r"\b(?:gain|receive|suffer|take|get)s?\b")
# A word that makes what follows depend on something.
_PROVISO = re.compile(
    r"\b(?:tests?|fail\w*|pass\w*|succe\w+|if|unless|or|otherwise|should|each|every|when\w*"
    r"|until|after|may|might|cannot|not|remov\w+|lose)\b"
)
# One that governs what came before it too: “gain Prone unless…”.
_TRAILING_PROVISO = re.compile(r"\b(?:if|unless|when\w*|each|every|on a fail\w*|should)\b")
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}


class _ConditionsGiven(NamedTuple):
    """The Conditions that a row's words give."""

    # Those that are given whatever happens, such as `2 stunned`.
    certain: list[str]
    # Whether any other depends on a Test or an “if”.
    has_proviso: bool


def _conditions_in_prose(text: str, names: Iterable[str]) -> _ConditionsGiven:
    """Find the Conditions in words such as “Gain 2 Stunned Conditions”."""
    counts = "|".join(_NUMBER_WORDS)
    condition = re.compile(
        rf"(?:\b(\d*d\d+|\d+|{counts})\s*x?\s+(?:\w+ )??)?\b({'|'.join(map(re.escape, names))})\b"
    )
    certain, has_proviso = [], False
    for sentence in re.split(r"[.!?;]", fold(text)):
        verb = _GIVING_VERB.search(sentence)
        if verb is None:
            continue
        limit = _end_of_certainty(sentence)
        for mention in condition.finditer(sentence, verb.end()):
            if not (mention[1] or "condition" in sentence):
                continue
            if mention.start() < limit:
                certain.append(f"{_NUMBER_WORDS.get(mention[1], mention[1] or 1)} {mention[2]}")
            else:
                has_proviso = True
    return _ConditionsGiven(certain, has_proviso)


def _end_of_certainty(sentence: str) -> int:
    """The position in a sentence from which a Condition depends on something.

    In “gain A, and pass a Test or gain B”, A is certain. In “gain A unless…”, nothing is.
    """
    proviso = _PROVISO.search(sentence)
    if proviso is None:
        return len(sentence)
    before = sentence[: proviso.start()]
    new_clause = re.search(r"\b(?:and|but|then|which)\W*$", before)
    if _TRAILING_PROVISO.match(sentence, proviso.start()) and not new_clause:
        return 0
    joints = [joint.start() for joint in re.finditer(r",|\b(?:and|but|then|which|that)\b", before)]
    return max(joints, default=0)
