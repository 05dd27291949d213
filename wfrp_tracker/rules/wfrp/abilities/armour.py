"""The qualities of armour, and of how well a piece or a weapon is made."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.dice import is_double
from wfrp_tracker.model.refusal import MAX_NUMBER
from wfrp_tracker.rules.abilities.ability import Ability
from wfrp_tracker.rules.abilities.attack import Attack
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.kinds import Hide
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import gear
from wfrp_tracker.rules.wfrp.abilities.entries import ABILITIES, quality, trait
from wfrp_tracker.rules.wfrp.abilities.qualities import Flaw, Impale

ABILITIES.plain("quality", "Flexible", "Worn under rigid armour. The AP of all pieces add up.")


@trait("Armour", "That many AP everywhere, of hide: not metal, and no bar to magic.", "Armor")
class Armour(Hide): ...


@quality("Partial", "Its AP are ignored on an even attack roll, or by a Critical.")
class Partial(Flaw):
    def fails_against(self, blow: Blow) -> bool:
        return blow.critical or ((roll := blow.die()) is not None and roll % 2 == 0)


@quality("Weakpoints", "Its AP are ignored by a Critical with Impale.", "Weak Points")
class Weakpoints(Flaw):
    def fails_against(self, blow: Blow) -> bool:
        return blow.critical and blow.has(Impale)


@quality(
    "Impenetrable",
    "A Critical on an odd roll causes no Critical Wound. Going past 0 Wounds still does.",
)
class Impenetrable(Ability):
    def stops_the_critical(self, blow: Blow) -> bool:
        return blow.roll is not None and blow.roll % 2 == 1


@quality("Shoddy", "A weapon breaks on a failed double; armour, on a Critical there.")
class Shoddy(Flaw):
    def fumbles(self, scene: Scene, attack: Attack, roll: int) -> None:
        if is_double(roll):
            gear.break_weapon(scene, attack.attacker, attack.weapon)

    def piece_takes_a_critical(self, blow: Blow, points: int) -> None:
        for _ in range(points):
            gear.damage_armour(blow.scene, blow.target, blow.location)


@quality(
    "Durable",
    "Ignores that many points of damage. A weapon escapes breaking on a d10 of 10 less that, or"
    " more.",
)
class Durable(Ability):
    rated = True
    dice: ClassVar[Mapping[str, int]] = {"durable": 10}

    def damage_withstood(self) -> int:
        return self.level

    def escapes_breaking(self, scene: Scene, owner: str) -> bool:
        return (scene.logged_die(owner, "durable", self.name, 10) or 0) >= 10 - self.level


@quality("Unbreakable", "It is never damaged or broken.")
class Unbreakable(Ability):
    def damage_withstood(self) -> int:
        return MAX_NUMBER

    def escapes_breaking(self, scene: Scene, owner: str) -> bool:
        return True
