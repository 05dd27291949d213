"""Abilities that change how far one goes, and how."""

from collections.abc import Mapping

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did
from wfrp_tracker.rules.abilities.ability import Ability, Use
from wfrp_tracker.rules.abilities.kinds import Stance, Usable, takes_on
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.choice import AbilityChoice
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp.abilities.entries import stance, talent, trait
from wfrp_tracker.rules.wfrp.abilities.kinds import Talent
from wfrp_tracker.rules.wfrp.condition_table import BROKEN
from wfrp_tracker.rules.wfrp.data import RANGES
from wfrp_tracker.rules.wfrp.movement import SPRINT
from wfrp_tracker.rules.wfrp.situation import DARK


@trait("Stride", "Runs half as far again.")
class Stride(Ability):
    def paces(self, movement: int) -> Mapping[str, int]:
        return {"run": 6 * movement}


@trait("Bounce", "Runs and charges with twice its Movement.")
class Bounce(Ability):
    def paces(self, movement: int) -> Mapping[str, int]:
        return {"run": 8 * movement}


@talent("Sprinter", "+1 Movement when running. Tests: Athletics to sprint.")
class Sprinter(Talent):
    def lists(self, test: Test) -> bool:
        return test.about == SPRINT

    def paces(self, movement: int) -> Mapping[str, int]:
        return {"run": 4 * (movement + 1)}


@talent("Flee!", "+1 Movement when fleeing. Tests: Athletics while Broken.")
class Flee(Talent):
    def lists(self, test: Test) -> bool:
        return test.family == "Athletics" and BROKEN in test.scene[test.who].conditions

    def paces(self, movement: int) -> Mapping[str, int]:
        return {"flee": 4 * (movement + 1)}


@stance("flying", "Its shots are at −20, and shots at it are a range band further.")
class Flying(Stance):
    def testing(self, test: Test) -> None:
        if test.shooting:
            test.add(self, -20)

    def tested_against(self, test: Test) -> None:
        bands = sorted((*RANGES.values(), 0), reverse=True)
        now = sum(RANGES.get(each, 0) for each in test.words)
        if test.shooting and (further := bands[bands.index(now) + 1 :]):
            test.add(self, further[0] - now)


@trait(
    "Flight",
    "Flies that many yards; “use” takes off and lands. In the air its shots are at −20, and"
    " shots at it a range band further.",
)
class Flight(Usable):
    rolls = False

    def paces(self, movement: int) -> Mapping[str, int]:
        return {"fly": self.rating} if self.rating else {}

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        return [AbilityChoice("Land" if Flying.name in owner.marks else "Take off")]

    def use(self, use: Use) -> None:
        if Flying.name in use.scene[use.who].marks:
            use.scene.mark(use.who, Flying.name, 0)
            use.scene.emit(Did(use.who, "land"))
        else:
            takes_on(use.scene, use.who, Flying)


@trait("Dark Vision", "Sees in any darkness: no penalty for “dark”.")
class DarkVision(Ability):
    def testing(self, test: Test) -> None:
        test.waive(self, DARK)
