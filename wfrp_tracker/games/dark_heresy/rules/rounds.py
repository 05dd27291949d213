"""Initiative, and what happens as rounds and fights begin and end."""

from collections.abc import Sequence

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Question, Tag, ask
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.stats import Bonus, abilities_of, has, stats_of
from wfrp_tracker.engine.abilities.triggers import RoundEnding, trigger_by_the_clock
from wfrp_tracker.engine.combat import engagement
from wfrp_tracker.engine.combat.combatant_state import count_down_effects, set_status
from wfrp_tracker.engine.rulebook import STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import actions, conditions, injury, powers
from wfrp_tracker.games.dark_heresy.rules.ability_registry import ABILITIES
from wfrp_tracker.games.dark_heresy.rules.conditions import (
    BLOOD_LOSS,
    BLOOD_LOSS_KILLS,
    FATIGUE,
    ON_FIRE,
    PINNED,
    STUNNED_LATE,
)
from wfrp_tracker.games.dark_heresy.rules.fate import FATE
from wfrp_tracker.games.dark_heresy.rules.fear_and_pinning import offer_fear_tests
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Harmed, sum_of
from wfrp_tracker.model.refusal import MAX_STACKS


class InitiativeBonus(Question):
    """What the owner adds to their initiative die."""

    # How many times the Agility Bonus counts.
    agility_bonuses: int = 1
    # What is added besides.
    points: int = 0


class BleedsSlowly(Tag):
    """The owner rolls twice against Blood Loss, and dies only if both rolls say so."""


def initiative(scene: Scene, combatant: Combatant) -> int | None:
    """The combatant's d10 plus Agility Bonus, or None while either is not known.

    Only the printed profile counts, so that no effect moves anyone in the order.
    """
    die, printed_bonus = combatant.initiative_die, combatant.profile.bonus("ag")
    if not isinstance(die, int) or printed_bonus is None:
        return None
    abilities = [ability for ability in abilities_of(scene, combatant.handle) if not ability.lent]
    agility_bonus = ask(Bonus("ag", printed_bonus), abilities).value
    bonus = ask(InitiativeBonus(), abilities)
    return die + agility_bonus * bonus.agility_bonuses + bonus.points


def loses_turn_to(combatant: Combatant) -> str:
    """The name of the Condition that costs the combatant their turn, if any does.

    One who is only Stunned, and holds Fate, keeps the turn, since a point would free them.
    """
    is_at_worst_stunned = combatant.conditions.keys().isdisjoint({UNCONSCIOUS, SURPRISED})
    if is_at_worst_stunned and combatant.points.get(FATE):
        return ""
    return conditions.disabled_by(combatant)


def joined(scene: Scene, newcomers: Sequence[str]) -> None:
    """Offer any Fear Tests that come of joining a fight that is under way."""
    if scene.encounter.under_way:
        offer_fear_tests(scene, newcomers)


def round_started(scene: Scene) -> None:
    """Give everyone their reaction back, and offer the rolls to sustain powers."""
    for handle in scene.everyone:
        memory.forget(scene, handle, "round")
        scene.mark(handle, actions.REACTED, 0)
    powers.offer_rolls_to_sustain(scene)


def round_ends(scene: Scene) -> None:
    """Let fire and Blood Loss do their harm, and then let Conditions and effects wear off."""
    for handle in scene.fighting():
        if ON_FIRE in scene[handle].conditions:
            _burn(scene, handle)
        if BLOOD_LOSS in scene[handle].conditions and scene[handle].status == "in":
            _bleed(scene, handle)
        trigger_by_the_clock(RoundEnding(scene, handle))
    scene.begin_exchange()
    for handle in scene.fighting():
        combatant = scene[handle]
        if STUNNED in combatant.conditions and STUNNED_LATE not in combatant.marks:
            conditions.shed(scene, handle, STUNNED, 1, "wears off")
        scene.mark(handle, STUNNED_LATE, 0)
        if SURPRISED in combatant.conditions:
            conditions.shed(scene, handle, SURPRISED, 1, "the round is over")
    count_down_effects(scene)
    engagement.end_idle_engagements(scene)


def _burn(scene: Scene, handle: str) -> None:
    """Being On Fire deals d10 Energy damage, less TB but not AP, and 1 Fatigue."""
    scene.begin_exchange(ON_FIRE)
    roll = scene.plain_die(handle, "onfire", "On Fire", 10)
    if roll is None:
        return
    toughness_bonus = stats_of(scene, handle).bonus("t")
    if toughness_bonus is None:
        scene.warn(handle, "has no known Toughness: TB counts as 0 against the fire.")
    blow = Blow(scene, handle, "body", (("on d10", roll),), past_armour=True)
    injury.apply_abilities(blow)
    terms = (*blow.damage, ("TB", -(toughness_bonus or 0)), *blow.reduction(()))
    harm = Harmed(handle, max(0, sum_of(terms)), cause="On Fire", terms=terms)
    injury.take_damage(scene, harm, "energy")
    if scene[handle].status == "in":
        conditions.gain(scene, handle, FATIGUE, 1, "On Fire")


def _bleed(scene: Scene, handle: str) -> None:
    """Blood Loss kills on a low d100."""
    scene.begin_exchange(BLOOD_LOSS)
    about = f"Blood Loss (dies on {BLOOD_LOSS_KILLS} or less)"
    chances = 2 if has(scene, handle, BleedsSlowly) else 1
    for _ in range(chances):
        roll = scene.logged_die(handle, "bloodloss", about, 100)
        if roll is None or roll > BLOOD_LOSS_KILLS:
            return
    set_status(scene, handle, "dead", "Blood Loss")


def fight_ended(scene: Scene) -> None:
    """Clear all that belongs to a fight, and bring the living round."""
    for handle in scene.encounter.order:
        for mark in (*actions.MARKS_OF_A_TURN, *ABILITIES.stances, actions.AIMING, actions.REACTED):
            scene.mark(handle, mark, 0)
        memory.forget(scene, handle, "round")
        memory.forget(scene, handle, "fight")
        if scene[handle].status != "dead":
            _come_round(scene, handle, "the fight is over")


def night(scene: Scene, handle: str, rested: bool) -> None:
    """A night brings the combatant round, whether or not they rested. It heals no damage."""
    _come_round(scene, handle, "rest")


def _come_round(scene: Scene, handle: str, cause: str) -> None:
    scene.mark(handle, STUNNED_LATE, 0)
    for condition in (UNCONSCIOUS, PINNED, STUNNED):
        conditions.shed(scene, handle, condition, MAX_STACKS, cause)
