"""One row of a table, from its cells by their columns."""

import re
from collections.abc import Iterable

from wfrp_tracker.importers.limits import Warn, cut_to, one_line, text_cut_to, tidy
from wfrp_tracker.importers.spreadsheets.cells import whole_number
from wfrp_tracker.importers.tables.prose import conditions_given
from wfrp_tracker.model.refusal import MAX_NAME, MAX_STACKS, Refusal
from wfrp_tracker.model.table import Table, TableRow
from wfrp_tracker.model.text import fold, listed, quoted, split_list
from wfrp_tracker.rules.known_tags import DURATIONS, ROW_TAGS
from wfrp_tracker.rules.notation.tags import TagReader, row_reader
from wfrp_tracker.rules.notation.values import yes_or_no
from wfrp_tracker.rules.ruleset import Ruleset

Cells = dict[str, str]
_LISTS = ("conditions", "changes", "tags")
_OF_WHAT_IT_DOES = (*_LISTS, "duration", "ban", *ROW_TAGS)
_NOTHING = ("-", "none")
_DEATH = ("death", "dead", "dies", "mort", "tod", "smierc", "смерть")
_LONGEST_TEXT = 1000
_MOST_IN_A_CELL = 50


def table_of(rows: Iterable[tuple[int, Cells]], warnings: list[str], rules: Ruleset) -> Table:
    """With no column for the Conditions, they are read from the name and the text."""
    read, told, hanging, tags = [], [], [], row_reader(rules)
    for number, cells in rows:
        if "conditions" not in cells:
            words = f"{cells.get('name', '')}. {cells.get('text', '')}"
            given = conditions_given(words, rules.conditions)
            told += [given] if cells.get("text") else []
            cells = cells | {"conditions": ", ".join(given.sure)}
            hanging += [cells.get("roll", "")] if given.hangs else []
        read.append(_row(number, cells, warnings, tags))
    if told and not (hanging or any(given.sure for given in told)):
        warnings.append("No Condition is read from its text, in which only English is understood.")
    if hanging:
        warnings.append(
            f"A Condition that hangs on a Test or an “if” is left to you, on {listed(hanging)}."
        )
    return _checked(read)


def _row(number: int, cells: Cells, warnings: list[str], tags: TagReader) -> TableRow:
    def warn(text: str) -> None:
        warnings.append(f"Row {number}: {text}")

    said = cells.get("roll", "")
    roll = re.fullmatch(
        r"'?(\d{1,3})(?:\s*(?:-|to)\s*(\d{1,3})|\s*\+| or \w+)?", fold(whole_number(said))
    )
    if roll is None:
        raise Refusal(
            f"row {number} has {quoted(said)} for its roll, not a range such as 01-10"
            " (if a spreadsheet has made a date of it, format the column as text)"
        )
    low, high = (100 if each == "00" else int(each) for each in (roll[1], roll[2] or roll[1]))
    row, unsure = TableRow(low, high, ""), []
    for column, cell in cells.items():
        if column not in _OF_WHAT_IT_DOES:
            if cell.strip("-") and column not in ("roll", "name", "text"):
                unsure.append(f"{column.title()} {cell}".strip())
            continue
        items = split_list(whole_number(cell), ",;\n")
        for item in cut_to(_MOST_IN_A_CELL, items, f"its {column.title()} cell", warn):
            try:
                row = row if fold(item) in _NOTHING else _with_item(row, column, item, tags, warn)
            except Refusal:
                unsure.append(item if column in _LISTS else f"{column.title()} {item}")
    for each in unsure:
        warn(f"{quoted(each)} is not understood, and is kept as text.")
    name, text = one_line(cells.get("name", "")), cells.get("text", "")
    if len(name) > MAX_NAME:
        # Too long to be a name, it is the start of the text.
        name, text = "", f"{name} {text}"
    whole = ". ".join(filter(None, [text.rstrip(".") if unsure else text, *unsure]))
    text = text_cut_to(_LONGEST_TEXT, whole, "its text", warn)
    return row.but(name=name or tidy(text), text=text)


def _with_item(row: TableRow, column: str, item: str, reader: TagReader, warn: Warn) -> TableRow:
    """Plain numbers of Wounds and of stacks have their own fields, and the rest are tags."""
    if fold(item) in _DEATH and column in ("wounds", *_LISTS):
        return row.but(death=True)
    read = reader.read(_as_tags(column, fold(item)))
    plain = {k: int(v or 1) for k, v in read.tags.items() if not v or v.isdigit()}
    stacks = {
        k: cut_to(MAX_STACKS, n, k.title(), warn)
        for k, n in plain.items()
        if k in reader.conditions
    }
    in_own_fields = stacks.keys() | (plain.keys() & {"wounds"})
    tags = {k: v for k, v in read.tags.items() if k not in in_own_fields}
    if len((row.tags | tags).keys() & DURATIONS.keys()) > 1:
        raise Refusal("a second duration")
    return row.but(
        wounds=plain.get("wounds", row.wounds),
        conditions=row.conditions | stacks,
        tags=row.tags | tags,
        changes=row.changes + read.changes,
    )


def _as_tags(column: str, said: str) -> str:
    lasting = r"(.+?) ?(round|minute|hour|day)s?"
    if column == "duration":
        timed = re.fullmatch(lasting, said)
        return f"{timed[2]}s={timed[1]}" if timed else f"rounds={said}"
    if column == "ban":
        return "ban" if yes_or_no(said.replace("x", "y"), "Ban") else ""
    if column not in _LISTS:
        return f"{column}={re.sub(r' ?(yards?|metres?|m)$', '', said)}"
    if held := re.fullmatch(rf"([a-z ]+) for {lasting}", said):
        return f"holds={held[1]}:{held[3]}s={held[2]}"
    counted_first = re.fullmatch(r"([0-9]\S*?) ?x? ([a-z ]+)", said)
    return (
        f"{counted_first[2]}{counted_first[1]}"
        if counted_first
        else re.sub(r"\bx ?(?=[0-9])|[()]", "", said)
    )


def _checked(rows: list[TableRow]) -> Table:
    if not rows:
        raise Refusal("it has no rows")
    rows.sort(key=lambda row: row.low)
    for before, row in zip([None, *rows], rows, strict=False):
        if row.high < row.low:
            raise Refusal(f"the roll {row.low}-{row.high} runs backwards")
        if before and row.low <= before.high:
            raise Refusal(f"{quoted(before.name)} and {quoted(row.name)} overlap at {row.low}")
        if before and row.low > before.high + 1:
            raise Refusal(f"it has a gap: no row has {before.high + 1}-{row.low - 1}")
    return Table(tuple(rows))
