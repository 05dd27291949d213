"""What a fighter takes on for a while, what a Condition brings, and what a table's row lends."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import on
from wfrp_tracker.engine.abilities.blow import FIRE
from wfrp_tracker.engine.abilities.kinds import Badges, LentByARow, Stance
from wfrp_tracker.engine.abilities.test import OpposingTest, Test
from wfrp_tracker.engine.abilities.triggers import TurnEnded, TurnStarted
from wfrp_tracker.engine.combat.combatant_state import ConditionGained
from wfrp_tracker.engine.combat.damage import IncomingBlow, TakingABlow
from wfrp_tracker.engine.combat.engagement import InMelee
from wfrp_tracker.games.dark_heresy.rules import conditions
from wfrp_tracker.games.dark_heresy.rules.ability_registry import stance, trait
from wfrp_tracker.games.dark_heresy.rules.actions import (
    COVER,
    DEFENDING,
    DELAYING,
    GUARDED,
    OVERWATCH,
    EndsWithAnAction,
    LimitsActions,
)
from wfrp_tracker.games.dark_heresy.rules.conditions import ON_FIRE, PINNED
from wfrp_tracker.games.dark_heresy.rules.data import CIRCUMSTANCES
from wfrp_tracker.games.dark_heresy.rules.fear_and_pinning import (
    SHOCK,
    has_tested,
    note_as_shot_at,
    shocks_of,
)
from wfrp_tracker.games.dark_heresy.rules.movement import HalvesMovement, MustFlee, hidden_by_cover
from wfrp_tracker.games.dark_heresy.rules.reactions import EndsWithAReaction
from wfrp_tracker.games.dark_heresy.rules.turn_tests import (
    roll_to_end_shock,
    roll_to_escape_pinning,
)
from wfrp_tracker.model.events import Counted, sum_of


@stance(
    COVER,
    "Its AP come off a shot that lands where it hides them. One that gets through takes 1 off.",
)
class Cover(Stance):
    rated = True

    def shows_on_the_row(self, badges: Badges) -> None:
        badges.words.append(f"cover {self.level}")

    @on
    def shields_from_shots(self, incoming: IncomingBlow) -> None:
        blow = incoming.blow
        is_a_shot = blow.weapon and blow.weapon.ranged and FIRE not in blow.kinds
        is_hidden = blow.location in hidden_by_cover(blow.scene[blow.target])
        if is_a_shot and is_hidden and blow.by != blow.target:
            blow.cover = self.level

    @on
    def is_worn_down(self, taking: TakingABlow) -> None:
        blow = taking.blow
        stops = blow.cover - sum_of(blow.armour_ignored)
        if blow.cover and sum_of(blow.damage) > stops:
            taking.scene.mark(blow.target, COVER, self.level - 1)
            taking.scene.emit(Counted(blow.target, "Cover", self.level, self.level - 1))


@stance(DEFENDING, "Melee at them is −20 until their next turn.")
class Defending(Stance):
    ends_as_the_turn_comes = True

    @on
    def hinders_melee_attacks(self, opposing: OpposingTest) -> None:
        if opposing.test.in_melee:
            opposing.test.add(self, -20)


@stance(GUARDED, "+10 to Dodge and Parry until they next act.")
class Guarded(Stance, EndsWithAnAction):
    @on
    def helps_reactions(self, test: Test) -> None:
        if test.defending:
            test.add(self, 10)


@stance(OVERWATCH, "May fire one full-auto burst out of turn.")
class OnOverwatch(Stance, EndsWithAnAction, EndsWithAReaction): ...


@stance(DELAYING, "Has a half action to take before their next turn.")
class Delaying(Stance, EndsWithAnAction):
    ends_as_the_turn_comes = True


@stance("Pinned", "")
class Pinned(Stance, LimitsActions):
    """What the Pinned Condition does, beyond its penalty."""

    comes_with_holding, half_actions = PINNED, 1
    dice: ClassVar[Mapping[str, int]] = {"pinning": 100}

    @on
    def counts_as_being_shot_at(self, gained: ConditionGained) -> None:
        if gained.condition == PINNED:
            note_as_shot_at(gained.scene, gained.owner)

    @on
    def ends_in_melee(self, melee: InMelee) -> None:
        conditions.shed(melee.scene, melee.owner, PINNED, 1, "Engaged")

    @on
    def may_be_shaken_off(self, now: TurnEnded) -> None:
        scene, owner = now.scene, now.owner
        if not has_tested(scene[owner], PINNED):
            roll_to_escape_pinning(scene, owner)


@stance("On Fire", "")
class OnFire(Stance):
    """What being On Fire does as a turn starts. Its damage comes at the round's end."""

    comes_with_holding = ON_FIRE

    @on
    def offers_the_test(self, now: TurnStarted) -> None:
        scene, owner = now.scene, now.owner
        line = f"roll {scene.encounter.word_for(owner)} fire"
        scene.offer(owner, "is On Fire, and must pass Willpower or lose the turn", line)


@trait("Down to a Half Action", "One half action a turn. A table's row gives it, as “half”.")
class HalfAction(LentByARow, LimitsActions):
    row_word, half_actions = "half", 1


@trait("Unable to Act", "No actions. A table's row gives it, as “idle”.")
class Idle(LentByARow, LimitsActions):
    row_word, half_actions = "idle", 0


@trait("Down to Half Speed", "Half movement. A table's row gives it, as “halfmove”.")
class HalfMove(LentByARow, HalvesMovement):
    row_word = "halfmove"


@trait("Unable to See", "Attacks as in darkness. A table's row gives it, as “blind”.")
class Blind(LentByARow):
    row_word = "blind"

    @on
    def attacks_as_in_darkness(self, test: Test) -> None:
        if test.attacking and "dark" not in test.words:
            darkness = CIRCUMSTANCES["dark"]
            test.add(self, darkness.ranged if test.shooting else darkness.melee)


@trait(
    "In Flight",
    "Must run, which with places is its first choice. A table's row gives it, as “flees”.",
)
class InFlight(LentByARow, MustFlee):
    row_word, state = "flees", "reminder"


@trait("In Shock", "Passed WP at its turn's end ends the effect that gives it, as “untilwp”.")
class InShock(LentByARow):
    row_word = "untilwp"
    dice: ClassVar[Mapping[str, int]] = {SHOCK: 100}

    @on
    def may_be_shaken_off(self, now: TurnEnded) -> None:
        scene, owner = now.scene, now.owner
        if shocks_of(scene, owner) and not has_tested(scene[owner], SHOCK):
            roll_to_end_shock(scene, owner)
