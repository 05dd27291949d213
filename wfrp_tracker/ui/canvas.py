"""A widget of toned lines that repaints only those that changed.

A whole screen is one of these, since Textual takes several frames' time to lay widgets out again.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from wfrp_tracker.model.text import Line, Span, Tone
from wfrp_tracker.ui.base_app import BaseApp
from wfrp_tracker.ui.colours import Shade
from wfrp_tracker.ui.text_layout import cut, width_of


class Row(NamedTuple):
    """One row of a pane."""

    line: Line
    # Its background, if not the pane's.
    shade: Shade = ""
    # Gets the column that was clicked.
    on_click: Callable[[int], object] | None = None


class Pane(NamedTuple):
    """A rectangle of the canvas, and the rows that fill it from the top."""

    region: Region
    rows: Sequence[Row]
    shade: Shade = ""
    # How many cells in its rows start.
    indent: int = 0
    # Gets −1 for up, and 1 for down.
    on_wheel: Callable[[int], object] | None = None


class _Piece(NamedTuple):
    """The part of one screen line that one pane covers, or a gap between panes."""

    width: int
    indent: int = 0
    line: tuple[Span, ...] = ()
    shade: Shade = ""


# A space is visible in these tones, and in no other.
_TONES_WITH_A_BACKGROUND = frozenset({"cursor", "chosen"})
# Gives the panes for a width and a height.
Draw = Callable[[int, int], list[Pane]]


def one_pane(rows: Callable[[int, int], list[Row]], margin: int = 0) -> Draw:
    """A `Draw` for a canvas that is a single pane, given its rows for a width and a height."""

    def draw(width: int, height: int) -> list[Pane]:
        inner = max(0, width - 2 * margin)
        return [Pane(Region(margin, 0, inner, height), rows(inner, height))]

    return draw


def frame(region: Region, title: Line, right: Line | None = None) -> list[Pane]:
    """A border round the region, with a title at its top left and perhaps more at its top right."""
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
    """A widget that shows the panes that `draw` gives it. They must not overlap.

    It takes no padding or border from its stylesheet.
    """

    ALLOW_SELECT = False

    def __init__(self, draw: Draw) -> None:
        super().__init__()
        self._draw = draw
        self._panes: list[Pane] = []
        # For each screen line, its pieces from left to right.
        self._pieces: list[list[_Piece]] = []
        # The width and height that the panes were laid out for.
        self._drawn_for: tuple[int, int] = (0, 0)
        # The palette, style and size that the two caches below hold good for.
        self._styled_for: object = None
        self._styles: dict[tuple[Shade, Tone], Style | None] = {}
        # Textual asks for every line between the first and the last that have changed.
        self._strips: dict[int, tuple[list[_Piece], Strip]] = {}

    def redraw(self) -> None:
        """Ask for the panes again, and repaint the lines that have changed."""
        old = self._pieces
        self._lay_out()
        if len(old) != len(self._pieces):
            self.refresh()
            return
        # Whole lines, or Textual would write a line once for each part of it.
        width = self._drawn_for[0]
        changed = [
            Region(0, y, width, 1) for y, pieces in enumerate(self._pieces) if pieces != old[y]
        ]
        if changed:
            self.refresh(*changed)

    def _lay_out(self) -> None:
        width, height = self._drawn_for = self.size
        self._panes = self._draw(width, height) if width and height else []
        self._pieces = [[] for _ in range(height)]
        reached = [0] * height
        for region, rows, pane_shade, indent, _ in sorted(
            self._panes, key=lambda pane: pane.region.x
        ):
            x, top, pane_width, pane_height = region
            end = min(width, x + pane_width)
            for y in range(max(0, top), min(height, top + pane_height)):
                line, row_shade, _ = rows[y - top] if y - top < len(rows) else _BLANK_ROW
                if x > reached[y]:
                    self._pieces[y].append(_Piece(x - reached[y]))
                piece = _Piece(end - x, indent, tuple(line), row_shade or pane_shade)
                self._pieces[y].append(piece)
                reached[y] = max(x, end)
        for pieces, end in zip(self._pieces, reached, strict=True):
            pieces.append(_Piece(width - end))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self._lay_out()
        basis = cast(BaseApp, self.app).palette, self.rich_style, self._drawn_for
        if basis != self._styled_for:
            self._styled_for, self._styles, self._strips = basis, {}, {}
        # Textual's own way, with its borders, padding and filters, doubles the cost of a frame.
        return [self._strip(y).crop(*crop.column_span) for y in crop.line_range]

    def _strip(self, y: int) -> Strip:
        pieces, width = self._pieces[y], self._drawn_for[0]
        if y not in self._strips or self._strips[y][0] != pieces:
            segments = [
                Segment(text, self._style(piece.shade, tone))
                for piece in pieces
                for text, tone in _styled_runs(piece)
                if text
            ]
            self._strips[y] = pieces, Strip(segments, width)
        return self._strips[y][1]

    def _style(self, shade: Shade, tone: Tone) -> Style | None:
        if (shade, tone) not in self._styles:
            palette = cast(BaseApp, self.app).palette
            sample = [Segment(" ", self.rich_style + palette.shades[shade] + palette.tones[tone])]
            for line_filter in self.get_line_filters():
                sample = line_filter.apply(sample, self.background_colors[1])
            self._styles[shade, tone] = sample[0].style
        return self._styles[shade, tone]

    def _pane_under(self, event: events.MouseEvent) -> tuple[Pane, int, int] | None:
        """The pane under the mouse, and the column and row within it."""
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


_BLANK_ROW = Row([])


@lru_cache(maxsize=1024)
def _styled_runs(piece: _Piece) -> list[tuple[str, Tone]]:
    """A piece at exactly its width, in as few runs as can be, since each costs escape codes."""
    runs: list[tuple[str, Tone]] = []
    last_tone: Tone = ""
    room, last = piece.width, ""
    for text, tone in ((" " * piece.indent, ""), *piece.line, (" " * room, "")):
        if room <= 0:
            break
        cells = cell_len(text)
        shown = text if cells <= room else set_cell_size(text, room)
        room -= cells
        blends = not shown.strip() and _TONES_WITH_A_BACKGROUND.isdisjoint((tone, last_tone))
        if tone == last_tone or blends:
            last += shown
        else:
            runs += [(last, last_tone)] if last else []
            last, last_tone = shown, tone
    return [*runs, (last, last_tone)]
