"""Tests: their targets, their degrees, those that a rule forces, and Opposed Tests."""

from bisect import bisect_left
from functools import partial
from typing import ClassVar, NamedTuple

from wfrp_tracker.engine.abilities.ability import Abilities, Tag, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.stats import abilities_of, stats_of
from wfrp_tracker.engine.abilities.test import Role, Test, apply_test_modifiers
from wfrp_tracker.engine.combat.d100 import (
    Attempt,
    Judge,
    MakeTests,
    Result,
    attempt_if_known,
    characteristic_of,
    require_target_number,
    stop_with_odds,
)
from wfrp_tracker.engine.combat.target_numbers import (
    TestTarget,
    base_target,
    trained_total,
    within_limits,
)
from wfrp_tracker.engine.scene import Chance, Scene
from wfrp_tracker.games.dark_heresy.rules import conditions
from wfrp_tracker.games.dark_heresy.rules.data import (
    ADVANCED_SKILLS,
    CHARACTERISTICS,
    SKILLS,
    is_full_game,
)
from wfrp_tracker.model.events import Opposed, Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import family, squash

# The most that modifiers may total, either way.
MODIFIER_LIMIT = 60
# What an Opposed Test is `about`, for abilities to see.
OPPOSED = "opposed"


class RerollsAFailure(Tag):
    """The owner rerolls one kind of failed Test."""

    # What the Test is against, such as Pinning.
    against: ClassVar[str]


# Reading the dice


def _success_and_degrees(target: int, roll: int) -> tuple[bool, int]:
    """A roll at or under the target passes. Each full 10 is a degree, below 0 for a failure."""
    degrees = abs(target - roll) // 10
    return (True, degrees) if roll <= target else (False, -degrees)


JUDGE = Judge(
    _success_and_degrees, lambda success, _: "Success" if success else "Failure", point="Fate"
)


class RolledDie(NamedTuple):
    """A die that may count as less than it shows, as a d10 does when it is rolled for a d5."""

    value: int
    face: int


def d5(scene: Scene, handle: str, name: str, about: str) -> RolledDie:
    """Roll a d5, which is a d10 halved and rounded up. A typed 1 to 5 is the result itself."""
    sides = scene.dice.sides_rolled(handle, name) or 10
    face = scene.plain_die(handle, name, f"{about} (d5)", sides, is_halved=sides == 10) or 0
    is_a_rolled_d10 = face > 0 and sides == 10 and scene.dice.used[-1].how == "rolled"
    return RolledDie((face + 1) // 2 if face > 5 or is_a_rolled_d10 else face, face)


# The target


def target_for(
    scene: Scene,
    handle: str,
    skill: str,
    situation: Terms = (),
    *,
    about: str = "",
    role: Role = "",
    attack: Attack | None = None,
    own: Abilities | None = None,
    opposing: Abilities = (),
) -> TestTarget:
    """What the combatant must roll, once the situation, Conditions and abilities are counted.

    `about` is what calls for the Test. In an attack, `role` is the tester's part in it, `own` are
    their abilities with their weapon's, and `opposing` are those of the other side.
    """
    combatant = scene[handle]
    target = base_target(scene, handle, skill)
    needs_training = skill == "Dodge" or (is_full_game(scene) and family(skill) in SKILLS)
    if needs_training and not trained_total(combatant, skill):
        target = _halved_as_untrained(scene, target, skill)
    for condition, rule in conditions.held_by(combatant).items():
        for tests, points in rule.penalties:
            if tests in ("all", skill):
                situation += ((condition.title(), points),)
    own = abilities_of(scene, handle) if own is None else own
    test = Test(scene, handle, skill, own, role, attack.weapon if attack else None)
    test.situation, test.about, test.attack = situation, about, attack
    apply_test_modifiers(test, own, opposing)
    modifiers = within_limits(test.situation, -MODIFIER_LIMIT, MODIFIER_LIMIT)
    return target._replace(
        modifiers=modifiers + target.modifiers + test.beyond_limits,
        sl_modifiers=test.sl,
        sl_if_passed=test.sl_if_passed,
    )


def _halved_as_untrained(scene: Scene, target: TestTarget, skill: str) -> TestTarget:
    """An untrained skill is half of its characteristic, and so of any change to that."""
    target = target._replace(skill=f"{skill}, untrained")
    if target.base is None:
        return target
    stats, characteristic = stats_of(scene, target.who), characteristic_of(scene, skill)
    printed_half, modifiers = target.base // 2, stats.skill_changes(skill)
    if change := stats.scores[characteristic] // 2 - printed_half:
        causes = " and ".join(name for name, _ in stats.score_changes(characteristic))
        modifiers = ((causes, change), *modifiers)
    return target._replace(base=printed_half, modifiers=modifiers)


def target_of_attempt(scene: Scene, attempt: Attempt, about: str = "") -> TestTarget:
    """The target of a Test that someone chooses to make. An advanced skill may be refused."""
    is_advanced = is_full_game(scene) and family(attempt.skill) in ADVANCED_SKILLS
    if is_advanced and not trained_total(scene[attempt.who], attempt.skill):
        raise Refusal(f"{scene[attempt.who].name} cannot try {attempt.skill} without the skill.")
    return target_for(scene, attempt.who, attempt.skill, attempt.modifiers, about=about)


class RollTests(MakeTests, kind="dh.test"):
    """A `test` line."""

    def make(self, scene: Scene, attempt: Attempt) -> None:
        if self.opponent:
            oppose(scene, attempt, self.opponent, by_degrees=is_full_game(scene))
        else:
            JUDGE.roll(scene, target_of_attempt(scene, attempt))


# Tests that a rule forces


def forced_test(
    scene: Scene, handle: str, skill: str, cause: str, modifiers: Terms = (), die: str = ""
) -> Result | None:
    """Roll a Test that a rule calls for. Return None if it is skipped, or its target not known.

    Its die is named after the `cause`, unless `die` gives a name.
    """
    target, die = target_for(scene, handle, skill, modifiers, about=cause), die or squash(cause)
    result = attempt_if_known(scene, JUDGE, target, cause, die)
    if result and not result.success:
        for talent in tagged(abilities_of(scene, handle), RerollsAFailure):
            if talent.against == cause:
                return JUDGE.attempt(scene, target, die, talent.name)
    return result


def passes(scene: Scene, handle: str, skill: str, cause: str) -> bool:
    """Roll a forced Test, and return whether it was made and passed."""
    result = forced_test(scene, handle, skill, cause)
    return bool(result and result.success)


def fails(scene: Scene, handle: str, skill: str, cause: str, modifiers: Terms = ()) -> bool:
    """Roll a forced Test, and return whether it was made and failed."""
    result = forced_test(scene, handle, skill, cause, modifiers)
    return bool(result and not result.success)


# Opposed Tests


class Contest(NamedTuple):
    """How an Opposed Test came out."""

    # The winner's handle, which is empty if nobody won.
    winner: str
    # The difference in degrees of success. A failure counts as none.
    lead: int
    # The roll of whoever started it.
    challenge: Result


class _TieBreak(NamedTuple):
    """The characteristic behind one side's Test, which decides between two passes."""

    bonus: int
    score: int


def _tie_break(scene: Scene, attempt: Attempt, target: TestTarget) -> _TieBreak | None:
    stats, characteristic = stats_of(scene, attempt.who), characteristic_of(scene, attempt.skill)
    if characteristic in CHARACTERISTICS and (bonus := stats.bonus(characteristic)) is not None:
        return _TieBreak(bonus, stats.scores[characteristic])
    return None if target.base is None else _TieBreak(target.base // 10, target.base)


def _rank(result: Result, tie_break: _TieBreak | None, by_degrees: bool) -> tuple[int, ...]:
    """One side's result, as a value that is greater for the winner. All failures are equal."""
    if not result.success:
        return (0,)
    bonus, score = tie_break or (0, 0)
    if by_degrees:
        return 1, result.sl, bonus, -(result.roll or 0)
    return 1, bonus, score


def oppose(scene: Scene, one: Attempt, other: Attempt, *, by_degrees: bool = True) -> Contest:
    """Roll an Opposed Test, which a lone pass wins.

    Of two passes, the full game goes `by_degrees`, then the higher bonus, then the lower roll. The
    quick-start goes by the higher bonus, then the higher score.
    """
    ours, theirs = target_of_attempt(scene, one, OPPOSED), target_of_attempt(scene, other, OPPOSED)
    require_target_number(scene, ours, "roll")
    require_target_number(scene, theirs, "def")
    our_tie_break, their_tie_break = _tie_break(scene, one, ours), _tie_break(scene, other, theirs)
    our_rank = partial(_rank, tie_break=our_tie_break, by_degrees=by_degrees)
    their_rank = partial(_rank, tie_break=their_tie_break, by_degrees=by_degrees)

    if scene.dice.stops_at(one.who, "roll") or scene.dice.stops_at(other.who, "def"):
        our_ranks = [our_rank(result) for result in JUDGE.results(scene, ours, "roll")]
        their_ranks = sorted(their_rank(result) for result in JUDGE.results(scene, theirs, "def"))
        ways_to_win = sum(bisect_left(their_ranks, rank) for rank in our_ranks)
        chance = Chance("win", ways_to_win / len(our_ranks) / len(their_ranks))
        stop_with_odds(scene, {"roll": ours, "def": theirs}, chance)

    our_roll, their_roll = JUDGE.roll(scene, ours), JUDGE.roll(scene, theirs, "def")
    degrees_decide = by_degrees and our_roll.sl != their_roll.sl
    if our_roll.success and their_roll.success and not degrees_decide:
        scene.need(ours.who, our_tie_break, ours.field, ours.skill)
        scene.need(theirs.who, their_tie_break, theirs.field, theirs.skill)
    winner = ""
    if our_rank(our_roll) != their_rank(their_roll):
        winner = one.who if our_rank(our_roll) > their_rank(their_roll) else other.who
    scene.emit(Opposed(one.who, other.who, winner))
    return Contest(winner, abs(max(0, our_roll.sl) - max(0, their_roll.sl)), our_roll)
