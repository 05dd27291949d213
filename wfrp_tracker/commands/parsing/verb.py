"""What a verb is, and what reading one can come to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from wfrp_tracker.commands.parsing.tokens import Token, tokens_of
from wfrp_tracker.commands.parsing.who import WhoReader
from wfrp_tracker.engine.action import Action, Command
from wfrp_tracker.engine.amend import Revision
from wfrp_tracker.engine.dice import Dice, dice_from, faces_in
from wfrp_tracker.engine.notation.catalogue import Catalogue
from wfrp_tracker.engine.rulebook import Rulebook
from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Encounter, UnresolvedRoll
from wfrp_tracker.model.party import Party, Ties, no_ties
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import QuestionForGM, Refusal
from wfrp_tracker.model.spell import Changes, Spell
from wfrp_tracker.model.vocabulary import Vocabulary, number_in

Section = Literal["Setting up", "The flow", "At the table", "Second thoughts", "Around the fight"]


class AppAction(NamedTuple):
    """Something that is not a change to the fight, for the tracker or the screen to do."""

    what: str  # Such as `undo` or `open`.
    about: str  # In words, for the preview.
    argument: str = ""  # A name or a topic that came with it.
    handles: Sequence[str] = ()


# What a line asks for: a step, a change to an old step, or something of the app.
Intent = Action | Revision | AppAction


class LibraryLookup(Protocol):
    """What a line may look up in the GM's library."""

    def names(self, game: str) -> list[str]: ...
    def profile(self, game: str, name: str) -> Profile | None: ...
    def other_words_for(self, name: str) -> list[str]: ...
    def party(self, game: str, name: str) -> Party: ...

    def typed_result_for(self, unnamed: UnresolvedRoll) -> str: ...
    def defined(self, game: str) -> Mapping[str, Changes]: ...

    def spells(self, game: str) -> Sequence[Spell]: ...
    def catalogue(self, game: str) -> Catalogue: ...


class Grammar(Protocol):
    """Every rule set with all its verbs, for a verb that must ask about the others."""

    @property
    def rulesets(self) -> Mapping[str, "RulesetWithVerbs"]:
        """Every rule set, by its name."""

    def verb_words(self, rules: Rulebook) -> Vocabulary["Verb"]:
        """The rule set's verbs, by their names and aliases."""

    def is_reserved(self, word: str) -> bool:
        """Whether the word has a meaning in any rule set, so that no handle may be that word."""

    def reader_for(self, line: str, encounter: Encounter, library: LibraryLookup) -> "Reader":
        """A reader at the start of the line."""

    def read(self, reader: "Reader") -> Intent:
        """Read the whole line."""


class Reader(WhoReader):
    """A line that is being read, with all that its words may refer to."""

    def __init__(
        self,
        line: str,
        encounter: Encounter,
        library: LibraryLookup,
        grammar: Grammar,
        selected: str = "",
    ) -> None:
        super().__init__(line, encounter, selected)
        self.rules = grammar.rulesets[encounter.rules]
        self.library = library
        self.grammar = grammar
        # The handles that a mend has struck out, each with the only name that may have it.
        self.promised: Mapping[str, str] = {}
        # Who came from which saved party: now, or before the step that is being mended.
        self.ties: Callable[..., Ties] = no_ties
        self.verb: Verb | None = None
        # Whether the screen asks for a player's die that the line leaves out, and how,
        # if that is no row of a sheet.
        self.asks = True
        self.question: QuestionForGM | None = None
        self.hints: list[str] = []  # Remarks for the preview.
        self.meant = ""  # The command that a plain sentence stood for.

    @property
    def scene(self) -> Scene:
        """A scene with no dice, for asking the rules about the encounter."""
        return Scene(self.encounter, self.grammar.rulesets, Dice((), None), {})

    def whom_or_active(self, then: Vocabulary[Any] | None = None) -> tuple[str, ...]:
        """Take WHO. Left out, it is the selected row, or else the active combatant."""
        self.selected = self.selected or self.encounter.active or ""
        return self.whom(then=then)

    def prefer_the_active(self) -> None:
        """Let a WHO that is left out be the active combatant, ahead of the selected row."""
        self.selected = self.encounter.active or self.selected

    def take_out(self, is_wanted: Callable[[Token], object]) -> list[Token]:
        """Take the wanted words out of the rest of the line, wherever they stand."""
        taken = [each for each in self.tokens[self.at :] if is_wanted(each)]
        self.tokens[:] = [each for each in self.tokens if each not in taken]
        return taken

    def take_dice_of_abilities(self) -> None:
        """Take the dice of abilities, which any line may set off: `g1 stunned ironjaw=35`."""
        self.take_dice_anywhere(self.rules.abilities.dice)

    def ask_for_a_die(self, question: str, start: str) -> None:
        """Have the screen ask for a die if the line ends here. A mend would otherwise roll it."""
        if self.next is None:
            self.question = QuestionForGM(
                question,
                "23, or ? to roll it",
                lambda said: f"{start} {said}" if faces_in(said) else "",
            )

    def restart_with(self, line: str) -> None:
        """Start again on the command that the line means. It is shown, so that it is learned."""
        self.line, self.tokens, self.at, self.dice, self.verb = line, tokens_of(line), 0, {}, None
        self.meant = line
        self.hints.clear()
        self.groups.clear()

    def command_for(self, action: Action) -> Command:
        """The action, with the dice and the groups that the line gave."""
        verb = self.verb.name if self.verb else ""
        line, groups = self.line.strip(), tuple(self.groups)
        return Command(action, dice_from(self.dice), line=line, verb=verb, groups=groups)

    def step_number(self) -> int:
        """Take `step=N` out of the line, wherever it stands. Without it, the number is 0."""
        self.suggest([("step=", "")])
        said = [each for each in self.tokens if each.key == "step" and each.value is not None]
        if not said:
            return 0
        if said[1:]:
            raise Refusal("A mend is of one step: give step= once.")
        self.tokens.remove(said[0])
        start, end = said[0].start, said[0].end
        self.line = self.line[:start].ljust(end) + self.line[end:]
        number = number_in((said[0].value or "").removeprefix("#"), "The step", -(10**9), 10**9)
        if not number:
            raise Refusal("There is no step 0: the first is 1, and the latest is -1.")
        return number


class Verb(NamedTuple):
    """A command's first word: its help, and the function that reads the rest of the line."""

    form: str  # How it is typed, starting with its name.
    summary: str
    examples: tuple[str, ...]
    section: Section
    aliases: tuple[str, ...]
    # Takes the words after its name.
    read: Callable[[Reader], Intent]
    # Takes the words of a `fix`, and changes an action that the verb once gave.
    reword: Callable[[Reader, Any], Action] | None
    # The plain sentences that stand for it, each with the command that it means.
    short: Mapping[str, str]
    # Gives the command for a line that says it in yet another way, or else nothing.
    reads_other_wording: Callable[[Reader], str] | None = None

    @property
    def name(self) -> str:
        return self.form.split()[0]


@dataclass(frozen=True, eq=False, repr=False)
class RulesetWithVerbs(Ruleset):
    """A rule set as the commands are handed it: with the verbs that it adds to every game's."""

    verbs: Sequence[Verb]


def verb(
    form: str,
    summary: str,
    *examples: str,
    section: Section = "At the table",
    aliases: tuple[str, ...] = (),
    reword: Callable[[Reader, Any], Action] | None = None,
    short: Mapping[str, str] | None = None,
) -> Callable[[Callable[[Reader], Intent]], Verb]:
    """Make a `Verb` of the function that reads its words."""
    return lambda read: Verb(form, summary, examples, section, aliases, read, reword, short or {})
