"""The fields that only a WFRP combatant has."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import SIZES
from wfrp_tracker.rules.rulebook import Field
from wfrp_tracker.rules.verbs.fields import (
    common_fields,
    counter,
    number_field,
    put_wounds,
    shift_wounds,
    tally,
)
from wfrp_tracker.rules.verbs.list_fields import with_entry, with_profile
from wfrp_tracker.rules.verbs.values import blank, one_of, optional, yes_or_no
from wfrp_tracker.rules.wfrp.data import CHARACTERISTICS, POINTS, SKILLS


def _put_full_wounds(c: Combatant, text: str) -> Combatant:
    """The Wounds left stay as they are, as far as they fit."""
    full = optional(text, "Wounds", high=9999)
    if full is None:
        return with_profile(c, max_wounds=None)
    lost = min(c.lost, full) if c.wounds is None else max(0, full - c.wounds)
    return with_profile(c, max_wounds=full).but(lost=lost)


def _point(key: str) -> Field:
    def put(c: Combatant, text: str) -> Combatant:
        points = optional(text, key.title(), high=99)
        most = max(points or 0, c.profile.points.get(key, 0))
        c = with_profile(c, points=with_entry(c.profile.points, key, most, points is not None))
        return c.but(points=with_entry(c.points, key, points, points is not None))

    return number_field(key, key.title(), put, lambda c: c.points.get(key), "Points")


FIELDS = [
    number_field(
        "m",
        "M",
        lambda c, text: with_profile(c, movement=optional(text, "Movement", high=99)),
        lambda c: c.profile.movement,
        "Profile",
    ),
    *common_fields(CHARACTERISTICS, SKILLS, "Axe:SB+4; Bow:7:ranged:range50"),
    number_field("w", "W", _put_full_wounds, lambda c: c.profile.max_wounds, "Profile"),
    Field(
        "wounds",
        "Wounds",
        put_wounds,
        lambda c: blank(c.wounds) if c.lost else "",
        "Now",
        shift=shift_wounds,
    ),
    counter("adv", "Adv", "advantage"),
    counter("crits", "Crits", "critical_wounds"),
    *(_point(key) for key in POINTS),
    tally("sin"),
    tally("corruption"),
    Field(
        "size",
        "Size",
        lambda c, text: with_profile(c, size=one_of(text or "average", "Size", SIZES)),
        lambda c: c.profile.size,
        "Build",
        choices=SIZES,
    ),
    Field(
        "minion",
        "Minion",
        lambda c, text: with_profile(c, minion=yes_or_no(text, "Minion")),
        lambda c: "yes" if c.profile.minion else "no",
        "Build",
        choices=("no", "yes"),
    ),
]
