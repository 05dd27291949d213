"""What a fighter takes on with an Action, or buys from the pool."""

from wfrp_tracker.engine.abilities.ability import on
from wfrp_tracker.engine.abilities.kinds import Badges, Stance
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.games.wfrp.rules.data import AIMING, DEFENDING, EFFORT, MODIFIERS
from wfrp_tracker.games.wfrp.rules.entries import stance


@stance(AIMING, "A bonus to the next attack, if it is a shot.")
class Aiming(Stance):
    @on
    def modifies_tests(self, test: Test) -> None:
        if test.shooting:
            test.add(self, MODIFIERS[AIMING])


@stance(DEFENDING, "A bonus to defend, until their next turn.")
class Defending(Stance):
    ends_as_the_turn_comes = True

    def shows_on_the_row(self, badges: Badges) -> None:
        badges.words.append("defending")

    @on
    def modifies_tests(self, test: Test) -> None:
        if test.defending:
            test.add(self, MODIFIERS[DEFENDING])


@stance(EFFORT, "What was bought, on their next Test.")
class Effort(Stance):
    rated = True

    def shows_on_the_row(self, badges: Badges) -> None:
        badges.words.append("effort")

    @on
    def modifies_tests(self, test: Test) -> None:
        test.add_beyond_limits(self, self.level)
