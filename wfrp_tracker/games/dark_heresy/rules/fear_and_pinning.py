"""Fear, the Shock that it brings, and being Pinned by fire."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import tagged
from wfrp_tracker.engine.abilities.stat_changes import TRAIT
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.d100 import CausesFear, ignores_psychology, require_target_number
from wfrp_tracker.engine.combat.table_rolls import apply_row, roll_on
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import conditions
from wfrp_tracker.games.dark_heresy.rules.ability_registry import ABILITIES
from wfrp_tracker.games.dark_heresy.rules.conditions import PINNED
from wfrp_tracker.games.dark_heresy.rules.injury import TABLE_EFFECTS
from wfrp_tracker.games.dark_heresy.rules.skill_tests import fails, forced_test, target_for
from wfrp_tracker.games.shared.morale import Morale
from wfrp_tracker.model.encounter import Combatant, Effect
from wfrp_tracker.model.events import Mishap, Terms
from wfrp_tracker.model.table import TableRow
from wfrp_tracker.model.text import listed

# What the two Willpower Tests are called, in the log and by the talents that help with them.
FEAR, PINNING = "Fear", "Pinning"
# The name of the Shock table, and of its die.
SHOCK = "shock"
# Remembered by the Pinned until they next test to get free.
SHOT_AT = "shot at"
# Remembered for a round, with what a Test was against: that it has been made.
_TESTED = "has tested against "
_HIGHEST_FEAR = 4


def has_tested(combatant: Combatant, against: str) -> bool:
    """Whether the combatant has tested against that, such as Fear, in this round."""
    return bool(memory.recall(combatant, "round", _TESTED + against))


def note_as_tested(scene: Scene, handle: str, against: str) -> None:
    memory.remember(scene, handle, "round", _TESTED + against)


# Fear


class FaceFear(ForEach, kind="dh.fear"):
    """Test Willpower against Fear. In a fight, a failure rolls for Shock at +10 a degree."""

    # From 1 to 4. Each point past the first is −10.
    rating: int
    modifiers: Terms = ()

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if ignores_psychology(scene, handle, kind=FEAR):
            scene.advise(handle, "is immune to Fear.")
            return
        require_target_number(scene, target_for(scene, handle, "wp"), "roll")
        note_as_tested(scene, handle, FEAR)
        modifiers = self.modifiers
        if self.rating > 1:
            modifiers = ((f"Fear {self.rating}", -10 * (self.rating - 1)), *modifiers)
        result = forced_test(scene, handle, "wp", FEAR, modifiers, "roll")
        if result and not result.success and scene.encounter.under_way:
            roll_on(scene, TABLE_EFFECTS, Mishap(handle, SHOCK, modifier=10 * max(0, -result.sl)))


class FearToFace(NamedTuple):
    """One who causes Fear, and the foes who have just met them."""

    source: str
    rating: int
    victims: list[str]


def fears_to_face(scene: Scene, newcomers: Sequence[str]) -> Iterator[FearToFace]:
    """The Fear Tests that are due now that these combatants have come into the fight."""
    for source in scene.fighting():
        traits = tagged(abilities_of(scene, source), CausesFear)
        rating = max((trait.level for trait in traits), default=0)
        if not rating:
            continue
        victims = [
            handle
            for handle in scene.fighting()
            if (source in newcomers or handle in newcomers)
            and scene[handle].is_enemy_of(scene[source])
            and not ignores_psychology(scene, handle, kind=FEAR)
        ]
        if victims:
            yield FearToFace(source, min(rating, _HIGHEST_FEAR), victims)


def offer_fear_tests(scene: Scene, newcomers: Sequence[str]) -> None:
    """Offer the GM a `fear` line for each Fear that the newcomers bring, or meet."""
    for source, rating, victims in fears_to_face(scene, newcomers):
        line = f"fear {','.join(map(scene.encounter.word_for, victims))} {rating}"
        names = listed(scene[victim].name for victim in victims)
        scene.offer(source, f"causes Fear {rating} in {names}", line)


def shocks_of(scene: Scene, handle: str) -> list[Effect]:
    """The combatant's effects that last until a Willpower Test is passed."""
    in_shock = TRAIT + ABILITIES.by_row_word["untilwp"].name
    return [effect for effect in scene[handle].effects if in_shock in dict(effect.changes)]


# Pinning


def note_as_shot_at(scene: Scene, handle: str) -> None:
    memory.remember(scene, handle, "fight", SHOT_AT)


def come_under_fire(scene: Scene, targets: Sequence[str], *, pins: bool) -> None:
    """Keep the Pinned under fire. If the fire `pins`, the rest pass WP −20 or are Pinned."""
    for handle in targets:
        if PINNED in scene[handle].conditions:
            note_as_shot_at(scene, handle)
        elif pins and _can_be_pinned(scene, scene[handle]):
            under_fire = (("under fire", -20),)
            if fails(scene, handle, "wp", PINNING, under_fire):
                conditions.gain(scene, handle, PINNED)


def _can_be_pinned(scene: Scene, target: Combatant) -> bool:
    if target.engaged or conditions.disabled_by(target):
        return False
    return not ignores_psychology(scene, target.handle, kind=PINNING)


class DarkHeresyMorale(Morale, kind="dh.morale"):
    """Test Willpower. One who fails runs, until they pass it at the end of a turn."""

    def test(self, scene: Scene, handle: str) -> None:
        result = forced_test(scene, handle, "wp", "Morale", self.modifiers, "roll")
        if result and not result.success:
            routed = TableRow(0, 0, "Routed", tags={"flees": "", "untilwp": ""})
            apply_row(scene, TABLE_EFFECTS, handle, routed)
