"""What Dark Heresy does as combatants join, and as fights and rounds begin and end."""

from collections.abc import Sequence
from dataclasses import dataclass

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Question, Tag, ask
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.stats import Bonus, abilities_of, has, stats_of
from wfrp_tracker.engine.abilities.triggers import RoundEnding, trigger_by_the_clock
from wfrp_tracker.engine.combat import engagement
from wfrp_tracker.engine.combat.combatant_state import count_down_effects, set_status
from wfrp_tracker.engine.rulebook import STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import actions, nerve, powers
from wfrp_tracker.games.dark_heresy.rules.data import (
    BLOOD_LOSS,
    BLOOD_LOSS_KILLS,
    FATIGUE,
    ON_FIRE,
    PINNED,
)
from wfrp_tracker.games.dark_heresy.rules.entries import ABILITIES
from wfrp_tracker.games.dark_heresy.rules.injury import (
    STUNNED_LATE,
    gain,
    helpless,
    shed,
    take,
    weigh,
)
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Harmed, sum_of
from wfrp_tracker.model.refusal import MAX_STACKS


@dataclass
class InitiativeBonus(Question):
    """What the owner adds to their initiative die."""

    # How many times the Agility Bonus counts.
    agility_bonuses: int = 1
    points: int = 0


class BleedsSlowly(Tag):
    """The owner rolls twice against Blood Loss, and dies only if both rolls say so."""


def initiative(scene: Scene, combatant: Combatant) -> int | None:
    """It rests on the printed Agility, so that no effect moves anyone in the order."""
    die, agility = combatant.initiative_die, combatant.profile.bonus("ag")
    if not isinstance(die, int) or agility is None:
        return None
    own = [each for each in abilities_of(scene, combatant.handle) if not each.lent]
    agility, bonus = ask(Bonus("ag", agility), own).value, ask(InitiativeBonus(), own)
    return die + agility * bonus.agility_bonuses + bonus.points


def loses_turn_to(combatant: Combatant) -> str:
    """Whoever is only Stunned, and holds Fate, keeps the turn, as a point would free them."""
    is_only_stunned = combatant.conditions.keys().isdisjoint({UNCONSCIOUS, SURPRISED})
    return "" if is_only_stunned and combatant.points.get("fate") else helpless(combatant)


def joined(scene: Scene, handles: Sequence[str]) -> None:
    if scene.encounter.under_way:
        nerve.remind(scene, handles)


def round_started(scene: Scene) -> None:
    for handle, each in list(scene.everyone.items()):
        if each.marks:
            memory.forget(scene, handle, "round")
            scene.mark(handle, actions.REACTED, 0)
    powers.remind(scene)


def fight_ended(scene: Scene) -> None:
    for handle in scene.encounter.order:
        for mark in (*actions.MARKS_OF_A_TURN, *ABILITIES.stances, actions.AIMING, actions.REACTED):
            scene.mark(handle, mark, 0)
        for span in ("round", "fight"):
            memory.forget(scene, handle, span)
        if scene[handle].status != "dead":
            _come_round(scene, handle, "the fight is over")


def night(scene: Scene, handle: str, rested: bool) -> None:
    _come_round(scene, handle, "rest")


def _come_round(scene: Scene, handle: str, cause: str) -> None:
    scene.mark(handle, STUNNED_LATE, 0)
    for condition in (UNCONSCIOUS, PINNED, STUNNED):
        shed(scene, handle, condition, MAX_STACKS, cause)


def round_ends(scene: Scene) -> None:
    for handle in scene.fighting():
        if ON_FIRE in scene[handle].conditions:
            _burn(scene, handle)
        if BLOOD_LOSS in scene[handle].conditions and scene[handle].status == "in":
            _bleed(scene, handle)
        trigger_by_the_clock(RoundEnding(scene, handle))
    scene.begin_exchange()
    for handle in scene.fighting():
        each = scene[handle]
        if STUNNED in each.conditions and STUNNED_LATE not in each.marks:
            shed(scene, handle, STUNNED, 1, "wears off")
        scene.mark(handle, STUNNED_LATE, 0)
        if SURPRISED in each.conditions:
            shed(scene, handle, SURPRISED, 1, "the round is over")
    count_down_effects(scene)
    engagement.end_idle_engagements(scene)


def _burn(scene: Scene, handle: str) -> None:
    scene.begin_exchange(ON_FIRE)
    roll = scene.plain_die(handle, "onfire", "On Fire", 10)
    if roll is not None:
        toughness = stats_of(scene, handle).bonus("t")
        if toughness is None:
            scene.warn(handle, "has no known Toughness: TB counts as 0 against the fire.")
        blow = Blow(scene, handle, "body", (("on d10", roll),), past_armour=True)
        weigh(blow, ())
        terms = (*blow.damage, ("TB", -(toughness or 0)), *blow.reduction(()))
        take(scene, Harmed(handle, max(0, sum_of(terms)), cause="On Fire", terms=terms), "energy")
        if scene[handle].status == "in":
            gain(scene, handle, FATIGUE, 1, "On Fire")


def _bleed(scene: Scene, handle: str) -> None:
    scene.begin_exchange(BLOOD_LOSS)
    about = f"Blood Loss (dies on {BLOOD_LOSS_KILLS} or less)"
    for _ in range(2 if has(scene, handle, BleedsSlowly) else 1):
        roll = scene.logged_die(handle, "bloodloss", about, 100)
        if roll is None or roll > BLOOD_LOSS_KILLS:
            return
    set_status(scene, handle, "dead", "Blood Loss")
