"""A shot that hits someone at whom it was not aimed, in either game."""

from collections.abc import Sequence

from wfrp_tracker.engine.abilities.attack import Attack
from wfrp_tracker.engine.combat.targets import OVER_THE_LIMIT, TestTarget
from wfrp_tracker.engine.scene import Scene


def whom_it_hits(scene: Scene, attack: Attack, among: Sequence[str]) -> str:
    if len(among) == 1:
        return among[0]
    return among[(scene.plain_die(attack.attacker, "stray", "Whom it hits", len(among)) or 1) - 1]


def without_the_penalty(target: TestTarget, penalty: int) -> TestTarget:
    """As it would have been. What the limit on modifiers has given back is not given twice."""
    given_back = dict(target.modifiers).get(OVER_THE_LIMIT, 0)
    relief = 0 if given_back < 0 else max(0, -penalty - given_back)
    return target._replace(modifiers=(*target.modifiers, ("", relief)))
