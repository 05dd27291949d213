"""One spell or prayer a row, with the columns found by name."""

import re

from wfrp_tracker.importers.found import Found
from wfrp_tracker.importers.spells import SpellDraft, amount_in
from wfrp_tracker.importers.spreadsheets.cells import Sheet, by_column, is_error, whole_number
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import clean, fold, singular, split_list, squash
from wfrp_tracker.rules.wfrp.fields import SPELL_READER

_COLUMNS = {
    **dict.fromkeys(("spell", "prayer", "spellname", "blessing", "miracle"), "name"),
    **dict.fromkeys(("castingnumber", "castingnumbercn"), "cn"),
    **dict.fromkeys(("kind", "art"), "type"),
    **dict.fromkeys(("description", "notes", "note"), "text"),
    **dict.fromkeys(("effect", "effects", "changes", "conditions"), "tags"),
    **{"targets": "target", "magicmissile": "missile", "healing": "heal", "heals": "heal"},
}
_YES, _NO = ("yes", "y", "x", "true", "1", "✓"), ("", "no", "n", "false", "0", "-")
_SPELLS = ("", "spell", "petty", "arcane", "missile", "magicmissile")
_PRAYERS = {"prayer", "blessing", "miracle"}


def _columns(header: list[str]) -> list[str]:
    return [_COLUMNS.get(squash(cell), squash(cell)) for cell in header]


def is_header(row: list[str]) -> bool:
    columns = {*_columns(row)}
    telling = (
        "cn" in columns or {"duration", "range"} <= columns or {"duration", "target"} <= columns
    )
    return "name" in columns and telling and columns.isdisjoint(("ws", "roll", "d100", "wounds"))


def read_sheet(sheet: Sheet, found: Found) -> None:
    columns = _columns(sheet.header)
    headed = squash(sheet.header[columns.index("name")])
    for number, row in sheet.rows:
        cells = {column: clean(cell) for column, cell in by_column(columns, row).items()}
        if any(row[len(columns) :]):
            found.warnings.append(f"Row {number} has more cells than the header, and is left out.")
        elif not cells.get("name") or is_error(cells["name"]) or sum(map(bool, row)) < 2:
            found.warnings.append(f"Row {number} is not a name with numbers, and is left out.")
        else:
            kinds = {headed, *(singular(squash(cells.get(key, ""))) for key in ("type", "lore"))}
            is_a_prayer = kinds & _PRAYERS or ("cn" not in columns and "spell" not in kinds)
            draft = SpellDraft(found, cells.pop("name"), "prayer" if is_a_prayer else "spell")
            _read_row(draft, cells, kinds)
            found.add_spell(draft.finished())


def _read_row(draft: SpellDraft, cells: dict[str, str], kinds: set[str]) -> None:
    def cell(column: str) -> str:
        """Whatever is not taken out becomes the spell's text."""
        return cells.pop(column, "")

    cn, missile, damage = whole_number(cell("cn")), cell("missile"), whole_number(cell("damage"))
    if re.fullmatch("[0-9]{1,2}", cn) and draft.spell.art == "spell":
        draft.spell = draft.spell.but(cn=int(cn))
    elif fold(cn) not in ("", "-"):
        draft.unsure("CN", cn)
    if amount_in(missile) and not damage:
        damage = missile
    elif fold(missile) not in (*_YES, *_NO):
        draft.unsure("Missile", missile)
    is_a_missile = (
        "missile" in kinds
        or "magicmissile" in kinds
        or fold(missile) in _YES
        or bool(missile and damage == missile)
    )
    draft.amount("missile" if is_a_missile else "damage", damage)
    draft.amount("heal", whole_number(cell("heal")))
    draft.range(whole_number(cell("range")))
    draft.target(whole_number(cell("target")))
    draft.duration(whole_number(cell("duration")))
    for kind in sorted(kinds & {"petty", "miracle"}):
        draft.tag(kind)
    draft.lore(cell("lore"))
    draft.word("god", cell("god"))
    _read_tags(draft, cell("tags"))
    if singular(squash(kind := cell("type"))) not in (*_PRAYERS, *_SPELLS):
        draft.unsure("Type", kind)
    for column, text in cells.items():
        draft.text(text if column == "text" else text and f"{column.title()} {text}")


def _read_tags(draft: SpellDraft, text: str) -> None:
    try:
        read = SPELL_READER.read(":".join(split_list(text, ",;")))
    except Refusal:
        draft.unsure("Effect", text)
    else:
        draft.spell = draft.spell.but(tags=draft.spell.tags | read.tags, changes=read.changes)
        draft.text(read.text)
