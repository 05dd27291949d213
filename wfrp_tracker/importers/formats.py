"""CastResult a file's format out from its content."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import NamedTuple

from wfrp_tracker.games.registry import game_of_table, ruleset_of
from wfrp_tracker.importers import editions
from wfrp_tracker.importers.found import MAX_PROFILES, Found, Progress, check_count
from wfrp_tracker.importers.foundry import actors, packs
from wfrp_tracker.importers.foundry.spells import is_spell, read_spell
from wfrp_tracker.importers.hammergen import characters
from wfrp_tracker.importers.limits import tidy
from wfrp_tracker.importers.loose_json import Document, documents_at, documents_in, json_in, text_at
from wfrp_tracker.importers.mixed_pages import has_markdown_tables, plain_rows, sheets_and_blocks
from wfrp_tracker.importers.spreadsheets import cells, combatants, spell_lists
from wfrp_tracker.importers.spreadsheets.cells import Sheet, Wanted
from wfrp_tracker.importers.stat_blocks.blocks import read_stat_blocks
from wfrp_tracker.importers.tables import layouts
from wfrp_tracker.importers.tables.titles import table_named
from wfrp_tracker.model.decoding import decoded
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import listed, quoted, squash

Content = bytes | packs.Pack
_ZIP = b"PK\x03\x04"
_UNREADABLE = {
    b"%PDF": "it is a PDF: copy a stat block out of it, and paste that or save it as text",
    b"\xd0\xcf\x11\xe0": "it is an old Office file: save it as xlsx or CSV",
    b"{\\rtf": "it is RTF: save it as plain text",
}
# What tells each kind of JSON document, and what reads it.
_JSON_FORMATS: tuple[tuple[Callable[[Document], bool], Callable[[Document, Found], None]], ...] = (
    (actors.is_actor, actors.read_actor),
    (is_spell, lambda item, found: found.add_spell(read_spell(item, found))),
    (characters.is_character, characters.read_character),
)


class LooksLikeATable(Refusal):
    """It has no profile, but `read_table` may read it."""


class _Opened(NamedTuple):
    """One of the three."""

    documents: list[Document] | None = None
    workbook: bytes = b""
    text: str = ""

    def sheets(self, wanted: Wanted) -> list[Sheet]:
        if self.workbook:
            return cells.sheets_in_workbook(self.workbook, wanted)
        if has_markdown_tables(self.text):
            return cells.sheets_in_markdown(plain_rows(self.text), wanted)
        return cells.sheets_in_text(self.text, wanted)

    def tables(self) -> list[layouts.Titled]:
        if self.documents is not None:
            return [*layouts.in_documents(self.documents)]
        return layouts.in_sheets(each for each in self.sheets(_TABLES) if each.header)


def _heads_combatants(row: list[str]) -> bool:
    """A Critical table has a Name and Wounds too."""
    is_a_table = layouts.is_header(row) and "ws" not in map(squash, row)
    return spell_lists.is_header(row) or (not is_a_table and combatants.is_header(row))


_COMBATANTS, _TABLES = Wanted(_heads_combatants, 50), Wanted(layouts.is_header, 2000)
_A_HEADER = f"a header with a Name column in its first {_COMBATANTS.within} rows"


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{tidy(name)}: {str(refusal).rstrip('.')}.") from None
    except MemoryError:
        raise Refusal(f"{tidy(name)}: there is not enough memory to read it.") from None


def _open(content: Content, warnings: list[str]) -> _Opened:
    if not isinstance(content, bytes):
        documents = packs.documents_of(content, warnings)
    elif content.startswith(_ZIP):
        return _Opened(workbook=content)
    elif json := json_in(text := _text_of(content, warnings)):
        documents = documents_in(json, warnings)
    elif packs.is_yaml(text):
        documents = packs.documents_in_yaml(text)
    else:
        return _Opened(text=text)
    # An adventure, or an export of a folder, keeps its actors and tables in lists.
    documents = editions.without_the_fifth(documents, warnings)
    inner = ((documents_at(d, "actors") + documents_at(d, "tables")) or [d] for d in documents)
    documents = [each for several in inner for each in several]
    return _Opened(editions.without_the_fifth(documents, warnings))


def _text_of(content: bytes, warnings: list[str]) -> str:
    for magic, why in _UNREADABLE.items():
        if content.startswith(magic):
            raise Refusal(why)
    text = decoded(content, warnings)
    if not text.strip():
        raise Refusal("it is empty")
    characters.refuse_its_csv(text)
    # Text that was copied out of a chat or a wiki may still have its code fence.
    return re.sub(r"(?m)^```\w*[ \t]*$|\0", "", text) if "```" in text or "\0" in text else text


def read_profiles(content: Content, name: str, progress: Progress = lambda _: None) -> Found:
    """At least one profile, spell or titled table, or a Refusal. `progress` gets the share done."""
    found = Found()
    with _about(name):
        opened = _open(content, found.warnings)
        if opened.documents is not None:
            _read_documents(opened.documents, found, progress)
        else:
            _read_sheets_and_blocks(opened, PurePath(name).stem, found, progress)
        tables = opened.tables() if found.is_empty or not opened.workbook else []
        if not (found.is_empty or opened.documents):
            # A sheet of weapons or spells has a Name and a Range too.
            tables = [each for each in tables if table_named(each.title, surely=True)]
        _read_titled(tables, found)
        if found.is_empty and tables:
            raise LooksLikeATable("it looks like a table: say which, as with --table head")
        if found.is_empty:
            nothing = f"no stat block is in it, nor {_A_HEADER}"
            if opened.documents is not None:
                nothing = "it is neither a Foundry wfrp4e actor nor a Hammergen character"
            raise Refusal(" ".join(found.warnings[:3]) or nothing)
    return found


def _read_sheets_and_blocks(opened: _Opened, stem: str, found: Found, progress: Progress) -> None:
    if has_markdown_tables(opened.text):
        sheets, rest = sheets_and_blocks(opened.text, _COMBATANTS)
    else:
        sheets, rest = opened.sheets(_COMBATANTS), ""
    _read_sheets(sheets, found, progress)
    read_stat_blocks(opened.text if found.is_empty else rest, stem, found, progress)


def _read_sheets(sheets: list[Sheet], found: Found, progress: Progress) -> None:
    for sheet in sheets:
        found.warnings += sheet.warnings
        if spell_lists.is_header(sheet.header):
            spell_lists.read_sheet(sheet, found)
        elif sheet.header:
            combatants.read_sheet(sheet, found, progress)
    for sheet in sheets:
        if not (sheet.header or found.is_empty):
            found.warnings.append(f"{quoted(sheet.title)} is left out, for want of {_A_HEADER}.")


def _read_documents(documents: list[Document], found: Found, progress: Progress) -> None:
    if len(documents) > MAX_PROFILES:
        profiles = sum(actors.is_actor(each) or characters.is_character(each) for each in documents)
        check_count(profiles, "profiles")
    others = []
    for index, document in enumerate(documents):
        progress(index / len(documents))
        if read := next((read for fits, read in _JSON_FORMATS if fits(document)), None):
            read(document, found)
            if doubt := editions.doubt_about(document):
                found.warnings.append(f"{tidy(text_at(document, 'name'))}: {doubt}")
        elif not layouts.is_table(document):
            others.append(tidy(text_at(document, "name")) or "An entry")
    if others and not found.is_empty:
        found.warnings.append(f"With no characteristics, and so left out: {listed(others)}.")


def _read_titled(tables: list[layouts.Titled], found: Found) -> None:
    others = []
    for each in tables:
        name, warnings = table_named(each.title, surely=True), list[str]()
        try:
            if name:
                found.add_table(name, each.read(warnings, ruleset_of(game_of_table(name))))
            else:
                others.append(quoted(each.title))
        except Refusal as fault:
            warnings = [f"left out, as {fault}."]
        found.warnings += [f"{each.title}: {warning}" for warning in warnings]
    if others:
        found.warnings.append(
            f"No table that the tracker rolls on, and left out: {listed(others)}."
        )


def read_table(
    content: Content, name: str, game: str = "wfrp", wanted: str = ""
) -> tuple[Table, list[str]]:
    """With its warnings. Of several, it is the one whose title names the `wanted` table."""
    warnings: list[str] = []
    with _about(name):
        tables = _open(content, warnings).tables()
        if not tables:
            raise Refusal(
                f"it has no header row with Roll and Name in its first {_TABLES.within:,} rows,"
                " and is no Foundry RollTable"
            )
        chosen = tables
        if tables[1:]:
            surely = [each for each in tables if table_named(each.title, surely=True) == wanted]
            chosen = surely or [each for each in tables if table_named(each.title) == wanted]
        if len(chosen) != 1 or (tables[1:] and not wanted):
            titles = listed(quoted(each.title) if each.title else "untitled" for each in tables)
            raise Refusal(
                f"it holds more than one table ({titles}): give each a file of its own, or a"
                " title such as “Head Critical Wounds”"
            )
        named = table_named(chosen[0].title, surely=True)
        if wanted and named not in ("", wanted):
            warnings.append(f"Its title, {quoted(chosen[0].title)}, is that of the {named} table.")
        return chosen[0].read(warnings, ruleset_of(game)), warnings
