"""FIELD=VALUE: the fields that every game has, and the functions that make a game's own."""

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
from wfrp_tracker.model.refusal import MAX_PLACE, Refusal
from wfrp_tracker.model.text import family, in_quotes, squash

# Gives the combatant with a field set from its text.
Put = Callable[[Combatant, str], Combatant]
# Gives a field's present number, if it has one.
Number = Callable[[Combatant], int | None]
# Gives the combatant with so much added to a field, unless there is nothing to add to.
Shift = Callable[[Combatant, int], Combatant | None]


def shift_by_putting(put: Put, now: Number) -> Shift:
    """The way to add to a field: read its number, add, and put the sum back."""

    def shift(combatant: Combatant, by: int) -> Combatant | None:
        number = now(combatant)
        return None if number is None else put(combatant, str(number + by))

    return shift


def number_field(key: str, label: str, put: Put, now: Number, group: str) -> Field:
    """A field that holds a number, to which a signed value is added."""
    return Field(
        key,
        label,
        put,
        lambda combatant: number_or_blank(now(combatant)),
        group,
        shift=shift_by_putting(put, now),
    )


def attribute_field(key: str, label: str, attribute: str) -> Field:
    """A field for a number that is an attribute of the combatant, such as `advantage`."""

    def put(combatant: Combatant, text: str) -> Combatant:
        return combatant.but(**{attribute: optional_number(text, label) or 0})

    field = number_field(key, label, put, attrgetter(attribute), "Now")
    return field._replace(
        get=lambda combatant: number_or_blank(getattr(combatant, attribute) or None)
    )


def counter_field(key: str) -> Field:
    """A field for one of the counters that `count` keeps, such as Corruption."""

    def put(combatant: Combatant, text: str) -> Combatant:
        return combatant.but(
            counters=with_count(combatant.counters, key, optional_number(text, key.title()) or 0)
        )

    field = number_field(
        key, key.title(), put, lambda combatant: combatant.counters.get(key, 0), "Magic"
    )
    return field._replace(get=lambda combatant: number_or_blank(combatant.counters.get(key)))


def put_wounds(combatant: Combatant, text: str) -> Combatant:
    """The combatant with so many Wounds left. If the full number is unknown, it is that too."""
    now, full = optional_number(text, "Wounds", high=9999), combatant.profile.max_wounds
    if now is None or full is None:
        return with_profile(combatant, max_wounds=full if now is None else now).but(lost=0)
    if now > full:
        raise Refusal(
            f"{combatant.name} has {full} Wounds when whole: raise that too, with w={now}."
        )
    return combatant.but(lost=full - now)


shift_wounds = shift_by_putting(put_wounds, attrgetter("wounds"))


def _characteristic_field(key: str, about: Characteristic, skills: Mapping[str, Skill]) -> Field:
    """A characteristic's field. Adding to it moves the skills based on it too."""

    def put(combatant: Combatant, text: str) -> Combatant:
        score = optional_number(text, about.short)
        scores = with_entry(combatant.profile.characteristics, key, score, score is not None)
        return with_profile(combatant, characteristics=scores)

    def shift(combatant: Combatant, by: int) -> Combatant | None:
        if key not in combatant.profile.characteristics:
            return None
        moved = {
            name: max(0, combatant.profile.skills[name] + by)
            for name in skills_based_on(combatant, key, skills)
        }
        combatant = with_profile(combatant, skills=combatant.profile.skills | moved)
        return put(combatant, str(combatant.profile.characteristics[key] + by))

    def get(combatant: Combatant) -> str:
        return number_or_blank(combatant.profile.characteristics.get(key))

    return Field(key, about.short, put, get, "Profile", shift=shift)


def skills_based_on(
    combatant: Combatant, characteristic: str, skills: Mapping[str, Skill]
) -> list[str]:
    """The names of the combatant's own skills that are based on that characteristic."""
    return [
        name
        for name in combatant.profile.skills
        if family(name) in skills and skills[family(name)].characteristic == characteristic
    ]


def _armour_field(key: str, label: str, *locations: Location, group: str = "") -> Field:
    """A field for the AP of these locations. Setting it also mends the armour there."""

    def with_armour(combatant: Combatant, points: Mapping[Location, int]) -> Combatant:
        armour = {**combatant.profile.armour, **points}
        return with_profile(combatant, armour={where: ap for where, ap in armour.items() if ap > 0})

    def put(combatant: Combatant, text: str) -> Combatant:
        combatant = with_armour(
            combatant, dict.fromkeys(locations, optional_number(text, "AP", 0, 99) or 0)
        )
        return combatant.but(
            armour_lost={at: n for at, n in combatant.armour_lost.items() if at not in locations}
        )

    def get(combatant: Combatant) -> str:
        if locations[1:] or locations[0] not in combatant.profile.armour:
            return ""
        return str(
            max(
                0,
                combatant.profile.armour[locations[0]] - combatant.armour_lost.get(locations[0], 0),
            )
        )

    def shift(combatant: Combatant, by: int) -> Combatant:
        return with_armour(
            combatant, {at: min(99, combatant.profile.armour.get(at, 0) + by) for at in locations}
        )

    return Field(key, label, put, get, group, shift=shift)


def _short_label(location: Location) -> str:
    return location.replace("left", "l").replace("right", "r").title()


def put_skill(combatant: Combatant, name: str, text: str, known: Iterable[str]) -> Combatant:
    """The combatant with that total for a skill; or, for a blank, without the skill."""
    name = checked_name(name.replace("_", " "), "A skill's name")
    name = next((each for each in known if squash(each) == squash(name)), titled(name))
    total = optional_number(text, name)
    return with_profile(
        combatant, skills=with_entry(combatant.profile.skills, name, total, total is not None)
    )


def skill_field(key: str, name: str, known: Mapping[str, Skill]) -> Field:
    """A skill's field. Adding to an untrained one starts from its characteristic."""

    def put(combatant: Combatant, text: str) -> Combatant:
        return put_skill(combatant, name, text, known)

    def total(combatant: Combatant) -> int | None:
        own, rests_on = trained_total(combatant, name), known.get(titled(family(name)))
        untrained = (
            combatant.profile.characteristics.get(rests_on.characteristic) if rests_on else None
        )
        return own[1] if own else untrained

    return Field(key, name, put, shift=shift_by_putting(put, total))


def list_field(
    key: str, put_one: Put, items: Callable[[Combatant], Iterable[str]], hint: str
) -> Field:
    """A field that replaces a whole list of the profile, such as its `weapons`."""

    def put(combatant: Combatant, text: str) -> Combatant:
        combatant = with_profile(combatant, **{key: type(getattr(combatant.profile, key))()})
        for item in items_in(text):
            combatant = put_one(combatant, item)
        return combatant

    return Field(
        key,
        key.title(),
        put,
        lambda combatant: as_a_list(items(combatant)),
        "Lists",
        hint,
        wordy=True,
    )


def put_note(combatant: Combatant, text: str) -> Combatant:
    """The combatant with one more note."""
    return (
        with_profile(combatant, notes=(*combatant.profile.notes, text.strip()))
        if text.strip()
        else combatant
    )


def put_notes(combatant: Combatant, text: str) -> Combatant:
    """The combatant with these notes in place of their own. A `¶` parts them."""
    return with_profile(
        combatant, notes=tuple(note.strip() for note in text.split("¶") if note.strip())
    )


def common_fields(
    characteristics: Mapping[str, Characteristic],
    skills: Mapping[str, Skill],
    abilities: Registry,
    weapons_hint: str,
) -> list[Field]:
    """The fields that a combatant has in every game."""

    def put_listed_skill(combatant: Combatant, text: str) -> Combatant:
        name, total = name_and_number(text)
        if not total:
            raise Refusal(f"The skill {in_quotes(text)} needs its total, as in Dodge 45.")
        return put_skill(combatant, name, total, skills)

    def skill_list(combatant: Combatant) -> list[str]:
        return [f"{name} {total}" for name, total in combatant.profile.skills.items()]

    def put_armour(combatant: Combatant, text: str) -> Combatant:
        return put_piece(combatant, text) if ":" in text else all_over.put(combatant, text)

    weapon, trait, talent = (
        partial(put, abilities=abilities) for put in (put_weapon, put_trait, put_talent)
    )
    sides, all_over = ("foe", "pc", "ally"), _armour_field("ap", "All", *LOCATIONS, group="Armour")
    return [
        Field(
            "name",
            "Name",
            lambda combatant, text: combatant.but(name=checked_name(text)),
            lambda combatant: combatant.name,
            "Who",
            wordy=True,
        ),
        Field(
            "side",
            "Side",
            lambda combatant, text: with_profile(
                combatant, side=one_of(text or "foe", "The side", sides)
            ),
            lambda combatant: combatant.side,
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
            "weapons",
            weapon,
            lambda combatant: [w.as_typed for w in combatant.profile.weapons],
            weapons_hint,
        ),
        list_field(
            "pieces",
            put_piece,
            lambda combatant: [p.as_typed for p in combatant.profile.pieces],
            "of armour: Helm:2:head:metal",
        ),
        list_field("skills", put_listed_skill, skill_list, "Dodge 45; Climb 38"),
        list_field(
            "traits",
            trait,
            lambda combatant: combatant.profile.trait_names,
            "Night Vision; Ambidextrous",
        ),
        Field(
            "notes",
            "Notes",
            put_notes,
            lambda combatant: " ¶ ".join(combatant.profile.notes),
            "Lists",
            wordy=True,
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
            lambda combatant, text: combatant.but(
                initiative=optional_number(text, "Initiative", -99)
            ),
            lambda combatant: number_or_blank(combatant.initiative),
            "Now",
        ),
        Field(
            "place",
            "Place",
            lambda c, text: c.but(place=optional_number(text, "A place", -MAX_PLACE, MAX_PLACE)),
            lambda c: number_or_blank(c.place),
        ),
        Field(
            "alias",
            "Alias",
            lambda combatant, text: combatant.but(
                alias=text.strip() and checked_name(text, "An alias")
            ),
            lambda combatant: combatant.alias,
            "Players",
            "Hooded figure (what the players see)",
            wordy=True,
        ),
        Field(
            "secret",
            "Secret",
            lambda combatant, text: with_secrecy(combatant, yes_or_no(text, "Secret")),
            lambda combatant: "yes" if is_meant_to_be_secret(combatant) else "no",
            "Players",
            choices=("no", "yes"),
        ),
        Field(
            "arrives",
            "Arrives in round",
            lambda combatant, text: arriving_in_round(
                combatant, optional_number(text, "The round", high=999) or 0
            ),
            lambda combatant: number_or_blank(combatant.arrives or None),
            "Due",
        ),
        *(skill_field(squash(name), name, skills) for name in skills),
    ]


def point_field(key: str) -> Field:
    """A field for points such as Fortune. The most that it has held is the full number."""

    def put(combatant: Combatant, text: str) -> Combatant:
        points = optional_number(text, key.title(), high=99)
        most = max(points or 0, combatant.profile.points.get(key, 0))
        combatant = with_profile(
            combatant, points=with_entry(combatant.profile.points, key, most, points is not None)
        )
        return combatant.but(points=with_entry(combatant.points, key, points, points is not None))

    return number_field(
        key, key.title(), put, lambda combatant: combatant.points.get(key), "Points"
    )


MINION = Field(
    "minion",
    "Minion",
    lambda combatant, text: with_profile(combatant, minion=yes_or_no(text, "Minion")),
    lambda combatant: "yes" if combatant.profile.minion else "no",
    "Build",
    choices=("no", "yes"),
)
