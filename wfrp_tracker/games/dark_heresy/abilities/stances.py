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
from wfrp_tracker.games.dark_heresy.rules import injury, nerve
from wfrp_tracker.games.dark_heresy.rules.actions import (
    COVER,
    EndsWithAnAction,
    HalvesMovement,
    LimitsActions,
    hidden_by_cover,
)
from wfrp_tracker.games.dark_heresy.rules.attack import GUARDED, OVERWATCH
from wfrp_tracker.games.dark_heresy.rules.basic_actions import DEFENDING, DELAYING
from wfrp_tracker.games.dark_heresy.rules.data import CIRCUMSTANCES, ON_FIRE, PINNED
from wfrp_tracker.games.dark_heresy.rules.entries import stance, trait
from wfrp_tracker.games.dark_heresy.rules.reactions import EndsWithAReaction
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
    def reduces_damage(self, incoming: IncomingBlow) -> None:
        blow = incoming.blow
        is_a_shot = blow.weapon and blow.weapon.ranged and FIRE not in blow.kinds
        is_hidden = blow.location in hidden_by_cover(blow.scene[blow.target])
        if is_a_shot and is_hidden and blow.by != blow.target:
            blow.cover = self.level

    @on
    def is_worn_down(self, taking: TakingABlow) -> None:
        blow = taking.blow
        if blow.cover and sum_of(blow.damage) > blow.cover - sum_of(blow.armour_ignored):
            taking.scene.mark(blow.target, COVER, self.level - 1)
            taking.scene.emit(Counted(blow.target, "Cover", self.level, self.level - 1))


@stance(DEFENDING, "Melee at them is −20 until their next turn.")
class Defending(Stance):
    ends_as_the_turn_comes = True

    @on
    def modifies_opposing_tests(self, opposing: OpposingTest) -> None:
        test = opposing.test
        if test.in_melee:
            test.add(self, -20)


@stance(GUARDED, "+10 to Dodge and Parry until they next act.")
class Guarded(Stance, EndsWithAnAction):
    @on
    def modifies_tests(self, test: Test) -> None:
        if test.defending:
            test.add(self, 10)


@stance(OVERWATCH, "May fire one full-auto burst out of turn.")
class Watching(Stance, EndsWithAnAction, EndsWithAReaction): ...


@stance(DELAYING, "Has a half action to take before their next turn.")
class Delaying(Stance, EndsWithAnAction):
    ends_as_the_turn_comes = True


@stance("Pinned", "")
class Pinned(Stance, LimitsActions):
    comes_with_holding, half_actions = PINNED, 1
    dice: ClassVar[Mapping[str, int]] = {"pinning": 100}

    @on
    def counts_as_being_shot_at(self, gained: ConditionGained) -> None:
        if gained.condition == PINNED:
            nerve.note_a_shot(gained.scene, gained.owner)

    @on
    def ends_in_melee(self, melee: InMelee) -> None:
        injury.shed(melee.scene, melee.owner, PINNED, 1, "Engaged")

    @on
    def may_be_shaken_off(self, now: TurnEnded) -> None:
        scene, owner = now.scene, now.owner
        if not nerve.has_tested(scene[owner], PINNED):
            nerve.roll_in_the_turn(scene, owner, PINNED)


@stance("On Fire", "")
class OnFire(Stance):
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
    def modifies_tests(self, test: Test) -> None:
        if test.attacking and "dark" not in test.words:
            test.add(
                self, CIRCUMSTANCES["dark"].ranged if test.shooting else CIRCUMSTANCES["dark"].melee
            )


@trait("In Flight", "Must run from what it fears. A table's row gives it, as “flees”.")
class InFlight(LentByARow):
    row_word, state = "flees", "reminder"


@trait("In Shock", "Passed WP at its turn's end ends the effect that gives it, as “untilwp”.")
class InShock(LentByARow):
    row_word = "untilwp"
    dice: ClassVar[Mapping[str, int]] = {nerve.SHOCK: 100}

    @on
    def may_be_shaken_off(self, now: TurnEnded) -> None:
        scene, owner = now.scene, now.owner
        if nerve.shocks_of(scene, owner) and not nerve.has_tested(scene[owner], nerve.SHOCK):
            nerve.roll_in_the_turn(scene, owner, nerve.SHOCK)
