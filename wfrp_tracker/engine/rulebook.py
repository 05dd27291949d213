"""A rule set's data: what the rules, and the words of a line, may refer to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import MAX_STACKS
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import Tone
from wfrp_tracker.model.vocabulary import Vocabulary

# What a grapple gives, in a game that has it.
ENTANGLED = "entangled"
# The Conditions that both games have.
PRONE, STUNNED, SURPRISED, UNCONSCIOUS = "prone", "stunned", "surprised", "unconscious"


class Characteristic(NamedTuple):
    """A characteristic's short name, such as WS, its full name and its line of help."""

    short: str
    name: str
    about: str


class Skill(NamedTuple):
    """What a game says of a skill."""

    # The key of the characteristic that it is based on.
    characteristic: str
    about: str
    needs_training: bool = False


class Condition(NamedTuple):
    """What the screen and the grammar need to know of a Condition."""

    name: str
    # Its short form, for typing and for narrow columns.
    short: str
    # All that it does, in words for the GM.
    about: str
    # What it forbids on a turn, in words. It is empty if it forbids nothing.
    bars: str = ""
    # The most stacks of it that a combatant can have.
    most: int = MAX_STACKS
    colour: Tone = "warn"


class Option(NamedTuple):
    """A rule that the GM can set for an encounter."""

    label: str
    about: str
    # What each value does, by the value.
    values: Mapping[str, str]
    default: str
    # Whether any number is a value too.
    numeric: bool = False
    # Whether the form for a new encounter offers it.
    asked_at_first: bool = False


COPIES = Option(
    "Copies roll initiative",
    "When the order is rolled for, whether copies share one roll.",
    {"each": "each for itself", "together": "once for them all"},
    "each",
)


RESULTS = Option(
    "Our own results for",
    "Who takes the tracker's own Criticals and mishaps unasked, where you have no table.",
    {"ask": "nobody: each is offered", "foes": "all but the PCs", "all": "everyone"},
    "ask",
)


class Field(NamedTuple):
    """Something about a combatant that is set with FIELD=VALUE, or on a form."""

    key: str
    label: str
    # Gives the combatant with the field set from its text. Empty text clears it.
    put: Callable[[Combatant, str], Combatant]
    # Gives the field's text.
    get: Callable[[Combatant], str] = lambda _: ""
    # The part of the forms in which it has a box. With none, it has no box.
    group: str = ""
    # An example to show in its empty box.
    hint: str = ""
    # Whether its value may run to several words.
    wordy: bool = False
    # The only values that it takes, if they are few.
    choices: tuple[str, ...] = ()
    # Gives the combatant with a signed value added, or None if there is nothing to add to.
    shift: Callable[[Combatant, int], Combatant | None] | None = None
    # Gives the text for an export, where that has more in it than `get` gives.
    in_full: Callable[[Combatant], str] | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Rulebook:
    """A rule set's data."""

    name: str
    title: str
    about: str
    # The name of the game that it belongs to.
    game: str
    characteristics: Mapping[str, Characteristic]
    skills: Mapping[str, Skill]
    conditions: Mapping[str, Condition]
    options: Mapping[str, Option]
    fields: Sequence[Field]
    # The rules' own counters that are cleared as a combatant's turn comes.
    marks_of_a_turn: Sequence[str]
    # The tables that a GM may bring on which a hit or a fumble is rolled.
    combat_tables: Sequence[str]
    # The other tables that a GM may bring, such as Miscasts.
    mishap_tables: Sequence[str]
    # Gives the tracker's own table of that name.
    our_table: Callable[[str], Table]
    # `yd` or `m`.
    unit_of_length: str
    # The weapon of an unarmed attack.
    fists: Weapon
    # A weapon's Damage as this game writes it, for hints.
    example_damage: str
    # Common wrong words for a weapon's quality, each with the right one.
    misnamed_qualities: Mapping[str, str]

    @property
    def tables(self) -> tuple[str, ...]:
        """The name of every table that it rolls on."""
        return (*self.combat_tables, *self.mishap_tables)

    def option(self, encounter: Encounter, name: str) -> str:
        """The value that an option has in that encounter."""
        return encounter.options.get(name) or self.options[name].default

    def allows(self, options: Mapping[str, str]) -> bool:
        """Whether each of these is one of the rule set's options, with a value that it takes."""
        return all(
            (known := self.options.get(name))
            and (value in known.values or (known.numeric and value.isdecimal()))
            for name, value in options.items()
        )

    @cached_property
    def condition_words(self) -> Vocabulary[str]:
        """The words for each Condition's key: its name, its short form, and any later word."""
        return Vocabulary(
            {condition.name: key for key, condition in self.conditions.items()},
            short={
                word: key
                for key, condition in self.conditions.items()
                for word in (condition.short, *key.split()[1:])
            },
        )

    def held_conditions(self, combatant: Combatant) -> Iterable[tuple[Condition, int]]:
        """Each Condition that the combatant has, with its stacks.

        One that is left over from another rule set is still shown, but does nothing.
        """
        for key, stacks in combatant.conditions.items():
            left_over = Condition(key.title(), key[:3], "Not part of this rule set.")
            yield self.conditions.get(key, left_over), stacks

    def condition_labels(self, combatant: Combatant) -> list[str]:
        """The combatant's Conditions in words, such as “Prone” and “Bleeding 2”."""
        return [
            condition.name if condition.most == 1 else f"{condition.name} {stacks}"
            for condition, stacks in self.held_conditions(combatant)
        ]
