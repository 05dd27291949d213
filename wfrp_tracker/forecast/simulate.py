"""Playing one fight to its end, by a simple policy."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import NamedTuple

from wfrp_tracker.dice import Dice
from wfrp_tracker.encounter import turns
from wfrp_tracker.encounter.apply import scene_of
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import listed
from wfrp_tracker.rules.registry import RULESETS, play_of
from wfrp_tracker.rules.scene import Scene

MOST_ROUNDS = 50
TARGETING = (
    "Each keeps to one enemy until it is down, then turns to one who is Engaged with them, or else"
    " to the least beset."
)
_Z95 = 1.96


class Job(NamedTuple):
    encounter: Encounter
    tables: Mapping[str, Table]
    seed: int
    fights: range


@dataclass
class Tally:
    """`down` and `dead` count by handle; `rounds` counts the fights that ended, by their length."""

    fights: int = 0
    wins: int = 0
    cut_off: int = 0
    down: Counter[str] = field(default_factory=Counter)
    dead: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: value + getattr(other, name) for name, value in vars(self).items()})

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0

    @property
    def margin(self) -> float:
        """Of the share of wins, at 95%: the farther end of Wilson's interval, so never 0."""
        if not self.fights:
            return 1
        share, spread = self.share(self.wins), _Z95**2 / self.fights
        middle = (share + spread / 2) / (1 + spread)
        half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return abs(middle - share) + half


def check_ready(encounter: Encounter) -> None:
    """Nobody's numbers are guessed at."""
    play, scene = RULESETS[encounter.rules].play, scene_of(encounter)
    standing = [each for each in encounter.in_order if not play.is_down(each)]
    if len({each.side == "foe" for each in standing}) < 2:
        raise Refusal("A forecast needs a PC or an ally, and a foe, who can still fight.")
    lacking = {each.name: lacks for each in standing if (lacks := play.lacks(scene, each.handle))}
    if lacking:
        named = listed(f"{name} ({', '.join(lacks)})" for name, lacks in lacking.items())
        raise Refusal(f"These lack the numbers to fight: {named}. Set those, or send them “out”.")


def play_out(job: Job) -> Tally:
    """Each fight has a generator of its own, so it does not matter who plays which."""
    tally = Tally()
    for number in job.fights:
        _play(job, Random(f"{job.seed}/{number}"), tally)
    return tally


def _play(job: Job, generator: Random, tally: Tally) -> None:
    scene = Scene(job.encounter, RULESETS[job.encounter.rules], Dice((), generator), job.tables)
    scene.quiet = True
    play, everyone = play_of(scene), scene.everyone
    if not scene.encounter.under_way:
        turns.start(scene)
    first_round = last_round = scene.encounter.round
    pcs = [handle for handle in scene.fighting() if scene[handle].side == "pc"]
    sides: dict[bool, list[str]] = {False: [], True: []}
    for handle in scene.fighting():
        sides[scene[handle].side == "foe"].append(handle)
    fell: set[str] = set()
    acted, is_down = False, play.is_down
    # The turn and its passing are steps of their own, since either can end the fight.
    while True:
        party = [handle for handle in sides[False] if not is_down(everyone[handle])]
        foes = [handle for handle in sides[True] if not is_down(everyone[handle])]
        if len(party) < len(sides[False]):
            fell.update([handle for handle in pcs if handle not in party])
        if not (party and foes) or scene.encounter.round - first_round >= MOST_ROUNDS:
            break
        last_round, active = scene.encounter.round, scene.encounter.active
        scene.dice.used.clear()
        enemies = foes if active in party else party if active in foes else []
        acted = bool(active and enemies) and not acted
        if active and acted:
            play.take_turn(scene, active, _target(scene, everyone[active], enemies, generator))
        elif scene.encounter.phase == "round_end" or not turns.pass_the_turn(scene):
            turns.finish_round(scene)
    tally.fights += 1
    tally.wins += bool(party and not foes)
    tally.down.update(fell)
    tally.dead.update(handle for handle in pcs if scene[handle].status == "dead")
    if party and foes:
        tally.cut_off += 1
    else:
        tally.rounds[last_round - first_round + 1] += 1


def _target(scene: Scene, attacker: Combatant, enemies: list[str], generator: Random) -> str:
    if attacker.last_target in enemies:
        return attacker.last_target
    near = [handle for handle in enemies if handle in attacker.engaged] or enemies
    fewest = min(len(scene[handle].engaged) for handle in near)
    return generator.choice([handle for handle in near if len(scene[handle].engaged) == fewest])
