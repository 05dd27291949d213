"""FIELD=VALUE: the fields that every game has, and the makings of a game's own."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from operator import attrgetter

from wfrp_tracker.engine.abilities.registry import Registry
from wfrp_tracker.engine.combat.combatant_state import (
    arriving_in_round,
    is_meant_to_be_secret,
    with_secrecy,
)
from wfrp_tracker.engine.combat.target_numbers import trained_total
from wfrp_tracker.engine.notation.traits import put_talent, put_trait
from wfrp_tracker.engine.notation.values import (
    PAIRS_OF_LIMBS,
    SHORT_LOCATIONS,
    as_a_list,
    checked_name,
    items_in,
    name_and_number,
    number_or_blank,
    one_of,
    optional_number,
    titled,
    with_entry,
    with_profile,
    yes_or_no,
)
from wfrp_tracker.engine.notation.weapons import put_piece, put_weapon
from wfrp_tracker.engine.rulebook import Characteristic, Field, Skill
from wfrp_tracker.engine.scene import with_count
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import LOCATIONS, Location
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import family, in_quotes, squash

# Gives the combatant with a field set from its text.
Put = Callable[[Combatant, str], Combatant]
# Gives a field's present number, if it has one.
Number = Callable[[Combatant], int | None]
# Gives the combatant with so much added to a field, unless there is nothing to add to.
Shift = Callable[[Combatant, int], Combatant | None]


def shift_by_putting(put: Put, now: Number) -> Shift:
    """The way to add to a field: read its number, add, and put the sum back."""

    def shift(c: Combatant, by: int) -> Combatant | None:
        number = now(c)
        return None if number is None else put(c, str(number + by))

    return shift


def number_field(key: str, label: str, put: Put, now: Number, group: str) -> Field:
    """A field that holds a number, to which a signed value is added."""
    return Field(
        key, label, put, lambda c: number_or_blank(now(c)), group, shift=shift_by_putting(put, now)
    )


def attribute_field(key: str, label: str, attribute: str) -> Field:
    """A field for a number that is an attribute of the combatant, such as `advantage`."""

    def put(c: Combatant, text: str) -> Combatant:
        return c.but(**{attribute: optional_number(text, label) or 0})

    field = number_field(key, label, put, attrgetter(attribute), "Now")
    return field._replace(get=lambda c: number_or_blank(getattr(c, attribute) or None))


def counter_field(key: str) -> Field:
    """A field for one of the counters that `count` keeps, such as Corruption."""

    def put(c: Combatant, text: str) -> Combatant:
        return c.but(counters=with_count(c.counters, key, optional_number(text, key.title()) or 0))

    field = number_field(key, key.title(), put, lambda c: c.counters.get(key, 0), "Magic")
    return field._replace(get=lambda c: number_or_blank(c.counters.get(key)))


def put_wounds(c: Combatant, text: str) -> Combatant:
    """The combatant with so many Wounds left. If the full number is unknown, it is that too."""
    now, full = optional_number(text, "Wounds", high=9999), c.profile.max_wounds
    if now is None or full is None:
        return with_profile(c, max_wounds=full if now is None else now).but(lost=0)
    if now > full:
        raise Refusal(f"{c.name} has {full} Wounds when whole: raise that too, with w={now}.")
    return c.but(lost=full - now)


shift_wounds = shift_by_putting(put_wounds, attrgetter("wounds"))


def _characteristic_field(key: str, about: Characteristic, skills: Mapping[str, Skill]) -> Field:
    """A characteristic's field. Adding to it moves the skills based on it too."""

    def put(c: Combatant, text: str) -> Combatant:
        score = optional_number(text, about.short)
        scores = with_entry(c.profile.characteristics, key, score, score is not None)
        return with_profile(c, characteristics=scores)

    def shift(c: Combatant, by: int) -> Combatant | None:
        if key not in c.profile.characteristics:
            return None
        moved = {
            name: max(0, c.profile.skills[name] + by) for name in skills_based_on(c, key, skills)
        }
        c = with_profile(c, skills=c.profile.skills | moved)
        return put(c, str(c.profile.characteristics[key] + by))

    def get(c: Combatant) -> str:
        return number_or_blank(c.profile.characteristics.get(key))

    return Field(key, about.short, put, get, "Profile", shift=shift)


def skills_based_on(c: Combatant, characteristic: str, skills: Mapping[str, Skill]) -> list[str]:
    """The names of the combatant's own skills that are based on that characteristic."""
    return [
        name
        for name in c.profile.skills
        if family(name) in skills and skills[family(name)].characteristic == characteristic
    ]


def _armour_field(key: str, label: str, *locations: Location, group: str = "") -> Field:
    """A field for the AP of these locations. Setting it also mends the armour there."""

    def with_armour(c: Combatant, points: Mapping[Location, int]) -> Combatant:
        armour = {**c.profile.armour, **points}
        return with_profile(c, armour={where: ap for where, ap in armour.items() if ap > 0})

    def put(c: Combatant, text: str) -> Combatant:
        c = with_armour(c, dict.fromkeys(locations, optional_number(text, "AP", 0, 99) or 0))
        return c.but(armour_lost={at: n for at, n in c.armour_lost.items() if at not in locations})

    def get(c: Combatant) -> str:
        if locations[1:] or locations[0] not in c.profile.armour:
            return ""
        return str(max(0, c.profile.armour[locations[0]] - c.armour_lost.get(locations[0], 0)))

    def shift(c: Combatant, by: int) -> Combatant:
        return with_armour(c, {at: min(99, c.profile.armour.get(at, 0) + by) for at in locations})

    return Field(key, label, put, get, group, shift=shift)


def _short_label(location: Location) -> str:
    return location.replace("left", "l").replace("right", "r").title()


def put_skill(c: Combatant, name: str, text: str, known: Iterable[str]) -> Combatant:
    """The combatant with that total for a skill; or, for a blank, without the skill."""
    name = checked_name(name.replace("_", " "), "A skill's name")
    name = next((each for each in known if squash(each) == squash(name)), titled(name))
    total = optional_number(text, name)
    return with_profile(c, skills=with_entry(c.profile.skills, name, total, total is not None))


def skill_field(key: str, name: str, known: Mapping[str, Skill]) -> Field:
    """A skill's field. Adding to an untrained one starts from its characteristic."""

    def put(c: Combatant, text: str) -> Combatant:
        return put_skill(c, name, text, known)

    def total(c: Combatant) -> int | None:
        own, rests_on = trained_total(c, name), known.get(titled(family(name)))
        untrained = c.profile.characteristics.get(rests_on.characteristic) if rests_on else None
        return own[1] if own else untrained

    return Field(key, name, put, shift=shift_by_putting(put, total))


def list_field(
    key: str, put_one: Put, items: Callable[[Combatant], Iterable[str]], hint: str
) -> Field:
    """A field that replaces a whole list of the profile, such as its `weapons`."""

    def put(c: Combatant, text: str) -> Combatant:
        c = with_profile(c, **{key: type(getattr(c.profile, key))()})
        for item in items_in(text):
            c = put_one(c, item)
        return c

    return Field(key, key.title(), put, lambda c: as_a_list(items(c)), "Lists", hint, wordy=True)


def put_note(c: Combatant, text: str) -> Combatant:
    return with_profile(c, notes=(*c.profile.notes, text.strip())) if text.strip() else c


def put_notes(c: Combatant, text: str) -> Combatant:
    return with_profile(c, notes=tuple(note.strip() for note in text.split("¶") if note.strip()))


def common_fields(
    characteristics: Mapping[str, Characteristic],
    skills: Mapping[str, Skill],
    abilities: Registry,
    weapons_hint: str,
) -> list[Field]:
    """The fields that a combatant has in every game."""

    def put_listed_skill(c: Combatant, text: str) -> Combatant:
        name, total = name_and_number(text)
        if not total:
            raise Refusal(f"The skill {in_quotes(text)} needs its total, as in Dodge 45.")
        return put_skill(c, name, total, skills)

    def skill_list(c: Combatant) -> list[str]:
        return [f"{name} {total}" for name, total in c.profile.skills.items()]

    def put_armour(c: Combatant, text: str) -> Combatant:
        return put_piece(c, text) if ":" in text else all_over.put(c, text)

    weapon, trait, talent = (
        partial(put, abilities=abilities) for put in (put_weapon, put_trait, put_talent)
    )
    sides, all_over = ("foe", "pc", "ally"), _armour_field("ap", "All", *LOCATIONS, group="Armour")
    return [
        Field(
            "name",
            "Name",
            lambda c, text: c.but(name=checked_name(text)),
            lambda c: c.name,
            "Who",
            wordy=True,
        ),
        Field(
            "side",
            "Side",
            lambda c, text: with_profile(c, side=one_of(text or "foe", "The side", sides)),
            lambda c: c.side,
            "Who",
            choices=sides,
        ),
        *(_characteristic_field(key, about, skills) for key, about in characteristics.items()),
        all_over,
        *(
            _armour_field(f"ap.{key}", _short_label(name), name, group="Armour")
            for key, name in SHORT_LOCATIONS.items()
        ),
        *(_armour_field(f"ap.{key}", key.title(), *both) for key, both in PAIRS_OF_LIMBS.items()),
        list_field(
            "weapons", weapon, lambda c: [w.as_typed for w in c.profile.weapons], weapons_hint
        ),
        list_field(
            "pieces",
            put_piece,
            lambda c: [p.as_typed for p in c.profile.pieces],
            "of armour: Helm:2:head:metal",
        ),
        list_field("skills", put_listed_skill, skill_list, "Dodge 45; Climb 38"),
        list_field("traits", trait, lambda c: c.profile.trait_names, "Night Vision; Ambidextrous"),
        Field(
            "notes", "Notes", put_notes, lambda c: " ¶ ".join(c.profile.notes), "Lists", wordy=True
        ),
        Field("weapon", "Weapon", weapon, wordy=True),
        Field("skill", "Skill", put_listed_skill, wordy=True),
        Field("trait", "Trait", trait, wordy=True),
        Field("talent", "Talent", talent, wordy=True),
        Field("armour", "Armour", put_armour, wordy=True, shift=all_over.shift),
        Field("note", "Note", put_note, wordy=True),
        Field(
            "init",
            "Init",
            lambda c, text: c.but(initiative=optional_number(text, "Initiative", -99)),
            lambda c: number_or_blank(c.initiative),
            "Now",
        ),
        Field(
            "alias",
            "Alias",
            lambda c, text: c.but(alias=text.strip() and checked_name(text, "An alias")),
            lambda c: c.alias,
            "Players",
            "Hooded figure (what the players see)",
            wordy=True,
        ),
        Field(
            "secret",
            "Secret",
            lambda c, text: with_secrecy(c, yes_or_no(text, "Secret")),
            lambda c: "yes" if is_meant_to_be_secret(c) else "no",
            "Players",
            choices=("no", "yes"),
        ),
        Field(
            "arrives",
            "Arrives in round",
            lambda c, text: arriving_in_round(c, optional_number(text, "The round", high=999) or 0),
            lambda c: number_or_blank(c.arrives or None),
            "Due",
        ),
        *(skill_field(squash(name), name, skills) for name in skills),
    ]


def point_field(key: str) -> Field:
    """A field for points such as Fortune. The most that it has held is the full number."""

    def put(c: Combatant, text: str) -> Combatant:
        points = optional_number(text, key.title(), high=99)
        most = max(points or 0, c.profile.points.get(key, 0))
        c = with_profile(c, points=with_entry(c.profile.points, key, most, points is not None))
        return c.but(points=with_entry(c.points, key, points, points is not None))

    return number_field(key, key.title(), put, lambda c: c.points.get(key), "Points")


MINION = Field(
    "minion",
    "Minion",
    lambda c, text: with_profile(c, minion=yes_or_no(text, "Minion")),
    lambda c: "yes" if c.profile.minion else "no",
    "Build",
    choices=("no", "yes"),
)
