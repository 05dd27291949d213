"""A Foundry actor's items: its armour, weapons, skills, talents and traits."""

import re
from collections import Counter
from functools import reduce
from typing import Any

from wfrp_tracker.engine.notation.weapons import (
    MELEE_GROUPS,
    RANGED_GROUPS,
    read_qualities,
    with_damage,
    with_tag,
)
from wfrp_tracker.importers import languages
from wfrp_tracker.importers.drafts import Draft
from wfrp_tracker.importers.json_documents import (
    Document,
    count_at,
    documents_at,
    number_at,
    text_at,
    value_at,
)
from wfrp_tracker.importers.languages import in_english
from wfrp_tracker.model.profile import LOCATIONS, SIZES, ArmourPiece, Location, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import detail_of, in_quotes, squash


def system_of(document: Document) -> Any:
    """An actor's or an item's game statistics, which old files call `data`."""
    return document.get("system") or document.get("data")


def id_of(item: Document) -> str:
    return text_at(item, "_id") or text_at(item, "id")


def items_of_type(items: list[Document], kind: str) -> list[tuple[str, Any]]:
    """The name and the `system` of each item of one type."""
    return [(text_at(item, "name"), system_of(item)) for item in items if item.get("type") == kind]


def is_equipped(system: Any) -> bool:
    """Whether an item is in hand or worn. Old files have a bare boolean, and new ones a `value`."""
    return any(
        value_at(system, key) is True or value_at(system, key, "value") is True
        for key in ("equipped", "worn")
    )


def qualities_of(system: Any) -> list[str]:
    """An item's qualities and flaws with their ratings, as in `shield2`.

    Of the qualities that share a group, only the active one counts.
    """
    tags = []
    for kind in ("qualities", "flaws"):
        tags += text_at(system, kind, "value").split(",")
        tags += [
            text_at(quality, "name") + text_at(quality, "value")
            for quality in documents_at(system, kind, "value")
            if quality.get("active") or not text_at(quality, "group")
        ]
    return [*filter(None, tags)]


_LOCATIONS: dict[str, Location] = dict(
    zip(("head", "body", "lArm", "rArm", "lLeg", "rLeg"), LOCATIONS, strict=True)
)
_NOT_METAL = ("softLeather", "boiledLeather", "other")
# What ammunition may multiply its weapon's range by.
_SHARES_OF_RANGE = {"asweapon": 1, "halfweapon": 1 / 2, "thirdweapon": 1 / 3, "twiceweapon": 2}


def read_armour(draft: Draft, name: str, system: Any) -> None:
    """Add a piece of armour, or several if it has been damaged unevenly.

    Armour of no known kind is metal.
    """
    qualities = read_qualities(draft.cut_qualities(qualities_of(system)))
    points = {place: _armour_points(system, key, qualities) for key, place in _LOCATIONS.items()}
    metal = text_at(system, "armorType", "value") not in _NOT_METAL
    for ap in dict.fromkeys(points_there for points_there in points.values() if points_there > 0):
        covers = tuple(location for location in LOCATIONS if points[location] == ap)
        draft.add_piece(ArmourPiece(name, ap, covers, metal, qualities))


def _armour_points(system: Any, key: str, qualities: dict[str, int | None]) -> int:
    """A piece's AP on one location, less damage. Old files have `maxAP` and `currentAP`."""
    points = number_at(system, "AP", key)
    if points is not None and not (points == 0 and value_at(system, "maxAP")):
        return points - _points_lost(count_at(system, "APdamage", key), qualities)
    now = number_at(system, "currentAP", key)
    return (number_at(system, "maxAP", key) or 0) if now in (None, -1) else now or 0


def _points_lost(damage: int | None, qualities: dict[str, int | None]) -> int:
    """The AP or Damage that an item has lost, beyond what Durable withstands."""
    withstood = (qualities["durable"] or 1) if "durable" in qualities else 0
    return max(0, (damage or 0) - withstood)


def with_damage_of(draft: Draft, weapon: Weapon, *parts: str) -> Weapon:
    """Give a weapon the sum of the parts as its Damage, or keep them as a note if that fails."""
    formula = "+".join(part.lstrip("+ ") for part in parts if part.strip("+-– "))
    try:
        return with_damage(weapon, formula.replace("+-", "-"))
    except Refusal:
        draft.not_understood(formula, f"The damage of {weapon.name[:40]},")
        return weapon


def read_weapon(draft: Draft, name: str, system: Any, ammunition: Any) -> None:
    """Add a weapon. A ranged one takes in the Damage, qualities and range of its `ammunition`."""
    group, mode = (squash(text_at(system, key, "value")) for key in ("weaponGroup", "modeOverride"))
    printed_range = text_at(system, "range", "value")
    group_is_known = group in MELEE_GROUPS + RANGED_GROUPS
    usually_ranged = group in RANGED_GROUPS if group_is_known else bool(printed_range.strip("-–0"))
    ranged = mode == "ranged" or (mode != "melee" and usually_ranged)
    loaded = ammunition if ranged else None
    printed = (text_at(system, "damage", key) for key in ("value", "meleeValue", "rangedValue"))
    weapon = with_damage_of(
        draft,
        Weapon(name, group=group if group_is_known else ""),
        next(filter(None, printed), ""),
        text_at(system, "damage", "dice"),
        text_at(loaded, "damage", "value"),
        text_at(loaded, "damage", "dice"),
    )
    weapon = reduce(
        with_tag, draft.cut_qualities(qualities_of(system) + qualities_of(loaded)), weapon
    )
    if ranged and (
        yards := _range_in_yards(draft, name, printed_range, text_at(loaded, "range", "value"))
    ):
        weapon = with_tag(weapon, f"range{yards}")
    wear = _points_lost(count_at(system, "damageToItem", "value"), weapon.qualities)
    if wear and weapon.damage is not None:
        weapon = weapon.but(damage=weapon.damage - wear)
    skill = text_at(system, "skill", "value")
    draft.add_weapon(with_skill(draft, weapon.but(ranged=ranged), skill))


def with_skill(draft: Draft, weapon: Weapon, named: str) -> Weapon:
    """Give a weapon the skill that it names.

    As in Foundry, that counts only if the actor has it.
    """
    wanted = squash(in_english(named, languages.SKILLS))
    if own := next((skill for skill in draft.profile.skills if squash(skill) == wanted), ""):
        return weapon.but(skill=own)
    if named:
        draft.warn(
            f"it lacks {in_quotes(named)}, so {weapon.name[:40]} is used with the usual skill."
        )
    return weapon


def _range_in_yards(draft: Draft, name: str, of_weapon: str, of_ammunition: str) -> int:
    """A weapon's range (`60`, `SBx2`), changed by its ammunition (`Half weapon`, `+50`)."""
    match = re.fullmatch(r"(sb)?[x*]?([0-9]{1,4})?(?:yards?|yds?|m)?", squash(of_weapon))
    if match is None:
        draft.not_understood(of_weapon, f"The range of {name[:40]},")
        return 0
    by_strength, number = match.groups()
    strength = draft.profile.bonus("s") or 0
    yards = strength * int(number or 1) if by_strength else int(number or 0)
    if share := _SHARES_OF_RANGE.get(squash(of_ammunition) or "asweapon"):
        return int(yards * share)
    if re.fullmatch(r"[+-][0-9]{1,3}", of_ammunition):
        return max(0, yards + int(of_ammunition))
    draft.not_understood(of_ammunition, f"The range of the ammunition in {name[:40]},")
    return yards


SIZE_NAMES = languages.SIZES | dict(
    zip(("tiny", "ltl", "sml", "avg", "lrg", "enor", "mnst"), SIZES, strict=True)
)


def read_skills(draft: Draft, items: list[Document]) -> None:
    for name, system in items_of_type(items, "skill"):
        base = draft.profile.characteristics.get(text_at(system, "characteristic", "value"), 0)
        extra = sum(number_at(system, part, "value") or 0 for part in ("advances", "modifier"))
        draft.add_skill(name, base + extra)


def read_talents(draft: Draft, items: list[Document]) -> None:
    """Add the talents. One that was taken twice may be two items."""
    ranks: Counter[str] = Counter()
    for name, system in items_of_type(items, "talent"):
        ranks[name] += count_at(system, "advances", "value") or 1
    for name, rank in ranks.items():
        draft.add_trait(
            name,
            draft.cut(99, rank, f"the level of {name[:40]}") if rank > 1 else None,
            talent=True,
        )


def read_traits(draft: Draft, items: list[Document]) -> None:
    """Add the traits, among which are the actor's attacks, armour and Size.

    Real actors carry several Sizes, of which the first counts. Weapon is read before the other
    attacks, so that it is the default.
    """
    traits = items_of_type(items, "trait")
    sizes = [trait for trait in traits if _trait_key(trait[0]) in languages.SIZE]
    for name, system in sizes[:1]:
        specification = text_at(system, "specification", "value") or detail_of(name)
        if size := SIZE_NAMES.get(squash(specification)):
            draft.set(size=size)
        else:
            draft.not_understood(f"{name} {specification}", "The trait")
    for name, system in sorted(
        traits, key=lambda trait: _trait_key(trait[0]) not in languages.WEAPON
    ):
        if _trait_key(name) not in languages.SIZE:
            _read_trait(draft, name, system)


def _trait_key(name: str) -> str:
    """A trait's squashed name with no count, rating or detail: `2 × Horns (Ram) +8` is `horns`."""
    outside_brackets = name[:100].partition("(")[0]
    return squash(re.sub(r"^[#\d\s×]+(?:x\s*)?|(?:\s[x×])?[\s#+\d]+$", "", outside_brackets))


def _read_trait(draft: Draft, name: str, system: Any) -> None:
    key, specification = _trait_key(name), text_at(system, "specification", "value")
    is_an_attack = key in languages.ATTACKS
    deals_damage = is_an_attack or value_at(system, "rollable", "damage") is True
    # Damage may be less than the bonus that is added to it.
    number = (number_at if deals_damage else count_at)(system, "specification", "value")
    if is_an_attack and not specification.strip("#+ ") and not re.search(r"\+\s*\d", name):
        number = 0 if text_at(system, "rollable", "bonusCharacteristic") else None
    if key in languages.ARMOUR and number is not None:
        for location in LOCATIONS:
            draft.add_armour(location, number)
    elif number is not None and deals_damage:
        _read_attack_trait(draft, name.strip("# "), system, number)
    elif is_an_attack or key in languages.ARMOUR:
        draft.not_understood(f"{name} {specification}", "The trait")
    else:
        draft.add_trait(
            f"{name} ({specification})" if specification.strip("#") and number is None else name,
            number,
        )


def _read_attack_trait(draft: Draft, name: str, system: Any, number: int) -> None:
    """Add a trait as a weapon. Its `number` leaves out the bonus that the trait names."""
    rollable = value_at(system, "rollable")
    bonus = text_at(rollable, "bonusCharacteristic")
    ranged = (
        _trait_key(name) in languages.RANGED
        or text_at(rollable, "rollCharacteristic") == "bs"
        or text_at(rollable, "attackType") == "ranged"
    )
    extra = 0 if bonus == "s" else draft.profile.bonus(bonus) or 0
    plus_sb = bonus == "s" and "s" in draft.profile.characteristics
    weapon = Weapon(name, number + extra, plus_sb=plus_sb, ranged=ranged)
    weapon = with_damage_of(draft, weapon, weapon.formula, text_at(rollable, "dice"))
    weapon = reduce(with_tag, draft.cut_qualities(qualities_of(system)), weapon)
    is_counted = _trait_key(name) in languages.COUNTED_ATTACKS
    if not is_counted and (yards := re.search(r"\((\d{1,4})\)", name)):
        weapon = with_tag(weapon.but(name=name.replace(yards[0], "")), f"range{yards[1]}")
    characteristic = text_at(rollable, "rollCharacteristic")
    if characteristic in draft.profile.characteristics and characteristic not in ("ws", "bs"):
        weapon = weapon.but(skill=characteristic)
    draft.add_weapon(with_skill(draft, weapon, text_at(rollable, "skill")))
