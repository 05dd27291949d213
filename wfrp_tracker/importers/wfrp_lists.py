"""The items of a WFRP stat block's lists: attacks, armour, traits and skills, as printed."""

import re
from collections.abc import Callable

from wfrp_tracker.importers import languages
from wfrp_tracker.importers.found import Draft
from wfrp_tracker.model.profile import LOCATIONS, SIZES, Location, Weapon
from wfrp_tracker.model.text import split_list, squash
from wfrp_tracker.rules.registry import ruleset_of
from wfrp_tracker.rules.weapons import with_tag

_BRACKETS = re.compile(r"\(([^()]*(?:\([^()]*\)[^()]*)*)\)")
_DAMAGE = re.compile(r"(SB\s*)?\+\s*(\d{1,3})(?![\dd])", re.IGNORECASE)
_COUNT = re.compile(r"^\d{1,2}\s*[x×\ufffd]?\s*(?=[^\W\d])")
_SHOOTS = re.compile(r"(?i)bow\b|pistol|\bsling|gun\b|rifle|blunderbuss|javelin|\bthrow|breath")
_PARTS: dict[str, tuple[Location, ...]] = {
    **{squash(each): (each,) for each in LOCATIONS},
    **dict.fromkeys(("arm", "arms"), ("left arm", "right arm")),
    **dict.fromkeys(("leg", "legs"), ("left leg", "right leg")),
    "all": LOCATIONS,
}


def _outside(item: str) -> str:
    return " ".join(_BRACKETS.sub(" ", item).split())


def _head(item: str) -> str:
    """The words before any bracket or number."""
    return re.split(r"[(+\d:]|\bSB\b", item)[0].strip()


def read_trait(draft: Draft, item: str) -> None:
    bare = _COUNT.sub("", item)
    head = squash(_head(bare))
    attack = head in languages.WEAPON | languages.RANGED | languages.NATURAL_ATTACKS
    if head in languages.ARMOUR:
        read_armour(draft, bare[len(_head(bare)) :])
    elif _DAMAGE.search(bare) or (attack and re.search(r"\d", _outside(bare))):
        read_attack(draft, item)
    elif head in languages.SIZE:
        size = squash(bare[len(_head(bare)) :].strip(" :"))
        draft.set(size=size) if size in SIZES else draft.unsure(item)
    elif attack or len(_outside(item).split()) > 6 or not head:
        draft.unsure(item)
    elif rated := re.fullmatch(
        r"(.*?)\s*\(?\s*(\d{1,2})\s*\+?\s*\)?", item if item.count("(") == item.count(")") else ""
    ):
        draft.trait(rated[1], int(rated[2])) if "(" not in rated[1] or ")" in rated[
            1
        ] else draft.trait(item)
    else:
        draft.trait(item)


def armour_by_location(text: str) -> dict[Location, int]:
    """`Head 1, Arms 2`, or `Body and Legs 3`."""
    part = r"\b(?:(?:left|right) )?(?:head|body|arms?|legs?|all)\b"
    found: dict[Location, int] = {}
    for parts, points in re.findall(
        rf"(?i)({part}(?:(?:[\s,&/]|and)++{part})*+)[\s:]*(\d{{1,2}})", text
    ):
        for name in re.findall(f"(?i){part}", parts):
            found |= dict.fromkeys(_PARTS.get(squash(name), ()), int(points))
    return found


def read_armour(draft: Draft, text: str) -> None:
    """In `Armour 2 (6)` the AP are 2: a number outside the brackets comes first."""
    outside, anywhere = re.findall(r"\d+", _outside(text)), re.findall(r"\d+", text)
    by_location = armour_by_location(text)
    numbers = [] if by_location and len(outside) != 1 else outside or anywhere
    if by_location and (not numbers or armour_by_location(_outside(text))):
        armour = by_location
    elif len(numbers) == 1 and len(numbers[0]) <= 2:
        armour = dict.fromkeys(LOCATIONS, int(numbers[0])) | by_location
    else:
        draft.unsure(text.strip() or "with no number", "Armour")
        return
    if draft.profile.armour.keys() & armour.keys():
        draft.unsure(text.strip(), "More armour")
    else:
        for location, points in armour.items():
            draft.add_armour(location, points)


def read_attack(draft: Draft, item: str, within: str = "") -> None:
    """`within` is the name outside the brackets, for `Weapon (Dagger +5, Sword +7)`."""
    bare = _COUNT.sub("", item)
    head, outside = _head(bare), _outside(bare)
    brackets = _BRACKETS.findall(bare)
    damages = list(_DAMAGE.finditer(outside)) or list(
        re.finditer(r"()(?<![\w+])(\d{1,2})$", outside)
    )
    if (
        not damages
        and not within
        and (inner := [each for each in brackets if _DAMAGE.search(each)])
    ):
        shared = " ".join(f"({each})" for each in brackets if each not in inner)
        for part in split_list(",".join(inner)):
            if _DAMAGE.search(part):
                read_attack(draft, f"{part} {shared}", head or "Weapon")
            elif draft.profile.weapons and re.fullmatch(r"[^\d+]+\d?", part):
                draft.unsure(part, f"With {head},")
        return
    if len(damages) != 1 or re.search(r"\dd\d", outside) or not (head or within):
        draft.unsure(item)
        return
    kind = squash(within or head)
    generic = not head or squash(head) in languages.WEAPON | languages.RANGED
    weapon = Weapon(head or within, int(damages[0][2]), plus_sb=bool(damages[0][1]))
    after = outside[damages[0].end() :].strip()
    for text in [*brackets, *[after] * bool(after)]:
        parts = split_list(text)
        if generic and parts and not re.match(r"\d", parts[0]) and not _is_quality(parts[0]):
            weapon, generic = weapon.but(name=parts.pop(0)), False
        for part in parts:
            reach = re.fullmatch(r"(?i)(?:range\s*)?(\d{1,4})\s*(?:yards?|yds?|m)?", part)
            weapon = with_tag(weapon, f"range{reach[1]}" if reach else part)
    ranged = weapon.ranged or kind in languages.RANGED or bool(_SHOOTS.search(weapon.name))
    main = kind in languages.WEAPON and not ranged
    # The first weapon is the one that `attack` uses, and a Bite printed earlier is only an extra.
    first = main and all(
        w.ranged or squash(w.name) in languages.NATURAL_ATTACKS for w in draft.profile.weapons
    )
    draft.weapon(weapon.but(ranged=ranged), first=first)


def _is_quality(text: str) -> bool:
    name = squash(text).rstrip("0123456789")
    return name not in languages.NATURAL_ATTACKS | {"shield"} and ruleset_of("wfrp").view.automated(
        name
    )


def read_skill(draft: Draft, item: str) -> None:
    """A number is the total; a number with a plus is advances on the characteristic."""
    rules, head = ruleset_of("wfrp"), _head(item)
    known = {squash(name): name for name in rules.skills} | languages.SKILL_NAMES
    name = known.get(squash(head), head)
    number = r"(\+)?\s*(\d{1,3})\s*%?"
    outside = re.fullmatch(rf"[^\d+]*{number}", _outside(item))
    kinds = split_list(",".join(_BRACKETS.findall(item))) or [""]
    for kind in kinds:
        own = re.fullmatch(rf"([^\d+]*?)[\s:]*{number}", kind)
        group, plus, points = (
            own.groups() if own else (kind, *outside.groups()) if outside else ("",) * 3
        )
        base = 0
        if plus:
            skill = rules.skills.get(name)
            base = draft.profile.characteristics.get(skill.characteristic, -1) if skill else -1
        if not (name and points) or base < 0:
            draft.unsure(item, "The skill")
            return
        if not (own and plus and outside and not group):
            draft.skill(f"{name} ({group})" if group else name, base + int(points))
        else:
            draft.skill(name, int(outside[2]))


def read_number(field: str, label: str) -> Callable[[Draft, str], None]:
    """For a `Wounds:` or `Movement:` that stands apart from the grid."""

    def read(draft: Draft, item: str) -> None:
        if re.fullmatch(r"\d{1,3}", item) and getattr(draft.profile, field) in (None, int(item)):
            draft.set(**{field: int(item)})
        else:
            draft.unsure(item, label)

    return read


READERS: dict[str, Callable[[Draft, str], None]] = {
    "traits": read_trait,
    "skills": read_skill,
    "weapons": read_attack,
    "armour": lambda draft, item: (
        read_trait(draft, item) if _DAMAGE.search(item) else read_armour(draft, item)
    ),
    "movement": read_number("movement", "Movement"),
    "wounds": read_number("max_wounds", "Wounds"),
}
