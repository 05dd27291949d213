"""Jams: the rolls that jam a gun, what follows, and clearing it."""

from wfrp_tracker.engine.abilities.ability import Abilities, Moment, Tag, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.combat.d100 import Result
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import guns
from wfrp_tracker.games.dark_heresy.rules.data import BURSTS
from wfrp_tracker.games.dark_heresy.rules.skill_tests import JUDGE, target_for
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did, Terms
from wfrp_tracker.model.profile import Weapon

# The lowest attack roll that jams: a single shot, a burst, and a weapon that `JamsEarly`.
SHOT_JAMS_FROM, BURST_JAMS_FROM, _EARLY_JAMS_FROM = 96, 94, 91
# A Flame makes no attack roll, so this face of a damage die jams it.
FLAME_JAMS_ON = 9


class JamsEarly(Tag):
    """The weapon jams from 91, whatever its rate of fire."""


class Jamming(Moment):
    """The owner's weapon is about to jam, and a quality may have something else in store."""

    attack: Attack
    # Whether a quality has prevented the jam, or put something in its place.
    is_averted: bool = False


def is_a_jam(attack: Attack, abilities: Abilities, result: Result) -> bool:
    """Whether that attack roll jams the weapon, and so misses."""
    if not attack.weapon.ranged or result.roll is None:
        return False
    if tagged(abilities, JamsEarly):
        return result.roll >= _EARLY_JAMS_FROM
    return result.roll >= (BURST_JAMS_FROM if attack.words & BURSTS else SHOT_JAMS_FROM)


def misfire(scene: Scene, attack: Attack, abilities: Abilities) -> None:
    """Jam the weapon, unless one of its qualities averts that. The first to do so has its way."""
    jamming = Jamming(scene, attack.attacker, attack)
    for ability in abilities:
        if trigger(jamming, (ability,)).is_averted:
            return
    scene.mark(attack.attacker, guns.jammed_mark(attack.weapon), 1)
    scene.emit(Did(attack.attacker, "jam", thing=attack.weapon.name))


def jammed_gun(combatant: Combatant) -> Weapon | None:
    """The first of the combatant's guns that is jammed, if any is."""
    return next((gun for gun in guns.guns_of(combatant) if guns.is_jammed(combatant, gun)), None)


def unjam(scene: Scene, handle: str, modifiers: Terms = ()) -> None:
    """Test BS to clear a jam, which loses the rounds in the clip."""
    gun = jammed_gun(scene[handle])
    if gun and JUDGE.roll(scene, target_for(scene, handle, "bs", modifiers)).success:
        scene.mark(handle, guns.jammed_mark(gun), 0)
        scene.mark(handle, guns.fired_mark(gun), gun.qualities.get("clip") or 0)
        scene.emit(Did(handle, "unjam", thing=gun.name))
