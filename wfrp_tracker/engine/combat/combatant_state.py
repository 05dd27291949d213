"""Changes to a combatant that are the same in every game."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from wfrp_tracker.engine.abilities.ability import Moment
from wfrp_tracker.engine.abilities.triggers import (
    TurnEnded,
    TurnStarted,
    trigger,
    trigger_by_the_clock,
)
from wfrp_tracker.engine.combat.engagement import disengage, dismount
from wfrp_tracker.engine.rulebook import ENTANGLED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene, with_count
from wfrp_tracker.model.encounter import Combatant, Effect, Status
from wfrp_tracker.model.events import (
    ConditionChanged,
    Counted,
    EffectChanged,
    Healed,
    StatusChanged,
    Turn,
)
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import MAX_NUMBER, MAX_STACKS, Refusal
from wfrp_tracker.model.text import squash

# Earlier releases saved everyone who was due as `secret`. This mark tells those who really are.
_SECRET_ANYWAY = "stays secret"
_EFFECTS = attrgetter("effects")


def release_from_fight(scene: Scene, handle: str) -> None:
    """For one who is out of the fight, or senseless. A net holds on, but a grapple does not."""
    for other in scene[handle].grapples:
        if scene[other].held_by == handle:
            add_stacks(scene, other, ENTANGLED, -MAX_STACKS, "let go")
            scene.change(other, held_by="")
    disengage(scene, handle)
    dismount(scene, handle)
    if scene[handle].profile.spells:
        end_effects(scene, lambda effect: effect.is_sustained_by(handle))


def set_status(scene: Scene, handle: str, status: Status, cause: str = "") -> None:
    release_from_fight(scene, handle)
    # One who is killed while still due never arrives, and so is never seen.
    scene.change(handle, status=status, advantage=0, arrives=0, secret=scene[handle].unseen)
    scene.emit(StatusChanged(handle, status, cause))


@dataclass
class GainingACondition(Moment):
    """The owner is about to gain stacks of a Condition, and may resist some."""

    condition: str
    stacks: int
    resisted: int = 0


@dataclass
class ConditionGained(Moment):
    """The owner has gained stacks of a Condition."""

    condition: str


def stacks_not_resisted(scene: Scene, handle: str, condition: str, stacks: int) -> int:
    """Let a combatant's abilities resist a Condition, and return the stacks that are left."""
    return stacks - trigger(GainingACondition(scene, handle, condition, stacks)).resisted


def add_stacks(scene: Scene, handle: str, condition: str, stacks: int, cause: str = "") -> int:
    """Gain or shed stacks, as far as the Condition allows. Return how many really changed."""
    held = scene[handle].conditions
    known = scene.rules.conditions.get(condition)
    before = held.get(condition, 0)
    after = max(0, min(before + stacks, known.most if known else MAX_STACKS))
    if after != before:
        scene.change(handle, conditions=with_count(held, condition, after))
        scene.emit(ConditionChanged(handle, condition, before, after, cause))
        if condition == UNCONSCIOUS and after:
            release_from_fight(scene, handle)
        if after > before:
            trigger(ConditionGained(scene, handle, condition))
    return abs(after - before)


def require_condition(scene: Scene, handle: str, condition: str) -> None:
    if condition not in scene.rules.conditions:
        raise Refusal(f"{condition.title()} is no Condition of the {scene.rules.title} rules.")
    if condition not in scene[handle].conditions:
        raise Refusal(f"{scene[handle].name} is not {scene.rules.conditions[condition].name}.")


def healable_wounds(combatant: Combatant) -> int:
    blocked = sum(bool(each.awaits) for each in combatant.effects)
    return max(0, combatant.lost - blocked)


def restore_wounds(scene: Scene, handle: str, amount: int, cause: str = "") -> int:
    healed = min(amount, healable_wounds(scene[handle]))
    scene.change(handle, lost=scene[handle].lost - healed)
    scene.emit(Healed(handle, healed, scene[handle].wounds, cause))
    return healed


def add_to_counter(scene: Scene, handle: str, name: str, by: int, cause: str = "") -> None:
    """Never below 0."""
    counters = scene[handle].counters
    before = counters.get(name, 0)
    if (after := max(0, min(before + by, MAX_NUMBER))) != before:
        scene.change(handle, counters=with_count(counters, name, after))
        scene.emit(Counted(handle, name.title(), before, after, cause))


def give_effect(scene: Scene, handle: str, effect: Effect) -> None:
    """One of the same name is replaced, unless it is a Critical Wound."""
    others = (
        e for e in scene[handle].effects if e.critical or squash(e.text) != squash(effect.text)
    )
    scene.change(handle, effects=(*others, effect))
    scene.emit(EffectChanged(handle, effect))


def end_effects(scene: Scene, is_over: Callable[[Effect], bool], only: str = "") -> None:
    for handle, each in scene.everyone.items():
        if each.effects and only in ("", handle) and (ended := [*filter(is_over, each.effects)]):
            for effect in ended:
                scene.emit(EffectChanged(handle, effect, over=True))
            scene.everyone[handle] = each.with_effects(e for e in each.effects if e not in ended)
            for effect in ended:
                if effect.holds:
                    add_stacks(scene, handle, effect.holds, -1, effect.text)


def count_down_effects(scene: Scene) -> None:
    end_effects(scene, lambda effect: effect.rounds == 1)
    for handle, each in scene.everyone.items():
        if each.effects and any(effect.rounds for effect in each.effects):
            left = (effect.but(rounds=max(0, effect.rounds - 1)) for effect in each.effects)
            scene.change(handle, effects=tuple(left))


def expire_at_turn(scene: Scene, handle: str) -> None:
    """What lasts until a turn ends here: once a round, even if the turn is lost or put off."""
    if (each := scene[handle]).began != scene.encounter.round:
        scene.change(handle, began=scene.encounter.round)
        if any(map(_EFFECTS, scene.everyone.values())):
            end_effects(scene, lambda effect: effect.until == handle)
        for mark in each.marks:
            if mark in scene.rules.marks_of_a_turn:
                scene.mark(handle, mark, 0)
        if each.mount:
            expire_at_turn(scene, each.mount)


def begin_turn(scene: Scene, handle: str) -> None:
    scene.change_encounter(active=handle)
    scene.begin_exchange()
    scene.emit(Turn(handle))
    is_new = scene[handle].began != scene.encounter.round
    expire_at_turn(scene, handle)
    if is_new:
        trigger_by_the_clock(TurnStarted(scene, handle))


def end_turn(scene: Scene, handle: str) -> None:
    mark_as_acted(scene, handle)
    trigger_by_the_clock(TurnEnded(scene, handle))


def mark_as_acted(scene: Scene, handle: str) -> None:
    scene.change(handle, acted=scene.encounter.round)
    if mount := scene[handle].mount:
        scene.change(mount, acted=scene.encounter.round)


def is_meant_to_be_secret(c: Combatant) -> bool:
    return c.secret and (not c.arrives or _SECRET_ANYWAY in c.marks)


def with_secrecy(c: Combatant, secret: bool) -> Combatant:
    """Secret or not, which is apart from whether it is due."""
    mark = int(secret and bool(c.arrives))
    return c.but(secret=secret, marks=with_count(c.marks, _SECRET_ANYWAY, mark))


def arriving_in_round(c: Combatant, round: int) -> Combatant:
    """Out, and unseen, until that round starts. With 0, it is here."""
    if (
        round
        and not c.arrives
        and (c.began or c.engaged or c.mount or c.rider or c.status == "dead")
    ):
        raise Refusal(f"{c.name} is in the fight already, and cannot be due later.")
    status = "out" if round else "in" if c.arrives else c.status
    return with_secrecy(c.but(arrives=round, status=status), is_meant_to_be_secret(c))


def combatant_from(profile: Profile) -> Combatant:
    """A combatant as the profile has them, not yet in any fight."""
    return Combatant(
        "",
        profile.name,
        profile.but(conditions={}, counters={}, secret=False, alias=""),
        secret=profile.secret,
        alias=profile.alias,
        conditions=profile.conditions,
        counters=profile.counters,
        points=profile.points,
    )


def unhurt_profile_of(combatant: Combatant) -> Profile:
    """The combatant's profile, as hidden from the players as they now are."""
    name, secret, alias = combatant.name, is_meant_to_be_secret(combatant), combatant.alias
    return combatant.profile.but(name=name, secret=secret, alias=alias)


def profile_of(combatant: Combatant) -> Profile:
    """The combatant's profile with their Conditions, counters and points as they now are."""
    now = {name: getattr(combatant, name) for name in ("conditions", "counters", "points")}
    return unhurt_profile_of(combatant).but(**now)
