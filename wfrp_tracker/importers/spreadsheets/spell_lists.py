"""Reads sheets of one spell or prayer a row. The columns are found by name."""

import re

from wfrp_tracker.games.wfrp.fields import SPELL_READER
from wfrp_tracker.importers.found import Found
from wfrp_tracker.importers.spell_draft import SpellDraft, amount_in
from wfrp_tracker.importers.spreadsheets.sheets import (
    Sheet,
    bare_number,
    cells_by_column,
    is_an_entry,
)
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import clean, fold, singular, split_list, squash

_COLUMNS_BY_OTHER_NAME = {
    **dict.fromkeys(("spell", "prayer", "spellname", "blessing", "miracle"), "name"),
    **dict.fromkeys(("castingnumber", "castingnumbercn"), "cn"),
    **dict.fromkeys(("kind", "art"), "type"),
    **dict.fromkeys(("description", "notes", "note"), "text"),
    **dict.fromkeys(("effect", "effects", "changes", "conditions"), "tags"),
    **{"targets": "target", "magicmissile": "missile", "healing": "heal", "heals": "heal"},
}
_YES, _NO = ("yes", "y", "x", "true", "1", "✓"), ("", "no", "n", "false", "0", "-")
_SPELL_TYPES = ("", "spell", "petty", "arcane", "missile", "magicmissile")
_PRAYER_TYPES = {"prayer", "blessing", "miracle"}


def _columns(header: list[str]) -> list[str]:
    return [_COLUMNS_BY_OTHER_NAME.get(squash(cell), squash(cell)) for cell in header]


def is_header(row: list[str]) -> bool:
    """Whether a row heads a list of spells, and not one of combatants or a table to roll on."""
    columns = {*_columns(row)}
    has_spell_columns = (
        "cn" in columns or {"duration", "range"} <= columns or {"duration", "target"} <= columns
    )
    return (
        "name" in columns
        and has_spell_columns
        and columns.isdisjoint(("ws", "roll", "d100", "wounds"))
    )


def read_sheet(sheet: Sheet, found: Found) -> None:
    columns = _columns(sheet.header)
    name_heading = squash(sheet.header[columns.index("name")])
    for number, row in sheet.rows:
        cells = {column: clean(cell) for column, cell in cells_by_column(columns, row).items()}
        if any(row[len(columns) :]):
            found.warnings.append(f"Row {number} has more cells than the header, and is left out.")
        elif not is_an_entry(cells["name"], row):
            found.warnings.append(f"Row {number} is not a name with numbers, and is left out.")
        else:
            kinds = {
                name_heading,
                *(singular(squash(cells.get(key, ""))) for key in ("type", "lore")),
            }
            is_a_prayer = kinds & _PRAYER_TYPES or ("cn" not in columns and "spell" not in kinds)
            draft = SpellDraft(found, cells.pop("name"), "prayer" if is_a_prayer else "spell")
            _read_row(draft, cells, kinds)
            found.add_spell(draft.finished())


def _read_row(draft: SpellDraft, cells: dict[str, str], kinds: set[str]) -> None:
    """Read a spell's cells. `kinds` is what its Type, its Lore and the Name's heading call it."""

    def take_cell(column: str) -> str:
        """Take a cell out of the row. Those that are left become the spell's text."""
        return cells.pop(column, "")

    cn, missile, damage = (
        bare_number(take_cell("cn")),
        take_cell("missile"),
        bare_number(take_cell("damage")),
    )
    if re.fullmatch("[0-9]{1,2}", cn) and draft.spell.art == "spell":
        draft.spell = draft.spell.but(cn=int(cn))
    elif fold(cn) not in ("", "-"):
        draft.not_understood("CN", cn)
    if amount_in(missile) and not damage:
        damage = missile
    elif fold(missile) not in (*_YES, *_NO):
        draft.not_understood("Missile", missile)
    is_a_missile = (
        "missile" in kinds
        or "magicmissile" in kinds
        or fold(missile) in _YES
        or bool(missile and damage == missile)
    )
    draft.read_amount("missile" if is_a_missile else "damage", damage)
    draft.read_amount("heal", bare_number(take_cell("heal")))
    draft.read_range(bare_number(take_cell("range")))
    draft.read_target(bare_number(take_cell("target")))
    draft.read_duration(bare_number(take_cell("duration")))
    for kind in sorted(kinds & {"petty", "miracle"}):
        draft.add_tag(kind)
    draft.read_lore(take_cell("lore"))
    draft.add_named_tag("god", take_cell("god"))
    _read_tags(draft, take_cell("tags"))
    if singular(squash(kind := take_cell("type"))) not in (*_PRAYER_TYPES, *_SPELL_TYPES):
        draft.not_understood("Type", kind)
    for column, text in cells.items():
        draft.add_text(text if column == "text" else text and f"{column.title()} {text}")


def _read_tags(draft: SpellDraft, text: str) -> None:
    """Read a cell of effects in the tracker's own notation, such as `ws+10, stunned`."""
    try:
        read = SPELL_READER.read(":".join(split_list(text, ",;")))
    except Refusal:
        draft.not_understood("Effect", text)
    else:
        draft.spell = draft.spell.but(tags=draft.spell.tags | read.tags, changes=read.changes)
        draft.add_text(read.text)
