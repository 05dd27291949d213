"""FIELD=VALUE: the fields that every game has, and the makings of a game's own."""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import LOCATIONS, Location
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import family, quoted, squash
from wfrp_tracker.rules.changes import due_in, is_meant_to_be_secret, with_secrecy
from wfrp_tracker.rules.rulebook import Characteristic, Field, Skill
from wfrp_tracker.rules.scene import with_count
from wfrp_tracker.rules.targets import trained_total
from wfrp_tracker.rules.verbs.list_fields import (
    Put,
    put_note,
    put_notes,
    put_piece,
    put_talent,
    put_trait,
    put_weapon,
    whole_list,
    with_entry,
    with_profile,
)
from wfrp_tracker.rules.verbs.values import (
    PAIRS_OF_LIMBS,
    SHORT_LOCATIONS,
    blank,
    checked_name,
    name_and_number,
    one_of,
    optional,
    titled,
    yes_or_no,
)

Number = Callable[[Combatant], int | None]
Shift = Callable[[Combatant, int], Combatant | None]


def adding(put: Put, now: Number) -> Shift:
    def shift(c: Combatant, by: int) -> Combatant | None:
        number = now(c)
        return None if number is None else put(c, str(number + by))

    return shift


def number_field(key: str, label: str, put: Put, now: Number, group: str) -> Field:
    return Field(key, label, put, lambda c: blank(now(c)), group, shift=adding(put, now))


def counter(key: str, label: str, attribute: str) -> Field:
    def put(c: Combatant, text: str) -> Combatant:
        return c.but(**{attribute: optional(text, label) or 0})

    field = number_field(key, label, put, attrgetter(attribute), "Now")
    return field._replace(get=lambda c: blank(getattr(c, attribute) or None))


def tally(key: str) -> Field:
    """One of the counters of `count`, with a field of its own."""

    def put(c: Combatant, text: str) -> Combatant:
        return c.but(counters=with_count(c.counters, key, optional(text, key.title()) or 0))

    field = number_field(key, key.title(), put, lambda c: c.counters.get(key, 0), "Magic")
    return field._replace(get=lambda c: blank(c.counters.get(key)))


def put_wounds(c: Combatant, text: str) -> Combatant:
    now, full = optional(text, "Wounds", high=9999), c.profile.max_wounds
    if now is None or full is None:
        return with_profile(c, max_wounds=full if now is None else now).but(lost=0)
    if now > full:
        raise Refusal(f"{c.name} has {full} Wounds when whole: raise that too, with w={now}.")
    return c.but(lost=full - now)


shift_wounds = adding(put_wounds, attrgetter("wounds"))


def _characteristic(key: str, about: Characteristic, skills: Mapping[str, Skill]) -> Field:
    def put(c: Combatant, text: str) -> Combatant:
        score = optional(text, about.short)
        scores = with_entry(c.profile.characteristics, key, score, score is not None)
        return with_profile(c, characteristics=scores)

    def shift(c: Combatant, by: int) -> Combatant | None:
        if key not in c.profile.characteristics:
            return None
        moved = {name: max(0, c.profile.skills[name] + by) for name in resting_on(c, key, skills)}
        c = with_profile(c, skills=c.profile.skills | moved)
        return put(c, str(c.profile.characteristics[key] + by))

    def get(c: Combatant) -> str:
        return blank(c.profile.characteristics.get(key))

    return Field(key, about.short, put, get, "Profile", shift=shift)


def resting_on(c: Combatant, characteristic: str, skills: Mapping[str, Skill]) -> list[str]:
    return [
        name
        for name in c.profile.skills
        if family(name) in skills and skills[family(name)].characteristic == characteristic
    ]


def _armour(key: str, label: str, *locations: Location, group: str = "") -> Field:
    def with_armour(c: Combatant, points: Mapping[Location, int]) -> Combatant:
        armour = {**c.profile.armour, **points}
        return with_profile(c, armour={where: ap for where, ap in armour.items() if ap > 0})

    def put(c: Combatant, text: str) -> Combatant:
        c = with_armour(c, dict.fromkeys(locations, optional(text, "AP", 0, 99) or 0))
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
    name = checked_name(name.replace("_", " "), "A skill's name")
    name = next((each for each in known if squash(each) == squash(name)), titled(name))
    total = optional(text, name)
    return with_profile(c, skills=with_entry(c.profile.skills, name, total, total is not None))


def skill_field(key: str, name: str, known: Mapping[str, Skill]) -> Field:
    def put(c: Combatant, text: str) -> Combatant:
        return put_skill(c, name, text, known)

    def total(c: Combatant) -> int | None:
        own, rests_on = trained_total(c, name), known.get(titled(family(name)))
        untrained = c.profile.characteristics.get(rests_on.characteristic) if rests_on else None
        return own[1] if own else untrained

    return Field(key, name, put, shift=adding(put, total))


def common_fields(
    characteristics: Mapping[str, Characteristic], skills: Mapping[str, Skill], weapons_hint: str
) -> list[Field]:
    def put_listed_skill(c: Combatant, text: str) -> Combatant:
        name, total = name_and_number(text)
        if not total:
            raise Refusal(f"The skill {quoted(text)} needs its total, as in Dodge 45.")
        return put_skill(c, name, total, skills)

    def skill_list(c: Combatant) -> list[str]:
        return [f"{name} {total}" for name, total in c.profile.skills.items()]

    def put_armour(c: Combatant, text: str) -> Combatant:
        return put_piece(c, text) if ":" in text else all_over.put(c, text)

    sides, all_over = ("foe", "pc", "ally"), _armour("ap", "All", *LOCATIONS, group="Armour")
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
        *(_characteristic(key, about, skills) for key, about in characteristics.items()),
        all_over,
        *(
            _armour(f"ap.{key}", _short_label(name), name, group="Armour")
            for key, name in SHORT_LOCATIONS.items()
        ),
        *(_armour(f"ap.{key}", key.title(), *both) for key, both in PAIRS_OF_LIMBS.items()),
        whole_list(
            "weapons", put_weapon, lambda c: [w.as_typed for w in c.profile.weapons], weapons_hint
        ),
        whole_list(
            "pieces",
            put_piece,
            lambda c: [p.as_typed for p in c.profile.pieces],
            "of armour: Helm:2:head:metal",
        ),
        whole_list("skills", put_listed_skill, skill_list, "Dodge 45; Climb 38"),
        whole_list(
            "traits", put_trait, lambda c: c.profile.trait_names, "Night Vision; Ambidextrous"
        ),
        Field(
            "notes", "Notes", put_notes, lambda c: " ¶ ".join(c.profile.notes), "Lists", wordy=True
        ),
        Field("weapon", "Weapon", put_weapon, wordy=True),
        Field("skill", "Skill", put_listed_skill, wordy=True),
        Field("trait", "Trait", put_trait, wordy=True),
        Field("talent", "Talent", put_talent, wordy=True),
        Field("armour", "Armour", put_armour, wordy=True, shift=all_over.shift),
        Field("note", "Note", put_note, wordy=True),
        Field(
            "init",
            "Init",
            lambda c, text: c.but(initiative=optional(text, "Initiative", -99)),
            lambda c: blank(c.initiative),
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
            lambda c, text: due_in(c, optional(text, "The round", high=999) or 0),
            lambda c: blank(c.arrives or None),
            "Due",
        ),
        *(skill_field(squash(name), name, skills) for name in skills),
    ]


def point_field(key: str) -> Field:
    def put(c: Combatant, text: str) -> Combatant:
        points = optional(text, key.title(), high=99)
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
