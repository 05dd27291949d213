"""A Test that takes several rolls."""

from collections.abc import Iterable

from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.d100 import Attempt
from wfrp_tracker.engine.scene import Scene, with_count
from wfrp_tracker.games.wfrp.rules.skill_tests import make_test
from wfrp_tracker.model.events import Counted, Did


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
