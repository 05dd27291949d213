"""What a combatant has in hand."""

import re
from collections.abc import Callable

from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text, as_token, squash

# Stands in for a weapon that the GM has not entered. Unlike a game's `fists`, it has no Damage, so
# a hit with it asks for one.
UNARMED = Weapon("bare hands")
_PARTS_OF_A_BODY = re.compile(r"(?i)\b(?:claw|fist|hand|hoove|jaw|talon|tusk)s\b|\bteeth\b")


def _find(scene: Scene, handle: str, name: str) -> Weapon | None:
    stats = stats_of(scene, handle)
    wanted = squash(name)
    for weapon in (*stats.weapons, *stats.special_attacks, scene.rules.fists):
        if squash(weapon.name) == wanted:
            return weapon
    return None


def weapon_named(scene: Scene, handle: str, name: str) -> Weapon:
    """The combatant's weapon of that name. One that they lack or have lost is refused."""
    weapon = _find(scene, handle, name)
    if weapon is None and (how := scene[handle].weapons_lost.get(name)):
        line = (
            f"wield {scene.encounter.word_for(handle)} {as_token(name)}" if how == "dropped" else ""
        )
        raise Refusal(f"{scene[handle].name}'s {name} has been {how}.", first=line)
    if weapon is None:
        raise Refusal(f"{scene[handle].name} has no {name}.")
    return weapon


def in_hand(scene: Scene, handle: str) -> tuple[Weapon, ...]:
    """The weapons that a combatant holds: their first, until they have wielded any."""
    names = scene[handle].wielding
    held = tuple(filter(None, (_find(scene, handle, name) for name in names))) if names else ()
    return held or stats_of(scene, handle).weapons[:1]


def choose_weapon(scene: Scene, handle: str, *preferences: Callable[[Weapon], bool]) -> Weapon:
    """The weapon that best meets the preferences, the most pressing first.

    One in hand comes before any other. A preference that no weapon meets is dropped.
    """
    weapons = stats_of(scene, handle).weapons
    if scene[handle].wielding:
        weapons = (*in_hand(scene, handle), *weapons)
    if not weapons:
        # Someone who never had a weapon may only not have been given one yet.
        return scene.rules.fists if scene[handle].weapons_lost else UNARMED
    if len(weapons) > 1:
        for preference in preferences:
            weapons = tuple(filter(preference, weapons)) or weapons
    return weapons[0]


def melee_weapon(scene: Scene, handle: str) -> Weapon:
    """The weapon with which a combatant would fight in melee, or else `UNARMED`."""
    weapon = choose_weapon(scene, handle, lambda weapon: not weapon.ranged)
    return UNARMED if weapon.ranged else weapon


def take_in_hand(scene: Scene, handle: str, weapon: Weapon) -> None:
    """Put a weapon in the main hand. The other hand keeps what it has, unless both are needed."""
    held = in_hand(scene, handle)
    if weapon is UNARMED or weapon in held:
        return
    if weapon not in stats_of(scene, handle).special_attacks:
        both_hands = weapon.ranged or weapon.group == "twohanded"
        off_hand = () if both_hands else [kept.name for kept in held[1:]]
        scene.change(handle, wielding=(weapon.name, *off_hand))


def is_part_of_the_body(scene: Scene, handle: str, weapon: Weapon) -> bool:
    return stats_of(scene, handle).is_natural(weapon) or bool(_PARTS_OF_A_BODY.search(weapon.name))


def lose_weapon(scene: Scene, handle: str, weapon: Weapon, how: str) -> None:
    """Take a weapon from a combatant, and log it. `how` is `dropped` or `destroyed`."""
    if how == "dropped" and is_part_of_the_body(scene, handle, weapon):
        return
    scene.change(handle, weapons_lost={**scene[handle].weapons_lost, weapon.name: how})
    scene.emit(Did(handle, f"weapon {how}", thing=weapon.name))


class Wield(ForEach, kind="wield"):
    """Take these weapons in hand, picking up any that were dropped."""

    weapons: tuple[Text, ...]

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        lost = scene[handle].weapons_lost.items()
        left = {name: how for name, how in lost if name not in self.weapons or how != "dropped"}
        scene.change(handle, weapons_lost=left)
        names = tuple(weapon_named(scene, handle, name).name for name in self.weapons)
        scene.change(handle, wielding=names, hands_known=True)
        scene.emit(Did(handle, "wield", thing=" and ".join(names)))
