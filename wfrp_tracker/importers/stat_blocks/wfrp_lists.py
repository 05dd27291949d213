"""The items of a WFRP stat block's lists: traits, armour and skills, as printed."""

import re
from functools import partial

from wfrp_tracker.importers import languages, translations
from wfrp_tracker.importers.found import Draft
from wfrp_tracker.importers.stat_blocks.items import (
    BODY_PART,
    BRACKETS,
    ItemReader,
    armour_by_location,
    head_of,
    number_reader,
    outside_brackets,
    with_parts_in_english,
)
from wfrp_tracker.importers.stat_blocks.wfrp_attacks import COUNT, DAMAGE, read_attack
from wfrp_tracker.importers.translations import in_english
from wfrp_tracker.model.profile import LOCATIONS, Piece
from wfrp_tracker.model.text import split_list, squash
from wfrp_tracker.rules.wfrp.abilities import ABILITIES
from wfrp_tracker.rules.wfrp.data import SKILLS

# `Fear 2`, `Fear (2)`, `Ward 9+` and `Hatred (Elves) 2`.
_RATED = re.compile(r"((?:[^()\d+]|\([^()]*\))+?)\s*(?:\+?(\d+)\+?|\(\+?(\d+)\+?\))")
# Armour that is named for what it is made of is a piece, as Penetrating and magic ask about that.
_METAL = re.compile(r"(?i)mail|plate\b|\bchain|\bhelm|cuirass")
_LEATHER = re.compile(r"(?i)leather")
_HIGHEST_RATING = 20
_MOST_WORDS_IN_A_TRAIT = 6
_TOTAL = r"(\+)?\s*(\d{1,3})\s*%?"
_SKILL_NAMES = {squash(name): name for name in SKILLS} | translations.SKILLS


def _trait(draft: Draft, item: str, talent: bool = False) -> None:
    bare = COUNT.sub("", item)
    head = head_of(bare)
    key, rest = squash(head), bare[len(head) :]
    known = ABILITIES.find(head) or ABILITIES.find(in_english(head, translations.ABILITIES))
    attack = key in languages.ATTACKS
    if key in languages.ARMOUR:
        _armour(draft, rest)
    elif attack or (DAMAGE.search(bare) and not (known and known.rated_as_a_roll)):
        read_attack(draft, item)
    elif key in languages.SIZE and (size := translations.SIZES.get(squash(rest.strip(" :")))):
        draft.set(size=size)
    elif (
        key in languages.SIZE
        or not key
        or len(outside_brackets(item).split()) > _MOST_WORDS_IN_A_TRAIT
    ):
        draft.unsure(item)
    elif rated := _RATED.fullmatch(item):
        rating = int(rated[2] or rated[3])
        draft.trait(rated[1], rating if rating <= _HIGHEST_RATING else None, talent=talent)
        if rating > _HIGHEST_RATING:
            draft.unsure(str(rating), f"With {rated[1]},")
    else:
        draft.trait(item, talent=talent)


def _armour(draft: Draft, text: str, layered: bool = False) -> None:
    """In `Armour 2 (6)` the AP are 2: a number outside the brackets comes first."""
    text = text.replace("[", "(").replace("]", ")")
    armour, outside = armour_by_location(text), outside_brackets(text)
    numbers = re.findall(r"\d+", outside) or ([] if armour else re.findall(r"\d+", text))
    some_parts_only = not armour and re.search(
        r"(?i)(?!all)" + BODY_PART, with_parts_in_english(text)
    )
    if numbers and not armour_by_location(outside):
        sure = len(numbers) == 1 and len(numbers[0]) <= 2 and not some_parts_only
        armour = dict.fromkeys(LOCATIONS, int(numbers[0])) | armour if sure else {}
    names = (each.strip(" :,") for each in re.split(rf"(?i)[()\d]|{BODY_PART}", text))
    name = next((each for each in names if _METAL.search(each) or _LEATHER.search(each)), "")
    if not armour:
        draft.unsure(text.strip() or "with no number", "Armour")
    elif any(map(draft.profile.points_at, armour)) and not (layered and name):
        draft.unsure(text.strip(), "More armour")
    elif name:
        for points in dict.fromkeys(filter(None, armour.values())):
            covers = tuple(each for each in LOCATIONS if armour.get(each) == points)
            draft.piece(Piece(name, points, covers, metal=bool(_METAL.search(name))))
    else:
        for location, points in armour.items():
            draft.add_armour(location, points)


def _armour_or_shield(draft: Draft, item: str) -> None:
    if DAMAGE.search(item):
        read_attack(draft, item)
    else:
        _armour(draft, item, layered=True)


def _skill(draft: Draft, item: str) -> None:
    """A number is the total; a number with a plus is advances on the characteristic."""
    said = head_of(item)
    name = _SKILL_NAMES.get(squash(said), said)
    # The draft translates a name together with its group.
    printed = name if squash(name) == squash(said) else said
    outside = re.fullmatch(rf"[^\d+]*{_TOTAL}", outside_brackets(item))
    for kind in split_list(",".join(BRACKETS.findall(item))) or [""]:
        group, number = kind, outside
        if own := re.search(rf"[\s:]*{_TOTAL}$", kind):
            group = kind[: own.start()]
            # In `Dodge 45 (+10)` the brackets only say how the total came about.
            number = own if group or not outside else outside
        base: int | None = 0
        if number and number[1]:
            base = (
                draft.profile.characteristics.get(SKILLS[name].characteristic)
                if name in SKILLS
                else None
            )
        if not (name and number) or base is None:
            draft.unsure(item, "The skill")
            return
        draft.skill(f"{printed} ({group})" if group else printed, base + int(number[2]))


READERS: dict[str, ItemReader] = {
    "traits": _trait,
    "talents": partial(_trait, talent=True),
    "skills": _skill,
    "weapons": read_attack,
    "armour": _armour_or_shield,
    "movement": number_reader("movement", "Movement"),
    "wounds": number_reader("max_wounds", "Wounds"),
}
