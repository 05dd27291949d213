"""Pinning, Fear and Shock, and the other Tests that come within a turn."""

from collections.abc import Iterator, Sequence

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import tagged
from wfrp_tracker.engine.abilities.stat_changes import TRAIT
from wfrp_tracker.engine.abilities.stats import abilities_of, stats_of
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.combatant_state import end_effects, require_condition
from wfrp_tracker.engine.combat.d100 import CausesFear, ignores_psychology, require_target_number
from wfrp_tracker.engine.combat.table_rolls import roll_on
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules.actions import HALVES, SPENT, spend
from wfrp_tracker.games.dark_heresy.rules.data import ON_FIRE, PINNED, SNARED
from wfrp_tracker.games.dark_heresy.rules.entries import ABILITIES
from wfrp_tracker.games.dark_heresy.rules.injury import TABLE_EFFECTS, gain, helpless, shed
from wfrp_tracker.games.dark_heresy.rules.skill_tests import called_for, fails, target_for
from wfrp_tracker.model.encounter import Combatant, Effect
from wfrp_tracker.model.events import Did, Mishap, Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text, listed

PINNING, FEAR, SHOCK, ABLAZE = "Pinning", "Fear", "shock", "onfire"
_SHOT_AT, _TESTED = "shot at", "has tested against "
_UNDER_FIRE, _LEFT_IN_PEACE = -20, 30


def note_a_shot(scene: Scene, handle: str) -> None:
    memory.remember(scene, handle, "fight", _SHOT_AT)


def come_under_fire(scene: Scene, handles: Sequence[str], *, pins: bool) -> None:
    for handle in handles:
        victim = scene[handle]
        if PINNED in victim.conditions:
            note_a_shot(scene, handle)
        elif pins and _can_be_pinned(scene, victim):
            modifiers = (("under fire", _UNDER_FIRE),)
            if fails(scene, handle, "wp", PINNING, modifiers):
                gain(scene, handle, PINNED, 1)


def _can_be_pinned(scene: Scene, victim: Combatant) -> bool:
    return not (
        victim.engaged or helpless(victim) or ignores_psychology(scene, victim.handle, kind=PINNING)
    )


def has_tested(combatant: Combatant, what: str) -> bool:
    return bool(memory.recall(combatant, "round", _TESTED + what))


def shocks_of(scene: Scene, handle: str) -> list[Effect]:
    """The effects that last until a Willpower Test is passed."""
    lent = TRAIT + ABILITIES.by_row_word["untilwp"].name
    return [each for each in scene[handle].effects if lent in dict(each.changes)]


def roll_in_the_turn(scene: Scene, handle: str, what: str) -> None:
    """Once a turn."""
    if what != SHOCK:
        require_condition(scene, handle, ON_FIRE if what == ABLAZE else what)
    elif not shocks_of(scene, handle):
        raise Refusal(f"{scene[handle].name} has no Shock that Willpower would end.")
    if has_tested(scene[handle], what):
        scene.warn(handle, "has made that Test in this round already.")
    memory.remember(scene, handle, "round", _TESTED + what)
    skill, modifiers = "wp", Terms()
    if what == PINNED and not memory.recall(scene[handle], "fight", _SHOT_AT):
        modifiers = (("not shot at", _LEFT_IN_PEACE),)
    elif what == SNARED:
        skill = max(("s", "ag"), key=lambda key: stats_of(scene, handle).scores.get(key, 0))
        spend(scene, handle, "full", SNARED)
    cause = PINNING if what == PINNED else "On Fire" if what == ABLAZE else what.title()
    if result := called_for(scene, handle, skill, cause, modifiers, what):
        _after(scene, handle, what, passed=result.success)


def _after(scene: Scene, handle: str, what: str, *, passed: bool) -> None:
    if what == PINNED:
        memory.remember(scene, handle, "fight", _SHOT_AT, 0)
    if what == ABLAZE and not passed:
        scene.mark(handle, SPENT, HALVES["full"])
        scene.emit(Did(handle, "panic"))
    elif what == SHOCK and passed:
        shocks = shocks_of(scene, handle)
        end_effects(scene, lambda effect: effect in shocks, only=handle)
    elif what != ABLAZE and passed:
        shed(scene, handle, what)


class RollInTheTurn(ForEach, kind="dh.roll"):
    what: Text

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        roll_in_the_turn(scene, handle, self.what)


class Frighten(ForEach, kind="dh.fear"):
    rating: int
    modifiers: Terms = ()

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if ignores_psychology(scene, handle, kind=FEAR):
            scene.advise(handle, "is immune to Fear.")
            return
        require_target_number(scene, target_for(scene, handle, "wp"), "roll")
        memory.remember(scene, handle, "round", _TESTED + FEAR)
        rating: Terms = (
            ((f"Fear {self.rating}", -10 * (self.rating - 1)),) if self.rating > 1 else ()
        )
        result = called_for(scene, handle, "wp", FEAR, rating + self.modifiers, "roll")
        if result and not result.success and scene.encounter.under_way:
            roll_on(scene, TABLE_EFFECTS, Mishap(handle, SHOCK, modifier=10 * max(0, -result.sl)))


def who_must_test(scene: Scene, newcomers: Sequence[str]) -> Iterator[tuple[str, int, list[str]]]:
    """Each source of Fear and its rating, now that these have come into the fight."""
    for source in (each for each in scene.fighting() if scene[each].profile.traits):
        rating = max(
            (each.level for each in tagged(abilities_of(scene, source), CausesFear)), default=0
        )
        met = [each for each in scene.fighting() if source in newcomers or each in newcomers]
        foes = (each for each in met if scene[each].is_enemy_of(scene[source]))
        victims = [each for each in foes if not ignores_psychology(scene, each, kind=FEAR)]
        if rating and victims:
            yield source, min(rating, 4), victims


def remind(scene: Scene, newcomers: Sequence[str]) -> None:
    for source, rating, victims in who_must_test(scene, newcomers):
        line = f"fear {','.join(map(scene.encounter.word_for, victims))} {rating}"
        names = listed(scene[each].name for each in victims)
        scene.offer(source, f"causes Fear {rating} in {names}", line)
