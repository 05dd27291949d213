"""What can be changed in a step of the log, each with the line that does it."""

from collections import Counter

from wfrp_tracker.games.registry import RULESETS, game_of
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import Attacked
from wfrp_tracker.model.step import Step
from wfrp_tracker.rules.choice import Choice

_MOST_TO_MEND = 12
_DICE_IN_WORDS = {"def": "defence", "dmg": "Damage", "loc": "location", "crit": "Critical"}


def ways_to_mend(encounter: Encounter, step: Step) -> list[Choice]:
    """Its dice come first."""
    fix = f"fix step={step.id}"
    owned = Counter((die.who, die.what) for die in step.dice)
    dice: list[Choice] = []
    for at, die in enumerate(step.dice[:_MOST_TO_MEND]):
        if die.who and owned[die.who, die.what] == 1:
            line = f"{fix} {encounter.word_for(die.who)} {die.what} {{}}"
        else:
            earlier = (f"{each.face}," for each in step.dice[:at] if each.what == die.what)
            line = f"{fix} {die.what}={''.join(earlier)}{{}}"
        whose = f"{encounter.name_of(die.who)}'s " if die.who else ""
        label = f"{whose}{_DICE_IN_WORDS.get(die.what, die.what)} {die.face}"
        while any(each.label == label for each in dice):
            label += "′"
        dice.append(Choice(label, line, "die"))
    rest = [Choice("Strike it out", f"undo step={step.id}")]
    rest += [Choice("Change a word…", f"{fix} ", "more")] if step.dice else []
    rest.append(Choice("Retype it…", f"{fix} as {step.line}", "more"))
    attack = next((each for each in step.events if isinstance(each, Attacked)), None)
    aimed_verbs = game_of(RULESETS[encounter.rules]).view.aimed_verbs
    if step.verb in aimed_verbs and attack and (attacker := encounter.anyone(attack.who)):
        others = [
            c for c in encounter.in_order if c.is_enemy_of(attacker) and c.handle != attack.against
        ]
        rest += [
            Choice(f"At {each.name}", f"{fix} target={encounter.word_for(each.handle)}")
            for each in sorted(others, key=lambda c: c.status != "in")[:_MOST_TO_MEND]
        ]
    return dice + rest
