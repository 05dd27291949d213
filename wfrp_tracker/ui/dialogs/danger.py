"""The plot of the party's chances against the number of a foe. Picking a point sets the number."""

from collections.abc import Callable, Iterable, Mapping

from textual.widget import Widget

from wfrp_tracker.engine.encounter.copies import one_of_each_foe
from wfrp_tracker.forecast.curve import Curve, Plot, Point
from wfrp_tracker.forecast.pool import USUAL_FIGHTS, Forecast
from wfrp_tracker.forecast.simulate import Danger
from wfrp_tracker.games.registry import scene_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Line, Tone, percent
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.ui.canvas import Canvas, Row, one_pane
from wfrp_tracker.ui.dialogs.background import BackgroundDialog
from wfrp_tracker.ui.text_layout import bar_chart, fit, progress_line, spread

DANGER_TONES: dict[Danger, Tone] = {"easy": "good", "fair": "pc", "hard": "warn", "deadly": "bad"}
_LABELS_WIDTH, _POINT_WIDTH = 11, 7
# The rows that are not the chart's.
_OTHER_ROWS = 8


class DangerDialog(BackgroundDialog[Plot]):
    """The plot fills in as the fights are played."""

    KEY_HINTS = "←→ how many · ↑↓ another foe · Enter sets the fight to that · Esc back"
    AUTO_FOCUS = ""

    def __init__(self, tracker: Tracker, foe: Combatant) -> None:
        super().__init__("How many are too many?")
        self._encounter = tracker.encounter
        self._forecast = Forecast(self._encounter, tracker.library.tables, USUAL_FIGHTS)
        self._canvas = Canvas(one_pane(self._rows))
        self._choose_foe(foe)

    def _choose_foe(self, foe: Combatant) -> None:
        self._curve = Curve(self._encounter, foe, self._forecast)
        self.plot = Plot([], 0)
        # The number that the GM is looking at. The nearest point to it is picked.
        self._wanted = self._curve.now

    def body(self) -> Iterable[Widget]:
        yield self._canvas

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Set the fight to that": self._set_the_number}

    def on_mount(self) -> None:
        self.start(self._curve)

    def show_progress(self, progress: Plot) -> None:
        self.plot = progress
        self._canvas.redraw()

    @property
    def _picked(self) -> Point | None:
        return min(self.plot.points, key=lambda p: abs(p.copies - self._wanted), default=None)

    def take_shortcut(self, key: str) -> bool:
        by = 1 if key in ("right", "down") else -1
        if key in ("left", "right"):
            self._pick(self._index_of_the_picked + by)
        elif key in ("up", "down"):
            self.attempt(lambda: self._turn_to_another_foe(by))
        elif key == "enter":
            self.press_first_button()
        else:
            return super().take_shortcut(key)
        return True

    @property
    def _index_of_the_picked(self) -> int:
        return self.plot.points.index(self._picked) if self._picked else 0

    def _pick(self, index: int) -> None:
        if 0 <= index < len(self.plot.points):
            self._wanted = self.plot.points[index].copies
            self._canvas.redraw()

    def _turn_to_another_foe(self, by: int) -> None:
        foes = one_of_each_foe(scene_of(self._forecast.job.encounter))
        at = [foe.handle for foe in foes].index(self._curve.foe.handle)
        self._choose_foe(foes[(at + by) % len(foes)])
        self.start(self._curve)
        self._canvas.redraw()

    def _set_the_number(self) -> None:
        if self._picked is None:
            raise Refusal("The first fights are still being played.")
        if self._picked.copies == self._curve.now:
            self.host.close_dialogs()
        else:
            foe = self._encounter.word_for(self._curve.foe.handle)
            self.close_and_send(f"number {foe} {self._picked.copies}")

    def _rows(self, width: int, height: int) -> list[Row]:
        fitting = max(1, (width - _LABELS_WIDTH) // _POINT_WIDTH)
        first = max(
            0, min(self._index_of_the_picked - fitting // 2, len(self.plot.points) - fitting)
        )
        points = self.plot.points[first : first + fitting]
        bars = [(tally.share(tally.wins), DANGER_TONES[tally.danger]) for _, tally in points]
        chart = bar_chart(bars, _POINT_WIDTH, max(2, height - _OTHER_ROWS))
        lines = [*([(" " * _LABELS_WIDTH, ""), *line] for line in chart), *self._figures(points)]

        def pick_under(column: int) -> None:
            self._pick(first + (column - _LABELS_WIDTH) // _POINT_WIDTH)

        heading = spread(self._verdict(), progress_line(self.plot.share_done, 10), width)
        rows = [Row(line, on_click=pick_under) for line in lines]
        return [Row([]), Row(heading), Row([]), *rows]

    def _verdict(self) -> Line:
        if self._picked is None:
            return [("Playing the fight out…", "strong")]
        copies, tally = self._picked
        return [
            (f"{copies} × {self._curve.name}: ", "strong"),
            (tally.danger, DANGER_TONES[tally.danger]),
            (f". The party wins {percent(tally.share(tally.wins))} ± {tally.margin:.0%}.", ""),
            (f" Now {self._curve.now}.", "dim"),
        ]

    def _figures(self, points: list[Point]) -> list[Line]:
        """The rows under the chart, each a label and then a cell for each point."""
        labels = (self._curve.name, "Danger", "Party wins", "A PC down")
        rows: list[Line] = [[(fit(label, _LABELS_WIDTH - 1) + " ", "dim")] for label in labels]
        for point in points:
            copies, tally = point
            cells: Line = [
                (f"[{copies}]", "chosen") if point == self._picked else (str(copies), "strong"),
                (tally.danger, DANGER_TONES[tally.danger]),
                (percent(tally.share(tally.wins)), ""),
                (percent(tally.share(tally.with_a_pc_down)), ""),
            ]
            for row, (text, tone) in zip(rows, cells, strict=True):
                row += [(text.center(_POINT_WIDTH - 1), tone), (" ", "")]
        return rows
