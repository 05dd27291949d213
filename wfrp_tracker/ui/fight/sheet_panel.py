"""The sheet: a tick-list of the dice that are due, or of the lines that the rules call for."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from rich.cells import cell_len

from wfrp_tracker.engine.dice import ROLL_IT, SKIP
from wfrp_tracker.engine.encounter.pending import SheetRow
from wfrp_tracker.engine.encounter.round_end import sheet_of
from wfrp_tracker.model.events import Attacked, ConditionChanged, Harmed, Healed, StatusChanged
from wfrp_tracker.model.text import Line, in_quotes, stem_and_number
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight.log_panel import headline_lines
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.text_layout import cut, fit, short_name, spread
from wfrp_tracker.views.headlines import headlines
from wfrp_tracker.views.log import Log
from wfrp_tracker.views.phrases import as_d100, what_a_row_needs

_LEAST_ROWS = 3
# The column that says what each die needs: its least width, and what the row's others take.
_LEAST_FOR_NEEDS, _BESIDE_THE_NEEDS = 16, 25
_RESULT_EVENTS = Attacked | Harmed | Healed | ConditionChanged | StatusChanged


def sheet_title(state: FightState) -> str:
    if pending := state.tracker.pending:
        return f"Dice for {in_quotes(pending.line)}"
    return f"End of round {state.tracker.encounter.round}" if state.sheet_rows else "Due now"


def sheet_panel_rows(
    state: FightState, width: int, height: int, on_click: Callable[[int], object], *, titled: bool
) -> list[Row]:
    """The rows in view, up to that height. `titled` adds a title, for a panel with no frame."""
    lines = _dice_lines(state, width) if state.sheet_rows else _offer_lines(state)
    room = max(1, height - titled)
    if state.tracker.pending and len(lines) >= room > _LEAST_ROWS:
        room -= 1  # For the latest result.
    indexes = [*state.rows_shown] or [*range(len(lines))]
    top = max(0, min(bisect_left(indexes, state.sheet_cursor) - room // 2, len(lines) - room))
    rows = []
    if titled:
        count = f"{top + 1}-{top + room} of {len(lines)}" if room < len(lines) else ""
        rows.append(Row(spread([(sheet_title(state), "accent")], [(count, "dim")], width)))
    for index, line in zip(indexes[top:], lines[top : top + room], strict=False):
        here = index == state.sheet_cursor
        marked = cut([("❯ " if here else "  ", "accent"), *line], width)
        rows.append(Row(marked, "selected" if here else "", partial(_click_row, on_click, index)))
    if state.sheet_rows and (spare := height - len(rows)) > 0:
        so_far = state.cached(("so far", width), lambda: _results_so_far(state, width - 4))
        rows += [Row([("    ", ""), *line]) for line in so_far[-spare:]]
    return rows[:height]


def _click_row(on_click: Callable[[int], object], index: int, _: int) -> None:
    """Pass on the index of the row that was clicked, and not the column."""
    on_click(index)


def _offer_lines(state: FightState) -> list[Line]:
    log = Log(state.tracker.encounter)
    return [
        [
            ("✓ ", "good") if offer.done else ("· ", "accent"),
            log.name(offer.who),
            (f" {offer.text}", "dim" if offer.done else "warn"),
        ]
        for offer in state.offers
    ]


def _dice_lines(state: FightState, width: int) -> list[Line]:
    rows, log = [state.sheet_rows[at] for at in state.rows_shown], Log(state.sheet_scene.encounter)
    names: Line = []
    for row, copies in zip(rows, state.rows_shown.values(), strict=True):
        name, tone = log.name(row.due.who) if row.due.who else ("", "")
        names.append((f"{stem_and_number(name)[0]} ×{copies}" if copies > 1 else name, tone))
    name_width = min(16, max(cell_len(name) for name, _ in names))
    about_width = min(width // 3, max(cell_len(row.due.about) for row in rows))
    need_width = max(cell_len(what_a_row_needs(row.due)) for row in rows)
    need_width = min(
        need_width, max(_LEAST_FOR_NEEDS, width - name_width - about_width - _BESIDE_THE_NEEDS)
    )
    lines: list[Line] = []
    for row, (name, tone) in zip(rows, names, strict=True):
        lines.append(
            [
                ("· ", "accent") if row.face is None else ("✓ ", "good"),
                (f"{fit(short_name(name, name_width), name_width)}  ", tone),
                (f"{fit(row.due.about, about_width)}  " if about_width else "", "warn"),
                (f"{_needs_cell(row, need_width):{need_width}}  ", ""),
                *_answer_cell(state, row),
            ]
        )
    return lines


def _needs_cell(row: SheetRow, width: int) -> str:
    """Such as `Endurance, needs 21`; or where that does not fit, `Endurance 21`."""
    needs = what_a_row_needs(row.due)
    if cell_len(needs) > width and row.due.skill and row.due.target is not None:
        needs = f"{row.due.skill} {row.due.target}"
    return short_name(needs, width)


def _answer_cell(state: FightState, row: SheetRow) -> Line:
    """A row's die and its result, or a blank to fill in."""
    if row.face is None:
        return [("__", "accent")] if state.waits_for_a_player(row) else [("__ or rolled", "dim")]
    if row.face in (ROLL_IT, SKIP):
        return [("skipped" if row.face == SKIP else "to be rolled", "dim")]
    is_d100 = isinstance(row.face, int) and row.due.sides == 100
    face = as_d100(int(row.face)) if is_d100 else "" if row.test else str(row.face)
    line: Line = [(f"{face:2}", "strong")]
    if test := row.test:
        margin = state.tracker.game.view.short_margin(test.success, test.sl)
        line.append((f"  {margin}", "good" if test.success else "bad"))
        line.append((", rerolled" if test.rerolled else "", "dim"))
    return line


def _results_so_far(state: FightState, width: int) -> list[Line]:
    """What the dice so far are sure to bring about. Tests are left out, as they have rows."""
    pending, scene = state.tracker.pending, state.sheet_scene
    events = (
        pending.awaiting.events
        if pending
        else state.cached("sheet", lambda: sheet_of(scene)).events
    )
    results = [event for event in events if isinstance(event, _RESULT_EVENTS)]
    found, log = headlines(scene.encounter, results), Log(scene.encounter)
    name_column = 1 + min(16, max((cell_len(headline.who[0]) for headline in found), default=0))
    lines = []
    for headline in found:
        lines += headline_lines(log, headline, name_column, width, with_working=False)
    return [[("So far:", "dim")], *lines] if lines else []
