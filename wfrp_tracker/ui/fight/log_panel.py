"""The log: a headline for each result, with the working under the latest and the picked."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice

from rich.cells import cell_len

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, listed
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import padded, short_name, spread, width_of, wrap
from wfrp_tracker.views.headlines import Headline, headlines, working
from wfrp_tracker.views.log import Log

Pick = Callable[[int, int], object]
_FIGURES, _WIDEST = 21, 76


def name_width(state: FightState, width: int) -> int:
    everyone = state.tracker.encounter.combatants.values()
    longest = state.kept(
        "longest name", (), lambda: max((cell_len(c.name) for c in everyone), default=4)
    )
    return max(4, min(longest, width // 5))


def headline_lines(log: Log, each: Headline, names: int, width: int, *, opened: bool) -> list[Line]:
    if each.is_a_rule:
        rest = "─" * (width - width_of(each.what) - 4)
        return [[("── ", "faint"), *each.what, (f" {rest}", "faint")]]
    (who, tone), (amount, _), (left, _) = each.who, each.amount, each.left
    lead = padded([(short_name(who, names), tone)], names + 1) if who else []
    indent: Line = [(" " * width_of(lead), "")]
    room = (min(width, _WIDEST) - _FIGURES if amount or left else width) - width_of(lead)
    first, *more = wrap(each.what, room)
    if amount or left:
        first = [*padded(first, room), (f"{amount:>11}  ", each.amount[1]), each.left]
    lines = [lead + first, *(indent + line for line in more)]
    under = min(names + 1, width // 8)
    for text in working(log, each, width - under) if opened else ():
        lines += [[(" " * under, ""), *line] for line in wrap([(text, "dim")], width - under)]
    return lines


def log_rows(state: FightState, width: int, height: int, pick: Pick) -> list[Row]:
    """Only as many steps are put into words as fill the panel, so its cost never grows."""
    rows: list[Row] = []
    steps = _latest_first(state, width, pick)
    if state.picked:
        for step, own in steps:
            rows += own
            if step.id <= state.picked:
                state.log_scroll = max(
                    len(rows) - height, min(state.log_scroll, len(rows) - len(own))
                )
                break
    wanted = max(0, state.log_scroll + height - len(rows))
    rows += islice((row for _, own in steps for row in own), wanted)
    state.log_scroll = max(0, min(state.log_scroll, len(rows) - height))
    visible = rows[state.log_scroll : state.log_scroll + height][::-1]
    if state.log_scroll and visible and not state.picked:
        last = visible[-1]
        visible[-1] = last._replace(line=spread(last.line, [("newer: PgDn", "accent")], width))
    return visible


def pick_a_step(state: FightState, by: int) -> None:
    """The next that the log shows, in that direction."""
    history = state.tracker.history
    at = history.index_of(state.picked) if state.picked else len(history.steps)
    onward = history.steps[:at][::-1] if by < 0 else history.steps[at + 1 :]
    found = next((step for step in onward if _has_a_result(_headlines(state, step))), None)
    if found:
        state.picked, state.chosen, state.details_open = found.id, "", False
    elif not state.picked:
        raise Refusal("Nothing has happened yet, so there is nothing to mend.")


def _headlines(state: FightState, step: Step) -> list[Headline]:
    return state.kept(
        ("headlines", step.id),
        (step,),
        lambda: _grouped(headlines(state.tracker.encounter, step.events)),
    )


def _grouped(found: list[Headline]) -> list[Headline]:
    """What befalls three or more alike, with no figures of their own, is one line."""
    lines: list[Headline] = []
    for what, alike in groupby(found, lambda each: each.is_plain and each.what):
        first, *rest = group = [*alike]
        if what and rest[1:]:
            names = listed((each.who[0] for each in group), most=3)
            group = [Headline(("", ""), [(names, first.who[1]), (": each ", "dim"), *what])]
        lines += group
    return lines


def _has_a_result(found: Sequence[Headline]) -> bool:
    return any(not each.is_a_rule for each in found)


def _latest_first(state: FightState, width: int, pick: Pick) -> Iterator[tuple[Step, list[Row]]]:
    is_latest, gutter = not state.picked, len(str(state.tracker.history.last_id))
    for step in reversed(state.tracker.history.steps):
        if found := _headlines(state, step):
            opened = step.id == state.picked or (is_latest and _has_a_result(found))
            is_latest &= not opened
            rows = partial(_rows, state, step, width, pick, opened)
            yield (
                step,
                state.kept(
                    ("log", step.id), (step, width, gutter, opened, step.id == state.picked), rows
                ),
            )


def _rows(state: FightState, step: Step, width: int, pick: Pick, opened: bool) -> list[Row]:
    """The last first."""
    history, found = state.tracker.history, _headlines(state, step)
    log, gutter = Log(history.encounter), max(2, len(str(history.last_id))) + 2
    names, picked = name_width(state, width), step.id == state.picked
    # A mob's working would push its results out of sight.
    opened &= picked or sum(bool(each.tests) for each in found) <= 2
    lines = [
        line
        for each in found
        for line in headline_lines(log, each, names, width - gutter, opened=opened)
    ]
    number = str(step.id) if _has_a_result(found) else ""
    rows = [
        Row(
            [
                (f"{'' if index else number:>{gutter - 2}}", "accent" if picked else "dim"),
                ("❯ " if picked and not index else "  ", "accent"),
                *line,
            ],
            "selected" if picked else "",
            partial(pick, step.id),
        )
        for index, line in enumerate(lines)
    ]
    return rows[::-1]
