"""The fields that only a WFRP combatant has."""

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


def _put_full_wounds(c: Combatant, text: str) -> Combatant:
    """The Wounds left stay as they are, as far as they fit."""
    full = optional_number(text, "Wounds", high=9999)
    if full is None:
        return with_profile(c, max_wounds=None)
    lost = min(c.lost, full) if c.wounds is None else max(0, full - c.wounds)
    return with_profile(c, max_wounds=full).but(lost=lost)


SPELL_READER = TagReader(
    ABILITIES, CHARACTERISTICS, SKILLS, CORE, SPELL_TAGS, {key: ("lore", key) for key in LORES}
)
_LORE_AS_A_SKILL = skill_field("lore", "Lore", SKILLS)
_WITH_A_LORE = "Arcane Magic"


def _put_lore(c: Combatant, text: str) -> Combatant:
    """A number is the Lore skill, and a word the Lore of its magic."""
    if re.fullmatch(r"[+-]?[0-9]*", fold(text).strip()) and (text.strip() or not _lore(c)):
        return _LORE_AS_A_SKILL.put(c, text)
    traits = {name: n for name, n in c.profile.traits.items() if family(name) != _WITH_A_LORE}
    if (
        (key := key_of(text)) not in LORES
        and (close := close_matches(key, LORES))
        and not text.istitle()
    ):
        raise Refusal(f"Is it the Lore of {close[0].title()}? For one of your own, use a capital.")
    name = key.title() if key in LORES else text
    c = with_profile(c, traits=traits)
    return put_trait(c, f"{_WITH_A_LORE}:{name}", ABILITIES) if key else c


def _lore(c: Combatant) -> str:
    return ", ".join(detail_of(name) for name in c.profile.traits if family(name) == _WITH_A_LORE)


FIELDS = [
    number_field(
        "m",
        "M",
        lambda c, text: with_profile(c, movement=optional_number(text, "Movement", high=99)),
        lambda c: c.profile.movement,
        "Profile",
    ),
    *common_fields(CHARACTERISTICS, SKILLS, ABILITIES, "Axe:SB+4; Bow:7:ranged:range50"),
    number_field("w", "W", _put_full_wounds, lambda c: c.profile.max_wounds, "Profile"),
    Field(
        "wounds",
        "Wounds",
        put_wounds,
        lambda c: number_or_blank(c.wounds) if c.lost else "",
        "Now",
        shift=shift_wounds,
    ),
    attribute_field("adv", "Adv", "advantage"),
    attribute_field("crits", "Crits", "critical_wounds")._replace(
        put=lambda c, text: c.with_critical_wounds(optional_number(text, "Crits") or 0)
    ),
    *(point_field(key) for key in POINTS),
    *spell_fields("spell", SPELL_READER, "a name from the library; Lash:3:missile3"),
    *spell_fields("prayer", SPELL_READER, "Valour:ws+10:rounds6"),
    _LORE_AS_A_SKILL._replace(put=_put_lore, get=_lore, group="Magic", hint="fire"),
    counter_field("sin"),
    counter_field("corruption"),
    Field(
        "size",
        "Size",
        lambda c, text: with_profile(c, size=one_of(text or "average", "Size", SIZES)),
        lambda c: c.profile.size,
        "Build",
        choices=SIZES,
    ),
    MINION,
]
