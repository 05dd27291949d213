"""The forecast on the screen. It firms up as it goes, and Escape cancels it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from rich.cells import cell_len
from textual import events
from textual.widget import Widget

from wfrp_tracker.engine.encounter.copies import foe_to_vary
from wfrp_tracker.forecast import summary
from wfrp_tracker.forecast.pool import USUAL_FIGHTS, Forecast
from wfrp_tracker.forecast.simulate import Tally
from wfrp_tracker.games.registry import scene_of
from wfrp_tracker.model.text import Line, percent
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.ui.canvas import Canvas, Row, one_pane
from wfrp_tracker.ui.dialogs.background import BackgroundDialog
from wfrp_tracker.ui.dialogs.danger import DANGER_TONES, DangerDialog
from wfrp_tracker.ui.text_layout import (
    bar_chart,
    big_letters,
    cut,
    fit,
    gauge_line,
    progress_line,
    side_by_side,
    wrap,
)

_MORE_FIGHTS = 10_000


class ForecastDialog(BackgroundDialog[Tally]):
    """The forecast, above the command line. It starts again when a line changes the fight."""

    KEY_HINTS = "type on to try a change, such as add thug · Esc cancels"
    AUTO_FOCUS = ""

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
        return {
            "How many are too many?": self._plot_the_danger,
            f"Play {_MORE_FIGHTS:,} fights": partial(self._play_again, _MORE_FIGHTS),
        }

    def on_mount(self) -> None:
        self._start()

    async def press(self, event: events.Key | events.Paste) -> bool:
        fight, key = self.host.fight, event.key if isinstance(event, events.Key) else ""
        if key == "enter" and not (fight.state.editor.text or self.focused):
            self.press_first_button()
            return True
        if key == "escape" or (key in ("tab", "enter") and not fight.state.editor.text):
            return await super().press(event)
        await fight.press(event)
        if self.is_active and self.tracker.encounter != self._encounter:
            self.attempt(partial(self._play_again, USUAL_FIGHTS))
        return True

    def _play_again(self, fights: int) -> None:
        self.cancel()
        self._encounter, self.tally = self.tracker.encounter, Tally()
        self._canvas.redraw()
        self._forecast = Forecast(self._encounter, self._tables, fights, self._forecast.seed)
        self._start()

    def _start(self) -> None:
        self._left_out = summary.left_out_in_words(summary.left_out(self._forecast.job))
        self.start(self._forecast)

    def show_progress(self, progress: Tally) -> None:
        self.tally = progress
        self._canvas.redraw()

    def _plot_the_danger(self) -> None:
        foe = foe_to_vary(scene_of(self._forecast.job.encounter), self.host.fight.state.selected)
        assert foe, "a forecast is refused if it has no foe"
        dialog = DangerDialog(self.tracker, foe)
        self.close()
        self.host.show_dialog(dialog)

    def _lines(self, width: int, height: int) -> list[Line]:
        policy = wrap([(self._left_out, "")], width, 0)
        gap: list[Line] = [[]] if height > 19 else []
        if gap:
            policy += wrap([(summary.tactics_in_words(self._encounter), "dim")], width, 0)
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
        tone = DANGER_TONES[tally.danger] if tally.fights else "dim"
        figure = big_letters(percent(share).lstrip("<>") if tally.fights else "...")
        played = f" {tally.fights:,} of {wanted:,} fights, seed {self._forecast.seed}"
        beside: list[Line] = [
            [
                (f"{tally.danger.upper()}  ", tone),
                (f"The party wins {percent(share)}", "strong"),
                (f" ± {tally.margin:.1%}", ""),
            ],
            [(f"A PC goes down in {percent(tally.share(tally.with_a_pc_down))} of fights.", "")],
            [*progress_line(tally.fights / wanted, 16), (played, "dim")],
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
        chart = bar_chart([(share / tallest, "pc") for _, share in bars], cell, rows)
        labels = "".join(f"{label:^{cell - 1}} "[: cell + 1] for label, _ in bars)
        return [[("Rounds that it takes", "accent")], *chart, [(labels, "dim")]]
