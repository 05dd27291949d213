"""Which spell each caster uses: the one that does most harm in trial turns."""

from contextlib import suppress
from random import Random

from wfrp_tracker.forecast.job import Job, taking_part
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.rules.policy import Turn
from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.rules.spells import does_damage

_TRIALS = 100


def worth_of_spells(job: Job, caster: Combatant, trials: int = _TRIALS) -> dict[str, int]:
    """Of each damaging spell that they have the numbers for."""
    worth = {}
    for spell in filter(does_damage, caster.profile.spells):
        with suppress(Refusal):
            worth[spell.name] = _worth(job, caster, spell.name, trials)
    return worth


def favourite_spells(job: Job) -> dict[str, str]:
    """By caster, for those who do better with one than with their weapon."""
    favourites = {}
    for caster in taking_part(job.encounter):
        worth = worth_of_spells(job, caster)
        if worth and max(worth.values()) > _worth(job, caster, "", _TRIALS):
            favourites[caster.handle] = max(worth, key=worth.__getitem__)
    return favourites


def _worth(job: Job, caster: Combatant, spell: str, trials: int) -> int:
    """The Wounds that their foes lose in so many turns, less their own."""
    foes = [c.handle for c in taking_part(job.encounter) if c.is_enemy_of(caster) and not c.rider]
    who, worth, generator = caster.handle, 0, Random(0)
    for number in range(trials):
        scene = job.scene(generator)
        scene.change(who, conditions={}, points={}, mount="")
        for handle in (who, *foes):
            scene.change(handle, status="in")
        turn = Turn(who, foes[number % len(foes)], foes, spell)
        RULESETS[job.encounter.rules].policy.take_turn(scene, turn)
        worth += sum(scene[each].lost for each in foes) - scene[who].lost
    return worth
