"""What both games share in reading one item of a list, such as `Ranged (Bow) +8 (150)`."""

import re
from collections.abc import Callable
from functools import partial

from wfrp_tracker.importers.drafts import Draft
from wfrp_tracker.importers.languages import BODY_PARTS
from wfrp_tracker.importers.stat_blocks.lists import is_prose, items_in
from wfrp_tracker.model.profile import LOCATIONS, Location
from wfrp_tracker.model.spell import Art, Spell
from wfrp_tracker.model.text import squash

ItemReader = Callable[[Draft, str], None]
"""Reads one item of a list into a draft."""

# What stands in brackets, which may have one more pair inside.
BRACKETS = re.compile(r"\(([^()]*(?:\([^()]*\)[^()]*)*)\)")
BODY_PART = r"\b(?:(?:left|right) )?(?:head|body|arms?|legs?|all)\b"
_LOCATIONS_BY_BODY_PART: dict[str, tuple[Location, ...]] = {
    **{squash(location): (location,) for location in LOCATIONS},
    **dict.fromkeys(("arm", "arms"), ("left arm", "right arm")),
    **dict.fromkeys(("leg", "legs"), ("left leg", "right leg")),
    "all": LOCATIONS,
}


def outside_brackets(item: str) -> str:
    return " ".join(BRACKETS.sub(" ", item).split())


def leading_words(item: str) -> str:
    """The words before any bracket or number."""
    return re.split(r"[(+\d:]|\bSB\b", item)[0].strip()


def with_parts_in_english(text: str) -> str:
    return re.sub(r"[^\W\d]+", lambda word: BODY_PARTS.get(squash(word[0]), word[0]), text)


def armour_by_location(text: str) -> dict[Location, int]:
    """The AP on each location in text such as `Head 1, Arms 2` or `Body and Legs 3`."""
    parts_and_points = (
        rf"(?i)({BODY_PART}(?:(?:[\s,&/]|and|et|und)++{BODY_PART})*+)[\s:]*(\d{{1,2}})"
    )
    found: dict[Location, int] = {}
    for parts, points in re.findall(parts_and_points, with_parts_in_english(text)):
        for name in re.findall(f"(?i){BODY_PART}", parts):
            found |= dict.fromkeys(_LOCATIONS_BY_BODY_PART.get(squash(name), ()), int(points))
    return found


def number_reader(field: str, label: str) -> ItemReader:
    """Make the reader of a `Wounds:` or `Movement:` that stands apart from the grid."""

    def read(draft: Draft, item: str) -> None:
        # `9/13` is what is left of 13, and a bracket says how the number came about.
        what_is_left = r"(?:\d{1,3} ?/ ?)?" if field == "max_wounds" else ""
        number = re.fullmatch(rf"{what_is_left}(\d{{1,3}})", outside_brackets(item).strip(" |"))
        if number and getattr(draft.profile, field) in (None, int(number[1])):
            draft.set(**{field: int(number[1])})
        else:
            draft.not_understood(item, label)

    return read


def _read_points(key: str, draft: Draft, item: str) -> None:
    """Read a number of Fate, Fortune, Resilience or Resolve. Of `1/2`, 1 is left."""
    if number := re.fullmatch(r"(\d{1,2})(?: ?/ ?\d{1,2})?", outside_brackets(item).strip(" |")):
        draft.set(points=draft.profile.points | {key: int(number[1])})
    else:
        draft.not_understood(item, key.title())


def points_readers(*keys: str) -> dict[str, ItemReader]:
    return {key: partial(_read_points, key) for key in keys}


# A word that shows a group of spells, as in `Petty Magic` or `any from the Lore of Fire`.
_A_WHOLE_LORE = re.compile(r"(?i)\b(?:lore|petty|arcane|magic|spells?|any|all|see|page)\b")
# `Dart (CN 0)` or `Dart (0)`.
_WITH_A_CN = re.compile(r"(?i)(.+?)\s*\(\s*(?:CN|NI|threshold)?\s*:?\s*(\d{1,2})\s*\)")


def read_spell_name(draft: Draft, item: str, art: Art) -> None:
    """Read `Dart`, `Dart (CN 0)`, `Petty: Dart` or `Petty Magic (Dart, Light)`.

    A stat block gives only a spell's name, and the library fills in the rest.
    """
    with_cn = _WITH_A_CN.fullmatch(item)
    name = with_cn[1] if with_cn else item
    name = name.rpartition(":")[2].strip()
    group = re.fullmatch(r"([^()]+)\(([^()]+)\)", name)
    if group and _A_WHOLE_LORE.search(group[1]) and "," in group[2]:
        for member in items_in(group[2]):
            read_spell_name(draft, member, art)
    elif is_prose(name) or _A_WHOLE_LORE.match(name) or not name[:1].isalpha():
        draft.not_understood(item, f"Among its {art}s,")
    else:
        draft.add_spell(Spell(name, art, int(with_cn[2]) if with_cn and art != "prayer" else None))
