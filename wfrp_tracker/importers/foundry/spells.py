"""Foundry's `spell` and `prayer` items, on an actor or alone."""

from typing import Any

from wfrp_tracker.engine.abilities.stat_changes import MOVEMENT
from wfrp_tracker.games.wfrp.rules.data import CHARACTERISTICS
from wfrp_tracker.importers.found import Found
from wfrp_tracker.importers.foundry.effects import changes_of, key_added_to
from wfrp_tracker.importers.foundry.items import system_of
from wfrp_tracker.importers.json_documents import (
    Document,
    count_at,
    documents_at,
    list_at,
    number_at,
    text_at,
    value_at,
)
from wfrp_tracker.importers.limits import cut_to
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.spell_draft import SpellDraft
from wfrp_tracker.model.spell import Changes, Spell
from wfrp_tracker.model.text import fold

_MOST_CHANGES = 20


def is_spell(document: Document) -> bool:
    return document.get("type") in ("spell", "prayer") and bool(text_at(document, "name"))


def read_spell(item: Document, found: Found) -> Spell:
    system, is_a_prayer = system_of(item), item.get("type") == "prayer"
    draft = SpellDraft(found, text_at(item, "name"), "prayer" if is_a_prayer else "spell")
    is_a_missile = value_at(system, "magicMissile", "value") is True and not is_a_prayer
    damage = (text_at(system, "damage", part) for part in ("value", "dice"))
    draft.read_amount("missile" if is_a_missile else "damage", *damage)
    draft.read_range(text_at(system, "range", "value"))
    target = text_at(system, "target", "value")
    if value_at(system, "target", "aoe") is True:
        draft.read_area(target)
    else:
        draft.read_target(target)
    draft.read_duration(text_at(system, "duration", "value"))
    if value_at(system, "duration", "extendable") is True:
        draft.add_tag("extend")
    if value_at(system, "overcast", "enabled") is True:
        draft.add_named_tag("pick", text_at(system, "overcast", "label"))
    if is_a_prayer:
        _read_prayer_fields(draft, system)
    else:
        _read_spell_fields(draft, system)
    draft.spell = draft.spell.but(changes=_changes(draft, item))
    draft.add_text(without_markup(text_at(system, "description", "value")))
    return draft.finished()


def _read_spell_fields(draft: SpellDraft, system: Any) -> None:
    cn = count_at(system, "cn", "value")
    if cn is None and (said := text_at(system, "cn", "value")):
        draft.not_understood("CN", said)
    draft.spell = draft.spell.but(cn=cn)
    lores = [text_at(lore) for lore in list_at(system, "lore", "value")]
    only_lore = lores[0] if len(lores) == 1 else ""
    draft.read_lore(
        text_at(system, "lore", "chosen") or text_at(system, "lore", "value") or only_lore
    )
    if value_at(system, "memorized", "value") is False:
        draft.add_tag("grimoire")
    draft.add_named_tag("skill", text_at(system, "skill", "value"))
    draft.add_named_tag("wind", text_at(system, "wind", "value"))


def _read_prayer_fields(draft: SpellDraft, system: Any) -> None:
    if fold(text_at(system, "type", "value")) == "miracle":
        draft.add_tag("miracle")
    if value_at(system, "damage", "addSL") is True:
        draft.add_tag("addsl")
    draft.add_named_tag("god", text_at(system, "god", "value"))


def _changes(draft: SpellDraft, item: Document) -> Changes:
    """What a spell's effects add to characteristics or Movement. Scripts are never run."""
    changes = []
    for effect in documents_at(item, "effects"):
        for change in changes_of(effect):
            key, amount = key_added_to(change), number_at(change, "value")
            if amount and key in (*CHARACTERISTICS, "move"):
                changes.append((MOVEMENT if key == "move" else key, amount))
    return tuple(cut_to(_MOST_CHANGES, changes, "its list of changes", draft.warn))
