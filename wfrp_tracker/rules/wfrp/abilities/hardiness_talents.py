"""Talents for standing up to harm, and for keeping one's wits."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.text import singular, squash
from wfrp_tracker.rules import memory
from wfrp_tracker.rules.abilities.ability import Ability, Use
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.kinds import Usable
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.choice import AbilityChoice
from wfrp_tracker.rules.d100 import Attempt
from wfrp_tracker.rules.engagement import can_be_engaged
from wfrp_tracker.rules.rulebook import PRONE, STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import conditions
from wfrp_tracker.rules.wfrp.abilities.entries import talent
from wfrp_tracker.rules.wfrp.abilities.kinds import Talent, groups_in, passes, taken_off
from wfrp_tracker.rules.wfrp.condition_table import BLEEDING, BROKEN
from wfrp_tracker.rules.wfrp.data import BANDAGING
from wfrp_tracker.rules.wfrp.fortune import ONCE_A_SESSION
from wfrp_tracker.rules.wfrp.skill_tests import called_for, make_test, target_for


@talent("Robust", "Damage, Ablaze and falls cost 1 Wound fewer a level, but still 1 at least.")
class Robust(Talent):
    def taking_damage(self, blow: Blow) -> None:
        blow.soak(self, self.level)


@talent("Combat Reflexes", "+10 Initiative a level, for the order.")
class CombatReflexes(Talent):
    def initiative(self) -> int:
        return 10 * self.level


@talent("Implacable", "Ignores 1 Bleeding a level.")
class Implacable(Talent):
    def stacks_ignored(self, condition: str) -> int:
        return self.level if condition == BLEEDING else 0


@talent("Luck", "Fortune refills to Fate, and 1 more a level.")
class Luck(Talent):
    def refill(self, point: str) -> int:
        return self.level if point == "fortune" else 0


@talent("Strong-minded", "Resolve refills to Resilience, and 1 more a level.")
class StrongMinded(Talent):
    def refill(self, point: str) -> int:
        return self.level if point == "resolve" else 0


@talent(
    "Resistance",
    "Passes the first Test against that threat, with TB as its SL, until “refill”. Tests: all"
    " against it.",
)
class Resistance(Talent, Usable):
    several = True

    def lists(self, test: Test) -> bool:
        threats = (singular(each) for each in groups_in(self.detail))
        return any(squash(test.about).startswith(each) for each in threats)

    def testing(self, test: Test) -> None:
        owner, used = test.scene[test.who], f"{ONCE_A_SESSION}{self.name} ({self.detail})"
        if self.lists(test) and not memory.recall(owner, "session", used):
            toughness = numbers_of(test.scene, test.who).bonus("t") or 0
            test.auto_pass = self.name, toughness, memory.mark_for("session", used)
        super().testing(test)

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        return []

    def use(self, use: Use) -> None:
        """For a threat of the GM's own."""
        make_test(use.scene, Attempt(use.who, "Endurance", use.modifiers), self.detail)


@talent(
    "Iron Jaw",
    "On gaining Stunned, a passed Endurance Test takes off 1 + SL stacks. Tests: Endurance"
    " against Stunned.",
)
class IronJaw(Talent):
    dice: ClassVar[Mapping[str, int]] = {"ironjaw": 100}

    def lists(self, test: Test) -> bool:
        return test.family == "Endurance" and test.about == STUNNED

    def resists(self, scene: Scene, owner: str, condition: str, stacks: int) -> int:
        if condition != STUNNED:
            return 0
        if shaken := min(stacks, taken_off(scene, self, owner, "Endurance", about=STUNNED)):
            scene.emit(Did(owner, "shakes off", shaken, STUNNED.title()))
        return shaken


class Alert(Talent):
    skill = ""

    def resists(self, scene: Scene, owner: str, condition: str, stacks: int) -> int:
        if condition != SURPRISED or not passes(scene, self, owner, self.skill):
            return 0
        scene.emit(Did(owner, "not surprised", thing=self.name))
        return stacks


@talent("Combat Aware", "A passed Perception Test avoids Surprised. Tests: Perception in melee.")
class CombatAware(Alert):
    skill = "Perception"
    dice: ClassVar[Mapping[str, int]] = {"combataware": 100}

    def lists(self, test: Test) -> bool:
        return test.family == self.skill and bool(test.scene[test.who].engaged)


@talent("Sixth Sense", "A passed Intuition Test avoids Surprised. Tests: that one.")
class SixthSense(Alert):
    skill = "Intuition"
    dice: ClassVar[Mapping[str, int]] = {"sixthsense": 100}


@talent(
    "Stout-hearted", "Also tests Cool against Broken as its turn ends. Tests: Cool against Broken."
)
class StoutHearted(Talent):
    dice: ClassVar[Mapping[str, int]] = {"stouthearted": 100}

    def lists(self, test: Test) -> bool:
        return test.family == "Cool" and test.about == BROKEN

    def turn_ended(self, scene: Scene, owner: str) -> None:
        held = scene[owner].conditions
        if BROKEN in held and UNCONSCIOUS not in held and not scene[owner].engaged:
            stacks = taken_off(scene, self, owner, "Cool", about=BROKEN)
            conditions.shed(scene, owner, BROKEN, stacks, self.name)


@talent(
    "Jump Up",
    "On being knocked Prone, a passed Athletics Test stands at once: −10 for each 10 that the"
    " blow's Strength tops its Toughness.",
)
class JumpUp(Ability):
    dice: ClassVar[Mapping[str, int]] = {"jumpup": 100}

    def condition_gained(self, scene: Scene, owner: str, condition: str, stacks: int) -> None:
        if condition != PRONE or scene[owner].wounds == 0 or not can_be_engaged(scene[owner]):
            return
        dealer = next((who for who, _ in reversed(scene.acting) if who != owner), "")
        strength = numbers_of(scene, dealer).scores.get("s") if dealer else None
        toughness = numbers_of(scene, owner).scores.get("t")
        gap = int((toughness - strength) / 10) * 10 if strength and toughness else 0
        target = target_for(scene, owner, "Athletics", (("the blow", gap),) if gap else ())
        if (result := called_for(scene, target, self.name)) and result.success:
            conditions.shed(scene, owner, PRONE, 1, self.name)


@talent("Catfall", "A passed Athletics Test takes 1 + SL yards off any fall. Tests: that one.")
class Catfall(Talent):
    dice: ClassVar[Mapping[str, int]] = {"catfall": 100}

    def breaks_a_fall(self, scene: Scene, owner: str) -> int:
        return taken_off(scene, self, owner, "Athletics")


@talent("Strong Back", "+1 SL a level on an Opposed Strength Test. Tests: Row and Swim.")
class StrongBack(Talent):
    def lists(self, test: Test) -> bool:
        return test.family in ("Row", "Swim")

    def testing(self, test: Test) -> None:
        super().testing(test)
        if test.skill == "s" and test.against:
            test.add_sl(self, self.level)


@talent(
    "Field Dressing",
    "With the word “bandages”, a failed Heal Test is reversed, for +1 SL at most. Tests: Heal"
    " in a fight.",
)
class FieldDressing(Talent):
    def lists(self, test: Test) -> bool:
        return test.family == "Heal" and test.scene.encounter.under_way

    def testing(self, test: Test) -> None:
        super().testing(test)
        if test.about == BANDAGING and test.family == "Heal":
            test.reversed_by, test.most_if_reversed = self.name, 1


@talent("Surgery", "Can operate, with “surgery”, so that an amputation no longer blocks a Wound.")
class Surgeon(Ability):
    is_a_surgeon = True
