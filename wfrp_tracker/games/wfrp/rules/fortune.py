"""“Wait, I spend Fortune”: points and armour that change what has happened."""

from dataclasses import dataclass

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Question, ask
from wfrp_tracker.engine.abilities.stats import Stats, abilities_of
from wfrp_tracker.engine.action import Command, ForEach
from wfrp_tracker.engine.amend import (
    PastStep,
    answers_a_roll,
    require_point_at_step,
    with_amendment,
)
from wfrp_tracker.engine.combat.combatant_state import begin_turn, set_status
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING, POISONED
from wfrp_tracker.games.wfrp.rules.entries import ABILITIES
from wfrp_tracker.games.wfrp.rules.injury import FUMBLE
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import Counted, CriticalWound, Did, Harmed
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Amendment, Step
from wfrp_tracker.model.text import Text, listed

# Each point that comes back, and the one that says how many.
REFILLS = {"fortune": "fate", "resolve": "resilience"}
ONCE_A_SESSION = "used "
_NO_BLOWS = (BLEEDING, POISONED, FUMBLE)


def last_blow_on(step: Step, handle: str) -> Harmed | CriticalWound | None:
    """An injury that was looked up is no blow of its own: it goes with the one that dealt it."""
    if step.verb == "injury" and answers_a_roll(step):
        return None
    blows = [e for e in step.events if isinstance(e, Harmed | CriticalWound) and e.who == handle]
    return next((each for each in reversed(blows) if each.source not in _NO_BLOWS), None)


def with_blow_cancelled(past: PastStep, handle: str) -> Command:
    blow = last_blow_on(past.step, handle)
    if blow is None:
        raise Refusal(f"{past.before.name_of(handle)} took no blow in step {past.step.id}.")
    require_point_at_step(past, handle, "fate")
    return with_amendment(past.command, Amendment("cancel", handle, "fate", (blow.by, blow.source)))


def critical_wounds(step: Step, handle: str = "") -> list[CriticalWound]:
    return [e for e in step.events if isinstance(e, CriticalWound) and handle in ("", e.who)]


def can_deflect(encounter: Encounter, wound: CriticalWound) -> bool:
    victim = encounter.combatants.get(wound.who)
    worn = victim and Stats(victim, encounter.defined, ABILITIES).worn_ap(wound.location)
    return bool(worn) and not wound.past_armour


def with_wound_deflected(past: PastStep, handle: str) -> Command:
    wounds = critical_wounds(past.step, handle)
    if not wounds:
        raise Refusal(f"There was no such Critical Wound in step {past.step.id}.")
    armoured = [each for each in wounds if can_deflect(past.before, each)]
    if all(each.past_armour for each in wounds):
        raise Refusal("That Damage ignored armour, so no armour can deflect it.")
    if not armoured:
        name = past.before.name_of(wounds[0].who)
        raise Refusal(f"{name} has no armour on the {wounds[0].location} to deflect with.")
    if len({each.who for each in armoured}) > 1:
        raise Refusal("More than one could deflect: say who.", offer="deflect ")
    wound = armoured[-1]
    return with_amendment(
        past.command, Amendment("deflect", wound.who, "", (wound.by, wound.source))
    )


class CheatDeath(ForEach, kind="wfrp.fate"):
    works_on_the_dead = True

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if scene[handle].status != "dead":
            raise Refusal(f"{scene[handle].name} is not dead.")
        scene.spend(handle, "fate", "to cheat death")
        set_status(scene, handle, "out", "Fate")


class GoFirst(ForEach, kind="wfrp.first"):
    """At once, if they have yet to act in this round; otherwise at the head of the next."""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        now, pc = scene.encounter, scene[handle]
        at_once = now.phase == "turn" and pc.acted != now.round and now.active != handle
        coming = now.round + 1 if now.under_way else 1
        if pc.status != "in" or (not at_once and pc.first_in == coming):
            raise Refusal(f"{pc.name} {'goes first already' if pc.status == 'in' else 'has left'}.")
        scene.spend(handle, "fortune", "to go first")
        if at_once:
            begin_turn(scene, handle)
        else:
            scene.change(handle, first_in=coming)
            scene.emit(Did(handle, "first", coming))


@dataclass
class Refilling(Question):
    """How far Fortune or Resolve refills, which starts as Fate or Resilience."""

    point: str
    up_to: int


class Refill(ForEach, kind="wfrp.refill"):
    only: Text = ""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        before, abilities = scene[handle], abilities_of(scene, handle)
        if not self.only and (spent := memory.recall_all(before, "session", ONCE_A_SESSION)):
            memory.forget(scene, handle, "session", ONCE_A_SESSION)
            scene.emit(Did(handle, "renewed", thing=listed(spent)))
        for point, limit in REFILLS.items():
            held = scene[handle].points
            full = scene[handle].profile.points.get(point, 0)
            if limit in held:
                full = ask(Refilling(point, held[limit]), abilities).up_to
            if self.only in ("", point) and held.get(point, 0) < full:
                scene.change(handle, points={**held, point: full})
                scene.emit(Counted(handle, point.title(), held.get(point, 0), full, "refilled"))
        if scene[handle] is before:
            scene.advise(handle, "has nothing to refill.")
