"""A GM's own Critical and fumble tables: a spreadsheet, or a Foundry RollTable."""

import re

from wfrp_tracker.importers.found import Found, tidy
from wfrp_tracker.importers.loose_json import Document, documents_at, list_at, number_at, text_at
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.spreadsheets.cells import Sheet, whole_number
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.model.table import Table, TableRow
from wfrp_tracker.model.text import fold, quoted, split_list, squash
from wfrp_tracker.rules.registry import ruleset_of

_COLUMNS = {"d100": "roll", "range": "roll", "result": "name", "title": "name", "wound": "wounds"}
_COLUMNS |= {"condition": "conditions", "description": "text", "effect": "text"}
_LONGEST_TEXT = 1000


def _columns(header: list[str]) -> list[str]:
    return [_COLUMNS.get(squash(cell), squash(cell)) for cell in header]


def is_header(row: list[str]) -> bool:
    columns = _columns(row)
    return "roll" in columns and ("name" in columns or "text" in columns)


def from_sheet(sheet: Sheet, found: Found) -> Table:
    rows = []
    for number, row in sheet.rows:
        cells = dict(zip(_columns(sheet.header), row, strict=False))
        if any(row[len(sheet.header) :]):
            raise Refusal(f"row {number} has more cells than the header: put quotes round a list")
        if sum(map(bool, row)) < 2 and not re.match(r"\d", cells.get("roll", "")):
            found.warnings.append(f"Row {number} has no roll, and is left out.")
        else:
            rows.append(_row(number, cells, found))
    return _checked(rows)


def _row(number: int, cells: dict[str, str], found: Found) -> TableRow:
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
    wounds, unsure, conditions = fold(whole_number(cells.get("wounds", ""))), [], {}
    death = wounds in ("death", "dead", "dies")
    if not (death or re.fullmatch(r"[0-9]{0,3}|-", wounds)):
        unsure.append(f"Wounds {wounds}")
    for item in split_list(cells.get("conditions", ""), ",;")[:50]:
        stacks = re.findall(r"\d+", item)
        key = ruleset_of("wfrp").condition_words.whole(
            squash(re.sub(r"[\d×]|\bx\b|x(?=\d)", "", item))
        )
        if key and len(stacks) <= 1 and len("".join(stacks)) <= 2:
            conditions[key] = min(MAX_STACKS, int(stacks[0]) if stacks else 1)
        elif fold(item) not in ("-", "none"):
            unsure.append(item)
    for each in unsure:
        found.warnings.append(
            f"Row {number}: {quoted(each)} is not understood, and is kept as text."
        )
    text = tidy(". ".join(filter(None, [cells.get("text", ""), *unsure])), _LONGEST_TEXT)
    lost = int(wounds) if re.fullmatch(r"[0-9]{1,3}", wounds) else 0
    return TableRow(
        low, high, tidy(cells.get("name", "")) or tidy(text), lost, death, conditions, text
    )


def from_roll_table(document: Document, found: Found) -> Table:
    rows = []
    for index, result in enumerate(documents_at(document, "results"), 1):
        ends = [number_at(each) for each in list_at(result, "range")]
        if len(ends) != 2 or ends[0] is None or ends[1] is None:
            raise Refusal(f"result {index} has no range")
        told = without_markup((text_at(result, "description") or text_at(result, "text"))[:20_000])
        name = text_at(result, "name")
        if not name:
            name, _, told = told.strip().partition("\n")
            told = f"{name} {told}" if len(name) > len(tidy(name)) + 5 else told
        rows.append(TableRow(ends[0], ends[1], tidy(name), text=tidy(told, _LONGEST_TEXT)))
    found.warnings.append("A RollTable has only words: its rows are shown, but change no numbers.")
    return _checked(rows)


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
