"""What Size does between two combatants."""

from wfrp_tracker.model.profile import SIZES
from wfrp_tracker.rules.abilities.ability import Ability
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.abilities.registry import registry_of
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp.data import SHOOTING_AT
from wfrp_tracker.rules.wfrp.editions import edition

PARRY_SL_A_STEP = -2
# The quality that each step larger gives to an attack.
_QUALITIES = ("Damaging", "Impact")


def _has_no_size(scene: Scene, handle: str) -> bool:
    return any(each.ignores_size for each in numbers_of(scene, handle).abilities)


def steps_larger(scene: Scene, one: str, other: str) -> int:
    mine, theirs = scene[one].profile.size, scene[other].profile.size
    if mine == theirs or _has_no_size(scene, one) or _has_no_size(scene, other):
        return 0
    return SIZES.index(mine) - SIZES.index(theirs)


def steps_in_combat(scene: Scene, one: str, other: str) -> int:
    return steps_larger(scene, one, other) if edition(scene).size_matters else 0


def to_be_shot(scene: Scene, handle: str) -> int:
    modifier = SHOOTING_AT[scene[handle].profile.size]
    return 0 if modifier and _has_no_size(scene, handle) else modifier


def qualities_for(steps: int) -> list[Ability]:
    if steps <= 0:
        return []
    lent = (registry_of("wfrp").held(name, None, ("quality",), lent=True) for name in _QUALITIES)
    return [*filter(None, lent)][:steps]
