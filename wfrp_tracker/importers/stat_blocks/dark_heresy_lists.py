"""The items of a Dark Heresy profile's lists."""

import re

from wfrp_tracker.importers.found import Draft
from wfrp_tracker.importers.stat_blocks.items import ItemReader, armour_by_location, number_reader
from wfrp_tracker.model.profile import LOCATIONS, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import fold, split_list, squash
from wfrp_tracker.rules.registry import ruleset_of
from wfrp_tracker.rules.verbs.weapons import with_damage, with_tag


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
    name, _, inside = item.partition("(")
    weapon = Weapon(name)
    for part in split_list(inside.removesuffix(")"), ";,"):
        text = fold(part)
        if damage := re.fullmatch(
            r"(\d*d\d+(?:\s*[+-]\s*(?:\d+|sb))*)\s*(?:\(?[eirx]\)?|[a-z]{6,9})?", text
        ):
            try:
                weapon = with_damage(weapon, damage[1])
            except Refusal:
                break
        elif reach := re.fullmatch(r"(\d{1,4})\s*m", text):
            # A knife has a range for throwing, but only a rate of fire makes a gun.
            weapon = with_tag(weapon, f"range{reach[1]}").but(ranged=weapon.ranged)
        elif not re.match(r"reload|rld|pen\s*0$|melee$|basic$|pistol$|heavy$", text):
            weapon = with_tag(weapon, part)
    if weapon.damage is None:
        draft.unsure(item, "The weapon")
    else:
        reachless = {name: n for name, n in weapon.qualities.items() if name != "range"}
        draft.weapon(weapon if weapon.ranged else weapon.but(qualities=reachless))


READERS: dict[str, ItemReader] = {
    "traits": _trait,
    "skills": _skill,
    "weapons": _weapon,
    "armour": _armour,
    "movement": _movement,
    "wounds": number_reader("max_wounds", "Wounds"),
}
