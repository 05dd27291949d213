"""Opposed Tests: who wins, by how much, how likely that is, and what it does to Advantage."""

from functools import lru_cache
from typing import NamedTuple

from wfrp_tracker.engine.combat.d100 import (
    Attempt,
    MakeTests,
    Result,
    chance_to_pass,
    require_target_number,
    stop_with_odds,
)
from wfrp_tracker.engine.combat.target_numbers import TestTarget
from wfrp_tracker.engine.dice import is_double
from wfrp_tracker.engine.scene import Chance, Scene
from wfrp_tracker.games.wfrp.rules import advantage, size
from wfrp_tracker.games.wfrp.rules.conditions import condition_preventing_defence
from wfrp_tracker.games.wfrp.rules.data import EFFORT
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.skill_tests import judge, make_test, target_for_attempt
from wfrp_tracker.model.events import Opposed

# Each result that a Test can have, with the number of faces of the die that give it.
_Tally = tuple[tuple[Result, int], ...]
# Each side's unmodified skill, which breaks a tie in the Core rules.
_Skills = tuple[int | None, int | None]


class DieName(NamedTuple):
    """How the die of a Test is asked for."""

    # Its name in a line, as in `def=61`.
    name: str
    # What the prompt says that it is for.
    about: str = ""


USUAL_DICE = DieName("roll"), DieName("def")


class Contest(NamedTuple):
    """How an Opposed Test came out."""

    mine: Result
    yours: Result
    # The winner's handle, which is empty on a draw.
    winner: str
    # The first side's SL (`mine`) less the second's (`yours`).
    net: int


def lead(draws_go_to_skill: bool, one: Result, other: Result, skills: _Skills) -> int:
    """Above 0 if the first side wins an Opposed Test, below 0 if the second does, 0 on a draw."""
    if one.chosen != other.chosen:
        return one.chosen - other.chosen
    if one.sl != other.sl:
        return one.sl - other.sl
    if not draws_go_to_skill:
        return one.success - other.success
    return 0 if skills[0] is None or skills[1] is None else skills[0] - skills[1]


def contest_chance(
    scene: Scene, one: TestTarget, other: TestTarget, to: str, must_pass: bool
) -> Chance:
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
    """The shares of wins and of draws, and the mean net SL of a win."""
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


def _steps_stronger(scene: Scene, one: TestTarget, other: TestTarget) -> int:
    """How many steps larger the first side is, if Strength is set against Strength; else 0."""
    strength = scene.rules.characteristics["s"].name
    both = one.skill == other.skill == strength
    return size.steps_in_combat(scene, one.who, other.who) if both else 0


def _overpowers(steps: int, smaller: Result) -> bool:
    """Whether the larger wins by Size: always at two steps, and at one but for a Critical."""
    critical = smaller.success and smaller.roll is not None and is_double(smaller.roll)
    return steps >= 2 or (steps == 1 and not critical)


def _chance_against_size(scene: Scene, one: TestTarget, other: TestTarget, to: str) -> Chance:
    """How often the first side wins a Test of Strength against one of another Size."""
    steps, sides = _steps_stronger(scene, one, other), [(one, "roll"), (other, "def")]
    larger, smaller = sides if steps > 0 else sides[::-1]
    theirs, own = judge(scene).results(scene, *larger), judge(scene).results(scene, *smaller)
    hopes = [each for each in own if not _overpowers(abs(steps), each)]
    upsets = sum(mine.sl > yours.sl for mine in hopes for yours in theirs) / len(own) / len(theirs)
    return Chance(to, 1 - upsets if steps > 0 else upsets, why="Size decides")


def roll_unopposed(scene: Scene, test: TestTarget, die: DieName, to: str) -> Result:
    """Roll a Test that nobody opposes. A preview stops here, with the chance `to` do it."""
    require_target_number(scene, test, die.name)
    if scene.dice.stops_at(test.who, die.name):
        chance = chance_to_pass(judge(scene).tally(scene, test, die.name), to)
        stop_with_odds(scene, {die.name: test}, chance, die.about)
    return judge(scene).roll(scene, test, *die)


def oppose(
    scene: Scene,
    one: TestTarget,
    other: TestTarget,
    to: str = "win",
    *,
    must_pass: bool = False,
    dice: tuple[DieName, DieName] = USUAL_DICE,
) -> Contest:
    """Roll an Opposed Test. Nothing is yet won or lost by it.

    A preview stops here with the first side's chance `to` win, in which a failure does not count
    if it `must_pass`. In the Starter Set a draw is rolled again, unless a die was typed.
    """
    first, second = dice
    # Two dice of one name cannot be told apart until the first is used, so they are asked in turn.
    if dice == USUAL_DICE:
        _stop_if_dice_are_due(scene, one, other, to, must_pass)
    typed = scene.dice.peek(one.who, first.name) or scene.dice.peek(other.who, second.name)
    while True:
        logged = len(scene.events)
        contest = oppose_with(scene, one, judge(scene).roll(scene, one, *first), other, *second)
        if contest.winner or edition(scene).draws_go_to_skill:
            return contest
        if typed:
            scene.warn("", "Nothing changes: roll again.")
            return contest
        scene.dice.take_back(2)
        del scene.preview.called[-2:]
        del scene.events[logged:]


def _stop_if_dice_are_due(
    scene: Scene, one: TestTarget, other: TestTarget, to: str, must_pass: bool
) -> None:
    """Ask for both dice at once, with the odds."""
    require_target_number(scene, one, "roll")
    require_target_number(scene, other, "def")
    if scene.dice.stops_at(one.who, "roll") or scene.dice.stops_at(other.who, "def"):
        if _steps_stronger(scene, one, other):
            chance = _chance_against_size(scene, one, other, to)
        else:
            chance = contest_chance(scene, one, other, to, must_pass)
        stop_with_odds(scene, {"roll": one, "def": other}, chance)


def oppose_with(
    scene: Scene, one: TestTarget, mine: Result, other: TestTarget, die: str, about: str = ""
) -> Contest:
    """Finish an Opposed Test whose first side has rolled `mine` already."""
    yours = judge(scene).roll(scene, other, die, about)
    ahead = net = mine.sl - yours.sl
    if not ahead or mine.chosen or yours.chosen:
        skills = one.skill_total, other.skill_total
        ahead = lead(edition(scene).draws_go_to_skill, mine, yours, skills)
    steps = _steps_stronger(scene, one, other)
    if mine.chosen != yours.chosen:
        # Resilience wins, and by 1 SL at least.
        net = max(net, 1) if mine.chosen else min(net, -1)
    elif steps and _overpowers(abs(steps), yours if steps > 0 else mine) and ahead * steps <= 0:
        ahead, net = steps, 0
        scene.advise(one.who if steps > 0 else other.who, "wins by Size.")
    winner = one.who if ahead > 0 else other.who if ahead < 0 else ""
    scene.emit(Opposed(one.who, other.who, winner, abs(net)))
    return Contest(mine, yours, winner, net)


def overcome(scene: Scene, one: TestTarget, other: TestTarget) -> int | None:
    """Roll an ability's Opposed Test, and move Advantage. Return the net SL of a win, or None.

    Against one who cannot resist, the first side has only to pass.
    """
    if condition_preventing_defence(scene[other.who]):
        if (result := judge(scene).roll(scene, one)).success:
            earn_advantage(scene, one.who, "unopposed")
        return max(0, result.sl) if result.success else None
    *_, winner, net = oppose(scene, one, other)
    award_advantage(scene, one.who, other.who, winner)
    use_up_effort(scene, one.who, other.who, winner)
    return net if winner == one.who else None


def use_up_effort(scene: Scene, one: str, other: str, winner: str) -> None:
    """Use up both sides' extra effort. A draw leaves it for the next try."""
    if winner:
        scene.mark(one, EFFORT, 0)
        scene.mark(other, EFFORT, 0)


def award_advantage(scene: Scene, starter: str, other: str, winner: str) -> None:
    """Move Advantage after an Opposed Test. A pool gains only when its side started it."""
    if winner:
        advantage.lose_all(scene, other if winner == starter else starter, "lost")
        if winner == starter or advantage.system(scene).rewards_defending:
            earn_advantage(scene, winner, "won")


def earn_advantage(scene: Scene, handle: str, cause: str) -> None:
    """Give 1 Advantage for a Test, unless extra effort helped it."""
    if EFFORT not in scene[handle].marks:
        advantage.gain(scene, handle, cause)


def contest(scene: Scene, one: Attempt, other: Attempt, about: str = "") -> Contest:
    """Roll one attempt against another. Nothing is yet won or lost by it."""
    return oppose(
        scene,
        target_for_attempt(scene, one, other.who, about),
        target_for_attempt(scene, other, one.who),
    )


def make_opposed_test(scene: Scene, one: Attempt, other: Attempt, about: str = "") -> int | None:
    """Roll one attempt against another, and move Advantage. Return a win's net SL, or None."""
    *_, winner, net = contest(scene, one, other, about)
    if scene.encounter.under_way:
        award_advantage(scene, one.who, other.who, winner)
    use_up_effort(scene, one.who, other.who, winner)
    return net if winner == one.who else None


class MakeWfrpTests(MakeTests, kind="wfrp.test"):
    """The `test` verb's action."""

    def make(self, scene: Scene, attempt: Attempt) -> None:
        if self.opponent:
            make_opposed_test(scene, attempt, self.opponent)
        else:
            make_test(scene, attempt)
