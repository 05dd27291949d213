"""The traits and the talent that change a pace. Printed figures have them counted already."""

from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.games.dark_heresy.rules import conditions
from wfrp_tracker.games.dark_heresy.rules.ability_registry import talent, trait
from wfrp_tracker.games.dark_heresy.rules.conditions import FATIGUE
from wfrp_tracker.games.dark_heresy.rules.movement import PACES, Paces, Travelled, move_rates


class MultipliesPaces(Ability):
    factor: ClassVar[float]

    @on
    def multiplies(self, paces: Paces) -> None:
        paces.factor *= self.factor


@trait("Quadruped", "Twice the Agility Bonus for moving.")
class Quadruped(MultipliesPaces):
    factor = 2


@trait("Crawler", "Half the Agility Bonus for moving.")
class Crawler(MultipliesPaces):
    factor = 0.5


@trait("Unnatural Speed", "Moves twice as far.")
class UnnaturalSpeed(MultipliesPaces):
    factor = 2


@talent("Sprint", "A full move gains AgB, and a Run doubles. Used two turns running, 1 Fatigue.")
class Sprint(Ability):
    _MULTIPLES: ClassVar[dict[str, int]] = {"full": 3, "run": 12}
    _LAST_USED = "sprinted in round"

    @on
    def goes_further(self, paces: Paces) -> None:
        paces.multiples |= self._MULTIPLES

    @on
    def tires(self, moved: Travelled) -> None:
        scene, owner, pace = moved.scene, moved.owner, moved.pace
        rates, this_round = move_rates(scene, owner), scene.encounter.round
        if not (rates and pace in self._MULTIPLES):
            return
        if moved.metres > rates[pace] * PACES[pace] / self._MULTIPLES[pace]:
            last_used = memory.recall(scene[owner], "fight", self._LAST_USED)
            if last_used and last_used == this_round - 1:
                conditions.gain(scene, owner, FATIGUE, 1, self.name)
            memory.remember(scene, owner, "fight", self._LAST_USED, this_round)
