"""The log panel: a headline for each result. The latest step, or the picked, shows its working."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice

from rich.cells import cell_len

from wfrp_tracker.games.registry import scene_of
from wfrp_tracker.model.events import Turn
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, listed
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight.choices import is_a_helpless_npc
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.text_layout import padded, short_name, spread, width_of, wrap
from wfrp_tracker.views.headlines import Headline, headlines, working
from wfrp_tracker.views.log import Log

# Gets the id of the step that was clicked, and the column.
PickStep = Callable[[int, int], object]
# The columns at a headline's end: the amount, and what is left.
_FIGURES_WIDTH = 21
_WIDEST_HEADLINE = 76


def name_width(state: FightState, width: int) -> int:
    """The width of the log's column of names."""
    everyone = state.tracker.encounter.combatants.values()
    longest = state.cached_while(
        "longest name",
        (),
        lambda: max((cell_len(combatant.name) for combatant in everyone), default=4),
    )
    return max(4, min(longest, width // 5))


def headline_lines(
    log: Log, headline: Headline, name_column: int, width: int, *, with_working: bool
) -> list[Line]:
    """A headline in columns: who, what, how much, and what is left."""
    if headline.is_a_divider:
        rest = "─" * (width - width_of(headline.what) - 4)
        return [[("── ", "faint"), *headline.what, (f" {rest}", "faint")]]
    (name, name_tone), (amount, amount_tone) = headline.who, headline.amount
    has_figures = amount or headline.left[0]
    lead = padded([(short_name(name, name_column), name_tone)], name_column + 1) if name else []
    room = min(width, _WIDEST_HEADLINE) - _FIGURES_WIDTH if has_figures else width
    room -= width_of(lead)
    first, *more = wrap(headline.what, room)
    if has_figures:
        first = [*padded(first, room), (f"{amount:>11}  ", amount_tone), headline.left]
    lines: list[Line] = [lead + first]
    lines += [[(" " * width_of(lead), ""), *line] for line in more]
    if with_working:
        indent = min(name_column + 1, width // 8)
        for text in working(log, headline, width - indent):
            lines += [[(" " * indent, ""), *line] for line in wrap([(text, "dim")], width - indent)]
    return lines


def log_rows(state: FightState, width: int, height: int, pick: PickStep) -> list[Row]:
    """The rows of the log that are in view. It also scrolls to the picked step.

    Only as many steps are put into words as fill the panel, so that a long fight costs no more.
    """
    rows: list[Row] = []
    steps = _latest_first(state, width, pick)
    if state.picked_step:
        for step, step_rows in steps:
            rows += step_rows
            if step.id <= state.picked_step:
                state.log_scroll = max(
                    len(rows) - height, min(state.log_scroll, len(rows) - len(step_rows))
                )
                break
    elif not (state.log_scroll or state.has_paged):
        rows = _latest_step_to_fit(next(steps, None), state, width, height, pick)
    wanted = max(0, state.log_scroll + height - len(rows))
    rows = [*rows, *islice((row for _, step_rows in steps for row in step_rows), wanted)]
    state.log_scroll = max(0, min(state.log_scroll, len(rows) - height))
    visible = rows[state.log_scroll : state.log_scroll + height][::-1]
    if state.log_scroll and visible and not state.picked_step:
        last = visible[-1]
        visible[-1] = last._replace(line=spread(last.line, [("newer: PgDn", "accent")], width))
    return visible


def _latest_step_to_fit(
    latest: tuple[Step, list[Row]] | None,
    state: FightState,
    width: int,
    height: int,
    pick: PickStep,
) -> list[Row]:
    """The latest step's rows, the last first. If they are too many, its start matters most."""
    if latest is None:
        return []
    step, rows = latest
    if len(rows) > height:
        rows = _step_rows(state, step, width, pick, with_working=False)
    if len(rows) <= height or height < 2:
        return rows
    more: Line = [(f"    … and {len(rows) - height + 1} more lines: PgDn", "dim")]
    return [Row(more), *rows[-(height - 1) :]]


def pick_a_step(state: FightState, by: int) -> None:
    """Pick the step before (−1) or after (1) the picked one, among those that have a result."""
    history = state.tracker.history
    at = history.index_of(state.picked_step) if state.picked_step else len(history.steps)
    onward = history.steps[:at][::-1] if by < 0 else history.steps[at + 1 :]
    found = next((step for step in onward if _has_a_result(_headlines(state, step))), None)
    if found:
        state.picked_step, state.chosen_label, state.details_open = found.id, "", False
    elif not state.picked_step:
        raise Refusal("Nothing has happened yet, so there is nothing to mend.")


def _headlines(state: FightState, step: Step) -> list[Headline]:
    def work() -> list[Headline]:
        found = _with_repeats_joined(headlines(state.tracker.encounter, step.events))
        return _idle_turn(state, step) + found

    return state.cached_while(("headlines", step.id), (step,), work)


def _idle_turn(state: FightState, step: Step) -> list[Headline]:
    """A headline for a step that passes a foe's turn as soon as it comes, which may be a slip."""
    history = state.tracker.history
    idler = history.encounter.anyone(step.action.get("ends", "")) if step.verb == "next" else None
    if not idler or idler.side == "pc":
        return []
    at = history.index_of(step.id)
    if not any(isinstance(event, Turn) for event in history.steps[at - 1].events):
        return []
    then = scene_of(history.before(at))
    has_acted = state.tracker.game.view.action_is_spent(then, idler.handle)
    if has_acted or is_a_helpless_npc(then, then[idler.handle]):
        return []
    return [Headline((idler.name, idler.side), [("does nothing", "warn")])]


def _with_repeats_joined(found: list[Headline]) -> list[Headline]:
    """Join three or more headlines in a row that say the same, with no figures, into one."""
    joined: list[Headline] = []
    for what, alike in groupby(found, lambda headline: headline.has_only_words and headline.what):
        group = list(alike)
        if what and len(group) >= 3:
            names = listed((headline.who[0] for headline in group), most=3)
            group = [Headline(("", ""), [(names, group[0].who[1]), (": each ", "dim"), *what])]
        joined += group
    return joined


def _has_a_result(found: Sequence[Headline]) -> bool:
    return any(not headline.is_a_divider for headline in found)


def _latest_first(
    state: FightState, width: int, pick: PickStep
) -> Iterator[tuple[Step, list[Row]]]:
    """Each step that has headlines, with its rows. Both run from the latest back."""
    digits = len(str(state.tracker.history.last_id))
    seeking_the_latest = not state.picked_step
    for step in reversed(state.tracker.history.steps):
        if found := _headlines(state, step):
            is_picked = step.id == state.picked_step
            with_working = is_picked or (seeking_the_latest and _has_a_result(found))
            if with_working:
                seeking_the_latest = False
            basis = step, width, digits, with_working, is_picked
            draw = partial(_step_rows, state, step, width, pick, with_working=with_working)
            yield step, state.cached_while(("log", step.id), basis, draw)


def _step_rows(
    state: FightState, step: Step, width: int, pick: PickStep, *, with_working: bool
) -> list[Row]:
    """One step's rows, the last first."""
    history, found = state.tracker.history, _headlines(state, step)
    log, gutter = Log(history.encounter), max(2, len(str(history.last_id))) + 2
    name_column, picked = name_width(state, width), step.id == state.picked_step
    # A mob's working would push its results out of sight.
    with_working &= picked or sum(bool(headline.tests) for headline in found) <= 2
    lines = [
        line
        for headline in found
        for line in headline_lines(
            log, headline, name_column, width - gutter, with_working=with_working
        )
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
