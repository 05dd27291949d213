"""Miscasts, Wrath and Corruption."""

from collections.abc import Collection

from wfrp_tracker.dice import is_double
from wfrp_tracker.model.events import Mishap, Terms
from wfrp_tracker.model.text import Text
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.action import ForEach
from wfrp_tracker.rules.changes import add_to_count
from wfrp_tracker.rules.d100 import Attempt, Result
from wfrp_tracker.rules.rows import MUTATION, roll_on
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import injury
from wfrp_tracker.rules.wfrp.skill_tests import called_for, make_test, target_for

MINOR, MAJOR, WRATH = "minor-miscast", "major-miscast", "wrath"
CORRUPTION, SIN = "corruption", "sin"
INFLUENCES = {"minor": 1, "moderate": 2, "major": 3}
_PER_SIN = 10


def gain_corruption(scene: Scene, handle: str, points: int, cause: str) -> None:
    """Whoever is left with more than TB + WPB, and any that they can bear, tests or mutates."""
    if not points:
        return
    add_to_count(scene, handle, CORRUPTION, points, cause)
    toughness, will = map(numbers_of(scene, handle).bonus, ("t", "wp"))
    borne = sum(each.stacks_ignored(CORRUPTION) for each in numbers_of(scene, handle).abilities)
    if toughness is None or will is None:
        scene.warn(handle, "must test against mutation if that is over TB + WPB, which is unknown.")
    elif scene[handle].counters[CORRUPTION] > toughness + will + borne:
        scene.begin_exchange(MUTATION)
        target = target_for(scene, handle, "Endurance", about=MUTATION)
        if (result := called_for(scene, target, "Mutation", "mutate")) and not result.success:
            add_to_count(scene, handle, CORRUPTION, -will, "a mutation")
            roll_on(scene, injury.means(), Mishap(handle, MUTATION))


def _count(scene: Scene, handle: str, name: str, points: int, cause: str) -> None:
    if name == CORRUPTION:
        gain_corruption(scene, handle, points, cause)
    else:
        add_to_count(scene, handle, name, points, cause)


MEANS = injury.means()._replace(tally=_count)


def befall(scene: Scene, handle: str, table: str, modifier: int = 0) -> None:
    roll_on(scene, MEANS, Mishap(handle, table, modifier=modifier))


def miscast_table(causes: int, *, ingredient: bool = False) -> str:
    """Two causes make a Major one, and then an ingredient takes a step off. Empty for none."""
    return ("", MINOR, MAJOR)[max(0, min(causes, 2) - ingredient)]


def is_tainted(words: Collection[str], result: Result) -> bool:
    """An 8 on the units die, near a corrupting influence."""
    near = "corrupt" in words or "warpstone" in words
    return near and result.roll is not None and result.roll % 10 == 8


def is_a_double(words: Collection[str], result: Result) -> bool:
    """A called-out SL has no die, so a word says it."""
    if result.roll is None:
        return ("critical" if result.success else "fumble") in words
    return is_double(result.roll)


def brings_wrath(sin: int, words: Collection[str], result: Result) -> bool:
    fumbled = not result.success and is_a_double(words, result)
    return fumbled or (result.roll is not None and (result.roll % 10 or 10) <= sin)


def suffer_wrath(scene: Scene, handle: str) -> None:
    befall(scene, handle, WRATH, _PER_SIN * scene[handle].counters.get(SIN, 0))
    add_to_count(scene, handle, SIN, -1, "Wrath")


def pay(scene: Scene, handle: str, point: str, cause: str) -> None:
    """Corruption is the one point that is taken, and not spent."""
    if point == CORRUPTION:
        gain_corruption(scene, handle, 1, cause)
    else:
        scene.spend(handle, point, cause)


class Corrupt(ForEach, kind="wfrp.corrupt"):
    """A corrupting influence of that `strength`."""

    strength: int
    skill: Text = "Endurance"
    modifiers: Terms = ()

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        result = make_test(scene, Attempt(handle, self.skill, self.modifiers), CORRUPTION)
        points = self.strength - (1 + max(0, result.sl) // 2 if result.success else 0)
        if points > 0:
            gain_corruption(scene, handle, points, "a corrupting influence")
        else:
            scene.advise(handle, "gains no Corruption.")
