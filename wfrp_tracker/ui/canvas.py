"""A widget of toned lines that repaints only those that changed.

A whole screen is one of these, since Textual takes several frames' time to lay widgets out again.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from wfrp_tracker.model.text import Line, Tone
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


_Look = tuple[Shade, Tone]
# Spaces show in these, and in no other tone.
_FILLED = ("cursor", "chosen")
Draw = Callable[[int, int], list[Pane]]


def one_pane(rows: Callable[[int, int], list[Row]], margin: int = 0) -> Draw:
    def draw(width: int, height: int) -> list[Pane]:
        inner = max(0, width - 2 * margin)
        return [Pane(Region(margin, 0, inner, height), rows(inner, height))]

    return draw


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
    """`draw` gives the panes for a width and a height. They must not overlap.

    It takes no padding or border from its stylesheet.
    """

    ALLOW_SELECT = False

    def __init__(self, draw: Draw) -> None:
        super().__init__()
        self._draw = draw
        self._panes: list[Pane] = []
        self._pieces: list[list[_Piece]] = []
        self._drawn_for: tuple[int, int] = (0, 0)
        self._styled_for: object = None
        self._styles: dict[_Look, Style | None] = {}
        # Textual asks for every line between the first and the last that have changed.
        self._strips: dict[int, tuple[list[_Piece], Strip]] = {}

    def redraw(self) -> None:
        old = self._pieces
        self._lay_out()
        if len(old) != len(self._pieces):
            self.refresh()
            return
        # Textual would write a line once for each part of it.
        pairs = enumerate(zip(old, self._pieces, strict=True))
        width = self._drawn_for[0]
        if changed := [Region(0, y, width, 1) for y, (was, now) in pairs if was != now]:
            self.refresh(*changed)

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
        basis = cast(Shell, self.app).palette, self.rich_style, self._drawn_for
        if basis != self._styled_for:
            self._styled_for, self._styles, self._strips = basis, {}, {}
        # Textual's own way, with its borders, padding and filters, doubles the cost of a frame.
        return [self._strip(y).crop(*crop.column_span) for y in crop.line_range]

    def _strip(self, y: int) -> Strip:
        pieces, width = self._pieces[y], self._drawn_for[0]
        if y not in self._strips or self._strips[y][0] != pieces:
            segments = [Segment(text, self._style(*look)) for text, look in _runs(pieces, width)]
            self._strips[y] = pieces, Strip(segments, width)
        return self._strips[y][1]

    def _style(self, shade: Shade, tone: Tone) -> Style | None:
        if (shade, tone) not in self._styles:
            palette = cast(Shell, self.app).palette
            sample = [Segment(" ", self.rich_style + palette.shades[shade] + palette.tones[tone])]
            for each in self.get_line_filters():
                sample = each.apply(sample, self.background_colors[1])
            self._styles[shade, tone] = sample[0].style
        return self._styles[shade, tone]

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


def _runs(pieces: list[_Piece], width: int) -> list[tuple[str, _Look]]:
    """A line of exactly that width, in as few runs as it can be, since each costs its escapes."""
    runs: list[tuple[str, _Look]] = []

    def put(text: str, shade: Shade, tone: Tone = "") -> None:
        if not text:
            return
        last, (its_shade, its_tone) = runs[-1] if runs else ("", (None, ""))
        blends = text.isspace() and tone not in _FILLED and its_tone not in _FILLED
        if its_shade == shade and (its_tone == tone or blends):
            runs[-1] = last + text, runs[-1][1]
        else:
            runs.append((text, (shade, tone)))

    reached = 0
    for x, wide, indent, line, shade in pieces:
        put(" " * (x - reached), "")
        reached = max(reached, min(width, x + wide))
        room = reached - x
        for text, tone in ((" " * indent, ""), *line):
            if room > 0:
                cells = cell_len(text)
                put(text if cells <= room else set_cell_size(text, room), shade, tone)
                room -= cells
        put(" " * room, shade)
    put(" " * (width - reached), "")
    return runs


def _left_edge(pane: Pane) -> int:
    return pane.region.x
