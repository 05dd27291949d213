"""An ability as an action."""

from collections.abc import Iterable

from wfrp_tracker.model.events import Did, Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text, squash
from wfrp_tracker.rules.abilities.ability import Use
from wfrp_tracker.rules.abilities.hooks import abilities_of
from wfrp_tracker.rules.action import Action
from wfrp_tracker.rules.rulebook import UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import loading


class UseAbility(Action, kind="wfrp.use"):
    who: Text
    ability: Text
    targets: tuple[Text, ...] = ()
    way: Text = ""
    modifiers: Terms = ()

    def parties(self) -> Iterable[str]:
        return self.who, *self.targets

    def carry_out(self, scene: Scene) -> None:
        owner, target = scene[self.who], next(iter(self.targets), "")
        held = [a for a in abilities_of(scene, self.who) if a.used_on and a.name == self.ability]
        if not held:
            line = f"set {scene.encounter.word_for(self.who)} trait={self.ability}"
            raise Refusal(f"{owner.name} does not have {self.ability}.", first=line)
        for each in map(scene.__getitem__, (self.who, *self.targets)):
            if each.status != "in":
                raise Refusal(f"{each.name} has left the fight.")
        if UNCONSCIOUS in owner.conditions:
            raise Refusal(f"{owner.name} is Unconscious.")
        if self.who in self.targets:
            raise Refusal(f"{self.ability} is used on someone else.")
        ability = min(held, key=lambda each: bool(each.why_not(scene, self.who, target)))
        if why := ability.why_not(scene, self.who, target):
            raise Refusal(why)
        if ability.used_on != "self":
            loading.interrupt(scene, self.who)
        scene.begin_exchange(squash(ability.name))
        scene.emit(Did(self.who, "use", thing=ability.name))
        ability.use(Use(scene, self.who, self.targets, self.way, self.modifiers))
