"""A shot that hits someone at whom it was not aimed, in either game."""

from collections.abc import Sequence

from wfrp_tracker.rules.abilities.attack import Attack
from wfrp_tracker.rules.scene import Scene


def whom_it_hits(scene: Scene, attack: Attack, among: Sequence[str]) -> str:
    if len(among) == 1:
        return among[0]
    return among[(scene.plain_die(attack.attacker, "stray", "Whom it hits", len(among)) or 1) - 1]
