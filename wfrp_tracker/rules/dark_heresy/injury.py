"""Damage that adds up against fixed Wounds, and Conditions."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Harmed, Terms, sum_of
from wfrp_tracker.model.profile import Location
from wfrp_tracker.rules import engagement
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.hooks import Abilities, abilities_of, act, act_at, weigh_blow
from wfrp_tracker.rules.abilities.numbers import need_bonus, numbers_of
from wfrp_tracker.rules.changes import add_stacks, count_down_effects, set_status
from wfrp_tracker.rules.dark_heresy.data import (
    BLOOD_LOSS,
    BLOOD_LOSS_KILLS,
    CONDITIONS,
    DEAD_PAST_WOUNDS,
    FATIGUE,
    ON_FIRE,
)
from wfrp_tracker.rules.dark_heresy.skill_tests import JUDGE, target_for
from wfrp_tracker.rules.rows import AVOID, Means
from wfrp_tracker.rules.rulebook import STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene

# A round in which they had already had their turn is not one of the rounds lost.
_STUNNED_LATE = "stunned after their turn"


def helpless(combatant: Combatant) -> str:
    """The Condition, if any, that allows no action and no reaction."""
    held = (key for key in combatant.conditions if key in CONDITIONS and CONDITIONS[key].helpless)
    return next(held, "").title()


def take(scene: Scene, harm: Harmed) -> None:
    handle, before = harm.who, scene[harm.who].wounds
    scene.change(handle, lost=scene[handle].lost + harm.amount)
    left = scene[handle].wounds
    scene.emit(harm.but(before=before, after=left))
    if harm.amount and left is not None and left < 0:
        cause = f"{-left} past Wounds"
        if -left >= DEAD_PAST_WOUNDS:
            set_status(scene, handle, "dead", cause)
        else:
            add_stacks(scene, handle, UNCONSCIOUS, 1, cause)


def reduced(blow: Blow) -> Terms:
    worn = numbers_of(blow.scene, blow.target).armour_terms(blow.location)
    return *blow.damage, ("TB", -need_bonus(blow.scene, blow.target, "t")), *blow.reduction(worn)


def strike(blow: Blow, dealing: Abilities) -> None:
    """Land a blow whose abilities have been weighed, unless something cancels it."""
    scene, handle = blow.scene, blow.target
    taking = abilities_of(scene, handle)
    act(scene, handle, taking, "before_taking", blow)
    if blow.cancelled:
        return
    terms = reduced(blow)
    total, blow.wounds_lost = sum_of(blow.damage), max(0, sum_of(terms))
    take(
        scene,
        Harmed(
            handle, blow.wounds_lost, by=blow.by, location=blow.location, damage=total, terms=terms
        ),
    )
    if scene[handle].status != "dead":
        act(scene, blow.by, dealing, "after_dealing", blow)


def damage(scene: Scene, handle: str, amount: int, location: Location, armoured: bool) -> None:
    """Damage from the GM, and from no attack."""
    blow = Blow(scene, handle, location, (("", amount),), past_armour=not armoured)
    weigh_blow(blow, (), abilities_of(scene, handle))
    strike(blow, ())


def gain(scene: Scene, handle: str, condition: str, stacks: int = 1, cause: str = "") -> None:
    if condition == STUNNED and condition not in scene[handle].conditions:
        had_turn = scene.encounter.under_way and scene[handle].acted == scene.encounter.round
        scene.mark(handle, _STUNNED_LATE, int(had_turn))
    add_stacks(scene, handle, condition, stacks, cause)
    toughness = numbers_of(scene, handle).bonus("t")
    if (
        condition == FATIGUE
        and toughness is not None
        and scene[handle].conditions[condition] > toughness
    ):
        add_stacks(scene, handle, UNCONSCIOUS, 1, "Fatigue above TB")


def shed(scene: Scene, handle: str, condition: str, stacks: int = 1, cause: str = "") -> None:
    add_stacks(scene, handle, condition, -stacks, cause)


def _avoids(scene: Scene, handle: str, skill: str, modifiers: Terms, row: str) -> bool:
    result = JUDGE.attempt(scene, target_for(scene, handle, skill, modifiers), AVOID, row)
    return bool(result and result.success)


MEANS = Means(
    wound=lambda scene, who, n, row: take(scene, Harmed(who, n, cause=row)),
    damage=lambda scene, who, n, armoured: damage(scene, who, n, "body", armoured),
    gain=gain,
    passes=_avoids,
)


def round_ends(scene: Scene) -> None:
    for handle in scene.fighting():
        if ON_FIRE in scene[handle].conditions:
            _burn(scene, handle)
        if BLOOD_LOSS in scene[handle].conditions and scene[handle].status == "in":
            _bleed(scene, handle)
        act_at(scene, handle, "round_ending")
    scene.begin_exchange()
    for handle in scene.fighting():
        if _STUNNED_LATE not in scene[handle].marks:
            shed(scene, handle, STUNNED, 1, "wears off")
        scene.mark(handle, _STUNNED_LATE, 0)
        shed(scene, handle, SURPRISED, 1, "the round is over")
    count_down_effects(scene)
    engagement.drop_stale(scene)


def _burn(scene: Scene, handle: str) -> None:
    scene.begin_exchange(ON_FIRE)
    roll = scene.plain_die(handle, "onfire", "On Fire", 10)
    if roll is not None:
        toughness = numbers_of(scene, handle).bonus("t")
        if toughness is None:
            scene.warn(handle, "has no known Toughness: TB counts as 0 against the fire.")
        terms = (("on d10", roll), ("TB", -(toughness or 0)))
        take(scene, Harmed(handle, max(0, roll - (toughness or 0)), cause="On Fire", terms=terms))
        if scene[handle].status == "in":
            gain(scene, handle, FATIGUE, 1, "On Fire")


def _bleed(scene: Scene, handle: str) -> None:
    scene.begin_exchange(BLOOD_LOSS)
    about = f"Blood Loss (dies on {BLOOD_LOSS_KILLS} or less)"
    roll = scene.logged_die(handle, "bloodloss", about, 100)
    if roll is not None and roll <= BLOOD_LOSS_KILLS:
        set_status(scene, handle, "dead", "Blood Loss")
