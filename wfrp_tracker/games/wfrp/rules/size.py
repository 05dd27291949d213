"""Size: what it does between two combatants, and the Wounds that it gives."""

from collections import Counter
from functools import cache
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Abilities, Tag
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.stats import has
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules.ability_registry import ABILITIES
from wfrp_tracker.games.wfrp.rules.data import SHOOTING_AT_SIZE
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.model.profile import SIZES, Profile

# What a parry suffers for each step by which the attacker is larger.
PARRY_SL_PER_STEP = -2


_SWARM_MULTIPLIER = 5
_MOST_WOUNDS = 9999


class IgnoresSize(Tag):
    """Size does nothing for the owner, or against them."""


class LentBySize(Tag):
    """A quality that any weapon has against a foe who is enough smaller than its user."""

    # How many steps larger the user must be.
    steps_larger: ClassVar[int]


def steps_larger(scene: Scene, one: str, other: str) -> int:
    """How many steps of Size the first is larger than the other. It is negative if smaller."""
    mine, theirs = scene[one].profile.size, scene[other].profile.size
    if mine == theirs or has(scene, one, IgnoresSize) or has(scene, other, IgnoresSize):
        return 0
    return SIZES.index(mine) - SIZES.index(theirs)


def steps_in_combat(scene: Scene, one: str, other: str) -> int:
    """The steps of Size that count in a fight: none, in an edition without the Size rules."""
    return steps_larger(scene, one, other) if edition(scene).size_matters else 0


def steps_for_damage(scene: Scene, attack: Attack) -> int:
    """The steps of Size that count for Damage. A charge may use the mount's Size."""
    own = steps_in_combat(scene, attack.attacker, attack.target)
    mount = scene[attack.attacker].mount
    if mount and attack.charges:
        return max(own, steps_in_combat(scene, mount, attack.target))
    return own


def modifier_to_be_shot(scene: Scene, handle: str) -> int:
    """What the combatant's Size adds to a shot at them."""
    modifier = SHOOTING_AT_SIZE[scene[handle].profile.size]
    return 0 if modifier and has(scene, handle, IgnoresSize) else modifier


@cache
def qualities_for(steps: int) -> Abilities:
    """The qualities that any weapon has when its user is that many steps larger."""
    qualities = ABILITIES.of_kind(LentBySize)
    return tuple(quality(lent=True) for quality in qualities if quality.steps_larger <= steps)


def full_wounds(profile: Profile) -> int | None:
    """The Wounds of a profile with no printed total: by its Size, Construct, Hardy and Swarm."""
    levels: Counter[str] = Counter()
    for name, level in profile.traits.items():
        if ability := ABILITIES.find(name):
            levels[ability.name] += level or 1
    wounds = wounds_by_size(profile, in_place_of_wp="s" if levels["Construct"] else "wp")
    if wounds is None:
        return None
    wounds += levels["Hardy"] * (profile.bonus("t") or 0) * _wounds_multiplier(profile)
    if levels["Swarm"]:
        wounds *= _SWARM_MULTIPLIER
    return min(wounds, _MOST_WOUNDS)


def wounds_by_size(profile: Profile, in_place_of_wp: str = "wp") -> int | None:
    """The Wounds that SB, TB and WPB give at the profile's Size. None if one is not known."""
    strength, toughness, will = (profile.bonus(key) for key in ("s", "t", in_place_of_wp))
    if profile.size == "tiny":
        return 1
    if profile.size == "little":
        return toughness
    if toughness is None or will is None:
        return None
    if profile.size == "small":
        return 2 * toughness + will
    if strength is None:
        return None
    return (strength + 2 * toughness + will) * _wounds_multiplier(profile)


def _wounds_multiplier(profile: Profile) -> int:
    return {"large": 2, "enormous": 4, "monstrous": 8}.get(profile.size, 1)
