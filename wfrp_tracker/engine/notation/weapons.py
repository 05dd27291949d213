"""A weapon as it is typed, NAME:DAMAGE[:TAG…]; and a piece of armour, NAME:AP:WHERE[:TAG…]."""

import re
from collections.abc import Iterable
from typing import cast

from wfrp_tracker.engine.abilities.attack_moments import OnlyOnRangedWeapons
from wfrp_tracker.engine.abilities.registry import Registry
from wfrp_tracker.engine.notation.values import (
    PAIRS_OF_LIMBS,
    checked_name,
    one_of,
    read_location,
    titled,
    with_entry,
    with_profile,
)
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import LAYERS, LOCATIONS, ArmourPiece, Layer, Location, Weapon
from wfrp_tracker.model.refusal import MAX_DICE, MAX_NAME, Refusal
from wfrp_tracker.model.text import fold, in_quotes, squash
from wfrp_tracker.model.vocabulary import number_in

MELEE_GROUPS = ("basic", "brawling", "cavalry", "fencing", "flail", "parry", "polearm", "twohanded")
RANGED_GROUPS = (
    "blackpowder",
    "bow",
    "crossbow",
    "engineering",
    "entangling",
    "explosives",
    "sling",
    "throwing",
)
_RANGED_TAGS = ("range", "semi", "auto", "clip")
_CHARACTERISTICS = ("ws", "bs", "s", "t", "i", "ag", "dex", "int", "per", "wp", "fel")


def read_weapon(text: str) -> Weapon:
    """A weapon from `Axe:SB+4:hack`, or from `Axe +8` as a book prints it."""
    printed = re.fullmatch(r"([^:]*[^:\s])\s*\+([0-9]+)", text.strip())
    name, damage, *tags = printed.groups() if printed else (*text.split(":"), "")
    name = " ".join(name.split())
    if not name or len(name) > MAX_NAME:
        raise Refusal(f"A weapon is NAME:DAMAGE, such as Axe:SB+4, not {in_quotes(text)}.")
    weapon = with_damage(Weapon(name), damage)
    for tag in tags:
        weapon = with_tag(weapon, tag)
    return weapon


def with_damage(weapon: Weapon, text: str) -> Weapon:
    """The weapon with a Damage such as `8`, `SB+4` or `1d10+3`. A blank leaves it unknown."""
    formula = fold(text).replace(" ", "")
    if formula in ("", "-"):
        return weapon
    term = r"(?:[0-9]{0,4}d[0-9]{1,4}|sb|[0-9]{1,4})"
    dice = re.findall(r"([0-9]*)d([0-9]+)", formula)
    whole = re.fullmatch(rf"(?:\+?{term}|-[0-9]{{1,4}})(?:\+{term}|-[0-9]{{1,4}})*", formula)
    if not whole or len(dice) > 1 or formula.count("sb") > 1:
        raise Refusal(f"Damage must be like 8, SB+4 or 1d10+3, not {in_quotes(text)}.")
    count, sides = dice[0] if dice else ("0", "10")
    numbers = re.findall(r"[+-]?[0-9]+", re.sub(r"[0-9]*d[0-9]+|sb", "0", formula))
    return weapon.but(
        damage=sum(map(int, numbers)),
        plus_sb="sb" in formula,
        dice=number_in(count or "1", "The number of dice", 0, MAX_DICE),
        sides=number_in(sides, "A die's sides", 2, 100),
    )


def with_tag(weapon: Weapon, tag: str) -> Weapon:
    """The weapon with one more tag: a group, a quality, a rate of fire, `skill=` or `ammo=`."""
    if rate := re.fullmatch(r"[s-]/([0-9]{1,2}|-)/([0-9]{1,2}|-)", fold(tag).replace(" ", "")):
        # A rate of fire as it is printed: S/3/10.
        modes = {
            mode: int(n)
            for mode, n in zip(("semi", "auto"), rate.groups(), strict=True)
            if n != "-"
        }
        return weapon.but(ranged=True, qualities=weapon.qualities | modes)
    if named := re.fullmatch(r"(?i)\s*skill\s*=(.*)", tag):
        skill = checked_name(named[1].strip(), "A weapon's skill")
        return weapon.but(skill=fold(skill) if fold(skill) in _CHARACTERISTICS else titled(skill))
    if named := re.fullmatch(r"(?i)\s*ammo\s*=(.*)", tag):
        return weapon.but(ammunition=checked_name(named[1].strip(), "Its ammunition").lower())
    name, rating = _name_and_rating(tag)
    if name == "ranged":
        return weapon.but(ranged=True)
    if name in MELEE_GROUPS + RANGED_GROUPS:
        return weapon.but(group=name, ranged=weapon.ranged or name in RANGED_GROUPS)
    if not name:
        return weapon
    return weapon.but(
        qualities={**weapon.qualities, name: rating},
        ranged=weapon.ranged or name in _RANGED_TAGS,
    )


def _name_and_rating(tag: str) -> tuple[str, int | None]:
    key = squash(tag)[:MAX_NAME]
    digits = key[len(key.rstrip("0123456789")) :][-4:]
    return key.removesuffix(digits), int(digits) if digits else None


def read_qualities(tags: Iterable[str]) -> dict[str, int | None]:
    """Each quality's rating by its name, from tags such as `blast3`."""
    return {name: rating for name, rating in map(_name_and_rating, tags) if name}


def read_piece(text: str) -> ArmourPiece:
    """A piece of armour from `Mail:2:body+arms:metal`."""
    name, points, where, *tags = (*(part.strip() for part in text.split(":")), "", "")
    if not (name and points and where):
        form = "NAME:AP:WHERE, such as Mail:2:body+arms:metal"
        raise Refusal(f"A piece of armour is {form}, not {in_quotes(text)}.")
    covered: set[Location] = set()
    for part in where.split("+"):
        several = PAIRS_OF_LIMBS.get(squash(part)) or (squash(part) == "all" and LOCATIONS)
        covered.update(several or [read_location(part)])
    layers = [fold(tag).removeprefix("layer=") for tag in tags if fold(tag).startswith("layer=")]
    qualities = read_qualities(tag for tag in tags if not fold(tag).startswith("layer="))
    return ArmourPiece(
        checked_name(name, "A piece's name"),
        number_in(points, "AP", 0, 99),
        tuple(location for location in LOCATIONS if location in covered),
        metal="metal" in qualities,
        qualities={quality: n for quality, n in qualities.items() if quality != "metal"},
        layer=cast(Layer, one_of(layers[-1], "A layer", LAYERS)) if layers else "",
    )


def put_weapon(combatant: Combatant, text: str, abilities: Registry) -> Combatant:
    """The combatant with that weapon, whole and in hand, in place of any of its name."""
    new = read_weapon(text)
    qualities = (abilities.find(item, ("quality",)) for item in new.qualities)
    if any(item and issubclass(item, OnlyOnRangedWeapons) for item in qualities):
        new = new.but(ranged=True)
    weapons = with_entry(
        {item.name: item for item in combatant.profile.weapons}, new.name, new, keep=True
    )
    return with_profile(combatant, weapons=tuple(weapons.values())).but(
        weapon_damage=with_entry(combatant.weapon_damage, new.name, 0, keep=False),
        weapons_lost=with_entry(combatant.weapons_lost, new.name, "", keep=False),
    )


def put_piece(combatant: Combatant, text: str) -> Combatant:
    """The combatant with that piece of armour, in place of any of its name."""
    new = read_piece(text)
    pieces = with_entry(
        {piece.name: piece for piece in combatant.profile.pieces}, new.name, new, keep=True
    )
    return with_profile(combatant, pieces=tuple(pieces.values()))
