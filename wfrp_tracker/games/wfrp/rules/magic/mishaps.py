"""What goes wrong with magic: Miscasts, Corruption and mutation."""

from collections.abc import Collection

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import ask
from wfrp_tracker.engine.abilities.stats import abilities_of, stats_of
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.combatant_state import add_to_counter
from wfrp_tracker.engine.combat.d100 import Attempt, Result
from wfrp_tracker.engine.combat.table_rolls import MUTATION, roll_on
from wfrp_tracker.engine.dice import is_double
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import injury
from wfrp_tracker.games.wfrp.rules.conditions import StacksIgnored
from wfrp_tracker.games.wfrp.rules.skill_tests import make_test, roll_forced_test, target_for
from wfrp_tracker.model.events import Mishap, Terms, sum_of
from wfrp_tracker.model.text import Text

# The names of the tables.
MINOR, MAJOR, WRATH = "minor-miscast", "major-miscast", "wrath"
CORRUPTION = "corruption"
# The points of Corruption that each strength of corrupting influence threatens.
INFLUENCES = {"minor": 1, "moderate": 2, "major": 3}
# Remembered: the strongest influence that one has tested against in a fight, and after it the
# strength of any that is still to be tested against.
RESISTED_CORRUPTION, CORRUPTION_DUE = "tested against corruption", "corruption is due"


def gain_corruption(scene: Scene, handle: str, points: int, cause: str) -> None:
    """Add Corruption. Over TB + WPB, and any that a talent allows, test Endurance or mutate."""
    if not points:
        return
    add_to_counter(scene, handle, CORRUPTION, points, cause)
    toughness, will = map(stats_of(scene, handle).bonus, ("t", "wp"))
    tolerated = -sum_of(ask(StacksIgnored(CORRUPTION), abilities_of(scene, handle)).terms)
    if toughness is None or will is None:
        scene.warn(handle, "must test against mutation if that is over TB + WPB, which is unknown.")
    elif scene[handle].counters[CORRUPTION] > toughness + will + tolerated:
        scene.begin_exchange(MUTATION)
        target = target_for(scene, handle, "Endurance", about=MUTATION)
        if (result := roll_forced_test(scene, target, "Mutation", "mutate")) and not result.success:
            add_to_counter(scene, handle, CORRUPTION, -will, "a mutation")
            roll_on(scene, injury.table_effects(), Mishap(handle, MUTATION))


def _add_to_counter(scene: Scene, handle: str, name: str, points: int, cause: str) -> None:
    if name == CORRUPTION:
        gain_corruption(scene, handle, points, cause)
    else:
        add_to_counter(scene, handle, name, points, cause)


# What a row does, where any Corruption that it gives may also bring a mutation.
TABLE_EFFECTS = injury.table_effects()._replace(tally=_add_to_counter)


def roll_mishap(scene: Scene, handle: str, table: str, modifier: int = 0) -> None:
    """Roll on a Miscast or Wrath table, and apply the row."""
    roll_on(scene, TABLE_EFFECTS, Mishap(handle, table, modifier=modifier))


def miscast_table(causes: int, *, ingredient: bool = False) -> str:
    """The table for that many causes of a Miscast, or an empty string for none.

    One cause is Minor and two are Major. An ingredient then takes a step off.
    """
    return ("", MINOR, MAJOR)[max(0, min(causes, 2) - ingredient)]


def is_tainted(words: Collection[str], result: Result) -> bool:
    """Whether the units die shows 8 near a corrupting influence, which is a Miscast."""
    near = "corrupt" in words or "warpstone" in words
    return near and result.roll is not None and result.roll % 10 == 8


def is_a_double(words: Collection[str], result: Result) -> bool:
    """Whether the roll is a double. A called-out SL has no die, so a word on the line says it."""
    if result.roll is None:
        return ("critical" if result.success else "fumble") in words
    return is_double(result.roll)


def pay(scene: Scene, handle: str, point: str, cause: str) -> None:
    """Pay for an amendment: spend the point, or gain 1 Corruption for a Dark Deal."""
    if point == CORRUPTION:
        gain_corruption(scene, handle, 1, cause)
    else:
        scene.spend(handle, point, cause)


class Corrupt(ForEach, kind="wfrp.corrupt"):
    """Test against a corrupting influence. A pass keeps off 1 point, and 1 more for each 2 SL."""

    # The points at stake: one of the values of INFLUENCES.
    strength: int
    skill: Text = "Endurance"
    modifiers: Terms = ()

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        result = make_test(scene, Attempt(handle, self.skill, self.modifiers), CORRUPTION)
        suffer_an_influence(scene, handle, self.strength, result)


def suffer_an_influence(scene: Scene, handle: str, strength: int, result: Result) -> None:
    """Gain the Corruption that a Test has not kept off. The fight calls for no weaker Test."""
    earlier = memory.recall(scene[handle], "fight", RESISTED_CORRUPTION)
    if scene.encounter.under_way:
        memory.remember(scene, handle, "fight", RESISTED_CORRUPTION, max(earlier, strength))
    elif strength >= memory.recall(scene[handle], "fight", CORRUPTION_DUE):
        memory.remember(scene, handle, "fight", CORRUPTION_DUE, 0)
    points = strength - (1 + max(0, result.sl) // 2 if result.success else 0)
    if points > 0:
        gain_corruption(scene, handle, points, "a corrupting influence")
    else:
        scene.advise(handle, "gains no Corruption.")
