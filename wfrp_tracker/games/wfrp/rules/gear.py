"""Damage to armour and weapons. It is kept on the combatant, and never changes the profile."""

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Abilities, Moment, Question, Tag, ask, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.combat.hands import lose_weapon
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules.weapon_damage import IMPROVISED
from wfrp_tracker.model.events import ArmourDamaged, Did
from wfrp_tracker.model.profile import Location, Weapon


class Durability(Question):
    """How many points of damage a weapon or a piece of armour ignores."""

    points: int = 0


class WeaponBreaking(Moment):
    """The owner's weapon is about to break, unless one of its qualities saves it."""

    is_saved: bool = False


class ForCharging(Tag):
    """The weapon is improvised except on a charge, as a lance is."""


def damage_armour(scene: Scene, handle: str, location: Location, deflecting: bool = False) -> None:
    """Take 1 AP off a location. Durable armour may ignore that, unless it is `deflecting`."""
    stats = stats_of(scene, handle)
    points = stats.worn_ap(location)
    if not points:
        return
    outermost = next((piece.qualities for piece in stats.pieces_at(location)), ())
    if not deflecting and _withstands(scene, handle, f"{location} armour", outermost):
        return
    lost = scene[handle].armour_lost
    scene.change(handle, armour_lost={**lost, location: lost.get(location, 0) + 1})
    scene.emit(ArmourDamaged(handle, location, points, deflecting))


def is_carried(scene: Scene, handle: str, weapon: Weapon) -> bool:
    """Whether the weapon is an object, as a sword is, and not teeth or fists."""
    stats = stats_of(scene, handle)
    natural = stats.is_natural(weapon)
    return not natural and any(each.name == weapon.name for each in stats.profile.weapons)


def damage_weapon(scene: Scene, handle: str, weapon: Weapon) -> None:
    """Take 1 off a weapon's Damage, unless it is Durable. With none left, it is improvised."""
    qualities = stats_of(scene, handle).of_weapon(weapon)
    if not is_carried(scene, handle, weapon) or _withstands(scene, handle, weapon.name, qualities):
        return
    so_far = scene[handle].weapon_damage
    scene.change(handle, weapon_damage={**so_far, weapon.name: so_far.get(weapon.name, 0) + 1})
    damaged = next(each for each in stats_of(scene, handle).weapons if each.name == weapon.name)
    deed = "weapon ruined" if IMPROVISED in damaged.qualities else "weapon damaged"
    scene.emit(Did(handle, deed, thing=weapon.name))


def break_weapon(scene: Scene, handle: str, weapon: Weapon) -> None:
    """Destroy a weapon, unless one of its qualities saves it."""
    qualities = stats_of(scene, handle).of_weapon(weapon)
    if not trigger(WeaponBreaking(scene, handle), qualities).is_saved:
        lose_weapon(scene, handle, weapon, "destroyed")


def _withstands(scene: Scene, handle: str, thing: str, qualities: Abilities) -> bool:
    """Whether a thing ignores this point of damage, which uses up a point of its Durability."""
    ignored_so_far = memory.recall(scene[handle], "session", f"wear on {thing}")
    if ignored_so_far >= ask(Durability(), qualities).points:
        return False
    memory.count(scene, handle, "session", f"wear on {thing}")
    scene.emit(Did(handle, "withstood", thing=thing))
    return True


def is_for_charging(scene: Scene, handle: str, weapon: Weapon) -> bool:
    return bool(tagged(stats_of(scene, handle).of_weapon(weapon), ForCharging))


def as_it_strikes(scene: Scene, attack: Attack) -> Weapon:
    """The weapon as a preview shows it: a lance that has not charged is improvised."""
    if attack.charges or not is_for_charging(scene, attack.attacker, attack.weapon):
        return attack.weapon
    return attack.weapon.but(damage=1, plus_sb=True, dice=0)
