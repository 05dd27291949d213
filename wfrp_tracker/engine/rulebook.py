"""A rule set's data: what the rules, and the words of a line, may refer to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import MAX_STACKS
from wfrp_tracker.model.text import Tone
from wfrp_tracker.model.vocabulary import Vocabulary

# What a grapple gives, in a game that has it.
ENTANGLED = "entangled"
# The Conditions that both games have.
PRONE, STUNNED, SURPRISED, UNCONSCIOUS = "prone", "stunned", "surprised", "unconscious"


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
    colour: Tone = "warn"


class Option(NamedTuple):
    """`values` says what each does. With `numeric`, a number is a value too.

    A new encounter offers those that are `asked_at_first`.
    """

    label: str
    about: str
    values: Mapping[str, str]
    default: str
    numeric: bool = False
    asked_at_first: bool = False


COPIES = Option(
    "Copies roll initiative",
    "When the order is rolled for, whether copies share one roll.",
    {"each": "each for itself", "together": "once for them all"},
    "each",
)


class Field(NamedTuple):
    """FIELD=VALUE. An empty value clears it. With a `group`, it has a box on the forms.

    With a `shift`, a signed value is added. That gives None if there is nothing to add to. An
    export takes it `in_full`, where a form's box has less.
    """

    key: str
    label: str
    put: Callable[[Combatant, str], Combatant]
    get: Callable[[Combatant], str] = lambda _: ""
    group: str = ""
    hint: str = ""
    wordy: bool = False
    choices: tuple[str, ...] = ()
    shift: Callable[[Combatant, int], Combatant | None] | None = None
    in_full: Callable[[Combatant], str] | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Rulebook:
    """A rule set's data. `game` is the name of the game that it belongs to."""

    name: str
    title: str
    about: str
    game: str
    characteristics: Mapping[str, Characteristic]
    skills: Mapping[str, Skill]
    conditions: Mapping[str, Condition]
    options: Mapping[str, Option]
    fields: Sequence[Field]
    # The rules' own counters that are cleared as a combatant's turn comes.
    marks_of_a_turn: Sequence[str]
    # The tables that a GM may bring: those that only a hit or a fumble is rolled on, and the rest.
    combat_tables: Sequence[str]
    mishap_tables: Sequence[str]
    fists: Weapon
    example_damage: str
    # Common wrong words for a weapon's quality, each with the right one.
    misnamed_qualities: Mapping[str, str]

    @property
    def tables(self) -> tuple[str, ...]:
        """The name of every table that it rolls on."""
        return (*self.combat_tables, *self.mishap_tables)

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
