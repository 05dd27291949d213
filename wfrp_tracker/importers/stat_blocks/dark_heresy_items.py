"""Reads the items of a Dark Heresy stat block's lists: skills, traits, armour and weapons."""

import re
from functools import partial

from wfrp_tracker.engine.notation.weapons import with_damage, with_tag
from wfrp_tracker.games.registry import ruleset_of
from wfrp_tracker.importers.drafts import Draft
from wfrp_tracker.importers.stat_blocks.items import (
    ItemReader,
    armour_by_location,
    number_reader,
    points_readers,
    read_spell_name,
)
from wfrp_tracker.model.profile import LOCATIONS, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import fold, split_list, squash

# `1d10+3 I` or `1d5+SB (Rending)`. Of two types, as in `I or R`, the first counts.
_DAMAGE = re.compile(
    r"(\d*d\d+(?:\s*[+-]\s*(?:\d+|sb))*)\s*"
    r"(?:[(\[]?(?:(energy|explosive|impact|rending)|([eirx])\b)[)\]]?(?:\s*(?:or|/)\s*[a-z]+)?)?"
)
# Impact has no tag, since it is what a weapon does unless it says otherwise.
_DAMAGE_TYPE_TAGS = {"e": "energy", "x": "explosive", "r": "rending"}
_DAMAGE_TYPE_TAGS |= {name: name for name in _DAMAGE_TYPE_TAGS.values()}
# The start of `S/3/10`.
_RATE_OF_FIRE = re.compile(r"[S–—-]\s*/\s*[\d–—-]")
# A weapon with a range and one of these names is for the hand too.
_BLADE = re.compile(r"(?i)knife|dagger|axe|spear|blade|hatchet")
_A_SHORT_THROW = 5
_THROWN = re.compile(r"(?i)grenade|throw|bomb|SB ?[x×] ?3")


def _read_movement(draft: Draft, item: str) -> None:
    """Read the four rates of `3/6/9/18`."""
    if rates := re.fullmatch(r"\s*/\s*".join([r"(\d{1,3})"] * 4), item):
        draft.set(move_rates=tuple(map(int, rates.groups())))
    else:
        draft.not_understood(item, "Movement")


def _read_skill(draft: Draft, item: str) -> None:
    """Read a skill: `Dodge (Ag) +10` is Agility plus ten, and a bare number is the total."""
    rules = ruleset_of("dh")
    item = re.sub(r"\s*(\+\s*\d+)\)$", r") \1", item).replace("()", "")
    match = re.fullmatch(r"([^\d+]*?)[\s:]*(?:(\+)?\s*(\d{1,3}))?", item)
    name, plus, points = match.groups() if match else ("", None, None)
    characteristics = [
        word for word in re.findall(r"\((\w+)\)", name) if fold(word) in rules.characteristics
    ]
    for word in characteristics:
        name = name.replace(f"({word})", "").strip()
    family = squash(name.partition("(")[0])
    known = next((skill for skill in rules.skills if family.endswith(squash(skill))), None)
    if characteristics:
        key = fold(characteristics[0])
    else:
        key = rules.skills[known].characteristic if known else ""
    base = 0 if points and not plus else draft.profile.characteristics.get(key)
    if name and base is not None:
        draft.add_skill(
            known if known and squash(known) == squash(name) else name, base + int(points or 0)
        )
    else:
        draft.not_understood(item, "The skill")


def _read_trait(draft: Draft, item: str) -> None:
    """Read a trait or talent, with any rating: `Fear 2` or `Unnatural Strength (x2)`."""
    item = re.sub(r"(?i)(?<=^daemonic)\s*\(TB.*", "", item)
    rated = re.fullmatch(r"([^()]*?)\s*(?:\(\s*[x×]?\s*(\d{1,2})\s*\)|\s[x×]?(\d{1,2}))", item)
    draft.add_trait(rated[1] if rated else item, int(rated[2] or rated[3]) if rated else None)


def _read_armour(draft: Draft, item: str) -> None:
    """Read armour. Layers do not add up: the best on each location counts."""
    everywhere = dict.fromkeys(LOCATIONS, int(item)) if re.fullmatch(r"\d{1,2}", item) else {}
    armour = armour_by_location(item) or everywhere
    for location, points in armour.items():
        draft.add_armour(location, points - draft.profile.armour.get(location, 0))
    if not armour:
        draft.not_understood(item, "Armour")


def _read_weapon(draft: Draft, item: str) -> None:
    """Read a weapon such as `Autogun (90m; S/3/10; 1d10+3 I; Pen 0; Clip 30)`."""
    name, inside = re.sub(r"^\d{1,2}\s*[x×]?\s+", "", item), ""
    if opening := re.search(r"\((?=[^()]*\d)", name):
        name, inside = name[: opening.start()].strip(), name[opening.end() :].removesuffix(")")
    weapon = Weapon(name)
    try:
        for part in split_list(inside, ";,"):
            weapon = _with_part(weapon, part)
    except Refusal:
        weapon = Weapon(name)
    metres, is_a_gun = weapon.qualities.get("range"), bool(_RATE_OF_FIRE.search(inside))
    if weapon.damage is None:
        draft.not_understood(item, "The weapon")
    elif not is_a_gun and ("blast" in weapon.qualities or _THROWN.search(item)):
        draft.add_weapon(with_tag(weapon, "thrown").but(ranged=True))
    elif not is_a_gun and metres and (metres <= _A_SHORT_THROW or _BLADE.search(name)):
        in_hand = {
            quality: rating for quality, rating in weapon.qualities.items() if quality != "range"
        }
        draft.add_weapon(weapon.but(ranged=False, qualities=in_hand))
        draft.add_weapon(with_tag(weapon.but(name=f"{name} (thrown)"), "thrown"))
    else:
        draft.add_weapon(weapon)


def _with_part(weapon: Weapon, part: str) -> Weapon:
    """Give a weapon one part of what its brackets say: its damage, range, reload or a quality."""
    text = fold(part)
    if damage := _DAMAGE.fullmatch(text):
        return with_tag(
            with_damage(weapon, damage[1]), _DAMAGE_TYPE_TAGS.get(damage[2] or damage[3], "")
        )
    if metres := re.fullmatch(r"(?:range:? ?)?(\d{1,4})\s*m", text):
        return with_tag(weapon, f"range{metres[1]}")
    if reload := re.fullmatch(r"(?:reload|rld):?\s*(?:(half)|(\d)?\s*full|-)", text):
        return with_tag(weapon, f"reload{time}" if (time := reload[1] or reload[2]) else "")
    return weapon if re.fullmatch(r"pen\s*0|melee|basic|sb ?x ?3", text) else with_tag(weapon, part)


DARK_HERESY_READERS: dict[str, ItemReader] = {
    "traits": _read_trait,
    "talents": _read_trait,
    "skills": _read_skill,
    "weapons": _read_weapon,
    "armour": _read_armour,
    "movement": _read_movement,
    "wounds": number_reader("max_wounds", "Wounds"),
    **points_readers("fate"),
    "power": partial(read_spell_name, art="power"),
}
