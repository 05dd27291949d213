"""One open encounter: the one door for the screen and for scripts."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from wfrp_tracker.commands.dispatch import read, reader_for
from wfrp_tracker.dice import Dice
from wfrp_tracker.encounter.apply import Outcome, apply, scene_of
from wfrp_tracker.language.words import Completion
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Command, Step, change_between
from wfrp_tracker.model.text import clean, listed, quoted
from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.rules.ruleset import Choice, Ruleset
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.verb import Action, AppAction, Intent, Reader, Revision, Verb
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.keeping import Keeping, keep, keep_party
from wfrp_tracker.storage.library import Library

_PLAIN_TURNS = ("next", "round")
_STEPS_TO_SPEAK_UP = 3


class Done(NamedTuple):
    """What came of a line: a step, a message, or something that only the screen can run."""

    step: Step | None = None
    message: str = ""
    app_action: AppAction | None = None


class Preview(NamedTuple):
    """What Enter would do: one of `outcome`, `about` and `refusal` is set."""

    verb: Verb | None
    completions: Sequence[Completion]
    outcome: Outcome | None = None
    about: str = ""
    refusal: Refusal | None = None


class Tracker:
    def __init__(
        self, journal: Journal, library: Library, seed: int | None = None, *, autosave: bool = True
    ) -> None:
        self.journal, self.library, self.autosave = journal, library, autosave
        self.history = journal.history
        self._generator = Random(seed)

    @property
    def encounter(self) -> Encounter:
        return self.history.encounter

    @property
    def rules(self) -> Ruleset:
        return RULESETS[self.encounter.rules]

    @property
    def scene(self) -> Scene:
        return scene_of(self.encounter, self.library.tables)

    def submit(self, line: str, selected: str = "") -> Done:
        """Carry a line out, or raise a Refusal and change nothing."""
        command = Command(clean(line).strip(), selected=selected)
        reader = reader_for(command, self.encounter, self.library)
        intent = read(reader)
        if isinstance(intent, AppAction):
            return self._run_app_action(intent)
        # A refused line must not use up dice, or a seeded script would depend on its mistakes.
        dice_before = self._generator.getstate()
        try:
            step, _ = self._work_out(command, reader, intent, self._generator)
        except Refusal:
            self._generator.setstate(dice_before)
            raise
        self.history.do(step)
        self.journal.record(step)
        return self._saved(Done(step))

    def preview(self, line: str, selected: str = "") -> Preview:
        """Changes nothing, and rolls nothing."""
        command, reader = Command(clean(line), selected=selected), None
        try:
            reader = reader_for(command, self.encounter, self.library)
            intent: Intent = read(reader)
            if isinstance(intent, AppAction):
                return Preview(reader.verb, reader.completions, about=self._about(intent))
            _, outcome = self._work_out(command, reader, intent, None)
            return Preview(reader.verb, reader.completions, outcome)
        except Refusal as refusal:
            if reader is None:
                return Preview(None, (), refusal=refusal)
            return Preview(reader.verb, reader.completions, refusal=refusal)

    def second_thoughts(self) -> list[Choice]:
        """What a PC could still spend on the last exchange."""
        for _, step in islice(self.history.standing(), _STEPS_TO_SPEAK_UP):
            if not _is_plain_turn(step):
                return self.rules.view.second_thoughts(self.scene, step)
        return []

    def _work_out(
        self, command: Command, reader: Reader, intent: Action | Revision, generator: Random | None
    ) -> tuple[Step, Outcome]:
        command = command.but(verb=reader.verb.name if reader.verb else "")
        if isinstance(intent, Revision):
            return self._revise(command, intent, generator)
        command, outcome, _ = self._carry_out(self.encounter, command, reader, intent, generator)
        change = change_between(self.encounter, outcome.encounter)
        return Step(command, tuple(outcome.events), change), outcome

    def _carry_out(
        self,
        encounter: Encounter,
        command: Command,
        reader: Reader,
        action: Action,
        generator: Random | None,
    ) -> tuple[Command, Outcome, Dice]:
        dice = Dice(reader.dice | command.dice, generator)
        outcome = apply(encounter, action, dice, self.library.tables, command.amendments)
        return command.but(dice=dice.record()), outcome, dice

    def _again(
        self, encounter: Encounter, command: Command, generator: Random | None
    ) -> tuple[Command, Outcome, Dice]:
        reader = reader_for(command, encounter, self.library)
        action = read(reader)
        if isinstance(action, AppAction | Revision):
            raise Refusal(f"{quoted(command.line)} cannot be done again.")
        return self._carry_out(encounter, command, reader, action, generator)

    def _revise(
        self, command: Command, revision: Revision, generator: Random | None
    ) -> tuple[Step, Outcome]:
        """Do the wanted step again from the state before it, and then the turns that followed."""
        start, step, turns = self._reach_back(revision)
        original = step.commands[0]
        amended = revision.amend(original, step)
        first, outcome, dice = self._again(self.history.before(start), amended, generator)
        changed = [name for name, faces in amended.dice.items() if faces != original.dice.get(name)]
        if changed and not outcome.stopped_at and dice.used.keys().isdisjoint(changed):
            raise Refusal(f"{quoted(original.line)} has no use for the die {listed(changed)}.")
        events = outcome.events
        for turn in turns:
            # The change may have made a die due, and then the round's end must wait for it.
            if not outcome.stopped_at and outcome.encounter.phase == "turn":
                _, outcome, _ = self._again(outcome.encounter, turn, generator)
                events += outcome.events
        change = change_between(self.encounter, outcome.encounter)
        replaces = len(self.history.steps) - start
        revised = Step(command, tuple(events), change, replaces, (first, *turns))
        return revised, outcome._replace(events=events)

    def _reach_back(self, revision: Revision) -> tuple[int, Step, tuple[Command, ...]]:
        turns: tuple[Command, ...] = ()
        for index, step in self.history.standing():
            if revision.wanted(step):
                return index - step.replaces, step, step.commands[1:] + turns
            if not _is_plain_turn(step):
                raise Refusal(
                    f"That needs {revision.looks_for}, and the last step was"
                    f" {quoted(step.commands[0].line)}. Undo back to the one you mean."
                )
            turns = step.commands + turns
        raise Refusal(f"That needs {revision.looks_for}, and there has been none.")

    def _about(self, app_action: AppAction) -> str:
        if app_action.what == "undo":
            return f"undo {self._named(self.history.steps, 'undo')}"
        if app_action.what == "redo":
            return f"redo {self._named(self.history.undone, 'redo')}"
        keeping = self._keeping(app_action)
        return keeping.about if keeping else app_action.about

    def _keeping(self, app_action: AppAction) -> Keeping | None:
        encounter, library = self.encounter, self.library
        if app_action.what == "keep":
            return keep(library, encounter, app_action.handles, replace=bool(app_action.argument))
        if app_action.what == "party":
            return keep_party(library, self.rules.game, app_action.argument, encounter.living_pcs)
        return None

    def _named(self, steps: list[Step], to: str) -> str:
        if not steps:
            raise Refusal(f"There is nothing to {to}.")
        return quoted(steps[-1].command.line)

    def _run_app_action(self, app_action: AppAction) -> Done:
        match app_action.what:
            case "undo":
                named = self._named(self.history.steps, "undo")
                self.journal.record("undo")
                return self._saved(Done(self.history.undo(), f"Undone: {named}"))
            case "redo":
                named = self._named(self.history.undone, "redo")
                self.journal.record("redo")
                return self._saved(Done(self.history.redo(), f"Redone: {named}"))
        if keeping := self._keeping(app_action):
            keeping.store()
            return Done(message=keeping.done)
        return Done(app_action=app_action)

    def _saved(self, done: Done) -> Done:
        if self.autosave:
            self.journal.flush()
        return done


def _is_plain_turn(step: Step) -> bool:
    return step.commands[0].verb in _PLAIN_TURNS and not step.commands[0].dice
