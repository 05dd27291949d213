"""A forecast's result: as JSON, and in words."""

from math import ceil
from typing import Any

from wfrp_tracker.engine.combat.places import is_laid_out
from wfrp_tracker.forecast.casters import harm_by_spell
from wfrp_tracker.forecast.curve import Point
from wfrp_tracker.forecast.simulate import MOST_ROUNDS, TARGETING, Job, Tally, taking_part
from wfrp_tracker.games.registry import RULESETS, game_of, scene_of
from wfrp_tracker.games.shared.tactics import unplayed_abilities
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.text import listed, percent

_MOST_BARS = 12
_NEVER_PLAYED = ("healing",)
_PLAYED_ONLY_WITH_PLACES = ("range", "running away")


def tactics_in_words(encounter: Encounter) -> str:
    """How the combatants are played, as the GM is told it."""
    return f"{TARGETING} {game_of(RULESETS[encounter.rules]).tactics.about}"


def left_out(job: Job) -> list[str]:
    """The spells, abilities and rules that the forecast does not play, this fight's own first."""
    scene, found = scene_of(job.encounter, job.tables), list[str]()
    for each in taking_part(job.encounter):
        castable = harm_by_spell(job, each, trials=1)
        found += [spell.name for spell in each.profile.spells if spell.name not in castable]
        found += unplayed_abilities(scene, each.handle)
    found += game_of(scene.rules).tactics.left_out(scene)
    found += () if is_laid_out(scene.encounter) else _PLAYED_ONLY_WITH_PLACES
    return [*dict.fromkeys(found), *_NEVER_PLAYED]


def left_out_in_words(left: list[str]) -> str:
    return f"Left out: {listed(left, most=len(left))}."


def not_fighting_in_words(names: list[str]) -> str:
    return f"Not fighting, for want of numbers: {listed(names)}." if names else ""


def pcs_of(encounter: Encounter) -> list[Combatant]:
    """The PCs who get a row in the result: those who are in the fight."""
    return [each for each in encounter.in_order if each.side == "pc" and each.status == "in"]


def cut_off_in_words(tally: Tally) -> str:
    """A sentence on the fights that never ended. Empty if they all did."""
    if not tally.cut_off:
        return ""
    share = percent(tally.share(tally.cut_off))
    return f"{share} had not ended after {MOST_ROUNDS} rounds, and were cut off."


def round_shares(tally: Tally, most_bars: int = _MOST_BARS) -> list[tuple[str, float]]:
    """The bars of a chart of how long fights took: each a label, and its share of the fights.

    The longest 2% go into the last bar.
    """
    if not tally.rounds:
        return []
    lengths = sorted(tally.rounds.elements())
    first, usual_last = lengths[0], lengths[len(lengths) * 98 // 100]
    rounds_a_bar = ceil((usual_last - first + 1) / most_bars)
    bars = []
    for low in range(first, usual_last + 1, rounds_a_bar):
        high = low + rounds_a_bar - 1
        if usual_last <= high < lengths[-1]:
            label, high = f"{low}+", MOST_ROUNDS
        else:
            label = f"{low}-{high}" if high > low else str(low)
        bars.append((label, tally.share(sum(tally.rounds[n] for n in range(low, high + 1)))))
    return bars


def as_json(job: Job, tally: Tally) -> dict[str, Any]:
    """The result, as `forecast --json` prints it."""
    encounter, left = job.encounter, left_out(job)
    return {
        **_chances(tally),
        "seed": job.seed,
        "cut_off": tally.share(tally.cut_off),
        "pcs": [
            {
                "name": pc.name,
                "down": tally.share(tally.down[pc.handle]),
                "dies": tally.share(tally.dead[pc.handle]),
            }
            for pc in pcs_of(encounter)
        ],
        "rounds": {str(length): tally.share(n) for length, n in sorted(tally.rounds.items())},
        "policy": f"{tactics_in_words(encounter)} {left_out_in_words(left)}",
        "left_out": left,
    }


def point_as_json(point: Point) -> dict[str, Any]:
    """One entry of `varied`, as `forecast --vary` prints it."""
    return {"count": point.copies, **_chances(point.tally)}


def _chances(tally: Tally) -> dict[str, Any]:
    return {
        "party_wins": tally.share(tally.wins),
        "margin": tally.margin,
        "pc_down": tally.share(tally.with_a_pc_down),
        "danger": tally.danger,
        "fights": tally.fights,
    }
