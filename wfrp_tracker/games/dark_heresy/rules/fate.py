"""Fate Points: those that are spent on how things stand, and the one that is burnt."""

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
from wfrp_tracker.games.dark_heresy.rules.data import BLOOD_LOSS, ON_FIRE
from wfrp_tracker.games.dark_heresy.rules.injury import shed
from wfrp_tracker.games.dark_heresy.rules.skill_tests import d5
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Counted, Harmed, StatusChanged, Tested
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.model.step import Step

FATE = "fate"
Purpose = Literal["heal", "burn", "initiative", "stunned"]


class SpendFate(ForEach, kind="dh.fate"):
    works_on_the_dead = changes_initiative = True
    on: Purpose

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        pc = scene[handle]
        if self.on == "burn":
            _burn(scene, handle)
        elif pc.status == "dead":
            raise Refusal(
                f"{pc.name} is dead.", offer=f"fate {scene.encounter.word_for(handle)} burn"
            )
        elif self.on == "stunned":
            require_condition(scene, handle, STUNNED)
            scene.spend(handle, FATE, "against Stunned")
            shed(scene, handle, STUNNED, MAX_STACKS, "Fate")
        elif self.on == "initiative":
            if pc.initiative_die == 10 and pc.initiative is None:
                raise Refusal(f"{pc.name}'s initiative die is 10 already.")
            scene.spend(handle, FATE, "for an initiative die of 10")
            scene.change(handle, initiative=None, initiative_die=10)
        elif not healable_wounds(pc):
            raise Refusal(f"{pc.name} has no damage to heal.")
        else:
            scene.spend(handle, FATE, "to heal")
            restore_wounds(scene, handle, d5(scene, handle, "roll", "Healing")[0], "Fate")


def _burn(scene: Scene, handle: str) -> None:
    pc = scene[handle]
    most = pc.profile.points.get(FATE, 0)
    if pc.status != "dead":
        raise Refusal(f"{pc.name} is not dead.")
    if not most:
        raise Refusal(f"{pc.name} has no Fate Point to burn.")
    profile = pc.profile.but(points=pc.profile.points | {FATE: most - 1})
    points = pc.points | {FATE: min(pc.points.get(FATE, 0), most - 1)}
    scene.change(handle, profile=profile, points=points, lost=pc.profile.max_wounds or 0)
    scene.emit(Counted(handle, "Fate, for good", most, most - 1, "burnt"))
    set_status(scene, handle, "in", "Fate")
    for condition in (BLOOD_LOSS, ON_FIRE):
        shed(scene, handle, condition, 1, "Fate")
    add_stacks(scene, handle, UNCONSCIOUS, 1, "Fate")


class Refill(ForEach, kind="dh.refill"):
    def carry_out_for(self, scene: Scene, handle: str) -> None:
        held, most = scene[handle].points.get(FATE, 0), scene[handle].profile.points.get(FATE, 0)
        if held < most:
            scene.change(handle, points=scene[handle].points | {FATE: most})
            scene.emit(Counted(handle, "Fate", held, most, "refilled"))
        else:
            scene.advise(handle, "has nothing to refill.")


def second_thoughts(scene: Scene, step: Step) -> list[Choice]:
    """What a PC could still spend Fate on."""
    involved = (e.who for e in step.events if isinstance(e, Tested | Harmed | StatusChanged))
    pcs = (scene[each] for each in dict.fromkeys(involved) if scene.is_a_player(each))
    return [choice for pc in pcs for choice in _second_thoughts_of(scene, step, pc)]


def _second_thoughts_of(scene: Scene, step: Step, pc: Combatant) -> Iterator[Choice]:
    def choice(what: str, words: str) -> Choice:
        label, line = f"{pc.name}: {what}", f"fate {scene.encounter.word_for(pc.handle)} {words}"
        return Choice(label, line, short=label)

    if pc.status == "dead" and pc.profile.points.get(FATE):
        yield choice("burn Fate", "burn")._replace(pressing=True)
    if pc.points.get(FATE) and (test := amendable_test(step, pc.handle)):
        if can_reroll(step, test):
            yield choice("reroll", "reroll {}")._replace(asks="die", pressing=True)
        elif test.success:
            yield choice("+1 degree", "degree")


def choices(scene: Scene, pc: Combatant) -> Iterator[Choice]:
    """What a Fate Point could do for the PC just now."""
    if not pc.points.get(FATE):
        return
    line = f"fate {scene.encounter.word_for(pc.handle)}"
    if healable_wounds(pc):
        heal = SpendFate((pc.handle,), "heal")
        yield Choice("Fate: heal d5", f"{line} heal {{}}", "die", seldom=True, action=heal)
    if STUNNED in pc.conditions:
        recover = SpendFate((pc.handle,), "stunned")
        yield Choice("Fate: end Stunned", f"{line} stunned", action=recover)
