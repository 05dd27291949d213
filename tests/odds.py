"""Odds found by playing a line with each way that its dice can fall, to check a preview against."""

from collections import defaultdict
from itertools import product
from random import Random

from wfrp_tracker.engine.action import Command
from wfrp_tracker.engine.dice import dice_from
from wfrp_tracker.engine.encounter.apply import apply
from wfrp_tracker.games.registry import GRAMMAR, RULESETS

D100 = range(1, 101)


def outcomes_of_all_pairs(fight, line, **other_dice):
    """The 10,000 outcomes of a line: one for each `roll` die against each `def` die.

    Every face of each die is played once, to find those that come out alike. Then one pair is
    played for each pair of such groups, and stands for all the others.
    """
    action = GRAMMAR.read(GRAMMAR.reader_for(line, fight.encounter, fight.tracker.library))

    def play(roll, defence):
        dice = dice_from({"roll": [roll], "def": [defence]} | other_dice)
        return apply(fight.encounter, Command(action, dice), Random(1), RULESETS, {})

    rolls = _faces_by_result("roll", lambda face: play(face, 50))
    # Against a roll that passes, since a miss may need no defence.
    defences = _faces_by_result("def", lambda face: play(1, face))
    for alike_rolls, alike_defences in product(rolls, defences):
        outcome = play(alike_rolls[0], alike_defences[-1])
        yield from [outcome] * (len(alike_rolls) * len(alike_defences))


def _faces_by_result(die, play):
    """A d100's faces in groups, each giving one result for its Test and the same kinds of event."""
    groups = defaultdict(list)
    for face in D100:
        events = play(face).events
        tests = (each for each in events if each.kind == "test" and each.die == die)
        results = tuple((test.success, test.sl, test.outcome) for test in tests)
        groups[results, tuple(each.kind for each in events)].append(face)
    return list(groups.values())
