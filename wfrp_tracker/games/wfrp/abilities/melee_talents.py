"""Talents that add to a melee attack."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import AttackWord, on
from wfrp_tracker.engine.abilities.attack_moments import AfterAttacking
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.kinds import Voluntary
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.combat.damage import BlowDealt
from wfrp_tracker.engine.combat.engagement import Outnumbered
from wfrp_tracker.games.wfrp.abilities.kinds import Talent
from wfrp_tracker.games.wfrp.abilities.qualities import Improvised
from wfrp_tracker.games.wfrp.abilities.qualities_on_a_hit import Pummel
from wfrp_tracker.games.wfrp.rules import injury, size
from wfrp_tracker.games.wfrp.rules.blows import PlacingABlow
from wfrp_tracker.games.wfrp.rules.entries import talent
from wfrp_tracker.games.wfrp.rules.free_attacks import CHARGED, FreeAttacks
from wfrp_tracker.games.wfrp.rules.injury import CriticalWoundDealt
from wfrp_tracker.games.wfrp.rules.situation import CRAMPED, REACH
from wfrp_tracker.model.events import Harmed
from wfrp_tracker.model.text import squash


@talent("Strike Mighty Blow", "+1 melee Damage a level.")
class StrikeMightyBlow(Talent):
    @on
    def modifies_damage(self, blow: Blow) -> None:
        if blow.melee:
            blow.add(self, self.level)


@talent("Berserk Charge", "+1 melee Damage a level on a charge. Tests: Melee in that round.")
class BerserkCharge(Talent):
    def lists(self, test: Test) -> bool:
        return test.family == "Melee" and bool(
            memory.recall(test.scene[test.who], "round", CHARGED)
        )

    @on
    def modifies_damage(self, blow: Blow) -> None:
        if blow.charged:
            blow.add(self, self.level)


@talent("Resolute", "+1 SB a level on a charge.")
class Resolute(Talent):
    @on
    def modifies_damage(self, blow: Blow) -> None:
        if blow.charged:
            blow.add_strength(self, self.level)


@talent("Dirty Fighting", "+1 Damage a level with Brawling. Tests: Melee (Brawling).")
class DirtyFighting(Talent):
    def lists(self, test: Test) -> bool:
        return squash(test.skill) == "meleebrawling"

    @on
    def modifies_damage(self, blow: Blow) -> None:
        if blow.weapon and blow.weapon.group == "brawling":
            blow.add(self, self.level)


@talent("Careful Strike", "Shifts the location's number by up to 10 a level, to the least armour.")
class CarefulStrike(Talent):
    @on
    def places_the_blow(self, placing: PlacingABlow) -> None:
        placing.may_shift_by += 10 * self.level


@talent("Strike to Stun", "With a Pummel weapon, calls the head at no penalty. Tests: that attack.")
class StrikeToStun(Talent):
    def lists(self, test: Test) -> bool:
        at_the_head = bool(test.attack and test.attack.called == "head")
        return test.in_melee and at_the_head and (test.has(Pummel) or test.has(Improvised))

    @on
    def waives_the_penalty(self, test: Test) -> None:
        if self.lists(test):
            test.waive(self, "called shot")

    @on
    def lends_pummel(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        if blow.has(Improvised) and not blow.has(Pummel):
            Pummel().may_stun(dealt)


@talent("Strike to Injure", "A Critical Wound that it causes costs 1 more Wound a level.")
class StrikeToInjure(Talent):
    @on
    def adds_wounds(self, dealt: CriticalWoundDealt) -> None:
        blow = dealt.blow
        if dealt.scene[blow.target].status != "dead" and dealt.scene[blow.target].wounds != 0:
            harm = Harmed(blow.target, self.level, cause=self.name, by=blow.by)
            injury.lose_wounds(dealt.scene, harm)


@talent(
    "Slayer",
    "Its SB is the target's TB, if that is higher. A melee Critical on a foe 2 or more steps"
    " larger multiplies Damage by the steps.",
)
class Slayer(Talent):
    @on
    def modifies_damage(self, blow: Blow) -> None:
        own = stats_of(blow.scene, blow.by).bonus("s")
        theirs = stats_of(blow.scene, blow.target).bonus("t") or 0
        if own is not None:
            blow.add_strength(self, theirs - own, at_least=True)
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

    def lists(self, test: Test) -> bool:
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
    def lists(self, test: Test) -> bool:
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

    def lists(self, test: Test) -> bool:
        return test.family == "Melee" and "infighting" in test.words

    @on
    def modifies_tests(self, test: Test) -> None:
        test.waive(self, REACH)
        if test.attacking and self.lists(test):
            test.add(self, 10)
