"""The lower panel: the log, or in its place the round's-end sheet or the completions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from rich.cells import cell_len

from wfrp_tracker.language.words import Completion
from wfrp_tracker.model.events import ConditionChanged, Harmed, Healed, StatusChanged, Tested
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, Span
from wfrp_tracker.readers.log import Log
from wfrp_tracker.readers.state import row_need
from wfrp_tracker.rules import scene as rules
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight.state import FightState
from wfrp_tracker.ui.layout import cut, fit, spread, wrap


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


def sheet_rows(
    state: FightState, width: int, height: int, on_click: Callable[[int], object], titled: bool
) -> list[Row]:
    sheet, scene = state.sheet, state.scene
    room = max(1, height - titled)
    top = max(0, min(state.sheet_at - room // 2, len(sheet.rows) - room))
    visible = sheet.rows[top : top + room]
    rows = []
    if titled:
        count = f"rows {top + 1}-{top + len(visible)} of {len(sheet.rows)}" * (
            room < len(sheet.rows)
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


def _answer(state: FightState, row: rules.Row) -> list[Span]:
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


def completion_rows(
    completions: Sequence[Completion], current: int, width: int, height: int
) -> list[Row]:
    """One a line with what it is, if they fit; else in columns."""
    words = max(cell_len(each.text) for each in completions) + 2
    abouts = max(cell_len(each.about) for each in completions)
    brief = min(abouts + 2, 20) * (0 < abouts <= 30)
    cell = width if len(completions) <= height else min(width, words + brief)
    across = max(1, width // max(1, cell))
    page = max(1, across * height)
    first = max(0, current) // page * page
    lines: list[Line] = [[] for _ in range(max(1, height))]
    for index, each in enumerate(completions[first : first + page], first):
        line = lines[(index - first) % len(lines)]
        line.append((each.text, "cursor" if index == current else "strong"))
        about = each.about if cell > words else ""
        line.append((" " * (words - cell_len(each.text)) + fit(about, cell - words), "dim"))
    return [Row(line) for line in lines]
