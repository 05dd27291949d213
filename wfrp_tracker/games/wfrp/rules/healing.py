"""The Heal Test, a night's sleep, draughts and surgery."""

from collections.abc import Iterable

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Tag
from wfrp_tracker.engine.abilities.stats import has, need_bonus
from wfrp_tracker.engine.action import Action, ForEach
from wfrp_tracker.engine.combat.combatant_state import (
    end_effects,
    give_effect,
    healable_wounds,
    require_condition,
)
from wfrp_tracker.engine.combat.d100 import Attempt, difficulty_modifier
from wfrp_tracker.engine.rulebook import STUNNED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import conditions, injury
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING, BROKEN, FATIGUED
from wfrp_tracker.games.wfrp.rules.data import BANDAGING, EFFORT, FESTERING
from wfrp_tracker.games.wfrp.rules.free_attacks import spend_the_action
from wfrp_tracker.games.wfrp.rules.skill_tests import judge, make_test, target_for
from wfrp_tracker.model.encounter import Combatant, Effect
from wfrp_tracker.model.events import Counted, Did, Harmed, Terms
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.model.text import Text

# What a patient remembers.
_TREATED, _HAD_A_DRAUGHT, _SURGERY_SL = "treated", "had a Healing Draught", "SL of surgery"
# A Heal Test that fails with this SL, or worse, infects the patient.
_SL_THAT_INFECTS = -6
_HOURS_OF_SLEEP = 8
# The Condition that each draught removes, and how many stacks of it.
DRAUGHTS = {
    "vitality": (FATIGUED, MAX_STACKS),
    "faxtoryll": (BLEEDING, MAX_STACKS),
    "salwort": (STUNNED, 1),
}


def allow_healing_again(scene: Scene, handle: str) -> None:
    """Let the combatant be treated, and drink a Healing Draught, once more."""
    memory.remember(scene, handle, "fight", _HAD_A_DRAUGHT, 0)
    memory.remember(scene, handle, "session", _TREATED, 0)


def why_not_treat(scene: Scene, patient: Combatant) -> str:
    """The reason that a Heal Test cannot help the patient, or an empty string if it can."""
    if memory.recall(patient, "session", _TREATED):
        return f"{patient.name} has been treated since the last fight, and can be only once."
    if injury.cannot_heal(scene, patient):
        return f"{patient.name} is Poisoned at 0 Wounds, and cannot be healed."
    is_hurt = healable_wounds(patient) or injury_awaiting(patient, "treatment")
    return "" if is_hurt else f"{patient.name} has no Wound that could be healed."


def _must_be_awake(healer: Combatant) -> None:
    if UNCONSCIOUS in healer.conditions:
        raise Refusal(f"{healer.name} is Unconscious, and cannot try.")


class Treat(ForEach, kind="wfrp.treat"):
    """Test Heal on each patient: a pass heals the Int bonus + SL, and a bad failure does harm."""

    healer: Text
    modifiers: Terms = ()
    bandages: bool = False

    def parties(self) -> Iterable[str]:
        return *self.who, self.healer

    def carry_out(self, scene: Scene) -> None:
        """Treat each patient in turn, passing over any who cannot be treated."""
        _must_be_awake(scene[self.healer])
        patients = [handle for handle in self.who if not why_not_treat(scene, scene[handle])]
        if not patients:
            raise Refusal(why_not_treat(scene, scene[self.who[0]]))
        need_bonus(scene, self.healer, "int")
        spend_the_action(scene, self.healer)
        # The dice are all one healer's, and told apart by their order, so each waits for the last.
        for patient in patients:
            scene.begin_exchange()
            self.carry_out_for(scene, patient)

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        about = BANDAGING if self.bandages else ""
        target = target_for(scene, self.healer, "Heal", self.modifiers, about=about)
        result = judge(scene).roll(scene, target, about=f"Treating {scene[handle].name}")
        scene.mark(self.healer, EFFORT, 0)
        total = need_bonus(scene, self.healer, "int") + result.sl
        if result.success:
            _give_awaited_care(scene, handle, "treatment")
            injury.heal(scene, handle, max(0, total), "treated")
            memory.remember(scene, handle, "session", _TREATED)
        elif total < 0:
            injury.inflict_wounds(scene, Harmed(handle, -total, cause="botched treatment"))
        else:
            scene.advise(handle, "is no better.")
        if not result.success and result.sl <= _SL_THAT_INFECTS and scene[handle].status != "dead":
            give_effect(scene, handle, Effect(FESTERING, injury=True))


def sleep_a_night(scene: Scene, handle: str, rested: bool) -> None:
    """Sleep: Average Endurance heals TB + SL, and a day spent resting heals TB more."""
    memory.remember(scene, handle, "fight", _HAD_A_DRAUGHT, 0)
    for condition in (STUNNED, BROKEN):
        conditions.shed(scene, handle, condition, MAX_STACKS, "rest")
    if injury.cannot_heal(scene, scene[handle]):
        scene.warn(handle, "is Poisoned at 0 Wounds, and does not heal.")
    elif healable_wounds(scene[handle]):
        toughness = need_bonus(scene, handle, "t")
        target = target_for(
            scene, handle, "Endurance", difficulty_modifier("average"), about="sleep"
        )
        result = judge(scene).roll(scene, target, about="A night's sleep")
        healed = max(0, toughness + result.sl) + (toughness if rested else 0)
        injury.heal(scene, handle, healed, "a day and a night" if rested else "a night's sleep")
    if scene[handle].wounds != 0 and not conditions.is_kept_unconscious(scene, scene[handle]):
        conditions.shed(scene, handle, UNCONSCIOUS, 1, "rest")
    conditions.shed(scene, handle, FATIGUED, _HOURS_OF_SLEEP, "rest")


class Drink(ForEach, kind="wfrp.draught"):
    """Drink a draught. A Healing Draught heals TB, once a fight."""

    # `healing`, or one of DRAUGHTS.
    what: Text = "healing"

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        name = scene[handle].name
        if self.what in DRAUGHTS:
            condition, stacks = DRAUGHTS[self.what]
            require_condition(scene, handle, condition)
            conditions.shed(scene, handle, condition, stacks, self.what.title())
        elif scene[handle].wounds == 0:
            raise Refusal(f"{name} is at 0 Wounds, where a Healing Draught does nothing.")
        elif memory.recall(scene[handle], "fight", _HAD_A_DRAUGHT):
            raise Refusal(f"{name} has had a Healing Draught, and it is one a fight.")
        elif not healable_wounds(scene[handle]):
            raise Refusal(f"{name} has no Wound that could be healed.")
        else:
            injury.heal(scene, handle, need_bonus(scene, handle, "t"), "a Healing Draught")
            memory.remember(scene, handle, "fight", _HAD_A_DRAUGHT)


def injury_awaiting(patient: Combatant, care: str) -> Effect | None:
    """The patient's first injury that waits for that care: `treatment` or `surgery`."""
    return next((effect for effect in patient.effects if effect.awaits == care), None)


def _give_awaited_care(scene: Scene, handle: str, care: str) -> None:
    """See to an injury that waits for that care. A lodged shot is gone, but an amputation stays."""
    tended = injury_awaiting(scene[handle], care)
    if tended and tended.critical:
        effects = (
            effect.but(awaits="") if effect is tended else effect
            for effect in scene[handle].effects
        )
        scene.change(handle, effects=tuple(effects))
    else:
        end_effects(scene, lambda effect: effect is tended, only=handle)


class CanOperate(Tag):
    """The owner can perform surgery."""


class Operate(Action, kind="wfrp.surgery"):
    """Make one roll of the Extended Heal Test of surgery, which costs d10 Wounds and 1 Bleeding."""

    # The patient.
    who: Text
    surgeon: Text
    # The SL that complete it.
    goal: int = 5
    modifiers: Terms = ()

    def parties(self) -> Iterable[str]:
        return self.who, self.surgeon

    def carry_out(self, scene: Scene) -> None:
        if not has(scene, self.surgeon, CanOperate):
            line = f"set {scene.encounter.word_for(self.surgeon)} talent=Surgery"
            raise Refusal(f"{scene[self.surgeon].name} does not have Surgery.", first=line)
        _must_be_awake(scene[self.surgeon])
        before = memory.recall(scene[self.who], "session", _SURGERY_SL)
        result = make_test(scene, Attempt(self.surgeon, "Heal", self.modifiers))
        total = max(0, before + result.sl)
        scene.emit(Counted(self.who, "Surgery", before, total, f"of {self.goal} SL"))
        memory.remember(scene, self.who, "session", _SURGERY_SL, total if total < self.goal else 0)
        cut = scene.plain_die(self.surgeon, "dmg", "Surgery", 10) or 0
        injury.inflict_wounds(scene, Harmed(self.who, cut, cause="surgery"))
        if scene[self.who].status == "dead":
            return
        conditions.gain(scene, self.who, BLEEDING, 1, "surgery")
        if total >= self.goal:
            scene.emit(Did(self.surgeon, "finish"))
            _give_awaited_care(scene, self.who, "surgery")
