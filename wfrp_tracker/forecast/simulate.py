"""Playing fights to their end, by a simple policy."""

from collections.abc import Hashable, Iterator, Mapping
from random import Random

from wfrp_tracker.encounter import turns
from wfrp_tracker.forecast.casters import favourite_spells
from wfrp_tracker.forecast.job import Job, taking_part
from wfrp_tracker.forecast.tally import Tally
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.rules.policy import Turn, stays_plain
from wfrp_tracker.rules.registry import rules_of
from wfrp_tracker.rules.scene import Scene

MOST_ROUNDS = 50
_COMBATANTS_A_BATCH = 250
TARGETING = "Each keeps to one enemy until it is down, then turns to the nearest or least beset."


def play_out(job: Job) -> Iterator[Tally]:
    """A tally for each few. A fight has its own generator, so it does not matter who plays it."""
    batch = max(1, _COMBATANTS_A_BATCH // len(job.encounter.order))
    spells, plans = favourite_spells(job), dict[Hashable, object]()
    is_plain = stays_plain(job.scene(Random()))
    # A mount fights in its rider's turn, and is nobody's target.
    fighters = [each for each in taking_part(job.encounter) if not each.rider]
    sides = [[c.handle for c in fighters if (c.side == "foe") == foe] for foe in (False, True)]
    for start in range(0, len(job.fights), batch):
        tally = Tally()
        for number in job.fights[start : start + batch]:
            generator = Random(f"{job.seed}/{number}")
            scene = job.scene(generator)
            scene.plans, scene.is_plain = plans, is_plain
            _play(scene, sides, spells, generator, tally)
        yield tally


def _play(
    scene: Scene, sides: list[list[str]], spells: Mapping[str, str], generator: Random, tally: Tally
) -> None:
    policy, everyone = rules_of(scene).policy, scene.everyone
    if not scene.encounter.under_way:
        turns.start(scene)
    first_round = last_round = scene.encounter.round
    policy.confront(scene, [h for h in everyone if first_round in (1, everyone[h].arrived)])
    pcs = [h for h, c in everyone.items() if c.side == "pc" and (c.status == "in" or c.arrives)]
    due = [handle for handle, each in everyone.items() if each.arrives]
    fell, is_down = set[str](), rules_of(scene).play.is_down
    party, foes = sides
    struck: list[str] | None = None
    while True:
        # Only between rounds does anyone arrive, or get up again.
        if struck is None or any(is_down(everyone[handle]) for handle in struck):
            party = [handle for handle in party if not is_down(everyone[handle])]
            foes = [handle for handle in foes if not is_down(everyone[handle])]
        struck = None
        if len(party) < len(sides[0]):
            fell.update([handle for handle in pcs if handle not in party and handle not in due])
        more_to_come = bool(due) and any(handle in sides[1] for handle in due)
        goes_on = bool(party) and (more_to_come or bool(foes))
        now = scene.encounter
        if not goes_on or now.round - first_round >= MOST_ROUNDS:
            break
        last_round, active = now.round, now.active
        if active is None:
            turns.finish_round(scene)
            party, foes = sides
            if come := [handle for handle in due if not everyone[handle].arrives]:
                due = [handle for handle in due if handle not in come]
                policy.confront(scene, come)
            continue
        if enemies := foes if active in party else party if active in foes else []:
            scene.dice.used.clear()
            target = _target(scene, everyone[active], enemies, generator)
            policy.take_turn(scene, Turn(active, target, enemies, spells.get(active, "")))
            # Between plain fighters, a turn can fell nobody else.
            struck = [active, target] if scene.is_plain else None
        turns.pass_the_turn(scene)
    tally.fights += 1
    tally.wins += bool(party) and not goes_on
    tally.down.update(fell | {h for h in pcs if h not in due and is_down(everyone[h])})
    tally.dead.update(handle for handle in pcs if scene[handle].status == "dead")
    if goes_on:
        tally.cut_off += 1
    else:
        tally.rounds[last_round - first_round + 1] += 1


def _target(scene: Scene, attacker: Combatant, enemies: list[str], generator: Random) -> str:
    if attacker.last_target in enemies:
        return attacker.last_target
    near = [handle for handle in enemies if handle in attacker.engaged] or enemies
    fewest = min(len(scene[handle].engaged) for handle in near)
    return generator.choice([handle for handle in near if len(scene[handle].engaged) == fewest])
