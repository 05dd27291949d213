"""Fate Points: spending one, burning one to survive, and regaining them."""

from collections.abc import Iterator
from typing import Literal

from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.amend import amendable_test, can_reroll
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.combatant_state import (
    add_stacks,
    healable_wounds,
    require_condition,
    restore_wounds,
    set_status,
)
from wfrp_tracker.engine.rulebook import STUNNED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import conditions
from wfrp_tracker.games.dark_heresy.rules.conditions import BLOOD_LOSS, ON_FIRE
from wfrp_tracker.games.dark_heresy.rules.skill_tests import d5
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Counted, Harmed, StatusChanged, Tested
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.model.step import Step

FATE = "fate"
# What a point can do, besides mending a Test that has been rolled.
Purpose = Literal["heal", "burn", "initiative", "stunned"]


class SpendFate(ForEach, kind="dh.fate"):
    """Spend a Fate Point on how things stand now, or burn one."""

    works_on_the_dead = changes_initiative = True
    on: Purpose

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if self.on == "burn":
            _burn_to_survive(scene, handle)
        elif scene[handle].status == "dead":
            line = f"fate {scene.encounter.word_for(handle)} burn"
            raise Refusal(f"{scene[handle].name} is dead.", offer=line)
        elif self.on == "stunned":
            _end_stunned(scene, handle)
        elif self.on == "initiative":
            _count_initiative_as_10(scene, handle)
        else:
            _heal(scene, handle)


def _end_stunned(scene: Scene, handle: str) -> None:
    require_condition(scene, handle, STUNNED)
    scene.spend(handle, FATE, "against Stunned")
    conditions.shed(scene, handle, STUNNED, MAX_STACKS, "Fate")


def _count_initiative_as_10(scene: Scene, handle: str) -> None:
    pc = scene[handle]
    if pc.initiative_die == 10 and pc.initiative is None:
        raise Refusal(f"{pc.name}'s initiative die is 10 already.")
    scene.spend(handle, FATE, "for an initiative die of 10")
    scene.change(handle, initiative=None, initiative_die=10)


def _heal(scene: Scene, handle: str) -> None:
    if not healable_wounds(scene[handle]):
        raise Refusal(f"{scene[handle].name} has no damage to heal.")
    scene.spend(handle, FATE, "to heal")
    restore_wounds(scene, handle, d5(scene, handle, "roll", "Healing").value, "Fate")


def _burn_to_survive(scene: Scene, handle: str) -> None:
    """Lose a Fate Point for good, to be Unconscious at 0 Wounds and not dead."""
    pc = scene[handle]
    maximum = pc.profile.points.get(FATE, 0)
    if pc.status != "dead":
        raise Refusal(f"{pc.name} is not dead.")
    if not maximum:
        raise Refusal(f"{pc.name} has no Fate Point to burn.")
    profile = pc.profile.but(points=pc.profile.points | {FATE: maximum - 1})
    points = pc.points | {FATE: min(pc.points.get(FATE, 0), maximum - 1)}
    scene.change(handle, profile=profile, points=points, lost=pc.profile.max_wounds or 0)
    scene.emit(Counted(handle, "Fate, for good", maximum, maximum - 1, "burnt"))
    set_status(scene, handle, "in", "Fate")
    for condition in (BLOOD_LOSS, ON_FIRE):
        conditions.shed(scene, handle, condition, 1, "Fate")
    add_stacks(scene, handle, UNCONSCIOUS, 1, "Fate")


def has_spent_fate(combatant: Combatant) -> bool:
    return combatant.points.get(FATE, 0) < combatant.profile.points.get(FATE, 0)


class RefillFate(ForEach, kind="dh.refill"):
    """Regain the Fate Points that were spent, as a new session starts."""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        pc = scene[handle]
        if not has_spent_fate(pc):
            scene.advise(handle, "has nothing to refill.")
            return
        maximum = pc.profile.points.get(FATE, 0)
        scene.change(handle, points=pc.points | {FATE: maximum})
        scene.emit(Counted(handle, "Fate", pc.points.get(FATE, 0), maximum, "refilled"))


# What the screen offers


def second_thoughts(scene: Scene, step: Step) -> list[Choice]:
    """What the PCs who tested or were harmed in that step could still do about it with Fate."""
    involved = dict.fromkeys(
        event.who for event in step.events if isinstance(event, Tested | Harmed | StatusChanged)
    )
    pcs = [scene[handle] for handle in involved if scene.is_a_player(handle)]
    return [choice for pc in pcs for choice in _second_thoughts_of(scene, step, pc)]


def _second_thoughts_of(scene: Scene, step: Step, pc: Combatant) -> Iterator[Choice]:
    def choice(what: str, words: str) -> Choice:
        label, line = f"{pc.name}: {what}", f"fate {scene.encounter.word_for(pc.handle)} {words}"
        return Choice(label, line, short=label, spent_by=pc.handle)

    if pc.status == "dead" and pc.profile.points.get(FATE):
        yield choice("burn Fate", "burn")._replace(pressing=True)
    if pc.points.get(FATE) and (test := amendable_test(step, pc.handle)):
        if can_reroll(step, test):
            yield choice("reroll", "reroll {}")._replace(asks="die", pressing=True, fades=True)
        elif test.success:
            yield choice("+1 degree", "degree")


def choices(scene: Scene, pc: Combatant) -> Iterator[Choice]:
    """What a Fate Point could do for the PC just now."""
    if not pc.points.get(FATE):
        return
    line = f"fate {scene.encounter.word_for(pc.handle)}"
    if healable_wounds(pc):
        heal = SpendFate((pc.handle,), "heal")
        yield Choice("Fate: heal d5", f"{line} heal {{}}", "die", shows_odds=False, action=heal)
    if STUNNED in pc.conditions:
        recover = SpendFate((pc.handle,), "stunned")
        yield Choice("Fate: end Stunned", f"{line} stunned", action=recover)
