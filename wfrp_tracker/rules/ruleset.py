"""The seam: all that the rest of the tracker knows of a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.refusal import MAX_STACKS
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, Span
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.verb import Verb


class Characteristic(NamedTuple):
    short: str
    name: str
    about: str


class Skill(NamedTuple):
    characteristic: str
    about: str
    needs_training: bool = False


class Condition(NamedTuple):
    """`bars` is what it forbids on a turn. In `about`, a game explains all of it to the GM."""

    name: str
    short: str
    about: str
    bars: str = ""
    most: int = MAX_STACKS


class Option(NamedTuple):
    """`values` says what each does. With `numeric`, a number is a value too."""

    about: str
    values: Mapping[str, str]
    default: str
    numeric: bool = False


class Field(NamedTuple):
    """FIELD=VALUE. An empty value clears it. With a `group`, it has a box on the forms."""

    key: str
    label: str
    put: Callable[[Combatant, str], Combatant]
    get: Callable[[Combatant], str] = lambda _: ""
    group: str = ""
    hint: str = ""
    wordy: bool = False
    choices: tuple[str, ...] = ()


class Column(NamedTuple):
    title: str
    width: int
    cell: Callable[[Encounter, Combatant], Span]
    for_players: bool = False


class Choice(NamedTuple):
    """An entry of the action menu. A `{}` in its line is a `number` or a `die` to ask for."""

    label: str
    line: str
    asks: str = ""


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
    turn_started: Callable[[Scene, str], None]
    round_ends: Callable[[Scene], None]
    round_started: Callable[[Scene], None]
    fight_ended: Callable[[Scene], None]
    wound: Callable[[Scene, str, int], None]
    damage: Callable[[Scene, str, int, Location, bool], None]
    heal: Callable[[Scene, str, int], object]
    gain_condition: Callable[[Scene, str, str, int], None]
    shed_condition: Callable[[Scene, str, str, int], None]
    # For the forecast.
    is_down: Callable[[Combatant], bool]
    lacks: Callable[[Combatant], list[str]]
    take_turn: Callable[[Scene, str, str], None]
    # A game with nothing to do at these leaves them out.
    joined: Callable[[Scene, Sequence[str]], None] = lambda *_: None
    fight_started: Callable[[Scene], None] = lambda _: None


class View(NamedTuple):
    """What a game shows. None of it changes anything."""

    harm_words: tuple[str, str]  # For one point of it, and for several.
    called_out: str  # What a player calls out in place of a die.
    names_outcomes: bool  # Whether a Test's outcome says more than its margin.
    example_profile: str
    margin: Callable[[bool, int], str]
    columns: Callable[[Scene], Sequence[Column]]
    tags: Callable[[Scene, Combatant], list[str]]
    details: Callable[[Scene, Combatant], list[Line]]
    automated: Callable[[str], bool]
    choices: Callable[[Scene, Combatant], list[Choice]]
    attack_picks: Callable[[Scene, Combatant], list[Pick]]
    pages: Callable[["Ruleset"], list[Page]]
    combatant_json: Callable[[Combatant], dict[str, Any]]
    policy: str
    # A game with no points to spend and no pools leaves these out.
    second_thoughts: Callable[[Scene, Step], list[Choice]] = lambda *_: []
    headline: Callable[[Scene], Line] = lambda _: []
    pools: Callable[[Scene], dict[str, int] | None] = lambda _: None


@dataclass(frozen=True, eq=False)
class Ruleset:
    """Rule sets of one `game` can be swapped in mid-fight, and share a library."""

    name: str
    title: str
    game: str
    characteristics: Mapping[str, Characteristic]
    skills: Mapping[str, Skill]
    conditions: Mapping[str, Condition]
    options: Mapping[str, Option]
    fields: Sequence[Field]
    verbs: Sequence[Verb]
    play: Play
    view: View

    def option(self, encounter: Encounter, name: str) -> str:
        return encounter.options.get(name) or self.options[name].default

    def allows(self, options: Mapping[str, str]) -> bool:
        return all(
            (known := self.options.get(name))
            and (value in known.values or (known.numeric and value.isdecimal()))
            for name, value in options.items()
        )

    @cached_property
    def condition_words(self) -> Vocabulary[str]:
        return Vocabulary(
            {each.name: key for key, each in self.conditions.items()},
            short={
                word: key
                for key, each in self.conditions.items()
                for word in (each.short, *key.split()[1:])
            },
        )

    def held_conditions(self, combatant: Combatant) -> Iterable[tuple[Condition, int]]:
        """A Condition left over from another rule set is still shown, but does nothing."""
        for key, stacks in combatant.conditions.items():
            idle = Condition(key.title(), key[:3], "Not part of this rule set.")
            yield self.conditions.get(key, idle), stacks

    def condition_labels(self, combatant: Combatant) -> list[str]:
        return [
            each.name if each.most == 1 else f"{each.name} {stacks}"
            for each, stacks in self.held_conditions(combatant)
        ]
