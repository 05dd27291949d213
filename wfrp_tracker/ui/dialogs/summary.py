"""The fight summed up on the screen, as the report has it."""

from collections.abc import Iterable

from rich.console import Group
from rich.table import Table
from textual import events
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from wfrp_tracker.model.text import Line
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.ui.dialogs.dialog import Dialog
from wfrp_tracker.views.report import summarise

_MOST_LINES = 400


class SummaryDialog(Dialog):
    """It opens unasked at a fight's end, so typing simply closes it and goes on."""

    KEYS = "↑↓ scroll · Esc back · as Markdown: wfrp-tracker report NAME"

    def __init__(self, tracker: Tracker) -> None:
        self._summary = summarise(tracker.history, tracker.journal.header.title)
        super().__init__(f"{self._summary.title} · {self._summary.subtitle}", "-full")

    def body(self) -> Iterable[Widget]:
        table = Table(box=None, padding=(0, 2, 0, 0))
        for index, column in enumerate(self._summary.columns):
            numeric = 0 < index < len(self._summary.columns) - 1
            table.add_column(
                self.styled([(column, "accent")]), justify="right" if numeric else "left"
            )
        for name, cells in self._summary.rows:
            table.add_row(self.styled([name]), *(self.styled([(cell, "")]) for cell in cells))
        lines: list[Line] = []
        for heading, told in self._summary.rounds:
            lines += [[], [(heading, "accent")], *told]
        if len(lines) > _MOST_LINES:
            lines[:-_MOST_LINES] = [[], [("The earlier rounds are in the Markdown report.", "dim")]]
        yield VerticalScroll(Static(Group(table, self.styled(*lines))), classes="body")

    async def press(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Paste) or event.is_printable or event.key == "ctrl+z":
            self.back()
            return await self.host.fight.press(event)
        if event.key == "enter":
            self.back()
            return True
        return await super().press(event)
