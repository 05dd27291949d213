"""What a fighter takes on for a while, what a Condition brings, and what a table's row lends."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Counted, sum_of
from wfrp_tracker.rules.abilities.blow import FIRE, Blow
from wfrp_tracker.rules.abilities.kinds import Stance
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.dark_heresy import injury, nerve
from wfrp_tracker.rules.dark_heresy.actions import COVER, hidden_by_cover
from wfrp_tracker.rules.dark_heresy.attack import GUARDED, OVERWATCH
from wfrp_tracker.rules.dark_heresy.basic_actions import DEFENDING, DELAYING
from wfrp_tracker.rules.dark_heresy.data import CIRCUMSTANCES, ON_FIRE, PINNED
from wfrp_tracker.rules.dark_heresy.entry import Entry, stance, trait
from wfrp_tracker.rules.scene import Scene


@stance(
    COVER,
    "Its AP come off a shot that lands where it hides them. One that gets through takes 1 off.",
)
class Cover(Entry):
    rated = True

    def tag(self, owner: Combatant) -> str:
        return f"cover {self.level}"

    def taking_damage(self, blow: Blow) -> None:
        is_a_shot = blow.weapon and blow.weapon.ranged and FIRE not in blow.kinds
        is_hidden = blow.location in hidden_by_cover(blow.scene[blow.target])
        if is_a_shot and is_hidden and blow.by != blow.target:
            blow.cover = self.level

    def before_taking(self, blow: Blow) -> None:
        if blow.cover and sum_of(blow.damage) > blow.cover - sum_of(blow.armour_ignored):
            blow.scene.mark(blow.target, COVER, self.level - 1)
            blow.scene.emit(Counted(blow.target, "Cover", self.level, self.level - 1))


@stance(DEFENDING, "Melee at them is −20 until their next turn.")
class Defending(Stance):
    ends_as_the_turn_comes = True

    def tested_against(self, test: Test) -> None:
        if test.in_melee:
            test.add(self, -20)


@stance(GUARDED, "+10 to Dodge and Parry until they next act.")
class Guarded(Stance, Entry):
    ends_with_an_action = True

    def testing(self, test: Test) -> None:
        if test.defending:
            test.add(self, 10)


@stance(OVERWATCH, "May fire one full-auto burst out of turn.")
class Watching(Stance, Entry):
    ends_with_an_action = ends_with_a_reaction = True


@stance(DELAYING, "Has a half action to take before their next turn.")
class Delaying(Stance, Entry):
    ends_as_the_turn_comes = ends_with_an_action = True


@stance("Pinned", "")
class Pinned(Entry):
    comes_with_holding, most_half_actions = PINNED, 1
    dice: ClassVar[Mapping[str, int]] = {"pinning": 100}

    def condition_gained(self, scene: Scene, owner: str, condition: str, stacks: int) -> None:
        if condition == PINNED:
            nerve.note_a_shot(scene, owner)

    def engaged(self, scene: Scene, owner: str) -> None:
        injury.shed(scene, owner, PINNED, 1, "Engaged")

    def turn_ended(self, scene: Scene, owner: str) -> None:
        if not nerve.has_tested(scene[owner], PINNED):
            nerve.roll_in_the_turn(scene, owner, PINNED)


@stance("On Fire", "")
class OnFire(Entry):
    comes_with_holding = ON_FIRE

    def turn_started(self, scene: Scene, owner: str) -> None:
        line = f"roll {scene.encounter.word_for(owner)} fire"
        scene.offer(owner, "is On Fire, and must pass Willpower or lose the turn", line)


@trait("Down to a Half Action", "One half action a turn. A table's row gives it, as “half”.")
class HalfAction(Entry):
    lent_by_tag, most_half_actions = "half", 1


@trait("Unable to Act", "No actions. A table's row gives it, as “idle”.")
class Idle(Entry):
    lent_by_tag, most_half_actions = "idle", 0


@trait("Down to Half Speed", "Half movement. A table's row gives it, as “halfmove”.")
class HalfMove(Entry):
    lent_by_tag, halves_movement = "halfmove", True


@trait("Unable to See", "Attacks as in darkness. A table's row gives it, as “blind”.")
class Blind(Entry):
    lent_by_tag = "blind"

    def testing(self, test: Test) -> None:
        if test.attacking and "dark" not in test.words:
            test.add(
                self, CIRCUMSTANCES["dark"].ranged if test.shooting else CIRCUMSTANCES["dark"].melee
            )


@trait("In Flight", "Must run from what it fears. A table's row gives it, as “flees”.")
class InFlight(Entry):
    lent_by_tag, state = "flees", "reminder"


@trait("In Shock", "Passed WP at its turn's end ends the effect that gives it, as “untilwp”.")
class InShock(Entry):
    lent_by_tag = "untilwp"
    dice: ClassVar[Mapping[str, int]] = {nerve.SHOCK: 100}

    def turn_ended(self, scene: Scene, owner: str) -> None:
        if nerve.shocks_of(scene, owner) and not nerve.has_tested(scene[owner], nerve.SHOCK):
            nerve.roll_in_the_turn(scene, owner, nerve.SHOCK)
