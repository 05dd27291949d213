"""Tests, their degrees, and Opposed Tests."""

from bisect import bisect_left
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
from wfrp_tracker.games.dark_heresy.rules.data import (
    ADVANCED_SKILLS,
    CHARACTERISTICS,
    CONDITIONS,
    MODIFIER_LIMIT,
    SKILLS,
    is_full_game,
)
from wfrp_tracker.model.events import Opposed, Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import family, pluralise, squash


def _read(target: int, roll: int) -> tuple[bool, int]:
    return (True, (target - roll) // 10) if roll <= target else (False, -((roll - target) // 10))


def margin(success: bool, degrees: int) -> str:
    by = f" by {pluralise(abs(degrees), 'degree')}" if degrees else ""
    return f"{'passes' if success else 'fails'}{by}"


def short_margin(success: bool, degrees: int) -> str:
    return f"{'passes' if success else 'fails'}{f' by {abs(degrees)}' if degrees else ''}"


JUDGE = Judge(_read, lambda success, _: "Success" if success else "Failure", point="Fate")
OPPOSED = "opposed"


class Contest(NamedTuple):
    """`winner` is empty if nobody won. `by` is their lead in degrees, a failure having none."""

    winner: str
    by: int
    first: Result


def d5(scene: Scene, handle: str, what: str, about: str) -> tuple[int, int]:
    """Its result, and the face of its d10. Typed as 1 to 5, it is the result itself."""
    sides = scene.dice.sides_rolled(handle, what) or 10
    face = scene.plain_die(handle, what, f"{about} (d5)", sides, is_halved=sides == 10) or 0
    is_halved = face > 5 or (bool(face) and sides == 10 and scene.dice.used[-1].how == "rolled")
    return (face + 1) // 2 if is_halved else face, face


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
    """`own` are the tester's abilities with those of the weapon that it uses, if it uses one."""
    combatant = scene[handle]
    target = base_target(scene, handle, skill)
    is_halved = skill == "Dodge" or (is_full_game(scene) and family(skill) in SKILLS)
    if is_halved and not trained_total(combatant, skill):
        target = _untrained(scene, target, skill)
    situation += tuple(
        (condition.title(), points)
        for condition in combatant.conditions
        if condition in CONDITIONS
        for kind, points in CONDITIONS[condition].penalties
        if kind in ("all", skill)
    )
    own = abilities_of(scene, handle) if own is None else own
    if not (own or opposing):
        return target._replace(modifiers=within_limits(situation, -MODIFIER_LIMIT, MODIFIER_LIMIT))
    test = Test(scene, handle, skill, own, role, attack.weapon if attack else None)
    test.situation, test.about, test.attack = situation, about, attack
    apply_test_modifiers(test, own, opposing)
    modifiers = within_limits(test.situation, -MODIFIER_LIMIT, MODIFIER_LIMIT)
    return target._replace(
        modifiers=modifiers + target.modifiers + test.beyond_limits,
        sl_modifiers=test.sl,
        sl_if_passed=test.sl_if_passed,
    )


def _untrained(scene: Scene, target: TestTarget, skill: str) -> TestTarget:
    """Half of its characteristic as that now stands."""
    target, key = target._replace(skill=f"{skill}, untrained"), characteristic_of(scene, skill)
    if target.base is None:
        return target
    stats, half = stats_of(scene, target.who), target.base // 2
    shift = stats.skill_changes(skill)
    if more := stats.scores[key] // 2 - half:
        shift = ((" and ".join(name for name, _ in stats.score_changes(key)), more), *shift)
    return target._replace(base=half, modifiers=shift)


def target_of(scene: Scene, attempt: Attempt, about: str = "") -> TestTarget:
    is_barred = is_full_game(scene) and family(attempt.skill) in ADVANCED_SKILLS
    if is_barred and not trained_total(scene[attempt.who], attempt.skill):
        raise Refusal(f"{scene[attempt.who].name} cannot try {attempt.skill} without the skill.")
    return target_for(scene, attempt.who, attempt.skill, attempt.modifiers, about=about)


class RerollsAFailure(Tag):
    """The owner rerolls one kind of failed Test."""

    # What the Test is against, such as Pinning.
    against: ClassVar[str]


def called_for(
    scene: Scene, handle: str, skill: str, cause: str, modifiers: Terms = (), die: str = ""
) -> Result | None:
    """A Test that something sets off, by default with a die of that name. None if not made."""
    target, die = target_for(scene, handle, skill, modifiers, about=cause), die or squash(cause)
    result = attempt_if_known(scene, JUDGE, target, cause, die)
    if result and not result.success:
        for each in tagged(abilities_of(scene, handle), RerollsAFailure):
            if each.against == cause:
                return JUDGE.attempt(scene, target, die, each.name)
    return result


def passes(scene: Scene, handle: str, skill: str, cause: str) -> bool:
    result = called_for(scene, handle, skill, cause)
    return bool(result and result.success)


def fails(scene: Scene, handle: str, skill: str, cause: str, modifiers: Terms = ()) -> bool:
    result = called_for(scene, handle, skill, cause, modifiers)
    return bool(result and not result.success)


def _standing(scene: Scene, attempt: Attempt, target: TestTarget) -> tuple[int, int] | None:
    """The characteristic's bonus, and its score."""
    stats, key = stats_of(scene, attempt.who), characteristic_of(scene, attempt.skill)
    if key in CHARACTERISTICS and (tens := stats.bonus(key)) is not None:
        return tens, stats.scores[key]
    return None if target.base is None else (target.base // 10, target.base)


def oppose(scene: Scene, one: Attempt, other: Attempt, *, by_degrees: bool = True) -> Contest:
    """Of two passes: degrees, the bonus, the lower roll; or else the bonus, then the score."""
    ours, theirs = target_of(scene, one, OPPOSED), target_of(scene, other, OPPOSED)
    require_target_number(scene, ours, "roll")
    require_target_number(scene, theirs, "def")
    standings = _standing(scene, one, ours), _standing(scene, other, theirs)

    def merit(result: Result, side: int) -> tuple[int, ...]:
        bonus, score = standings[side] or (0, 0)
        passed = (1, result.sl, bonus, -(result.roll or 0)) if by_degrees else (1, bonus, score)
        return passed if result.success else (0,)

    if scene.dice.stops_at(one.who, "roll") or scene.dice.stops_at(other.who, "def"):
        mine = [merit(each, 0) for each in JUDGE.results(scene, ours, "roll")]
        yours = sorted(merit(each, 1) for each in JUDGE.results(scene, theirs, "def"))
        wins = sum(bisect_left(yours, each) for each in mine) / len(mine) / len(yours)
        stop_with_odds(scene, {"roll": ours, "def": theirs}, Chance("win", wins))
    first, second = JUDGE.roll(scene, ours), JUDGE.roll(scene, theirs, "def")
    if first.success and second.success and not (by_degrees and first.sl != second.sl):
        for target, standing in zip((ours, theirs), standings, strict=True):
            scene.need(target.who, standing, target.field, target.skill)
    ahead, behind = merit(first, 0), merit(second, 1)
    winner = one.who if ahead > behind else other.who if ahead < behind else ""
    scene.emit(Opposed(one.who, other.who, winner))
    return Contest(winner, abs(max(0, first.sl) - max(0, second.sl)), first)


class Tests(MakeTests, kind="dh.test"):
    def make(self, scene: Scene, attempt: Attempt) -> None:
        if self.opponent:
            oppose(scene, attempt, self.opponent, by_degrees=is_full_game(scene))
        else:
            JUDGE.roll(scene, target_of(scene, attempt))
