"""Dark Heresy's talents."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Ability, AttackWord, on
from wfrp_tracker.engine.abilities.attack_moments import AfterDefending, Attack
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.kinds import Usable, Use, Voluntary
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.abilities.test import OpposingTest, Test
from wfrp_tracker.engine.choice import AbilityChoice
from wfrp_tracker.engine.combat.combatant_state import GainingACondition
from wfrp_tracker.engine.combat.d100 import FacingPsychology
from wfrp_tracker.engine.combat.hands import melee_weapon
from wfrp_tracker.engine.rulebook import STUNNED
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules.ability_registry import talent
from wfrp_tracker.games.dark_heresy.rules.actions import HALVES, halves_left
from wfrp_tracker.games.dark_heresy.rules.data import CIRCUMSTANCES
from wfrp_tracker.games.dark_heresy.rules.fear_and_pinning import FEAR, PINNING
from wfrp_tracker.games.dark_heresy.rules.injury import DealingCriticalDamage, HalvesCriticalDamage
from wfrp_tracker.games.dark_heresy.rules.powers import GivesPowerDice, PowerRollBonuses
from wfrp_tracker.games.dark_heresy.rules.reactions import SpareReaction
from wfrp_tracker.games.dark_heresy.rules.rounds import BleedsSlowly, InitiativeBonus
from wfrp_tracker.games.dark_heresy.rules.situation import CALLED_SHOT, TO_ONE
from wfrp_tracker.games.dark_heresy.rules.skill_tests import RerollsAFailure, d5, passes
from wfrp_tracker.games.dark_heresy.rules.weapon_attacks import (
    TWO_WEAPONS,
    WieldsTwoWeapons,
    make_attacks,
)
from wfrp_tracker.model.encounter import Combatant


@talent("Mighty Shot", "+2 damage with a shot.")
class MightyShot(Ability):
    @on
    def adds_damage_to_a_shot(self, blow: Blow) -> None:
        if blow.weapon and blow.weapon.ranged:
            blow.add(self, 2)


@talent("Crushing Blow", "+2 damage in melee.")
class CrushingBlow(Ability):
    @on
    def adds_damage_in_melee(self, blow: Blow) -> None:
        if blow.melee:
            blow.add(self, 2)


@talent("Crack Shot", "A shot that deals Critical damage deals 2 more.")
class CrackShot(Ability):
    @on
    def adds_critical_damage(self, dealing: DealingCriticalDamage) -> None:
        if (weapon := dealing.blow.weapon) and weapon.ranged:
            dealing.more += ((self.name, 2),)


@talent("Crippling Strike", "A melee blow that deals Critical damage deals d5 − 1 more.")
class CripplingStrike(Ability):
    dice: ClassVar[Mapping[str, int]] = {"cripplingstrike": 10}

    @on
    def adds_critical_damage(self, dealing: DealingCriticalDamage) -> None:
        if dealing.blow.melee:
            roll = d5(dealing.scene, dealing.owner, "cripplingstrike", self.name).value
            if roll > 1:
                dealing.more += ((self.name, roll - 1),)


@talent("True Grit", "Each hit's Critical damage is halved, rounding up.")
class TrueGrit(HalvesCriticalDamage): ...


@talent("Step Aside", "One more reaction a round, for Dodge only.")
class StepAside(SpareReaction):
    way = "dodge"


@talent("Wall of Steel", "One more reaction a round, for Parry only.")
class WallOfSteel(SpareReaction):
    way = "parry"


@talent("Counter-attack", "After a passed Parry, it is offered an attack at −20.")
class CounterAttack(Ability):
    words: ClassVar[Mapping[str, AttackWord]] = {
        "counter": AttackWord("Counter-attack, at −20", only="melee")
    }

    @on
    def hinders_the_counter_attack(self, test: Test) -> None:
        if test.attacking and "counter" in test.words:
            test.add(self, -20)

    @on
    def offers_the_attack(self, after: AfterDefending) -> None:
        word_for, foe = after.scene.encounter.word_for, after.outcome.attack.attacker
        line = f"attack {word_for(foe)} by {word_for(after.owner)} counter"
        after.scene.offer(after.owner, "may counter-attack", line)


@talent("Swift Attack", "A full action: two melee attacks, each its own Test, as roll=31,12.")
class SwiftAttack(Usable):
    used_on, tests_of_its_own, played = "one", 2, "word"
    words: ClassVar[Mapping[str, AttackWord]] = {
        "swift": AttackWord("Swift Attack: two attacks", only="melee")
    }

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        has_a_melee_weapon = any(
            not weapon.ranged for weapon in stats_of(scene, owner.handle).weapons
        )
        if has_a_melee_weapon and halves_left(scene, owner.handle) == HALVES["full"]:
            return [AbilityChoice(self.name, attack_word=word) for word in self.words]
        return []

    def use(self, use: Use) -> None:
        weapon = melee_weapon(use.scene, use.who)
        attack = Attack(use.who, use.targets[0], weapon, frozenset(self.words), use.modifiers)
        make_attacks(use.scene, attack)


@talent("Lightning Attack", "A full action: three melee attacks.")
class LightningAttack(SwiftAttack):
    tests_of_its_own = 3
    words: ClassVar[Mapping[str, AttackWord]] = {
        "lightning": AttackWord("Lightning Attack: three attacks", only="melee")
    }


@talent(
    "Two-Weapon Wielder",
    "With “dual”, each of two weapons attacks at −20, and no more for the off hand.",
)
class TwoWeaponWielder(Voluntary, WieldsTwoWeapons):
    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        has_two_weapons = len(stats_of(scene, owner.handle).weapons) >= 2
        if has_two_weapons and halves_left(scene, owner.handle) == HALVES["full"]:
            return [AbilityChoice("Both weapons", attack_word="dual")]
        return []


@talent("Ambidextrous", "No penalty for the off hand, and two weapons are only −10.")
class Ambidextrous(Ability):
    @on
    def eases_the_off_hand(self, test: Test) -> None:
        test.waive(self, CIRCUMSTANCES["offhand"].label)
        if test.has(TwoWeaponWielder):
            test.waive(self, TWO_WEAPONS, most=10)


@talent("Deadeye Shot", "A called shot is only −10.")
class DeadeyeShot(Ability):
    # How much of a called shot's penalty it takes back.
    relief = 10

    @on
    def eases_called_shots(self, test: Test) -> None:
        if test.shooting:
            test.waive(self, CALLED_SHOT, most=self.relief)


@talent("Sharpshooter", "A called shot has no penalty.")
class Sharpshooter(DeadeyeShot):
    relief = 20


@talent("Berserk Charge", "A charge is +20.")
class BerserkCharge(Ability):
    @on
    def adds_to_a_charge(self, test: Test) -> None:
        if test.attacking and "charge" in test.words:
            test.add(self, 10)


@talent("Combat Master", "Foes gain nothing by outnumbering it.")
class CombatMaster(Ability):
    @on
    def cancels_outnumbering(self, opposing: OpposingTest) -> None:
        test = opposing.test
        if bonus := sum(points for name, points in test.situation if name.endswith(TO_ONE)):
            test.add(self, -bonus)


@talent("Lightning Reflexes", "Its initiative adds AgB twice.")
class LightningReflexes(Ability):
    @on
    def acts_sooner(self, bonus: InitiativeBonus) -> None:
        bonus.agility_bonuses = 2


@talent("Paranoia", "+2 initiative.")
class Paranoia(Ability):
    @on
    def acts_sooner(self, bonus: InitiativeBonus) -> None:
        bonus.points += 2


@talent("Nerves of Steel", "Rerolls a failure against Pinning: pinning=58,12.")
class NervesOfSteel(RerollsAFailure):
    against = PINNING


@talent("Unshakeable Faith", "Rerolls a failure against Fear.", "Unshakable Faith")
class UnshakeableFaith(RerollsAFailure):
    against = FEAR


@talent("Fearless", "Immune to Fear and Pinning.")
class Fearless(Ability):
    @on
    def ignores_psychology(self, facing: FacingPsychology) -> None:
        facing.is_ignored = True


@talent("Iron Jaw", "A passed T Test ignores being Stunned.")
class IronJaw(Ability):
    dice: ClassVar[Mapping[str, int]] = {"ironjaw": 100}

    @on
    def may_ignore_stunned(self, gaining: GainingACondition) -> None:
        if gaining.condition == STUNNED and passes(gaining.scene, gaining.owner, "t", self.name):
            gaining.resisted += gaining.stacks


@talent("Die Hard", "Rolls twice for Blood Loss, and keeps the better.")
class DieHard(BleedsSlowly): ...


@talent("Psy Rating", "The most dice in its Power Roll. psy=N sets it.")
class PsyRating(GivesPowerDice):
    rated = True


@talent("Discipline Focus", "+2 on its Power Rolls.")
class DisciplineFocus(Ability):
    @on
    def adds_power(self, roll: PowerRollBonuses) -> None:
        roll.bonuses += ((self.name, 2),)


@talent("Power Well", "+1 a level on its Power Rolls.")
class PowerWell(Ability):
    rated = True

    @on
    def adds_power(self, roll: PowerRollBonuses) -> None:
        roll.bonuses += ((self.name, self.level),)
