"""The seam: all that the rest of the tracker knows of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.spell import Art
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, Span
from wfrp_tracker.rules.action import Action
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.known_tags import Tag
from wfrp_tracker.rules.rows import TableEffects
from wfrp_tracker.rules.rulebook import Rulebook
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.tactics import Tactics
from wfrp_tracker.rules.verbs.verb import Verb


class Column(NamedTuple):
    title: str
    width: int
    cell: Callable[[Encounter, Combatant], Span]
    for_players: bool = False


class Pick(NamedTuple):
    """A question on the attack form: each answer's label, and the words that it adds."""

    label: str
    answers: Mapping[str, str]


class Page(NamedTuple):
    """A page of the reference. The first cell of each row is what the row is about."""

    title: str
    intro: str
    rows: Sequence[tuple[str, str]]


class Play(NamedTuple):
    """What a game does at each point of a fight."""

    initiative: Callable[[Scene, Combatant], int | None]
    initiative_die: Callable[[Scene], int]  # Its sides, or 0 if none is rolled.
    loses_turn_to: Callable[[Combatant], str]
    round_ends: Callable[[Scene], None]
    round_started: Callable[[Scene], None]
    fight_ended: Callable[[Scene], None]
    wound: Callable[[Scene, str, int], None]
    damage: Callable[[Scene, str, int, Location, bool], None]
    heal: Callable[[Scene, str, int], object]
    gain_condition: Callable[[Scene, str, str, int], None]
    shed_condition: Callable[[Scene, str, str, int], None]
    means: TableEffects
    is_down: Callable[[Combatant], bool]
    # A game with nothing to do at these leaves them out.
    joined: Callable[[Scene, Sequence[str]], None] = lambda *_: None
    fight_started: Callable[[Scene], None] = lambda _: None
    # A night's healing, and whether it follows a day of rest.
    night: Callable[[Scene, str, bool], None] = lambda *_: None
    # For an amendment: who pays, with what point, and for what.
    pay: Callable[[Scene, str, str, str], None] = Scene.spend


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
    pages: Callable[[Rulebook], list[Page]]
    combatant_json: Callable[[Scene, Combatant], dict[str, Any]]
    # A game with no points to spend and no pools leaves these out.
    second_thoughts: Callable[[Scene, Step], list[Choice]] = lambda *_: []
    # What there is to do for the hurt among these, between fights.
    care: Callable[[Scene, Sequence[Combatant]], list[Choice]] = lambda *_: []
    headline: Callable[[Scene], Line] = lambda _: []
    pools: Callable[[Scene], dict[str, int] | None] = lambda _: None


@dataclass(frozen=True, eq=False, repr=False)
class Ruleset(Rulebook):
    verbs: Sequence[Verb]
    # What `roll WHO WHAT` does within a turn, by its WHAT.
    tests_in_a_turn: Mapping[str, Callable[[tuple[str, ...]], Action]]
    # What its casters have, and the tags that those take.
    arts: Sequence[Art]
    spell_tags: Mapping[str, Tag]
    play: Play
    view: View
    tactics: Tactics
