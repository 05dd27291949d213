"""Working a file's format out from its content."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath

from wfrp_tracker.importers import hammergen, roll_tables
from wfrp_tracker.importers.found import Found, Progress, tidy
from wfrp_tracker.importers.foundry import actors
from wfrp_tracker.importers.foundry.spells import is_spell, read_spell
from wfrp_tracker.importers.loose_json import Document, documents_at, documents_in, text_at
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.spreadsheets import combatants, spell_lists
from wfrp_tracker.importers.spreadsheets.cells import (
    IsHeader,
    Sheet,
    sheet_in_text,
    sheets_in_workbook,
)
from wfrp_tracker.importers.stat_blocks.blocks import read_stat_blocks
from wfrp_tracker.importers.stat_blocks.grids import grids_in
from wfrp_tracker.importers.stat_blocks.labelled_lists import LABEL
from wfrp_tracker.model.decoding import decoded
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.registry import ruleset_of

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
    (hammergen.is_character, hammergen.read_character),
)


class LooksLikeATable(Refusal):
    """It has no profile, but `read_table` may read it."""


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{tidy(name)}: {str(refusal).rstrip('.')}.") from None


def _text_of(content: bytes) -> str:
    for magic, why in _UNREADABLE.items():
        if content.startswith(magic):
            raise Refusal(why)
    text = decoded(content)
    if not text.strip():
        raise Refusal("it is empty")
    # Text that was copied out of a chat or a wiki may still have its code fence.
    return re.sub(r"(?m)^```\w*[ \t]*$|\0", "", text) if "```" in text or "\0" in text else text


def _is_json(text: str) -> bool:
    return bool(re.match(r'\s*+(?:\[\s*+(?=\[\s*+\[)|\[?\s*+\{\s*+["}]|\[\s*+\])', text))


def _is_one_block_a_table(markdown: str) -> bool:
    """A table with one row, and lists under it, is a stat block even if it has a Name column."""
    grid = next(grids_in(markdown), None)
    return bool(grid and not grid.fault and LABEL.search(markdown, grid.end))


def _heads_combatants(row: list[str]) -> bool:
    """A Critical table has a Name and Wounds too."""
    is_a_table = roll_tables.is_header(row) and "ws" not in map(squash, row)
    return spell_lists.is_header(row) or (not is_a_table and combatants.is_header(row))


def _sheets(content: bytes, is_header: IsHeader) -> tuple[list[Sheet], str]:
    """The sheets in it, and its text if it is text."""
    if content.startswith(_ZIP):
        return list(sheets_in_workbook(content, is_header)), ""
    text = _text_of(content)
    if _is_json(text):
        return [], text
    if not re.search(r"(?m)^[ \t]*+\|", text[:20_000]):
        sheet = sheet_in_text(text, is_header)
    elif _is_one_block_a_table(plain := without_markup(text)):
        sheet = None
    else:
        sheet = sheet_in_text(plain, is_header)
    return [sheet] if sheet else [], text


def read_profiles(content: bytes, name: str, progress: Progress = lambda _: None) -> Found:
    """At least one profile or spell, or a Refusal. `progress` gets the share done."""
    found = Found()
    with _about(name):
        sheets, text = _sheets(content, _heads_combatants)
        for sheet in sheets:
            if spell_lists.is_header(sheet.header):
                spell_lists.read_sheet(sheet, found)
            else:
                combatants.read_sheet(sheet, found, progress)
        if _is_json(text):
            _read_documents(documents_in(text, found.warnings), found, progress)
        elif not (found.profiles or found.spells):
            read_stat_blocks(text, PurePath(name).stem, found, progress)
        if not (found.profiles or found.spells):
            if not found.warnings and (
                '"results"' in text or _sheets(content, roll_tables.is_header)[0]
            ):
                raise LooksLikeATable("it looks like a table: say which, as with --table head")
            nothing = "no stat block is in it, nor a header row with a Name column"
            raise Refusal(" ".join(found.warnings[:3]) or nothing)
    return found


def _read_documents(documents: list[Document], found: Found, progress: Progress) -> None:
    # An adventure, or an export of a folder, keeps its actors in a list.
    documents = [each for outer in documents for each in documents_at(outer, "actors") or [outer]]
    others = []
    for index, document in enumerate(documents):
        progress(index / len(documents))
        if read := next((read for fits, read in _JSON_FORMATS if fits(document)), None):
            read(document, found)
        else:
            others.append(tidy(text_at(document, "name")) or "An entry")
    if found.profiles or found.spells:
        found.warnings += [f"{name} has no characteristics, and is left out." for name in others]
    elif not found.warnings and not any("results" in each for each in documents):
        raise Refusal("its JSON is neither a Foundry wfrp4e actor nor a Hammergen character")


def read_table(content: bytes, name: str, game: str = "wfrp") -> tuple[Table, list[str]]:
    """With its warnings."""
    found = Found()
    with _about(name):
        sheets, text = _sheets(content, roll_tables.is_header)
        documents = documents_in(text, found.warnings) if _is_json(text) else []
        foundry_tables = [each for each in documents if "results" in each]
        if len(sheets) + len(foundry_tables) > 1:
            raise Refusal("it holds more than one table: give each a file of its own")
        if sheets:
            return roll_tables.from_sheet(sheets[0], found, ruleset_of(game)), found.warnings
        if foundry_tables:
            return roll_tables.from_roll_table(foundry_tables[0], found), found.warnings
        raise Refusal("it has no header row with Roll and Name, and is no Foundry RollTable")
