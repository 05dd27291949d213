"""A widget of toned lines that repaints only those that changed.

A whole screen is one of these, since Textual takes several frames' time to lay widgets out again.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from wfrp_tracker.model.text import Line
from wfrp_tracker.ui.colours import Shade
from wfrp_tracker.ui.layout import cut, width_of
from wfrp_tracker.ui.shell import Shell


class Row(NamedTuple):
    """`on_click` gets the column."""

    line: Line
    shade: Shade = ""
    on_click: Callable[[int], object] | None = None


class Pane(NamedTuple):
    """Its rows start `indent` cells in. `on_wheel` gets −1 for up, and 1 for down."""

    region: Region
    rows: Sequence[Row]
    shade: Shade = ""
    indent: int = 0
    on_wheel: Callable[[int], object] | None = None


class _Piece(NamedTuple):
    x: int
    width: int
    indent: int
    line: Line
    shade: Shade


Draw = Callable[[int, int], list[Pane]]


def one_pane(rows: Callable[[int, int], list[Row]]) -> Draw:
    return lambda width, height: [Pane(Region(0, 0, width, height), rows(width, height))]


def frame(region: Region, title: Line, right: Line | None = None) -> list[Pane]:
    """The four edges of that region."""
    x, y, width, height = region
    end: Line = [(" ", ""), *right, (" ", "")] if right else []
    start: Line = [(" ", ""), *cut(title, width - width_of(end) - 6), (" ", "")]
    rule = "─" * (width - width_of(start) - width_of(end) - 2)
    side = [Row([("│", "faint")])] * (height - 2)
    top: Line = [("╭", "faint"), *start, (rule, "faint"), *end, ("╮", "faint")]
    return [
        Pane(Region(x, y, width, 1), [Row(top)]),
        Pane(Region(x, y + 1, 1, height - 2), side),
        Pane(Region(x + width - 1, y + 1, 1, height - 2), side),
        Pane(Region(x, y + height - 1, width, 1), [Row([(f"╰{'─' * (width - 2)}╯", "faint")])]),
    ]


class Canvas(Widget):
    """`draw` gives the panes for a width and a height. They must not overlap."""

    ALLOW_SELECT = False

    def __init__(self, draw: Draw) -> None:
        super().__init__()
        self._draw = draw
        self._panes: list[Pane] = []
        self._pieces: list[list[_Piece]] = []
        self._drawn_for: tuple[int, int] = (0, 0)

    def redraw(self) -> None:
        old = self._pieces
        self._lay_out()
        if len(old) != len(self._pieces):
            self.refresh()
            return
        changed = [
            Region(piece.x, y, piece.width, 1)
            for y, (was, now) in enumerate(zip(old, self._pieces, strict=True))
            if was != now
            for piece in (*now, *was)
            if piece not in was or piece not in now
        ]
        if changed:
            self.refresh(*set(changed))

    def _lay_out(self) -> None:
        width, height = self._drawn_for = self.size
        self._panes = self._draw(width, height) if width and height else []
        self._pieces = [[] for _ in range(height)]
        for (x, top, wide, high), rows, shade, indent, _ in sorted(self._panes, key=_left_edge):
            for y in range(max(0, top), min(height, top + high)):
                line, own, _ = rows[y - top] if y - top < len(rows) else _BLANK
                self._pieces[y].append(_Piece(x, wide, indent, line, own or shade))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self._lay_out()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        palette, ground = cast(Shell, self.app).palette, self.rich_style
        segments: list[Segment] = []
        reached = 0
        for x, width, indent, line, shade in self._pieces[y]:
            base = ground + palette.shades[shade]
            own = [Segment(text, base + palette.tones[tone]) for text, tone in line if text]
            segments += [Segment(" " * (x - reached), ground), Segment(" " * indent, base)]
            segments += Segment.adjust_line_length(own, max(0, width - indent), base)
            reached = x + width
        return Strip(segments).adjust_cell_length(self.size.width, ground)

    def _pane_under(self, event: events.MouseEvent) -> tuple[Pane, int, int] | None:
        if (at := event.get_content_offset(self)) is not None:
            for pane in self._panes:
                if pane.region.contains_point(at):
                    return pane, at.x - pane.region.x - pane.indent, at.y - pane.region.y
        return None

    def on_click(self, event: events.Click) -> None:
        if under := self._pane_under(event):
            pane, x, y = under
            if y < len(pane.rows) and (action := pane.rows[y].on_click):
                action(x)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def _wheel(self, event: events.MouseEvent, by: int) -> None:
        if (under := self._pane_under(event)) and under[0].on_wheel:
            under[0].on_wheel(by)


_BLANK = Row([])


def _left_edge(pane: Pane) -> int:
    return pane.region.x
