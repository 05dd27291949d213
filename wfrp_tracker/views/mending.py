"""What the GM is shown of a mend: the ways to change an old step, and what then differs."""

from collections import Counter

from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.encounter.catching_up import contrast, facts
from wfrp_tracker.games.registry import RULESETS, game_of, scene_of, view_of
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.events import Attacked
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line
from wfrp_tracker.views.phrases import stage

_MOST_CHOICES_OF_A_KIND = 12
_DICE_IN_WORDS = {"def": "defence", "dmg": "Damage", "loc": "location", "crit": "Critical"}


def ways_to_mend(encounter: Encounter, step: Step) -> list[Choice]:
    """What can be changed in a step of the log, each with the line that does it."""
    fix = f"fix step={step.id}"
    choices = _changes_of_a_die(encounter, step, fix)
    choices.append(Choice("Strike it out", f"undo step={step.id}"))
    if step.dice:
        choices.append(Choice("Change a word…", f"{fix} ", "more"))
    choices.append(Choice("Retype it…", f"{fix} as {step.line}", "more"))
    return choices + _changes_of_target(encounter, step, fix)


def _changes_of_a_die(encounter: Encounter, step: Step, fix: str) -> list[Choice]:
    """A choice for each die. Its line names the die's owner, or else lists the earlier dice."""
    times_rolled = Counter((die.who, die.what) for die in step.dice)
    choices: list[Choice] = []
    for index, die in enumerate(step.dice[:_MOST_CHOICES_OF_A_KIND]):
        if die.who and times_rolled[die.who, die.what] == 1:
            line = f"{fix} {encounter.word_for(die.who)} {die.what} {{}}"
        else:
            earlier = (f"{other.face}," for other in step.dice[:index] if other.what == die.what)
            line = f"{fix} {die.what}={''.join(earlier)}{{}}"
        whose = f"{encounter.name_of(die.who)}'s " if die.who else ""
        label = f"{whose}{_DICE_IN_WORDS.get(die.what, die.what)} {die.face}"
        while any(choice.label == label for choice in choices):
            label += "′"
        choices.append(Choice(label, line, "die"))
    return choices


def _changes_of_target(encounter: Encounter, step: Step, fix: str) -> list[Choice]:
    """A choice for each other enemy that an attack could have been at, those still in first."""
    attack = next((event for event in step.events if isinstance(event, Attacked)), None)
    verbs_with_a_target = game_of(RULESETS[encounter.rules]).view.verbs_with_a_target
    if not (
        step.verb in verbs_with_a_target and attack and (attacker := encounter.anyone(attack.who))
    ):
        return []
    enemies = [
        other
        for other in encounter.in_order
        if other.is_enemy_of(attacker) and other.handle != attack.against
    ]
    enemies.sort(key=lambda enemy: enemy.status != "in")
    return [
        Choice(f"At {enemy.name}", f"{fix} target={encounter.word_for(enemy.handle)}")
        for enemy in enemies[:_MOST_CHOICES_OF_A_KIND]
    ]


def differences(old: Encounter, new: Encounter) -> Line:
    """Say, in one paragraph, everything that differs between two states of an encounter."""
    line: Line = []
    for handle, combatant in (old.combatants | new.combatants).items():
        was, now = old.combatants.get(handle), new.combatants.get(handle)
        if was and now:
            said = "" if was is now else contrast(_facts_of(old, was), _facts_of(new, now))
        else:
            said = "is here" if now else "is not here"
        if said:
            line += [
                (combatant.name, combatant.side),
                (f": {said}. " if was and now else f" {said}. ", ""),
            ]
    if said := contrast(_facts_of_the_fight(old), _facts_of_the_fight(new)):
        line.append((f"{said[0].upper()}{said[1:]}.", "warn"))
    return line or [("The fight stands as it did.", "dim")]


def _facts_of(encounter: Encounter, combatant: Combatant) -> dict[str, str]:
    return facts(encounter, combatant, RULESETS[encounter.rules])


def _facts_of_the_fight(encounter: Encounter) -> dict[str, str]:
    """The round, the turn and any pools of Advantage, as each value by the words before it."""
    scene = scene_of(encounter)
    pools = view_of(scene).pools(scene) or {}
    whose = f"{encounter.name_of(encounter.active)}'s" if encounter.active else "nobody's"
    return {
        "": stage(encounter),
        "the turn is": whose,
        **{f"{pool}' Advantage": str(points) for pool, points in pools.items()},
    }
