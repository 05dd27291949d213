"""What the fight screen shows where, for a terminal's size."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from wfrp_tracker.language.words import Completion
from wfrp_tracker.model.text import Line
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.ui.canvas import Pane, Row, frame
from wfrp_tracker.ui.fight import details, edge_rows, exchange_panel, roster
from wfrp_tracker.ui.fight.completions_panel import completion_rows
from wfrp_tracker.ui.fight.log_panel import log_rows
from wfrp_tracker.ui.fight.prompt import foreseen, prompt_lines
from wfrp_tracker.ui.fight.sheet_panel import sheet_rows, sheet_title
from wfrp_tracker.ui.fight.turn_bar import bar_row
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import spread
from wfrp_tracker.views.exchange import exchange_in

WIDE, _TALL, _FOR_TWO_CARDS = 108, 30, 176
_BARS, _LEAST_CARD = 4, 6
Wheel = Callable[[int], object]


class Mouse(NamedTuple):
    """What the mouse does."""

    key: Callable[[str], object]
    choice: Callable[[Choice | int], object]
    step: Callable[[int, int], object]
    sheet_row: Callable[[int], object]
    scroll_order: Wheel
    scroll_lower: Wheel
    scroll_details: Wheel


class Arrangement:
    """Twelve rows of the order, five of the log and two of the exchange fill 80×24."""

    def __init__(
        self, state: FightState, order: roster.Roster, mouse: Mouse, width: int, height: int
    ) -> None:
        self.panes: list[Pane] = []
        self._state, self._mouse = state, mouse
        self._framed, wide = height >= _TALL and width >= 90, width >= WIDE
        edges, least, log = (2, 2, 8) if self._framed else (0, 2, 5)
        spare = max(0, height - _BARS)
        least = min(least, max(0, spare - 2))
        most = max(2, spare // 2 - edges, spare - least - log - 2 * edges)
        rows = min(spare, roster.height_of(state, most) + edges)
        lines = prompt_lines(
            state, width - 2, max(least, min(9, spare - rows - edges - 1)), with_exchange=not wide
        )
        middle = max(0, spare - max(least, len(lines)))
        right = 0 if not wide else 92 if width >= _FOR_TWO_CARDS else min(56, width * 37 // 100)
        left = width - right

        inside = self._box(Region(0, 1, left, min(rows, middle)), "Order")
        self.panes.append(
            Pane(inside, order.rows(state, inside.width, most), on_wheel=mouse.scroll_order)
        )
        self._lower(Region(0, 1 + rows, left, max(0, middle - rows)), wide)
        if wide:
            self._right(Region(left, 1, right, middle))
        self._bars(width, height, lines, wide)

    def _bars(self, width: int, height: int, prompt: list[Line], wide: bool) -> None:
        state, mouse, inner = self._state, self._mouse, width - 2
        lines = Region(0, height - 3 - len(prompt), width, len(prompt))
        self.panes += [
            Pane(Region(0, 0, width, 1), [edge_rows.header_row(state, inner)], "panel", 1),
            Pane(lines, [Row(line) for line in prompt], indent=1),
            Pane(
                Region(0, height - 3, width, 1), [bar_row(state, inner, mouse.choice)], "surface", 1
            ),
            Pane(Region(0, height - 2, width, 1), [edge_rows.line_row(state, inner)], "panel", 1),
            Pane(
                Region(0, height - 1, width, 1),
                [edge_rows.footer_row(state, inner, wide, mouse.key)],
                indent=1,
            ),
        ]

    def _box(self, region: Region, title: str | Line, right: Line | None = None) -> Region:
        """Frame it if there is room, and give what is inside."""
        if not self._framed or region.height < 3:
            return region
        self.panes += frame(region, [(title, "accent")] if isinstance(title, str) else title, right)
        return region.shrink((1, 1, 1, 1))

    def _fill(self, region: Region, rows: Sequence[Row], on_wheel: Wheel | None = None) -> None:
        self.panes.append(Pane(region, rows, "" if self._framed else "surface", 1, on_wheel))

    def _lower(self, region: Region, wide: bool) -> None:
        """The log; and below it, or over it if it is short, the completions or the sheet."""
        state, mouse = self._state, self._mouse
        edges = 2 if self._framed else 0
        width, height = region.width - edges - 2, max(0, region.height - edges)
        room = height if height < 10 else height // 2
        title, rows = "", list[Row]()
        if state.editor.cycle or state.wants_completions:
            at = state.editor.cycle_at if state.editor.cycle else -1
            title, rows = "Tab completes", completion_rows(self._completions(), at, width, room)
        elif state.details_open and not wide and (subject := self._subjects()):
            heading = spread(*details.heading(state.scene[subject[0]]), width)
            card = [heading, *details.card(state, subject[0], width, roomy=False)]
            rows = details.scrolled(state, card, width, height)
            self._fill(self._box(region, "Details"), rows, mouse.scroll_details)
            return
        elif (state.rows or state.offers) and not (state.log_scroll or state.picked):
            title = sheet_title(state)
            rows = sheet_rows(state, width, height, mouse.sheet_row, titled=not self._framed)
        taken = len(rows) + edges if title else 0
        taken = region.height if title and region.height - taken < edges + 2 else taken
        above, below = region.split_horizontal(region.height - taken)
        if above.height:
            inside = self._box(above, "Log")
            self._fill(
                inside, log_rows(state, width, inside.height, mouse.step), mouse.scroll_lower
            )
        if title:
            inside = self._box(below, title)
            self.panes.append(
                Pane(inside, rows, "" if self._framed else "panel", 1, mouse.scroll_lower)
            )

    def _completions(self) -> Sequence[Completion]:
        preview = self._state.preview
        return self._state.editor.cycle or (preview.completions if preview else ())

    def _subjects(self) -> list[str]:
        """Whom the line is about, or else the selection; then whoever acts."""
        state, preview = self._state, foreseen(self._state)
        exchange = exchange_in(preview.outcome) if preview and preview.outcome else None
        if exchange and (state.preview or state.selected in ("", exchange.other.who)):
            handles = [exchange.other.who, exchange.one.who]
        elif state.preview and state.preview.mentioned:
            handles = [*state.preview.mentioned]
        elif state.rows:
            handles = [state.rows[state.sheet_at].due.who]
        else:
            handles = [each.handle for each in (state.subject, state.active) if each]
        return [handle for handle in dict.fromkeys(handles) if handle in state.scene.everyone][:2]

    def _right(self, region: Region) -> None:
        state, preview = self._state, foreseen(self._state)
        edges = 2 if self._framed else 0
        if preview and preview.outcome and (exchange := exchange_in(preview.outcome)):
            width = region.width - edges - 2
            one, other = (
                exchange_panel.name_of(state.scene, side, width // 2 - 2) for side in exchange[:2]
            )
            lines = exchange_panel.panel_lines(state.scene, preview.outcome, exchange, width)
            lines[:0] = [] if self._framed else [spread([one], [other], width)]
            top, region = region.split_horizontal(min(region.height, len(lines) + max(1, edges)))
            self.panes.append(Pane(self._box(top, [one], [other]), [*map(Row, lines)], indent=1))
        subjects = self._subjects()
        if not subjects:
            self._box(region, "Details")
        elif region.width > 80:
            for handle, half in zip(
                subjects[::-1],
                region.split_vertical(region.width // 2) if subjects[1:] else [region],
                strict=False,
            ):
                self._card(half, handle, scrolls=handle == subjects[0])
        else:
            first = (
                len(details.card(state, subjects[0], region.width - edges - 2, roomy=self._framed))
                + 2
            )
            if subjects[1:] and region.height - first >= _LEAST_CARD:
                region, below = region.split_horizontal(first)
                self._card(below, subjects[1], scrolls=False)
            self._card(region, subjects[0], scrolls=True)

    def _card(self, region: Region, handle: str, *, scrolls: bool) -> None:
        state, heading = self._state, details.heading(self._state.scene[handle])
        inside = self._box(region, *heading)
        width = inside.width - 2
        lines = details.card(state, handle, width, roomy=self._framed)
        if len(lines) > inside.height:
            lines = details.card(state, handle, width, roomy=False)
        lines = lines if self._framed else [spread(*heading, width), *lines]
        rows = (
            details.scrolled(state, lines, width, inside.height) if scrolls else [*map(Row, lines)]
        )
        self.panes.append(Pane(inside, rows, indent=1, on_wheel=self._mouse.scroll_details))
