"""Abilities that cause Fear and Terror, or withstand them."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.stat_changes import TRAIT
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.combatant_state import give_effect
from wfrp_tracker.engine.combat.d100 import CausesFear, FacingPsychology, difficulty_modifier
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.shared.tactics import LeftToTheGM
from wfrp_tracker.games.wfrp.abilities.kinds import Talent, groups_in, is_of
from wfrp_tracker.games.wfrp.rules import advantage, psychology
from wfrp_tracker.games.wfrp.rules.entries import talent, trait
from wfrp_tracker.games.wfrp.rules.psychology import MeetingFoes
from wfrp_tracker.games.wfrp.rules.skill_tests import called_for
from wfrp_tracker.model.encounter import Effect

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
        groups, word_for = groups_in(self.detail), scene.encounter.word_for
        if source := next(
            (h for h in meeting.foes if any(is_of(scene[h], g) for g in groups)), None
        ):
            line = f"fear {word_for(owner)} 0 from {word_for(source)}"
            scene.offer(owner, f"is {self.name} of {self.detail}", line)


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

    def _covers(self, scene: Scene, source: str) -> bool:
        groups = groups_in(self.detail) or ["everything"]
        return source in scene.everyone and any(is_of(scene[source], each) for each in groups)

    def lists(self, test: Test) -> bool:
        return test.family == "Cool" and self._covers(test.scene, test.against)

    @on
    def ignores_what_was_braved(self, facing: FacingPsychology) -> None:
        tried = memory.recall(facing.scene[facing.owner], "fight", f"{self.name} ({self.detail})")
        if tried == _PASSED and facing.kind and self._covers(facing.scene, facing.source):
            facing.is_ignored = True

    @on
    def tests_once(self, dread: psychology.FacingDread) -> None:
        scene, owner, source = dread.scene, dread.owner, dread.source
        tried = f"{self.name} ({self.detail})"
        if not self._covers(scene, source) or memory.recall(scene[owner], "fight", tried):
            return
        target = psychology.nerve(scene, owner, self.name, source, difficulty_modifier("average"))
        result = called_for(scene, target, self.name)
        passed = bool(result and result.success)
        memory.remember(scene, owner, "fight", tried, _PASSED if passed else _FAILED)
        dread.is_braved |= passed


class SteelOneself(ForEach, kind="wfrp.steel"):
    """Resolve's other uses."""

    against: Literal["psychology", "criticals"]

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        scene.spend(handle, "resolve", f"against {self.against.title()}")
        if self.against == "psychology":
            effect = Effect("Unshaken", 2, changes=((TRAIT + ImmunityToPsychology.name, 0),))
        else:
            effect = Effect("ignores Critical Wounds", 1, changes=((f"{TRAIT}Painless", 0),))
        give_effect(scene, handle, effect)
