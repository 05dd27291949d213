"""The one function that does the work. It has no I/O and no clock."""

from collections.abc import Mapping
from typing import NamedTuple

from wfrp_tracker.dice import Dice, DieNeeded
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import Event
from wfrp_tracker.model.step import Amendment
from wfrp_tracker.model.table import Table
from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.rules.scene import Chance, Needs, Scene
from wfrp_tracker.rules.verbs.verb import Action

_PAID_FOR = {"reroll": "a new roll", "sl": "+1 SL"}


class Outcome(NamedTuple):
    """In a preview, `stopped_at` is the sides of the first die that the tracker would roll."""

    encounter: Encounter
    events: list[Event]
    outlook: list[Needs | Chance | str]
    stopped_at: int = 0


def apply(
    encounter: Encounter,
    action: Action,
    dice: Dice,
    tables: Mapping[str, Table],
    amendments: tuple[Amendment, ...] = (),
) -> Outcome:
    """Succeeds whole, or raises a Refusal. The encounter passed in is never changed."""
    scene = Scene(encounter, RULESETS[encounter.rules], dice, tables, amendments)
    try:
        for each in amendments:
            if each.what in _PAID_FOR:
                scene.spend(each.who, each.point, _PAID_FOR[each.what])
        action(scene)
    except DieNeeded as die:
        return Outcome(scene.encounter, scene.events, scene.outlook, die.sides)
    return Outcome(scene.encounter, scene.events, scene.outlook)


def scene_of(encounter: Encounter, tables: Mapping[str, Table] | None = None) -> Scene:
    """For looking at an encounter through its rules."""
    return Scene(encounter, RULESETS[encounter.rules], Dice({}, None), tables or {})
