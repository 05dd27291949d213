"""The qualities and flaws of armour, and those of how well any weapon or armour is made."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.kinds import Innate, ThickHide
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.combat.damage import ArmourStruck
from wfrp_tracker.engine.dice import is_double
from wfrp_tracker.games.wfrp.abilities.weapon_qualities import Impale
from wfrp_tracker.games.wfrp.rules import gear
from wfrp_tracker.games.wfrp.rules.ability_registry import ABILITIES, quality, trait
from wfrp_tracker.games.wfrp.rules.blows import Fumbling
from wfrp_tracker.games.wfrp.rules.gear import Durability, WeaponBreaking
from wfrp_tracker.games.wfrp.rules.injury import CriticalThroughArmour
from wfrp_tracker.games.wfrp.rules.weapons import Flaw
from wfrp_tracker.model.profile import Profile, Weapon
from wfrp_tracker.model.refusal import MAX_NUMBER

# Armour


ABILITIES.add_changes(
    "quality", "Flexible", "Worn under rigid armour. Soft leather, mail and a rigid piece add up."
)


@trait("Armour", "That many AP everywhere, of hide: not metal, and no bar to magic.", "Armor")
class Armour(ThickHide): ...


@quality("Partial", "Its AP are ignored on an even attack roll, or by a Critical.")
class Partial(Flaw):
    @on
    def may_be_missed(self, struck: ArmourStruck) -> None:
        blow = struck.blow
        if blow.critical or ((roll := blow.attack_roll()) is not None and roll % 2 == 0):
            struck.fails_for = self.name


@quality("Weakpoints", "Its AP are ignored by a Critical with Impale.", "Weak Points")
class Weakpoints(Flaw):
    @on
    def may_be_pierced(self, struck: ArmourStruck) -> None:
        if struck.blow.critical and struck.blow.has(Impale):
            struck.fails_for = struck.fails_for or self.name


@quality(
    "Impenetrable",
    "A Critical on an odd roll causes no Critical Wound. Going past 0 Wounds still does.",
)
class Impenetrable(Ability):
    @on
    def stops_odd_criticals(self, struck: ArmourStruck) -> None:
        if (roll := struck.blow.roll) is not None and roll % 2 == 1:
            struck.stops_a_critical_for = self.name


@trait(
    "Metal Armour",
    "Whoever wears pieces of it: −10 Stealth for mail, for plate, and for plate on the legs; and"
    " −10 Perception for a coif or an open helm, or −20 for a closed one.",
)
class MetalArmour(Innate):
    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return isinstance(thing, Profile) and any(piece.metal for piece in thing.pieces)

    @on
    def hampers(self, test: Test) -> None:
        if test.family not in ("Stealth", "Perception"):
            return
        metal = [piece for piece in test.scene[test.who].profile.pieces if piece.metal]
        plate = [piece for piece in metal if "flexible" not in piece.qualities]
        if test.family == "Stealth":
            has_greaves = any("left leg" in piece.covers for piece in plate)
            steps = (len(metal) > len(plate)) + bool(plate) + has_greaves
        else:
            helms = [piece for piece in metal if "head" in piece.covers]
            steps = sum(1 + (each in plate and "partial" not in each.qualities) for each in helms)
        if steps:
            test.add(self, -10 * steps)


# Craftsmanship


@quality("Practical", "+1 SL on a failed Test with it.")
class Practical(Ability):
    @on
    def softens_a_failure(self, test: Test) -> None:
        test.add_sl_if_failed(self, 1)


@quality("Unreliable", "−1 SL on a failed Test with it.")
class Unreliable(Flaw):
    @on
    def worsens_a_failure(self, test: Test) -> None:
        test.add_sl_if_failed(self, -1)


@quality("Shoddy", "A weapon breaks on a failed double; armour, on a Critical there.")
class Shoddy(Flaw):
    @on
    def breaks_as_a_weapon(self, fumbling: Fumbling) -> None:
        if is_double(fumbling.roll):
            gear.break_weapon(fumbling.scene, fumbling.owner, fumbling.attack.weapon)

    @on
    def breaks_as_armour(self, struck: CriticalThroughArmour) -> None:
        blow = struck.blow
        for _ in range(struck.points):
            gear.damage_armour(struck.scene, blow.target, blow.location)


@quality(
    "Durable",
    "Ignores that many points of damage. A weapon escapes breaking on a d10 of 10 less that, or"
    " more.",
)
class Durable(Ability):
    rated = True
    dice: ClassVar[Mapping[str, int]] = {"durable": 10}

    @on
    def withstands_damage(self, durability: Durability) -> None:
        durability.points += self.level

    @on
    def may_escape_breaking(self, breaking: WeaponBreaking) -> None:
        roll = breaking.scene.logged_die(breaking.owner, "durable", self.name, 10) or 0
        breaking.is_saved |= roll >= 10 - self.level


@quality("Unbreakable", "It is never damaged or broken.")
class Unbreakable(Ability):
    @on
    def withstands_damage(self, durability: Durability) -> None:
        durability.points += MAX_NUMBER

    @on
    def escapes_breaking(self, breaking: WeaponBreaking) -> None:
        breaking.is_saved = True
