"""What a fighter takes on with an Action, or buys from the pool."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.rules.abilities.ability import Ability
from wfrp_tracker.rules.abilities.kinds import Stance
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.wfrp.abilities.entries import stance
from wfrp_tracker.rules.wfrp.data import AIMING, DEFENDING, EFFORT, MODIFIERS


@stance(AIMING, "A bonus to the next attack, if it is a shot.")
class Aiming(Stance):
    def testing(self, test: Test) -> None:
        if test.shooting:
            test.add(self, MODIFIERS[AIMING])


@stance(DEFENDING, "A bonus to defend, until their next turn.")
class Defending(Ability):
    ends_as_the_turn_comes = True

    def tag(self, owner: Combatant) -> str:
        return "defending"

    def testing(self, test: Test) -> None:
        if test.defending:
            test.add(self, MODIFIERS[DEFENDING])


@stance(EFFORT, "What was bought, on their next Test.")
class Effort(Ability):
    rated = True

    def tag(self, owner: Combatant) -> str:
        return "effort"

    def testing(self, test: Test) -> None:
        test.add_beyond_limits(self, self.level)
