"""A combatant's state, as every game changes it: status, Conditions, effects, turns, secrecy."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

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


def release_from_fight(scene: Scene, handle: str) -> None:
    """End the Engagements, grapples, riding and sustained powers of one who is out or senseless.

    A net that they have thrown holds on.
    """
    for other in scene[handle].grapples:
        if scene[other].held_by == handle:
            add_stacks(scene, other, ENTANGLED, -MAX_STACKS, "let go")
            scene.change(other, held_by="")
    disengage(scene, handle)
    dismount(scene, handle)
    if scene[handle].profile.spells:
        end_effects(scene, lambda effect: effect.is_sustained_by(handle))


def set_status(scene: Scene, handle: str, status: Status, cause: str = "") -> None:
    """Mark a combatant as in the fight, out of it or dead, and log it."""
    release_from_fight(scene, handle)
    # One who is killed while still due never arrives, and so is never seen.
    scene.change(handle, status=status, advantage=0, arrives=0, secret=scene[handle].unseen)
    scene.emit(StatusChanged(handle, status, cause))


class GainingACondition(Moment):
    """The owner is about to gain stacks of a Condition, and may resist some."""

    condition: str
    stacks: int
    # The answer: how many of the stacks are not gained.
    resisted: int = 0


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
    """Refuse unless the combatant has that Condition."""
    if condition not in scene.rules.conditions:
        raise Refusal(f"{condition.title()} is no Condition of the {scene.rules.title} rules.")
    if condition not in scene[handle].conditions:
        raise Refusal(f"{scene[handle].name} is not {scene.rules.conditions[condition].name}.")


def healable_wounds(combatant: Combatant) -> int:
    """How many lost Wounds can be healed. Each injury that awaits treatment blocks one."""
    blocked = sum(bool(effect.awaits) for effect in combatant.effects)
    return max(0, combatant.lost - blocked)


def restore_wounds(scene: Scene, handle: str, amount: int, cause: str = "") -> int:
    """Heal up to that many Wounds, log it, and return how many were healed."""
    healed = min(amount, healable_wounds(scene[handle]))
    scene.change(handle, lost=scene[handle].lost - healed)
    scene.emit(Healed(handle, healed, scene[handle].wounds, cause))
    return healed


def add_to_counter(scene: Scene, handle: str, name: str, by: int, cause: str = "") -> None:
    """Raise or lower a counter, such as Corruption, but never below 0, and log it."""
    counters = scene[handle].counters
    before = counters.get(name, 0)
    if (after := max(0, min(before + by, MAX_NUMBER))) != before:
        scene.change(handle, counters=with_count(counters, name, after))
        scene.emit(Counted(handle, name.title(), before, after, cause))


def give_effect(scene: Scene, handle: str, effect: Effect) -> None:
    """Put an effect on a combatant. It replaces any of its name, but never a Critical Wound."""
    name = squash(effect.text)
    others = (old for old in scene[handle].effects if old.critical or squash(old.text) != name)
    scene.change(handle, effects=(*others, effect))
    scene.emit(EffectChanged(handle, effect))


def end_effects(scene: Scene, is_over: Callable[[Effect], bool], only: str = "") -> None:
    """End each effect that `is_over`, with any Condition that it holds in place.

    This is for everyone, unless `only` is one combatant's handle.
    """
    for handle, combatant in scene.everyone.items():
        if not combatant.effects or only not in ("", handle):
            continue
        ended = [effect for effect in combatant.effects if is_over(effect)]
        if not ended:
            continue
        for effect in ended:
            scene.emit(EffectChanged(handle, effect, over=True))
        left = (effect for effect in combatant.effects if effect not in ended)
        scene.everyone[handle] = combatant.with_effects(left)
        for effect in ended:
            if effect.holds:
                add_stacks(scene, handle, effect.holds, -1, effect.text)


def count_down_effects(scene: Scene) -> None:
    """Take a round off each effect that lasts for rounds, and end those that run out."""
    end_effects(scene, lambda effect: effect.rounds == 1)
    for handle, combatant in scene.everyone.items():
        if combatant.effects and any(effect.rounds for effect in combatant.effects):
            left = (effect.but(rounds=max(0, effect.rounds - 1)) for effect in combatant.effects)
            scene.change(handle, effects=tuple(left))


def expire_at_turn(scene: Scene, handle: str) -> None:
    """End whatever lasts until this combatant's turn.

    This happens once a round, even if the turn is lost or put off.
    """
    combatant = scene[handle]
    if combatant.began != scene.encounter.round:
        scene.change(handle, began=scene.encounter.round)
        if any(other.effects for other in scene.everyone.values()):
            end_effects(scene, lambda effect: effect.until == handle)
        for mark in combatant.marks:
            if mark in scene.rules.marks_of_a_turn:
                scene.mark(handle, mark, 0)
        if combatant.mount:
            expire_at_turn(scene, combatant.mount)


def begin_turn(scene: Scene, handle: str) -> None:
    """Make a combatant the active one. Their abilities act only the first time in a round."""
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


@contextmanager
def turn_in_a_mob(scene: Scene, handle: str, mob: Sequence[str]) -> Iterator[None]:
    """Make the block that member's turn, if one of the mob's kind is active and it has not had it.

    So eight goblins may go as two mobs, both in the turn of the first goblin.
    """
    now = scene.encounter
    kinds = [(scene[each].profile.name, scene[each].side) for each in (now.active, *mob) if each]
    is_waiting = handle != now.active and scene[handle].acted != now.round
    takes_its_turn = now.active and len(mob) > 1 and kinds[0] in kinds[1:] and is_waiting
    if takes_its_turn:
        expire_at_turn(scene, handle)
    yield
    if takes_its_turn:
        end_turn(scene, handle)


def mark_as_acted(scene: Scene, handle: str) -> None:
    """Note that a combatant, and any mount of theirs, has had this round's turn."""
    scene.change(handle, acted=scene.encounter.round)
    if mount := scene[handle].mount:
        scene.change(mount, acted=scene.encounter.round)


def is_meant_to_be_secret(combatant: Combatant) -> bool:
    """Whether the GM hid the combatant from the players, apart from their being due later."""
    return combatant.secret and (not combatant.arrives or _SECRET_ANYWAY in combatant.marks)


def with_secrecy(combatant: Combatant, secret: bool) -> Combatant:
    """The combatant, hidden from the players or not. When they arrive is left as it is."""
    mark = int(secret and bool(combatant.arrives))
    return combatant.but(secret=secret, marks=with_count(combatant.marks, _SECRET_ANYWAY, mark))


def arriving_in_round(combatant: Combatant, round: int) -> Combatant:
    """The combatant, out of the fight and unseen until that round starts. With 0, they are here."""
    has_taken_part = combatant.began or combatant.engaged or combatant.mount or combatant.rider
    if round and not combatant.arrives and (has_taken_part or combatant.status == "dead"):
        raise Refusal(f"{combatant.name} is in the fight already, and cannot be due later.")
    status = combatant.status
    if round:
        status = "out"
    elif combatant.arrives:
        status = "in"
    is_secret = is_meant_to_be_secret(combatant)
    return with_secrecy(combatant.but(arrives=round, status=status), is_secret)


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
    """The combatant's profile, with their present name, alias and secrecy."""
    name, secret, alias = combatant.name, is_meant_to_be_secret(combatant), combatant.alias
    return combatant.profile.but(name=name, secret=secret, alias=alias)


def profile_of(combatant: Combatant) -> Profile:
    """The combatant's profile with their Conditions, counters and points as they now are."""
    now = {name: getattr(combatant, name) for name in ("conditions", "counters", "points")}
    return unhurt_profile_of(combatant).but(**now)
