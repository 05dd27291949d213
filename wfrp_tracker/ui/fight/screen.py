"""The fight screen: it lays the panels out, and turns keys and clicks into lines."""

import re
from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from wfrp_tracker.language.words import Completion
from wfrp_tracker.model.events import Flow
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import fold, listed
from wfrp_tracker.storage import settings
from wfrp_tracker.tracker import Reply, Tracker
from wfrp_tracker.ui.canvas import Canvas, Row
from wfrp_tracker.ui.fight import (
    app_actions,
    bars,
    hints,
)
from wfrp_tracker.ui.fight.arrangement import Arrangement, Lower, arranged
from wfrp_tracker.ui.fight.completions_panel import completion_rows
from wfrp_tracker.ui.fight.details import detail_rows
from wfrp_tracker.ui.fight.log_panel import log_rows
from wfrp_tracker.ui.fight.roster import Roster
from wfrp_tracker.ui.fight.sheet_panel import sheet_rows, sheet_title
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.keys import SENDS
from wfrp_tracker.ui.ordered_keys import OrderedKeys
from wfrp_tracker.views.differences import differences

_SECONDS_BETWEEN_CHECKS = 2
_BARE_ANSWER = re.compile(r"(sl=)?[+-]?[0-9]+|\?|skip")


class FightScreen(OrderedKeys):
    def __init__(self, tracker: Tracker, demo: bool) -> None:
        super().__init__()
        self.roster = Roster(self._row_clicked)
        self._plan = Arrangement()
        self._begin(tracker, demo)
        self._panels = {
            name: Canvas(draw, id=name, on_wheel=wheel)
            for name, draw, wheel in (
                ("header", lambda w, _: [bars.header_row(self.state, w)], None),
                ("roster", lambda w, h: self.roster.rows(self.state, w, h), self._scroll_roster),
                ("lower", self._lower_rows, lambda by: self._scroll_lower(by, 1)),
                ("details", self._detail_rows, self._scroll_details),
                ("preview", lambda _, h: [Row(line) for line in self._plan.prompt[-h:]], None),
                ("line", lambda w, _: [bars.line_row(self.state, w)], None),
                ("footer", self._footer_rows, None),
            )
        }

    @property
    def tracker(self) -> Tracker:
        return self.state.tracker

    def _begin(self, tracker: Tracker, demo: bool) -> None:
        journal = tracker.journal
        self.state = FightState(tracker, demo, notice=journal.notice)
        journal.notice, self._saved_in = "", journal.path if journal.exists else None
        self.state.follow(())

    def take_up(self, tracker: Tracker, demo: bool) -> None:
        editor = self.state.editor
        self._begin(tracker, demo)
        self.state.editor = editor
        self.redraw()

    def compose(self) -> ComposeResult:
        panels = self._panels
        self._fit()
        yield panels["header"]
        yield Horizontal(
            Vertical(panels["roster"], panels["lower"], id="left"), panels["details"], id="middle"
        )
        yield from (panels[name] for name in ("preview", "line", "footer"))

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_CHECKS, self._check_the_save)

    def on_resize(self) -> None:
        self.redraw()

    # Input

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
        if key == "enter":
            self._enter()
        elif key in SENDS:
            self.send(SENDS[key], echo=False)
        elif key in ("up", "down"):
            state.move(1 if key == "down" else -1)
        elif key in ("tab", "shift+tab"):
            self._tab(1 if key == "tab" else -1)
        elif key in ("ctrl+r", "ctrl+up", "ctrl+n", "ctrl+down"):
            editor.recall(1 if key in ("ctrl+r", "ctrl+up") else -1)
        elif key in ("pageup", "pagedown"):
            self._scroll_lower(
                1 if key == "pagedown" else -1, self._panels["lower"].size.height - 1
            )
        elif key in ("shift+up", "shift+down"):
            state.details_scroll += 2 if key == "shift+down" else -2
        elif key == "escape":
            state.go_back()
        else:
            editor.edit(key)

    def _typed_line(self) -> str:
        """A bare value answers the highlighted row of the sheet."""
        text, rows = self.state.editor.text, self.state.sheet.rows
        if rows and _BARE_ANSWER.fullmatch(fold(text).strip()):
            row = rows[self.state.sheet_at]
            return f"roll {self.tracker.encounter.word_for(row.who)} {row.what} {text.strip()}"
        return text

    def _enter(self) -> None:
        state = self.state
        if not state.editor.text.strip():
            state.editor.put("")
            if names := dict.fromkeys(state.scene[row.who].name for row in state.awaited_rows):
                still = (
                    f"{listed(names)} must still roll. Type the die, or “next” to have it rolled."
                )
                state.message = [(still, "warn")]
            elif self.tracker.encounter.under_way:
                self.send("next", echo=False)
            return
        try:
            self._submit(self._typed_line())
            state.editor.accepted()
        except Refusal as refusal:
            # The preview shows a refusal that it foresaw; any other needs saying.
            foreseen = state.preview and state.preview.refusal
            state.message = [] if foreseen else [(f"✗ {refusal}", "bad")]
            state.editor.refused()

    def _tab(self, by: int) -> None:
        preview, editor = self.state.preview, self.state.editor
        if preview and preview.refusal and preview.refusal.offer and not editor.cycle:
            refusal = preview.refusal
            (editor.interpose if refusal.comes_back else editor.put)(refusal.offer)
        else:
            editor.complete(self._completions(), by)

    def _completions(self) -> Sequence[Completion]:
        preview = self.state.preview or self.tracker.preview(" ", self.state.selected)
        return self.state.editor.cycle or preview.completions

    def _row_clicked(self, handle: str) -> None:
        if handle == self.state.selected:
            self.send("menu", echo=False)
        self.state.select(handle)
        self.redraw()

    def _sheet_clicked(self, index: int) -> None:
        self.state.sheet_at = index
        app_actions.answer_row(self.host, self.state.sheet.rows[index])
        self.redraw()

    def _step_clicked(self, step: Step, _: int) -> None:
        self.state.editor.interpose(f"fix step={step.id} ")
        self.redraw()

    def _footer_clicked(self, key: str) -> None:
        self._key(key)
        self.redraw()

    # Lines

    def send(self, line: str, *, echo: bool = True) -> None:
        """Submit a line for a key, a menu or a form. The half-typed line is left alone."""
        try:
            reply = self._submit(line)
        except Refusal as refusal:
            self.state.message = [(f"✗ {refusal}", "bad")]
        else:
            if echo and reply.entry and not (reply.message or reply.entry.old):
                self.state.message = [("Sent: ", "dim"), (line[:240], "accent")]
        self.redraw()

    def _submit(self, line: str) -> Reply:
        state, tracker = self.state, self.tracker
        moment, before = state.moment, tracker.encounter
        reply = tracker.submit(line, state.selected)
        state.message = [(reply.message, "good")] if reply.message else []
        if entry := reply.entry:
            self.stepped(moment)
            if reply.message:
                hints.tried(state, {"undo"})
            elif entry.old:
                state.message = [("Mended. ", "good"), *differences(before, tracker.encounter)]
            else:
                self._took_a_step(entry.new[0])
        if reply.app_action:
            app_actions.run(self.host, reply.app_action)
        self.follow_the_save()
        return reply

    def _took_a_step(self, step: Step) -> None:
        encounter = self.tracker.encounter
        flow = {each.what for each in step.events if isinstance(each, Flow)}
        hints.tried(self.state, {step.verb, *flow})
        if "fight ended" in flow:
            app_actions.sum_up(self.host)
        if step.change.encounter.keys() & {"rules", "options"}:
            settings.remember(rules=encounter.rules, options=encounter.options)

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
        state = self.state
        line = self._typed_line()
        state.preview = self.tracker.preview(line, state.selected) if line.strip() else None
        self._fit()
        for panel in self._panels.values():
            panel.redraw()

    def _fit(self) -> None:
        plan = self._plan = arranged(self.state, *self.app.size)
        self.set_class(plan.framed, "-framed")
        self.set_class(plan.wide, "-wide")
        self._panels["roster"].styles.height = plan.roster_height
        self._panels["preview"].styles.height = len(plan.prompt)
        for name, title in (
            ("roster", "Order"),
            ("lower", sheet_title(self.state) if plan.lower is Lower.SHEET else plan.lower.value),
            ("details", "Details"),
        ):
            if self._panels[name].border_title != title:
                self._panels[name].border_title = title

    def _lower_rows(self, width: int, height: int) -> list[Row]:
        state = self.state
        match self._plan.lower:
            case Lower.COMPLETIONS:
                current = state.editor.cycle_at if state.editor.cycle else -1
                return completion_rows(self._completions(), current, width, height)
            case Lower.DETAILS:
                return self._detail_rows(width, height)
            case Lower.LOG:
                return log_rows(state, width, height, self._step_clicked)
            case Lower.SHEET:
                return sheet_rows(state, width, height, self._sheet_clicked, not self._plan.framed)

    def _detail_rows(self, width: int, height: int) -> list[Row]:
        return detail_rows(self.state, width, height, roomy=height >= 22)

    def _footer_rows(self, width: int, _: int) -> list[Row]:
        return [bars.footer_row(self.state, width, self._plan.wide, self._footer_clicked)]

    def _scroll_roster(self, by: int) -> None:
        self.roster.scroll(by)
        self.redraw()

    def _scroll_details(self, by: int) -> None:
        self.state.details_scroll += by
        self.redraw()

    def _scroll_lower(self, by: int, lines: int) -> None:
        if self._plan.lower is Lower.DETAILS:
            self.state.details_scroll += by * max(1, lines)
        elif self.state.sheet.rows and lines == 1:
            self.state.move(by)
        else:
            self.state.log_scroll = max(0, self.state.log_scroll - by * max(1, lines))
        self.redraw()
