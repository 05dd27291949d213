"""The parts of one printed item, such as `Ranged (Bow) +8 (150)`, that both games have."""

import re
from collections.abc import Callable

from wfrp_tracker.importers.found import Draft
from wfrp_tracker.importers.translations import BODY_PARTS
from wfrp_tracker.model.profile import LOCATIONS, Location
from wfrp_tracker.model.text import squash

ItemReader = Callable[[Draft, str], None]
BRACKETS = re.compile(r"\(([^()]*(?:\([^()]*\)[^()]*)*)\)")
BODY_PART = r"\b(?:(?:left|right) )?(?:head|body|arms?|legs?|all)\b"
_PARTS: dict[str, tuple[Location, ...]] = {
    **{squash(each): (each,) for each in LOCATIONS},
    **dict.fromkeys(("arm", "arms"), ("left arm", "right arm")),
    **dict.fromkeys(("leg", "legs"), ("left leg", "right leg")),
    "all": LOCATIONS,
}


def outside_brackets(item: str) -> str:
    return " ".join(BRACKETS.sub(" ", item).split())


def head_of(item: str) -> str:
    """The words before any bracket or number."""
    return re.split(r"[(+\d:]|\bSB\b", item)[0].strip()


def with_parts_in_english(text: str) -> str:
    return re.sub(r"[^\W\d]+", lambda word: BODY_PARTS.get(squash(word[0]), word[0]), text)


def armour_by_location(text: str) -> dict[Location, int]:
    """`Head 1, Arms 2`, or `Body and Legs 3`."""
    parts_and_points = (
        rf"(?i)({BODY_PART}(?:(?:[\s,&/]|and|et|und)++{BODY_PART})*+)[\s:]*(\d{{1,2}})"
    )
    found: dict[Location, int] = {}
    for parts, points in re.findall(parts_and_points, with_parts_in_english(text)):
        for name in re.findall(f"(?i){BODY_PART}", parts):
            found |= dict.fromkeys(_PARTS.get(squash(name), ()), int(points))
    return found


def number_reader(field: str, label: str) -> ItemReader:
    """For a `Wounds:` or `Movement:` that stands apart from the grid."""

    def read(draft: Draft, item: str) -> None:
        # `9/13` is what is left of 13, and a bracket says how the number came about.
        left = r"(?:\d{1,3} ?/ ?)?" if field == "max_wounds" else ""
        number = re.fullmatch(rf"{left}(\d{{1,3}})", outside_brackets(item).strip(" |"))
        if number and getattr(draft.profile, field) in (None, int(number[1])):
            draft.set(**{field: int(number[1])})
        else:
            draft.unsure(item, label)

    return read
