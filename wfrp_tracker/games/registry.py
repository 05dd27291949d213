"""Every game and rule set, by name. The engine and the commands are handed what they need."""

from wfrp_tracker.commands.dispatch import Dispatcher
from wfrp_tracker.commands.parsing.verb import RulesetWithVerbs
from wfrp_tracker.engine.dice import Dice
from wfrp_tracker.engine.rulebook import Rulebook
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rulesets import DARK_HERESY
from wfrp_tracker.games.game import Game, View
from wfrp_tracker.games.wfrp.rulesets import WFRP
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.table import Tables, title_of_table

GAMES = {game.name: game for game in (WFRP, DARK_HERESY)}
RULESETS = {rules.name: rules for game in GAMES.values() for rules in game.rulesets}
GRAMMAR = Dispatcher(RULESETS)
# The title of each table that a GM may bring, by its name.
TABLES = {name: title_of_table(name) for rules in RULESETS.values() for name in rules.tables}


def game_of(rules: Rulebook) -> Game:
    return GAMES[rules.game]


def game_of_table(table: str) -> str:
    """The name of the game that rolls on that table."""
    return next(rules.game for rules in RULESETS.values() if table in rules.tables)


def ruleset_of(game: str) -> RulesetWithVerbs:
    """The fullest rule set of the game of that name."""
    return GAMES[game].rulesets[-1]


def view_of(scene: Scene) -> View:
    return game_of(scene.rules).view


def scene_of(encounter: Encounter, tables: Tables | None = None) -> Scene:
    """A scene with no dice, for looking at an encounter through its rules."""
    return Scene(encounter, RULESETS, Dice((), None), tables or {})
