"""One open encounter: the one door for the screen and for scripts."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from wfrp_tracker.commands.dispatch import read, reader_for
from wfrp_tracker.commands.mending import Mending, mend, names_given
from wfrp_tracker.encounter.apply import Done, Outcome, apply, scene_of
from wfrp_tracker.encounter.history import Entry
from wfrp_tracker.encounter.replay import is_plain_turn, step_of
from wfrp_tracker.encounter.setup_actions import Define
from wfrp_tracker.language.words import Completion
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import Fault, Refusal
from wfrp_tracker.model.step import Mend, Step
from wfrp_tracker.model.text import clean, quoted
from wfrp_tracker.rules.action import Action
from wfrp_tracker.rules.amend import Revision
from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.rules.ruleset import Choice, Ruleset
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.verb import AppAction, Reader, Verb
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.keeping import Keeping, keep, keep_party
from wfrp_tracker.storage.library import Library
from wfrp_tracker.storage.save_format import line_for, validated

_STEPS_TO_SPEAK_UP = 3
_FAULT = "wfrp-tracker has met a fault of its own in that line, so nothing has changed."


class Reply(NamedTuple):
    """What came of a line: an entry done or undone, a message, or something for the screen."""

    entry: Entry | None = None
    message: str = ""
    app_action: AppAction | None = None


class Preview(NamedTuple):
    """What Enter would do to `encounter`: one of `outcome`, `mending`, `about` and `refusal`."""

    verb: Verb | None
    completions: Sequence[Completion]
    encounter: Encounter
    meant: str = ""
    hints: Sequence[str] = ()
    outcome: Outcome | None = None
    mending: Mending | None = None
    about: str = ""
    refusal: Refusal | None = None


class Tracker:
    """Lines that ship with the tracker can be `trusted`, which spares a launch their checks."""

    def __init__(
        self,
        journal: Journal,
        library: Library,
        seed: int | None = None,
        *,
        autosave: bool = True,
        trusted: bool = False,
    ) -> None:
        self.journal, self.library, self.autosave = journal, library, autosave
        self.history = journal.history
        self._generator, self._trusted = Random(seed), trusted

    @property
    def encounter(self) -> Encounter:
        return self.history.encounter

    @property
    def rules(self) -> Ruleset:
        return RULESETS[self.encounter.rules]

    @property
    def scene(self) -> Scene:
        return scene_of(self.encounter, self.library.tables)

    def submit(self, line: str, selected: str = "") -> Reply:
        """Carry a line out, or raise a Refusal and change nothing."""
        # A refused line must not use up dice, or a seeded script would depend on its mistakes.
        dice_before, line = self._generator.getstate(), clean(line).strip()
        try:
            intent = read(reader := self._reader(line, selected))
            if not isinstance(intent, AppAction):
                entry = self._work_out(line, reader, intent)
                stored, entry = (
                    (line_for(entry), entry) if self._trusted else validated(entry, self.history)
                )
            if isinstance(intent, Define):
                self.library.define(self.rules.game, intent.name, intent.changes)
        except Refusal:
            self._generator.setstate(dice_before)
            raise
        except Exception as error:
            from wfrp_tracker.storage.crash import logged

            self._generator.setstate(dice_before)
            raise Fault(f"{_FAULT} {logged(error)}") from error
        if isinstance(intent, AppAction):
            return self._run(intent)
        self.history.do(entry)
        return self._recorded(stored, Reply(self.history.done[-1]))

    def preview(self, line: str, selected: str = "") -> Preview:
        """Changes nothing, and rolls nothing."""
        preview, reader = Preview(None, (), self.encounter), None
        try:
            intent = read(reader := self._reader(clean(line), selected))
            if isinstance(intent, AppAction):
                preview = preview._replace(about=self._about(intent))
            elif isinstance(intent, Revision):
                preview = preview._replace(mending=self._mend(intent, None))
            else:
                preview = preview._replace(outcome=self._apply(reader, intent, None))
        except Refusal as refusal:
            preview = preview._replace(refusal=refusal)
        except Exception as error:
            preview = preview._replace(refusal=Fault(f"{_FAULT} ({clean(repr(error))[:80]})"))
        if reader is None:
            return preview
        return preview._replace(
            verb=reader.verb,
            completions=() if reader.meant else reader.completions,
            hints=reader.hints,
            meant=reader.meant,
        )

    def second_thoughts(self) -> list[Choice]:
        """What a PC could still spend on the last exchange."""
        for step in reversed(self.history.steps[-_STEPS_TO_SPEAK_UP:]):
            if not is_plain_turn(step):
                return self.rules.view.second_thoughts(self.scene, step)
        return []

    def _reader(self, line: str, selected: str) -> Reader:
        reader = reader_for(line, self.encounter, self.library, selected)
        reader.promised = names_given(self.history.struck_out())
        return reader

    def _apply(self, reader: Reader, action: Action, generator: Random | None) -> Outcome:
        defined = {} if isinstance(action, Define) else self.library.defined(self.rules.game)
        command = reader.command_for(action)._replace(defined=defined)
        return apply(self.encounter, command, generator, self.library.tables)

    def _mend(self, revision: Revision, generator: Random | None) -> Mending:
        return mend(self.history, revision, self.library, generator, self.library.tables)

    def _work_out(self, line: str, reader: Reader, intent: Action | Revision) -> Step | Mend:
        if isinstance(intent, Revision):
            mending = self._mend(intent, self._generator)
            return Mend(mending.old.id, line, tuple(mending.steps))
        done = self._apply(reader, intent, self._generator)
        assert isinstance(done, Done)
        return step_of(self.history.last_id + 1, self.encounter, done)

    def _about(self, action: AppAction) -> str:
        if action.what in ("undo", "redo"):
            return f"{action.what} {self._next_to(action.what)}"
        keeping = self._keeping(action)
        return keeping.about if keeping else action.about

    def _next_to(self, undo_or_redo: str) -> str:
        entries = self.history.done if undo_or_redo == "undo" else self.history.undone
        if not entries:
            raise Refusal(f"There is nothing to {undo_or_redo}.")
        return quoted(entries[-1].line)

    def _keeping(self, action: AppAction) -> Keeping | None:
        encounter, library = self.encounter, self.library
        if action.what == "keep":
            return keep(library, encounter, action.handles, replace=bool(action.argument))
        if action.what == "party":
            return keep_party(library, self.rules.game, action.argument, encounter.living_pcs)
        return None

    def _run(self, action: AppAction) -> Reply:
        if action.what == "undo":
            message = f"Undone: {self._next_to('undo')}"
            return self._recorded(line_for("undo"), Reply(self.history.undo(), message))
        if action.what == "redo":
            message = f"Redone: {self._next_to('redo')}"
            return self._recorded(line_for("redo"), Reply(self.history.redo(), message))
        if keeping := self._keeping(action):
            keeping.store()
            return Reply(message=keeping.done)
        return Reply(app_action=action)

    def _recorded(self, line: bytes, reply: Reply) -> Reply:
        self.journal.record(line)
        if self.autosave:
            self.journal.flush(in_haste=True)
        return reply
