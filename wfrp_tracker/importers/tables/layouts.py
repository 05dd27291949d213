"""The tables in a file, each under its title: in sheets, as the book sets them, or as JSON."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wfrp_tracker.importers.editions import doubt_about
from wfrp_tracker.importers.languages import keys_of
from wfrp_tracker.importers.limits import tidy
from wfrp_tracker.importers.loose_json import Document, documents_at, list_at, number_at, text_at
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.spreadsheets.cells import Sheet, by_column
from wfrp_tracker.importers.tables.rows import Cells, table_of
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.ruleset import Ruleset

_COLUMNS = {
    word: column
    for column, words in {
        "roll": "d100|1d100|d%|Range|Jet|Wurf|W100|1W100|Rzut|k100|1k100|Бросок|к100|1к100",
        "name": "Result|Title|Injury|Nom|Nazwa|Травма|Название",
        "description": "Beschreibung|Opis|Описание",
        "wounds": "Wound|Blessures|LP|Rany|Урон|Раны",
        "conditions": "Condition",
        "text": "Note|Notes|Effect|Effects|Additional Effects|Additional Effect|Effets"
        "|Effets supplémentaires|Zusätzliche Effekte|Efekty|Dodatkowe efekty|Эффекты"
        "|Дополнительные эффекты",
        "changes": "Penalty",
        "test": "Avoid",
        "again": "Rolls",
    }.items()
    for word in keys_of(words)
}

# A result with no name of its own is named by its first line, or by the bold words that open it.
_BOLD_LEAD = re.compile(
    r"(?i)^(?:<p>\s*)?<(?:b|strong)>([^<>:]{1,80}):?</(?:b|strong)>(?:\s*[:.–—-]|(?!\s*(?-i:[a-z\d])))"
)


class Titled(NamedTuple):
    """A table that is not read yet, as its game says what its words mean. Rows are numbered."""

    title: str
    rows: list[tuple[int, Cells]]
    warnings: list[str]
    fault: str = ""

    def read(self, warnings: list[str], rules: Ruleset) -> Table:
        if self.fault:
            raise Refusal(self.fault)
        warnings += self.warnings
        return table_of(self.rows, warnings, rules)


def _columns(header: list[str]) -> list[str]:
    """The book calls a row's name its Description."""
    columns = [_COLUMNS.get(squash(cell), squash(cell)) for cell in header]
    described = "name" if "text" in columns and "name" not in columns else "text"
    return [described if each == "description" else each for each in columns]


def is_header(row: list[str]) -> bool:
    columns = _columns(row)
    return "roll" in columns and ("name" in columns or "text" in columns)


def in_sheets(sheets: Iterable[Sheet]) -> list[Titled]:
    """A header that is repeated on a new page starts no new table."""
    tables: list[Titled] = []
    for table in map(_in_sheet, sheets):
        first = table.rows[0][1].get("roll", "") if table.rows else ""
        if tables and not table.fault and not re.match(r"'?0*[01](?!\d)", first):
            tables[-1].rows.extend(table.rows)
            tables[-1].warnings.extend(table.warnings)
        else:
            tables.append(table)
    return tables


def _in_sheet(sheet: Sheet) -> Titled:
    table, columns = Titled(sheet.title, [], [*sheet.warnings]), _columns(sheet.header)
    for number, row in sheet.rows:
        cells = by_column(columns, row)
        if any(row[len(columns) :]):
            fault = f"row {number} has more cells than the header: put quotes round a list"
            return table._replace(fault=fault)
        if sum(map(bool, row)) < 2 and not re.match(r"\d", cells["roll"]):
            table.warnings.append(f"Row {number} has no roll, and is left out.")
        else:
            table.rows.append((number, cells))
    return table


def is_table(document: Document) -> bool:
    return "results" in document or any("range" in each for each in documents_at(document, "rows"))


def in_documents(documents: Iterable[Document]) -> Iterator[Titled]:
    """A Foundry RollTable has `results`, and the system's older tables have `rows`."""
    for document in filter(is_table, documents):
        table = Titled(
            tidy(text_at(document, "name")), [], [*filter(None, [doubt_about(document)])]
        )
        results = list_at(document, "results") or list_at(document, "rows")
        for number, result in enumerate(results, 1):
            ends = [number_at(each) for each in list_at(result, "range")]
            if len(ends) != 2 or None in ends:
                table = table._replace(fault=f"result {number} has no range")
                break
            table.rows.append((number, {"roll": f"{ends[0]}-{ends[1]}", **_cells_of(result)}))
        if not any(cells["wounds"] for _, cells in table.rows):
            table.warnings.append("It has only words, so its rows cost no Wounds.")
        yield table


def _cells_of(result: Document) -> Cells:
    name, html = text_at(result, "name"), text_at(result, "description") or text_at(result, "text")
    told = without_markup(html if name else _BOLD_LEAD.sub(r"\1\n", html))
    if not name:
        name, _, told = told.strip().partition("\n")
    stated = re.search(r"(?im)^\s*Wounds\s*:\s*(\w{1,10})", told)
    wounds = text_at(result, "wounds") or (stated[1] if stated else "")
    return {"name": name, "wounds": wounds, "text": told}
