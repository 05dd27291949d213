"""A game, as the screen, the views and the forecast know it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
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
from wfrp_tracker.model.text import Line, Span, Tone


class Column(NamedTuple):
    """A game's own column in the order of play."""

    title: str
    width: int
    # Gives a combatant's text in it.
    cell: Callable[[Encounter, Combatant], Span]
    # Whether the players' view shows it too.
    for_players: bool = False


class State(NamedTuple):
    """Something that holds of a combatant, as the players are told it."""

    text: str
    tone: Tone
    # What it does, and how it ends.
    about: str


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

    # The word for one point of harm, and for several: Wound, Wounds.
    harm_words: tuple[str, str]
    # The kinds of point that a player spends and gets back, such as Fortune.
    points_in_play: tuple[str, ...]
    # What a player may call out in place of a die, such as an SL.
    called_out: str
    # Whether a Test's outcome has a name that says more than its margin.
    names_outcomes: bool
    # A combatant's fields as they might be typed, for hints.
    example_profile: str
    # How each kind of `Did` event is worded, to follow a name.
    deeds: Mapping[str, Callable[[Did], str]]
    # A Test's result in words, from whether it passed and its SL; and the same for narrow places.
    margin: Callable[[bool, int], str]
    short_margin: Callable[[bool, int], str]
    # The game's own columns in the order of play.
    columns: Callable[[Scene], Sequence[Column]]
    # The short words on a combatant's row, such as “Crit 2”.
    tags: Callable[[Scene, Combatant], list[str]]
    # What the players are told of a combatant, beside their Conditions. It has no foe's number.
    states: Callable[[Scene, Combatant], Iterable[State]]
    # The counters that the rules keep on a PC, which are no secret from their player.
    counters_in_play: tuple[str, ...]
    # The game's own lines in the panel about a combatant.
    details: Callable[[Scene, Combatant], list[Line]]
    # The game's own entries in a combatant's menu.
    choices: Callable[[Scene, Combatant], list[Choice]]
    # What a combatant can do on their turn, the likeliest first, given any target.
    turn: Callable[[Scene, Combatant, Combatant | None], list[Choice]]
    # Whether a combatant has made this turn's attack, or done something else in its place.
    action_is_spent: Callable[[Scene, str], bool]
    # A combatant's target numbers to attack and to defend, against nobody in particular.
    figures: Callable[[Scene, str], tuple[int | None, int | None]]
    # The questions of the attack form, for that attacker.
    attack_picks: Callable[[Scene, Combatant], list[Pick]]
    # The pages of the reference.
    pages: Callable[[Ruleset], list[Page]]
    # An example of what a GM might type for a row of each table, by the table's name.
    example_rows: Mapping[str, str]
    # The verbs whose step a mend can aim at another target.
    verbs_with_a_target: Collection[str]
    # The verb that may save a PC who has just died.
    verb_against_death: str
    json: JsonView

    # A game with no points to spend and no pools leaves the rest out.

    # What could still be done about a step that has been made, such as a reroll.
    second_thoughts: Callable[[Scene, Step], list[Choice]] = lambda *_: []
    # What there is to do for the hurt among these, between fights.
    care: Callable[[Scene, Sequence[Combatant]], list[Choice]] = lambda *_: []
    # What the top bar says of the whole fight, such as the pools of Advantage.
    headline: Callable[[Scene], Line] = lambda _: []
    # Each side's pool of Advantage, if it is pooled.
    pools: Callable[[Scene], dict[str, int] | None] = lambda _: None


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """WFRP or Dark Heresy. Its rule sets share one library, and can be swapped in mid-fight."""

    # The game's name as profiles and the library's folders store it.
    name: str
    # Its rule sets, with the fullest last.
    rulesets: Sequence[RulesetWithVerbs]
    # What its casters have: spells, prayers or powers.
    arts: Sequence[Art]
    # The tags that those may have.
    spell_tags: Mapping[str, SpellTag]
    view: View
    # How the forecast plays a turn.
    tactics: Tactics
