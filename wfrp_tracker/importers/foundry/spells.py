"""Foundry's `spell` and `prayer` items, on an actor or alone."""

from typing import Any

from wfrp_tracker.importers.found import Found
from wfrp_tracker.importers.foundry.effects import addition_of, changes_of
from wfrp_tracker.importers.foundry.items import payload
from wfrp_tracker.importers.limits import cut_to
from wfrp_tracker.importers.loose_json import (
    Document,
    at,
    count_at,
    documents_at,
    list_at,
    number_at,
    text_at,
)
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.spells import SpellDraft
from wfrp_tracker.model.spell import Changes, Spell
from wfrp_tracker.model.text import fold
from wfrp_tracker.rules.abilities.changes import MOVEMENT
from wfrp_tracker.rules.wfrp.data import CHARACTERISTICS

_MOST_CHANGES = 20


def is_spell(document: Document) -> bool:
    return document.get("type") in ("spell", "prayer") and bool(text_at(document, "name"))


def read_spell(item: Document, found: Found) -> Spell:
    system, is_a_prayer = payload(item), item.get("type") == "prayer"
    draft = SpellDraft(found, text_at(item, "name"), "prayer" if is_a_prayer else "spell")
    is_a_missile = at(system, "magicMissile", "value") is True and not is_a_prayer
    damage = (text_at(system, "damage", part) for part in ("value", "dice"))
    draft.amount("missile" if is_a_missile else "damage", *damage)
    draft.range(text_at(system, "range", "value"))
    target = text_at(system, "target", "value")
    (draft.area if at(system, "target", "aoe") is True else draft.target)(target)
    draft.duration(text_at(system, "duration", "value"))
    if at(system, "duration", "extendable") is True:
        draft.tag("extend")
    if at(system, "overcast", "enabled") is True:
        draft.word("pick", text_at(system, "overcast", "label"))
    (_of_a_prayer if is_a_prayer else _of_a_spell)(draft, system)
    draft.spell = draft.spell.but(changes=_changes(draft, item))
    draft.text(without_markup(text_at(system, "description", "value")))
    return draft.finished()


def _of_a_spell(draft: SpellDraft, system: Any) -> None:
    cn = count_at(system, "cn", "value")
    if cn is None and (said := text_at(system, "cn", "value")):
        draft.unsure("CN", said)
    draft.spell = draft.spell.but(cn=cn)
    lores = [text_at(each) for each in list_at(system, "lore", "value")]
    only = lores[0] if len(lores) == 1 else ""
    draft.lore(text_at(system, "lore", "chosen") or text_at(system, "lore", "value") or only)
    if at(system, "memorized", "value") is False:
        draft.tag("grimoire")
    draft.word("skill", text_at(system, "skill", "value"))
    draft.word("wind", text_at(system, "wind", "value"))


def _of_a_prayer(draft: SpellDraft, system: Any) -> None:
    if fold(text_at(system, "type", "value")) == "miracle":
        draft.tag("miracle")
    if at(system, "damage", "addSL") is True:
        draft.tag("addsl")
    draft.word("god", text_at(system, "god", "value"))


def _changes(draft: SpellDraft, item: Document) -> Changes:
    """What its effects add to a characteristic. Scripts are never run."""
    changes = (each for effect in documents_at(item, "effects") for each in changes_of(effect))
    added = ((addition_of(each), number_at(each, "value")) for each in changes)
    changed = [
        (MOVEMENT if key == "move" else key, by)
        for key, by in added
        if by and key in (*CHARACTERISTICS, "move")
    ]
    return tuple(cut_to(_MOST_CHANGES, changed, "its list of changes", draft.warn))
