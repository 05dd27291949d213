"""A rule set, as the engine is handed it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wfrp_tracker.engine.abilities.registry import Registry
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.table_rolls import TableEffects
from wfrp_tracker.engine.rulebook import Rulebook
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Location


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
    """What a game does at each point of a fight.

    A function that acts on one combatant takes the scene, their handle, and then whatever its
    comment lists.
    """

    # The number by which a combatant is placed in the order, if it is known.
    initiative: Callable[[Scene, Combatant], int | None]
    # The sides of the die that is rolled for initiative, or 0 if none is.
    initiative_die: Callable[[Scene], int]
    # The Condition or stance that costs a combatant their turn, or "".
    loses_turn_to: Callable[[Combatant], str]
    round_ends: Callable[[Scene], None]
    round_started: Callable[[Scene], None]
    fight_ended: Callable[[Scene], None]
    # Wounds that nothing reduces.
    wound: Callable[[Scene, str, int], None]
    # Damage; where it lands; whether armour counts.
    damage: Callable[[Scene, str, int, Location, bool], None]
    # The Wounds to give back.
    heal: Callable[[Scene, str, int], object]
    # For both of these: a Condition; its stacks.
    gain_condition: Callable[[Scene, str, str, int], None]
    shed_condition: Callable[[Scene, str, str, int], None]
    table_effects: TableEffects
    # Whether a combatant can fight no more.
    is_down: Callable[[Combatant], bool]
    # Whether a combatant can do nothing but run away.
    is_fleeing: Callable[[Scene, str], bool]

    # A game with nothing to do at the rest leaves them out.

    # The handles of those who have just joined the encounter.
    joined: Callable[[Scene, Sequence[str]], None] = lambda *_: None
    fight_started: Callable[[Scene], None] = lambda _: None
    # A night's healing: whether it follows a day of rest.
    night: Callable[[Scene, str, bool], None] = lambda *_: None
    # Paying for an amendment: the kind of point; what it is for.
    pay: Callable[[Scene, str, str, str], None] = Scene.spend


@dataclass(frozen=True, eq=False, repr=False)
class Ruleset(Rulebook):
    """All that the engine needs of a game: its data, its abilities, and what it does."""

    abilities: Registry
    play: Play
    # The Tests that `roll WHO WHAT` makes within a turn, by their WHAT.
    tests_in_a_turn: Mapping[str, Callable[[tuple[str, ...]], Action]]
