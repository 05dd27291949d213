"""An ability as an action, and a Test that takes several rolls."""

from collections.abc import Iterable

from wfrp_tracker.model.events import Counted, Did, Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text, squash
from wfrp_tracker.rules.abilities.ability import Use
from wfrp_tracker.rules.abilities.hooks import abilities_of
from wfrp_tracker.rules.action import Action
from wfrp_tracker.rules.d100 import Attempt
from wfrp_tracker.rules.rulebook import UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene, with_count
from wfrp_tracker.rules.wfrp import loading
from wfrp_tracker.rules.wfrp.skill_tests import make_test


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


class ExtendedTest(Action, kind="wfrp.extended"):
    """One roll towards a `goal`. The total is a counter named after the skill."""

    attempt: Attempt
    goal: int

    def parties(self) -> Iterable[str]:
        return (self.attempt.who,)

    def carry_out(self, scene: Scene) -> None:
        who, name = self.attempt.who, self.attempt.skill.lower()
        before = scene[who].counters.get(name, 0)
        total = max(0, before + make_test(scene, self.attempt).sl)
        kept = total if total < self.goal else 0
        scene.change(who, counters=with_count(scene[who].counters, name, kept))
        scene.emit(Counted(who, "Extended Test", before, total, f"of {self.goal} SL"))
        if total >= self.goal:
            scene.emit(Did(who, "finish"))
