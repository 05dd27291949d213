"""Tells a file's format from its content, and hands it to the reader of that format."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import NamedTuple

from wfrp_tracker.games.registry import game_of_table, ruleset_of
from wfrp_tracker.games.shared.stock import stock_catalogue
from wfrp_tracker.importers.found import CatalogueOf, Found
from wfrp_tracker.importers.foundry import actors, packs
from wfrp_tracker.importers.foundry.spells import is_spell, read_spell
from wfrp_tracker.importers.hammergen import characters
from wfrp_tracker.importers.json_documents import (
    Document,
    documents_at,
    documents_in,
    edition_warning,
    json_in,
    text_at,
    without_fifth_edition,
)
from wfrp_tracker.importers.limits import MAX_PROFILES, check_count, excerpt
from wfrp_tracker.importers.markdown_pages import (
    has_markdown_tables,
    split_markdown,
    without_markup_keeping_rows,
)
from wfrp_tracker.importers.progress import Progress, no_progress, part_of
from wfrp_tracker.importers.spreadsheets import combatants, spell_lists
from wfrp_tracker.importers.spreadsheets.sheets import (
    HeaderSearch,
    Sheet,
    sheets_in_csv,
    sheets_in_markdown,
    sheets_in_workbook,
)
from wfrp_tracker.importers.stat_blocks.blocks import read_stat_blocks
from wfrp_tracker.importers.tables import layouts
from wfrp_tracker.importers.tables.critical_items import is_critical, read_critical, with_criticals
from wfrp_tracker.model.decoding import decode_text
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import in_quotes, listed, squash

Content = bytes | packs.Pack | Path
"""A file's bytes, the records of a Foundry pack, or the path of a PDF, which is read in parts."""

PDF_SIGNATURE = b"%PDF-"
_ZIP_SIGNATURE = b"PK\x03\x04"
# By the bytes that it starts with, why a kind of file is refused.
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "it is an old Office file: save it as xlsx or CSV",
    b"{\\rtf": "it is RTF: save it as plain text",
}
# The share of a PDF's import that goes on getting its text.
_OPENING_A_PDF = 0.8
# For each kind of JSON document, the function that recognises it and the one that reads it.
_JSON_FORMATS: tuple[tuple[Callable[[Document], bool], Callable[[Document, Found], None]], ...] = (
    (actors.is_actor, actors.read_actor),
    (is_spell, lambda item, found: found.add_spell(read_spell(item, found))),
    (is_critical, lambda item, found: found.criticals.append(read_critical(item, found.warnings))),
    (characters.is_character, characters.read_character),
)


class LooksLikeATable(Refusal):
    """The refusal of a file that has no profile, but that `read_table` may read."""


class _OpenedFile(NamedTuple):
    """A file's content as JSON documents, a workbook or text. Only one of the three is set."""

    documents: list[Document] | None = None
    workbook: bytes = b""
    text: str = ""
    # Of a PDF: the line of the text on which each page starts, and the tables taken out of it.
    pages: Sequence[int] = ()
    printed_tables: Sequence[Sheet] = ()

    def sheets(self, search: HeaderSearch) -> list[Sheet]:
        if self.workbook:
            return sheets_in_workbook(self.workbook, search)
        if has_markdown_tables(self.text):
            return sheets_in_markdown(without_markup_keeping_rows(self.text), search)
        return sheets_in_csv(self.text, search)

    def tables(self) -> list[layouts.RawTable]:
        if self.documents is not None:
            return [*layouts.tables_in_documents(self.documents)]
        sheets = self.printed_tables if self.pages else self.sheets(_TABLE_HEADERS)
        return layouts.tables_in_sheets(sheet for sheet in sheets if sheet.header)


def _is_entry_header(row: list[str]) -> bool:
    """Whether a row heads combatants or spells. A Critical table has a Name and Wounds too."""
    is_a_table = layouts.is_header(row) and "ws" not in map(squash, row)
    return spell_lists.is_header(row) or (not is_a_table and combatants.is_header(row))


_ENTRY_HEADERS = HeaderSearch(_is_entry_header, within_rows=50)
_TABLE_HEADERS = HeaderSearch(layouts.is_header, within_rows=2000)
_A_HEADER = f"a header with a Name column in its first {_ENTRY_HEADERS.within_rows} rows"


@contextmanager
def _naming_the_file(name: str) -> Iterator[None]:
    """Put the file's name before any refusal that is raised inside."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{excerpt(name)}: {str(refusal).rstrip('.')}.") from None
    except MemoryError:
        raise Refusal(f"{excerpt(name)}: there is not enough memory to read it.") from None


def _open(content: Content, warnings: list[str], progress: Progress) -> _OpenedFile:
    if isinstance(content, Path) or (
        isinstance(content, bytes) and content.startswith(PDF_SIGNATURE)
    ):
        from wfrp_tracker.importers.pdf.book import read_book  # Slow to import.

        book = read_book(content, progress, warnings)
        return _OpenedFile(text=book.text, pages=book.pages, printed_tables=book.tables)
    if not isinstance(content, bytes):
        documents = packs.documents_in_pack(content, warnings)
    elif content.startswith(_ZIP_SIGNATURE):
        return _OpenedFile(workbook=content)
    elif json := json_in(text := _text_of(content, warnings)):
        documents = documents_in(json, warnings)
    elif packs.is_yaml(text):
        documents = packs.documents_in_yaml(text)
    else:
        return _OpenedFile(text=text)
    unpacked = []
    for document in without_fifth_edition(documents, warnings):
        # An adventure, or an export of a folder, keeps its actors and tables in lists.
        inside = documents_at(document, "actors") + documents_at(document, "tables")
        unpacked += inside or [document]
    return _OpenedFile(without_fifth_edition(unpacked, warnings))


def _text_of(content: bytes, warnings: list[str]) -> str:
    """Decode a file, or refuse one that is empty or of a kind that cannot be read."""
    for signature, why in _UNREADABLE.items():
        if content.startswith(signature):
            raise Refusal(why)
    text = decode_text(content, warnings)
    if not text.strip():
        raise Refusal("it is empty")
    characters.refuse_its_csv(text)
    # Text that was copied out of a chat or a wiki may still have its code fence.
    return re.sub(r"(?m)^```\w*[ \t]*$|\0", "", text) if "```" in text or "\0" in text else text


def read_profiles(
    content: Content,
    name: str,
    progress: Progress = no_progress,
    catalogue_of: CatalogueOf = stock_catalogue,
) -> Found:
    """Read a file's profiles, spells and titled tables, or refuse it if it has none."""
    return with_critical_items(read_file(content, name, progress, catalogue_of))


def read_file(content: Content, name: str, progress: Progress, catalogue_of: CatalogueOf) -> Found:
    """Read a file that others may complete. What they all give goes to `with_critical_items`."""
    found = Found(catalogue_of=catalogue_of)
    with _naming_the_file(name):
        opened = _open(content, found.warnings, part_of(progress, 0, _OPENING_A_PDF))
        if opened.documents is not None:
            _read_documents(opened.documents, found, progress)
        elif opened.pages:
            progress = part_of(progress, _OPENING_A_PDF, 1)
            read_stat_blocks(opened.text, PurePath(name).stem, found, progress, opened.pages)
        else:
            _read_sheets_and_blocks(opened, PurePath(name).stem, found, progress)
        tables = opened.tables() if found.is_empty or not opened.workbook else []
        if not (found.is_empty or opened.documents):
            # A sheet of weapons or spells has a Name and a Range too.
            tables = [table for table in tables if table.name(surely=True)]
        _read_titled_tables(tables, found)
        if found.is_empty and tables and not any(table.name(surely=True) for table in tables):
            raise LooksLikeATable("it looks like a table: say which, as with --table head")
        if found.is_empty and not found.criticals:
            nothing = "no stat block is in it" + ("" if opened.pages else f", nor {_A_HEADER}")
            if opened.documents is not None:
                nothing = "it is neither a Foundry wfrp4e actor nor a Hammergen character"
            raise Refusal(" ".join(found.warnings[:3]) or nothing)
    return found


def with_critical_items(found: Found) -> Found:
    """What was found, with its tables filled in from any `critical` items."""
    if found.is_empty:
        raise Refusal("Those are Foundry's critical items: import them with their RollTables.")
    found.tables = {
        name: with_criticals(name, table, found.criticals, found.warnings)
        for name, table in found.tables.items()
    }
    return found


def _read_sheets_and_blocks(
    opened: _OpenedFile, fallback_name: str, found: Found, progress: Progress
) -> None:
    if has_markdown_tables(opened.text):
        sheets, rest = split_markdown(opened.text, _ENTRY_HEADERS)
    else:
        sheets, rest = opened.sheets(_ENTRY_HEADERS), ""
    _read_sheets(sheets, found, progress)
    read_stat_blocks(opened.text if found.is_empty else rest, fallback_name, found, progress)


def _read_sheets(sheets: list[Sheet], found: Found, progress: Progress) -> None:
    for sheet in sheets:
        found.warnings += sheet.warnings
        if spell_lists.is_header(sheet.header):
            spell_lists.read_sheet(sheet, found)
        elif sheet.header:
            combatants.read_sheet(sheet, found, progress)
    for sheet in sheets:
        if not (sheet.header or found.is_empty):
            found.warnings.append(f"{in_quotes(sheet.title)} is left out, for want of {_A_HEADER}.")


def _read_documents(documents: list[Document], found: Found, progress: Progress) -> None:
    if len(documents) > MAX_PROFILES:
        profiles = sum(
            actors.is_actor(entry) or characters.is_character(entry) for entry in documents
        )
        check_count(profiles, "profiles")
    left_out = []
    for index, document in enumerate(documents):
        progress(index / len(documents))
        if read := next((read for fits, read in _JSON_FORMATS if fits(document)), None):
            read(document, found)
            if warning := edition_warning(document):
                found.warnings.append(f"{excerpt(text_at(document, 'name'))}: {warning}")
        elif not layouts.is_table(document):
            left_out.append(excerpt(text_at(document, "name")) or "An entry")
    if left_out and not found.is_empty:
        found.warnings.append(f"With no characteristics, and so left out: {listed(left_out)}.")


def _read_titled_tables(tables: list[layouts.RawTable], found: Found) -> None:
    """Add the tables whose titles say which they are, and warn of the rest."""
    left_out = []
    for table in tables:
        name, warnings = table.name(surely=True), list[str]()
        try:
            if name:
                found.add_table(name, table.read(warnings, ruleset_of(game_of_table(name))))
            else:
                left_out.append(in_quotes(table.title))
        except Refusal as fault:
            warnings = [f"left out, as {fault}."]
        found.warnings += [f"{table.title}: {warning}" for warning in warnings]
    if left_out:
        found.warnings.append(
            f"No table that the tracker rolls on, and left out: {listed(left_out)}."
        )


def read_table(
    content: Content, name: str, game: str = "wfrp", wanted: str = ""
) -> tuple[Table, list[str]]:
    """Read a file as one table, and give its warnings too.

    If the file has several, the one whose title names the `wanted` table is taken.
    """
    warnings: list[str] = []
    with _naming_the_file(name):
        opened = _open(content, warnings, no_progress)
        tables = opened.tables()
        if not tables:
            raise Refusal(
                "it has no header row with Roll and Name in its first"
                f" {_TABLE_HEADERS.within_rows:,} rows, and is no Foundry RollTable"
            )
        chosen = tables
        if tables[1:]:
            surely = [table for table in tables if table.name(surely=True) == wanted]
            chosen = surely or [table for table in tables if table.name() == wanted]
        if len(chosen) != 1 or (tables[1:] and not wanted):
            titles = listed(
                in_quotes(table.title) if table.title else "untitled" for table in tables
            )
            raise Refusal(
                f"it holds more than one table ({titles}): give each a file of its own, or a"
                " title such as “Head Critical Wounds”"
            )
        named = chosen[0].name(surely=True)
        if wanted and named not in ("", wanted):
            warnings.append(
                f"Its title, {in_quotes(chosen[0].title)}, is that of the {named} table."
            )
        table = chosen[0].read(warnings, ruleset_of(game))
        items = [
            read_critical(each, warnings) for each in opened.documents or () if is_critical(each)
        ]
        return with_criticals(wanted, table, items, warnings), warnings
