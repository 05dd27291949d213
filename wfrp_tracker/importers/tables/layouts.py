"""Finds the tables in a file, in sheets or in Foundry's JSON, and says which each one is."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.games.dark_heresy.rules.data import DAMAGE_TYPES
from wfrp_tracker.importers.json_documents import (
    Document,
    documents_at,
    edition_warning,
    list_at,
    number_at,
    text_at,
)
from wfrp_tracker.importers.languages import BODY_PARTS, squashed_words
from wfrp_tracker.importers.limits import excerpt
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.spreadsheets.sheets import Sheet, cells_by_column, is_an_entry
from wfrp_tracker.importers.tables.rows import Cells, roll_range, table_of
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import fold, squash

_COLUMNS_BY_OTHER_NAME = {
    word: column
    for column, words in {
        "roll": "d100|1d100|d%|Range|Jet|Wurf|W100|1W100|Rzut|k100|1k100|Бросок|к100|1к100"
        "|Critical Damage",
        "name": "Result|Title|Injury|Nom|Nazwa|Травма|Название",
        "description": "Beschreibung|Opis|Описание",
        "wounds": "Wound|Blessures|LP|Rany|Урон|Раны",
        "conditions": "Condition",
        "text": "Note|Notes|Effect|Effects|Additional Effects|Additional Effect|Effets"
        "|Effets supplémentaires|Zusätzliche Effekte|Efekty|Dodatkowe efekty|Эффекты"
        "|Дополнительные эффекты|Critical Effect",
        "changes": "Penalty",
        "test": "Avoid",
        "again": "Rolls",
    }.items()
    for word in squashed_words(words)
}

# A result with no name of its own is named by its first line, or by the bold words that open it.
_BOLD_LEAD = re.compile(
    r"(?i)^(?:<p>\s*)?<(?:b|strong)>([^<>:]{1,80}):?</(?:b|strong)>(?:\s*[:.–—-]|(?!\s*(?-i:[a-z\d])))"
)
_TABLES_BY_FOUNDRY_KEY = {
    **{f"crit{part}": part for part in ("head", "arm", "body", "leg")},
    "oops": "fumble",
    "minormis": "minor-miscast",
    "majormis": "major-miscast",
    "wrath": "wrath",
    "mutatephys": "mutation",
}


class RawTable(NamedTuple):
    """A table's cells as text. They are read later, once it is known which game it is for."""

    title: str
    # Each row with its number in the file.
    rows: list[tuple[int, Cells]]
    warnings: list[str]
    # Why it cannot be read, if it cannot.
    fault: str = ""
    # The tracker's table that the file itself says that it is, in any language.
    marked_as: str = ""

    def name(self, *, surely: bool = False) -> str:
        """The name of the tracker's table that it is, or ""."""
        return self.marked_as or table_named(self.title, surely=surely)

    def read(self, warnings: list[str], rules: Ruleset) -> Table:
        if self.fault:
            raise Refusal(self.fault)
        warnings += self.warnings
        return table_of(self.rows, warnings, rules)


def columns_of(header: list[str]) -> list[str]:
    """What each column holds.

    Beside a column of effects, Description is the name, as in the book.
    """
    columns = [_COLUMNS_BY_OTHER_NAME.get(squash(cell), squash(cell)) for cell in header]
    described = "name" if "text" in columns and "name" not in columns else "text"
    return [described if column == "description" else column for column in columns]


def is_a_heading(cell: str) -> bool:
    """Whether a cell is the heading of a column that tables have."""
    word = squash(cell)
    return word in _COLUMNS_BY_OTHER_NAME or word in _COLUMNS_BY_OTHER_NAME.values()


def is_header(row: list[str]) -> bool:
    columns = columns_of(row)
    return "roll" in columns and ("name" in columns or "text" in columns)


def tables_in_sheets(sheets: Iterable[Sheet]) -> list[RawTable]:
    """The tables in some sheets. One whose rolls follow on from the last continues it."""
    tables: list[RawTable] = []
    for table in map(_table_in_sheet, sheets):
        if tables and _continues(table, tables[-1]):
            tables[-1].rows.extend(table.rows)
            tables[-1].warnings.extend(table.warnings)
        else:
            tables.append(table)
    return tables


def _continues(table: RawTable, before: RawTable) -> bool:
    if table.fault or not (table.rows and before.rows):
        return False
    first, last = roll_range(table.rows[0][1]["roll"]), roll_range(before.rows[-1][1]["roll"])
    is_another = table.name(surely=True) not in ("", before.name())
    return bool(first and last and first[0] > last[1]) and not is_another


def _table_in_sheet(sheet: Sheet) -> RawTable:
    table, columns = RawTable(sheet.title, [], [*sheet.warnings]), columns_of(sheet.header)
    for number, row in sheet.rows:
        cells = cells_by_column(columns, row)
        if any(row[len(columns) :]):
            fault = f"row {number} has more cells than the header: put quotes round a list"
            return table._replace(fault=fault)
        if not (re.match(r"\d", cells["roll"]) or is_an_entry(cells["roll"] or "-", row)):
            table.warnings.append(f"Row {number} has no roll, and is left out.")
        else:
            table.rows.append((number, cells))
    return table


def is_table(document: Document) -> bool:
    """Whether it is a Foundry RollTable, with `results`, or an older table, with `rows`."""
    return "results" in document or any("range" in row for row in documents_at(document, "rows"))


def tables_in_documents(documents: Iterable[Document]) -> Iterator[RawTable]:
    """The tables among some Foundry documents."""
    for document in filter(is_table, documents):
        table = RawTable(
            excerpt(text_at(document, "name")), [], [*filter(None, [edition_warning(document)])]
        )
        results = list_at(document, "results") or list_at(document, "rows")
        for number, result in enumerate(results, 1):
            ends = [number_at(end) for end in list_at(result, "range")]
            if len(ends) != 2 or None in ends:
                table = table._replace(fault=f"result {number} has no range")
                break
            table.rows.append((number, {"roll": f"{ends[0]}-{ends[1]}", **_cells_of(result)}))
        key = squash(text_at(document, "flags", "wfrp4e", "key"))
        yield table._replace(marked_as=_TABLES_BY_FOUNDRY_KEY.get(key, ""))


def _cells_of(result: Document) -> Cells:
    """The name, Wounds and text of one result of a Foundry table."""
    name, html = text_at(result, "name"), text_at(result, "description") or text_at(result, "text")
    text = without_markup(html if name else _BOLD_LEAD.sub(r"\1\n", html))
    if not name:
        name, _, text = text.strip().partition("\n")
    stated = re.search(r"(?im)^\s*Wounds\s*:\s*(\w{1,10})", text)
    wounds = text_at(result, "wounds") or (stated[1] if stated else "")
    return {"name": name, "wounds": wounds, "text": text}


_INJURY_WORD = re.compile(r"crit|krit|kryt|wound|injur|blessure|verletz|крит|травм|ранен")
# The tables that are not for a part of the body, each with what its title must contain.
_TITLE_PATTERNS = {
    "fumble": "fumble|oops|maladresse|patzer",
    "minor-miscast": "minor.*miscast|miscast.*minor",
    "major-miscast": "major.*miscast|miscast.*major",
    "wrath": "wrath",
    "mutation": "mutation|physical corruption",
    "shock": r"\bshock\b",
    "phenomena": "phenomena",
    "perils": "perils",
}
_BODY_PART_TABLES = {
    word: part.removesuffix("s") for word, part in BODY_PARTS.items() if part != "all"
}
_BODY_PART_TABLES |= {part: part for part in _BODY_PART_TABLES.values()}


def table_named(title: str, *, surely: bool = False) -> str:
    """The name of the tracker's table that a title stands for, or "".

    “Head Gear” may be the head table, but not `surely`, as “Head Critical Wounds” is.
    """
    # German makes one word of the part and the injury.
    said = re.sub(r"\B(?=verletzung|treffer|wunde)", " ", fold(title))
    words = re.findall(r"[^\W\d_]+", said)
    parts = {_BODY_PART_TABLES[word] for word in words if word in _BODY_PART_TABLES}
    kinds = [kind for kind in DAMAGE_TYPES if kind in words]
    if len(parts) == 1 and (kinds or not surely or len(words) == 1 or _INJURY_WORD.search(said)):
        return "-".join([*kinds[:1], *parts])
    named = [name for name, pattern in _TITLE_PATTERNS.items() if re.search(pattern, said)]
    return named[0] if len(named) == 1 else ""
