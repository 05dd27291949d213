"""What Size does between two combatants."""

from functools import cache
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Abilities, Tag
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.stats import has
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules.data import SHOOTING_AT
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.entries import ABILITIES
from wfrp_tracker.model.profile import SIZES

PARRY_SL_A_STEP = -2


class IgnoresSize(Tag):
    """Size does nothing for the owner, or against them."""


class LentBySize(Tag):
    """A quality that any weapon has against a foe who is enough smaller than its user."""

    steps_larger: ClassVar[int]


def steps_larger(scene: Scene, one: str, other: str) -> int:
    mine, theirs = scene[one].profile.size, scene[other].profile.size
    if mine == theirs or has(scene, one, IgnoresSize) or has(scene, other, IgnoresSize):
        return 0
    return SIZES.index(mine) - SIZES.index(theirs)


def steps_in_combat(scene: Scene, one: str, other: str) -> int:
    return steps_larger(scene, one, other) if edition(scene).size_matters else 0


def steps_behind(scene: Scene, attack: Attack) -> int:
    """For its Damage. A charge may have a mount's weight behind it."""
    own = steps_in_combat(scene, attack.attacker, attack.target)
    mount = scene[attack.attacker].mount
    if mount and attack.charges:
        return max(own, steps_in_combat(scene, mount, attack.target))
    return own


def to_be_shot(scene: Scene, handle: str) -> int:
    modifier = SHOOTING_AT[scene[handle].profile.size]
    return 0 if modifier and has(scene, handle, IgnoresSize) else modifier


@cache
def qualities_for(steps: int) -> Abilities:
    known = ABILITIES
    return tuple(
        each(lent=True) for each in known.of_kind(LentBySize) if each.steps_larger <= steps
    )
