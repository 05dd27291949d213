"""`apply`, the one function that changes an encounter. It has no I/O and no clock."""

from collections.abc import Mapping
from contextlib import nullcontext, suppress
from random import Random
from typing import NamedTuple

from wfrp_tracker.engine.abilities.stat_changes import TRAIT
from wfrp_tracker.engine.abilities.stats import defined_as
from wfrp_tracker.engine.action import Action, Command
from wfrp_tracker.engine.dice import Dice, DueRoll
from wfrp_tracker.engine.encounter.order import kept_in_order
from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.engine.scene import DiceDue, Scene
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import PHONE, Event
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.table import Tables

# How the log words what a point was spent on, by the kind of amendment.
PAID_FOR = {"reroll": "a new roll", "sl": "a better result", "cancel": "the blow is cancelled"}


class Done(NamedTuple):
    """The outcome of an action that was carried out in full."""

    # As the action left it.
    scene: Scene
    # With every die and table row that was used, so that it would do the very same again.
    command: Command

    @property
    def events(self) -> list[Event]:
        return self.scene.events


class Awaiting(NamedTuple):
    """The outcome of an action that stopped for lack of dice."""

    # As far as the action got. On a sheet it went on, and skipped the dice that are due.
    scene: Scene
    due: list[DueRoll]

    @property
    def events(self) -> list[Event]:
        """The events that come before the first due die, and so will happen whatever it shows."""
        return self.scene.events[: self.scene.preview.events_before_dice]

    @property
    def owed(self) -> list[DueRoll]:
        """The due dice that are the players', and that they have not left to the tracker."""
        scene = self.scene
        theirs = (due for due in self.due if scene.is_a_player(due.who))
        return [due for due in theirs if not scene.dice.is_left_to_roll(due.who, due.what)]


Outcome = Done | Awaiting


def apply(
    encounter: Encounter,
    command: Command,
    generator: Random | None,
    rulesets: Mapping[str, Ruleset],
    tables: Tables,
    *,
    asking: bool = False,
) -> Outcome:
    """Carry a command out in full, or raise a Refusal. The encounter passed in never changes.

    With a generator, any die that the command lacks is rolled. Without one, it is due, as a PC's is
    when `asking`.
    """
    action, dice = command.action, Dice(command.dice, generator)
    scene = Scene(encounter, rulesets, dice, tables, command.amendments, command.lookups)
    if asking:
        dice.is_asked = scene.is_a_player
    _check_everyone_named(encounter, action)
    _copy_in_definitions(scene, command.defined)
    with suppress(DiceDue):
        with kept_in_order(scene) if action.changes_initiative else nullcontext():
            action.carry_out(scene)
        for amendment in () if scene.preview.due else scene.amendments_used:
            if amendment.point:
                scene.begin_exchange(amendment.point)
                scene.rules.play.pay(
                    scene, amendment.who, amendment.point, PAID_FOR[amendment.what]
                )
    _copy_in_definitions(scene, command.defined)
    if scene.preview.due:
        return Awaiting(scene, scene.preview.due)
    for remark in command.remarks:
        scene.begin_exchange(PHONE)
        scene.emit(remark)
    settled = action.settled(encounter, scene.encounter)
    return Done(
        scene, command._replace(action=settled, dice=dice.record(), lookups=tuple(scene.lookups))
    )


def _copy_in_definitions(scene: Scene, offered: Mapping[str, Changes]) -> None:
    """Copy into the encounter each of the GM's own abilities that someone here has."""
    defined = scene.encounter.defined
    lacking = {name: changes for name, changes in offered.items() if not defined_as(defined, name)}
    if not lacking:
        return
    traits: set[str] = set()
    all_changes = list(defined.values())
    for combatant in scene.everyone.values():
        traits.update(combatant.profile.traits)
        all_changes += [effect.changes for effect in combatant.effects]
    for changes in all_changes:
        traits.update(what.removeprefix(TRAIT) for what, _ in changes if what.startswith(TRAIT))
    if needed := {defined_as(lacking, trait) for trait in traits} - {None}:
        copied = {name: changes for name, changes in lacking.items() if name in needed}
        scene.change_encounter(defined=defined | copied)
        # One definition may grant another.
        _copy_in_definitions(scene, offered)


def _check_everyone_named(encounter: Encounter, action: Action) -> None:
    """Refuse an action that names someone who is not here, or who is dead."""
    for handle in action.parties():
        if handle not in encounter.combatants:
            gone = encounter.removed.get(handle)
            raise Refusal(f"{gone.name} is removed." if gone else f"{handle} is not in the fight.")
        if encounter.combatants[handle].status == "dead" and not action.works_on_the_dead:
            raise Refusal(f"{encounter.name_of(handle)} is dead.")
