"""The fields that only a Dark Heresy combatant has."""

from wfrp_tracker.language.words import number_in
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import quoted
from wfrp_tracker.rules.dark_heresy.data import CHARACTERISTICS, MOVE_RATES, SKILLS
from wfrp_tracker.rules.rulebook import Field
from wfrp_tracker.rules.verbs.fields import (
    common_fields,
    counter,
    number_field,
    put_wounds,
    shift_wounds,
    tally,
)
from wfrp_tracker.rules.verbs.list_fields import with_profile
from wfrp_tracker.rules.verbs.values import optional


def _put_move(c: Combatant, text: str) -> Combatant:
    parts = text.split("/") if text else []
    if parts and len(parts) != len(MOVE_RATES):
        raise Refusal(f"Movement is half/full/charge/run, such as 3/6/9/18, not {quoted(text)}.")
    return with_profile(c, move_rates=tuple(number_in(part, "Movement") for part in parts) or None)


FIELDS = [
    *common_fields(CHARACTERISTICS, SKILLS, "Sword:1d10+SB; Gun:1d10+3:semi3:clip30:pen2"),
    number_field(
        "w",
        "W",
        lambda c, text: with_profile(c, max_wounds=optional(text, "Wounds", high=9999)),
        lambda c: c.profile.max_wounds,
        "Profile",
    ),
    Field("wounds", "Wounds", put_wounds, shift=shift_wounds),
    tally("corruption"),
    counter("damage", "Damage", "lost"),
    Field(
        "move",
        "Move",
        _put_move,
        lambda c: "/".join(map(str, c.profile.move_rates or ())),
        "Build",
        "3/6/9/18",
    ),
]
