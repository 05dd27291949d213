"""What can happen to a combatant in any game."""

from collections.abc import Iterable

from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import EffectChanged, Engaged, StatusChanged
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.model.text import Text
from wfrp_tracker.rules import engagement
from wfrp_tracker.rules.action import ForEach
from wfrp_tracker.rules.changes import must_hold
from wfrp_tracker.rules.registry import play_of
from wfrp_tracker.rules.scene import Scene


class ChangeWounds(ForEach, kind="wounds"):
    """Lost outright if `by` is below 0, and otherwise healed."""

    by: int

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        play = play_of(scene)
        (play.wound if self.by < 0 else play.heal)(scene, handle, abs(self.by))


class Damage(ForEach, kind="damage"):
    amount: int
    location: Location = "body"
    armoured: bool = True

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        play_of(scene).damage(scene, handle, self.amount, self.location, self.armoured)


class ChangeConditions(ForEach, kind="cond"):
    """Each Condition, with the stacks to gain, or below 0 to shed."""

    stacks: tuple[tuple[Text, int], ...]

    def carry_out(self, scene: Scene) -> None:
        for key, stacks in self.stacks:
            if key not in scene.rules.conditions:
                raise Refusal(f"{key.title()} is no Condition of the {scene.rules.title} rules.")
            if stacks < 0 and not any(key in scene[handle].conditions for handle in self.who):
                must_hold(scene, self.who[0], key)
            for handle in self.who:
                _change_stacks(scene, handle, key, stacks)


def _change_stacks(scene: Scene, handle: str, key: str, stacks: int) -> None:
    condition, held = scene.rules.conditions[key], scene[handle].conditions.get(key, 0)
    if stacks < 0:
        play_of(scene).shed_condition(scene, handle, key, -stacks)
    elif held + stacks > MAX_STACKS:
        raise Refusal(f"{MAX_STACKS} stacks is the limit, and {scene[handle].name} has {held}.")
    elif held == condition.most:
        scene.advise(handle, f"is already {condition.name}.")
    else:
        play_of(scene).gain_condition(scene, handle, key, stacks)


class Engage(ForEach, kind="engage"):
    others: tuple[Text, ...]

    def parties(self) -> Iterable[str]:
        return *self.who, *self.others

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if handle in self.others:
            raise Refusal("Nobody can be Engaged with themselves.")
        for each in (scene[h] for h in (handle, *self.others)):
            if not engagement.can_be_engaged(each):
                raise Refusal(f"{each.name} is not fighting, and cannot be Engaged.")
        for other in self.others:
            engagement.engage(scene, handle, other)
        scene.emit(Engaged(handle, self.others))


class Disengage(ForEach, kind="disengage"):
    def carry_out_for(self, scene: Scene, handle: str) -> None:
        engagement.disengage(scene, handle)
        scene.emit(Engaged(handle, over=True))


class Reveal(ForEach, kind="reveal"):
    works_on_the_dead = True

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if scene[handle].secret:
            scene.change(handle, secret=False)
            scene.emit(StatusChanged(handle, "revealed"))


class GiveEffect(ForEach, kind="effect"):
    works_on_the_dead = True
    effect: Effect

    def parties(self) -> Iterable[str]:
        return filter(None, (*self.who, self.effect.until))

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        scene.change(handle, effects=(*scene[handle].effects, self.effect))
        scene.emit(EffectChanged(handle, self.effect))
