"""The weapon qualities that roll no dice: rates of fire, types of damage, and modifiers."""

from wfrp_tracker.engine.abilities.ability import Ability, on, tagged
from wfrp_tracker.engine.abilities.attack_moments import OnlyOnRangedWeapons, ShootsWhileEngaged
from wfrp_tracker.engine.abilities.blow import MAGIC, Blow
from wfrp_tracker.engine.abilities.kinds import Innate
from wfrp_tracker.engine.abilities.stats import Cancelling, stats_of
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.combat.damage import BlowDealt, KindsOfHarm
from wfrp_tracker.games.dark_heresy.abilities.qualities_with_dice import Thrown
from wfrp_tracker.games.dark_heresy.rules import conditions, injury
from wfrp_tracker.games.dark_heresy.rules.ability_registry import ABILITIES, quality
from wfrp_tracker.games.dark_heresy.rules.conditions import FATIGUE
from wfrp_tracker.games.dark_heresy.rules.data import BURSTS, DAMAGE_TYPES
from wfrp_tracker.games.dark_heresy.rules.hits import CountingHits
from wfrp_tracker.games.dark_heresy.rules.reactions import CannotBeParried, CannotParry
from wfrp_tracker.games.dark_heresy.rules.situation import AIM
from wfrp_tracker.model.profile import Profile, Weapon
from wfrp_tracker.model.text import fold

# These are a weapon's own numbers, which an attack reads from it.
ABILITIES.add_changes("quality", "Semi", "Its semi-auto rate.")
ABILITIES.add_changes("quality", "Auto", "Its full-auto rate.")
ABILITIES.add_changes(
    "quality", "Clip", "Its rounds when full. A shot spends 1, and a burst its rate."
)
ABILITIES.add_changes(
    "quality", "Range", "In metres. Give the band as an attack word, or metres=N."
)
ABILITIES.add_changes(
    "quality", "Reload", "In the full game, the full actions that reloading takes."
)
ABILITIES.add_changes("quality", "Reload Half", "In the full game, reloading is a half action.")
for _type in DAMAGE_TYPES:
    _about = "Its type of damage, which picks the Critical table. With none it is Impact."
    _letter = "x" if _type == "explosive" else _type[0]
    _quality = type(_type, (injury.DamageType,), {"damage_type": _type})
    quality(_type.title(), _about, _letter)(_quality)


@quality("Pen", "Takes its number off cover and then AP, never off TB.")
class Penetration(Ability):
    @on
    def ignores_armour(self, blow: Blow) -> None:
        blow.ignore_armour(self, self.rating or 0)


@quality(
    "Primitive",
    "AP count double against it, before Penetration; but not those that are Primitive."
    " Primitive armour is halved against any other weapon.",
)
class Primitive(Ability):
    @on
    def doubles_armour(self, blow: Blow) -> None:
        layers = stats_of(blow.scene, blow.target).pieces_at(blow.location)
        primitive = [layer for layer in layers if tagged(layer.qualities, Primitive)]
        blow.double_armour(self, except_ap=sum(layer.points for layer in primitive))

    @on
    def is_halved_as_armour(self, struck: injury.CountingArmour) -> None:
        blow = struck.blow
        is_a_modern_weapon = blow.weapon and not (blow.has(Primitive) or blow.has(Unarmed))
        if is_a_modern_weapon and struck.points > 1:
            blow.add_armour(self, -(struck.points // 2))


@quality("Flak", "Armour that is AP 5 against a Blast, except for whoever is at its centre.")
class Flak(Ability):
    @on
    def stops_fragments(self, struck: injury.CountingArmour) -> None:
        blow = struck.blow
        is_a_blast = blow.weapon and "blast" in blow.weapon.qualities
        if is_a_blast and not blow.is_direct and struck.points < 5:
            blow.add_armour(self, 5 - struck.points)


@quality(
    "Unarmed", "Fists: AP count double, a hit gives 1 Fatigue, and it is −20 against the armed."
)
class Unarmed(Ability):
    @on
    def is_harder_against_the_armed(self, test: Test) -> None:
        if test.attack and stats_of(test.scene, test.attack.target).weapons:
            test.add(self, -20)

    @on
    def doubles_armour(self, blow: Blow) -> None:
        blow.double_armour(self)

    @on
    def tires_the_target(self, dealt: BlowDealt) -> None:
        conditions.gain(dealt.scene, dealt.blow.target, FATIGUE, 1, self.name)


@quality("Tearing", "Rolls one more damage die, and drops the lowest.")
class Tearing(Ability):
    @on
    def rolls_a_spare_die(self, blow: Blow) -> None:
        blow.spare_dice = 1


@quality("Pistol", "Fires while Engaged, with no modifier for range. A gun of that name is one.")
class Pistol(Innate, ShootsWhileEngaged, OnlyOnRangedWeapons):
    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return isinstance(thing, Weapon) and thing.ranged and "pistol" in fold(thing.name)


@quality("Heavy", "Say “unbraced” if it is not braced. It gains no damage from Accurate.")
class Heavy(Ability): ...


@quality(
    "Accurate",
    "+10 more when aimed. An aimed single shot from a basic gun has a d10 more for each 2"
    " degrees, 2 at most.",
)
class Accurate(Ability):
    @on
    def adds_to_an_aim(self, test: Test) -> None:
        if any(name == AIM for name, _ in test.situation):
            test.add(self, 10)

    @on
    def adds_dice_to_an_aimed_shot(self, blow: Blow) -> None:
        is_basic = not blow.melee and not any(map(blow.has, (Pistol, Heavy, Thrown)))
        if is_basic and "aimed" in blow.words and not blow.words & BURSTS:
            blow.extra_dice += min(2, max(0, blow.degrees) // 2)


@quality("Inaccurate", "Gains nothing from aiming.")
class Inaccurate(Ability):
    @on
    def cancels_accurate(self, cancelling: Cancelling) -> None:
        cancelling.cancel(Accurate)

    @on
    def cancels_the_aim(self, test: Test) -> None:
        if aim := sum(points for name, points in test.situation if name == AIM):
            test.add(self, -aim)


@quality("Balanced", "+10 to Parry.")
class Balanced(Ability):
    to_parry, to_attack = 10, 0

    @on
    def modifies_parries_and_attacks(self, test: Test) -> None:
        if test.role == "parry":
            test.add(self, self.to_parry)
        elif test.attacking and self.to_attack:
            test.add(self, self.to_attack)


@quality("Unbalanced", "−10 to Parry.")
class Unbalanced(Balanced):
    to_parry = -10


@quality("Defensive", "+15 to Parry, and −10 to attack.")
class Defensive(Balanced):
    to_parry, to_attack = 15, -10


@quality("Unwieldy", "It cannot Parry.")
class Unwieldy(CannotParry): ...


@quality("Flexible", "It cannot be parried.")
class Flexible(CannotBeParried): ...


@quality(
    "Scatter",
    "At point blank, one more hit for each 2 degrees. At long or extreme range, AP count double.",
)
class Scatter(Ability):
    @on
    def hits_more_up_close(self, counting: CountingHits) -> None:
        if "pointblank" in counting.attack.words:
            counting.more_hits += counting.degrees // 2

    @on
    def doubles_armour_far_off(self, blow: Blow) -> None:
        if blow.words & {"long", "extreme"}:
            blow.double_armour(self)


@quality("Holy", "A Daemonic's TB is not doubled against it.", "Force", "Sanctified")
class Holy(Ability):
    @on
    def harms_daemons(self, harm: KindsOfHarm) -> None:
        harm.kinds.add(MAGIC)
