"""Every rule set, by name."""

from wfrp_tracker.rules.dark_heresy.rulesets import DARK_HERESY
from wfrp_tracker.rules.ruleset import Ruleset
from wfrp_tracker.rules.wfrp import rulesets as wfrp

RULESETS: dict[str, Ruleset] = {each.name: each for each in (*wfrp.RULESETS, DARK_HERESY)}


def ruleset_of(game: str) -> Ruleset:
    """The game's fullest rule set: the last listed."""
    return [each for each in RULESETS.values() if each.game == game][-1]
