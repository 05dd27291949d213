"""A forecast's result: as JSON, and in words."""

from typing import Any

from wfrp_tracker.forecast.casters import harm_by_spell
from wfrp_tracker.forecast.simulate import MOST_ROUNDS, TARGETING, Job, Tally, taking_part
from wfrp_tracker.games.registry import RULESETS, game_of, scene_of
from wfrp_tracker.games.shared.tactics import unplayed_abilities
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.text import listed, percent

_MOST_BARS = 12
_NEVER_PLAYED = ("range", "healing", "running away")


def tactics_in_words(encounter: Encounter) -> str:
    return f"{TARGETING} {game_of(RULESETS[encounter.rules]).tactics.about}"


def left_out(job: Job) -> list[str]:
    """What is particular to this fight comes first."""
    scene, found = scene_of(job.encounter, job.tables), list[str]()
    for each in taking_part(job.encounter):
        castable = harm_by_spell(job, each, trials=1)
        found += [spell.name for spell in each.profile.spells if spell.name not in castable]
        found += unplayed_abilities(scene, each.handle)
    return [*dict.fromkeys(found), *game_of(scene.rules).tactics.left_out(scene), *_NEVER_PLAYED]


def left_out_in_words(left: list[str]) -> str:
    return f"Left out: {listed(left, most=len(left))}."


def pcs_of(encounter: Encounter) -> list[Combatant]:
    return [each for each in encounter.in_order if each.side == "pc" and each.status == "in"]


def cut_off_in_words(tally: Tally) -> str:
    share = percent(tally.share(tally.cut_off))
    return (
        f"{share} had not ended after {MOST_ROUNDS} rounds, and were cut off."
        if tally.cut_off
        else ""
    )


def round_shares(tally: Tally, most_bars: int = _MOST_BARS) -> list[tuple[str, float]]:
    """The share of fights by their length, with the long tail in the last bar."""
    if not tally.rounds:
        return []
    lengths = sorted(tally.rounds.elements())
    first, usual_last = lengths[0], lengths[len(lengths) * 98 // 100]
    step = -(-(usual_last - first + 1) // most_bars)
    bars = []
    for low in range(first, usual_last + 1, step):
        tail = low + step > usual_last and lengths[-1] >= low + step
        label = f"{low}+" if tail else f"{low}-{low + step - 1}" if step > 1 else str(low)
        high = MOST_ROUNDS + 1 if tail else low + step
        bars.append((label, tally.share(sum(tally.rounds[n] for n in range(low, high)))))
    return bars


def as_json(job: Job, tally: Tally) -> dict[str, Any]:
    encounter, left = job.encounter, left_out(job)
    return {
        "fights": tally.fights,
        "seed": job.seed,
        "party_wins": tally.share(tally.wins),
        "margin": tally.margin,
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
