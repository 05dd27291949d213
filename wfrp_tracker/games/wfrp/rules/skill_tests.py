"""Tests: how a die is read, all that goes into a target number, and Extended Tests."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from wfrp_tracker.engine.abilities.ability import Abilities, Ability, Question, ask
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.stats import abilities_of, abilities_with, stats_of
from wfrp_tracker.engine.abilities.test import Role, Test, apply_test_modifiers
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.d100 import (
    Attempt,
    Judge,
    Result,
    attempt_if_known,
    characteristic_of,
    ignores_psychology,
)
from wfrp_tracker.engine.combat.target_numbers import (
    SpecialRules,
    TestTarget,
    base_target,
    within_limits,
)
from wfrp_tracker.engine.scene import Scene, with_count
from wfrp_tracker.games.wfrp.rules import advantage
from wfrp_tracker.games.wfrp.rules.conditions import penalties
from wfrp_tracker.games.wfrp.rules.data import (
    CASTING,
    EFFORT,
    MODIFIERS,
    OUTCOMES,
    PER_HELPER,
    PRAYING,
)
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Counted, Did, Terms
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import signed, squash

_HELPED_BY_ADVANTAGE = ("Melee", "Ranged", "Dodge")


# Reading the die


class _DieRules(NamedTuple):
    """The rules in force for reading a d100."""

    # Whether 01-05 always passes, and 96-00 always fails.
    has_automatic_results: bool
    # The option by which a pass's SL is the roll's own tens.
    has_fast_sl: bool
    # The option by which a pass gains 1 SL for each full 10 that the target is above 100.
    rewards_targets_above_100: bool

    def read(self, target: int, roll: int) -> tuple[bool, int]:
        """Whether the roll passes, and its SL."""
        success, sl = roll <= target, target // 10 - roll // 10
        if self.has_automatic_results and roll <= 5:
            success, sl = True, max(sl, 1)
        elif self.has_automatic_results and roll >= 96:
            success, sl = False, min(sl, -1)
        if success and self.has_fast_sl:
            # 01-05 keeps the +1 SL that it would have had.
            sl = max(0, min(sl, 1)) if roll <= 5 else roll // 10
        if success and self.rewards_targets_above_100:
            sl += max(0, target - 100) // 10
        return success, sl


@lru_cache(maxsize=256)
def outcome_name(success: bool, sl: int) -> str:
    """The book's name for a result, such as “Marginal Success”."""
    margin = max(0, sl if success else -sl)
    degree = next(name for least_sl, name, *_ in OUTCOMES if margin >= least_sl)
    return degree + ("Success" if success else "Failure")


def sl_in_words(success: bool, sl: int) -> str:
    """An SL as it is written, such as “+2 SL”. A failure at 0 is “−0 SL”."""
    return f"{'−0' if sl == 0 and not success else signed(sl)} SL"


def judge(scene: Scene) -> Judge:
    """What rolls and reads a Test, by this encounter's edition and options."""
    option = scene.encounter.options.get
    return _judge_for(
        edition(scene).has_automatic_results, option("sl"), option("above-100"), option("doubles")
    )


@cache
def _judge_for(
    automatic: bool, sl: str | None, above_100: str | None, doubles: str | None
) -> Judge:
    rules = _DieRules(automatic, sl == "fast", above_100 == "on")
    astounding_sl = OUTCOMES[0][0]
    return Judge(rules.read, outcome_name, astounding_sl if doubles == "all" else 0)


# The target number


class InAnAttack(NamedTuple):
    """What a Test is for, when it is one side of an attack."""

    # `attack`, `parry` or `dodge`.
    role: Role
    # The attacker's weapon, whichever side this is.
    weapon: Weapon
    # The abilities that count for the tester, and for their opponent.
    own: Abilities
    opposing: Abilities
    attack: Attack | None = None


def using_a_weapon(scene: Scene, handle: str, weapon: Weapon) -> InAnAttack:
    """What a Test with a weapon is for, when it is no attack or defence: to reload, say."""
    return InAnAttack("", weapon, abilities_with(scene, handle, weapon), ())


class TestInMelee(Question):
    """The Test of a foe who is in melee with the owner, whatever it is for."""

    test: Test


def target_for(
    scene: Scene,
    handle: str,
    skill: str,
    situation: Terms = (),
    *,
    against: str = "",
    about: str = "",
    source: str = "",
    psychology: bool = False,
    attack: InAnAttack | None = None,
) -> TestTarget:
    """The target number of a Test, with every modifier.

    `skill` is a skill's name, a characteristic's key or a plain number. `situation` holds the
    difficulty and the like, whose sum the edition may limit. The Test is made `against` an
    opponent, or to withstand a `source`, and may be `about` something that a talent helps with.
    """
    combatant = scene[handle]
    if combatant.mount and skill == "Athletics":
        skill = "Ride"
    if combatant.mount and skill == "Dodge":
        situation += (("mounted", MODIFIERS["mounted"]),)
    base = base_target(scene, handle, skill)

    # Abilities have their say: the tester's, the opponent's, and those of any foes in melee.
    if attack:
        test = Test(scene, handle, skill, attack.own, attack.role, attack.weapon)
        test.attack = attack.attack
    else:
        test = Test(scene, handle, skill, abilities_of(scene, handle))
    test.situation, test.about, test.against = situation, about, against or source
    apply_test_modifiers(test, test.abilities, attack.opposing if attack else ())
    melee_opponent = against if attack and not attack.weapon.ranged else ""
    ask(TestInMelee(test), _abilities_of_foes_in_melee(scene, combatant, melee_opponent))

    modifiers = within_limits(test.situation, *edition(scene).modifier_limits)
    modifiers += base.modifiers + test.beyond_limits
    if attack or psychology or test.family in _HELPED_BY_ADVANTAGE or about in (CASTING, PRAYING):
        modifiers += advantage.system(scene).bonus_to_tests(handle)
    modifiers += penalties(scene, combatant, test.family)

    sl_modifiers = test.sl
    if against and is_afraid_of(scene, handle, against):
        sl_modifiers = (("Fear", -1), *sl_modifiers)
    special_rules = None
    if test.sl_if_failed or test.reversed_by or test.auto_pass:
        special_rules = SpecialRules(
            test.sl_if_failed, test.reversed_by, test.auto_pass, test.most_if_reversed
        )
    return base._replace(
        modifiers=modifiers,
        sl_modifiers=sl_modifiers,
        sl_if_passed=test.sl_if_passed,
        special_rules=special_rules,
    )


def is_afraid_of(scene: Scene, handle: str, source: str) -> bool:
    """Whether the combatant fears that source, and is not ignoring Psychology."""
    for fear in scene[handle].fears:
        if fear.source == source:
            return not ignores_psychology(scene, handle, source, "fear")
    return False


def _abilities_of_foes_in_melee(scene: Scene, tester: Combatant, opponent: str) -> list[Ability]:
    """The abilities, one of each name, of the tester's Engaged foes and of any `opponent`."""
    by_name: dict[str, Ability] = {}
    for handle in (*tester.engaged, opponent):
        if handle and scene[handle].is_enemy_of(tester):
            for ability in abilities_of(scene, handle):
                by_name[ability.name] = ability
    return list(by_name.values())


def target_for_attempt(
    scene: Scene, attempt: Attempt, against: str = "", about: str = ""
) -> TestTarget:
    """The target number of an attempt. Its helpers count as far as the characteristic's bonus."""
    situation = attempt.modifiers
    if attempt.helpers:
        bonus = stats_of(scene, attempt.who).bonus(characteristic_of(scene, attempt.skill))
        helpers = min(attempt.helpers, bonus) if bonus else attempt.helpers
        situation += (("helpers", PER_HELPER * helpers),)
    return target_for(scene, attempt.who, attempt.skill, situation, against=against, about=about)


# Rolling


def make_test(scene: Scene, attempt: Attempt, about: str = "") -> Result:
    """Roll an unopposed Test, which uses up any extra effort."""
    result = judge(scene).roll(scene, target_for_attempt(scene, attempt, about=about))
    scene.mark(attempt.who, EFFORT, 0)
    return result


def roll_forced_test(scene: Scene, target: TestTarget, cause: str, die: str = "") -> Result | None:
    """Roll a Test that a rule or an ability calls for. Return None if it could not be made.

    Its die is named after the `cause`, unless `die` names it.
    """
    if result := attempt_if_known(scene, judge(scene), target, cause, die or squash(cause)):
        scene.mark(target.who, EFFORT, 0)
    return result


class ExtendedTest(Action, kind="wfrp.extended"):
    """Make one roll of an Extended Test. The total is kept in a counter named after the skill."""

    attempt: Attempt
    # The SL that complete it.
    goal: int

    def parties(self) -> Iterable[str]:
        return (self.attempt.who,)

    def carry_out(self, scene: Scene) -> None:
        who, counter = self.attempt.who, self.attempt.skill.lower()
        before = scene[who].counters.get(counter, 0)
        total = max(0, before + make_test(scene, self.attempt).sl)
        kept = total if total < self.goal else 0
        scene.change(who, counters=with_count(scene[who].counters, counter, kept))
        scene.emit(Counted(who, "Extended Test", before, total, f"of {self.goal} SL"))
        if total >= self.goal:
            scene.emit(Did(who, "finish"))
