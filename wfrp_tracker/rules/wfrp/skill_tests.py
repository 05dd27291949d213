"""Simple, Dramatic and Opposed Tests."""

from functools import lru_cache
from typing import NamedTuple

from wfrp_tracker.model.events import Opposed, Terms
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import family, signed
from wfrp_tracker.rules.abilities.ability import Role, Test
from wfrp_tracker.rules.abilities.hooks import Abilities, abilities_of, weigh_test
from wfrp_tracker.rules.d100 import (
    Attempt,
    Judge,
    MakeTests,
    Result,
    Target,
    bare_target,
    foresee,
    limited,
    must_know,
)
from wfrp_tracker.rules.scene import Chance, Scene
from wfrp_tracker.rules.wfrp import advantage
from wfrp_tracker.rules.wfrp.conditions import penalties
from wfrp_tracker.rules.wfrp.data import EFFORT, OUTCOMES, PER_ADVANTAGE
from wfrp_tracker.rules.wfrp.editions import edition

_HELPED_BY_ADVANTAGE = ("Melee", "Ranged", "Dodge")
_Tally = tuple[tuple[Result, int], ...]
_Skills = tuple[int | None, int | None]


def _dramatic(target: int, roll: int) -> tuple[bool, int]:
    return roll <= target, target // 10 - roll // 10


def _dramatic_with_sure_rolls(target: int, roll: int) -> tuple[bool, int]:
    success, sl = _dramatic(target, roll)
    if roll <= 5:
        return True, max(sl, 1)
    return (False, min(sl, -1)) if roll >= 96 else (success, sl)


def outcome(success: bool, sl: int) -> str:
    size = max(0, sl if success else -sl)
    degree = next(name for least, name, *_ in OUTCOMES if size >= least)
    return degree + ("Success" if success else "Failure")


def margin(success: bool, sl: int) -> str:
    """A pass at +0 and a failure at −0 are different results."""
    return f"{'−0' if sl == 0 and not success else signed(sl)} SL"


_JUDGES = {False: Judge(_dramatic, outcome), True: Judge(_dramatic_with_sure_rolls, outcome)}


def judge(scene: Scene) -> Judge:
    return _JUDGES[edition(scene).sure_rolls]


class InAnAttack(NamedTuple):
    """One side's part in an attack with that `weapon`, and the abilities that each side brings."""

    role: Role
    weapon: Weapon
    own: Abilities
    opposing: Abilities


def target_for(
    scene: Scene,
    handle: str,
    skill: str,
    situation: Terms = (),
    *,
    against: str = "",
    psychology: bool = False,
    attack: InAnAttack | None = None,
) -> Target:
    """The target of a skill, a characteristic's key or a plain number, with every modifier."""
    combatant, kind, bare = scene[handle], family(skill), bare_target(scene, handle, skill)
    own, opposing = (attack.own, attack.opposing) if attack else (abilities_of(scene, handle), ())
    modifiers, sl, sl_if_passed = bare.modifiers, bare.sl_modifiers, bare.sl_if_passed
    if own or opposing:
        test = Test(scene, handle, skill, own, *(attack[:2] if attack else ()))
        weigh_test(test, opposing)
        situation, modifiers = situation + test.situation, modifiers + test.beyond_limits
        sl, sl_if_passed = test.sl, test.sl_if_passed
    if situation:
        modifiers = limited(situation, *edition(scene).modifier_limits) + modifiers
    helped = psychology or kind in _HELPED_BY_ADVANTAGE
    if helped and combatant.advantage and not advantage.pooled(scene):
        modifiers += (("Advantage", PER_ADVANTAGE * combatant.advantage),)
    modifiers += penalties(scene, combatant, kind)
    afraid = combatant.fears and against and any(f.source == against for f in combatant.fears)
    if afraid and not any(each.ignores_psychology for each in own):
        sl = (("Fear", -1), *sl)
    if not (modifiers or sl or sl_if_passed):
        return bare
    return Target(*bare[:4], modifiers, sl, sl_if_passed, bare.shifted)


def lead(draws_go_to_skill: bool, one: Result, other: Result, skills: _Skills) -> int:
    """Above 0 if the first side wins an Opposed Test, below 0 if the second does, 0 on a draw."""
    if one.chosen != other.chosen:
        return one.chosen - other.chosen
    if one.sl != other.sl:
        return one.sl - other.sl
    if not draws_go_to_skill:
        return one.success - other.success
    return 0 if skills[0] is None or skills[1] is None else skills[0] - skills[1]


def contest_chance(scene: Scene, one: Target, other: Target, to: str, must_pass: bool) -> Chance:
    """How often the first side wins, over all pairs of dice."""
    ours, theirs = (
        tuple(judge(scene).tally(scene, target, die).items())
        for target, die in ((one, "roll"), (other, "def"))
    )
    skills = one.skill_total, other.skill_total
    return Chance(to, *_shares(edition(scene).draws_go_to_skill, ours, theirs, skills, must_pass))


@lru_cache(maxsize=256)
def _shares(
    draws_go_to_skill: bool, ours: _Tally, theirs: _Tally, skills: _Skills, must_pass: bool
) -> tuple[float, float, float]:
    wins = draws = net = 0
    for mine, my_ways in ours:
        for yours, your_ways in theirs:
            ahead = lead(draws_go_to_skill, mine, yours, skills)
            if ahead > 0 and (mine.success or not must_pass):
                wins += my_ways * your_ways
                net += my_ways * your_ways * (mine.sl - yours.sl)
            elif ahead == 0:
                draws += my_ways * your_ways
    pairs = sum(ways for _, ways in ours) * sum(ways for _, ways in theirs)
    return wins / pairs, draws / pairs, net / max(1, wins)


def oppose(
    scene: Scene,
    one: Target,
    other: Target,
    to: str = "win",
    *,
    must_pass: bool = False,
) -> tuple[Result, Result, str, int]:
    """Both results, the winner's handle (empty on a draw), and the first side's net SL."""
    dice = scene.dice
    must_know(scene, one, "roll")
    must_know(scene, other, "def")
    if dice.stops_at(one.who, "roll") or dice.stops_at(other.who, "def"):
        foresee(
            scene, {"roll": one, "def": other}, contest_chance(scene, one, other, to, must_pass)
        )
    rules = edition(scene)
    may_roll_again = not (
        rules.draws_go_to_skill or dice.peek(one.who, "roll") or dice.peek(other.who, "def")
    )
    while True:
        told = len(scene.events)
        mine, yours = judge(scene).roll(scene, one), judge(scene).roll(scene, other, "def")
        ahead = lead(rules.draws_go_to_skill, mine, yours, (one.skill_total, other.skill_total))
        if ahead or not may_roll_again:
            break
        dice.take_back(2)
        del scene.called[-2:]
        del scene.events[told:]
    winner = one.who if ahead > 0 else other.who if ahead < 0 else ""
    net = mine.sl - yours.sl
    if mine.chosen != yours.chosen:
        # Resilience wins, and by 1 SL at least.
        net = max(net, 1) if mine.chosen else min(net, -1)
    scene.emit(Opposed(one.who, other.who, winner, abs(net)))
    if not winner and not rules.draws_go_to_skill:
        scene.warn("", "Nothing changes: roll again.")
    return mine, yours, winner, net


def reward(scene: Scene, starter: str, other: str, winner: str) -> None:
    """What an Opposed Test does to Advantage. A pool gains only when its side started it."""
    if winner:
        advantage.lose_all(scene, other if winner == starter else starter, "lost")
        if winner == starter or not advantage.pooled(scene):
            earn(scene, winner, "won")


def earn(scene: Scene, handle: str, cause: str) -> None:
    """A Test helped by extra effort earns nothing."""
    if EFFORT not in scene[handle].marks:
        advantage.gain(scene, handle, cause)


def _target_of(scene: Scene, attempt: Attempt, against: str = "") -> Target:
    return target_for(scene, attempt.who, attempt.skill, attempt.modifiers, against=against)


def make_test(scene: Scene, attempt: Attempt) -> Result:
    result = judge(scene).roll(scene, _target_of(scene, attempt))
    scene.mark(attempt.who, EFFORT, 0)
    return result


def contest(scene: Scene, one: Attempt, other: Attempt) -> tuple[str, int]:
    """An Opposed Test, with nothing yet won or lost by it: its winner, and the net SL."""
    return oppose(scene, _target_of(scene, one, other.who), _target_of(scene, other, one.who))[2:]


def make_opposed_test(scene: Scene, one: Attempt, other: Attempt) -> int | None:
    """The net SL if the first side wins; None if it does not."""
    winner, net = contest(scene, one, other)
    if scene.encounter.under_way:
        reward(scene, one.who, other.who, winner)
    if winner:
        scene.mark(one.who, EFFORT, 0)
        scene.mark(other.who, EFFORT, 0)
    return net if winner == one.who else None


class Tests(MakeTests, kind="wfrp.test"):
    def make(self, scene: Scene, attempt: Attempt) -> None:
        if self.opponent:
            make_opposed_test(scene, attempt, self.opponent)
        else:
            make_test(scene, attempt)
