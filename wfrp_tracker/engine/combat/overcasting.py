"""What a casting's spare SL buy: first what the caster asks for, then targets, then duration."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from wfrp_tracker.engine.combat.amounts import amount_of
from wfrp_tracker.engine.combat.spells import DURATION_UNITS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Spell, Tags

SL_PER_OVERCAST = 2
TARGETS, DURATION, SPARE = "targets", "duration", "to spare"
_BLESSING_ROUNDS_PER_OVERCAST = 6


class Overcast(NamedTuple):
    """A spell as its overcasts have left it."""

    # Those of the named targets that it can take.
    targets: tuple[str, ...]
    # How many overcasts went on each thing.
    spent: Terms
    tags: Tags
    # How many times over its printed duration counts.
    durations: int


def is_a_blessing(spell: Spell) -> bool:
    return spell.art == "prayer" and "miracle" not in spell.tags


def can_take_more_targets(spell: Spell) -> bool:
    return not spell.tags.keys() & {"you", "fixed", "area", "special"}


def check_can_grow(spell: Spell, asked_for: Terms) -> None:
    """Refuse an overcast on a range or an area that this spell cannot extend."""
    fixed_ranges = {"you"} if is_a_blessing(spell) else {"you", "touch"}
    can_grow = {
        "range": fixed_ranges.isdisjoint(spell.tags),
        "area": "area" in spell.tags and not is_a_blessing(spell),
    }
    for what, _ in asked_for:
        if not can_grow.get(what, True):
            raise Refusal(f"{spell.name} has no {what} that could grow.")


def overcast(
    scene: Scene, caster: str, spell: Spell, named: Sequence[str], asked_for: Terms, overcasts: int
) -> Overcast:
    """Spend the overcasts: on what was `asked_for`, on reaching all the `named`, on duration."""
    spent: dict[str, int] = {}

    def spend(what: str, wanted: int) -> int:
        spent[what] = min(wanted, overcasts - sum(spent.values()))
        return spent[what]

    for what, wanted in asked_for:
        label = spell.tags.get("pick", "its own pick") if what == "own" else what
        if spend(label, wanted) < wanted:
            scene.warn(caster, f"has too few SL for all of that overcasting on {label}.")

    tags, most_targets = spell.tags, len(named)
    if not tags.keys() & {"area", "special"}:
        printed = amount_of(scene, caster, tags.get("targets", "1"), f"{spell.name}: targets")
        most_targets = max(1, printed)
    if can_take_more_targets(spell):
        per_overcast = 1 if is_a_blessing(spell) else most_targets
        left_out = max(0, len(named) - most_targets)
        most_targets += per_overcast * spend(TARGETS, ceil(left_out / per_overcast))

    on_duration = spend(DURATION, overcasts) if any(unit in tags for unit in DURATION_UNITS) else 0
    durations = 1 + on_duration
    if is_a_blessing(spell) and "rounds" in tags and on_duration:
        more_rounds = _BLESSING_ROUNDS_PER_OVERCAST * on_duration
        tags, durations = tags | {"rounds": f"{tags['rounds']}+{more_rounds}"}, 1
    if spent.get("range"):
        tags = {tag: value for tag, value in tags.items() if tag != "touch"}

    spend(SPARE, overcasts)
    used = tuple((what, count) for what, count in spent.items() if count)
    return Overcast(tuple(named[:most_targets]), used, tags, durations)
