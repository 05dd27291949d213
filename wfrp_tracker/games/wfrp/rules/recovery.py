"""Getting rid of a Condition: by a Test, with Resolve, or by standing up, hiding or resting."""

from collections.abc import Iterable, Sequence
from typing import Literal

from wfrp_tracker.engine.action import Action, ForEach
from wfrp_tracker.engine.combat.combatant_state import require_condition
from wfrp_tracker.engine.combat.d100 import Attempt
from wfrp_tracker.engine.combat.target_numbers import most_skilled_at
from wfrp_tracker.engine.rulebook import ENTANGLED, PRONE, STUNNED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import conditions, injury
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING, BROKEN, FATIGUED, POISONED
from wfrp_tracker.games.wfrp.rules.data import BANDAGING
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.free_attacks import spend_the_action
from wfrp_tracker.games.wfrp.rules.movement import use_up_the_move
from wfrp_tracker.games.wfrp.rules.opposed_tests import make_opposed_test
from wfrp_tracker.games.wfrp.rules.skill_tests import make_test
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text

# The mark of one who hides, and its values: the second once a round has begun with them hidden.
HIDDEN = "hidden"
JUST_HIDDEN, HIDDEN_ALL_ROUND = 1, 2
# How Bleeding is dressed. `bandages` shed 1 more stack; `dex` tests Dexterity in place of Heal.
Dressing = Literal["", "bandages", "dex"]


class Recover(Action, kind="wfrp.recover"):
    """Make the Test that removes a Condition. A pass sheds 1 stack, and 1 more for each SL."""

    # Who has the Condition.
    who: Text
    condition: Text
    # Who tests, which may be a helper, and at what difficulty. The Condition decides the skill.
    attempt: Attempt
    # Who opposes an escape from Entangled, if the GM has named someone.
    source: Text = ""
    # Whether the GM gave a die for that opponent.
    opposed: bool = False
    dressing: Dressing = ""

    def parties(self) -> Iterable[str]:
        return filter(None, (self.who, self.attempt.who, self.source))

    @property
    def is_by_a_helper(self) -> bool:
        return self.attempt.who != self.who

    def carry_out(self, scene: Scene) -> None:
        self._check_that_it_may_be_tried(scene)
        if self.is_by_a_helper or self.who == scene.encounter.active:
            spend_the_action(scene, self.attempt.who)
        skill = self._skill(scene)
        sl = self._roll(scene, "s" if skill == "Strength" else skill)
        if sl is not None:
            stacks = 1 + max(0, sl) + (1 if self.dressing == "bandages" else 0)
            cause = "bandages" if self.dressing else skill
            conditions.shed(scene, self.who, self.condition, stacks, cause)

    def _check_that_it_may_be_tried(self, scene: Scene) -> None:
        condition, sufferer, tester = self.condition, scene[self.who], scene[self.attempt.who]
        require_condition(scene, self.who, condition)
        rule = edition(scene).conditions[condition]
        if not rule.recovery_skill:
            raise Refusal(f"No Test removes {condition.title()}. {rule.how_it_ends}".strip())
        if condition == BROKEN and sufferer.engaged:
            raise Refusal(
                f"{sufferer.name} cannot rally while Engaged.",
                first=f"disengage {scene.encounter.word_for(self.who)}",
            )
        if self.is_by_a_helper and condition in (BROKEN, STUNNED):
            own_test = f"{sufferer.name}'s own {rule.recovery_skill} Test"
            raise Refusal(f"Only {own_test} removes {condition.title()}.")
        endures_own_poison = condition == POISONED and not self.is_by_a_helper
        if UNCONSCIOUS in tester.conditions and not endures_own_poison:
            raise Refusal(f"{tester.name} is Unconscious, and cannot try.")
        if self.dressing and condition != BLEEDING:
            raise Refusal("Bandages are for Bleeding.")

    def _skill(self, scene: Scene) -> str:
        if self.dressing == "dex":
            return "dex"
        if self.is_by_a_helper and self.condition == POISONED:
            return "Heal"
        return edition(scene).conditions[self.condition].recovery_skill

    def _roll(self, scene: Scene, skill: str) -> int | None:
        """Roll the Test, opposed by whoever holds them Entangled. Return a pass's SL, or None."""
        condition, sufferer = self.condition, scene[self.who]
        modifiers = self.attempt.modifiers or conditions.difficulty_to_shed(sufferer, condition)
        attempt = self.attempt.but(skill=skill, modifiers=modifiers)
        holder = self.source or sufferer.held_by
        if condition == ENTANGLED and holder != attempt.who and holder in scene.fighting():
            strength = str(sufferer.marks.get(conditions.STRENGTH_OF_BONDS) or "s")
            return make_opposed_test(scene, attempt, Attempt(holder, strength), condition)
        if self.opposed:
            raise Refusal(
                "Nobody opposes this Test: name the source with “vs WHO”, or give one die."
            )
        result = make_test(scene, attempt, BANDAGING if self.dressing else condition)
        return result.sl if result.success else None


def best_to_stop_bleeding(friends: Sequence[Combatant]) -> tuple[Combatant, Dressing] | None:
    """The best healer who is awake; or else the deftest, who makes do with Dexterity."""
    if healer := most_skilled_at("Heal", friends):
        return healer, ""
    awake = (each for each in friends if each.status == "in" and UNCONSCIOUS not in each.conditions)
    deftest = max(awake, key=lambda each: each.profile.characteristics.get("dex", 0), default=None)
    return (deftest, "dex") if deftest and "dex" in deftest.profile.characteristics else None


class SpendResolve(ForEach, kind="wfrp.resolve"):
    """Spend Resolve to shed one stack of a Condition."""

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


class Stand(ForEach, kind="wfrp.stand"):
    """Stand up, and be no longer Prone."""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        require_condition(scene, handle, PRONE)
        _must_be_able_to_stand(scene, handle)
        if UNCONSCIOUS in scene[handle].conditions:
            raise Refusal(f"{scene[handle].name} is Unconscious, and cannot stand.")
        conditions.shed(scene, handle, PRONE, 1, "stands up")
        use_up_the_move(scene, handle)


class Hide(ForEach, kind="wfrp.hide"):
    """Go into hiding, or come out of it. Each full round hidden sheds 1 Broken."""

    hidden: bool = True

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if (HIDDEN in scene[handle].marks) == self.hidden:
            raise Refusal(f"{scene[handle].name} is {'already' if self.hidden else 'not'} hidden.")
        scene.mark(handle, HIDDEN, JUST_HIDDEN if self.hidden else 0)
        scene.emit(Did(handle, "hide" if self.hidden else "unhide"))


class Rest(ForEach, kind="wfrp.rest"):
    """Rest in safety. Each hour sheds 1 Fatigued, and the Unconscious wake if they can."""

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
