"""The fields of a WFRP combatant, as `add`, `set` and the forms know them."""

import re

from wfrp_tracker.engine.notation.fields import (
    MINION,
    attribute_field,
    common_fields,
    counter_field,
    number_field,
    point_field,
    put_wounds,
    shift_wounds,
    skill_field,
)
from wfrp_tracker.engine.notation.spells import spell_fields
from wfrp_tracker.engine.notation.tags import TagReader
from wfrp_tracker.engine.notation.traits import put_trait
from wfrp_tracker.engine.notation.values import (
    number_or_blank,
    one_of,
    optional_number,
    with_profile,
)
from wfrp_tracker.engine.rulebook import Field
from wfrp_tracker.games.wfrp.abilities import ABILITIES
from wfrp_tracker.games.wfrp.rules.condition_table import CORE
from wfrp_tracker.games.wfrp.rules.data import CHARACTERISTICS, POINTS, SKILLS
from wfrp_tracker.games.wfrp.rules.magic.landing import SPELL_TAGS
from wfrp_tracker.games.wfrp.rules.magic.lores import LORES, key_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import SIZES
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import close_matches, detail_of, family, fold


def _put_full_wounds(combatant: Combatant, text: str) -> Combatant:
    """Set the full Wounds. Those that are left stay as they are, as far as they fit."""
    full = optional_number(text, "Wounds", high=9999)
    if full is None:
        return with_profile(combatant, max_wounds=None)
    lost = (
        min(combatant.lost, full) if combatant.wounds is None else max(0, full - combatant.wounds)
    )
    return with_profile(combatant, max_wounds=full).but(lost=lost)


SPELL_READER = TagReader(
    ABILITIES, CHARACTERISTICS, SKILLS, CORE, SPELL_TAGS, {key: ("lore", key) for key in LORES}
)
_LORE_AS_A_SKILL = skill_field("lore", "Lore", SKILLS)
_ARCANE_MAGIC = "Arcane Magic"


def _put_lore(combatant: Combatant, text: str) -> Combatant:
    """Set `lore=`: a number is the Lore skill, and a word the Lore of their magic.

    An empty value clears the Lore of magic if they have one, and otherwise the skill.
    """
    is_a_number_or_empty = re.fullmatch(r"[+-]?[0-9]*", fold(text).strip())
    clears_the_magic = not text.strip() and _lore_of_magic(combatant)
    if is_a_number_or_empty and not clears_the_magic:
        return _LORE_AS_A_SKILL.put(combatant, text)

    key = key_of(text)
    if key not in LORES and not text.istitle() and (close := close_matches(key, LORES)):
        raise Refusal(f"Is it the Lore of {close[0].title()}? For one of your own, use a capital.")
    traits = combatant.profile.traits
    others = {name: level for name, level in traits.items() if family(name) != _ARCANE_MAGIC}
    combatant = with_profile(combatant, traits=others)
    if not key:
        return combatant
    lore = key.title() if key in LORES else text
    return put_trait(combatant, f"{_ARCANE_MAGIC}:{lore}", ABILITIES)


def _lore_of_magic(combatant: Combatant) -> str:
    return ", ".join(
        detail_of(name) for name in combatant.profile.traits if family(name) == _ARCANE_MAGIC
    )


FIELDS = [
    number_field(
        "m",
        "M",
        lambda combatant, text: with_profile(
            combatant, movement=optional_number(text, "Movement", high=99)
        ),
        lambda combatant: combatant.profile.movement,
        "Profile",
    ),
    *common_fields(CHARACTERISTICS, SKILLS, ABILITIES, "Axe:SB+4; Bow:7:ranged:range50"),
    number_field(
        "w", "W", _put_full_wounds, lambda combatant: combatant.profile.max_wounds, "Profile"
    ),
    Field(
        "wounds",
        "Wounds",
        put_wounds,
        lambda combatant: number_or_blank(combatant.wounds) if combatant.lost else "",
        "Now",
        shift=shift_wounds,
    ),
    attribute_field("adv", "Adv", "advantage"),
    attribute_field("crits", "Crits", "critical_wounds")._replace(
        put=lambda combatant, text: combatant.with_critical_wounds(
            optional_number(text, "Crits") or 0
        )
    ),
    *(point_field(key) for key in POINTS),
    *spell_fields("spell", SPELL_READER, "a name from the library; Lash:3:missile3"),
    *spell_fields("prayer", SPELL_READER, "Valour:ws+10:rounds6"),
    _LORE_AS_A_SKILL._replace(put=_put_lore, get=_lore_of_magic, group="Magic", hint="fire"),
    counter_field("sin"),
    counter_field("corruption"),
    counter_field("xp"),
    Field(
        "size",
        "Size",
        lambda combatant, text: with_profile(
            combatant, size=one_of(text or "average", "Size", SIZES)
        ),
        lambda combatant: combatant.profile.size,
        "Build",
        choices=SIZES,
    ),
    MINION,
]
