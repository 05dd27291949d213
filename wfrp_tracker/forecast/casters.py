"""Which spell each caster uses in the forecast: the one that does most harm in trial turns."""

from contextlib import suppress
from random import Random

from wfrp_tracker.engine.combat.spells import does_damage
from wfrp_tracker.forecast.simulate import Job, taking_part
from wfrp_tracker.games.registry import game_of
from wfrp_tracker.games.shared.tactics import Fighter
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal

# How many turns are played with each spell, and with the weapon.
_TRIALS = 100


def favourite_spells(job: Job) -> dict[str, str]:
    """The name of each caster's best spell, by handle, where it does more than their weapon."""
    favourites = {}
    for caster in taking_part(job.encounter):
        harm = harm_by_spell(job, caster)
        if harm and max(harm.values()) > _net_harm(job, caster, "", _TRIALS):
            favourites[caster.handle] = max(harm, key=harm.__getitem__)
    return favourites


def harm_by_spell(job: Job, caster: Combatant, trials: int = _TRIALS) -> dict[str, int]:
    """The net harm of each damaging spell that the caster has the numbers for, by its name."""
    harm = {}
    for spell in filter(does_damage, caster.profile.spells):
        with suppress(Refusal):
            harm[spell.name] = _net_harm(job, caster, spell.name, trials)
    return harm


def _net_harm(job: Job, caster: Combatant, spell: str, trials: int) -> int:
    """The Wounds that the caster's foes lose in so many trial turns, less the caster's own.

    Each turn is played afresh, with that spell, or with a weapon if none is named.
    """
    foes = [c.handle for c in taking_part(job.encounter) if c.is_enemy_of(caster) and not c.rider]
    harm, generator = 0, Random(0)
    for number in range(trials):
        scene = job.scene(generator)
        passing = scene.rules.marks_of_a_turn
        lasting = {mark: count for mark, count in caster.marks.items() if mark not in passing}
        scene.change(caster.handle, conditions={}, points={}, mount="", marks=lasting)
        for handle in (caster.handle, *foes):
            scene.change(handle, status="in")
        target = foes[number % len(foes)]
        game_of(scene.rules).tactics.take_turn(
            Fighter(scene, caster.handle, target, foes, spell, set())
        )
        harm += sum(scene[each].lost for each in foes) - scene[caster.handle].lost
    return harm
