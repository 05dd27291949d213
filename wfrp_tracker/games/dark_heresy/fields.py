"""The fields that only a Dark Heresy combatant has."""

from wfrp_tracker.engine.notation.fields import (
    MINION,
    attribute_field,
    common_fields,
    counter_field,
    number_field,
    point_field,
    put_wounds,
    shift_wounds,
)
from wfrp_tracker.engine.notation.spells import spell_fields
from wfrp_tracker.engine.notation.tags import TagReader
from wfrp_tracker.engine.notation.values import one_of, optional_number, with_entry, with_profile
from wfrp_tracker.engine.rulebook import Field
from wfrp_tracker.engine.scene import with_count
from wfrp_tracker.games.dark_heresy.abilities import ABILITIES
from wfrp_tracker.games.dark_heresy.rules import guns
from wfrp_tracker.games.dark_heresy.rules.data import (
    CHARACTERISTICS,
    CONDITIONS,
    MOVE_RATES,
    SIZE_NAMES,
    SKILLS,
)
from wfrp_tracker.games.dark_heresy.rules.powers import POWER_TAGS
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import in_quotes
from wfrp_tracker.model.vocabulary import number_in


def _put_move(c: Combatant, text: str) -> Combatant:
    parts = text.split("/") if text else []
    if parts and len(parts) != len(MOVE_RATES):
        raise Refusal(f"Movement is half/full/charge/run, such as 3/6/9/18, not {in_quotes(text)}.")
    return with_profile(c, move_rates=tuple(number_in(part, "Movement") for part in parts) or None)


def _put_ammo(c: Combatant, text: str) -> Combatant:
    gun = next((each for each in guns.guns_of(c) if each.qualities.get("clip")), None)
    if gun is None:
        raise Refusal(f"{c.name} has no gun with a clip, such as clip30.")
    clip = gun.qualities["clip"] or 0
    left = optional_number(text, f"The rounds in the {gun.name}", 0, clip)
    return c.but(marks=with_count(c.marks, guns.fired(gun), 0 if left is None else clip - left))


def _put_psy(c: Combatant, text: str) -> Combatant:
    rating = optional_number(text, "Psy Rating", 0, 10)
    return with_profile(c, traits=with_entry(c.profile.traits, _PSY, rating, bool(rating)))


def _put_size(c: Combatant, text: str) -> Combatant:
    name = one_of(text or "average", "Size", SIZE_NAMES.values())
    return with_profile(c, size=next(size for size in SIZE_NAMES if SIZE_NAMES[size] == name))


_PSY = "Psy Rating"
POWER_READER = TagReader(ABILITIES, CHARACTERISTICS, SKILLS, CONDITIONS, POWER_TAGS)
FIELDS = [
    *common_fields(
        CHARACTERISTICS, SKILLS, ABILITIES, "Sword:1d10+SB; Gun:1d10+3:semi3:auto10:clip30:pen2"
    ),
    number_field(
        "w",
        "W",
        lambda c, text: with_profile(c, max_wounds=optional_number(text, "Wounds", high=9999)),
        lambda c: c.profile.max_wounds,
        "Profile",
    ),
    Field("wounds", "Wounds", put_wounds, shift=shift_wounds),
    *spell_fields("power", POWER_READER, "Needle:14:damage=1d10+wpb:overbleed5"),
    number_field("psy", "Psy", _put_psy, lambda c: c.profile.traits.get(_PSY), "Magic"),
    counter_field("corruption"),
    counter_field("insanity"),
    point_field("fate"),
    Field("ammo", "Ammo", _put_ammo),
    Field(
        "size",
        "Size",
        _put_size,
        lambda c: SIZE_NAMES[c.profile.size],
        "Build",
        choices=tuple(SIZE_NAMES.values()),
    ),
    MINION,
    attribute_field("damage", "Damage", "lost"),
    Field(
        "move",
        "Move",
        _put_move,
        lambda c: "/".join(map(str, c.profile.move_rates or ())),
        "Build",
        "3/6/9/18",
    ),
]
