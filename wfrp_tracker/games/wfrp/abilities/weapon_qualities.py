"""The qualities and flaws of weapons. Those of guns alone are in `shooting`."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Ability, AttackWord, on, tagged
from wfrp_tracker.engine.abilities.attack_moments import BeforeAttacking
from wfrp_tracker.engine.abilities.blow import MAGIC, Blow
from wfrp_tracker.engine.abilities.kinds import Innate
from wfrp_tracker.engine.abilities.stats import Cancelling, need_bonus, stats_of
from wfrp_tracker.engine.abilities.test import OpposingTest, Test
from wfrp_tracker.engine.combat import places
from wfrp_tracker.engine.combat.combatant_state import give_effect
from wfrp_tracker.engine.combat.damage import BlowDealt, IncomingBlow, KindsOfHarm
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.combat.hands import lose_weapon
from wfrp_tracker.engine.encounter.gear_actions import BeyondRepair
from wfrp_tracker.engine.rulebook import STUNNED
from wfrp_tracker.games.wfrp.rules import conditions, gear
from wfrp_tracker.games.wfrp.rules.ability_registry import ABILITIES, quality
from wfrp_tracker.games.wfrp.rules.attack import WinningAnAttack
from wfrp_tracker.games.wfrp.rules.blows import Parried, ReadingTheRoll
from wfrp_tracker.games.wfrp.rules.condition_table import ABLAZE
from wfrp_tracker.games.wfrp.rules.defence import WaysToDefend
from wfrp_tracker.games.wfrp.rules.gear import ForCharging
from wfrp_tracker.games.wfrp.rules.injury import CriticalWoundDealt
from wfrp_tracker.games.wfrp.rules.opposed_tests import award_advantage, oppose_with
from wfrp_tracker.games.wfrp.rules.size import LentBySize
from wfrp_tracker.games.wfrp.rules.skill_tests import roll_forced_test, target_for
from wfrp_tracker.games.wfrp.rules.weapon_damage import IMPROVISED
from wfrp_tracker.games.wfrp.rules.weapons import PARRY, CountsForEachHand, Flaw, WorksWhileHeld
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.profile import Profile, Weapon

ABILITIES.add_changes("quality", "Range", "In yards. The band comes from places, or from a word.")
ABILITIES.add_changes("quality", "Throw", "Its range is that many times SB, in yards.")


def is_a_gun(thing: Profile | Weapon) -> bool:
    """Whether it is a weapon of the Blackpowder or the Engineering group."""
    return isinstance(thing, Weapon) and thing.group in ("blackpowder", "engineering")


# Qualities that change a Test or its Damage


@quality("Accurate", "+10 to shoot.")
class Accurate(Ability):
    @on
    def helps_a_shot(self, test: Test) -> None:
        if test.shooting:
            test.add(self, 10)


@quality("Damaging", "The roll's units die (0 is 10) stands in for a lower SL.")
class Damaging(Innate, LentBySize):
    steps_larger = 1

    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return is_a_gun(thing)

    @on
    def uses_the_units_die_as_sl(self, blow: Blow) -> None:
        if units := blow.units_die():
            blow.raise_sl(self, units)


@quality("Impact", "The roll's units die adds to Damage.")
class Impact(LentBySize):
    steps_larger = 2

    @on
    def adds_the_units_die(self, blow: Blow) -> None:
        if units := blow.units_die():
            blow.add(self, units)


@quality("Tiring", "Its own Damaging and Impact work only on a charge.")
class Tiring(Flaw):
    @on
    def needs_a_charge(self, cancelling: Cancelling) -> None:
        if not cancelling.charged:
            for each in cancelling.abilities:
                if isinstance(each, Damaging | Impact) and not each.lent:
                    cancelling.cancelled.append(each)


@quality("Undamaging", "AP count double; no minimum of 1; no Damaging or Impact.")
class Undamaging(Flaw):
    @on
    def cancels_qualities(self, cancelling: Cancelling) -> None:
        cancelling.cancel(Damaging, Impact)

    @on
    def weakens_the_blow(self, blow: Blow) -> None:
        blow.armour_factor, blow.costs_a_wound_at_least = 2, False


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
        scene, blow, weapon = dealt.scene, dealt.blow, dealt.blow.weapon
        if blow.critical and weapon and weapon.ranged and scene[blow.target].status != "dead":
            is_a_bullet = is_a_gun(weapon) or "blackpowder" in weapon.qualities
            lodged = Effect(
                f"Lodged shot, {blow.location}",
                injury=True,
                awaits="surgery" if is_a_bullet else "treatment",
            )
            give_effect(scene, blow.target, lodged)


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
    def adds_sl_to_a_pass(self, test: Test) -> None:
        if test.attacking:
            test.add_sl(self, 1, if_passed=True)


@quality("Imprecise", "−1 SL on any attack. It cancels Precise.")
class Imprecise(Flaw):
    @on
    def cancels_precise(self, cancelling: Cancelling) -> None:
        cancelling.cancel(Precise)

    @on
    def takes_sl_off_an_attack(self, test: Test) -> None:
        if test.attacking:
            test.add_sl(self, -1)


@quality("Fast", "A Melee defence without Fast is at −10. To strike out of order, use “turn”.")
class Fast(Ability):
    @on
    def is_harder_to_parry(self, opposing: OpposingTest) -> None:
        test = opposing.test
        if test.role == "parry" and not test.has(Fast):
            test.add(self, -10)


@quality("Slow", "Any defence against it has +1 SL. It cancels Fast. To strike last, use “wait”.")
class Slow(Flaw):
    @on
    def cancels_fast(self, cancelling: Cancelling) -> None:
        cancelling.cancel(Fast)

    @on
    def is_easier_to_defend_against(self, opposing: OpposingTest) -> None:
        if opposing.test.defending:
            opposing.test.add_sl(self, 1)


@quality("Defensive", "+1 SL when defending with Melee, for each one wielded.")
class Defensive(CountsForEachHand):
    @on
    def helps_to_parry(self, test: Test) -> None:
        if test.role == "parry":
            test.add_sl(self, 1)

    @on
    def waives_the_off_hand_with_melee_parry(self, test: Test) -> None:
        if test.attacking and test.skill == PARRY:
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
    def adds_armour_to_a_parry(self, incoming: IncomingBlow) -> None:
        blow = incoming.blow
        if blow.parried:
            blow.add_armour(self, self.level)


@quality("Penetrating", "Ignores all AP that are not metal, and 1 of the metal.")
class Penetrating(Ability):
    @on
    def pierces_armour(self, blow: Blow) -> None:
        blow.pierced_by = self.name


@quality("Wrap", "A Melee defence against it has −1 SL.")
class Wrap(Ability):
    @on
    def is_harder_to_parry(self, opposing: OpposingTest) -> None:
        if opposing.test.role == "parry":
            opposing.test.add_sl(self, -1)


@quality(IMPROVISED.title(), "Undamaging. A weapon damaged to +0 becomes one, of SB+1.")
class Improvised(Undamaging, BeyondRepair): ...


@quality(
    "Couched",
    "Any lance: except on a charge it is improvised: SB+1, Undamaging, and no qualities.",
)
class Couched(Undamaging, Innate, ForCharging):
    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return isinstance(thing, Weapon) and "lance" in thing.name.lower().split()

    @on
    def cancels_qualities(self, cancelling: Cancelling) -> None:
        if not cancelling.charged:
            for each in cancelling.abilities:
                if each.kind == "quality" and not isinstance(each, Flaw | Magical):
                    cancelling.cancelled.append(each)

    @on
    def weakens_the_blow(self, blow: Blow) -> None:
        if not blow.charged:
            blow.base = ("SB", need_bonus(blow.scene, blow.by, "s")), ("improvised", 1)
            super().weakens_the_blow(blow)


@quality("Magical", "Its attacks are magical.")
class Magical(Ability):
    @on
    def is_magical(self, harm: KindsOfHarm) -> None:
        harm.kinds.add(MAGIC)


# Qualities that do something more when a blow lands or is parried


@quality(
    "Hack",
    "A hit then takes 1 AP off the location; with none there, it damages a shield that parried.",
)
class Hack(Ability):
    @on
    def damages_armour_or_shield(self, dealt: BlowDealt) -> None:
        scene, blow = dealt.scene, dealt.blow
        stats = stats_of(scene, blow.target)
        if stats.worn_ap(blow.location) or not blow.parried:
            gear.damage_armour(scene, blow.target, blow.location)
        elif shields := [each for each in stats.weapons if tagged(stats.of_weapon(each), Shield)]:
            gear.damage_weapon(scene, blow.target, shields[0])


@quality(
    "Entangle",
    "A hit gives 1 Entangled, against its user's Strength (Core rules). It must let go to attack"
    " again.",
)
class Entangle(Ability):
    @on
    def warns_of_those_held(self, attacking: BeforeAttacking) -> None:
        scene, attack = attacking.scene, attacking.attack
        for other in scene.fighting():
            if scene[other].held_by == attack.attacker and other != attack.target:
                scene.warn(other, f"is still held: the {attack.weapon.name} must let go to attack.")

    @on
    def entangles(self, dealt: BlowDealt) -> None:
        conditions.entangle(dealt.scene, dealt.blow.target, dealt.blow.by, self.name)


@quality("Harmless", "A hit costs no Wounds, and is no Critical: only its other qualities act.")
class Harmless(Ability):
    @on
    def does_no_damage(self, blow: Blow) -> None:
        blow.is_harmless = True


@quality("Incendiary", "A hit gives 1 + SL Ablaze.")
class Incendiary(Ability):
    @on
    def sets_alight(self, dealt: BlowDealt) -> None:
        _, sl = dealt.blow.sl or ("", 0)
        conditions.gain(dealt.scene, dealt.blow.target, ABLAZE, 1 + max(0, sl), self.name)


@quality("Pummel", "After a hit to the head, Strength against Endurance gives 1 Stunned.")
class Pummel(Ability):
    dice: ClassVar[Mapping[str, int]] = {"pummel": 100}

    @on
    def may_stun(self, dealt: BlowDealt) -> None:
        scene, blow = dealt.scene, dealt.blow
        if blow.location != "head" or not can_be_engaged(scene[blow.target]):
            return
        scene.begin_exchange("pummel")
        ours = target_for(scene, blow.by, "s", source=blow.target, about=self.name)
        theirs = target_for(scene, blow.target, "Endurance", about=STUNNED)
        if result := roll_forced_test(scene, ours, self.name):
            contest = oppose_with(scene, ours, result, theirs, "pummel", self.name)
            if contest.winner == blow.by:
                conditions.inflict(scene, blow.target, STUNNED, self.name)


@quality(
    "Distract",
    "With the word “distract”, a hit deals no Damage, and drives the foe back a yard an SL.",
)
class DistractQuality(Ability):
    words: ClassVar[Mapping[str, AttackWord]] = {
        "distract": AttackWord("a Distract weapon drives back, and deals no Damage")
    }

    @on
    def drives_back(self, winning: WinningAnAttack) -> None:
        scene, owner, attack = winning.scene, winning.owner, winning.outcome.attack
        if "distract" in attack.words and owner == attack.attacker:
            yards = max(0, winning.outcome.sl)
            if not places.push(scene, attack.target, owner, yards):
                scene.emit(Did(attack.target, "driven back", yards))
            award_advantage(scene, owner, attack.target, owner)
            winning.is_taken = True


@quality(
    "Trap Blade",
    "With the word “trapblade”, a Critical parry instead sets Strength + its SL against"
    " Strength. A win disarms, and by 6 SL breaks the blade.",
)
class TrapBlade(WorksWhileHeld):
    dice: ClassVar[Mapping[str, int]] = {"trapblade": 100}
    words: ClassVar[Mapping[str, AttackWord]] = {
        "trapblade": AttackWord(
            "a Critical parry traps the blade instead", only="melee", defence="parry"
        )
    }

    @on
    def traps_the_blade(self, parried: Parried) -> None:
        scene, attack = parried.scene, parried.outcome.attack
        if not (parried.is_critical and gear.is_carried(scene, attack.attacker, attack.weapon)):
            return
        if "trapblade" not in attack.words:
            scene.advise(attack.target, "could trap the blade instead: fix trapblade")
            return
        scene.begin_exchange("trapblade")
        ours, theirs = (target_for(scene, each, "s") for each in (attack.target, attack.attacker))
        ours = ours._replace(sl_modifiers=(*ours.sl_modifiers, ("the parry", parried.sl)))
        if result := roll_forced_test(scene, ours, self.name):
            contest = oppose_with(scene, ours, result, theirs, "trapblade", self.name)
            if contest.winner == attack.target:
                lose_weapon(scene, attack.attacker, attack.weapon, "dropped")
                if contest.net >= 6:
                    gear.break_weapon(scene, attack.attacker, attack.weapon)
        parried.is_critical = False
