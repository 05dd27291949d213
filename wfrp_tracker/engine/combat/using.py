"""An ability as an action."""

from collections.abc import Iterable

from wfrp_tracker.engine.abilities.ability import Abilities, tagged
from wfrp_tracker.engine.abilities.kinds import Usable, Use
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.rulebook import UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.events import Did, Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text, squash


class UseAbility(Action):
    who: Text
    ability: Text
    targets: tuple[Text, ...] = ()
    way: Text = ""
    modifiers: Terms = ()

    def parties(self) -> Iterable[str]:
        return self.who, *self.targets

    def at_hand(self, scene: Scene) -> Abilities:
        return abilities_of(scene, self.who)

    def begin(self, scene: Scene, ability: Usable) -> None:
        """What taking the action costs."""

    def carry_out(self, scene: Scene) -> None:
        owner, target = scene[self.who], next(iter(self.targets), "")
        held = [each for each in tagged(self.at_hand(scene), Usable) if each.name == self.ability]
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
        self.begin(scene, ability)
        scene.begin_exchange(squash(ability.name))
        scene.emit(Did(self.who, "use", thing=ability.name))
        ability.use(Use(scene, self.who, self.targets, self.way, self.modifiers))
