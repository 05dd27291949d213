"""The parts of an amount such as `2xfelb+1d10`, and what they come to for a printed profile."""

import re

from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.spell import Changes, FixedChanges

PART = re.compile(
    r"(?P<sign>^\+?|[+-])(?:(?P<dice>[0-9]?[0-9]?)d(?P<sides>[2-9]|[1-9][0-9]|100)(?![0-9])"
    r"|(?:(?P<times>[0-9]{1,2})x)?(?P<key>[a-z]+)(?:/(?P<over>[1-9]))?|(?P<number>[0-9]{1,4}))"
)


def worth_of(part: re.Match[str], score: int) -> int:
    """What a part that names a characteristic comes to, given that score or bonus."""
    worth = score * int(part["times"] or 1) // int(part["over"] or 1)
    return -worth if part["sign"] == "-" else worth


def has_dice(formula: str) -> bool:
    return any(part["sides"] for part in PART.finditer(formula))


def as_printed(changes: Changes, profile: Profile) -> FixedChanges:
    """The changes by that profile's own scores, leaving out any that needs one which it lacks."""
    worked = ((what, _printed(by, profile) if isinstance(by, str) else by) for what, by in changes)
    return tuple((what, by) for what, by in worked if by is not None)


def _printed(formula: str, profile: Profile) -> int | None:
    total = 0
    for part in PART.finditer(formula):
        if key := part["key"]:
            is_a_bonus = key.endswith("b")
            score = profile.bonus(key[:-1]) if is_a_bonus else profile.characteristics.get(key)
            if score is None:
                return None
            total += worth_of(part, score)
        elif part["number"]:
            total += int(part[0])
    return total
