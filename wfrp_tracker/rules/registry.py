"""Every rule set, by name."""

from wfrp_tracker.rules.dark_heresy.rulesets import DARK_HERESY
from wfrp_tracker.rules.ruleset import Play, Ruleset, View
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import rulesets as wfrp

RULESETS: dict[str, Ruleset] = {each.name: each for each in (*wfrp.RULESETS, DARK_HERESY)}


def ruleset_of(game: str) -> Ruleset:
    """The game's fullest rule set: the last listed."""
    return [each for each in RULESETS.values() if each.game == game][-1]


def rules_of(scene: Scene) -> Ruleset:
    """The whole rule set, of which the rules themselves know only the data."""
    return RULESETS[scene.rules.name]


def play_of(scene: Scene) -> Play:
    return RULESETS[scene.rules.name].play


def view_of(scene: Scene) -> View:
    return RULESETS[scene.rules.name].view
