"""Foundry's `critical` items. Its tables only name them, and they hold the Wounds and the text."""

from wfrp_tracker.games.registry import ruleset_of
from wfrp_tracker.importers.found import CriticalItem
from wfrp_tracker.importers.json_documents import Document, text_at, value_at
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.tables.layouts import table_named
from wfrp_tracker.importers.tables.rows import rows_of
from wfrp_tracker.model.table import BODY_PARTS, Table, TableRow
from wfrp_tracker.model.text import in_quotes, listed, squash


def is_critical(document: Document) -> bool:
    return document.get("type") == "critical"


def read_critical(item: Document, warnings: list[str]) -> CriticalItem:
    name, system = text_at(item, "name"), value_at(item, "system") or value_at(item, "data")
    cells = {
        "roll": "1",
        "name": name,
        "wounds": text_at(system, "wounds", "value"),
        "text": without_markup(text_at(system, "description", "value")),
    }
    own: list[str] = []
    [row] = rows_of([(1, cells)], own, ruleset_of("wfrp"), warn_by_roll=False)
    warnings += [f"{row.name}: {warning}" for warning in own]
    return CriticalItem(table_named(text_at(system, "location", "value")), row)


def with_criticals(
    name: str, table: Table, items: list[CriticalItem], warnings: list[str]
) -> Table:
    """A table of Critical Wounds, with what the items say of each row that has no Wounds itself."""
    if name not in BODY_PARTS:
        return table
    by_name: dict[str, TableRow] = {}
    # Two parts of the body may each have an item of one name.
    for item in sorted(items, key=lambda item: item.table != name):
        if item.table in (name, ""):
            by_name.setdefault(squash(item.row.name), item.row)
    rows, unmatched = [], []
    for row in table.rows:
        if row.wounds or row.death or "wounds" in row.tags:
            rows.append(row)
        elif held := by_name.get(squash(row.name)):
            rows.append(held.but(low=row.low, high=row.high))
        else:
            rows.append(row)
            unmatched.append(in_quotes(row.name))
    if len(unmatched) == len(rows):
        warnings.append(
            f"The {name} table has only words, so its rows cost no Wounds. If it is Foundry's,"
            " import its critical items with it."
        )
    elif unmatched and by_name:
        warnings.append(f"No critical item gives the Wounds of {listed(unmatched)}.")
    return Table(tuple(rows))
