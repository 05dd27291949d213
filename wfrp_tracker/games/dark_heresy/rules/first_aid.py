"""Medicae: first aid, and staunching Blood Loss."""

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
from wfrp_tracker.games.dark_heresy.rules import conditions, injury
from wfrp_tracker.games.dark_heresy.rules.actions import spend_action
from wfrp_tracker.games.dark_heresy.rules.conditions import BLOOD_LOSS
from wfrp_tracker.games.dark_heresy.rules.fate import has_spent_fate
from wfrp_tracker.games.dark_heresy.rules.skill_tests import (
    JUDGE,
    forced_test,
    target_for,
    target_of_attempt,
)
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Harmed, Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text

# Remembered by the patient for a round, whether or not it worked.
_STAUNCHING_TRIED = "staunched"
# The degrees of failure at which first aid does harm.
_DEGREES_TO_BOTCH = 3


def _why_not_treat(patient: Combatant) -> str:
    """A sentence that says why first aid cannot help. Empty if it can."""
    if memory.recall(patient, "session", injury.HAD_FIRST_AID):
        return f"{patient.name} has had first aid, and can again only after more damage."
    return "" if healable_wounds(patient) else f"{patient.name} has no damage to heal."


class GiveFirstAid(ForEach, kind="dh.treat"):
    """Test Medicae for each patient, as one full action. Those it cannot help are passed over."""

    medic: Text
    modifiers: Terms = ()

    def parties(self) -> Iterable[str]:
        return *self.who, self.medic

    def carry_out(self, scene: Scene) -> None:
        check_can_act(scene, self.medic, (), "give first aid")
        patients = [handle for handle in self.who if not _why_not_treat(scene[handle])]
        if not patients:
            raise Refusal(_why_not_treat(scene[self.who[0]]))
        spend_action(scene, self.medic, "full")
        for patient in patients:
            scene.begin_exchange()
            self.carry_out_for(scene, patient)

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        """A pass heals the medic's Intelligence Bonus if the patient is lightly hurt, or else 1."""
        patient = scene[handle]
        intelligence_bonus = need_bonus(scene, self.medic, "int")
        toughness_bonus = need_bonus(scene, handle, "t")
        is_lightly_hurt = patient.lost <= 2 * toughness_bonus and not injury.critical_damage(
            patient
        )
        target = target_of_attempt(scene, Attempt(self.medic, "Medicae", self.modifiers))
        result = JUDGE.roll(scene, target, about=f"Treating {patient.name}")
        if result.success:
            restore_wounds(scene, handle, intelligence_bonus if is_lightly_hurt else 1, "first aid")
        elif result.sl <= -_DEGREES_TO_BOTCH:
            _botch(scene, handle)
        memory.remember(scene, handle, "session", injury.HAD_FIRST_AID)


def _botch(scene: Scene, patient: str) -> None:
    """Botched first aid deals 1 damage. One who had no Wounds left passes Toughness, or dies."""
    wounds_left = scene[patient].wounds
    injury.take_damage(scene, Harmed(patient, 1, cause="botched first aid"))
    if wounds_left is not None and wounds_left <= 0 and scene[patient].status != "dead":
        result = forced_test(scene, patient, "t", "Botched first aid", die=AVOID)
        if result and not result.success:
            set_status(scene, patient, "dead", "botched first aid")


class Staunch(Action, kind="dh.staunch"):
    """Test Medicae to end Blood Loss, as a full action. Anyone may try, trained or not."""

    # The patient.
    who: Text
    medic: Text
    modifiers: Terms = ()
    # Whether the patient is on the move, which makes it as hard as their being Engaged does.
    moving: bool = False

    def parties(self) -> Iterable[str]:
        return self.who, self.medic

    def carry_out(self, scene: Scene) -> None:
        patient = scene[self.who]
        require_condition(scene, self.who, BLOOD_LOSS)
        check_can_act(scene, self.medic, (), "staunch it")
        if memory.recall(patient, "round", _STAUNCHING_TRIED) and scene.encounter.under_way:
            raise Refusal(f"{patient.name}'s Blood Loss has had its one try in this round.")
        spend_action(scene, self.medic, "full")
        memory.remember(scene, self.who, "round", _STAUNCHING_TRIED)
        difficulty = ("on the move", -30) if self.moving or patient.engaged else ("staunching", -10)
        target = target_for(scene, self.medic, "Medicae", (difficulty, *self.modifiers))
        if JUDGE.roll(scene, target).success:
            conditions.shed(scene, self.who, BLOOD_LOSS, 1, "staunched")


# What the screen offers


def aid_for(scene: Scene, medic: Combatant, patients: Sequence[Combatant]) -> list[Choice]:
    """What the medic could do for these patients: staunch each, and treat all at once."""
    word_for, choices = scene.encounter.word_for, []
    by_the_medic = f"by {word_for(medic.handle)} {{}}"
    for patient in patients:
        if BLOOD_LOSS in patient.conditions:
            line = f"staunch {word_for(patient.handle)} {by_the_medic}"
            staunch = Staunch(patient.handle, medic.handle)
            choices.append(Choice(f"Staunch {patient.name}", line, "die", action=staunch))
    treatable = tuple(patient.handle for patient in patients if not _why_not_treat(patient))
    if treatable and trained_total(medic, "Medicae"):
        label = "First aid" if len(patients) > 1 else f"First aid: {patients[0].name}"
        line = f"treat {','.join(map(word_for, treatable))} {by_the_medic}"
        choices.append(Choice(label, line, "die", action=GiveFirstAid(treatable, medic.handle)))
    return choices


def care_after_a_fight(scene: Scene, party: Sequence[Combatant]) -> list[Choice]:
    """What the party could do to recover: the aid of its best medic, and regaining Fate."""
    medic = most_skilled_at("Medicae", party) or next(filter(can_be_engaged, party), None)
    choices = aid_for(scene, medic, party) if medic else []
    if any(map(has_spent_fate, party)):
        choices.append(Choice("New session: Fate returns", "refill pcs"))
    return choices
