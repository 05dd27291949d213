"""Tests, their degrees, and Opposed Tests."""

from wfrp_tracker.model.events import Opposed, Terms
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import counted, family
from wfrp_tracker.rules.abilities.hooks import Abilities, abilities_of, abilities_with, weigh_test
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.abilities.test import Role, Test
from wfrp_tracker.rules.d100 import Attempt, Judge, MakeTests, Result, foresee, must_know
from wfrp_tracker.rules.dark_heresy.data import CHARACTERISTICS, CONDITIONS, MODIFIER_LIMIT, SKILLS
from wfrp_tracker.rules.scene import Chance, Scene
from wfrp_tracker.rules.targets import Target, bare_target, limited, trained_total


def _read(target: int, roll: int) -> tuple[bool, int]:
    return (True, (target - roll) // 10) if roll <= target else (False, -((roll - target) // 10))


def margin(success: bool, degrees: int) -> str:
    by = f" by {counted(abs(degrees), 'degree')}" if degrees else ""
    return f"{'passes' if success else 'fails'}{by}"


def short_margin(success: bool, degrees: int) -> str:
    return f"{'passes' if success else 'fails'}{f' by {abs(degrees)}' if degrees else ''}"


JUDGE = Judge(_read, lambda success, _: "Success" if success else "Failure")


def target_for(
    scene: Scene,
    handle: str,
    skill: str,
    situation: Terms = (),
    *,
    role: Role = "",
    weapon: Weapon | None = None,
    opposing: Abilities = (),
) -> Target:
    combatant = scene[handle]
    target = bare_target(scene, handle, skill)
    if skill == "Dodge" and not trained_total(combatant, skill):
        target = _untrained_dodge(scene, target)
    penalties = [
        (condition.title(), points)
        for condition in combatant.conditions
        if condition in CONDITIONS
        for kind, points in CONDITIONS[condition].penalties
        if kind in ("all", skill)
    ]
    own = abilities_of(scene, handle)
    if weapon and role == "attack":
        own = abilities_with(scene, handle, weapon)
    if not (own or opposing):
        modifiers = limited([*situation, *penalties], -MODIFIER_LIMIT, MODIFIER_LIMIT)
        return target._replace(modifiers=modifiers)
    test = Test(scene, handle, skill, own, role, weapon)
    weigh_test(test, own, opposing)
    modifiers = limited([*situation, *test.situation, *penalties], -MODIFIER_LIMIT, MODIFIER_LIMIT)
    return target._replace(
        modifiers=modifiers + target.modifiers + test.beyond_limits,
        sl_modifiers=test.sl,
        sl_if_passed=test.sl_if_passed,
    )


def _untrained_dodge(scene: Scene, target: Target) -> Target:
    """Half of Agility as it now stands."""
    if target.base is None:
        return target._replace(skill="Dodge, untrained")
    numbers, half = numbers_of(scene, target.who), target.base // 2
    shift = numbers.skill_shift("Dodge")
    if more := numbers.scores["ag"] // 2 - half:
        shift = ((" and ".join(name for name, _ in numbers.shift("ag")), more), *shift)
    return target._replace(skill="Dodge, untrained", base=half, modifiers=shift)


def _target_of(scene: Scene, attempt: Attempt) -> Target:
    return target_for(scene, attempt.who, attempt.skill, attempt.modifiers)


def make_test(scene: Scene, attempt: Attempt) -> Result:
    return JUDGE.roll(scene, _target_of(scene, attempt))


def _standing(scene: Scene, attempt: Attempt, target: Target) -> tuple[int, int] | None:
    """What settles two passes: the characteristic's bonus, and then its score."""
    numbers, skill = numbers_of(scene, attempt.who), SKILLS.get(family(attempt.skill))
    key = skill.characteristic if skill else attempt.skill
    if key in CHARACTERISTICS and (tens := numbers.bonus(key)) is not None:
        return tens, numbers.scores[key]
    return None if target.base is None else (target.base // 10, target.base)


def make_opposed_test(scene: Scene, one: Attempt, other: Attempt) -> None:
    ours, theirs = _target_of(scene, one), _target_of(scene, other)
    must_know(scene, ours, "roll")
    must_know(scene, theirs, "def")
    mine, yours = _standing(scene, one, ours), _standing(scene, other, theirs)
    edge = (mine > yours) - (mine < yours) if mine and yours else 0

    def lead(first: Result, second: Result) -> int:
        return edge if first.success and second.success else first.success - second.success

    if scene.dice.stops_at(one.who, "roll") or scene.dice.stops_at(other.who, "def"):
        pairs = [
            (lead(first, second), a * b)
            for first, a in JUDGE.tally(scene, ours, "roll").items()
            for second, b in JUDGE.tally(scene, theirs, "def").items()
        ]
        wins = sum(ways for ahead, ways in pairs if ahead > 0) / sum(ways for _, ways in pairs)
        foresee(scene, {"roll": ours, "def": theirs}, Chance("win", wins))
    first, second = JUDGE.roll(scene, ours), JUDGE.roll(scene, theirs, "def")
    if first.success and second.success:
        for target, standing in ((ours, mine), (theirs, yours)):
            scene.need(target.who, standing, target.field, target.skill)
    ahead = lead(first, second)
    scene.emit(Opposed(one.who, other.who, one.who if ahead > 0 else other.who if ahead else ""))


class Tests(MakeTests, kind="dh.test"):
    def make(self, scene: Scene, attempt: Attempt) -> None:
        if self.opponent:
            make_opposed_test(scene, attempt, self.opponent)
        else:
            make_test(scene, attempt)
