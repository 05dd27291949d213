"""Abilities for running, flying, riding, falling, and finding one's way in the dark."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.kinds import Stance, Usable, Use, take_stance
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.abilities.test import OpposingTest, Test
from wfrp_tracker.engine.choice import AbilityChoice
from wfrp_tracker.engine.combat.combatant_state import ConditionGained
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.rulebook import PRONE
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.building_blocks import Talent, roll_one_plus_sl
from wfrp_tracker.games.wfrp.rules import conditions
from wfrp_tracker.games.wfrp.rules.ability_registry import stance, talent, trait
from wfrp_tracker.games.wfrp.rules.condition_table import BROKEN
from wfrp_tracker.games.wfrp.rules.data import RANGES
from wfrp_tracker.games.wfrp.rules.movement import SPRINT, Paces
from wfrp_tracker.games.wfrp.rules.riding_and_falling import Falling
from wfrp_tracker.games.wfrp.rules.situation import DARK
from wfrp_tracker.games.wfrp.rules.skill_tests import roll_forced_test, target_for
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did


@trait("Stride", "Runs half as far again.")
class Stride(Ability):
    @on
    def runs_further(self, paces: Paces) -> None:
        paces.factor *= 1.5


@trait("Bounce", "Runs and charges with twice its Movement.")
class Bounce(Ability):
    @on
    def runs_further(self, paces: Paces) -> None:
        paces.factor *= 2


@talent("Sprinter", "+1 Movement when running. Tests: Athletics to sprint.")
class Sprinter(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.about == SPRINT

    @on
    def runs_further(self, paces: Paces) -> None:
        paces.more_movement += 1


@talent("Flee!", "+1 Movement when fleeing. Tests: Athletics while Broken.")
class Flee(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.family == "Athletics" and BROKEN in test.scene[test.who].conditions

    @on
    def flees_further(self, paces: Paces) -> None:
        if paces.is_fleeing:
            paces.more_movement += 1


@stance("flying", "Its shots are at −20, and shots at it are a range band further.")
class Flying(Stance):
    @on
    def hampers_its_shots(self, test: Test) -> None:
        if test.shooting:
            test.add(self, -20)

    @on
    def is_a_range_band_further(self, opposing: OpposingTest) -> None:
        test = opposing.test
        # Each band is known here by its modifier, which is 0 for the ordinary one.
        band = sum(RANGES.get(word, 0) for word in test.words)
        further = [each for each in (*RANGES.values(), 0) if each < band]
        if test.shooting and further:
            test.add(self, max(further) - band)


@trait(
    "Flight",
    "Flies that many yards; “use” takes off and lands. In the air its shots are at −20, and"
    " shots at it a range band further.",
)
class Flight(Usable):
    rolls = False

    @on
    def flies(self, paces: Paces) -> None:
        paces.fly = self.rating or 0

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
    def waives_the_penalty(self, test: Test) -> None:
        test.waive(self, DARK)


@talent(
    "Trick Riding", "No penalty to Dodge in the saddle. Tests: Ride, and that Dodge.", "Trick Rider"
)
class TrickRiding(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        is_mounted = bool(test.scene[test.who].mount)
        return test.family == "Ride" or (test.family == "Dodge" and is_mounted)

    @on
    def waives_the_penalty(self, test: Test) -> None:
        test.waive(self, "mounted")


@talent(
    "Roughrider",
    "Even a Skittish mount takes its own Action. Tests: Ride in a fight.",
    "Rough Rider",
)
class Roughrider(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.family == "Ride" and test.scene.encounter.under_way


@talent(
    "Jump Up",
    "On being knocked Prone, a passed Athletics Test stands at once: −10 for each 10 that the"
    " blow's Strength tops its Toughness.",
)
class JumpUp(Ability):
    dice: ClassVar[Mapping[str, int]] = {"jumpup": 100}

    @on
    def springs_up(self, gained: ConditionGained) -> None:
        scene, owner = gained.scene, gained.owner
        is_able = scene[owner].wounds != 0 and can_be_engaged(scene[owner])
        if gained.condition != PRONE or not is_able:
            return
        # Whoever's ability is acting just now is the one who knocked them down.
        dealer = next((who for who, _ in reversed(scene.acting) if who != owner), "")
        strength = stats_of(scene, dealer).scores.get("s") if dealer else None
        toughness = stats_of(scene, owner).scores.get("t")
        modifier = int((toughness - strength) / 10) * 10 if strength and toughness else 0
        situation = (("the blow", modifier),) if modifier else ()
        result = roll_forced_test(
            scene, target_for(scene, owner, "Athletics", situation), self.name
        )
        if result and result.success:
            conditions.shed(scene, owner, PRONE, 1, self.name)


@talent("Catfall", "A passed Athletics Test takes 1 + SL yards off any fall. Tests: that one.")
class Catfall(Talent):
    dice: ClassVar[Mapping[str, int]] = {"catfall": 100}

    @on
    def breaks_the_fall(self, falling: Falling) -> None:
        falling.yards -= roll_one_plus_sl(falling.scene, self, falling.owner, "Athletics")
