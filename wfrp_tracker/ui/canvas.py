"""A widget of toned lines that repaints only those that changed."""

from collections.abc import Callable
from typing import NamedTuple, cast

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from wfrp_tracker.model.text import Line
from wfrp_tracker.ui.colours import Palette, Shade
from wfrp_tracker.ui.shell import Shell


class Row(NamedTuple):
    """`on_click` gets the column."""

    line: Line
    shade: Shade = ""
    on_click: Callable[[int], object] | None = None


class Canvas(Widget):
    """`draw` gives the rows for a width and a height. `on_wheel` gets −1 for up, 1 for down."""

    ALLOW_SELECT = False

    def __init__(
        self,
        draw: Callable[[int, int], list[Row]],
        *,
        id: str | None = None,
        on_wheel: Callable[[int], object] | None = None,
    ) -> None:
        super().__init__(id=id)
        self._draw, self._on_wheel = draw, on_wheel
        self._rows: list[Row] = []
        self._drawn_for: tuple[object, ...] = ()

    @property
    def _palette(self) -> Palette:
        return cast(Shell, self.app).palette

    @property
    def text(self) -> str:
        """All that it shows, without the colours."""
        return "\n".join("".join(text for text, _ in row.line).rstrip() for row in self._rows)

    def redraw(self) -> None:
        width, height = self.size
        old, self._rows = self._rows, self._draw(width, height)[:height] if width else []
        self._drawn_for = (width, height)
        changed = [
            Region(0, y, width, 1)
            for y in range(max(len(old), len(self._rows)))
            if y >= len(old) or y >= len(self._rows) or old[y][:2] != self._rows[y][:2]
        ]
        if changed:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self._drawn_for = self.size
            self._rows = self._draw(*self.size)[: self.size.height]
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line, shade, _ = self._rows[y] if y < len(self._rows) else Row([])
        palette = self._palette
        base = self.rich_style + palette.shades[shade]
        segments = [Segment(text, base + palette.tones[tone]) for text, tone in line if text]
        return Strip(segments).adjust_cell_length(self.size.width, base)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is not None and at.y < len(self._rows) and (action := self._rows[at.y].on_click):
            action(at.x)

    def on_mouse_scroll_up(self) -> None:
        if self._on_wheel:
            self._on_wheel(-1)

    def on_mouse_scroll_down(self) -> None:
        if self._on_wheel:
            self._on_wheel(1)
