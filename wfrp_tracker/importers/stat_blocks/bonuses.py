"""The bonuses that Dark Heresy prints in brackets among a grid's values."""

import re

from wfrp_tracker.importers.drafts import Draft
from wfrp_tracker.model.text import family

_MAY_BE_UNNATURAL = {
    "t": "Toughness",
    "s": "Strength",
    "ag": "Agility",
    "int": "Intelligence",
    "per": "Perception",
    "wp": "Willpower",
}
# A number in brackets, with any value before it and after it: `35 (8) 44`.
_BRACKETED_BONUS = re.compile(r"(?:(\d{1,3})[ \t]*)?\(\s*(\d{1,3})\s*\)(?=[ \t]*(\d{1,3})?)")


def read_bracketed_bonuses(draft: Draft, grid: str) -> None:
    """Account for each number in brackets in a grid: `(8)44` is 44, with a bonus of 8.

    It is done after the lists, since a trait there may explain the bonus.
    """
    for bracket in _BRACKETED_BONUS.finditer(grid):
        bonus = int(bracket[2])
        beside = {int(value) for value in (bracket[1], bracket[3]) if value}
        if grid[bracket.end() : bracket.end() + 1].isdigit():
            beside = {int(bracket[3])}
        is_the_usual_bonus = any(score // 10 == bonus for score in beside)
        if not (is_the_usual_bonus or _explain_as_unnatural(draft, bonus, beside)):
            draft.not_understood(f"({bonus})", "Among the values,")


def _explain_as_unnatural(draft: Draft, bonus: int, beside: set[int]) -> bool:
    """Say whether an Unnatural characteristic explains a bonus that stands `beside` some values.

    The profile is given that trait if it has none, and only one would fit.
    """
    profile = draft.profile
    if profile.game != "dh":
        return False
    scores = {key: profile.characteristics.get(key, 0) for key in _MAY_BE_UNNATURAL}
    fitting = [
        key
        for key, score in scores.items()
        if score >= 10 and bonus > score // 10 and not bonus % (score // 10)
        if score in beside or not beside
    ]
    held = {family(name) for name in profile.traits}
    held |= {"Unnatural Toughness"} if "Daemonic" in held else set()
    if any(f"Unnatural {_MAY_BE_UNNATURAL[key]}" in held for key in fitting):
        return True
    if len(fitting) != 1 or not beside:
        return False
    [key] = fitting
    draft.add_trait(f"Unnatural {_MAY_BE_UNNATURAL[key]}", bonus // (scores[key] // 10))
    return True
