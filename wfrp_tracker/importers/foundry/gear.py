"""A Foundry actor's weapons, with their ammunition, and its armour."""

import re
from functools import reduce
from typing import Any

from wfrp_tracker.importers import translations
from wfrp_tracker.importers.found import Draft
from wfrp_tracker.importers.foundry.items import qualities_of
from wfrp_tracker.importers.loose_json import at, count_at, number_at, text_at
from wfrp_tracker.importers.translations import in_english
from wfrp_tracker.model.profile import LOCATIONS, Location, Piece, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import quoted, squash
from wfrp_tracker.rules.notation.weapons import (
    MELEE_GROUPS,
    RANGED_GROUPS,
    read_qualities,
    with_damage,
    with_tag,
)

_LOCATIONS: dict[str, Location] = dict(
    zip(("head", "body", "lArm", "rArm", "lLeg", "rLeg"), LOCATIONS, strict=True)
)
_NOT_METAL = ("softLeather", "boiledLeather", "other")
_SHARES_OF_RANGE = {"asweapon": 1, "halfweapon": 1 / 2, "thirdweapon": 1 / 3, "twiceweapon": 2}


def read_armour(draft: Draft, name: str, system: Any) -> None:
    """One piece, or several if it has been hacked unevenly. Of no known kind, it is metal."""
    qualities = read_qualities(draft.qualities(qualities_of(system)))
    points = {place: _armour_points(system, key, qualities) for key, place in _LOCATIONS.items()}
    metal = text_at(system, "armorType", "value") not in _NOT_METAL
    for ap in dict.fromkeys(each for each in points.values() if each > 0):
        covers = tuple(location for location in LOCATIONS if points[location] == ap)
        draft.piece(Piece(name, ap, covers, metal, qualities))


def _armour_points(system: Any, key: str, qualities: dict[str, int | None]) -> int:
    points = number_at(system, "AP", key)
    if points is not None and not (points == 0 and at(system, "maxAP")):
        return points - _wear(count_at(system, "APdamage", key), qualities)
    now = number_at(system, "currentAP", key)
    return (number_at(system, "maxAP", key) or 0) if now in (None, -1) else now or 0


def _wear(damage: int | None, qualities: dict[str, int | None]) -> int:
    withstood = (qualities["durable"] or 1) if "durable" in qualities else 0
    return max(0, (damage or 0) - withstood)


def with_damage_of(draft: Draft, weapon: Weapon, *parts: str) -> Weapon:
    """The parts are added up. If they are no formula, its Damage stays as it was."""
    formula = "+".join(part.lstrip("+ ") for part in parts if part.strip("+-– "))
    try:
        return with_damage(weapon, formula.replace("+-", "-"))
    except Refusal:
        draft.unsure(formula, f"The damage of {weapon.name[:40]},")
        return weapon


def read_weapon(draft: Draft, name: str, system: Any, ammunition: Any) -> None:
    group, mode = (squash(text_at(system, key, "value")) for key in ("weaponGroup", "modeOverride"))
    reach = text_at(system, "range", "value")
    known = group in MELEE_GROUPS + RANGED_GROUPS
    by_its_group = group in RANGED_GROUPS if known else bool(reach.strip("-–0"))
    ranged = mode == "ranged" or (mode != "melee" and by_its_group)
    loaded = ammunition if ranged else None
    printed = (text_at(system, "damage", key) for key in ("value", "meleeValue", "rangedValue"))
    weapon = with_damage_of(
        draft,
        Weapon(name, group=group if known else ""),
        next(filter(None, printed), ""),
        text_at(system, "damage", "dice"),
        text_at(loaded, "damage", "value"),
        text_at(loaded, "damage", "dice"),
    )
    weapon = reduce(with_tag, draft.qualities(qualities_of(system) + qualities_of(loaded)), weapon)
    if ranged and (yards := _yards(draft, name, reach, text_at(loaded, "range", "value"))):
        weapon = with_tag(weapon, f"range{yards}")
    wear = _wear(count_at(system, "damageToItem", "value"), weapon.qualities)
    if wear and weapon.damage is not None:
        weapon = weapon.but(damage=weapon.damage - wear)
    skill = text_at(system, "skill", "value")
    draft.weapon(with_skill(draft, weapon.but(ranged=ranged), skill))


def with_skill(draft: Draft, weapon: Weapon, named: str) -> Weapon:
    """Give a weapon the skill that it names. As in Foundry, that counts if the actor has it."""
    wanted = squash(in_english(named, translations.SKILLS))
    if own := next((each for each in draft.profile.skills if squash(each) == wanted), ""):
        return weapon.but(skill=own)
    if named:
        draft.warn(f"it lacks {quoted(named)}, so {weapon.name[:40]} is used with the usual skill.")
    return weapon


def _yards(draft: Draft, name: str, reach: str, of_ammunition: str) -> int:
    """`60`, `SB` or `SBx2`; and then such as `Half weapon` or `+50`."""
    said = re.fullmatch(r"(sb)?[x*]?([0-9]{1,4})?(?:yards?|yds?|m)?", squash(reach))
    if said is None:
        draft.unsure(reach, f"The range of {name[:40]},")
        return 0
    by_strength, number = said.groups()
    strength = draft.profile.bonus("s") or 0
    yards = strength * int(number or 1) if by_strength else int(number or 0)
    if share := _SHARES_OF_RANGE.get(squash(of_ammunition) or "asweapon"):
        return int(yards * share)
    if re.fullmatch(r"[+-][0-9]{1,3}", of_ammunition):
        return max(0, yards + int(of_ammunition))
    draft.unsure(of_ammunition, f"The range of the ammunition in {name[:40]},")
    return yards
