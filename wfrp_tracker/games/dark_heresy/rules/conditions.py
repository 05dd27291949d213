"""Conditions: what each does, and gaining and shedding them."""

from typing import NamedTuple

from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.combat.combatant_state import add_stacks, stacks_not_resisted
from wfrp_tracker.engine.rulebook import PRONE, STUNNED, SURPRISED, UNCONSCIOUS, Condition
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules.data import is_full_game
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import MAX_STACKS
from wfrp_tracker.model.text import Tone, pluralise, signed

BLOOD_LOSS, FATIGUE, ON_FIRE = "blood loss", "fatigue", "on fire"
PINNED, SNARED = "pinned", "snared"
# The highest d100 on which Blood Loss kills.
BLOOD_LOSS_KILLS = 10
# The mark of one who was Stunned after their turn, so that this round is not one of those lost.
STUNNED_LATE = "stunned after their turn"
# Too much Fatigue brings this many minutes Unconscious, less TB.
_MINUTES_UNCONSCIOUS = 10
# What help calls the Tests that a Condition may hinder.
_TESTS_IN_WORDS = {
    "all": "all Tests",
    "ws": "its own melee",
    "bs": "its own shots",
    "Dodge": "Dodge",
}


class ConditionRule(NamedTuple):
    """What one Condition does."""

    # The shortest way to type it.
    short: str
    colour: Tone
    # For help: what it does that the fields below do not say, and what it stops its holder doing.
    effect: str = ""
    bars: str = ""
    # Whether its holder has no actions and no reaction.
    disables: bool = False
    # Whether its holder is hit in melee without a Test.
    defenceless: bool = False
    # What it adds to melee attacks on its holder, and to shots at them.
    to_be_struck: int = 0
    to_be_shot: int = 0
    # What it adds to its holder's own Tests: `all` of them, or those of one skill.
    penalties: Terms = ()
    most_stacks: int = 1

    def described(self, key: str) -> Condition:
        """The Condition as the screen and help show it."""
        bars = "no actions and no reaction" if self.disables else self.bars
        sentences = [f"{bars.capitalize()}."] if bars else []
        if self.defenceless:
            sentences.append("Melee hits it without a Test, for one more die.")
        if self.to_be_struck:
            melee, shots = signed(self.to_be_struck), signed(self.to_be_shot)
            sentences.append(f"Melee at it {melee}, shots {shots}.")
        for tests, points in self.penalties:
            sentences.append(f"{signed(points)} on {_TESTS_IN_WORDS[tests]}.")
        about = " ".join([*sentences, self.effect]).strip()
        return Condition(key.title(), self.short, about, bars, self.most_stacks, self.colour)


CONDITIONS = {
    BLOOD_LOSS: ConditionRule(
        "bl", "red", f"Each round's end: dies on a d100 of {BLOOD_LOSS_KILLS} or less."
    ),
    FATIGUE: ConditionRule(
        "fa",
        "sand",
        "The same for any number of levels. Above TB: Unconscious.",
        penalties=(("all", -10),),
        most_stacks=MAX_STACKS,
    ),
    ON_FIRE: ConditionRule(
        "fi",
        "orange",
        "Each round's end: d10 less TB damage, ignoring AP, and 1 Fatigue. Each turn: pass WP,"
        " or lose it. To put it out: a full action, and Ag −20.",
    ),
    PRONE: ConditionRule(
        "pr",
        "teal",
        to_be_struck=10,
        to_be_shot=-10,
        penalties=(("ws", -10), ("bs", -10), ("Dodge", -20)),
    ),
    PINNED: ConditionRule(
        "pin",
        "violet",
        "Passed WP at its turn's end frees it, at +30 if it has not been shot at; so does melee.",
        bars="one half action, and must keep to cover",
        penalties=(("bs", -20),),
    ),
    SNARED: ConditionRule(
        "snr",
        "green",
        "One S or Ag Test a turn gets free.",
        bars="may only struggle",
        defenceless=True,
    ),
    STUNNED: ConditionRule(
        "st",
        "yellow",
        "One goes at the end of each round lost.",
        disables=True,
        to_be_struck=20,
        to_be_shot=20,
        most_stacks=MAX_STACKS,
    ),
    SURPRISED: ConditionRule(
        "su", "cyan", "Ends with the round.", disables=True, to_be_struck=30, to_be_shot=30
    ),
    UNCONSCIOUS: ConditionRule(
        "un", "blue", "Wakes when the fight ends.", disables=True, defenceless=True
    ),
}


def held_by(combatant: Combatant) -> dict[str, ConditionRule]:
    """The rule of each of this game's Conditions that the combatant holds."""
    return {key: CONDITIONS[key] for key in combatant.conditions if key in CONDITIONS}


def disabled_by(combatant: Combatant) -> str:
    """The name of a Condition that allows the combatant no action and no reaction, if any does."""
    return next((key.title() for key, rule in held_by(combatant).items() if rule.disables), "")


def is_defenceless(combatant: Combatant) -> bool:
    """Whether the combatant is hit in melee without a Test."""
    return any(rule.defenceless for rule in held_by(combatant).values())


def is_down(combatant: Combatant) -> bool:
    """Whether the combatant is out of the fight: dead, gone or Unconscious."""
    return combatant.status != "in" or UNCONSCIOUS in combatant.conditions


def gain(scene: Scene, handle: str, condition: str, stacks: int = 1, cause: str = "") -> None:
    """Give a Condition, unless it is resisted. More Fatigue than TB also brings Unconscious.

    The stacks of Stunned are rounds, and add to any that are left.
    """
    stacks = stacks_not_resisted(scene, handle, condition, stacks)
    if stacks <= 0:
        return
    if condition == STUNNED and STUNNED not in scene[handle].conditions:
        had_their_turn = scene.encounter.under_way and scene[handle].acted == scene.encounter.round
        scene.mark(handle, STUNNED_LATE, int(had_their_turn))
    add_stacks(scene, handle, condition, stacks, cause)
    if condition == FATIGUE:
        _collapse_if_exhausted(scene, handle)


def _collapse_if_exhausted(scene: Scene, handle: str) -> None:
    toughness_bonus = stats_of(scene, handle).bonus("t")
    if toughness_bonus is not None and scene[handle].conditions[FATIGUE] > toughness_bonus:
        cause = "Fatigue above TB"
        if is_full_game(scene):
            minutes = max(1, _MINUTES_UNCONSCIOUS - toughness_bonus)
            cause += f", for {pluralise(minutes, 'minute')}"
        add_stacks(scene, handle, UNCONSCIOUS, 1, cause)


def shed(scene: Scene, handle: str, condition: str, stacks: int = 1, cause: str = "") -> None:
    """Take away so many stacks of a Condition, as far as it is held."""
    add_stacks(scene, handle, condition, -stacks, cause)
