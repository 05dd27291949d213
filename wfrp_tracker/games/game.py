"""A game, as the screen, the views and the forecast know it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from wfrp_tracker.commands.parsing.verb import RulesetWithVerbs
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.spells import SpellTag
from wfrp_tracker.engine.ruleset import Page, Pick, Ruleset
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.shared.tactics import Tactics
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.events import Did, Mishap
from wfrp_tracker.model.spell import Art
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, Span


class Column(NamedTuple):
    title: str
    width: int
    cell: Callable[[Encounter, Combatant], Span]
    for_players: bool = False


class JsonView(NamedTuple):
    """A game's part in the JSON that a script prints."""

    # The keys that it adds to a combatant's.
    combatant: Callable[[Scene, Combatant], dict[str, Any]]
    # The verbs whose Test is given as `last`.
    verbs_with_a_result: Collection[str]
    # The verbs of magic, and the keys that their mishaps add to `last`.
    magic_verbs: Collection[str]
    mishaps: Callable[[Sequence[Mishap]], dict[str, Any]]


class View(NamedTuple):
    """What a game shows. None of it changes anything."""

    harm_words: tuple[str, str]  # For one point of it, and for several.
    points_in_play: tuple[str, ...]  # Those that a player spends and gets back.
    called_out: str  # What a player calls out in place of a die.
    names_outcomes: bool  # Whether a Test's outcome says more than its margin.
    example_profile: str
    deeds: Mapping[str, Callable[[Did], str]]  # Each in words, to follow a name.
    margin: Callable[[bool, int], str]
    short_margin: Callable[[bool, int], str]
    columns: Callable[[Scene], Sequence[Column]]
    tags: Callable[[Scene, Combatant], list[str]]
    details: Callable[[Scene, Combatant], list[Line]]
    choices: Callable[[Scene, Combatant], list[Choice]]
    # What they can do on their turn, the likeliest first, given a target if there is one.
    turn: Callable[[Scene, Combatant, Combatant | None], list[Choice]]
    # Whether they have made this turn's attack, or used magic in its place.
    action_is_spent: Callable[[Scene, str], bool]
    # What they need to attack, and to defend, against nobody in particular.
    figures: Callable[[Scene, str], tuple[int | None, int | None]]
    attack_picks: Callable[[Scene, Combatant], list[Pick]]
    pages: Callable[[Ruleset], list[Page]]
    # An example of what a GM might type for a row of each table, by the table's name.
    example_rows: Mapping[str, str]
    # The verbs whose step a mend can aim at another target.
    aimed_verbs: Collection[str]
    # The verb that may save a PC who has just died.
    verb_against_death: str
    json: JsonView
    # A game with no points to spend and no pools leaves these out.
    second_thoughts: Callable[[Scene, Step], list[Choice]] = lambda *_: []
    # What there is to do for the hurt among these, between fights.
    care: Callable[[Scene, Sequence[Combatant]], list[Choice]] = lambda *_: []
    headline: Callable[[Scene], Line] = lambda _: []
    pools: Callable[[Scene], dict[str, int] | None] = lambda _: None


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """WFRP or Dark Heresy. Its rule sets share one library, and can be swapped in mid-fight."""

    name: str  # As profiles and the library's folders store it.
    rulesets: Sequence[RulesetWithVerbs]  # The fullest is the last.
    arts: Sequence[Art]  # What its casters have: spells, prayers or powers.
    spell_tags: Mapping[str, SpellTag]  # The tags that those take.
    view: View
    tactics: Tactics  # How the forecast plays a turn.
