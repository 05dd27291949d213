"""Which talents, traits and qualities count when a combatant strikes or parries with a weapon."""

from wfrp_tracker.engine.abilities.ability import Abilities, Tag, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack, ShootsWhileEngaged
from wfrp_tracker.engine.abilities.stats import abilities_with, stats_of, without_duplicates
from wfrp_tracker.engine.combat.hands import in_hand, melee_weapon
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import size
from wfrp_tracker.games.wfrp.rules.entries import ABILITIES
from wfrp_tracker.games.wfrp.rules.weapon_skills import lacks_the_skill
from wfrp_tracker.model.profile import Weapon


class Flaw(Tag):
    """A bad quality, which counts even when its user lacks the weapon's skill."""


class WorksWhileHeld(Tag):
    """The quality helps a parry even from the other hand."""


class CountsForEachHand(WorksWhileHeld):
    """The quality counts twice if both hands hold a weapon that has it."""


def abilities_to_strike(scene: Scene, attack: Attack) -> Abilities:
    """The attacker's abilities, the weapon's qualities, and the qualities that Size lends it."""
    for_size = size.qualities_for(size.steps_behind(scene, attack))
    handle, weapon = attack.attacker, attack.weapon
    abilities = abilities_with(scene, handle, weapon, for_size, charged=attack.charges)
    return _as_far_as_skilled(scene, handle, weapon, abilities)


def abilities_to_parry(scene: Scene, handle: str) -> Abilities:
    """The defender's abilities, the parrying weapon's, and those that work from the other hand."""
    stats, weapon = stats_of(scene, handle), melee_weapon(scene, handle)
    own = _as_far_as_skilled(scene, handle, weapon, abilities_with(scene, handle, weapon))
    # Until the GM says what is in hand, every weapon counts as held.
    hands_known = scene[handle].hands_known
    held = [
        quality
        for other in (in_hand(scene, handle) if hands_known else stats.weapons)
        if other is not weapon
        for quality in tagged(stats.of_weapon(other), WorksWhileHeld)
    ]
    if not held:
        return own
    counted_again = tagged(held, CountsForEachHand) if hands_known else []
    counted_once = [each for each in held if each not in counted_again]
    return (*without_duplicates([*own, *counted_once]), *counted_again)


def _as_far_as_skilled(
    scene: Scene, handle: str, weapon: Weapon, abilities: Abilities
) -> Abilities:
    """Leave a weapon only its flaws if its user lacks the skill. A flail is then Dangerous too."""
    if not lacks_the_skill(scene[handle], weapon):
        return abilities
    of_the_weapon = stats_of(scene, handle).of_weapon(weapon)
    lost = [each for each in of_the_weapon if each.kind == "quality" and not isinstance(each, Flaw)]
    kept = tuple(each for each in abilities if each not in lost)
    if weapon.group == "flail" and (flaw := ABILITIES.find("Dangerous", ("quality",))):
        return without_duplicates([*kept, flaw()])
    return kept


def serves_in_melee(scene: Scene, handle: str, weapon: Weapon) -> bool:
    """Whether the weapon can be used while Engaged, as a sword or a Pistol can."""
    if not weapon.ranged:
        return True
    return bool(tagged(stats_of(scene, handle).of_weapon(weapon), ShootsWhileEngaged))
