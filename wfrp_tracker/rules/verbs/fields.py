"""FIELD=VALUE: the fields that every game has, and the makings of a game's own."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.language.words import number_in
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import LOCATIONS, Location
from wfrp_tracker.model.refusal import MAX_NAME, Refusal
from wfrp_tracker.model.text import fold, listed, quoted, split_list, squash
from wfrp_tracker.rules.rulebook import Characteristic, Field, Skill
from wfrp_tracker.rules.verbs.weapons import read_weapon

Put = Callable[[Combatant, str], Combatant]
_SHORT_LOCATIONS: dict[str, Location] = {
    "head": "head",
    "body": "body",
    "larm": "left arm",
    "rarm": "right arm",
    "lleg": "left leg",
    "rleg": "right leg",
}
LOCATION_WORDS: Vocabulary[Location] = Vocabulary(
    {name: name for name in LOCATIONS}, _SHORT_LOCATIONS
)
_YES_NO = {"": False, "no": False, "n": False, "false": False, "off": False, "0": False}
_YES_NO |= {"yes": True, "y": True, "true": True, "on": True, "1": True}


def with_profile(combatant: Combatant, **changes: Any) -> Combatant:
    return combatant.but(profile=combatant.profile.but(**changes))


def checked_name(name: str, what: str = "A name") -> str:
    name = " ".join(name.split())
    if not name:
        raise Refusal(f"{what} cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"{what} may have {MAX_NAME} characters at most; this has {len(name)}.")
    return name


def optional(text: str, what: str, low: int = 0, high: int = 999) -> int | None:
    """A number, or None for a blank or a dash."""
    return None if fold(text) in ("", "-") else number_in(text, what, low, high)


def blank(number: int | None) -> str:
    return "" if number is None else str(number)


def one_of(text: str, what: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    found = [each for each in choices if each == fold(text)] or [
        each for each in choices if text and each.startswith(fold(text))
    ]
    if len(found) != 1:
        raise Refusal(f"{what} must be {listed(choices, 'or')}, not {quoted(text)}.")
    return found[0]


def yes_or_no(text: str, what: str) -> bool:
    if fold(text) not in _YES_NO:
        raise Refusal(f"{what} must be yes or no, not {quoted(text)}.")
    return _YES_NO[fold(text)]


def with_entry(entries: Mapping[str, Any], name: str, value: Any, keep: bool) -> dict[str, Any]:
    """A copy with that entry set or left out, however its name was spelled before."""
    name = next((old for old in entries if squash(old) == squash(name)), name)
    return {key: each for key, each in {**entries, name: value}.items() if keep or key != name}


def counter(key: str, label: str, attribute: str) -> Field:
    return Field(
        key,
        label,
        lambda c, text: c.but(**{attribute: optional(text, label) or 0}),
        lambda c: blank(getattr(c, attribute) or None),
        group="Now",
    )


def put_wounds(c: Combatant, text: str) -> Combatant:
    now, full = optional(text, "Wounds", high=9999), c.profile.max_wounds
    if now is None or full is None:
        return with_profile(c, max_wounds=full if now is None else now).but(lost=0)
    if now > full:
        raise Refusal(f"{c.name} has {full} Wounds when whole: raise that too, with w={now}.")
    return c.but(lost=full - now)


def _characteristic(key: str, about: Characteristic) -> Field:
    def put(c: Combatant, text: str) -> Combatant:
        score = optional(text, about.short)
        scores = with_entry(c.profile.characteristics, key, score, score is not None)
        return with_profile(c, characteristics=scores)

    return Field(
        key, about.short, put, lambda c: blank(c.profile.characteristics.get(key)), "Profile"
    )


def _armour(key: str, label: str, *locations: Location, group: str = "") -> Field:
    def put(c: Combatant, text: str) -> Combatant:
        armour = c.profile.armour | dict.fromkeys(locations, optional(text, "AP", 0, 99) or 0)
        return with_profile(c, armour={where: ap for where, ap in armour.items() if ap})

    def get(c: Combatant) -> str:
        return blank(c.profile.armour.get(locations[0])) if len(locations) == 1 else ""

    return Field(key, label, put, get, group)


def titled(name: str) -> str:
    return name.title() if name.islower() else name


def put_skill(c: Combatant, name: str, text: str, known: Iterable[str]) -> Combatant:
    name = checked_name(name.replace("_", " "), "A skill's name")
    name = next((each for each in known if squash(each) == squash(name)), titled(name))
    total = optional(text, name)
    return with_profile(c, skills=with_entry(c.profile.skills, name, total, total is not None))


def _rated(text: str) -> tuple[str, str]:
    """`Fear:2`, `Fear 2`, `Bite +7` and `Dodge=45` are each a name and a number."""
    match = re.fullmatch(r"(.*?\S)\s*[\s:=]\s*\+?([0-9]+)", text.strip())
    return (match[1].rstrip(":= "), match[2]) if match else (text, "")


def _put_trait(c: Combatant, text: str) -> Combatant:
    name, rating = _rated(text)
    if ":" in name:
        raise Refusal(f"A trait's rating must be a number, as in Fear:2, not {quoted(text)}.")
    name = titled(checked_name(name, "A trait's name"))
    traits = with_entry(c.profile.traits, name, optional(rating, "A trait's rating"), keep=True)
    return with_profile(c, traits=traits)


def _put_weapon(c: Combatant, text: str) -> Combatant:
    new = read_weapon(text)
    weapons = with_entry({each.name: each for each in c.profile.weapons}, new.name, new, keep=True)
    return with_profile(c, weapons=tuple(weapons.values()))


def _put_note(c: Combatant, text: str) -> Combatant:
    return with_profile(c, notes=(*c.profile.notes, text.strip())) if text.strip() else c


def _whole_list(
    key: str, put_one: Put, items: Callable[[Combatant], Iterable[str]], hint: str
) -> Field:
    """A field that replaces a whole list. Semicolons part the items, or commas if there is none."""

    def put(c: Combatant, text: str) -> Combatant:
        c = with_profile(c, **{key: type(getattr(c.profile, key))()})
        for item in split_list(text, ";" if ";" in text else ","):
            c = put_one(c, item)
        return c

    def get(c: Combatant) -> str:
        text = "; ".join(items(c))
        return f"{text};" if "," in text and ";" not in text else text

    return Field(key, key.title(), put, get, "Lists", hint, wordy=True)


def _put_notes(c: Combatant, text: str) -> Combatant:
    return with_profile(c, notes=tuple(note.strip() for note in text.split("¶") if note.strip()))


def common_fields(
    characteristics: Mapping[str, Characteristic], skills: Mapping[str, Skill], weapons_hint: str
) -> list[Field]:
    def skill(name: str) -> Field:
        return Field(squash(name), name, lambda c, text: put_skill(c, name, text, skills))

    def put_listed_skill(c: Combatant, text: str) -> Combatant:
        name, total = _rated(text)
        if not total:
            raise Refusal(f"The skill {quoted(text)} needs its total, as in Dodge 45.")
        return put_skill(c, name, total, skills)

    def skill_list(c: Combatant) -> list[str]:
        return [f"{name} {total}" for name, total in c.profile.skills.items()]

    sides = ("foe", "pc", "ally")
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
        *(_characteristic(key, about) for key, about in characteristics.items()),
        _armour("ap", "All", *LOCATIONS, group="Armour"),
        *(
            _armour(
                f"ap.{key}",
                name.replace("eft", "").replace("ight", "").title(),
                name,
                group="Armour",
            )
            for key, name in _SHORT_LOCATIONS.items()
        ),
        _armour("ap.arms", "Arms", "left arm", "right arm"),
        _armour("ap.legs", "Legs", "left leg", "right leg"),
        _whole_list(
            "weapons", _put_weapon, lambda c: [w.as_typed for w in c.profile.weapons], weapons_hint
        ),
        _whole_list("skills", put_listed_skill, skill_list, "Dodge 45; Climb 38"),
        _whole_list(
            "traits", _put_trait, lambda c: c.profile.trait_names, "Night Vision; Ambidextrous"
        ),
        Field(
            "notes", "Notes", _put_notes, lambda c: " ¶ ".join(c.profile.notes), "Lists", wordy=True
        ),
        Field("weapon", "Weapon", _put_weapon, wordy=True),
        Field("trait", "Trait", _put_trait, wordy=True),
        Field("talent", "Talent", _put_trait, wordy=True),
        Field("note", "Note", _put_note, wordy=True),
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
            lambda c, text: c.but(secret=yes_or_no(text, "Secret")),
            lambda c: "yes" if c.secret else "no",
            "Players",
            choices=("no", "yes"),
        ),
        *(skill(name) for name in skills),
    ]
