"""The fields of a Dark Heresy combatant, which `add` and `set` take as `NAME=VALUE`."""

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
from wfrp_tracker.games.dark_heresy.rules.conditions import CONDITIONS
from wfrp_tracker.games.dark_heresy.rules.data import CHARACTERISTICS, SIZE_NAMES, SKILLS
from wfrp_tracker.games.dark_heresy.rules.movement import PACES
from wfrp_tracker.games.dark_heresy.rules.powers import POWER_TAGS
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import in_quotes
from wfrp_tracker.model.vocabulary import number_in

_PSY_RATING = "Psy Rating"


def _put_max_wounds(combatant: Combatant, text: str) -> Combatant:
    return with_profile(combatant, max_wounds=optional_number(text, "Wounds", high=9999))


def _put_move(combatant: Combatant, text: str) -> Combatant:
    parts = text.split("/") if text else []
    if parts and len(parts) != len(PACES):
        raise Refusal(f"Movement is half/full/charge/run, such as 3/6/9/18, not {in_quotes(text)}.")
    rates = tuple(number_in(part, "Movement") for part in parts)
    return with_profile(combatant, move_rates=rates or None)


def _put_ammo(combatant: Combatant, text: str) -> Combatant:
    """Set the rounds left in their first gun that has a clip. With no number, it is full."""
    gun = next((gun for gun in guns.guns_of(combatant) if gun.qualities.get("clip")), None)
    if gun is None:
        raise Refusal(f"{combatant.name} has no gun with a clip, such as clip30.")
    clip = gun.qualities["clip"] or 0
    left = optional_number(text, f"The rounds in the {gun.name}", 0, clip)
    fired = 0 if left is None else clip - left
    return combatant.but(marks=with_count(combatant.marks, guns.fired_mark(gun), fired))


def _put_psy_rating(combatant: Combatant, text: str) -> Combatant:
    rating = optional_number(text, _PSY_RATING, 0, 10)
    traits = with_entry(combatant.profile.traits, _PSY_RATING, rating, bool(rating))
    return with_profile(combatant, traits=traits)


def _put_size(combatant: Combatant, text: str) -> Combatant:
    name = one_of(text or "average", "Size", SIZE_NAMES.values())
    size = next(size for size in SIZE_NAMES if SIZE_NAMES[size] == name)
    return with_profile(combatant, size=size)


POWER_READER = TagReader(ABILITIES, CHARACTERISTICS, SKILLS, CONDITIONS, POWER_TAGS)
FIELDS = [
    *common_fields(
        CHARACTERISTICS, SKILLS, ABILITIES, "Sword:1d10+SB; Gun:1d10+3:semi3:auto10:clip30:pen2"
    ),
    number_field(
        "w", "W", _put_max_wounds, lambda combatant: combatant.profile.max_wounds, "Profile"
    ),
    Field("wounds", "Wounds", put_wounds, shift=shift_wounds),
    *spell_fields("power", POWER_READER, "Needle:14:damage=1d10+wpb:overbleed5"),
    number_field(
        "psy",
        "Psy",
        _put_psy_rating,
        lambda combatant: combatant.profile.traits.get(_PSY_RATING),
        "Magic",
    ),
    counter_field("corruption"),
    counter_field("xp"),
    counter_field("insanity"),
    point_field("fate"),
    Field("ammo", "Ammo", _put_ammo),
    Field(
        "size",
        "Size",
        _put_size,
        lambda combatant: SIZE_NAMES[combatant.profile.size],
        "Build",
        choices=tuple(SIZE_NAMES.values()),
    ),
    MINION,
    attribute_field("damage", "Damage", "lost"),
    Field(
        "move",
        "Move",
        _put_move,
        lambda combatant: "/".join(map(str, combatant.profile.move_rates or ())),
        "Build",
        "3/6/9/18",
    ),
]
