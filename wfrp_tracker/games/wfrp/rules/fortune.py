"""Fate and Fortune, and the other second thoughts that change a step after it has happened."""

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
from wfrp_tracker.games.wfrp.rules.ability_registry import ABILITIES
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING, POISONED
from wfrp_tracker.games.wfrp.rules.injury import FUMBLE
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import Counted, CriticalWound, Did, Harmed
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Amendment, Step
from wfrp_tracker.model.text import Text, listed

# Each point that refills, with the point whose number it refills up to.
REFILLS = {"fortune": "fate", "resolve": "resilience"}
# What a combatant remembers of a once-a-session ability, followed by its name.
ONCE_A_SESSION = "used "
# The sources of harm that are not blows, and so that Fate cannot cancel.
_NOT_BLOWS = (BLEEDING, POISONED, FUMBLE)


def last_blow_on(step: Step, handle: str) -> Harmed | CriticalWound | None:
    """The event of the last blow that the combatant took in that step, if they took any."""
    # An injury that was looked up is no blow of its own: it goes with the one that dealt it.
    if step.verb == "injury" and answers_a_roll(step):
        return None
    harms = [event for event in step.events if isinstance(event, Harmed | CriticalWound)]
    blows = [harm for harm in harms if harm.who == handle and harm.source not in _NOT_BLOWS]
    return blows[-1] if blows else None


def with_blow_cancelled(past: PastStep, handle: str) -> Command:
    """The step's command, amended so that Fate cancels its last blow on the combatant."""
    blow = last_blow_on(past.step, handle)
    if blow is None:
        raise Refusal(f"{past.before.name_of(handle)} took no blow in step {past.step.id}.")
    require_point_at_step(past, handle, "fate")
    return with_amendment(past.command, Amendment("cancel", handle, "fate", (blow.by, blow.source)))


def critical_wounds(step: Step, handle: str = "") -> list[CriticalWound]:
    """The Critical Wounds that the combatant took in that step; or everyone's, with no handle."""
    wounds = [event for event in step.events if isinstance(event, CriticalWound)]
    return [wound for wound in wounds if not handle or wound.who == handle]


def can_deflect(encounter: Encounter, wound: CriticalWound) -> bool:
    """Whether the victim wears armour there, and the Critical Wound did not ignore it."""
    victim = encounter.combatants.get(wound.who)
    if victim is None or wound.past_armour:
        return False
    return bool(Stats(victim, encounter.defined, ABILITIES).worn_ap(wound.location))


def with_wound_deflected(past: PastStep, handle: str) -> Command:
    """The step's command, amended so that armour deflects its last Critical Wound."""
    wounds = critical_wounds(past.step, handle)
    if not wounds:
        raise Refusal(f"There was no such Critical Wound in step {past.step.id}.")
    deflectable = [wound for wound in wounds if can_deflect(past.before, wound)]
    if all(wound.past_armour for wound in wounds):
        raise Refusal("That Damage ignored armour, so no armour can deflect it.")
    if not deflectable:
        name = past.before.name_of(wounds[0].who)
        raise Refusal(f"{name} has no armour on the {wounds[0].location} to deflect with.")
    if len({wound.who for wound in deflectable}) > 1:
        raise Refusal("More than one could deflect: say who.", offer="deflect ")
    wound = deflectable[-1]
    return with_amendment(
        past.command, Amendment("deflect", wound.who, "", (wound.by, wound.source))
    )


class CheatDeath(ForEach, kind="wfrp.fate"):
    """Spend Fate: the dead combatant survives, and leaves the fight."""

    works_on_the_dead = True

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if scene[handle].status != "dead":
            raise Refusal(f"{scene[handle].name} is not dead.")
        scene.spend(handle, "fate", "to cheat death")
        set_status(scene, handle, "out", "Fate")


class GoFirst(ForEach, kind="wfrp.first"):
    """Spend Fortune to act first: now if they have yet to act, and otherwise in the next round."""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        encounter, combatant = scene.encounter, scene[handle]
        has_yet_to_act = combatant.acted != encounter.round and encounter.active != handle
        goes_now = encounter.phase == "turn" and has_yet_to_act
        next_round = encounter.round + 1 if encounter.under_way else 1
        if combatant.status != "in":
            raise Refusal(f"{combatant.name} has left.")
        if not goes_now and combatant.first_in == next_round:
            raise Refusal(f"{combatant.name} goes first already.")

        scene.spend(handle, "fortune", "to go first")
        if goes_now:
            begin_turn(scene, handle)
        else:
            scene.change(handle, first_in=next_round)
            scene.emit(Did(handle, "first", next_round))


class Refilling(Question):
    """How many points of Fortune or Resolve the owner refills to."""

    # `fortune` or `resolve`.
    point: str
    # It starts as their Fate, or their Resilience.
    up_to: int


class Refill(ForEach, kind="wfrp.refill"):
    """Refill Fortune and Resolve, and renew whatever may be used once a session."""

    # `fortune` or `resolve`, to refill nothing else.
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
