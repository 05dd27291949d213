"""The fights to play, and whether they can be."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from wfrp_tracker.engine.dice import ForecastDice
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.registry import RULESETS, game_of, scene_of
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import listed


class Job(NamedTuple):
    encounter: Encounter
    tables: Mapping[str, Table]
    seed: int
    fights: range

    def scene(self, generator: Random) -> Scene:
        return Scene(self.encounter, RULESETS, ForecastDice((), generator), self.tables)


def taking_part(encounter: Encounter) -> list[Combatant]:
    """Those who stand, and those who are still to come."""
    is_down = RULESETS[encounter.rules].play.is_down
    return [each for each in encounter.in_order if each.arrives or not is_down(each)]


def check_ready(encounter: Encounter) -> None:
    """Nobody's numbers are guessed at."""
    lacks_of, scene = game_of(RULESETS[encounter.rules]).tactics.lacks, scene_of(encounter)
    standing = taking_part(encounter)
    if len({each.side == "foe" for each in standing if not each.rider}) < 2:
        raise Refusal("A forecast needs a PC or an ally, and a foe, who can still fight.")
    lacking = {each.name: lacks for each in standing if (lacks := lacks_of(scene, each.handle))}
    if lacking:
        named = listed(f"{name} ({', '.join(lacks)})" for name, lacks in lacking.items())
        raise Refusal(f"These lack the numbers to fight: {named}. Set those, or send them “out”.")
