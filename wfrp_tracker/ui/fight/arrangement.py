"""What the fight screen shows where, for a terminal's size."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from wfrp_tracker.model.text import Line
from wfrp_tracker.ui.fight.prompt import prompt_lines
from wfrp_tracker.ui.fight.roster import EMPTY_HEIGHT
from wfrp_tracker.ui.fight_state import FightState

_WIDE, _TALL = 108, 30


class Lower(Enum):
    """What the lower panel shows."""

    LOG = "Log"
    SHEET = "Dice due"
    DETAILS = "Details"
    COMPLETIONS = "Tab completes"


class Arrangement(NamedTuple):
    framed: bool = False
    wide: bool = False
    roster_height: int = 0
    prompt: Sequence[Line] = ()
    lower: Lower = Lower.LOG


def arranged(state: FightState, width: int, height: int) -> Arrangement:
    """Twelve rows, six of log and two of preview fill 80×24."""
    framed, wide = height >= _TALL and width >= 90, width >= _WIDE
    frame, least, log = (2, 4, 8) if framed else (0, 2, 6)
    spare, order = height - 3, state.tracker.encounter.order
    least = min(least, max(0, spare - 2))
    rows = len(order) + 1 if order else EMPTY_HEIGHT
    roster = min(rows + frame, max(2, spare // 2, spare - least - log - frame))
    lines = prompt_lines(state, width - 2, max(least, min(8, spare - roster - frame - 1)))
    padding: list[Line] = [[] for _ in range(least - len(lines))]
    return Arrangement(framed, wide, roster, padding + lines, _lower(state, wide))


def _lower(state: FightState, wide: bool) -> Lower:
    if state.editor.cycle or state.wants_completions:
        return Lower.COMPLETIONS
    if state.details_open and not wide:
        return Lower.DETAILS
    return Lower.SHEET if state.sheet.rows and not state.log_scroll else Lower.LOG
