"""A number in brackets among the characteristics: `(8)44` is 44, with a bonus of 8."""

import re

from wfrp_tracker.importers.found import Draft
from wfrp_tracker.model.text import family

_UNNATURAL = {
    "t": "Toughness",
    "s": "Strength",
    "ag": "Agility",
    "int": "Intelligence",
    "per": "Perception",
    "wp": "Willpower",
}
_BRACKET = re.compile(r"(?:(\d{1,3})[ \t]*)?\(\s*(\d{1,3})\s*\)(?=[ \t]*(\d{1,3})?)")


def read_bonuses(draft: Draft, grid: str) -> None:
    """After the lists, as a trait there may account for it."""
    for bracket in _BRACKET.finditer(grid):
        bonus = int(bracket[2])
        beside = {int(each) for each in (bracket[1], bracket[3]) if each}
        if grid[bracket.end() : bracket.end() + 1].isdigit():
            beside = {int(bracket[3])}
        is_plain = any(score // 10 == bonus for score in beside)
        if not (is_plain or _is_unnatural(draft, bonus, beside)):
            draft.unsure(f"({bonus})", "Among the values,")


def _is_unnatural(draft: Draft, bonus: int, beside: set[int]) -> bool:
    """Gives it the trait, if that is the only way to read the bracket."""
    profile = draft.profile
    if profile.game != "dh":
        return False
    scores = {key: profile.characteristics.get(key, 0) for key in _UNNATURAL}
    fitting = [
        key
        for key, score in scores.items()
        if score >= 10 and bonus > score // 10 and not bonus % (score // 10)
        if score in beside or not beside
    ]
    held = {family(name) for name in profile.traits}
    held |= {"Unnatural Toughness"} if "Daemonic" in held else set()
    if any(f"Unnatural {_UNNATURAL[key]}" in held for key in fitting):
        return True
    if len(fitting) != 1 or not beside:
        return False
    [key] = fitting
    draft.trait(f"Unnatural {_UNNATURAL[key]}", bonus // (scores[key] // 10))
    return True
