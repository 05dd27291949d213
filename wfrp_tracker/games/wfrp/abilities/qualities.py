"""The qualities and flaws of weapons that change a Test or its Damage."""

from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.blow import MAGIC, Blow
from wfrp_tracker.engine.abilities.kinds import Innate
from wfrp_tracker.engine.abilities.stats import IMPROVISED, Cancelling, need_bonus
from wfrp_tracker.engine.abilities.test import OpposingTest, Test
from wfrp_tracker.engine.combat.combatant_state import give_effect
from wfrp_tracker.engine.combat.damage import IncomingBlow, KindsOfHarm
from wfrp_tracker.games.wfrp.rules.blows import ReadingTheRoll
from wfrp_tracker.games.wfrp.rules.defence import WaysToDefend
from wfrp_tracker.games.wfrp.rules.entries import ABILITIES, quality
from wfrp_tracker.games.wfrp.rules.gear import ForCharging
from wfrp_tracker.games.wfrp.rules.injury import CriticalWoundDealt
from wfrp_tracker.games.wfrp.rules.size import LentBySize
from wfrp_tracker.games.wfrp.rules.weapon_abilities import CountsForEachHand, Flaw, WorksWhileHeld
from wfrp_tracker.games.wfrp.rules.weapon_skills import PARRY
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.profile import Profile, Weapon

ABILITIES.add_changes("quality", "Range", "In yards. Give the band as an attack word.")


def is_a_gun(thing: Profile | Weapon) -> bool:
    return isinstance(thing, Weapon) and thing.group in ("blackpowder", "engineering")


@quality("Accurate", "+10 to shoot.")
class Accurate(Ability):
    @on
    def modifies_tests(self, test: Test) -> None:
        if test.shooting:
            test.add(self, 10)


@quality("Damaging", "The roll's units die (0 is 10) stands in for a lower SL.")
class Damaging(Innate, LentBySize):
    steps_larger = 1

    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return is_a_gun(thing)

    @on
    def modifies_damage(self, blow: Blow) -> None:
        if units := blow.units_die():
            blow.raise_sl(self, units)


@quality("Impact", "The roll's units die adds to Damage.")
class Impact(LentBySize):
    steps_larger = 2

    @on
    def modifies_damage(self, blow: Blow) -> None:
        if units := blow.units_die():
            blow.add(self, units)


@quality("Tiring", "Its own Damaging and Impact work only on a charge.")
class Tiring(Flaw):
    @on
    def needs_a_charge(self, cancelling: Cancelling) -> None:
        if not cancelling.charged:
            its_own = (each for each in cancelling.abilities if not each.lent)
            cancelling.cancelled += [q for q in its_own if isinstance(q, Damaging | Impact)]


@quality("Undamaging", "AP count double; no minimum of 1; no Damaging or Impact.")
class Undamaging(Flaw):
    @on
    def cancels_qualities(self, cancelling: Cancelling) -> None:
        cancelling.cancel(Damaging, Impact)

    @on
    def modifies_damage(self, blow: Blow) -> None:
        blow.armour_factor, blow.has_a_minimum = 2, False


@quality(
    "Impale",
    "A pass on a multiple of 10 is also a Critical. Such a shot lodges: it blocks a Wound until"
    " “treat”, or a bullet until surgery.",
)
class Impale(Ability):
    @on
    def is_critical_on_a_ten(self, reading: ReadingTheRoll) -> None:
        reading.is_critical |= reading.roll % 10 == 0

    @on
    def lodges(self, dealt: CriticalWoundDealt) -> None:
        blow = dealt.blow
        weapon, victim = blow.weapon, dealt.scene[blow.target]
        if blow.critical and weapon and weapon.ranged and victim.status != "dead":
            is_a_bullet = is_a_gun(weapon) or "blackpowder" in weapon.qualities
            lodged = Effect(f"Lodged shot, {blow.location}", injury=True)
            give_effect(
                dealt.scene,
                blow.target,
                lodged.but(awaits="surgery" if is_a_bullet else "treatment"),
            )


@quality(
    "Dangerous",
    "A failure with a 9 on either die is a Fumble. So it is with a flail, without its skill.",
)
class Dangerous(Flaw):
    @on
    def fumbles_on_a_nine(self, reading: ReadingTheRoll) -> None:
        reading.is_fumble |= "9" in str(reading.roll)


@quality("Precise", "+1 SL on a passed attack.")
class Precise(Ability):
    @on
    def modifies_tests(self, test: Test) -> None:
        if test.attacking:
            test.add_sl(self, 1, if_passed=True)


@quality("Imprecise", "−1 SL on any attack. It cancels Precise.")
class Imprecise(Flaw):
    @on
    def cancels_qualities(self, cancelling: Cancelling) -> None:
        cancelling.cancel(Precise)

    @on
    def modifies_tests(self, test: Test) -> None:
        if test.attacking:
            test.add_sl(self, -1)


@quality("Fast", "A Melee defence without Fast is at −10. To strike out of order, use “turn”.")
class Fast(Ability):
    @on
    def modifies_opposing_tests(self, opposing: OpposingTest) -> None:
        test = opposing.test
        if test.role == "parry" and not test.has(Fast):
            test.add(self, -10)


@quality("Slow", "Any defence against it has +1 SL. It cancels Fast. To strike last, use “wait”.")
class Slow(Flaw):
    @on
    def cancels_qualities(self, cancelling: Cancelling) -> None:
        cancelling.cancel(Fast)

    @on
    def modifies_opposing_tests(self, opposing: OpposingTest) -> None:
        test = opposing.test
        if test.defending:
            test.add_sl(self, 1)


@quality("Defensive", "+1 SL when defending with Melee, for each one wielded.")
class Defensive(CountsForEachHand):
    @on
    def modifies_tests(self, test: Test) -> None:
        if test.role == "parry":
            test.add_sl(self, 1)
        elif test.attacking and test.skill == PARRY:
            test.waive(self, "off hand")


@quality(
    "Shield",
    "+1 AP a point everywhere when defending with Melee. From 2 up, it can oppose shots, at −20."
    " Each point of damage to it takes 1 off.",
)
class Shield(WorksWhileHeld):
    rated = True

    @on
    def may_parry_shots(self, ways: WaysToDefend) -> None:
        ways.can_parry_shots |= self.level >= 2

    @on
    def reduces_damage(self, incoming: IncomingBlow) -> None:
        blow = incoming.blow
        if blow.parried:
            blow.add_armour(self, self.level)


@quality("Penetrating", "Ignores all AP that are not metal, and 1 of the metal.")
class Penetrating(Ability):
    @on
    def modifies_damage(self, blow: Blow) -> None:
        blow.pierced_by = self.name


@quality("Wrap", "A Melee defence against it has −1 SL.")
class Wrap(Ability):
    @on
    def modifies_opposing_tests(self, opposing: OpposingTest) -> None:
        test = opposing.test
        if test.role == "parry":
            test.add_sl(self, -1)


@quality("Practical", "+1 SL on a failed Test with it.")
class Practical(Ability):
    @on
    def modifies_tests(self, test: Test) -> None:
        test.add_sl_if_failed(self, 1)


@quality("Unreliable", "−1 SL on a failed Test with it.")
class Unreliable(Flaw):
    @on
    def modifies_tests(self, test: Test) -> None:
        test.add_sl_if_failed(self, -1)


@quality(IMPROVISED.title(), "Undamaging. A weapon damaged to +0 becomes one, of SB+1.")
class Improvised(Undamaging): ...


@quality(
    "Couched",
    "Any lance: except on a charge it is improvised: SB+1, Undamaging, and no qualities.",
)
class Couched(Undamaging, Innate, ForCharging):
    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return isinstance(thing, Weapon) and "lance" in thing.name.lower().split()

    def cancels_qualities(self, cancelling: Cancelling) -> None:
        if not cancelling.charged:
            qualities = (each for each in cancelling.abilities if each.kind == "quality")
            cancelling.cancelled += [q for q in qualities if not isinstance(q, Flaw | Magical)]

    @on
    def modifies_damage(self, blow: Blow) -> None:
        if not blow.charged:
            blow.base = ("SB", need_bonus(blow.scene, blow.by, "s")), ("improvised", 1)
            super().modifies_damage(blow)


@quality("Magical", "Its attacks are magical.")
class Magical(Ability):
    @on
    def is_magical(self, harm: KindsOfHarm) -> None:
        harm.kinds.add(MAGIC)
