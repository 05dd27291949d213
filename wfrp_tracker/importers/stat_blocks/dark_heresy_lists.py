"""The items of a Dark Heresy profile's lists."""

import re

from wfrp_tracker.games.registry import ruleset_of
from wfrp_tracker.importers.found import Draft
from wfrp_tracker.importers.stat_blocks.items import ItemReader, armour_by_location, number_reader
from wfrp_tracker.model.profile import LOCATIONS, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import fold, split_list, squash
from wfrp_tracker.rules.notation.weapons import with_damage, with_tag

# Of two types of damage, the first. Impact is what a weapon does unless it says otherwise.
_DAMAGE = re.compile(
    r"(\d*d\d+(?:\s*[+-]\s*(?:\d+|sb))*)\s*"
    r"(?:[(\[]?(?:(energy|explosive|impact|rending)|([eirx])\b)[)\]]?(?:\s*(?:or|/)\s*[a-z]+)?)?"
)
_TYPES = {"e": "energy", "x": "explosive", "r": "rending"}
_TYPES |= {name: name for name in _TYPES.values()}
_RATE = re.compile(r"[S–—-]\s*/\s*[\d–—-]")
# These are for the hand too.
_BLADE = re.compile(r"(?i)knife|dagger|axe|spear|blade|hatchet")
_A_SHORT_THROW = 5
_THROWN = re.compile(r"(?i)grenade|throw|bomb|SB ?[x×] ?3")


def _movement(draft: Draft, item: str) -> None:
    if rates := re.fullmatch(r"\s*/\s*".join([r"(\d{1,3})"] * 4), item):
        draft.set(move_rates=tuple(map(int, rates.groups())))
    else:
        draft.unsure(item, "Movement")


def _skill(draft: Draft, item: str) -> None:
    """`Dodge (Ag) +10` is Agility and ten; a bare number is the total."""
    rules = ruleset_of("dh")
    match = re.fullmatch(r"([^\d+]*?)[\s:]*(?:(\+)?\s*(\d{1,3}))?", item)
    name, plus, points = match.groups() if match else ("", None, None)
    named = [each for each in re.findall(r"\((\w+)\)", name) if fold(each) in rules.characteristics]
    for each in named:
        name = name.replace(f"({each})", "").strip()
    family = squash(name.partition("(")[0])
    known = next((each for each in rules.skills if family.endswith(squash(each))), None)
    key = fold(named[0]) if named else rules.skills[known].characteristic if known else ""
    base = 0 if points and not plus else draft.profile.characteristics.get(key)
    if name and base is not None:
        draft.skill(
            known if known and squash(known) == squash(name) else name, base + int(points or 0)
        )
    else:
        draft.unsure(item, "The skill")


def _trait(draft: Draft, item: str) -> None:
    item = re.sub(r"(?i)(?<=^daemonic)\s*\(TB.*", "", item)
    rated = re.fullmatch(r"([^()]*?)\s*(?:\(\s*[x×]?\s*(\d{1,2})\s*\)|\s[x×]?(\d{1,2}))", item)
    draft.trait(rated[1] if rated else item, int(rated[2] or rated[3]) if rated else None)


def _armour(draft: Draft, item: str) -> None:
    """Layers do not add up: the best on each location counts."""
    everywhere = dict.fromkeys(LOCATIONS, int(item)) if re.fullmatch(r"\d{1,2}", item) else {}
    armour = armour_by_location(item) or everywhere
    for location, points in armour.items():
        draft.add_armour(location, points - draft.profile.armour.get(location, 0))
    if not armour:
        draft.unsure(item, "Armour")


def _weapon(draft: Draft, item: str) -> None:
    """`Autogun (90m; S/3/10; 1d10+3 I; Pen 0; Clip 30)`."""
    name, inside = re.sub(r"^\d{1,2}\s*[x×]?\s+", "", item), ""
    if opening := re.search(r"\((?=[^()]*\d)", name):
        name, inside = name[: opening.start()].strip(), name[opening.end() :].removesuffix(")")
    weapon = Weapon(name)
    try:
        for part in split_list(inside, ";,"):
            weapon = _with_part(weapon, part)
    except Refusal:
        weapon = Weapon(name)
    reach, is_a_gun = weapon.qualities.get("range"), bool(_RATE.search(inside))
    if weapon.damage is None:
        draft.unsure(item, "The weapon")
    elif not is_a_gun and ("blast" in weapon.qualities or _THROWN.search(item)):
        draft.weapon(with_tag(weapon, "thrown").but(ranged=True))
    elif not is_a_gun and reach and (reach <= _A_SHORT_THROW or _BLADE.search(name)):
        in_hand = {k: n for k, n in weapon.qualities.items() if k != "range"}
        draft.weapon(weapon.but(ranged=False, qualities=in_hand))
        draft.weapon(with_tag(weapon.but(name=f"{name} (thrown)"), "thrown"))
    else:
        draft.weapon(weapon)


def _with_part(weapon: Weapon, part: str) -> Weapon:
    text = fold(part)
    if damage := _DAMAGE.fullmatch(text):
        return with_tag(with_damage(weapon, damage[1]), _TYPES.get(damage[2] or damage[3], ""))
    if reach := re.fullmatch(r"(?:range:? ?)?(\d{1,4})\s*m", text):
        return with_tag(weapon, f"range{reach[1]}")
    if reload := re.fullmatch(r"(?:reload|rld):?\s*(?:(half)|(\d)?\s*full|-)", text):
        return with_tag(weapon, f"reload{time}" if (time := reload[1] or reload[2]) else "")
    return weapon if re.fullmatch(r"pen\s*0|melee|basic|sb ?x ?3", text) else with_tag(weapon, part)


READERS: dict[str, ItemReader] = {
    "traits": _trait,
    "talents": _trait,
    "skills": _skill,
    "weapons": _weapon,
    "armour": _armour,
    "movement": _movement,
    "wounds": number_reader("max_wounds", "Wounds"),
}
