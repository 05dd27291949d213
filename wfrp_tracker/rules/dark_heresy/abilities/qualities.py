"""The qualities that change a weapon's numbers."""

from collections.abc import Sequence

from wfrp_tracker.model.profile import Profile, Weapon
from wfrp_tracker.model.text import fold
from wfrp_tracker.rules.abilities.attack import Attack
from wfrp_tracker.rules.abilities.blow import MAGIC, Blow
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.dark_heresy import injury
from wfrp_tracker.rules.dark_heresy.attack_plan import AIM
from wfrp_tracker.rules.dark_heresy.data import BURSTS, DAMAGE_TYPES, FATIGUE
from wfrp_tracker.rules.dark_heresy.entry import ABILITIES, Entry, entries, quality

# These are a weapon's own numbers, which an attack reads from it.
ABILITIES.plain("quality", "Semi", "Its semi-auto rate.")
ABILITIES.plain("quality", "Auto", "Its full-auto rate.")
ABILITIES.plain("quality", "Clip", "Its rounds when full. A shot spends 1, and a burst its rate.")
ABILITIES.plain("quality", "Range", "In metres. Give the band as an attack word, or metres=N.")
ABILITIES.plain("quality", "Reload", "In the full game, the full actions that reloading takes.")
ABILITIES.plain("quality", "Reload Half", "In the full game, reloading is a half action.")
for _kind in DAMAGE_TYPES:
    _about = "Its type of damage, which picks the Critical table. With none it is Impact."
    quality(_kind.title(), _about, "x" if _kind == "explosive" else _kind[0])(
        type(_kind, (Entry,), {"damage_type": _kind})
    )


@quality("Pen", "Takes its number off cover and then AP, never off TB.")
class Penetration(Entry):
    def dealing_damage(self, blow: Blow) -> None:
        blow.ignore_armour(self, self.rating or 0)


@quality(
    "Primitive", "AP count double against it, before Penetration; but not those that are Primitive."
)
class Primitive(Entry):
    def dealing_damage(self, blow: Blow) -> None:
        layers = numbers_of(blow.scene, blow.target).pieces_at(blow.location)
        if blow.armour_factor == 1:
            blow.undoubled = sum(
                x.points for x in layers if any(isinstance(q, Primitive) for q in x.qualities)
            )
        blow.armour_factor, blow.doubled_by = 2, self.name


@quality(
    "Unarmed", "Fists: AP count double, a hit gives 1 Fatigue, and it is −20 against the armed."
)
class Unarmed(Entry):
    def testing(self, test: Test) -> None:
        if test.attack and numbers_of(test.scene, test.attack.target).weapons:
            test.add(self, -20)

    def dealing_damage(self, blow: Blow) -> None:
        blow.armour_factor, blow.doubled_by = 2, self.name

    def after_dealing(self, blow: Blow) -> None:
        injury.gain(blow.scene, blow.target, FATIGUE, 1, self.name)


@quality("Tearing", "Rolls one more damage die, and drops the lowest.")
class Tearing(Entry):
    def dealing_damage(self, blow: Blow) -> None:
        blow.spare_dice = 1


@quality("Pistol", "Fires while Engaged, with no modifier for range. A gun of that name is one.")
class Pistol(Entry):
    shoots_while_engaged = is_for_shooting = True

    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return isinstance(thing, Weapon) and thing.ranged and "pistol" in fold(thing.name)


@quality("Heavy", "Say “unbraced” if it is not braced. It gains no damage from Accurate.")
class Heavy(Entry):
    is_heavy = True


@quality(
    "Accurate",
    "+10 more when aimed. An aimed single shot from a basic gun has a d10 more for each 2"
    " degrees, 2 at most.",
)
class Accurate(Entry):
    def testing(self, test: Test) -> None:
        if any(name == AIM for name, _ in test.situation):
            test.add(self, 10)

    def dealing_damage(self, blow: Blow) -> None:
        is_basic = not blow.melee and not any(
            each.shoots_while_engaged or each.is_heavy or each.is_thrown
            for each in entries(blow.dealing)
        )
        if is_basic and "aimed" in blow.words and not blow.words & BURSTS:
            blow.more_dice += min(2, max(0, blow.degrees) // 2)


@quality("Inaccurate", "Gains nothing from aiming.")
class Inaccurate(Entry):
    def testing(self, test: Test) -> None:
        if aim := sum(points for name, points in test.situation if name == AIM):
            test.add(self, -aim)


@quality("Balanced", "+10 to Parry.")
class Balanced(Entry):
    to_parry, to_attack = 10, 0

    def testing(self, test: Test) -> None:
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
class Unwieldy(Entry):
    cannot_parry = True


@quality("Flexible", "It cannot be parried.")
class Flexible(Entry):
    cannot_be_parried = True


@quality(
    "Scatter",
    "At point blank, one more hit for each 2 degrees. At long or extreme range, AP count double.",
)
class Scatter(Entry):
    def more_hits(self, attack: Attack, degrees: int) -> int:
        return degrees // 2 if "pointblank" in attack.words else 0

    def dealing_damage(self, blow: Blow) -> None:
        if blow.words & {"long", "extreme"}:
            blow.armour_factor, blow.undoubled, blow.doubled_by = 2, 0, self.name


@quality("Holy", "A Daemonic's TB is not doubled against it.", "Force", "Sanctified")
class Holy(Entry):
    def harm_kinds(self) -> Sequence[str]:
        return (MAGIC,)
