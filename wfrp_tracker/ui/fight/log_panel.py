"""The log, with the latest step at the bottom."""

from collections.abc import Iterator
from itertools import islice

from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import spread, wrap
from wfrp_tracker.views.log import Log


def _latest_first(state: FightState, width: int) -> Iterator[Line]:
    log = Log(state.tracker.encounter)
    for _, step in state.tracker.history.standing():
        yield from reversed(_step_lines(log, step, width))


def _step_lines(log: Log, step: Step, width: int) -> list[Line]:
    paragraphs = log.paragraphs(step.events, turns=False)
    return [part for paragraph in paragraphs for part in wrap(paragraph, width)]


def log_rows(state: FightState, width: int, height: int) -> list[Row]:
    """Only as many steps are put into words as fill the panel, so its cost never grows."""
    lines = list(islice(_latest_first(state, width), state.log_scroll + height))
    state.log_scroll = max(0, min(state.log_scroll, len(lines) - height))
    visible = lines[state.log_scroll :][::-1]
    if state.log_scroll:
        visible[-1] = spread(visible[-1], [("newer: PgDn", "accent")], width)
    return [Row(line) for line in visible]
