"""Dark Heresy's talents."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.rules.abilities.ability import Use
from wfrp_tracker.rules.abilities.attack import Attack, AttackResult, AttackWord
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.kinds import Usable, word
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.choice import AbilityChoice
from wfrp_tracker.rules.dark_heresy import nerve
from wfrp_tracker.rules.dark_heresy.actions import halves_left
from wfrp_tracker.rules.dark_heresy.attack import make_attacks
from wfrp_tracker.rules.dark_heresy.attack_plan import CALLED_SHOT
from wfrp_tracker.rules.dark_heresy.data import CIRCUMSTANCES
from wfrp_tracker.rules.dark_heresy.entry import Entry, talent
from wfrp_tracker.rules.dark_heresy.skill_tests import d5, passes
from wfrp_tracker.rules.hands import melee_weapon
from wfrp_tracker.rules.rulebook import STUNNED
from wfrp_tracker.rules.scene import Scene


@talent("Mighty Shot", "+2 damage with a shot.")
class MightyShot(Entry):
    def dealing_damage(self, blow: Blow) -> None:
        if blow.weapon and blow.weapon.ranged:
            blow.add(self, 2)


@talent("Crushing Blow", "+2 damage in melee.")
class CrushingBlow(Entry):
    def dealing_damage(self, blow: Blow) -> None:
        if blow.melee:
            blow.add(self, 2)


@talent("Crack Shot", "A shot that deals Critical damage deals 2 more.")
class CrackShot(Entry):
    def more_critical_damage(self, blow: Blow) -> int:
        return 2 if blow.weapon and blow.weapon.ranged else 0


@talent("Crippling Strike", "A melee blow that deals Critical damage deals d5 − 1 more.")
class CripplingStrike(Entry):
    dice: ClassVar[Mapping[str, int]] = {"cripplingstrike": 10}

    def more_critical_damage(self, blow: Blow) -> int:
        return d5(blow.scene, blow.by, "cripplingstrike", self.name)[0] - 1 if blow.melee else 0


@talent("True Grit", "Each hit's Critical damage is halved, rounding up.")
class TrueGrit(Entry):
    halves_critical_damage = True


@talent("Step Aside", "One more reaction a round, for Dodge only.")
class StepAside(Entry):
    another_reaction = "dodge"


@talent("Wall of Steel", "One more reaction a round, for Parry only.")
class WallOfSteel(Entry):
    another_reaction = "parry"


@talent("Counter-attack", "After a passed Parry, it is offered an attack at −20.")
class CounterAttack(Entry):
    words: ClassVar[Mapping[str, AttackWord]] = {
        "counter": word("Counter-attack, at −20", only="melee")
    }

    def testing(self, test: Test) -> None:
        if test.attacking and "counter" in test.words:
            test.add(self, -20)

    def after_defending(self, outcome: AttackResult) -> None:
        foe, own = map(outcome.scene.encounter.word_for, outcome.attack[:2])
        outcome.scene.offer(
            outcome.attack.target, "may counter-attack", f"attack {foe} by {own} counter"
        )


@talent("Swift Attack", "A full action: two melee attacks, each its own Test, as roll=31,12.")
class SwiftAttack(Usable, Entry):
    used_on, tests_of_its_own, played = "one", 2, "word"
    words: ClassVar[Mapping[str, AttackWord]] = {
        "swift": word("Swift Attack: two attacks", only="melee")
    }

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        is_armed = any(not each.ranged for each in numbers_of(scene, owner.handle).weapons)
        in_time = is_armed and halves_left(scene, owner.handle) == 2
        return [AbilityChoice(self.name, attack_word=each) for each in self.words if in_time]

    def use(self, use: Use) -> None:
        weapon = melee_weapon(use.scene, use.who)
        make_attacks(
            use.scene, Attack(use.who, use.targets[0], weapon, frozenset(self.words), use.modifiers)
        )


@talent("Lightning Attack", "A full action: three melee attacks.")
class LightningAttack(SwiftAttack):
    tests_of_its_own = 3
    words: ClassVar[Mapping[str, AttackWord]] = {
        "lightning": word("Lightning Attack: three attacks", only="melee")
    }


@talent(
    "Two-Weapon Wielder",
    "With “dual”, each of two weapons attacks at −20, and no more for the off hand.",
)
class TwoWeaponWielder(Entry):
    wields_two = True

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        is_able = (
            numbers_of(scene, owner.handle).weapons[1:] and halves_left(scene, owner.handle) == 2
        )
        return [AbilityChoice("Both weapons", attack_word="dual")] if is_able else []


@talent("Ambidextrous", "No penalty for the off hand, and two weapons are only −10.")
class Ambidextrous(Entry):
    def testing(self, test: Test) -> None:
        test.waive(self, CIRCUMSTANCES["offhand"].label)
        if test.has(TwoWeaponWielder):
            test.waive(self, "two weapons", most=10)


@talent("Deadeye Shot", "A called shot is only −10.")
class DeadeyeShot(Entry):
    most = 10

    def testing(self, test: Test) -> None:
        if test.shooting:
            test.waive(self, CALLED_SHOT, most=self.most)


@talent("Sharpshooter", "A called shot has no penalty.")
class Sharpshooter(DeadeyeShot):
    most = 20


@talent("Berserk Charge", "A charge is +20.")
class BerserkCharge(Entry):
    def testing(self, test: Test) -> None:
        if test.attacking and "charge" in test.words:
            test.add(self, 10)


@talent("Combat Master", "Foes gain nothing by outnumbering it.")
class CombatMaster(Entry):
    def tested_against(self, test: Test) -> None:
        if bonus := sum(points for name, points in test.situation if name.endswith(" to 1")):
            test.add(self, -bonus)


@talent("Lightning Reflexes", "Its initiative adds AgB twice.")
class LightningReflexes(Entry):
    agility_bonuses_for_initiative = 2


@talent("Paranoia", "+2 initiative.")
class Paranoia(Entry):
    def initiative(self) -> int:
        return 2


@talent("Nerves of Steel", "Rerolls a failure against Pinning: pinning=58,12.")
class NervesOfSteel(Entry):
    rerolls = nerve.PINNING


@talent("Unshakeable Faith", "Rerolls a failure against Fear.", "Unshakable Faith")
class UnshakeableFaith(Entry):
    rerolls = nerve.FEAR


@talent("Fearless", "Immune to Fear and Pinning.")
class Fearless(Entry):
    def ignores_psychology(self, scene: Scene, owner: str, source: str, kind: str) -> bool:
        return True


@talent("Iron Jaw", "A passed T Test ignores being Stunned.")
class IronJaw(Entry):
    dice: ClassVar[Mapping[str, int]] = {"ironjaw": 100}

    def resists(self, scene: Scene, owner: str, condition: str, stacks: int) -> int:
        return stacks if condition == STUNNED and passes(scene, owner, "t", self.name) else 0


@talent("Die Hard", "Rolls twice for Blood Loss, and keeps the better.")
class DieHard(Entry):
    bleeds_slowly = True


@talent("Psy Rating", "The most dice in its Power Roll. psy=N sets it.")
class PsyRating(Entry):
    rated = is_a_psy_rating = True


@talent("Discipline Focus", "+2 on its Power Rolls.")
class DisciplineFocus(Entry):
    def more_power(self) -> int:
        return 2


@talent("Power Well", "+1 a level on its Power Rolls.")
class PowerWell(Entry):
    rated = True

    def more_power(self) -> int:
        return self.level
