"""The Tests that are made once a turn by one who is Pinned, Snared, On Fire or in Shock."""

from collections.abc import Callable

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.combatant_state import end_effects, require_condition
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import conditions
from wfrp_tracker.games.dark_heresy.rules.actions import HALVES, HALVES_SPENT, spend_action
from wfrp_tracker.games.dark_heresy.rules.conditions import ON_FIRE, PINNED, SNARED
from wfrp_tracker.games.dark_heresy.rules.fear_and_pinning import (
    PINNING,
    SHOCK,
    SHOT_AT,
    has_tested,
    note_as_tested,
    shocks_of,
)
from wfrp_tracker.games.dark_heresy.rules.skill_tests import fails, forced_test, passes
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text

# The name of the Test not to panic while On Fire, and of its die.
PANIC_AT_FIRE = "onfire"


class RollTurnTest(ForEach, kind="dh.roll"):
    """Make one of the `TURN_TESTS`."""

    # The Test's name.
    what: Text

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if self.what not in TURN_TESTS:
            raise Refusal(f"“{self.what}” is no Test of a turn.")
        TURN_TESTS[self.what](scene, handle)


def roll_to_escape_pinning(scene: Scene, handle: str) -> None:
    """A passed Willpower Test ends Pinned. It is +30 for one who has not been shot at."""
    require_condition(scene, handle, PINNED)
    _count_the_test(scene, handle, PINNED)
    was_shot_at = memory.recall(scene[handle], "fight", SHOT_AT)
    modifiers = () if was_shot_at else (("not shot at", 30),)
    if result := forced_test(scene, handle, "wp", PINNING, modifiers, die=PINNED):
        memory.remember(scene, handle, "fight", SHOT_AT, 0)
        if result.success:
            conditions.shed(scene, handle, PINNED)


def _roll_to_escape_a_snare(scene: Scene, handle: str) -> None:
    """A full action, and the better of Strength and Agility, ends Snared."""
    require_condition(scene, handle, SNARED)
    _count_the_test(scene, handle, SNARED)
    scores = stats_of(scene, handle).scores
    better = "s" if scores.get("s", 0) >= scores.get("ag", 0) else "ag"
    spend_action(scene, handle, "full", SNARED)
    if passes(scene, handle, better, "Snared"):
        conditions.shed(scene, handle, SNARED)


def _roll_not_to_panic(scene: Scene, handle: str) -> None:
    """One who is On Fire passes Willpower, or loses the turn."""
    require_condition(scene, handle, ON_FIRE)
    _count_the_test(scene, handle, PANIC_AT_FIRE)
    if fails(scene, handle, "wp", "On Fire"):
        scene.mark(handle, HALVES_SPENT, HALVES["full"])
        scene.emit(Did(handle, "panic"))


def roll_to_end_shock(scene: Scene, handle: str) -> None:
    """A passed Willpower Test ends each Shock that lasts until then."""
    if not shocks_of(scene, handle):
        raise Refusal(f"{scene[handle].name} has no Shock that Willpower would end.")
    _count_the_test(scene, handle, SHOCK)
    if passes(scene, handle, "wp", "Shock"):
        shocks = shocks_of(scene, handle)
        end_effects(scene, lambda effect: effect in shocks, only=handle)


def _count_the_test(scene: Scene, handle: str, name: str) -> None:
    if has_tested(scene[handle], name):
        scene.warn(handle, "has made that Test in this round already.")
    note_as_tested(scene, handle, name)


# Each Test, by the name that it has in a `roll` line, which is that of its die too.
TURN_TESTS: dict[str, Callable[[Scene, str], None]] = {
    PINNED: roll_to_escape_pinning,
    SNARED: _roll_to_escape_a_snare,
    PANIC_AT_FIRE: _roll_not_to_panic,
    SHOCK: roll_to_end_shock,
}
