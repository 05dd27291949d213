"""The forecast on the screen. It firms up as it goes, and Escape cancels it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from threading import Thread

from rich.cells import cell_len
from textual import events
from textual.message import Message
from textual.widget import Widget

from wfrp_tracker.forecast import summary
from wfrp_tracker.forecast.pool import USUAL_FIGHTS, Forecast
from wfrp_tracker.forecast.simulate import Tally
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Line, Tone, percent
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.ui.canvas import Canvas, Row, one_pane
from wfrp_tracker.ui.dialogs.dialog import Dialog
from wfrp_tracker.ui.text_layout import big_letters, cut, fit, gauge_line, side_by_side, wrap

_MORE_FIGHTS = 10_000
_BLOCKS_BY_EIGHTHS = " ▁▂▃▄▅▆▇█"


class ForecastDialog(Dialog):
    """The forecast, above the command line. It starts again when a line changes the fight."""

    KEY_HINTS = "type on to try a change, such as add thug · Esc cancels"
    AUTO_FOCUS = ""

    class Progress(Message):
        """Sent from the forecast's thread, with the tally so far or the reason that it stopped."""

        def __init__(self, forecast: Forecast, result: Tally | Refusal) -> None:
            super().__init__()
            self.forecast, self.result = forecast, result

    def __init__(self, tracker: Tracker) -> None:
        super().__init__("Forecast")
        self._encounter, self._tables = tracker.encounter, tracker.library.tables
        self._forecast = Forecast(self._encounter, self._tables, USUAL_FIGHTS)
        self.tally, self._left_out = Tally(), ""
        self._canvas = Canvas(
            one_pane(lambda width, height: [Row(line) for line in self._lines(width, height)])
        )

    def body(self) -> Iterable[Widget]:
        yield self._canvas

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {f"Play {_MORE_FIGHTS:,} fights": partial(self._play_again, _MORE_FIGHTS)}

    def on_mount(self) -> None:
        self._start()

    def on_unmount(self) -> None:
        self._forecast.cancel()

    async def press(self, event: events.Key | events.Paste) -> bool:
        fight, key = self.host.fight, event.key if isinstance(event, events.Key) else ""
        if key == "escape" or (key in ("tab", "enter") and not fight.state.editor.text):
            return await super().press(event)
        await fight.press(event)
        if self.is_active and self.tracker.encounter != self._encounter:
            self.attempt(partial(self._play_again, USUAL_FIGHTS))
        return True

    def _play_again(self, fights: int) -> None:
        self._forecast.cancel()
        self._encounter, self.tally = self.tracker.encounter, Tally()
        self._canvas.redraw()
        self._forecast = Forecast(self._encounter, self._tables, fights, self._forecast.seed)
        self._start()

    def _start(self) -> None:
        self._left_out = summary.left_out_in_words(summary.left_out(self._forecast.job))

        def relay(forecast: Forecast) -> None:
            try:
                for tally in forecast:
                    self.post_message(self.Progress(forecast, tally))
            except Refusal as refusal:
                self.post_message(self.Progress(forecast, refusal))

        Thread(target=relay, args=(self._forecast,), daemon=True).start()

    def on_forecast_dialog_progress(self, progress: Progress) -> None:
        if isinstance(progress.result, Refusal):
            self.show_error(str(progress.result))
        elif progress.forecast is self._forecast and not self._forecast.cancelled:
            self.tally = progress.result
            self._canvas.redraw()

    def _lines(self, width: int, height: int) -> list[Line]:
        policy = wrap([(self._left_out, "")], width, 0)
        policy += wrap([(summary.tactics_in_words(self._encounter), "dim")], width, 0)
        gap: list[Line] = [[]] if height > 19 else []
        warnings = (
            summary.not_fighting_in_words(self._forecast.not_fighting),
            summary.cut_off_in_words(self.tally),
        )
        top: list[Line] = [
            *gap,
            *self._verdict(width),
            *(wrap([(" ".join(filter(None, warnings)), "warn")], width, 0) or [[]]),
        ]
        room = max(4, height - len(top) - len(policy) - len(gap))
        left = min(46, width * 3 // 5)
        fates, chart = self._fates(left, room), self._chart(width - left, min(room, 12))
        return [*top, *side_by_side(fates, chart, left), *gap, *policy]

    def _verdict(self, width: int) -> list[Line]:
        """The party's chance to win in big figures, with its margin and a progress bar."""
        tally, wanted = self.tally, self._forecast.fights
        share = tally.share(tally.wins)
        tone: Tone = "good" if share >= 0.75 else "warn" if share >= 0.4 else "bad"
        figure = big_letters(percent(share).lstrip("<>") if tally.fights else "...")
        played = f" {tally.fights:,} of {wanted:,} fights, seed {self._forecast.seed}"
        beside: list[Line] = [
            [(f"The party wins {percent(share)}", "strong"), (f" ± {tally.margin:.1%}", "")],
            [("The margin is that of the dice, at 95%.", "dim")],
            [
                ("━" * (done := 16 * tally.fights // wanted), "accent"),
                ("╌" * (16 - done), "faint"),
                (played, "dim"),
            ],
        ]
        if not tally.fights:
            beside[:2] = [[("Playing the fight out…", "strong")], []]
        rows = zip(figure, beside, strict=True)
        return [cut([(f" {row:20}", tone), *line], width) for row, line in rows]

    def _fates(self, width: int, room: int) -> list[Line]:
        """Each PC's chance to go down and to die. If room is short, those most at risk are kept."""
        tally, pcs = self.tally, summary.pcs_of(self._forecast.job.encounter)
        pcs = (
            sorted(pcs, key=lambda pc: -tally.down[pc.handle])[: room - 1]
            if len(pcs) >= room
            else pcs
        )
        name_width = min(16, max((cell_len(pc.name) for pc in pcs), default=0) + 1)
        gauge_width = max(4, width - name_width - 16)
        lines: list[Line] = [
            [(fit(f" {'':{name_width}}{'Goes down':{gauge_width + 6}} Dies", width), "accent")]
        ]
        for pc in pcs:
            down, dead = tally.share(tally.down[pc.handle]), tally.share(tally.dead[pc.handle])
            (filled, _), rest = gauge_line(down, gauge_width)
            line: Line = [(f" {fit(pc.name, name_width)}", "pc"), (filled, "warn"), rest]
            line += [
                (f"{percent(down):>5} ", ""),
                (f"{percent(dead):>5}    ", "bad" if dead else "dim"),
            ]
            lines.append(line)
        return lines

    def _chart(self, width: int, height: int) -> list[Line]:
        """A bar chart of how many rounds the fights took."""
        bars = summary.round_shares(self.tally, max(1, width // 3))
        if any("-" in label for label, _ in bars):
            # A range of rounds needs a wider bar for its label.
            bars = summary.round_shares(self.tally, max(1, width // 6))
        cell, rows = min(6, width // max(1, len(bars))), max(1, height - 2)
        tallest = max((share for _, share in bars), default=1)
        # In eighths of a row. A share above 0 always shows.
        heights = [max(share > 0, round(share / tallest * rows * 8)) for _, share in bars]
        lines: list[Line] = [[("Rounds that it takes", "accent")]]
        for row in reversed(range(rows)):
            blocks = [_BLOCKS_BY_EIGHTHS[max(0, min(8, eighths - row * 8))] for eighths in heights]
            lines.append([("".join(block * (cell - 1) + " " for block in blocks), "pc")])
        labels = "".join(f"{label:^{cell - 1}} "[: cell + 1] for label, _ in bars)
        return [*lines, [(labels, "dim")]]
