"""Abilities that cause Fear and Terror, and those that withstand Psychology."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.stat_changes import TRAIT
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.abilities.triggers import TurnEnded
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.combatant_state import give_effect
from wfrp_tracker.engine.combat.d100 import CausesFear, FacingPsychology, difficulty_modifier
from wfrp_tracker.engine.rulebook import UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.shared.tactics import LeftToTheGM
from wfrp_tracker.games.wfrp.abilities.building_blocks import (
    Talent,
    belongs_to,
    names_in,
    roll_one_plus_sl,
)
from wfrp_tracker.games.wfrp.rules import advantage, conditions, psychology
from wfrp_tracker.games.wfrp.rules.ability_registry import talent, trait
from wfrp_tracker.games.wfrp.rules.condition_table import BROKEN
from wfrp_tracker.games.wfrp.rules.psychology import MeetingFoes
from wfrp_tracker.games.wfrp.rules.skill_tests import roll_forced_test
from wfrp_tracker.model.encounter import Effect

# How a Fearless character's one Test against a group went, as it is remembered for the fight.
_PASSED, _FAILED = 1, -1


@trait(
    "Fear",
    "Causes Fear: the sheet lists who must test, and to charge it takes a passed Cool Test"
    " (Core rules).",
)
class Fear(CausesFear):
    rated = True
    dice: ClassVar[Mapping[str, int]] = {psychology.APPROACH: 100}


@trait("Terror", "Causes Terror: the sheet lists who must test (Core rules).")
class Terror(psychology.CausesTerror):
    rated = True


@talent(
    "Frightening", "Causes Fear 1 a level, at will: the sheet lists who must test (Core rules)."
)
class Frightening(Fear): ...


@trait("Afraid", "That group causes it Fear 0, until one Cool Test passes (Core rules).")
class Afraid(LeftToTheGM):
    several = True

    @on
    def offers_the_test(self, meeting: MeetingFoes) -> None:
        scene, owner = meeting.scene, meeting.owner
        word_for = scene.encounter.word_for
        for foe in meeting.foes:
            if any(belongs_to(scene[foe], group) for group in names_in(self.detail)):
                line = f"fear {word_for(owner)} 0 from {word_for(foe)}"
                scene.offer(owner, f"is {self.name} of {self.detail}", line)
                return


@trait(
    "Immunity to Psychology",
    "Ignores Fear, Terror and all other Psychology.",
    "Immune to Psychology",
)
class ImmunityToPsychology(Ability):
    @on
    def ignores_psychology(self, facing: FacingPsychology) -> None:
        facing.is_ignored = True


@trait("Belligerent", "Ignores Psychology while it has more Advantage than its foe.")
class Belligerent(Ability):
    @on
    def ignores_it_while_ahead(self, facing: FacingPsychology) -> None:
        scene, owner = facing.scene, facing.owner
        foes = [facing.source] if facing.source in scene.everyone else scene[owner].engaged
        best = max((advantage.held_by(scene, each) for each in foes), default=0)
        facing.is_ignored |= advantage.held_by(scene, owner) > best


@talent(
    "Fearless",
    "One passed Average Cool Test ignores that group's Fear and Terror. Tests: Cool against those.",
)
class Fearless(Talent):
    several = True
    dice: ClassVar[Mapping[str, int]] = {"fearless": 100}

    @property
    def _full_name(self) -> str:
        """The name under which the result of its one Test is remembered."""
        return f"{self.name} ({self.detail})"

    def _covers(self, scene: Scene, source: str) -> bool:
        """Whether that source of Fear is of its group. With no group given, everyone is."""
        groups = names_in(self.detail) or ["everything"]
        return source in scene.everyone and any(belongs_to(scene[source], each) for each in groups)

    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.family == "Cool" and self._covers(test.scene, test.against)

    @on
    def ignores_what_was_braved(self, facing: FacingPsychology) -> None:
        tried = memory.recall(facing.scene[facing.owner], "fight", self._full_name)
        if tried == _PASSED and facing.kind and self._covers(facing.scene, facing.source):
            facing.is_ignored = True

    @on
    def tests_once(self, dread: psychology.FacingDread) -> None:
        scene, owner, source = dread.scene, dread.owner, dread.source
        has_tried = memory.recall(scene[owner], "fight", self._full_name)
        if has_tried or not self._covers(scene, source):
            return
        target = psychology.cool_target(
            scene, owner, self.name, source, difficulty_modifier("average")
        )
        result = roll_forced_test(scene, target, self.name)
        passed = bool(result and result.success)
        memory.remember(scene, owner, "fight", self._full_name, _PASSED if passed else _FAILED)
        dread.is_braved |= passed


@talent(
    "Stout-hearted", "Also tests Cool against Broken as its turn ends. Tests: Cool against Broken."
)
class StoutHearted(Talent):
    dice: ClassVar[Mapping[str, int]] = {"stouthearted": 100}

    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.family == "Cool" and test.about == BROKEN

    @on
    def rallies(self, now: TurnEnded) -> None:
        scene, owner = now.scene, now.owner
        held = scene[owner].conditions
        if BROKEN in held and UNCONSCIOUS not in held and not scene[owner].engaged:
            stacks = roll_one_plus_sl(scene, self, owner, "Cool", about=BROKEN)
            conditions.shed(scene, owner, BROKEN, stacks, self.name)


@trait("Cold-blooded", "A failed Willpower or Cool Test is reversed, if that passes.")
class ColdBlooded(Ability):
    @on
    def reverses_a_failure(self, test: Test) -> None:
        if test.family in ("wp", "Cool"):
            test.reversed_by = self.name


class SteelOneself(ForEach, kind="wfrp.steel"):
    """Spend Resolve to ignore Psychology, or the effects of Critical Wounds, for a while."""

    against: Literal["psychology", "criticals"]

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        scene.spend(handle, "resolve", f"against {self.against.title()}")
        if self.against == "psychology":
            effect = Effect("Unshaken", 2, changes=((TRAIT + ImmunityToPsychology.name, 0),))
        else:
            effect = Effect("ignores Critical Wounds", 1, changes=((f"{TRAIT}Painless", 0),))
        give_effect(scene, handle, effect)
