"""What a verb is, and what reading one can come to."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.language.who import Who
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.step import Command, Step
from wfrp_tracker.rules.scene import Scene

if TYPE_CHECKING:
    from wfrp_tracker.rules.ruleset import Ruleset

Section = Literal["Setting up", "The flow", "At the table", "Second thoughts", "Around the fight"]
Action = Callable[[Scene], None]


class Revision(NamedTuple):
    """Do an earlier step again: the latest that is `wanted`, with its command amended."""

    looks_for: str
    wanted: Callable[[Step], bool]
    amend: Callable[[Command, Step], Command]


class AppAction(NamedTuple):
    """Something that is not a change to the fight, for the tracker or the screen to do."""

    what: str
    about: str
    argument: str = ""
    handles: Sequence[str] = ()


Intent = Action | Revision | AppAction


class Shelf(Protocol):
    """What the GM has stored, as far as a line may name it."""

    def names(self, game: str) -> list[str]: ...
    def profile(self, game: str, name: str) -> Profile | None: ...
    def party(self, game: str, name: str) -> tuple[Combatant, ...]: ...


class Reader(Who):
    """A line, with all that its words may refer to."""

    def __init__(
        self,
        command: Command,
        encounter: Encounter,
        rules: "Ruleset",
        shelf: Shelf,
        is_reserved: Callable[[str], bool],
    ) -> None:
        super().__init__(command.line, encounter, command.selected)
        self.rules = rules
        self.shelf = shelf
        # Whether a word has a meaning of its own, so that no handle may be that word.
        self.is_reserved = is_reserved
        self.verb: Verb | None = None

    def whom_or_active(self, then: Vocabulary[str] | None = None) -> list[str]:
        """For what is done on one's own turn: with nobody selected, it is the active combatant."""
        self.selected = self.selected or self.encounter.active or ""
        return self.whom(then=then)


class Verb(NamedTuple):
    """`form` starts with the verb's name. `read` takes the words after it."""

    form: str
    summary: str
    examples: tuple[str, ...]
    section: Section
    aliases: tuple[str, ...]
    read: Callable[[Reader], Intent]

    @property
    def name(self) -> str:
        return self.form.split()[0]


def verb(
    form: str,
    summary: str,
    *examples: str,
    section: Section = "At the table",
    aliases: tuple[str, ...] = (),
) -> Callable[[Callable[[Reader], Intent]], Verb]:
    return lambda read: Verb(form, summary, examples, section, aliases, read)


def for_each(handles: Sequence[str], act: Callable[[Scene, str], object]) -> Action:
    def action(scene: Scene) -> None:
        for handle in handles:
            act(scene, handle)

    return action
