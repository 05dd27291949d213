"""Abilities that change how far one goes, and how."""

from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.kinds import Stance, Usable, Use, take_stance
from wfrp_tracker.engine.abilities.test import OpposingTest, Test
from wfrp_tracker.engine.choice import AbilityChoice
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.kinds import Talent
from wfrp_tracker.games.wfrp.rules.condition_table import BROKEN
from wfrp_tracker.games.wfrp.rules.data import RANGES
from wfrp_tracker.games.wfrp.rules.entries import stance, talent, trait
from wfrp_tracker.games.wfrp.rules.movement import SPRINT, Paces
from wfrp_tracker.games.wfrp.rules.situation import DARK
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did


@trait("Stride", "Runs half as far again.")
class Stride(Ability):
    @on
    def runs_further(self, paces: Paces) -> None:
        paces.at_least("run", 6 * paces.movement)


@trait("Bounce", "Runs and charges with twice its Movement.")
class Bounce(Ability):
    @on
    def runs_further(self, paces: Paces) -> None:
        paces.at_least("run", 8 * paces.movement)


@talent("Sprinter", "+1 Movement when running. Tests: Athletics to sprint.")
class Sprinter(Talent):
    def lists(self, test: Test) -> bool:
        return test.about == SPRINT

    @on
    def runs_further(self, paces: Paces) -> None:
        paces.at_least("run", 4 * (paces.movement + 1))


@talent("Flee!", "+1 Movement when fleeing. Tests: Athletics while Broken.")
class Flee(Talent):
    def lists(self, test: Test) -> bool:
        return test.family == "Athletics" and BROKEN in test.scene[test.who].conditions

    @on
    def flees_further(self, paces: Paces) -> None:
        paces.at_least("flee", 4 * (paces.movement + 1))


@stance("flying", "Its shots are at −20, and shots at it are a range band further.")
class Flying(Stance):
    @on
    def modifies_tests(self, test: Test) -> None:
        if test.shooting:
            test.add(self, -20)

    @on
    def modifies_opposing_tests(self, opposing: OpposingTest) -> None:
        test = opposing.test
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

    @on
    def flies(self, paces: Paces) -> None:
        if self.rating:
            paces.at_least("fly", self.rating)

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        return [AbilityChoice("Land" if Flying.name in owner.marks else "Take off")]

    def use(self, use: Use) -> None:
        if Flying.name in use.scene[use.who].marks:
            use.scene.mark(use.who, Flying.name, 0)
            use.scene.emit(Did(use.who, "land"))
        else:
            take_stance(use.scene, use.who, Flying)


@trait("Dark Vision", "Sees in any darkness: no penalty for “dark”.")
class DarkVision(Ability):
    @on
    def modifies_tests(self, test: Test) -> None:
        test.waive(self, DARK)
