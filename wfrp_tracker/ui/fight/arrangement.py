"""Where each panel of the fight screen goes, for a terminal's size."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from wfrp_tracker.commands.parsing.words import Completion
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.places import is_laid_out
from wfrp_tracker.model.text import Line
from wfrp_tracker.ui.canvas import Pane, Row, frame
from wfrp_tracker.ui.colours import Shade
from wfrp_tracker.ui.fight import bars, details, exchange_panel
from wfrp_tracker.ui.fight.choices import marked_handle
from wfrp_tracker.ui.fight.log_panel import log_rows
from wfrp_tracker.ui.fight.order_panel import OrderPanel, order_height_for
from wfrp_tracker.ui.fight.preview_panel import preview_panel_lines, preview_to_show
from wfrp_tracker.ui.fight.sheet_panel import sheet_panel_rows, sheet_title
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.text_layout import spread
from wfrp_tracker.views.exchange import exchange_in
from wfrp_tracker.views.strip import UP, strip_lines, strip_of

# From this width, the exchange and the details have a column of their own, on the right.
WIDE_SCREEN = 108
# From this width, that column shows two combatants side by side.
_WIDTH_FOR_TWO_CARDS = 176
# From this size, panels have frames.
_FRAMED_WIDTH, _FRAMED_HEIGHT = 90, 30
# The header, the bar of choices, the command line and the footer.
_SINGLE_ROWS = 4
_LEAST_CARD_HEIGHT = 6
Wheel = Callable[[int], object]


class MouseHandlers(NamedTuple):
    """What to call when each part of the screen is clicked or scrolled."""

    # Gets the name of the key that was clicked in the footer.
    key: Callable[[str], object]
    # Gets the choice that was clicked on the bar, or −1 or 1 for an arrow.
    choice: Callable[[Choice | int], object]
    # Gets the id of the step that was clicked in the log, and the column.
    step: Callable[[int, int], object]
    # Gets the index of the row that was clicked on the sheet.
    sheet_row: Callable[[int], object]
    scroll_order: Wheel
    # For the log, or the sheet.
    scroll_lower: Wheel
    scroll_details: Wheel


def _strip(state: FightState, width: int, most_lines: int) -> list[Line]:
    """The GM's strip. Its height never depends on the target, so that ↑ and ↓ shift no row."""
    scene = state.scene
    if not is_laid_out(scene.encounter):
        return []
    marks = {state.active.handle: UP} if state.active else {}

    def drawn(purpose: str, height: int) -> list[Line]:
        # Most steps move nobody, and fitting the names in takes several tries.
        basis = strip_of(scene, marks), width, height
        return state.cached_while(("strip", purpose), basis, lambda: strip_lines(*basis))

    height = 1 if most_lines == 1 else len(drawn("to measure", most_lines))
    if marked := marked_handle(state):
        marks.setdefault(marked, state.mark)
    lines = drawn("to show", height)
    return lines + [[]] * (height - len(lines)) if lines else []


class Arrangement:
    """One frame of the fight screen, as `panes` for the canvas.

    At 80×24 it has twelve rows of the order, five of the log and two of the preview. In a fight
    with places, the strip takes one of the log's.
    """

    def __init__(
        self, state: FightState, order: OrderPanel, mouse: MouseHandlers, width: int, height: int
    ) -> None:
        self.panes: list[Pane] = []
        self._state, self._mouse = state, mouse
        self._framed = height >= _FRAMED_HEIGHT and width >= _FRAMED_WIDTH
        # The rows, or the columns, that a panel's frame takes.
        self._edges = edges = 2 if self._framed else 0
        wide = width >= WIDE_SCREEN

        # The order takes the rows that it needs, then the strip and preview. The log has the rest.
        spare = max(0, height - _SINGLE_ROWS)
        least_preview, least_log = min(2, max(0, spare - 2)), 8 if self._framed else 5
        most_order = max(2, spare // 2 - edges, spare - least_preview - least_log - 2 * edges)
        order_height = min(spare, order_height_for(state, most_order) + edges)
        log_height = spare - order_height - least_preview - edges
        strip_height = self._add_strip(width, log_height, least_log)
        top, spare = 1 + strip_height, spare - strip_height
        most_preview = max(least_preview, min(9, spare - order_height - edges - 1))
        preview = preview_panel_lines(state, width - 2, most_preview, with_exchange=not wide)
        panels_height = max(0, spare - max(least_preview, len(preview)))

        right_width = 0
        if wide:
            right_width = 92 if width >= _WIDTH_FOR_TWO_CARDS else min(56, width * 37 // 100)
        left_width = width - right_width

        inside = self._box(Region(0, top, left_width, min(order_height, panels_height)), "Order")
        order_rows = order.rows(state, inside.width, most_order)
        self.panes.append(Pane(inside, order_rows, on_wheel=mouse.scroll_order))
        lower = Region(0, top + order_height, left_width, max(0, panels_height - order_height))
        self._add_log_or_sheet(lower, wide)
        if wide:
            self._add_right_column(Region(left_width, top, right_width, panels_height))
        self._add_bars(width, height, preview, wide)

    def _add_strip(self, width: int, log_height: int, least_log: int) -> int:
        """Draw who stands where, under the header, in rows of the log's. Returns how many."""
        state, edges = self._state, self._edges
        inner = width - edges - 2
        most_lines = 2 if log_height - edges - 2 >= least_log else 1
        lines = state.cached(
            ("strip", inner, most_lines, state.selected), lambda: _strip(state, inner, most_lines)
        )
        if not lines or log_height < len(lines) + edges:
            return 0
        region = Region(0, 1, width, len(lines) + edges)
        self._fill(self._box(region, "Places"), [*map(Row, lines)])
        return region.height

    def _add_bars(self, width: int, height: int, preview: list[Line], wide: bool) -> None:
        """The header at the top; and at the bottom the preview, bar, command line and footer."""
        state, mouse, inner = self._state, self._mouse, width - 2

        def add(y: int, rows: list[Row], shade: Shade = "") -> None:
            self.panes.append(Pane(Region(0, y, width, len(rows)), rows, shade, indent=1))

        add(0, [bars.header_row(state, inner)], "panel")
        add(height - 3 - len(preview), [Row(line) for line in preview])
        add(height - 3, [bars.choices_row(state, inner, mouse.choice)], "surface")
        add(height - 2, [bars.command_line_row(state, inner)], "panel")
        add(height - 1, [bars.footer_row(state, inner, wide, mouse.key)])

    def _box(self, region: Region, title: str | Line, right: Line | None = None) -> Region:
        """Frame the region if there is room. Returns what is left inside."""
        if not self._framed or region.height < 3:
            return region
        self.panes += frame(region, [(title, "accent")] if isinstance(title, str) else title, right)
        return region.shrink((1, 1, 1, 1))

    def _fill(self, region: Region, rows: Sequence[Row], on_wheel: Wheel | None = None) -> None:
        self.panes.append(Pane(region, rows, "" if self._framed else "surface", 1, on_wheel))

    def _add_log_or_sheet(self, region: Region, wide: bool) -> None:
        """The log, with the completions or the sheet below it, or over it if room is short.

        On a narrow screen the details take this place while they are open.
        """
        state, mouse, edges = self._state, self._mouse, self._edges
        width, height = region.width - edges - 2, max(0, region.height - edges)
        title, rows = "", list[Row]()
        if state.editor.cycle or state.wants_completions:
            at = state.editor.cycle_at if state.editor.cycle else -1
            room = height if height < 10 else height // 2
            title = "Tab completes"
            rows = bars.completion_rows(self._completions(), at, width, room)
        elif state.details_open and not wide and (subjects := self._subjects()):
            heading = spread(*details.heading(state.scene[subjects[0]]), width)
            card = [heading, *details.card(state, subjects[0], width, roomy=False)]
            rows = details.scrolled(state, card, width, height)
            self._fill(self._box(region, "Details"), rows, mouse.scroll_details)
            return
        elif (state.sheet_rows or state.offers) and not (state.log_scroll or state.picked_step):
            title = sheet_title(state)
            rows = sheet_panel_rows(state, width, height, mouse.sheet_row, titled=not self._framed)

        log_height = region.height
        if title:
            log_height -= len(rows) + edges
            if log_height < edges + 2:
                log_height = 0
        above, below = region.split_horizontal(log_height)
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
        """The one or two handles whose details to show.

        First is whom the line is about, or else the selection. Second is whoever acts.
        """
        state, preview = self._state, preview_to_show(self._state)
        exchange = exchange_in(preview.outcome) if preview and preview.outcome else None
        if exchange and (state.preview or state.selected in ("", exchange.other.who)):
            handles = [exchange.other.who, exchange.one.who]
        elif state.preview and state.preview.mentioned:
            handles = [*state.preview.mentioned]
        elif state.sheet_rows:
            handles = [state.sheet_rows[state.sheet_cursor].due.who]
        else:
            handles = [combatant.handle for combatant in (state.subject, state.active) if combatant]
        return [handle for handle in dict.fromkeys(handles) if handle in state.scene.everyone][:2]

    def _add_right_column(self, region: Region) -> None:
        """The exchange, if there is one, and below it the details of one or two combatants."""
        region = self._add_exchange(region)
        subjects = self._subjects()
        if not subjects:
            self._box(region, "Details")
            return
        if len(subjects) > 1 and region.width > 80:
            left, region = region.split_vertical(region.width // 2)
            self._add_card(left, subjects[1], scrolls=False)
        elif len(subjects) > 1:
            width = region.width - self._edges - 2
            first_height = (
                len(details.card(self._state, subjects[0], width, roomy=self._framed)) + 2
            )
            if region.height - first_height >= _LEAST_CARD_HEIGHT:
                region, below = region.split_horizontal(first_height)
                self._add_card(below, subjects[1], scrolls=False)
        self._add_card(region, subjects[0], scrolls=True)

    def _add_exchange(self, region: Region) -> Region:
        """Draw the exchange that the preview has, if any. Returns the region left below it."""
        scene, preview = self._state.scene, preview_to_show(self._state)
        if not (preview and preview.outcome and (exchange := exchange_in(preview.outcome))):
            return region
        width = region.width - self._edges - 2
        one = exchange_panel.name_of(scene, exchange.one, width // 2 - 2)
        other = exchange_panel.name_of(scene, exchange.other, width // 2 - 2)
        lines = exchange_panel.panel_lines(scene, preview.outcome, exchange, width)
        if not self._framed:
            lines.insert(0, spread([one], [other], width))
        top, rest = region.split_horizontal(min(region.height, len(lines) + max(1, self._edges)))
        self.panes.append(Pane(self._box(top, [one], [other]), [*map(Row, lines)], indent=1))
        return rest

    def _add_card(self, region: Region, handle: str, *, scrolls: bool) -> None:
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
