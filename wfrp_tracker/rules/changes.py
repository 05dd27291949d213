"""Changes to a combatant that are the same in every game."""

from wfrp_tracker.model.encounter import Status
from wfrp_tracker.model.events import ConditionChanged, EffectChanged, Healed, StatusChanged
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.rules.engagement import disengage
from wfrp_tracker.rules.rulebook import UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene, with_count


def set_status(scene: Scene, handle: str, status: Status, cause: str = "") -> None:
    disengage(scene, handle)
    scene.change(handle, status=status, advantage=0)
    scene.emit(StatusChanged(handle, status, cause))


def add_stacks(scene: Scene, handle: str, condition: str, stacks: int, cause: str = "") -> int:
    """Gain or shed stacks, as far as the Condition allows. Gives how many really changed."""
    held = scene[handle].conditions
    known = scene.rules.conditions.get(condition)
    before = held.get(condition, 0)
    after = max(0, min(before + stacks, known.most if known else MAX_STACKS))
    if after != before:
        scene.change(handle, conditions=with_count(held, condition, after))
        scene.emit(ConditionChanged(handle, condition, before, after, cause))
        if condition == UNCONSCIOUS and after:
            disengage(scene, handle)
    return abs(after - before)


def must_hold(scene: Scene, handle: str, condition: str) -> None:
    if condition not in scene.rules.conditions:
        raise Refusal(f"{condition.title()} is no Condition of the {scene.rules.title} rules.")
    if condition not in scene[handle].conditions:
        raise Refusal(f"{scene[handle].name} is not {scene.rules.conditions[condition].name}.")


def restore_wounds(scene: Scene, handle: str, amount: int, cause: str = "") -> int:
    healed = min(amount, scene[handle].lost)
    scene.change(handle, lost=scene[handle].lost - healed)
    scene.emit(Healed(handle, healed, scene[handle].wounds, cause))
    return healed


def count_down_effects(scene: Scene) -> None:
    for handle in scene.fighting():
        effects = scene[handle].effects
        if any(each.rounds for each in effects):
            for each in effects:
                if each.rounds == 1:
                    scene.emit(EffectChanged(handle, each, over=True))
            left = (each.but(rounds=max(0, each.rounds - 1)) for each in effects)
            scene.change(handle, effects=tuple(each for each in left if each.rounds or each.until))


def end_effects_until(scene: Scene, whose_turn: str) -> None:
    for handle, each in scene.everyone.items():
        if each.effects and (ended := [e for e in each.effects if e.until == whose_turn]):
            for effect in ended:
                scene.emit(EffectChanged(handle, effect, over=True))
            scene.change(handle, effects=tuple(e for e in each.effects if e not in ended))
