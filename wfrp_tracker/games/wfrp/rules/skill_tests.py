"""Simple and Dramatic Tests: how a die is read, and all that goes into a target."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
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
from wfrp_tracker.model.text import family, signed, squash

_HELPED_BY_ADVANTAGE = ("Melee", "Ranged", "Dodge")
_Reading = tuple[bool, int]
_Read = Callable[[int, int], _Reading]


def _dramatic(target: int, roll: int) -> tuple[bool, int]:
    return roll <= target, target // 10 - roll // 10


def _dramatic_with_sure_rolls(target: int, roll: int) -> tuple[bool, int]:
    success, sl = _dramatic(target, roll)
    if roll <= 5:
        return True, max(sl, 1)
    return (False, min(sl, -1)) if roll >= 96 else (success, sl)


def outcome_name(success: bool, sl: int) -> str:
    size = max(0, sl if success else -sl)
    degree = next(name for least, name, *_ in OUTCOMES if size >= least)
    return degree + ("Success" if success else "Failure")


def sl_in_words(success: bool, sl: int) -> str:
    """A pass at +0 and a failure at −0 are different results."""
    return f"{'−0' if sl == 0 and not success else signed(sl)} SL"


def _with_options(read: _Read, fast: bool, above_100: bool, target: int, roll: int) -> _Reading:
    success, sl = read(target, roll)
    if success and fast:
        sl = max(roll // 10, min(sl, 1) if roll <= 5 else 0)
    return success, sl + (max(0, target - 100) // 10 if success and above_100 else 0)


@cache
def _judge(sure_rolls: bool, sl: str | None, above_100: str | None, doubles: str | None) -> Judge:
    read: _Read = _dramatic_with_sure_rolls if sure_rolls else _dramatic
    if sl == "fast" or above_100 == "on":
        read = partial(_with_options, read, sl == "fast", above_100 == "on")
    return Judge(read, outcome_name, OUTCOMES[0][0] if doubles == "all" else 0)


def judge(scene: Scene) -> Judge:
    option = scene.encounter.options.get
    return _judge(edition(scene).sure_rolls, option("sl"), option("above-100"), option("doubles"))


class InAnAttack(NamedTuple):
    """One side's part in an attack with that `weapon`, and the abilities that each side brings."""

    role: Role
    weapon: Weapon
    own: Abilities
    opposing: Abilities
    attack: Attack | None = None


def using_a_weapon(scene: Scene, handle: str, weapon: Weapon) -> InAnAttack:
    """For a Test with a weapon that is no attack or defence, such as to reload or to disarm."""
    return InAnAttack("", weapon, abilities_with(scene, handle, weapon), ())


@dataclass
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
    """The target of a skill, a characteristic's key or a plain number, with every modifier.

    It is made `against` an opponent, or to withstand a `source`.
    """
    combatant = scene[handle]
    if combatant.mount:
        skill = "Ride" if skill == "Athletics" else skill
        situation += (("mounted", MODIFIERS["mounted"]),) if skill == "Dodge" else ()
    kind, bare = family(skill), base_target(scene, handle, skill)
    own, opposing = (attack.own, attack.opposing) if attack else (abilities_of(scene, handle), ())
    nearby = _nearby(scene, combatant, against if attack and not attack.weapon.ranged else "")
    modifiers, sl, sl_if_passed, special_rules = (
        bare.modifiers,
        bare.sl_modifiers,
        bare.sl_if_passed,
        None,
    )
    if own or opposing or nearby:
        test = Test(scene, handle, skill, own, *(attack[:2] if attack else ()))
        test.situation, test.about, test.against = situation, about, against or source
        test.attack = attack.attack if attack else None
        apply_test_modifiers(test, own, opposing)
        ask(TestInMelee(test), nearby)
        situation, modifiers = test.situation, modifiers + test.beyond_limits
        sl, sl_if_passed = test.sl, test.sl_if_passed
        if test.sl_if_failed or test.reversed_by or test.auto_pass:
            special_rules = SpecialRules(
                test.sl_if_failed, test.reversed_by, test.auto_pass, test.most_if_reversed
            )
    if situation:
        modifiers = within_limits(situation, *edition(scene).modifier_limits) + modifiers
    helped = psychology or attack or kind in _HELPED_BY_ADVANTAGE or about in (CASTING, PRAYING)
    if helped:
        modifiers += advantage.system(scene).bonus_to_tests(handle)
    modifiers += penalties(scene, combatant, kind)
    afraid = combatant.fears and against and any(f.source == against for f in combatant.fears)
    if afraid and not ignores_psychology(scene, handle, against, "fear"):
        sl = (("Fear", -1), *sl)
    if not (modifiers or sl or sl_if_passed or special_rules):
        return bare
    return TestTarget(
        *bare[:4], modifiers, sl, sl_if_passed, bare.shifted, special_rules=special_rules
    )


def _nearby(scene: Scene, combatant: Combatant, also: str) -> list[Ability]:
    """One of each name, from the foes who are in melee with it."""
    found: dict[str, Ability] = {}
    for handle in (*combatant.engaged, also) if also else combatant.engaged:
        foe = scene.everyone[handle]
        if (foe.profile.traits or foe.effects) and foe.is_enemy_of(combatant):
            found |= {each.name: each for each in abilities_of(scene, handle)}
    return [*found.values()]


def target_for_attempt(
    scene: Scene, attempt: Attempt, against: str = "", about: str = ""
) -> TestTarget:
    who, skill, situation = attempt.who, attempt.skill, attempt.modifiers
    if attempt.helpers:
        most = stats_of(scene, who).bonus(characteristic_of(scene, skill))
        situation += (("helpers", PER_HELPER * min(attempt.helpers, most or attempt.helpers)),)
    return target_for(scene, who, skill, situation, against=against, about=about)


def make_test(scene: Scene, attempt: Attempt, about: str = "") -> Result:
    result = judge(scene).roll(scene, target_for_attempt(scene, attempt, about=about))
    scene.mark(attempt.who, EFFORT, 0)
    return result


def roll_forced_test(scene: Scene, target: TestTarget, cause: str, die: str = "") -> Result | None:
    """A Test that an ability sets off, by default with a die of that name. None if not made."""
    if result := attempt_if_known(scene, judge(scene), target, cause, die or squash(cause)):
        scene.mark(target.who, EFFORT, 0)
    return result


class ExtendedTest(Action, kind="wfrp.extended"):
    """One roll towards a `goal`. The total is a counter named after the skill."""

    attempt: Attempt
    goal: int

    def parties(self) -> Iterable[str]:
        return (self.attempt.who,)

    def carry_out(self, scene: Scene) -> None:
        who, name = self.attempt.who, self.attempt.skill.lower()
        before = scene[who].counters.get(name, 0)
        total = max(0, before + make_test(scene, self.attempt).sl)
        kept = total if total < self.goal else 0
        scene.change(who, counters=with_count(scene[who].counters, name, kept))
        scene.emit(Counted(who, "Extended Test", before, total, f"of {self.goal} SL"))
        if total >= self.goal:
            scene.emit(Did(who, "finish"))
