"""The qualities and flaws of weapons."""

from wfrp_tracker.rules.abilities.ability import Ability, Blow, Test
from wfrp_tracker.rules.wfrp import conditions, injury
from wfrp_tracker.rules.wfrp.abilities.entries import ABILITIES, quality
from wfrp_tracker.rules.wfrp.condition_table import ENTANGLED

ABILITIES.plain("quality", "Range", "In yards. Give the band as an attack word.")


@quality("Accurate", "+10 to shoot.")
class Accurate(Ability):
    def testing(self, test: Test) -> None:
        if test.shooting:
            test.add(self, 10)


@quality("Damaging", "The roll's units die (0 is 10) stands in for a lower SL.")
class Damaging(Ability):
    def dealing_damage(self, blow: Blow) -> None:
        if units := blow.units_die():
            blow.raise_sl(self, units)


@quality("Impact", "The roll's units die adds to Damage.")
class Impact(Ability):
    def dealing_damage(self, blow: Blow) -> None:
        if units := blow.units_die():
            blow.add(self, units)


@quality("Tiring", "Its own Damaging and Impact work only on a charge.")
class Tiring(Ability):
    def cancels(self, other: Ability, charged: bool) -> bool:
        return isinstance(other, Damaging | Impact) and not (charged or other.lent)


@quality("Undamaging", "AP count double; no minimum of 1; no Damaging or Impact.")
class Undamaging(Ability):
    def cancels(self, other: Ability, charged: bool) -> bool:
        return isinstance(other, Damaging | Impact)

    def dealing_damage(self, blow: Blow) -> None:
        blow.armour_factor, blow.has_a_minimum = 2, False


@quality("Impale", "A pass on a multiple of 10 is also a Critical.")
class Impale(Ability):
    def is_critical(self, passed_roll: int) -> bool:
        return passed_roll % 10 == 0


@quality("Dangerous", "A failure with a 9 on either die is a Fumble.")
class Dangerous(Ability):
    def is_fumble(self, failed_roll: int) -> bool:
        return "9" in str(failed_roll)


@quality("Precise", "+1 SL on a passed attack.")
class Precise(Ability):
    def testing(self, test: Test) -> None:
        if test.attacking:
            test.add_sl(self, 1, if_passed=True)


@quality("Imprecise", "−1 SL on any attack. It cancels Precise.")
class Imprecise(Ability):
    def cancels(self, other: Ability, charged: bool) -> bool:
        return isinstance(other, Precise)

    def testing(self, test: Test) -> None:
        if test.attacking:
            test.add_sl(self, -1)


@quality("Fast", "A Melee defence without Fast is at −10.")
class Fast(Ability):
    def tested_against(self, test: Test) -> None:
        if test.role == "parry" and not any(isinstance(each, Fast) for each in test.abilities):
            test.add(self, -10)


@quality("Slow", "Any defence against it has +1 SL. It cancels Fast.")
class Slow(Ability):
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


@quality(
    "Shield",
    "+1 AP a point everywhere when defending with Melee. From 2 up, it can oppose shots, at −20.",
)
class Shield(Ability):
    rated = works_while_held = True

    def opposes_shots(self) -> bool:
        return self.level >= 2

    def taking_damage(self, blow: Blow) -> None:
        if blow.parried:
            blow.add_armour(self, self.level)


@quality("Hack", "A hit then takes 1 AP off the location.")
class Hack(Ability):
    def after_dealing(self, blow: Blow) -> None:
        injury.damage_armour(blow.scene, blow.target, blow.location)


@quality("Penetrating", "Ignores 1 AP.")
class Penetrating(Ability):
    def dealing_damage(self, blow: Blow) -> None:
        blow.ignore_armour(self, 1)


@quality("Entangle", "A hit gives 1 Entangled (Core rules).")
class Entangle(Ability):
    def after_dealing(self, blow: Blow) -> None:
        if conditions.inflict(blow.scene, blow.target, ENTANGLED, self.name):
            blow.scene.change(blow.target, held_by=blow.by)


@quality("Pistol", "It may shoot while Engaged. A gun that is called a pistol counts as one.")
class Pistol(Ability):
    shoots_while_engaged = True
