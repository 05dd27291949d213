"""Every way to be rid of a Condition."""

from collections.abc import Iterable
from typing import Literal

from wfrp_tracker.engine.action import Action, ForEach
from wfrp_tracker.engine.combat.combatant_state import require_condition
from wfrp_tracker.engine.combat.d100 import Attempt
from wfrp_tracker.engine.rulebook import ENTANGLED, PRONE, STUNNED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import conditions, injury
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING, BROKEN, FATIGUED, POISONED
from wfrp_tracker.games.wfrp.rules.data import BANDAGING
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.opposed_tests import make_opposed_test
from wfrp_tracker.games.wfrp.rules.skill_tests import make_test
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text

# 1 from the moment of hiding; 2 once a round has begun with them hidden.
HIDDEN = "hidden"
# With `dex`, bandages are put on with Dexterity in place of Heal.
Dressing = Literal["", "bandages", "dex"]


def recover(
    scene: Scene,
    handle: str,
    condition: str,
    attempt: Attempt,
    source: str = "",
    opposed: bool = False,
    dressing: Dressing = "",
) -> None:
    """The removal Test. The attempt is the helper's, if there is one."""
    require_condition(scene, handle, condition)
    rule, name = edition(scene).conditions[condition], scene[handle].name
    if not rule.recovery:
        raise Refusal(f"No Test removes {condition.title()}. {rule.removal}".strip())
    if condition == BROKEN and scene[handle].engaged:
        raise Refusal(
            f"{name} cannot rally while Engaged.",
            first=f"disengage {scene.encounter.word_for(handle)}",
        )
    helped = attempt.who != handle
    if helped and condition in (BROKEN, STUNNED):
        raise Refusal(f"Only {name}'s own {rule.recovery} Test removes {condition.title()}.")
    if UNCONSCIOUS in scene[attempt.who].conditions and (helped or condition != POISONED):
        raise Refusal(f"{scene[attempt.who].name} is Unconscious, and cannot try.")
    if dressing and condition != BLEEDING:
        raise Refusal("Bandages are for Bleeding.")
    skill = "Heal" if helped and condition == POISONED else rule.recovery
    skill = "dex" if dressing == "dex" else skill
    modifiers = attempt.modifiers or conditions.difficulty_to_shed(scene[handle], condition)
    attempt = attempt.but(skill="s" if skill == "Strength" else skill, modifiers=modifiers)
    source = source or scene[handle].held_by
    if condition == ENTANGLED and source != attempt.who and source in scene.fighting():
        bonds = scene[handle].marks.get(conditions.STRENGTH_OF_BONDS)
        sl = make_opposed_test(scene, attempt, Attempt(source, str(bonds or "s")), condition)
    elif opposed:
        raise Refusal("Nobody opposes this Test: name the source with “vs WHO”, or give one die.")
    else:
        result = make_test(scene, attempt, BANDAGING if dressing else condition)
        sl = result.sl if result.success else None
    if sl is not None:
        stacks = 1 + max(0, sl) + (1 if dressing == "bandages" else 0)
        conditions.shed(scene, handle, condition, stacks, "bandages" if dressing else skill)


class Recover(Action, kind="wfrp.recover"):
    """`opposed` is whether the GM gave a die for the `source` of an entanglement."""

    who: Text
    condition: Text
    attempt: Attempt
    source: Text = ""
    opposed: bool = False
    dressing: Dressing = ""

    def parties(self) -> Iterable[str]:
        return filter(None, (self.who, self.attempt.who, self.source))

    def carry_out(self, scene: Scene) -> None:
        recover(
            scene, self.who, self.condition, self.attempt, self.source, self.opposed, self.dressing
        )


class SpendResolve(ForEach, kind="wfrp.resolve"):
    condition: Text

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        require_condition(scene, handle, self.condition)
        scene.spend(handle, "resolve", f"against {self.condition.title()}")
        if self.condition == PRONE:
            if edition(scene).resolve_heals_prone and not injury.cannot_heal(scene, scene[handle]):
                injury.heal(scene, handle, 1, "Resolve")
            _must_be_able_to_stand(scene, handle)
        conditions.shed(scene, handle, self.condition, 1, "Resolve")


def _must_be_able_to_stand(scene: Scene, handle: str) -> None:
    if scene[handle].wounds == 0:
        raise Refusal(f"{scene[handle].name} cannot stand at 0 Wounds.")


def stand(scene: Scene, handle: str) -> None:
    require_condition(scene, handle, PRONE)
    _must_be_able_to_stand(scene, handle)
    if UNCONSCIOUS in scene[handle].conditions:
        raise Refusal(f"{scene[handle].name} is Unconscious, and cannot stand.")
    conditions.shed(scene, handle, PRONE, 1, "stands up")


class Stand(ForEach, kind="wfrp.stand"):
    def carry_out_for(self, scene: Scene, handle: str) -> None:
        stand(scene, handle)


class Hide(ForEach, kind="wfrp.hide"):
    hidden: bool = True

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if (HIDDEN in scene[handle].marks) == self.hidden:
            raise Refusal(f"{scene[handle].name} is {'already' if self.hidden else 'not'} hidden.")
        scene.mark(handle, HIDDEN, int(self.hidden))
        scene.emit(Did(handle, "hide" if self.hidden else "unhide"))


class Rest(ForEach, kind="wfrp.rest"):
    hours: int

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        scene.emit(Did(handle, "rest", self.hours))
        conditions.shed(scene, handle, FATIGUED, self.hours, "rest")
        if UNCONSCIOUS not in scene[handle].conditions:
            return
        if conditions.is_kept_unconscious(scene, scene[handle]):
            scene.warn(handle, "cannot wake while Bleeding.")
        elif edition(scene).wakes_only_when_healed and scene[handle].wounds == 0:
            scene.warn(handle, "cannot wake at 0 Wounds: they must be healed first.")
        else:
            conditions.shed(scene, handle, UNCONSCIOUS, 1, "rest")
            scene.mark(handle, injury.ROUNDS_AT_ZERO, 0)
