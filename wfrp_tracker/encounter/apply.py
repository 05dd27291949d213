"""The one function that does the work. It has no I/O and no clock."""

from collections.abc import Mapping
from contextlib import nullcontext, suppress
from random import Random
from typing import NamedTuple

from wfrp_tracker.dice import Dice, DueRoll
from wfrp_tracker.encounter.order import kept_in_order
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import Event
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.table import Table
from wfrp_tracker.rules.abilities.changes import TRAIT
from wfrp_tracker.rules.abilities.numbers import defined_as
from wfrp_tracker.rules.action import Action, Command
from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.rules.scene import DiceDue, Scene

PAID_FOR = {"reroll": "a new roll", "sl": "a better result", "cancel": "the blow is cancelled"}


class Done(NamedTuple):
    """`scene` is as the action left it. `command` would do the very same again."""

    scene: Scene
    command: Command

    @property
    def events(self) -> list[Event]:
        return self.scene.events


class Awaiting(NamedTuple):
    """These dice are due. The `scene` is as far as it got, with any on a sheet skipped."""

    scene: Scene
    due: list[DueRoll]

    @property
    def events(self) -> list[Event]:
        """Those that come before the first die, and so will happen whatever it shows."""
        return self.scene.events[: self.scene.preview.events_before_dice]

    @property
    def owed(self) -> list[DueRoll]:
        """Those that are the players', and have not been left to the tracker."""
        scene = self.scene
        theirs = (due for due in self.due if scene.is_a_player(due.who))
        return [due for due in theirs if not scene.dice.is_left_to_roll(due.who, due.what)]


Outcome = Done | Awaiting


def apply(
    encounter: Encounter,
    command: Command,
    generator: Random | None,
    tables: Mapping[str, Table],
    *,
    asking: bool = False,
) -> Outcome:
    """Succeeds whole, or raises a Refusal. The encounter passed in is never changed.

    With a generator, any die that the command lacks is rolled. Without one, it is due, as a
    PC's is when `asking`.
    """
    action, dice = command.action, Dice(command.dice, generator)
    rules = RULESETS[encounter.rules]
    scene = Scene(encounter, rules, dice, tables, command.amendments, command.lookups)
    if asking:
        dice.is_asked = scene.is_a_player
    _check_parties(encounter, action)
    _take_up(scene, command.defined)
    with suppress(DiceDue):
        with kept_in_order(scene) if action.changes_initiative else nullcontext():
            action.carry_out(scene)
        for each in () if scene.preview.due else scene.amendments_used:
            if each.point:
                scene.begin_exchange(each.point)
                rules.play.pay(scene, each.who, each.point, PAID_FOR[each.what])
    _take_up(scene, command.defined)
    if scene.preview.due:
        return Awaiting(scene, scene.preview.due)
    settled = action.settled(encounter, scene.encounter)
    return Done(
        scene, command._replace(action=settled, dice=dice.record(), lookups=tuple(scene.lookups))
    )


def _take_up(scene: Scene, offered: Mapping[str, Changes]) -> None:
    """Copy in those of the GM's own abilities that someone here has, and the encounter lacks."""
    defined = scene.encounter.defined
    lacking = {name: each for name, each in offered.items() if not defined_as(defined, name)}
    if not lacking:
        return
    everyone = scene.everyone.values()
    lists = [*defined.values(), *(effect.changes for c in everyone for effect in c.effects)]
    traits = {name for each in everyone for name in each.profile.traits}
    traits |= {
        what.removeprefix(TRAIT) for each in lists for what, _ in each if what.startswith(TRAIT)
    }
    if needed := {defined_as(lacking, trait) for trait in traits} - {None}:
        scene.change_encounter(defined=defined | {n: c for n, c in lacking.items() if n in needed})
        _take_up(scene, offered)


def _check_parties(encounter: Encounter, action: Action) -> None:
    for handle in action.parties():
        if handle not in encounter.combatants:
            gone = encounter.removed.get(handle)
            raise Refusal(f"{gone.name} is removed." if gone else f"{handle} is not in the fight.")
        if encounter.combatants[handle].status == "dead" and not action.works_on_the_dead:
            raise Refusal(f"{encounter.name_of(handle)} is dead.")


def scene_of(encounter: Encounter, tables: Mapping[str, Table] | None = None) -> Scene:
    """For looking at an encounter through its rules."""
    return Scene(encounter, RULESETS[encounter.rules], Dice((), None), tables or {})
