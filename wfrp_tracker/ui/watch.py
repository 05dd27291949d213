"""The players' screen, made to be read from across a room. It sees only the players' view."""

from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen

from wfrp_tracker.model.text import Line, Tone, counted
from wfrp_tracker.storage.following import Follower
from wfrp_tracker.ui.big_type import big
from wfrp_tracker.ui.canvas import Canvas, Row, one_pane
from wfrp_tracker.ui.layout import SIDE_MARKS, bar, centred, cut, fit, spread, width_of
from wfrp_tracker.ui.shell import Shell
from wfrp_tracker.views.players import Figure, PlayersView, players_view

_POLL_SECONDS = 0.1
_WOUND_TONES: dict[str, Tone] = {"unhurt": "good", "hurt": "warn", "badly hurt": "bad"}


class WatchScreen(Screen[None]):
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
        self._look()
        self.set_interval(_POLL_SECONDS, self._look)

    def _look(self) -> None:
        if self._follower.poll():
            history = self._follower.on_show
            self._view = players_view(history) if history else None
            self._canvas.redraw()


class WatchApp(Shell):
    TITLE = "wfrp-tracker: the players' screen"
    BINDINGS: ClassVar[list[BindingType]] = [("q,escape,ctrl+c", "quit")]

    def __init__(self, follower: Follower) -> None:
        super().__init__()
        self._follower = follower

    def get_default_screen(self) -> Screen[None]:
        return WatchScreen(self._follower)


def _large(text: str, tone: Tone, width: int, *, doubled: bool = False) -> list[Line]:
    """In the largest type that fits."""
    for rows in (big(text, doubled=True) if doubled else [], big(text)):
        if rows and len(rows[0]) <= width:
            return [[(row, tone)] for row in rows]
    return [[], cut([(text.upper(), tone)], width), []]


def _rows(view: PlayersView | None, width: int, height: int) -> list[Row]:
    if view is None:
        lines: list[Line] = [
            *_large("Waiting", "faint", width),
            [],
            [("for the GM to begin. Q leaves.", "dim")],
        ]
        return [Row([])] * ((height - len(lines)) // 2) + [
            Row(centred(each, width)) for each in lines
        ]
    rows = [Row(line) for line in _banner(view, width, height)]
    rule = Row([("─" * width, "faint")])
    room = height - len(rows) - 2
    order = _order(view, width, max(1, room - min(3, room // 4)))
    latest = view.latest[max(0, len(view.latest) - (room - len(order))) :]
    return [*rows, rule, *order, rule, *(Row(cut([("  ", ""), *line], width)) for line in latest)]


def _banner(view: PlayersView, width: int, height: int) -> list[Line]:
    stage = {"setup": "Make ready", "over": "Fight over"}.get(view.phase, f"Round {view.round}")
    following: Line = [("Next: ", "dim"), (view.next.name, view.next.side)] if view.next else []
    if view.phase == "round_end":
        following = [("The round ends: dice are due.", "dim")]
    footing = spread(view.headline, following, width)
    heading = _large(stage, "accent", width)
    if view.up is None:
        return [[], *(centred(line, width) for line in heading), footing]
    beside = width - width_of(heading[0]) - 6
    if height < 34 and (len((big(view.up.name) or [""])[0]) <= beside or height < 20):
        name = _large(view.up.name, view.up.side, beside)
        return [[], *(spread(a, b, width) for a, b in zip(heading, name, strict=True)), footing]
    name = _large(view.up.name, view.up.side, width, doubled=height >= 34)
    gap: list[Line] = [[]] if height >= 34 else []
    return [*gap, *(centred(line, width) for line in (*heading, *gap, *name)), footing]


def _order(view: PlayersView, width: int, room: int) -> list[Row]:
    figures = view.figures
    if len(figures) > room:
        figures = [each for each in figures if each.up or each.side == "pc" or not each.down]
    at = next((index for index, each in enumerate(figures) if each.up), 0)
    top = max(0, min(at - 1, len(figures) - room))
    figures = figures[top : top + room]
    names = min(width // 3, max((cell_len(each.name) for each in figures), default=0) + 2)
    gauge, spare = max(8, width // 6), room - len(figures)
    spaced = 2 * len(figures) + 3 + sum(bool(_lasting(each)) for each in figures) <= room
    rows = []
    for each in figures:
        line, more = _figure(each, names, gauge), _lasting(each)
        lines = [line + more]
        if more and spare > 0 and width_of(lines[0]) > width:
            lines, spare = [line, [("     ", ""), *more]], spare - 1
        rows += [Row(cut(one, width), "active" if each.up else "") for one in lines]
        rows += [Row([])] if spaced and each is not figures[-1] else []
    return rows


def _lasting(figure: Figure) -> Line:
    criticals = [counted(figure.critical_wounds, "Critical")] if figure.critical_wounds else []
    return [
        *((f"{key.title()} {left}  ", "accent" if left else "dim") for key, left in figure.points),
        *((f"{each}  ", "bad") for each in (*criticals, *figure.injuries)),
        *((f"{each}  ", "violet") for each in figure.effects),
    ]


def _figure(figure: Figure, names: int, gauge: int) -> Line:
    line: Line = [(" ► " if figure.up else "   ", "accent")]
    line.append(
        (
            f"{SIDE_MARKS[figure.side]} {fit(figure.name, names)} ",
            "dim" if figure.down else figure.side,
        )
    )
    if figure.share is None:
        line.append((fit(figure.wounds, gauge + 8), _WOUND_TONES.get(figure.wounds, "dim")))
    else:
        line += [*bar(figure.share, gauge), (f" {figure.wounds:>7}", "strong")]
    line.append((f"  {'  '.join(figure.counters):8}", "good"))
    return [*line, *((f"{label}  ", colour) for label, colour in figure.conditions)]
