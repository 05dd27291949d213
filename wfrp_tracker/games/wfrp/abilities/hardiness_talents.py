"""Talents for standing up to harm, keeping one's wits, and patching others up."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import on
from wfrp_tracker.engine.abilities.kinds import Usable, Use
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.choice import AbilityChoice
from wfrp_tracker.engine.combat.combatant_state import GainingACondition
from wfrp_tracker.engine.combat.d100 import Attempt
from wfrp_tracker.engine.combat.damage import IncomingBlow
from wfrp_tracker.engine.rulebook import STUNNED, SURPRISED
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.building_blocks import (
    Talent,
    names_in,
    passes,
    roll_one_plus_sl,
)
from wfrp_tracker.games.wfrp.rules import conditions
from wfrp_tracker.games.wfrp.rules.ability_registry import talent
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING
from wfrp_tracker.games.wfrp.rules.data import BANDAGING
from wfrp_tracker.games.wfrp.rules.fight import InitiativeBonus
from wfrp_tracker.games.wfrp.rules.fortune import ONCE_A_SESSION, Refilling
from wfrp_tracker.games.wfrp.rules.healing import CanOperate
from wfrp_tracker.games.wfrp.rules.skill_tests import make_test
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.text import singular, squash


@talent("Robust", "Damage, Ablaze and falls cost 1 Wound fewer a level, but still 1 at least.")
class Robust(Talent):
    @on
    def reduces_damage(self, incoming: IncomingBlow) -> None:
        incoming.blow.soak(self, self.level)


@talent("Combat Reflexes", "+10 Initiative a level, for the order.")
class CombatReflexes(Talent):
    @on
    def acts_sooner(self, bonus: InitiativeBonus) -> None:
        bonus.points += 10 * self.level


@talent("Implacable", "Ignores 1 Bleeding a level.")
class Implacable(Talent):
    @on
    def ignores_bleeding(self, ignored: conditions.StacksIgnored) -> None:
        if ignored.of == BLEEDING and self.level:
            ignored.terms += ((self.name, -self.level),)


@talent("Luck", "Fortune refills to Fate, and 1 more a level.")
class Luck(Talent):
    @on
    def refills_further(self, refilling: Refilling) -> None:
        if refilling.point == "fortune":
            refilling.up_to += self.level


@talent("Strong-minded", "Resolve refills to Resilience, and 1 more a level.")
class StrongMinded(Talent):
    @on
    def refills_further(self, refilling: Refilling) -> None:
        if refilling.point == "resolve":
            refilling.up_to += self.level


@talent(
    "Resistance",
    "Passes the first Test against that threat, with TB as its SL, until “refill”. Tests: all"
    " against it.",
)
class Resistance(Talent, Usable):
    several = True

    def is_one_of_its_tests(self, test: Test) -> bool:
        threats = (singular(each) for each in names_in(self.detail))
        return any(squash(test.about).startswith(each) for each in threats)

    @on
    def passes_once(self, test: Test) -> None:
        owner = test.scene[test.who]
        used = f"{ONCE_A_SESSION}{self.name} ({self.detail})"
        if self.is_one_of_its_tests(test) and not memory.recall(owner, "session", used):
            toughness = stats_of(test.scene, test.who).bonus("t") or 0
            test.pass_automatically(self, toughness, uses_up=memory.mark_for("session", used))

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        """Offer nothing on the turn bar, since only the GM knows when the threat comes."""
        return []

    def use(self, use: Use) -> None:
        """Roll Endurance against its threat, when that is one that the GM has brought in."""
        make_test(use.scene, Attempt(use.who, "Endurance", use.modifiers), self.detail)


@talent(
    "Iron Jaw",
    "On gaining Stunned, a passed Endurance Test takes off 1 + SL stacks. Tests: Endurance"
    " against Stunned.",
)
class IronJaw(Talent):
    dice: ClassVar[Mapping[str, int]] = {"ironjaw": 100}

    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.family == "Endurance" and test.about == STUNNED

    @on
    def shakes_off_stunned(self, gaining: GainingACondition) -> None:
        if gaining.condition != STUNNED:
            return
        scene, owner = gaining.scene, gaining.owner
        most = roll_one_plus_sl(scene, self, owner, "Endurance", about=STUNNED)
        if shaken := min(gaining.stacks, most):
            scene.emit(Did(owner, "shakes off", shaken, STUNNED.title()))
            gaining.resisted += shaken


class AvoidsSurprise(Talent):
    """A talent by which a passed Test of its `skill` keeps off Surprised."""

    skill = ""

    @on
    def may_avoid_surprise(self, gaining: GainingACondition) -> None:
        scene, owner = gaining.scene, gaining.owner
        if gaining.condition == SURPRISED and passes(scene, self, owner, self.skill):
            scene.emit(Did(owner, "not surprised", thing=self.name))
            gaining.resisted += gaining.stacks


@talent("Combat Aware", "A passed Perception Test avoids Surprised. Tests: Perception in melee.")
class CombatAware(AvoidsSurprise):
    skill = "Perception"
    dice: ClassVar[Mapping[str, int]] = {"combataware": 100}

    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.family == self.skill and bool(test.scene[test.who].engaged)


@talent("Sixth Sense", "A passed Intuition Test avoids Surprised. Tests: that one.")
class SixthSense(AvoidsSurprise):
    skill = "Intuition"
    dice: ClassVar[Mapping[str, int]] = {"sixthsense": 100}


@talent("Strong Back", "+1 SL a level on an Opposed Strength Test. Tests: Row and Swim.")
class StrongBack(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.family in ("Row", "Swim")

    @on
    def helps_opposed_strength(self, test: Test) -> None:
        if test.skill == "s" and test.against:
            test.add_sl(self, self.level)


@talent(
    "Field Dressing",
    "With the word “bandages”, a failed Heal Test is reversed, for +1 SL at most. Tests: Heal"
    " in a fight.",
)
class FieldDressing(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.family == "Heal" and test.scene.encounter.under_way

    @on
    def reverses_a_failure(self, test: Test) -> None:
        if test.about == BANDAGING and test.family == "Heal":
            test.reversed_by, test.most_if_reversed = self.name, 1


@talent("Surgery", "Can operate, with “surgery”, so that an amputation no longer blocks a Wound.")
class Surgery(CanOperate): ...
