"""Playing fights to their end, each combatant by their game's tactics, and counting the results."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import Literal, NamedTuple

from wfrp_tracker.engine.combat.engagement import disengage
from wfrp_tracker.engine.combat.places import gap
from wfrp_tracker.engine.dice import ForecastDice
from wfrp_tracker.engine.encounter import turns
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.registry import RULESETS, game_of, scene_of
from wfrp_tracker.games.shared.tactics import Fighter, attempt
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import listed

# A fight that has not ended after this many rounds is cut off.
MOST_ROUNDS = 50
# The standard deviations either side of the mean that hold 95% of a normal distribution.
_Z95 = 1.96
# How targets are chosen, as the GM is told it.
TARGETING = "Each keeps to one enemy until it is down, then turns to the nearest or least beset."

Danger = Literal["easy", "fair", "hard", "deadly"]
# For each word, the least chance that the party wins, and the greatest that a PC goes down.
_DANGERS: dict[Danger, tuple[float, float]] = {
    "easy": (0.95, 0.25),
    "fair": (0.85, 0.6),
    "hard": (0.6, 1),
}


class Job(NamedTuple):
    """A batch of fights to play: all that a worker process needs."""

    encounter: Encounter
    # The GM's imported tables, by name.
    tables: Mapping[str, Table]
    seed: int
    # The numbers of the fights. A fight's number and the seed decide its dice.
    fights: range

    def scene(self, generator: Random) -> Scene:
        """A fresh working copy of the encounter, whose dice all come from the generator."""
        return Scene(self.encounter, RULESETS, ForecastDice((), generator), self.tables)


def taking_part(encounter: Encounter) -> list[Combatant]:
    """The combatants who can still fight, and those who are still to arrive."""
    is_down = RULESETS[encounter.rules].play.is_down
    return [each for each in encounter.in_order if each.arrives or not is_down(each)]


def unable_to_fight(encounter: Encounter) -> dict[str, str]:
    """By handle, the name of each who lacks a number to fight with, and which: `Horse (WS)`."""
    lacks_of, scene = game_of(RULESETS[encounter.rules]).tactics.lacks, scene_of(encounter)
    return {
        each.handle: f"{each.name} ({', '.join(lacks)})"
        for each in taking_part(encounter)
        if (lacks := lacks_of(scene, each.handle))
    }


def ready_to_play(encounter: Encounter) -> Encounter:
    """The encounter without those who cannot fight. It is refused unless two sides are left.

    A mount that cannot fight stays, to carry its rider.
    """
    unable, scene = unable_to_fight(encounter), scene_of(encounter)
    for handle in unable:
        if not scene[handle].rider:
            disengage(scene, handle)
            scene.change(handle, status="out", arrives=0)
    if len({each.side == "foe" for each in taking_part(scene.encounter) if not each.rider}) == 2:
        return scene.encounter
    if unable:
        named = listed(unable.values())
        raise Refusal(f"These lack the numbers to fight: {named}. Set those, or send them “out”.")
    raise Refusal("A forecast needs a PC or an ally, and a foe, who can still fight.")


@dataclass
class Tally:
    """The counts of how a number of fights went."""

    fights: int = 0
    # The fights that the party won.
    wins: int = 0
    # The fights that had not ended after `MOST_ROUNDS`.
    cut_off: int = 0
    # The fights in which any PC went down.
    with_a_pc_down: int = 0
    # By a PC's handle, the fights in which they went down, and those in which they died.
    down: Counter[str] = field(default_factory=Counter)
    dead: Counter[str] = field(default_factory=Counter)
    # The fights that ended, by how many rounds they took.
    rounds: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: value + getattr(other, name) for name, value in vars(self).items()})

    def share(self, count: int) -> float:
        """A count as a share of all the fights, from 0 to 1."""
        return count / self.fights if self.fights else 0

    @property
    def margin(self) -> float:
        """The 95% margin of error in the share of wins.

        It reaches the farther end of Wilson's interval, and so is never 0.
        """
        if not self.fights:
            return 1
        share, spread = self.share(self.wins), _Z95**2 / self.fights
        middle = (share + spread / 2) / (1 + spread)
        half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return abs(middle - share) + half

    @property
    def mean_rounds(self) -> float:
        return self.share(sum(self.rounds.elements()) + self.cut_off * MOST_ROUNDS)

    @property
    def danger(self) -> Danger:
        wins, down = self.share(self.wins), self.share(self.with_a_pc_down)
        fitting = (
            word for word, (least, most) in _DANGERS.items() if wins >= least and down <= most
        )
        return next(fitting, "deadly")


def play_out(job: Job, spells: Mapping[str, str]) -> Tally:
    """Play the job's fights, in which each caster uses the spell that is given for their handle.

    Each fight has its own generator, so it comes out the same in whichever process it is played.
    """
    tally = Tally()
    for number in job.fights:
        generator = Random(f"{job.seed}/{number}")
        Playthrough(job.scene(generator), spells, generator).play(tally)
    return tally


class Playthrough:
    """One fight, played from where it stands until one side is down."""

    def __init__(self, scene: Scene, spells: Mapping[str, str], generator: Random) -> None:
        self.scene = scene
        # Each caster's favourite spell, by handle.
        self.spells = spells
        # Picks between targets that are equally good.
        self.generator = generator
        self.tactics, self.is_down = game_of(scene.rules).tactics, scene.rules.play.is_down
        # A mount fights in its rider's turn, and is nobody's target.
        fighters = [each for each in taking_part(scene.encounter) if not each.rider]
        self.party = [each.handle for each in fighters if each.side != "foe"]
        self.foes = [each.handle for each in fighters if each.side == "foe"]
        everyone = scene.everyone.values()
        self.pcs = [
            c.handle for c in everyone if c.side == "pc" and (c.status == "in" or c.arrives)
        ]
        self.still_to_arrive = [each.handle for each in everyone if each.arrives]
        # Whom each last went for, and the abilities that have had their one try.
        self.targets: dict[str, str] = {}
        self.tried: set[tuple[str, str]] = set()

    def play(self, tally: Tally) -> None:
        """Play the fight, and add how it went to the tally."""
        scene = self.scene
        if not scene.encounter.under_way:
            turns.start(scene)
        first_round = last_round = scene.encounter.round
        # In round 1 everyone is new to the fight; later, only those who have just joined.
        everyone = scene.everyone.values()
        self._test_nerves([each.handle for each in everyone if first_round in (1, each.arrived)])
        fell: set[str] = set()
        while True:
            party, foes = self._standing(self.party), self._standing(self.foes)
            if len(party) < len(self.party):
                fell.update(self._pcs_down())
            foes_remain = bool(foes) or any(each in self.foes for each in self.still_to_arrive)
            goes_on = bool(party) and foes_remain
            if not goes_on or scene.encounter.round - first_round >= MOST_ROUNDS:
                break
            last_round, active = scene.encounter.round, scene.encounter.active
            if active is None:
                self._finish_the_round()
                continue
            if active in party and foes:
                self._take_turn(active, foes)
            elif active in foes:
                self._take_turn(active, party)
            turns.pass_the_turn(scene)
        tally.fights += 1
        tally.wins += bool(party) and not goes_on
        fell |= self._pcs_down()
        tally.with_a_pc_down += bool(fell)
        tally.down.update(fell)
        tally.dead.update(handle for handle in self.pcs if scene[handle].status == "dead")
        if goes_on:
            tally.cut_off += 1
        else:
            tally.rounds[last_round - first_round + 1] += 1

    def _standing(self, side: list[str]) -> list[str]:
        everyone, is_down = self.scene.everyone, self.is_down
        return [handle for handle in side if not is_down(everyone[handle])]

    def _pcs_down(self) -> set[str]:
        here = (handle for handle in self.pcs if handle not in self.still_to_arrive)
        return {handle for handle in here if self.is_down(self.scene[handle])}

    def _test_nerves(self, newcomers: Sequence[str]) -> None:
        """Make the Tests that meeting these combatants calls for, such as against Fear."""
        for test in self.tactics.tests_of_nerve(self.scene, newcomers):
            attempt(self.scene, test)

    def _finish_the_round(self) -> None:
        # Dice are numbered within a step, and this is a new one.
        self.scene.dice.used.clear()
        turns.finish_round(self.scene)
        if arrived := [each for each in self.still_to_arrive if not self.scene[each].arrives]:
            self.still_to_arrive = [each for each in self.still_to_arrive if each not in arrived]
            self._test_nerves(arrived)

    def _take_turn(self, handle: str, enemies: list[str]) -> None:
        target = self.targets[handle] = self._target_of(self.scene[handle], enemies)
        spell = self.spells.get(handle, "")
        self.tactics.take_turn(Fighter(self.scene, handle, target, enemies, spell, self.tried))

    def _target_of(self, attacker: Combatant, enemies: list[str]) -> str:
        """The enemy to attack: the last one, if still up, or else the one with fewest opponents.

        Any who are Engaged with the attacker come before the rest. With places, only the nearest
        are thought of.
        """
        if attacker.place is not None:
            gaps = {handle: gap(attacker, self.scene[handle]) or 0 for handle in enemies}
            nearest = min(gaps.values())
            enemies = [h for h in enemies if gaps[h] == nearest or h in attacker.engaged]
        for last in (attacker.last_target, self.targets.get(attacker.handle, "")):
            if last in enemies:
                return last
        near = [handle for handle in enemies if handle in attacker.engaged] or enemies
        fewest = min(len(self.scene[handle].engaged) for handle in near)
        return self.generator.choice([h for h in near if len(self.scene[h].engaged) == fewest])
