"""The players' screen, made to be read from across a room. It sees only the players' view."""

from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen

from wfrp_tracker.model.text import Line, Tone, pluralise
from wfrp_tracker.storage.following import Follower
from wfrp_tracker.ui.base_app import BaseApp
from wfrp_tracker.ui.canvas import Canvas, Row, one_pane
from wfrp_tracker.ui.text_layout import big_letters, centred, cut, fit, gauge_line, spread, width_of
from wfrp_tracker.views.phrases import SIDE_MARKS
from wfrp_tracker.views.players import Figure, PlayersView, players_view
from wfrp_tracker.views.strip import strip_lines

_POLL_SECONDS = 0.1
_WOUND_TONES: dict[str, Tone] = {"unhurt": "good", "hurt": "warn", "badly hurt": "bad"}


class WatchScreen(Screen[None]):
    """Draws the players' view of whichever save the GM has open, and follows it."""

    def __init__(self, follower: Follower) -> None:
        super().__init__()
        self._follower = follower
        self._view: PlayersView | None = None
        self._canvas = Canvas(
            one_pane(lambda width, height: _rows(self._view, width, height), margin=2)
        )

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self._poll()
        self.set_interval(_POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        if self._follower.poll():
            history = self._follower.on_show
            self._view = players_view(history) if history else None
            self._canvas.redraw()


class WatchApp(BaseApp):
    """The app behind `wfrp-tracker watch`."""

    TITLE = "wfrp-tracker: the players' screen"
    BINDINGS: ClassVar[list[BindingType]] = [("q,escape,ctrl+c", "quit")]

    def __init__(self, follower: Follower) -> None:
        super().__init__()
        self._follower = follower

    def get_default_screen(self) -> Screen[None]:
        return WatchScreen(self._follower)


def _largest_type(text: str, tone: Tone, width: int, *, doubled: bool = False) -> list[Line]:
    """The text in the largest type that fits that width."""
    for rows in (big_letters(text, doubled=True) if doubled else [], big_letters(text)):
        if rows and len(rows[0]) <= width:
            return [[(row, tone)] for row in rows]
    return [[], cut([(text.upper(), tone)], width), []]


def _rows(view: PlayersView | None, width: int, height: int) -> list[Row]:
    """The whole screen: the banner, the strip, the order, and the latest events that fit."""
    if view is None:
        lines: list[Line] = [
            *_largest_type("Waiting", "faint", width),
            [],
            [("for the GM to begin. Q leaves.", "dim")],
        ]
        padding = [Row([])] * ((height - len(lines)) // 2)
        return padding + [Row(centred(line, width)) for line in lines]
    banner = [Row(line) for line in _banner(view, width, height)]
    rule = Row([("─" * width, "faint")])
    strip = strip_lines(view.strip, width, most_lines=2 if height >= 24 else 1)
    banner += [Row(centred(line, width)) for line in strip]
    room = height - len(banner) - 2
    order = _order_rows(view, width, max(1, room - min(3, room // 4)))
    latest = view.latest[max(0, len(view.latest) - (room - len(order))) :]
    return [*banner, rule, *order, rule, *(Row(cut([("  ", ""), *line], width)) for line in latest)]


def _banner(view: PlayersView, width: int, height: int) -> list[Line]:
    """The round and whose turn it is, in big letters: side by side, or one above the other."""
    stage = {"setup": "Make ready", "over": "Fight over"}.get(view.phase, f"Round {view.round}")
    following: Line = [("Next: ", "dim"), (view.next.name, view.next.side)] if view.next else []
    if view.phase == "round_end":
        following = [("The round ends: dice are due.", "dim")]
    last_line = spread(view.headline, following, width)
    heading = _largest_type(stage, "accent", width)
    if view.up is None:
        return [[], *(centred(line, width) for line in heading), last_line]
    is_tall, is_short = height >= 34, height < 20
    room_beside = width - width_of(heading[0]) - 6
    name_width = max(map(len, big_letters(view.up.name)), default=0)
    if not is_tall and (name_width <= room_beside or is_short):
        name = _largest_type(view.up.name, view.up.side, room_beside)
        pairs = zip(heading, name, strict=True)
        return [[], *(spread(left, right, width) for left, right in pairs), last_line]
    name = _largest_type(view.up.name, view.up.side, width, doubled=is_tall)
    gap: list[Line] = [[]] if is_tall else []
    return [*gap, *(centred(line, width) for line in (*heading, *gap, *name)), last_line]


def _order_rows(view: PlayersView, width: int, room: int) -> list[Row]:
    """A row for each combatant, in at most `room` rows. Fallen NPCs are left out first."""
    figures = view.figures
    if len(figures) > room:
        figures = [
            figure for figure in figures if figure.up or figure.side == "pc" or not figure.down
        ]
    at = next((index for index, figure in enumerate(figures) if figure.up), 0)
    top = max(0, min(at - 1, len(figures) - room))
    figures = figures[top : top + room]
    name_width = min(width // 3, max((cell_len(figure.name) for figure in figures), default=0) + 2)
    gauge_width, spare_rows = max(8, width // 6), room - len(figures)
    spaced = (
        2 * len(figures) + 3 + sum(bool(_points_and_injuries(figure)) for figure in figures) <= room
    )
    rows = []
    for figure in figures:
        line, more = _combatant_line(figure, name_width, gauge_width), _points_and_injuries(figure)
        lines = [line + more]
        if more and spare_rows > 0 and width_of(lines[0]) > width:
            lines, spare_rows = [line, [("     ", ""), *more]], spare_rows - 1
        rows += [Row(cut(part, width), "active" if figure.up else "") for part in lines]
        rows += [Row([])] if spaced and figure is not figures[-1] else []
    return rows


def _points_and_injuries(figure: Figure) -> Line:
    criticals = [pluralise(figure.critical_wounds, "Critical")] if figure.critical_wounds else []
    return [
        *((f"{key.title()} {left}  ", "accent" if left else "dim") for key, left in figure.points),
        *((f"{label}  ", "bad") for label in (*criticals, *figure.injuries)),
        *((f"{label}  ", "violet") for label in figure.effects),
    ]


def _combatant_line(figure: Figure, name_width: int, gauge_width: int) -> Line:
    line: Line = [(" ► " if figure.up else "   ", "accent")]
    line.append(
        (
            f"{SIDE_MARKS[figure.side]} {fit(figure.name, name_width)} ",
            "dim" if figure.down else figure.side,
        )
    )
    if figure.share is None:
        line.append((fit(figure.wounds, gauge_width + 8), _WOUND_TONES.get(figure.wounds, "dim")))
    else:
        line += [*gauge_line(figure.share, gauge_width), (f" {figure.wounds:>7}", "strong")]
    line.append((f"  {'  '.join(figure.counters):8}", "good"))
    listed_apart = {*figure.injuries, *figure.effects}
    states = (
        each
        for each in figure.states
        if not any(label.startswith(each.text) for label in listed_apart)
    )
    return [*line, *((f"{each.text}  ", each.tone) for each in states)]
