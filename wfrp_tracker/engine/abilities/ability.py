"""An ability, and the questions that the rules put to it.

A rule that abilities may bend declares a `Question` beside itself, and `ask`s it. An ability marks
a method with `@on` to answer each question that it cares about. So no rule knows an ability by
name, and a new ability edits no shared file.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar, dataclass_transform, get_type_hints

from wfrp_tracker.engine.scene import Scene

Kind = Literal["trait", "talent", "quality", "stance", "effect"]
# What the tracker does about an ability: `applied` by the rules; `included` in a printed profile's
# numbers already; a `reminder` for the GM to judge; of no use in a fight; or not known.
State = Literal["applied", "included", "reminder", "noncombat", "unknown"]
# The states of the abilities that need nothing from the GM.
AUTOMATED_STATES: tuple[State, ...] = ("applied", "included")


class AttackWord(NamedTuple):
    """A word that the GM may add to an attack, such as `charge` or `dark`."""

    # What it does, for help.
    about: str
    # Two words of one group contradict each other.
    group: str = ""
    # `melee` or `ranged`, if it suits only that kind of attack.
    only: str = ""
    # A longer way to type it.
    in_full: str = ""
    # The word that it is another name for.
    same_as: str = ""
    # Whether it lets the attack name a second target.
    second_target: bool = False
    # The defence that it implies: `parry` or `dodge`.
    defence: str = ""


class Ability:
    """A talent, trait, quality, stance or effect, as one combatant or weapon has it."""

    # The registry sets the name, the kind, and `about`, which is one line of help.
    name: str
    kind: Kind
    about: str
    state: State = "applied"
    # Whether its number is a level, as in Fear 2.
    rated: ClassVar[bool] = False
    # Whether its number is a roll to beat, as in Ward 9, so that less is better.
    rated_as_a_roll: ClassVar[bool] = False
    # Whether one combatant may have it several times with different details, as with Hatred.
    several: ClassVar[bool] = False
    # The sides of each die that it may roll, by the die's name.
    dice: ClassVar[Mapping[str, int]] = {}
    # The words that it lets the GM add to an attack.
    words: ClassVar[Mapping[str, AttackWord]] = {}
    # Its `@on` methods, by the type that each answers. Those of a base class come first.
    handlers: ClassVar[Mapping[type, list[Callable[[Any, Any], None]]]] = {}

    def __init_subclass__(cls) -> None:
        """Collect the subclass's `handlers`. An override answers what its base method did."""
        question_by_method = {}
        for base in reversed(cls.__mro__):
            for name, member in vars(base).items():
                if hasattr(member, "answers"):
                    question_by_method[name] = member.answers
        cls.handlers = {}
        for name, question in question_by_method.items():
            cls.handlers.setdefault(question, []).append(getattr(cls, name))

    def __init__(self, rating: int | None = None, detail: str = "", *, lent: bool = False) -> None:
        """Make one owner's ability. `Ward 9` has a rating, and `Hatred (Elves)` a detail.

        A `lent` ability comes from an effect or from Size, and not from the profile.
        """
        self.rating, self.detail, self.lent = rating, detail, lent
        self.level = rating if self.rated and rating is not None else 1


class Tag(Ability):
    """A fixed fact that a rule looks for with `tagged`. An ability has it by inheriting from it."""


@dataclass_transform(eq_default=False, field_specifiers=(field,))
class _HasFields:
    """Makes each subclass a dataclass, so that a rule declares one by listing its fields."""

    def __init_subclass__(cls) -> None:
        dataclass(eq=False, repr=False)(cls)


class Question(_HasFields):
    """Something that a rule wants to know, which abilities answer by filling in its fields.

    An answer neither rolls dice nor changes the fight, so that previews and odds stay exact.
    """


class Moment(_HasFields):
    """Something that happens to an ability's owner. Its handlers may roll, and change the fight."""

    scene: Scene
    # The handle of the combatant whose abilities are set off.
    owner: str


Abilities = tuple[Ability, ...]
A = TypeVar("A", bound=Ability)
Q = TypeVar("Q", bound=Question)
Answered = TypeVar("Answered", bound=Question | Moment)


def on(handler: Callable[[A, Answered], None]) -> Callable[[A, Answered], None]:
    """Mark a method as an ability's answer to the `Question` or `Moment` that it takes."""
    vars(handler)["answers"] = next(iter(get_type_hints(handler).values()))
    return handler


def ask(question: Q, abilities: Iterable[Ability]) -> Q:
    """Let each of the abilities answer, and return the question with their answers in it."""
    kind = type(question)
    for ability in abilities:
        for handler in ability.handlers.get(kind, ()):
            handler(ability, question)
    return question


def tagged(abilities: Iterable[object], tag: type[A]) -> list[A]:
    """The abilities that have that tag, or are of that class."""
    return [ability for ability in abilities if isinstance(ability, tag)]
