"""What Size does between two combatants."""

from collections import Counter
from functools import cache
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Abilities, Tag
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.stats import has
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules.data import SHOOTING_AT_SIZE
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.entries import ABILITIES
from wfrp_tracker.model.profile import SIZES, Profile

PARRY_SL_PER_STEP = -2


_SWARM, _MOST_WOUNDS = 5, 9999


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


def steps_for_damage(scene: Scene, attack: Attack) -> int:
    """For its Damage. A charge may have a mount's weight behind it."""
    own = steps_in_combat(scene, attack.attacker, attack.target)
    mount = scene[attack.attacker].mount
    if mount and attack.charges:
        return max(own, steps_in_combat(scene, mount, attack.target))
    return own


def modifier_to_be_shot(scene: Scene, handle: str) -> int:
    modifier = SHOOTING_AT_SIZE[scene[handle].profile.size]
    return 0 if modifier and has(scene, handle, IgnoresSize) else modifier


@cache
def qualities_for(steps: int) -> Abilities:
    known = ABILITIES
    return tuple(
        each(lent=True) for each in known.of_kind(LentBySize) if each.steps_larger <= steps
    )


def full_wounds(profile: Profile) -> int | None:
    """The Wounds of a profile with no printed total: by its Size, Construct, Hardy and Swarm."""
    levels: Counter[str] = Counter()
    for name, level in profile.traits.items():
        if known := ABILITIES.find(name):
            levels[known.name] += level or 1
    steps = max(0, SIZES.index(profile.size) - SIZES.index("average"))
    wounds = wounds_by_size(profile, "s" if levels["Construct"] else "wp")
    if wounds is None:
        return None
    wounds += levels["Hardy"] * (profile.bonus("t") or 0) << steps
    return min(wounds * (_SWARM if levels["Swarm"] else 1), _MOST_WOUNDS)


def wounds_by_size(profile: Profile, mind: str = "wp") -> int | None:
    steps = SIZES.index(profile.size) - SIZES.index("average")
    strength, toughness, will = (profile.bonus(key) for key in ("s", "t", mind))
    if profile.size == "tiny":
        return 1
    if profile.size == "little" or toughness is None:
        return toughness
    if will is None:
        return None
    if profile.size == "small":
        return 2 * toughness + will
    return None if strength is None else (strength + 2 * toughness + will) << steps
