"""The sheet of dice that are due."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len

from wfrp_tracker.dice import DueRoll
from wfrp_tracker.model.events import ConditionChanged, Harmed, Healed, StatusChanged, Tested
from wfrp_tracker.model.text import Line, Span
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import cut, fit, spread, wrap
from wfrp_tracker.views.log import Log
from wfrp_tracker.views.script_output import row_need


def sheet_rows(
    state: FightState, width: int, height: int, on_click: Callable[[int], object], titled: bool
) -> list[Row]:
    sheet, scene = state.sheet, state.scene
    room = max(1, height - titled)
    top = max(0, min(state.sheet_at - room // 2, len(sheet.rows) - room))
    visible = sheet.rows[top : top + room]
    rows = []
    if titled:
        count = (
            f"rows {top + 1}-{top + len(visible)} of {len(sheet.rows)}"
            if room < len(sheet.rows)
            else ""
        )
        rows.append(Row(spread([(sheet_title(state), "accent")], [(count, "dim")], width)))
    names = min(18, max((cell_len(scene[row.who].name) for row in visible), default=0))
    abouts = min(width // 3, max((cell_len(row.about) for row in visible), default=0))
    needs = max((cell_len(row_need(row)) for row in visible), default=0)
    for index, row in enumerate(visible, top):
        here = index == state.sheet_at
        line: Line = [
            ("❯ " if here else "  ", "accent"),
            (fit(scene[row.who].name, names), scene[row.who].side),
            (" · ", "dim"),
            (fit(row.about, abouts), "warn"),
            (" · ", "dim"),
            (f"{row_need(row):{needs}}  ", ""),
            *_answer(state, row),
        ]
        rows.append(
            Row(cut(line, width), "selected" if here else "", partial(_at, on_click, index))
        )
    sure = (Harmed, Healed, ConditionChanged, StatusChanged)
    so_far = Log(scene.encounter).paragraphs([e for e in sheet.events if isinstance(e, sure)])
    for paragraph in so_far:
        rows += [Row(part) for part in wrap([("  So far: ", "dim"), *paragraph], width, 4)]
    return rows


def _at(on_click: Callable[[int], object], index: int, _: int) -> None:
    on_click(index)


def sheet_title(state: FightState) -> str:
    return f"End of round {state.tracker.encounter.round}"


def _answer(state: FightState, row: DueRoll) -> list[Span]:
    answer = state.tracker.encounter.answers.get(row.key)
    if answer is None:
        return [("__", "accent" if row in state.awaited_rows else "dim")]
    line: Line = [
        ({"?": "to be rolled", "skip": "skipped"}.get(str(answer), str(answer)), "strong")
    ]
    for test in state.sheet.events:
        if isinstance(test, Tested) and test.die == row.key:
            margin = state.tracker.rules.view.margin(test.success, test.sl)
            line.append((f"  {margin}", "good" if test.success else "bad"))
    return line
