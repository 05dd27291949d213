"""The qualities and flaws of weapons that change a Test or its Damage."""

from collections.abc import Sequence

from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.profile import Profile, Weapon
from wfrp_tracker.rules.abilities.ability import Ability
from wfrp_tracker.rules.abilities.blow import MAGIC, Blow
from wfrp_tracker.rules.abilities.numbers import IMPROVISED, need_bonus
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.changes import give_effect
from wfrp_tracker.rules.wfrp.abilities.entries import ABILITIES, quality
from wfrp_tracker.rules.wfrp.weapon_skills import PARRY

ABILITIES.plain("quality", "Range", "In yards. Give the band as an attack word.")


class Flaw(Ability):
    is_a_flaw = True


def is_a_gun(thing: Profile | Weapon) -> bool:
    return isinstance(thing, Weapon) and thing.group in ("blackpowder", "engineering")


@quality("Accurate", "+10 to shoot.")
class Accurate(Ability):
    def testing(self, test: Test) -> None:
        if test.shooting:
            test.add(self, 10)


@quality("Damaging", "The roll's units die (0 is 10) stands in for a lower SL.")
class Damaging(Ability):
    comes_with_steps_of_size = 1

    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return is_a_gun(thing)

    def dealing_damage(self, blow: Blow) -> None:
        if units := blow.units_die():
            blow.raise_sl(self, units)


@quality("Impact", "The roll's units die adds to Damage.")
class Impact(Ability):
    comes_with_steps_of_size = 2

    def dealing_damage(self, blow: Blow) -> None:
        if units := blow.units_die():
            blow.add(self, units)


@quality("Tiring", "Its own Damaging and Impact work only on a charge.")
class Tiring(Flaw):
    def cancels(self, other: Ability, charged: bool) -> bool:
        return isinstance(other, Damaging | Impact) and not (charged or other.lent)


@quality("Undamaging", "AP count double; no minimum of 1; no Damaging or Impact.")
class Undamaging(Flaw):
    def cancels(self, other: Ability, charged: bool) -> bool:
        return isinstance(other, Damaging | Impact)

    def dealing_damage(self, blow: Blow) -> None:
        blow.armour_factor, blow.has_a_minimum = 2, False


@quality(
    "Impale",
    "A pass on a multiple of 10 is also a Critical. Such a shot lodges: it blocks a Wound until"
    " “treat”, or a bullet until surgery.",
)
class Impale(Ability):
    def is_critical(self, passed_roll: int) -> bool:
        return passed_roll % 10 == 0

    def after_a_critical(self, blow: Blow) -> None:
        weapon, victim = blow.weapon, blow.scene[blow.target]
        if blow.critical and weapon and weapon.ranged and victim.status != "dead":
            is_a_bullet = is_a_gun(weapon) or "blackpowder" in weapon.qualities
            lodged = Effect(f"Lodged shot, {blow.location}", injury=True)
            give_effect(
                blow.scene,
                blow.target,
                lodged.but(awaits="surgery" if is_a_bullet else "treatment"),
            )


@quality(
    "Dangerous",
    "A failure with a 9 on either die is a Fumble. So it is with a flail, without its skill.",
)
class Dangerous(Flaw):
    def is_fumble(self, failed_roll: int) -> bool:
        return "9" in str(failed_roll)


@quality("Precise", "+1 SL on a passed attack.")
class Precise(Ability):
    def testing(self, test: Test) -> None:
        if test.attacking:
            test.add_sl(self, 1, if_passed=True)


@quality("Imprecise", "−1 SL on any attack. It cancels Precise.")
class Imprecise(Flaw):
    def cancels(self, other: Ability, charged: bool) -> bool:
        return isinstance(other, Precise)

    def testing(self, test: Test) -> None:
        if test.attacking:
            test.add_sl(self, -1)


@quality("Fast", "A Melee defence without Fast is at −10. To strike out of order, use “turn”.")
class Fast(Ability):
    def tested_against(self, test: Test) -> None:
        if test.role == "parry" and not test.has(Fast):
            test.add(self, -10)


@quality("Slow", "Any defence against it has +1 SL. It cancels Fast. To strike last, use “wait”.")
class Slow(Flaw):
    def cancels(self, other: Ability, charged: bool) -> bool:
        return isinstance(other, Fast)

    def tested_against(self, test: Test) -> None:
        if test.defending:
            test.add_sl(self, 1)


@quality("Defensive", "+1 SL when defending with Melee, for each one wielded.")
class Defensive(Ability):
    works_while_held = counts_for_each_hand = True

    def testing(self, test: Test) -> None:
        if test.role == "parry":
            test.add_sl(self, 1)
        elif test.attacking and test.skill == PARRY:
            test.waive(self, "off hand")


@quality(
    "Shield",
    "+1 AP a point everywhere when defending with Melee. From 2 up, it can oppose shots, at −20."
    " Each point of damage to it takes 1 off.",
)
class Shield(Ability):
    rated = works_while_held = True

    def opposes_shots(self) -> bool:
        return self.level >= 2

    def taking_damage(self, blow: Blow) -> None:
        if blow.parried:
            blow.add_armour(self, self.level)


@quality("Penetrating", "Ignores all AP that are not metal, and 1 of the metal.")
class Penetrating(Ability):
    def dealing_damage(self, blow: Blow) -> None:
        blow.pierced_by = self.name


@quality("Wrap", "A Melee defence against it has −1 SL.")
class Wrap(Ability):
    def tested_against(self, test: Test) -> None:
        if test.role == "parry":
            test.add_sl(self, -1)


@quality("Practical", "+1 SL on a failed Test with it.")
class Practical(Ability):
    def testing(self, test: Test) -> None:
        test.add_sl_if_failed(self, 1)


@quality("Unreliable", "−1 SL on a failed Test with it.")
class Unreliable(Flaw):
    def testing(self, test: Test) -> None:
        test.add_sl_if_failed(self, -1)


@quality(IMPROVISED.title(), "Undamaging. A weapon damaged to +0 becomes one, of SB+1.")
class Improvised(Undamaging): ...


@quality(
    "Couched",
    "Any lance: except on a charge it is improvised: SB+1, Undamaging, and no qualities.",
)
class Couched(Undamaging):
    is_for_charging = True

    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return isinstance(thing, Weapon) and "lance" in thing.name.lower().split()

    def cancels(self, other: Ability, charged: bool) -> bool:
        its_own = other.kind == "quality" and not (other.is_a_flaw or isinstance(other, Magical))
        return not charged and its_own

    def dealing_damage(self, blow: Blow) -> None:
        if not blow.charged:
            blow.base = ("SB", need_bonus(blow.scene, blow.by, "s")), ("improvised", 1)
            super().dealing_damage(blow)


@quality("Magical", "Its attacks are magical.")
class Magical(Ability):
    def harm_kinds(self) -> Sequence[str]:
        return (MAGIC,)
