"""Medicae: first aid and staunching."""

from collections.abc import Iterable, Sequence

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.stats import need_bonus
from wfrp_tracker.engine.action import Action, ForEach
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.combatant_state import (
    healable_wounds,
    require_condition,
    restore_wounds,
    set_status,
)
from wfrp_tracker.engine.combat.d100 import Attempt
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.combat.spells import check_can_act
from wfrp_tracker.engine.combat.table_rolls import AVOID
from wfrp_tracker.engine.combat.target_numbers import most_skilled_at, trained_total
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules.actions import spend
from wfrp_tracker.games.dark_heresy.rules.data import BLOOD_LOSS
from wfrp_tracker.games.dark_heresy.rules.injury import TREATED, critical_damage, shed, take
from wfrp_tracker.games.dark_heresy.rules.skill_tests import (
    JUDGE,
    called_for,
    target_for,
    target_of,
)
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Harmed, Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text

_STAUNCHED = "staunched"


def why_not_treat(patient: Combatant) -> str:
    if memory.recall(patient, "session", TREATED):
        return f"{patient.name} has had first aid, and can again only after more damage."
    return "" if healable_wounds(patient) else f"{patient.name} has no damage to heal."


class Treat(ForEach, kind="dh.treat"):
    medic: Text
    modifiers: Terms = ()

    def parties(self) -> Iterable[str]:
        return *self.who, self.medic

    def carry_out(self, scene: Scene) -> None:
        """Of several, those who cannot be treated are passed over."""
        check_can_act(scene, self.medic, (), "give first aid")
        if not (patients := [each for each in self.who if not why_not_treat(scene[each])]):
            raise Refusal(why_not_treat(scene[self.who[0]]))
        spend(scene, self.medic, "full")
        for patient in patients:
            scene.begin_exchange()
            self.carry_out_for(scene, patient)

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        patient, skill = scene[handle], need_bonus(scene, self.medic, "int")
        toughness = need_bonus(scene, handle, "t")
        is_light = patient.lost <= 2 * toughness and not critical_damage(patient)
        target = target_of(scene, Attempt(self.medic, "Medicae", self.modifiers))
        result = JUDGE.roll(scene, target, about=f"Treating {patient.name}")
        if result.success:
            restore_wounds(scene, handle, skill if is_light else 1, "first aid")
        elif result.sl <= -3:
            _botch(scene, handle)
        memory.remember(scene, handle, "session", TREATED)


def _botch(scene: Scene, handle: str) -> None:
    """1 damage. One who had no Wounds left passes Toughness, or dies."""
    left = scene[handle].wounds
    take(scene, Harmed(handle, 1, cause="botched first aid"))
    if left is not None and left <= 0 and scene[handle].status != "dead":
        result = called_for(scene, handle, "t", "Botched first aid", die=AVOID)
        if result and not result.success:
            set_status(scene, handle, "dead", "botched first aid")


class Staunch(Action, kind="dh.staunch"):
    """Anyone may try. It is harder if the patient is `moving`, or is Engaged."""

    who: Text
    medic: Text
    modifiers: Terms = ()
    moving: bool = False

    def parties(self) -> Iterable[str]:
        return self.who, self.medic

    def carry_out(self, scene: Scene) -> None:
        require_condition(scene, self.who, BLOOD_LOSS)
        check_can_act(scene, self.medic, (), "staunch it")
        if memory.recall(scene[self.who], "round", _STAUNCHED) and scene.encounter.under_way:
            raise Refusal(f"{scene[self.who].name}'s Blood Loss has had its one try in this round.")
        spend(scene, self.medic, "full")
        memory.remember(scene, self.who, "round", _STAUNCHED)
        hard = self.moving or scene[self.who].engaged
        modifiers = (("on the move", -30) if hard else ("staunching", -10), *self.modifiers)
        if JUDGE.roll(scene, target_for(scene, self.medic, "Medicae", modifiers)).success:
            shed(scene, self.who, BLOOD_LOSS, 1, "staunched")


def aid_for(scene: Scene, medic: Combatant, patients: Sequence[Combatant]) -> list[Choice]:
    """What the medic could do for these patients: staunch each, and treat all at once."""
    word_for, found = scene.encounter.word_for, []
    by = f"by {word_for(medic.handle)} {{}}"
    for each in patients:
        if BLOOD_LOSS in each.conditions:
            line, staunch = (
                f"staunch {word_for(each.handle)} {by}",
                Staunch(each.handle, medic.handle),
            )
            found.append(Choice(f"Staunch {each.name}", line, "die", action=staunch))
    hurt = tuple(each.handle for each in patients if not why_not_treat(each))
    if hurt and trained_total(medic, "Medicae"):
        label = "First aid" if patients[1:] else f"First aid: {patients[0].name}"
        line = f"treat {','.join(map(word_for, hurt))} {by}"
        found.append(Choice(label, line, "die", action=Treat(hurt, medic.handle)))
    return found


def care(scene: Scene, party: Sequence[Combatant]) -> list[Choice]:
    medic = most_skilled_at("Medicae", party) or next(filter(can_be_engaged, party), None)
    spent = [c for c in party if c.points.get("fate", 0) < c.profile.points.get("fate", 0)]
    refill = [Choice("New session: Fate returns", "refill pcs")] if spent else []
    return (aid_for(scene, medic, party) if medic else []) + refill
