"""The fight screen: it turns keys and clicks into lines, and draws what comes of them."""

from textual import events
from textual.app import ComposeResult

from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.session.tracker import Preview, Tracker
from wfrp_tracker.storage import settings
from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.canvas import Canvas, Pane
from wfrp_tracker.ui.fight import app_actions, choices, hints, submitting
from wfrp_tracker.ui.fight.arrangement import Arrangement, Mouse
from wfrp_tracker.ui.fight.log_panel import pick_a_step
from wfrp_tracker.ui.fight.meaning import preview_of
from wfrp_tracker.ui.fight.roster import Roster
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.keys import SENDS
from wfrp_tracker.ui.ordered_keys import OrderedKeys

_SECONDS_BETWEEN_CHECKS = 2


class FightScreen(OrderedKeys):
    def __init__(self, tracker: Tracker, demo: bool) -> None:
        super().__init__()
        self._roster, self._canvas = Roster(self._row_clicked), Canvas(self._panes)
        self._mouse = Mouse(
            key=self._footer_clicked,
            choice=self._bar_clicked,
            step=self._step_clicked,
            sheet_row=self._sheet_clicked,
            scroll_order=self._scroll_order,
            scroll_lower=self._scroll_lower,
            scroll_details=self._scroll_details,
        )
        self._begin(tracker, demo)

    @property
    def tracker(self) -> Tracker:
        return self.state.tracker

    def _begin(self, tracker: Tracker, demo: bool) -> None:
        journal, asks = tracker.journal, settings.recall().dice == "ask"
        self.state = FightState(tracker, demo, asks, notice=journal.notice)
        journal.notice, self._saved_in = "", journal.path if journal.exists else None
        if news := tracker.catch_up():
            self.state.message = [(news, "warn")]
        self.state.follow(())

    def take_up(self, tracker: Tracker, demo: bool) -> None:
        editor = self.state.editor
        self._begin(tracker, demo)
        self.state.editor = editor
        self.redraw()

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_CHECKS, self._check_the_save)

    # Keys

    async def press(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Paste):
            app_actions.paste(self.host, event.text)
        elif event.is_printable and event.character:
            self.state.editor.insert(event.character)
            self.state.message = []
        else:
            self._key(event.key)
        self.redraw()
        return True

    def _key(self, key: str) -> None:
        state, editor = self.state, self.state.editor
        by = -1 if key.endswith(("up", "left")) or key in ("shift+tab", "ctrl+r") else 1
        if key == "enter":
            submitting.enter(self.host)
        elif key in SENDS:
            submitting.send(self.host, SENDS[key], echo=False)
        elif key in ("up", "down"):
            pick_a_step(state, by) if state.picked else state.move(by)
        elif key in ("left", "right") and not (editor.text or state.asked):
            choices.move(state, by)
            hints.tried(state, {"choose"})
        elif key in ("tab", "shift+tab"):
            self._tab(by)
        elif key in ("ctrl+r", "ctrl+up", "ctrl+n", "ctrl+down"):
            editor.recall(-by)
        elif key in ("pageup", "pagedown"):
            self._page(by * max(4, self.size.height // 4))
        elif key in ("shift+up", "shift+down"):
            state.details_scroll += 2 * by
        elif key == "escape":
            self._go_back()
        else:
            editor.edit(key)

    def _tab(self, by: int) -> None:
        preview, editor = self.state.preview, self.state.editor
        if not editor.text and (wanted := looking_up.asked(self.state)):
            editor.put(wanted.start + wanted.said)
        elif preview and preview.refusal and preview.refusal.offer and not editor.cycle:
            refusal = preview.refusal
            (editor.interpose if refusal.comes_back else editor.put)(refusal.offer)
        else:
            preview = preview or self.tracker.preview(" ", self.state.selected)
            editor.complete(editor.cycle or preview.completions, by)

    def _page(self, lines: int) -> None:
        state = self.state
        if state.details_open:
            state.details_scroll += 2 if lines > 0 else -2
        else:
            state.picked, state.log_scroll = 0, max(0, state.log_scroll - lines)

    def _go_back(self) -> None:
        """From one thing at a time, the nearest first."""
        state = self.state
        if state.editor.text:
            state.editor.clear()
            state.message = []
        elif state.asked or state.chosen:
            state.asked, state.chosen = None, ""
        elif (
            state.picked
            or state.details_open
            or state.log_scroll
            or state.notice
            or state.file_news
        ):
            state.picked = state.log_scroll = 0
            state.details_open, state.notice, state.file_news = False, "", ""
        elif self.tracker.pending and any(isinstance(row.face, int) for row in state.rows):
            state.message = [("Some of its dice have fallen. To drop them too: Ctrl+Z", "warn")]
        elif self.tracker.pending:
            submitting.send(self.host, "undo", echo=False)
        elif looking_up.asked(state):
            state.left_for_later = True
        elif state.offers:
            state.declined |= {*state.offers}
        else:
            state.select("")

    # The mouse

    def _row_clicked(self, handle: str) -> None:
        if handle == self.state.selected:
            self.send("menu", echo=False)
        self.state.select(handle)
        self.redraw()

    def _bar_clicked(self, clicked: Choice | int) -> None:
        """One that needs a die, or mends, is only chosen: a second click carries it out."""
        state = self.state
        if isinstance(clicked, int):
            choices.move(state, clicked)
        elif clicked.label == state.chosen or not (clicked.asks == "die" or state.picked):
            submitting.carry_out(self.host, clicked)
        else:
            state.chosen = clicked.label
        self.redraw()

    def _sheet_clicked(self, index: int) -> None:
        state = self.state
        again, state.sheet_at = index == state.sheet_at, index
        if again and (choice := choices.bar_of(state).usual or choices.on_enter(state)):
            submitting.carry_out(self.host, choice)
        self.redraw()

    def _step_clicked(self, step: int, _: int) -> None:
        self.state.picked, self.state.chosen = 0 if step == self.state.picked else step, ""
        self.redraw()

    def _footer_clicked(self, key: str) -> None:
        self._key(key)
        self.redraw()

    def _scroll_order(self, by: int) -> None:
        self._roster.scroll(by)
        self.redraw()

    def _scroll_details(self, by: int) -> None:
        self.state.details_scroll += by
        self.redraw()

    def _scroll_lower(self, by: int) -> None:
        state = self.state
        if state.picked:
            pick_a_step(state, by)
        elif (state.rows or state.offers) and not state.log_scroll:
            state.move(by)
        else:
            state.log_scroll = max(0, state.log_scroll - by)
        self.redraw()

    # Lines

    def send(self, line: str, *, echo: bool = True) -> None:
        """Submit a line for a key, a menu or a form. The half-typed line is left alone."""
        submitting.send(self.host, line, echo=echo)
        self.redraw()

    def preview_of(self, line: str) -> Preview:
        return preview_of(self.state, line)

    def stepped(self, moment: tuple[object, ...]) -> None:
        """Catch up with the encounter, which has moved on from that moment."""
        self.state.follow(moment)
        faults = self.tracker.library.faults
        self.state.notice = faults.pop() if faults else ""

    def follow_the_save(self) -> None:
        """Remember where the fight is saved, and say if anything has happened to its file."""
        journal = self.tracker.journal
        if journal.exists and journal.path != self._saved_in:
            self._saved_in = journal.path
            self.host.note_what_is_open()
        if journal.notice:
            self.state.file_news, journal.notice = journal.notice, ""

    def _check_the_save(self) -> None:
        journal = self.tracker.journal
        failure = journal.failure
        journal.flush()
        if journal.notice or journal.failure != failure:
            self.follow_the_save()
            self.redraw()

    # Drawing

    def redraw(self) -> None:
        text = self.state.editor.text
        self.state.preview = self.preview_of(text) if text.strip() else None
        self._canvas.redraw()

    def _panes(self, width: int, height: int) -> list[Pane]:
        return Arrangement(self.state, self._roster, self._mouse, width, height).panes
