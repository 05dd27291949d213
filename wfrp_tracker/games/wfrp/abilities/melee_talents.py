"""Talents that add to a melee attack, and fighting with a weapon in each hand."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import AttackWord, on
from wfrp_tracker.engine.abilities.attack_moments import (
    AfterAttacking,
    Attack,
    AttackResult,
    BeforeAttacking,
)
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.kinds import Stance, Voluntary
from wfrp_tracker.engine.abilities.stats import has, stats_of
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.choice import AbilityChoice
from wfrp_tracker.engine.combat.damage import BlowDealt
from wfrp_tracker.engine.combat.engagement import Outnumbered, can_be_engaged
from wfrp_tracker.engine.combat.hands import in_hand
from wfrp_tracker.engine.dice import digits_swapped
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.shared import turn
from wfrp_tracker.games.wfrp.abilities.building_blocks import Talent
from wfrp_tracker.games.wfrp.abilities.weapon_qualities import Improvised, Pummel
from wfrp_tracker.games.wfrp.rules import injury, size
from wfrp_tracker.games.wfrp.rules.ability_registry import stance, talent
from wfrp_tracker.games.wfrp.rules.advantage import GainingAdvantage
from wfrp_tracker.games.wfrp.rules.blows import PlacingABlow
from wfrp_tracker.games.wfrp.rules.free_attacks import CHARGED, FreeAttacks
from wfrp_tracker.games.wfrp.rules.injury import CriticalWoundDealt
from wfrp_tracker.games.wfrp.rules.opposed_tests import earn_advantage
from wfrp_tracker.games.wfrp.rules.situation import CRAMPED, REACH
from wfrp_tracker.games.wfrp.rules.weapon_attacks import make_attack
from wfrp_tracker.games.wfrp.rules.weapons import serves_in_melee
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Harmed
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import squash


@talent("Strike Mighty Blow", "+1 melee Damage a level.")
class StrikeMightyBlow(Talent):
    @on
    def adds_melee_damage(self, blow: Blow) -> None:
        if blow.melee:
            blow.add(self, self.level)


@talent("Berserk Charge", "+1 melee Damage a level on a charge. Tests: Melee in that round.")
class BerserkCharge(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        has_charged = bool(memory.recall(test.scene[test.who], "round", CHARGED))
        return test.family == "Melee" and has_charged

    @on
    def adds_damage_on_a_charge(self, blow: Blow) -> None:
        if blow.charged:
            blow.add(self, self.level)


@talent("Resolute", "+1 SB a level on a charge.")
class Resolute(Talent):
    @on
    def adds_strength_on_a_charge(self, blow: Blow) -> None:
        if blow.charged:
            blow.add_strength(self, self.level)


@talent("Dirty Fighting", "+1 Damage a level with Brawling. Tests: Melee (Brawling).")
class DirtyFighting(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        return squash(test.skill) == "meleebrawling"

    @on
    def adds_brawling_damage(self, blow: Blow) -> None:
        if blow.weapon and blow.weapon.group == "brawling":
            blow.add(self, self.level)


@talent("Careful Strike", "Shifts the location's number by up to 10 a level, to the least armour.")
class CarefulStrike(Talent):
    @on
    def places_the_blow(self, placing: PlacingABlow) -> None:
        placing.may_shift_by += 10 * self.level


@talent("Strike to Stun", "With a Pummel weapon, calls the head at no penalty. Tests: that attack.")
class StrikeToStun(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        at_the_head = bool(test.attack and test.attack.called == "head")
        return test.in_melee and at_the_head and (test.has(Pummel) or test.has(Improvised))

    @on
    def waives_the_penalty(self, test: Test) -> None:
        if self.is_one_of_its_tests(test):
            test.waive(self, "called shot")

    @on
    def pummels_with_an_improvised_weapon(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        if blow.has(Improvised) and not blow.has(Pummel):
            Pummel().may_stun(dealt)


@talent("Strike to Injure", "A Critical Wound that it causes costs 1 more Wound a level.")
class StrikeToInjure(Talent):
    @on
    def adds_wounds(self, dealt: CriticalWoundDealt) -> None:
        blow, victim = dealt.blow, dealt.scene[dealt.blow.target]
        if victim.status != "dead" and victim.wounds != 0:
            harm = Harmed(blow.target, self.level, cause=self.name, by=blow.by)
            injury.lose_wounds(dealt.scene, harm)


@talent(
    "Slayer",
    "Its SB is the target's TB, if that is higher. A melee Critical on a foe 2 or more steps"
    " larger multiplies Damage by the steps.",
)
class Slayer(Talent):
    @on
    def matches_their_toughness(self, blow: Blow) -> None:
        own = stats_of(blow.scene, blow.by).bonus("s")
        theirs = stats_of(blow.scene, blow.target).bonus("t") or 0
        if own is not None:
            blow.add_strength(self, theirs - own, at_least=True)

    @on
    def multiplies_a_critical_on_a_larger_foe(self, blow: Blow) -> None:
        steps = size.steps_in_combat(blow.scene, blow.target, blow.by)
        if blow.melee and blow.critical and steps >= 2:
            blow.multiplier = self.name, steps


@talent(
    "Furious Assault",
    "After a melee hit, once a round, a free attack for 1 Advantage; or, with “unmoved”, for the"
    " Move. Tests: that attack.",
)
class FuriousAssault(Talent, Voluntary):
    played = "free"
    words: ClassVar[Mapping[str, AttackWord]] = {
        "unmoved": AttackWord("Furious Assault is paid for with the Move", only="melee")
    }

    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.attacking and bool(test.attack and test.attack.granted == self.name)

    @on
    def gives_a_free_attack(self, free: FreeAttacks) -> None:
        attack = free.attack
        if attack.weapon.ranged:
            return
        has_hit = memory.recall(free.scene[attack.attacker], "round", "hit in melee")
        doubt = "" if has_hit else f"{self.name} follows a melee hit, and there has been none."
        free.grant(self, 0 if "unmoved" in attack.words else 1, doubt)

    @on
    def notes_a_hit(self, after: AfterAttacking) -> None:
        outcome = after.outcome
        if outcome.hit and not outcome.attack.weapon.ranged:
            memory.remember(after.scene, outcome.attack.attacker, "round", "hit in melee")


@talent("Combat Master", "When outnumbered, counts as 1 more fighter a level.")
class CombatMaster(Talent):
    @on
    def counts_as_more(self, outnumbered: Outnumbered) -> None:
        outnumbered.counts_as += self.level


@talent("Enclosed Fighter", "No penalty for “cramped”. Tests: Dodge there.")
class EnclosedFighter(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.role == "dodge" and "cramped" in test.words

    @on
    def waives_the_penalty(self, test: Test) -> None:
        test.waive(self, CRAMPED)


@talent(
    "In-fighter", "No penalty for “reach”, and +10 to hit with “infighting”. Tests: Melee then."
)
class InFighter(Talent):
    words: ClassVar[Mapping[str, AttackWord]] = {
        "infighting": AttackWord("at arm's length, for an In-fighter", only="melee")
    }

    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.family == "Melee" and "infighting" in test.words

    @on
    def fights_up_close(self, test: Test) -> None:
        test.waive(self, REACH)
        if test.attacking and self.is_one_of_its_tests(test):
            test.add(self, 10)


# Two weapons


# The levels of the stance `DualWielding`: during the two attacks, and after them.
_STRIKING, _RECOVERING = 2, 1


@talent("Ambidextrous", "The off hand is at −10; at level 2, at no penalty.")
class Ambidextrous(Talent):
    @on
    def eases_the_off_hand(self, test: Test) -> None:
        test.waive(self, "off hand", "shield against a shot", most=10 * self.level)


@stance("dual wielding", "−10 on all defences, until their next turn.")
class DualWielding(Stance):
    rated = ends_as_the_turn_comes = True

    @on
    def earns_nothing_for_one_hit(self, gaining: GainingAdvantage) -> None:
        gaining.is_barred |= self.level == _STRIKING

    @on
    def hampers_defences(self, test: Test) -> None:
        if test.defending:
            test.add(self, -10)


@talent(
    "Dual Wielder",
    "With “dual”, a hit is followed by the off hand, on the roll reversed. It earns 1 Advantage"
    " if both hit, and defences are −10 until the next turn. Tests: both attacks.",
)
class DualWielder(Talent, Voluntary):
    played = "word"
    dice: ClassVar[Mapping[str, int]] = {"def2": 100}
    words: ClassVar[Mapping[str, AttackWord]] = {
        "dual": AttackWord(
            "Dual Wielder; also=WHO is a second target, def2= their die", second_target=True
        )
    }

    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.attacking and "dual" in test.words

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        main = next(iter(turn.weapons_by_likelihood(scene, owner)), None)
        if not (target and main and _off_hand_weapon(scene, owner.handle, main)):
            return []
        return [AbilityChoice("Both weapons", attack_word="dual")]

    @on
    def takes_up_both_weapons(self, attacking: BeforeAttacking) -> None:
        scene, attack = attacking.scene, attacking.attack
        if "dual" not in attack.words:
            return
        owner = scene[attack.attacker]
        if not has(scene, owner.handle, DualWielder):
            raise Refusal(f"{owner.name} does not have {self.name}.")
        if not (off := _off_hand_weapon(scene, owner.handle, attack.weapon)):
            raise Refusal(f"{owner.name} has no second weapon for the off hand.")
        if attack.also[1:]:
            raise Refusal("The off hand has one target.")
        scene.change(owner.handle, wielding=(attack.weapon.name, off.name))
        scene.mark(owner.handle, DualWielding.name, _STRIKING)

    @on
    def follows_with_the_off_hand(self, after: AfterAttacking) -> None:
        scene, outcome, first = after.scene, after.outcome, after.outcome.attack
        if "dual" not in first.words:
            return
        owner = first.attacker
        target = first.also[0] if first.also else first.target
        weapon = _off_hand_weapon(scene, owner, first.weapon)
        both_hit = False
        if outcome.hit and weapon and can_be_engaged(scene[owner]) and scene[target].status == "in":
            words = first.words - {"charge", "free", "critical", "fumble"} | {"offhand"}
            roll = _second_roll(outcome)
            second = Attack(owner, target, weapon, words, first.modifiers, roll=roll)
            both_hit = make_attack(scene, second)
        scene.mark(owner, DualWielding.name, _RECOVERING)
        if both_hit:
            earn_advantage(scene, owner, "both hit")


def _off_hand_weapon(scene: Scene, owner: str, main: Weapon) -> Weapon | None:
    """The weapon that the owner would use in the off hand beside `main`, if there can be one."""

    def suits_one_hand(weapon: Weapon) -> bool:
        return weapon.group != "twohanded" and serves_in_melee(scene, owner, weapon)

    if suits_one_hand(main):
        for weapon in (*in_hand(scene, owner), *stats_of(scene, owner).weapons):
            if weapon.name != main.name and suits_one_hand(weapon):
                return weapon
    return None


def _second_roll(first: AttackResult) -> int | None:
    """The off hand's roll: the first attack's reversed, or after a Critical the table's roll.

    It is None, and so a new die, if only an SL was called out for the first attack.
    """
    attacker, rolled = first.attack.attacker, first.scene.dice.used
    on_the_table = [die.face for die in rolled if (die.who, die.what) == (attacker, "crit")]
    if first.critical and on_the_table:
        return int(on_the_table[-1])
    return first.roll and digits_swapped(first.roll)
