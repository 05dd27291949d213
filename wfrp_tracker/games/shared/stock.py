"""The gear and the tables of results that come with the tracker, read when first wanted."""

from functools import cache
from importlib.resources import files

from wfrp_tracker.engine.notation.catalogue import Catalogue
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.value import adapter

_DATA = files("wfrp_tracker") / "data"
_CREDIT = "(The tracker's own result.)"


def stock_gear_lines(game: str) -> str:
    return (_DATA / f"gear-{game}.txt").read_text(encoding="utf-8")


@cache
def stock_catalogue(game: str) -> Catalogue:
    return Catalogue(stock_gear_lines(game))


@cache
def our_table(name: str) -> Table:
    """The tracker's own table of that name. Each row says so, lest it be taken for the book's."""
    table = adapter(Table).validate_json((_DATA / "results" / f"{name}.json").read_bytes())
    return Table(tuple(row.but(text=f"{row.text} {_CREDIT}") for row in table.rows))
