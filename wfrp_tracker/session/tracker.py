"""One open encounter: the only way in for the screen and for scripts."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from functools import partial
from random import Random
from typing import NamedTuple

from wfrp_tracker.commands.add_party import line_to_add_party
from wfrp_tracker.commands.mending import Mending, mend, names_given
from wfrp_tracker.commands.parsing.verb import AppAction, Reader, RulesetWithVerbs
from wfrp_tracker.engine.action import Action, Command
from wfrp_tracker.engine.amend import Revision
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.encounter.apply import Awaiting, Done, Outcome, apply
from wfrp_tracker.engine.encounter.history import Entry, History
from wfrp_tracker.engine.encounter.party_ties import ties_in
from wfrp_tracker.engine.encounter.pending import (
    Pending,
    WaitingMend,
    leaves_pending_line_waiting,
    pending_for,
    row_amended,
)
from wfrp_tracker.engine.encounter.replay import Replaying, step_of
from wfrp_tracker.engine.encounter.roster import Join
from wfrp_tracker.engine.encounter.setup_actions import Define
from wfrp_tracker.engine.encounter.suggestions import open_to_second_thoughts
from wfrp_tracker.engine.encounter.turns import StartFight
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.game import Game
from wfrp_tracker.games.registry import GRAMMAR, RULESETS, game_of, scene_of
from wfrp_tracker.games.shared.morale import morale_choices
from wfrp_tracker.model.encounter import Encounter, Face
from wfrp_tracker.model.events import Advice
from wfrp_tracker.model.party import Party
from wfrp_tracker.model.refusal import Fault, QuestionForGM, Refusal
from wfrp_tracker.model.step import Die, Mend, Step
from wfrp_tracker.model.text import clean, in_quotes, listed
from wfrp_tracker.session.keeping import PlanToStore, plan_to_keep
from wfrp_tracker.session.library import Library
from wfrp_tracker.session.library_entries import update_library, with_library_entries
from wfrp_tracker.session.live_party import (
    join_to_bring_along,
    join_to_catch_up,
    party_names,
    party_news,
    plan_to_save_party,
)
from wfrp_tracker.session.previews import FAULT, Preview, as_a_refusal
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.save_format import checked_line, line_for

Intended = Command | Revision | AppAction


class Reply(NamedTuple):
    """What came of a line: an entry done or undone, a message, or something for the screen."""

    entry: Entry | None = None  # The step or mend that was done, undone or redone.
    message: str = ""
    app_action: AppAction | None = None  # What is left for the screen to do.
    # For `start`: what to tell of the saved party, and the steps that first caught up with it.
    party_news: str = ""
    caught_up: Sequence[Entry] = ()


def _with_remark(intent: Intended, remark: Advice) -> Intended:
    """The command with that remark for the log; or the mend that adds it to its step."""

    def remarked(command: Command) -> Command:
        return command._replace(remarks=(*command.remarks, remark))

    if isinstance(intent, Revision):
        amend = intent.amend
        return intent._replace(amend=lambda past: (new := amend(past)) and remarked(new))
    return remarked(intent) if isinstance(intent, Command) else intent


class Tracker:
    """An open encounter, which carries out lines, previews them, and keeps its save written."""

    def __init__(
        self,
        journal: Journal,
        library: Library,
        seed: int | None = None,
        *,
        autosave: bool = True,
    ) -> None:
        self.journal, self.library, self.autosave = journal, library, autosave
        self.history = journal.history
        self._generator = Random(seed)
        # The line that waits for the players' dice, until others are rolled or the turn ends.
        self.pending: Pending | None = None
        # The parties as this window has caught up with them. If the GM undid that, it stays so.
        self._caught_up_with: list[Party] = []

    @property
    def encounter(self) -> Encounter:
        return self.history.encounter

    @property
    def rules(self) -> RulesetWithVerbs:
        return RULESETS[self.encounter.rules]

    @property
    def game(self) -> Game:
        return game_of(self.rules)

    @property
    def scene(self) -> Scene:
        """A fresh scene, for looking at the encounter through its rules."""
        return scene_of(self.encounter, self.library.results)

    def submit(
        self, line: str, selected: str = "", *, asking: bool = False, remark: Advice | None = None
    ) -> Reply:
        """Carry a line out, or raise a Refusal and change nothing.

        When `asking`, a line that leaves out a player's die is left pending. A `remark` is logged
        with its step.
        """
        line = clean(line).strip()
        with self._all_or_nothing():
            intent = self._read(reader := self._reader(line, selected))
            if remark:
                intent = _with_remark(intent, remark)
            if isinstance(intent, Revision):
                return self._play_mend(intent, line, asking and reader.asks, {})
            if isinstance(intent, Command) and isinstance(intent.action, StartFight):
                return self._start(intent, asking and reader.asks)
            if isinstance(intent, Command):
                return self._play(intent, asking and reader.asks)
        return self._run_app_action(intent)

    def answer(self, row: int, faces: Sequence[Face], remark: Advice | None = None) -> Reply:
        """Give the pending line these dice, from that row on. With none, roll all the rest."""
        with self._all_or_nothing():
            command = self._pending_with(row, faces)
            if remark:
                command = command._replace(remarks=(*command.remarks, remark))
            if waiting := self.pending and self.pending.mend:
                dice = {**waiting.dice, waiting.step: command.dice}
                return self._play_mend(waiting.revision, waiting.line, bool(faces), dice)
            return self._play(command, asking=bool(faces))

    def preview(self, line: str, selected: str = "", *, completing: bool = True) -> Preview:
        """Work out what the line would do. Nothing is changed, and nothing is rolled."""
        preview, reader = Preview(None, (), self.encounter), None
        try:
            intent = self._read(reader := self._reader(clean(line), selected, completing))
            if isinstance(intent, AppAction):
                preview = preview._replace(about=self._description_of(intent))
            elif isinstance(intent, Revision):
                preview = preview._replace(mending=self._mend(intent))
            else:
                preview = preview._replace(outcome=self._apply(intent, None))
        except Exception as error:
            preview = preview._replace(refusal=as_a_refusal(error))
        if reader is None:
            return preview
        return preview._replace(
            verb=reader.verb,
            completions=() if reader.meant else reader.completions,
            hints=reader.hints,
            meant=reader.meant,
            mentioned=reader.mentioned,
            asks=reader.asks,
        )

    def after(self, line: str, selected: str = "") -> "Tracker | None":
        """A copy to look at, in which the line is done. None if it is refused or needs a die."""
        outcome = self.preview(line, selected, completing=False).outcome
        if not isinstance(outcome, Done):
            return None
        ahead = copy(self)
        ahead.history, ahead.pending = self.history.branch(), None
        ahead.history.do(step_of(self.history.last_id + 1, self.encounter, outcome))
        return ahead

    def preview_action(self, action: Action) -> Preview:
        """Work out what a line that reads as this action, with no dice, would do."""
        preview = Preview(None, (), self.encounter)
        command = Command(action, defined=self.library.defined(self.rules.game))
        try:
            return preview._replace(outcome=self._apply(command, None))
        except Exception as error:
            return preview._replace(refusal=as_a_refusal(error))

    def preview_answer(self, row: int, faces: Sequence[Face]) -> Preview:
        """Work out what `answer` would do with these dice."""
        preview = Preview(None, (), self.encounter, asks=bool(faces))
        try:
            return preview._replace(outcome=self._try_pending(self._pending_with(row, faces)))
        except Refusal as refusal:
            return preview._replace(refusal=refusal)

    def parse(self, line: str, selected: str = "") -> tuple[str, QuestionForGM | None]:
        """Read a line without playing it. Gives its verb's name, and any question to ask first."""
        with self._all_or_nothing():
            GRAMMAR.read(reader := self._reader(clean(line), selected))
        return reader.verb.name if reader.verb else "", reader.question

    def confirmation_for(self, line: str) -> str:
        """The warning that the GM should agree to before the line stores anything, if any."""
        intent = GRAMMAR.read(self._reader(clean(line), ""))
        plan = self._plan_to_store(intent) if isinstance(intent, AppAction) else None
        return plan.confirmation if plan else ""

    def catch_up(self) -> str:
        """Bring a prepared fight's parties up to date, a step each. Gives what to tell the GM."""
        return "" if self.encounter.phase == "over" else self._catch_up(starting=False)

    def bring_along(self, old: History) -> None:
        """Add the PCs and mounts of another encounter, as they are there."""
        self._join(join_to_bring_along(self._reader("", ""), old))

    def _start(self, command: Command, asking: bool) -> Reply:
        """Start the fight, after catching up with a party saved since in another window."""
        self._apply(command, None)  # A start that is refused must change nothing.
        done = len(self.history.done)
        news = self._catch_up(starting=True)
        caught_up = self.history.done[done:]
        return self._play(command, asking)._replace(party_news=news, caught_up=caught_up)

    def _catch_up(self, *, starting: bool) -> str:
        told = [self._catch_up_with(name, starting) for name in party_names(self.history)]
        return " ".join(dict.fromkeys(filter(None, told)))

    def _catch_up_with(self, name: str, starting: bool) -> str:
        """Bring one party up to date, if it has moved on. Gives what to tell the GM."""
        try:
            party, before = self.library.party(self.rules.game, name), self.encounter
            join = join_to_catch_up(self._reader("", ""), self.history, name, party)
            is_news = join.arrivals or join.renewed or (join.absent and not starting)
            if before.under_way or not is_news or party in self._caught_up_with:
                return party_news(before, join)
            self._join(join)
        except Refusal as refusal:
            return f"The party is as it was when this fight was prepared. {refusal}"
        self._caught_up_with.append(party)
        clashed = [
            before.name_of(h)
            for h in join.renewed
            if join.renewal_of(before, h, self.rules).conflicts
        ]
        clash = f" Some of what you set for {listed(clashed)} gave way." if clashed else ""
        if starting:
            gone = party_news(before, Join((), absent=join.absent))
            return f"The party was brought up to date first, as the log says.{clash} {gone}".strip()
        return f"The party is brought up to date, as the log says.{clash} Ctrl+Z takes that back."

    def _join(self, join: Join) -> None:
        line, defined = line_to_add_party(join.party), self.library.defined(self.rules.game)
        with self._all_or_nothing():
            self._play(Command(join, line=line, verb="add", defined=defined), asking=False)

    def roll(self, sides: int) -> int:
        """A die for someone who has none to hand."""
        return self._generator.randint(1, sides)

    def second_thoughts(self) -> list[Choice]:
        """What could still be done about the last step: spending a point, or testing morale."""
        scene = self.scene
        step = open_to_second_thoughts(scene, self.history.steps, self.pending)
        if not step:
            return []
        morale = [] if self.pending else morale_choices(scene, step)
        return [*self.game.view.second_thoughts(scene, step), *morale]

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """Put the dice back if the block fails, and turn a crash into a `Fault`."""
        # A refused line must not use up dice, or a seeded script would depend on its mistakes.
        dice_before = self._generator.getstate()
        try:
            yield
        except Refusal:
            self._generator.setstate(dice_before)
            raise
        except Exception as error:
            from wfrp_tracker.storage.crash import log_crash

            self._generator.setstate(dice_before)
            raise Fault(f"{FAULT} {log_crash(error)}") from error

    def _reader(self, line: str, selected: str, completing: bool = False) -> Reader:
        reader = GRAMMAR.reader_for(line, self.encounter, self.library, selected)
        reader.completing = completing
        reader.ties = partial(ties_in, self.history)
        reader.promised = names_given(self.history.struck_out())
        return reader

    def _read(self, reader: Reader) -> Intended:
        """What the line asks for. A point spent on a die that is no step yet changes that die."""
        intent = GRAMMAR.read(reader)
        if isinstance(intent, Revision) and intent.on_a_sheet and not intent.number:
            if self.pending and (command := self.pending.revised(intent, self.encounter)):
                return command
            if self.encounter.answers:
                intent = row_amended(intent, self.scene) or intent
        if not isinstance(intent, Action):
            return intent
        defined = {} if isinstance(intent, Define) else self.library.defined(self.rules.game)
        return reader.command_for(intent)._replace(defined=defined)

    def _pending_with(self, row: int, faces: Sequence[Face]) -> Command:
        """The pending command, with these dice from that row on."""
        if self.pending is None:
            raise Refusal("No dice are due.")
        command = self.pending.answered(row, faces, self._try_pending)
        if faces[1:] and isinstance(outcome := self._try_pending(command), Done):
            spare = [
                die for die in outcome.scene.dice.spare if die not in self.pending.command.dice
            ]
            if spare:
                raise Refusal(f"Nothing calls for the die {spare[0].face}.")
        return command

    def _apply(self, command: Command, generator: Random | None, asking: bool = False) -> Outcome:
        return apply(
            self.encounter, command, generator, RULESETS, self.library.results, asking=asking
        )

    def _try_pending(self, command: Command) -> Outcome:
        """Apply the pending command with no rolling, at the point of the fight where it belongs."""
        waiting = self.pending and self.pending.mend
        before = waiting.before if waiting else self.encounter
        return apply(before, command, None, RULESETS, self.library.results)

    def _mend(self, revision: Revision) -> Mending:
        return mend(self.history, revision, self.library, Replaying(RULESETS, self.library.results))

    def _play_mend(
        self, revision: Revision, line: str, asking: bool, dice: Mapping[int, tuple[Die, ...]]
    ) -> Reply:
        """Mend and commit, or leave the mend pending for the players' dice."""
        replaying = Replaying(RULESETS, self.library.results, self._generator, asking, dice)
        mending = mend(self.history, revision, self.library, replaying)
        later = mending.later
        if not (later.awaiting and later.stopped_at):
            return self._commit(Mend(mending.old.id, line, tuple(mending.steps)))
        step_id, command = later.stopped_at
        so_far = {step.id: step.dice for step in mending.steps}
        waiting = WaitingMend(revision, line, step_id, later.encounter, so_far)
        self.pending = pending_for(command, later.awaiting, waiting)
        return Reply()

    def _play(self, command: Command, asking: bool) -> Reply:
        """Apply the command and commit it as a step, or leave it pending for the players' dice."""
        outcome = self._apply(command, self._generator, asking)
        if isinstance(outcome, Awaiting):
            self.pending = pending_for(command, outcome)
            return Reply()
        is_a_mend = self.pending and self.pending.mend
        waiting = self.pending if leaves_pending_line_waiting(outcome) and not is_a_mend else None
        reply = self._commit(step_of(self.history.last_id + 1, self.encounter, outcome))
        with suppress(Refusal):
            again = waiting and self._apply(waiting.command, self._generator, asking=True)
            if waiting and isinstance(again, Awaiting):
                self.pending = pending_for(waiting.command, again)
        return reply

    def _commit(self, entry: Step | Mend) -> Reply:
        """Check a step or a mend, and put it in the library, the history and the save."""
        stored, entry = checked_line(
            with_library_entries(self.library, entry, self.history), self.history
        )
        if isinstance(entry, Step):
            update_library(self.library, (), (entry,), strict=True)
        else:
            old = self.history.steps[self.history.index_of(entry.mends) :]
            update_library(self.library, old, entry.steps, strict=True)
        self.history.do(entry)
        return self._recorded(stored, Reply(self.history.done[-1]))

    def _description_of(self, action: AppAction) -> str:
        if action.what == "undo" and self.pending:
            return f"drop {in_quotes(self.pending.line)}"
        if action.what in ("undo", "redo"):
            return f"{action.what} {self._line_next_to(action.what)}"
        plan = self._plan_to_store(action)
        return plan.about if plan else action.about

    def _line_next_to(self, undo_or_redo: str) -> str:
        entries = self.history.done if undo_or_redo == "undo" else self.history.undone
        if not entries:
            raise Refusal(f"There is nothing to {undo_or_redo}.")
        return in_quotes(entries[-1].line)

    def _plan_to_store(self, action: AppAction) -> PlanToStore | None:
        """What `keep` or `party save` would store. Any other action stores nothing."""
        encounter, library = self.encounter, self.library
        if action.what == "keep":
            return plan_to_keep(library, encounter, action.handles, replace=bool(action.argument))
        if action.what == "party":
            return plan_to_save_party(library, self.rules.game, action.argument, self.journal)
        return None

    def _run_app_action(self, action: AppAction) -> Reply:
        """Undo, redo or store. Anything else is handed back for the screen to do."""
        if action.what == "undo" and self.pending:
            dropped, self.pending = self.pending, None
            return Reply(message=f"Dropped: {in_quotes(dropped.line)}")
        if action.what == "undo":
            message = f"Undone: {self._line_next_to('undo')}"
            entry = self.history.undo()
            update_library(self.library, entry.new, entry.old)
            return self._recorded(line_for("undo"), Reply(entry, message))
        if action.what == "redo":
            message = f"Redone: {self._line_next_to('redo')}"
            entry = self.history.redo()
            update_library(self.library, entry.old, entry.new)
            return self._recorded(line_for("redo"), Reply(entry, message))
        if plan := self._plan_to_store(action):
            plan.store()
            if self.autosave:
                self.journal.flush()
            return Reply(message=plan.done)
        return Reply(app_action=action)

    def _recorded(self, line: bytes, reply: Reply) -> Reply:
        """Add the line to the save, drop whatever was pending, and hand the reply back."""
        self.pending = None
        self.journal.record(line)
        if self.autosave:
            self.journal.flush()
        return reply
