"""The sheet: a tick-list of the dice that are due, or of what the rules call for."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len

from wfrp_tracker.dice import ROLL_IT, SKIP
from wfrp_tracker.encounter.pending import SheetRow
from wfrp_tracker.encounter.sheet import sheet_of
from wfrp_tracker.model.events import Attacked, ConditionChanged, Harmed, Healed, StatusChanged
from wfrp_tracker.model.text import Line, quoted
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight.log_panel import headline_lines
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import cut, fit, short_name, spread
from wfrp_tracker.views.headlines import headlines
from wfrp_tracker.views.log import Log
from wfrp_tracker.views.phrases import as_die, row_need

_LEAST_ROWS, _LEAST_FOR_NEEDS, _BESIDE_THE_NEEDS = 3, 16, 25
_RESULTS = Attacked | Harmed | Healed | ConditionChanged | StatusChanged


def sheet_title(state: FightState) -> str:
    if pending := state.tracker.pending:
        return f"Dice for {quoted(pending.command.line)}"
    return f"End of round {state.tracker.encounter.round}" if state.rows else "Due now"


def sheet_rows(
    state: FightState, width: int, height: int, on_click: Callable[[int], object], *, titled: bool
) -> list[Row]:
    """As many as it needs, up to that height."""
    lines = _dice(state, width) if state.rows else _offers(state)
    room = max(1, height - titled)
    if state.tracker.pending and len(lines) >= room > _LEAST_ROWS:
        room -= 1  # For the latest result.
    top = max(0, min(state.sheet_at - room // 2, len(lines) - room))
    rows = []
    if titled:
        count = f"{top + 1}-{top + room} of {len(lines)}" if room < len(lines) else ""
        rows.append(Row(spread([(sheet_title(state), "accent")], [(count, "dim")], width)))
    for index, line in enumerate(lines[top : top + room], top):
        here = index == state.sheet_at
        marked = cut([("❯ " if here else "  ", "accent"), *line], width)
        rows.append(Row(marked, "selected" if here else "", partial(_at, on_click, index)))
    if state.rows and (spare := height - len(rows)) > 0:
        so_far = state.once(("so far", width), lambda: _so_far(state, width - 4))
        rows += [Row([("    ", ""), *line]) for line in so_far[-spare:]]
    return rows[:height]


def _at(on_click: Callable[[int], object], index: int, _: int) -> None:
    on_click(index)


def _offers(state: FightState) -> list[Line]:
    log = Log(state.tracker.encounter)
    return [
        [
            ("✓ ", "good") if each.done else ("· ", "accent"),
            log.name(each.who),
            (f" {each.text}", "dim" if each.done else "warn"),
        ]
        for each in state.offers
    ]


def _dice(state: FightState, width: int) -> list[Line]:
    rows, log = state.rows, Log(state.sheet_scene.encounter)
    names = min(16, max(cell_len(log.name(row.due.who)[0]) for row in rows))
    abouts = min(width // 3, max(cell_len(row.due.about) for row in rows))
    needs = max(cell_len(row_need(row.due)) for row in rows)
    needs = min(needs, max(_LEAST_FOR_NEEDS, width - names - abouts - _BESIDE_THE_NEEDS))
    lines: list[Line] = []
    for row in rows:
        name, tone = log.name(row.due.who) if row.due.who else ("", "")
        lines.append(
            [
                ("· ", "accent") if row.face is None else ("✓ ", "good"),
                (f"{fit(short_name(name, names), names)}  ", tone),
                (f"{fit(row.due.about, abouts)}  " if abouts else "", "warn"),
                (f"{short_name(row_need(row.due), needs):{needs}}  ", ""),
                *_answer(state, row),
            ]
        )
    return lines


def _answer(state: FightState, row: SheetRow) -> Line:
    if row.face is None:
        return [("__", "accent")] if state.is_owed(row) else [("__ or it is rolled", "dim")]
    if row.face in (ROLL_IT, SKIP):
        return [("skipped" if row.face == SKIP else "to be rolled", "dim")]
    is_d100 = isinstance(row.face, int) and row.due.sides == 100
    face = as_die(int(row.face)) if is_d100 else "" if row.test else str(row.face)
    line: Line = [(f"{face:2}", "strong")]
    if test := row.test:
        margin = state.tracker.rules.view.short_margin(test.success, test.sl)
        line.append((f"  {margin}", "good" if test.success else "bad"))
        line.append((", rerolled" if test.rerolled else "", "dim"))
    return line


def _so_far(state: FightState, width: int) -> list[Line]:
    """What is sure to come of it, without the Tests, which have their rows."""
    pending = state.tracker.pending
    scene = state.sheet_scene
    happened = (
        pending.awaiting.events if pending else state.once("sheet", lambda: sheet_of(scene)).events
    )
    found = headlines(scene.encounter, [each for each in happened if isinstance(each, _RESULTS)])
    names, log = (
        min(16, max((cell_len(each.who[0]) for each in found), default=0)),
        Log(scene.encounter),
    )
    lines = [
        line for each in found for line in headline_lines(log, each, names + 1, width, opened=False)
    ]
    return [[("So far:", "dim")], *lines] if lines else []
