"""A Foundry actor's items: weapons, armour, skills, talents and traits."""

import re
from collections import Counter
from typing import Any

from wfrp_tracker.importers import languages
from wfrp_tracker.importers.found import Draft
from wfrp_tracker.importers.loose_json import Document, at, count_at, list_at, number_at, text_at
from wfrp_tracker.model.profile import LOCATIONS, SIZES, Location, Piece, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.verbs.weapons import MELEE_GROUPS, with_damage, with_tag

_LOCATIONS: dict[str, Location] = dict(
    zip(("head", "body", "lArm", "rArm", "lLeg", "rLeg"), LOCATIONS, strict=True)
)
_SIZE_KEYS = dict(zip(("tiny", "ltl", "sml", "avg", "lrg", "enor", "mnst"), SIZES, strict=True))
_NOT_METAL = ("softLeather", "boiledLeather", "other")
_ATTACKS = languages.WEAPON | languages.RANGED | languages.NATURAL_ATTACKS


def payload(document: Document) -> Any:
    return document.get("system") or document.get("data")


def _is_on(system: Any, *keys: str) -> bool:
    """A switch is a bare boolean in old files, and a `value` in new ones."""
    return any(at(system, key) is True or at(system, key, "value") is True for key in keys)


def read_items(draft: Draft, items: list[Document]) -> None:
    def of(kind: str) -> list[tuple[str, Any]]:
        return [
            (text_at(each, "name"), payload(each)) for each in items if each.get("type") == kind
        ]

    held = sorted(of("weapon"), key=lambda each: "shield" in each[0].lower())
    for name, system in held:
        if _is_on(system, "equipped"):
            _weapon(draft, name, system)
    for name, system in sorted(
        of("trait"), key=lambda each: _family(each[0]) not in languages.WEAPON
    ):
        _trait(draft, name, system)
    for name, system in held:
        if not _is_on(system, "equipped"):
            _weapon(draft, name, system)
    for name, system in of("armour"):
        if _is_on(system, "worn", "equipped"):
            _armour(draft, name, system)
    for name, system in of("skill"):
        base = draft.profile.characteristics.get(text_at(system, "characteristic", "value"), 0)
        extra = sum(number_at(system, part, "value") or 0 for part in ("advances", "modifier"))
        draft.skill(name, base + extra)
    ranks: Counter[str] = Counter()
    for name, system in of("talent"):
        ranks[name] += count_at(system, "advances", "value") or 1
    for name, rank in ranks.items():
        draft.trait(name, min(rank, 99) if rank > 1 else None)


def _armour(draft: Draft, name: str, system: Any) -> None:
    """One piece, or several if it has been hacked unevenly. Of no known kind, it is metal."""
    points = {location: _armour_points(system, key) for key, location in _LOCATIONS.items()}
    metal = text_at(system, "armorType", "value") not in _NOT_METAL
    for ap in dict.fromkeys(each for each in points.values() if each > 0):
        covers = tuple(location for location in LOCATIONS if points[location] == ap)
        draft.piece(Piece(name, min(ap, 99), covers, metal))


def _armour_points(system: Any, key: str) -> int:
    if (points := number_at(system, "AP", key)) is not None and not (
        points == 0 and at(system, "maxAP")
    ):
        return points - (number_at(system, "APdamage", key) or 0)
    now = number_at(system, "currentAP", key)
    return (number_at(system, "maxAP", key) or 0) if now in (None, -1) else now or 0


def _with_qualities(weapon: Weapon, system: Any) -> Weapon:
    for kind in ("qualities", "flaws"):
        tags = text_at(system, kind, "value").split(",")
        tags += [
            text_at(each, "name") + text_at(each, "value")
            for each in list_at(system, kind, "value")
        ]
        for tag in tags[:50]:
            weapon = with_tag(weapon, tag)
    return weapon


def _weapon(draft: Draft, name: str, system: Any) -> None:
    group = squash(text_at(system, "weaponGroup", "value"))
    damage = next(
        filter(
            None, (text_at(system, "damage", key) for key in ("value", "meleeValue", "rangedValue"))
        ),
        "",
    )
    weapon = Weapon(name)
    try:
        weapon = with_damage(weapon, damage[:40])
    except Refusal:
        draft.unsure(damage, f"The damage of {name[:40]},")
    weapon = _with_qualities(with_tag(weapon, group), system)
    ranged = bool(group) and group not in MELEE_GROUPS
    if ranged and (reach := count_at(system, "range", "value")):
        weapon = with_tag(weapon, f"range{reach}")
    draft.weapon(weapon.but(ranged=ranged))


def _family(name: str) -> str:
    return squash(re.sub(r"^[#\d\s×x]*(?=[A-Z])", "", name[:100].partition("(")[0]))


def _trait(draft: Draft, name: str, system: Any) -> None:
    family, said = _family(name), text_at(system, "specification", "value")
    number = count_at(system, "specification", "value")
    if family in languages.ARMOUR and number is not None:
        for location in LOCATIONS:
            draft.add_armour(location, number)
    elif family in languages.SIZE and (size := _SIZE_KEYS.get(said, squash(said))) in SIZES:
        draft.set(size=size)
    elif number is not None and (family in _ATTACKS or at(system, "rollable", "damage") is True):
        _attack(draft, name, system, number)
    elif family in languages.ARMOUR | languages.SIZE | _ATTACKS:
        draft.unsure(f"{name} {said}", "The trait")
    else:
        draft.trait(f"{name} ({said})" if said and number is None else name, number)


def _attack(draft: Draft, name: str, system: Any, number: int) -> None:
    """Its number leaves out the bonus that it names."""
    rollable = at(system, "rollable")
    bonus = text_at(rollable, "bonusCharacteristic")
    ranged = _family(name) in languages.RANGED or text_at(rollable, "rollCharacteristic") == "bs"
    extra = 0 if bonus == "s" else draft.profile.bonus(bonus) or 0
    plus_sb = bonus == "s" and "s" in draft.profile.characteristics
    weapon = _with_qualities(Weapon(name, number + extra, plus_sb=plus_sb, ranged=ranged), system)
    if reach := re.search(r"\((\d{1,4})\)", name):
        weapon = with_tag(weapon.but(name=name.replace(reach[0], "")), f"range{reach[1]}")
    draft.weapon(weapon)
