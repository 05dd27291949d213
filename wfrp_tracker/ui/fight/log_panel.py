"""The log, with the latest step at the bottom, and each step's number for `fix`."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from wfrp_tracker.model.step import Step
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import spread, wrap
from wfrp_tracker.views.log import Log

Pick = Callable[[Step, int], object]


def _latest_first(state: FightState, width: int, pick: Pick) -> Iterator[Row]:
    history = state.tracker.history
    log, gutter = Log(history.encounter), max(2, len(str(history.last_id))) + 1
    for step in reversed(history.steps):
        paragraphs = log.paragraphs(step.events, turns=False)
        lines = [part for paragraph in paragraphs for part in wrap(paragraph, width - gutter)]
        for index, line in reversed(list(enumerate(lines))):
            number = f"{'' if index else step.id:>{gutter - 1}} "
            yield Row([(number, "dim"), *line], "", partial(pick, step))


def log_rows(state: FightState, width: int, height: int, pick: Pick) -> list[Row]:
    """Only as many steps are put into words as fill the panel, so its cost never grows."""
    rows = list(islice(_latest_first(state, width, pick), state.log_scroll + height))
    state.log_scroll = max(0, min(state.log_scroll, len(rows) - height))
    visible = rows[state.log_scroll :][::-1]
    if state.log_scroll:
        last = visible[-1]
        visible[-1] = last._replace(line=spread(last.line, [("newer: PgDn", "accent")], width))
    return visible
