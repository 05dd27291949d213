"""Dark Heresy's weapon qualities and traits, each one entry."""

from functools import partial

from wfrp_tracker.rules.abilities.ability import Ability
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.registry import Registry
from wfrp_tracker.rules.amounts import EXTRA
from wfrp_tracker.rules.rows import AVOID

ABILITIES = Registry("dh", {EXTRA: 10, AVOID: 100})
quality = partial(ABILITIES.entry, "quality")
trait = partial(ABILITIES.entry, "trait")

# These are a weapon's own numbers, which an attack reads from it.
ABILITIES.plain("quality", "Semi", "Its semi-auto rate.")
ABILITIES.plain("quality", "Auto", "Its full-auto rate.")
ABILITIES.plain("quality", "Clip", "Its rounds when full. A shot spends 1, and a burst its rate.")
ABILITIES.plain("quality", "Range", "In metres. Give the band as an attack word.")


@quality("Pen", "Takes its number off AP, never off TB.")
class Penetration(Ability):
    def dealing_damage(self, blow: Blow) -> None:
        blow.ignore_armour(self, self.rating or 0)


@quality("Primitive", "AP count double against it, before Penetration.")
class Primitive(Ability):
    def dealing_damage(self, blow: Blow) -> None:
        blow.armour_factor = 2


@quality("Tearing", "Rolls one more damage die, and drops the lowest.")
class Tearing(Ability):
    def dealing_damage(self, blow: Blow) -> None:
        blow.spare_dice = 1


@trait("Unnatural Toughness", "Multiplies TB by its number, which is 2 unless given.")
class UnnaturalToughness(Ability):
    def bonus(self, characteristic: str, tens: int) -> int:
        return tens * (self.rating or 2) if characteristic == "t" else tens


@trait("Unnatural Strength", "Multiplies SB by its number, which is 2 unless given.")
class UnnaturalStrength(Ability):
    def bonus(self, characteristic: str, tens: int) -> int:
        return tens * (self.rating or 2) if characteristic == "s" else tens
