"""Reads what each row of a table does, from its columns or else from its words."""

import re
from collections import Counter
from collections.abc import Iterable

from wfrp_tracker.engine.combat.spells import DURATIONS
from wfrp_tracker.engine.combat.table_rolls import ROW_TAGS
from wfrp_tracker.engine.notation.tags import TagReader, row_reader
from wfrp_tracker.engine.notation.values import yes_or_no
from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.importers.limits import Warn, cut_to, excerpt, one_line, text_cut_to
from wfrp_tracker.importers.spreadsheets.sheets import bare_number
from wfrp_tracker.importers.tables.prose import conditions_in_prose
from wfrp_tracker.model.refusal import MAX_NAME, MAX_STACKS, Refusal
from wfrp_tracker.model.table import Table, TableRow
from wfrp_tracker.model.text import fold, in_quotes, listed, split_list

Cells = dict[str, str]
"""One row's text, by column."""

# `01-10`, `1 to 10`, `91+` or `100 or more`.
_ROLL_RANGE = re.compile(r"'?(\d{1,3})(?:\s*(?:-|to)\s*(\d{1,3})|\s*\+| or \w+)?")
_NAME_BEFORE_A_COLON = re.compile(r"(?s)((?:[^\s:.]+ ){0,5}[^\s:.]+):\s+(.+)")
_LIST_COLUMNS = ("conditions", "changes", "tags")
_EFFECT_COLUMNS = (*_LIST_COLUMNS, "duration", "ban", *ROW_TAGS)
_BLANK = ("-", "none")
_DEATH_WORDS = ("death", "dead", "dies", "mort", "tod", "smierc", "смерть")
_LARGEST_SMALL_DIE = 20
_LONGEST_TEXT = 1000
_MOST_IN_A_CELL = 50


def table_of(rows: Iterable[tuple[int, Cells]], warnings: list[str], rules: Ruleset) -> Table:
    """Read numbered rows into a table."""
    rows = [*rows]
    table = _checked_table(rows_of(rows, warnings, rules))
    last, is_open_ended = table.rows[-1].high, any("+" in cells["roll"] for _, cells in rows)
    if _LARGEST_SMALL_DIE < last < 100 and not is_open_ended:
        warnings.append(f"It ends at {last}, so a higher roll takes its last row. Is it whole?")
    if (first := table.rows[0].low) > _LARGEST_SMALL_DIE:
        warnings.append(f"It starts at {first}, so a lower roll takes its first row. Is it whole?")
    return table


def rows_of(
    rows: Iterable[tuple[int, Cells]],
    warnings: list[str],
    rules: Ruleset,
    *,
    warn_by_roll: bool = True,
) -> list[TableRow]:
    """Read numbered rows. With no column for the Conditions, they are read from the words."""
    table_rows, from_text, rolls_with_provisos = [], [], []
    reader = row_reader(rules)
    for number, cells in rows:
        if "conditions" not in cells:
            words = f"{cells.get('name', '')}. {cells.get('text', '')}"
            given = conditions_in_prose(words, rules.conditions)
            from_text += [given] if cells.get("text") else []
            cells = cells | {"conditions": ", ".join(given.certain)}
            rolls_with_provisos += [cells.get("roll", "")] if given.has_proviso else []
        table_rows.append(_read_row(number, cells, warnings, reader))
    if rolls_with_provisos:
        where = f", on {listed(rolls_with_provisos)}" if warn_by_roll else ""
        warnings.append(f"A Condition that hangs on a Test or an “if” is left to you{where}.")
    elif warn_by_roll and from_text and not any(given.certain for given in from_text):
        warnings.append("No Condition is read from its text.")
    return table_rows


def roll_range(cell: str) -> tuple[int, int] | None:
    """The lowest and the highest roll of a cell such as `91-00`, or None if it is no roll."""
    roll = _ROLL_RANGE.fullmatch(fold(bare_number(cell)))
    if roll is None:
        return None
    low, high = (100 if end == "00" else int(end) for end in (roll[1], roll[2] or roll[1]))
    return low, high


def _read_row(number: int, cells: Cells, warnings: list[str], reader: TagReader) -> TableRow:
    def warn(text: str) -> None:
        warnings.append(f"Row {number}: {text}")

    roll_cell = cells.get("roll", "")
    roll = roll_range(roll_cell)
    if roll is None:
        raise Refusal(
            f"row {number} has {in_quotes(roll_cell)} for its roll, not a range such as 01-10"
            " (if a spreadsheet has made a date of it, format the column as text)"
        )
    row, not_understood = TableRow(*roll, ""), []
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
    if not name and (lead := _NAME_BEFORE_A_COLON.fullmatch(text)):
        name, text = lead.groups()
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
        conditions=dict(Counter(row.conditions) + Counter(stacks)),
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
