"""A Foundry actor's skills, talents and traits, among which are its attacks, armour and Size."""

import re
from collections import Counter
from functools import reduce
from typing import Any

from wfrp_tracker.importers import languages, translations
from wfrp_tracker.importers.found import Draft
from wfrp_tracker.importers.foundry.gear import with_damage_of, with_skill
from wfrp_tracker.importers.foundry.items import of_kind, qualities_of
from wfrp_tracker.importers.loose_json import Document, at, count_at, number_at, text_at
from wfrp_tracker.model.profile import LOCATIONS, SIZES, Weapon
from wfrp_tracker.model.text import detail_of, squash
from wfrp_tracker.rules.notation.weapons import with_tag

SIZE_NAMES = translations.SIZES | dict(
    zip(("tiny", "ltl", "sml", "avg", "lrg", "enor", "mnst"), SIZES, strict=True)
)


def read_skills(draft: Draft, items: list[Document]) -> None:
    for name, system in of_kind(items, "skill"):
        base = draft.profile.characteristics.get(text_at(system, "characteristic", "value"), 0)
        extra = sum(number_at(system, part, "value") or 0 for part in ("advances", "modifier"))
        draft.skill(name, base + extra)


def read_talents(draft: Draft, items: list[Document]) -> None:
    ranks: Counter[str] = Counter()
    for name, system in of_kind(items, "talent"):
        ranks[name] += count_at(system, "advances", "value") or 1
    for name, rank in ranks.items():
        draft.trait(
            name,
            draft.cut(99, rank, f"the level of {name[:40]}") if rank > 1 else None,
            talent=True,
        )


def read_traits(draft: Draft, items: list[Document]) -> None:
    """Real actors carry several Sizes, of which the first counts."""
    traits = of_kind(items, "trait")
    sizes = [each for each in traits if _family(each[0]) in languages.SIZE]
    for name, system in sizes[:1]:
        said = text_at(system, "specification", "value") or detail_of(name)
        if size := SIZE_NAMES.get(squash(said)):
            draft.set(size=size)
        else:
            draft.unsure(f"{name} {said}", "The trait")
    for name, system in sorted(traits, key=lambda each: _family(each[0]) not in languages.WEAPON):
        if _family(name) not in languages.SIZE:
            _trait(draft, name, system)


def _family(name: str) -> str:
    return squash(
        re.sub(r"^[#\d\s×]+(?:x\s*)?|(?:\s[x×])?[\s#+\d]+$", "", name[:100].partition("(")[0])
    )


def _trait(draft: Draft, name: str, system: Any) -> None:
    family, said = _family(name), text_at(system, "specification", "value")
    number = count_at(system, "specification", "value")
    is_an_attack = family in languages.ATTACKS
    if is_an_attack and not said.strip("#+ ") and not re.search(r"\+\s*\d", name):
        number = 0 if text_at(system, "rollable", "bonusCharacteristic") else None
    if family in languages.ARMOUR and number is not None:
        for location in LOCATIONS:
            draft.add_armour(location, number)
    elif number is not None and (is_an_attack or at(system, "rollable", "damage") is True):
        _attack(draft, name.strip("# "), system, number)
    elif is_an_attack or family in languages.ARMOUR:
        draft.unsure(f"{name} {said}", "The trait")
    else:
        draft.trait(f"{name} ({said})" if said.strip("#") and number is None else name, number)


def _attack(draft: Draft, name: str, system: Any, number: int) -> None:
    """Its number leaves out the bonus that it names."""
    rollable = at(system, "rollable")
    bonus = text_at(rollable, "bonusCharacteristic")
    ranged = (
        _family(name) in languages.RANGED
        or text_at(rollable, "rollCharacteristic") == "bs"
        or text_at(rollable, "attackType") == "ranged"
    )
    extra = 0 if bonus == "s" else draft.profile.bonus(bonus) or 0
    plus_sb = bonus == "s" and "s" in draft.profile.characteristics
    weapon = Weapon(name, number + extra, plus_sb=plus_sb, ranged=ranged)
    weapon = with_damage_of(draft, weapon, weapon.formula, text_at(rollable, "dice"))
    weapon = reduce(with_tag, draft.qualities(qualities_of(system)), weapon)
    is_counted = _family(name) in languages.COUNTED_ATTACKS
    if not is_counted and (reach := re.search(r"\((\d{1,4})\)", name)):
        weapon = with_tag(weapon.but(name=name.replace(reach[0], "")), f"range{reach[1]}")
    rolled = text_at(rollable, "rollCharacteristic")
    if rolled in draft.profile.characteristics and rolled not in ("ws", "bs"):
        weapon = weapon.but(skill=rolled)
    draft.weapon(with_skill(draft, weapon, text_at(rollable, "skill")))
