"""The fight screen: it turns keys and clicks into lines, and draws what comes of them."""

from textual import events
from textual.app import ComposeResult

from wfrp_tracker.commands.verbs.lasting import OURS
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.session.previews import Preview
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import settings
from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.canvas import Canvas, Pane
from wfrp_tracker.ui.fight import choices, enter, preview_panel, submitting
from wfrp_tracker.ui.fight.arrangement import Arrangement, MouseHandlers
from wfrp_tracker.ui.fight.log_panel import pick_a_step
from wfrp_tracker.ui.fight.meaning import preview_of
from wfrp_tracker.ui.fight.order_panel import OrderPanel
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.host import OrderedKeysScreen
from wfrp_tracker.ui.keys import LINE_FOR_KEY

_SECONDS_BETWEEN_CHECKS = 2


class FightScreen(OrderedKeysScreen):
    """The GM's main screen. It holds the `state`, and draws it on one canvas."""

    def __init__(self, tracker: Tracker, demo: bool) -> None:
        super().__init__()
        self._order_panel, self._canvas = OrderPanel(self._row_clicked), Canvas(self._panes)
        self._mouse = MouseHandlers(
            key=self._footer_clicked,
            choice=self._bar_clicked,
            step=self._step_clicked,
            sheet_row=self._sheet_clicked,
            scroll_order=self._scroll_order,
            scroll_lower=self._scroll_lower,
            scroll_details=self._scroll_details,
        )
        self._load(tracker, demo)

    @property
    def tracker(self) -> Tracker:
        return self.state.tracker

    def _load(self, tracker: Tracker, demo: bool) -> None:
        journal, asks = tracker.journal, settings.recall().dice == "ask"
        self.state = FightState(tracker, demo, asks, notice=journal.notice)
        journal.notice, self._saved_in = "", journal.path if journal.exists else None
        if news := tracker.catch_up():
            self.state.message = [(news, "warn")]
        self.state.after_step(())

    def show_encounter(self, tracker: Tracker, demo: bool) -> None:
        """Show another encounter. What is typed on the command line, and its history, stay."""
        editor = self.state.editor
        self._load(tracker, demo)
        self.state.editor = editor
        self.redraw()

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_CHECKS, self._retry_the_save)

    # Keys

    async def press(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Paste):
            submitting.paste(self.host, event.text)
        elif event.is_printable and event.character:
            self.state.editor.insert(event.character)
            self.state.message = []
        else:
            self._take_key(event.key)
        self.redraw()
        return True

    def _take_key(self, key: str) -> None:
        state, editor = self.state, self.state.editor
        # The direction, for the keys that have one.
        by = -1 if key.endswith(("up", "left")) or key in ("shift+tab", "ctrl+r") else 1
        if key == "enter":
            submitting.press_enter(self.host)
        elif key in LINE_FOR_KEY:
            submitting.send(self.host, LINE_FOR_KEY[key], echo=False)
        elif key in ("up", "down"):
            if state.picked_step:
                pick_a_step(state, by)
            else:
                choice = choices.current_choice(state) or Choice("", "")
                state.move_target_after(choice.lead_in, by, choice.helps)
        elif key in ("left", "right") and not (editor.text or state.open_question):
            choices.move_along_bar(state, by)
            preview_panel.advance_demo_hints(state, {"choose"})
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
        """Take an answer to a lookup, or the line that a refusal offers, or else complete."""
        preview, editor = self.state.preview, self.state.editor
        if not editor.text and (lookup := looking_up.lookup_for_tab(self.state)):
            if lookup.last_answer:
                editor.put(lookup.line_start + lookup.last_answer)
            else:
                self.send(lookup.line_start + OURS, echo=False)
        elif preview and preview.refusal and preview.refusal.offer and not editor.cycle:
            refusal = preview.refusal
            (editor.interrupt_with if refusal.comes_back else editor.put)(refusal.offer)
        else:
            preview = preview or self.tracker.preview(" ", self.state.selected)
            editor.complete(editor.cycle or preview.completions, by)

    def _page(self, lines: int) -> None:
        state = self.state
        if state.details_open:
            state.details_scroll += 2 if lines > 0 else -2
        else:
            state.picked_step, state.log_scroll = 0, max(0, state.log_scroll - lines)
            state.has_paged = True

    def _go_back(self) -> None:
        """Answer Escape: back out of one thing at a time, the nearest first."""
        state = self.state
        if state.editor.text:
            state.editor.clear()
            state.message = []
        elif state.open_question or state.chosen_label:
            state.open_question, state.chosen_label = None, ""
        elif (
            state.picked_step
            or state.details_open
            or state.log_scroll
            or state.notice
            or state.save_news
        ):
            state.picked_step = state.log_scroll = 0
            state.details_open, state.notice, state.save_news = False, "", ""
        elif self.tracker.pending and any(isinstance(row.face, int) for row in state.sheet_rows):
            state.message = [("Some of its dice have fallen. To drop them too: Ctrl+Z", "warn")]
        elif self.tracker.pending:
            submitting.send(self.host, "undo", echo=False)
        elif looking_up.lookup_to_ask(state):
            state.lookup_put_off = True
        elif state.offers:
            state.declined_offers |= {*state.offers}
        else:
            state.select("")

    # The mouse

    def _row_clicked(self, handle: str) -> None:
        if handle == self.state.selected:
            self.send("menu", echo=False)
        self.state.select(handle)
        self.redraw()

    def _bar_clicked(self, clicked: Choice | int) -> None:
        """Carry out a clicked choice. One that needs a die, or mends, takes a second click."""
        state = self.state
        if isinstance(clicked, int):
            choices.move_along_bar(state, clicked)
        elif clicked.label == state.chosen_label or not (
            clicked.asks == "die" or state.picked_step
        ):
            submitting.carry_out(self.host, clicked)
        else:
            state.chosen_label = clicked.label
        self.redraw()

    def _sheet_clicked(self, index: int) -> None:
        """Move the cursor to the row. A second click carries out its usual choice."""
        state = self.state
        again, state.sheet_cursor = index == state.sheet_cursor, index
        state.has_moved = True
        if again and (choice := choices.bar_of(state).usual or enter.choice_for_enter(state)):
            submitting.carry_out(self.host, choice)
        self.redraw()

    def _step_clicked(self, step: int, _: int) -> None:
        self.state.picked_step, self.state.chosen_label = (
            0 if step == self.state.picked_step else step,
            "",
        )
        self.redraw()

    def _footer_clicked(self, key: str) -> None:
        self._take_key(key)
        self.redraw()

    def _scroll_order(self, by: int) -> None:
        self._order_panel.scroll(by)
        self.redraw()

    def _scroll_details(self, by: int) -> None:
        self.state.details_scroll += by
        self.redraw()

    def _scroll_lower(self, by: int) -> None:
        state = self.state
        if state.picked_step:
            pick_a_step(state, by)
        elif (state.sheet_rows or state.offers) and not state.log_scroll:
            state.move_cursor(by)
        else:
            state.log_scroll = max(0, state.log_scroll - by)
        self.redraw()

    # Lines

    def send(self, line: str, *, echo: bool = True) -> None:
        """Submit a line for a key, a menu or a form. The half-typed line is left alone."""
        submitting.send(self.host, line, echo=echo)
        self.redraw()

    def serve_the_players(self) -> None:
        """Start the players' pages, unless they are on."""
        from wfrp_tracker.ui.fight.phones import Phones

        if not self.host.phones or self.host.phones.server.has_ended:
            self.host.phones = Phones(self.host)
            self.host.remember_open_encounter()
            self.redraw()

    def preview_of(self, line: str) -> Preview:
        """What would come of that line, if it were typed."""
        return preview_of(self.state, line)

    def after_step(self, moment: tuple[object, ...]) -> None:
        """Catch up with the encounter, which has changed since that `FightState.moment`."""
        self.state.after_step(moment)
        faults = self.tracker.library.faults
        self.state.notice = faults.pop() if faults else ""

    def check_the_save_file(self) -> None:
        """Remember where the fight is saved, and say if anything has happened to its file."""
        journal = self.tracker.journal
        if journal.exists and journal.path != self._saved_in:
            self._saved_in = journal.path
            self.host.remember_open_encounter()
        if journal.notice:
            self.state.save_news, journal.notice = journal.notice, ""

    def _retry_the_save(self) -> None:
        """Write whatever is still unsaved, and show any change in how saving goes."""
        journal = self.tracker.journal
        failure = journal.failure
        journal.flush()
        if journal.notice or journal.failure != failure:
            self.check_the_save_file()
            self.redraw()

    # Drawing

    def redraw(self) -> None:
        """Preview the command line afresh, and repaint whatever has changed."""
        if self.host.phones:
            self.host.phones.catch_up()
        text = self.state.editor.text
        self.state.preview = self.preview_of(text) if text.strip() else None
        self._canvas.redraw()

    def _panes(self, width: int, height: int) -> list[Pane]:
        return Arrangement(self.state, self._order_panel, self._mouse, width, height).panes
