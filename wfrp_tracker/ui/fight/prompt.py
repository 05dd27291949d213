"""The lines above the bar: what the line or the choice will do, and what has just been said."""

from wfrp_tracker.encounter.apply import Awaiting, Done, Outcome
from wfrp_tracker.encounter.sheet import sheet_of
from wfrp_tracker.model.events import Counted, Tested
from wfrp_tracker.model.refusal import Lacking
from wfrp_tracker.model.text import Line, counted
from wfrp_tracker.session.tracker import Preview
from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.fight import choices
from wfrp_tracker.ui.fight.exchange_panel import strip_lines
from wfrp_tracker.ui.fight.hints import hint
from wfrp_tracker.ui.fight.log_panel import headline_lines, name_width
from wfrp_tracker.ui.fight.meaning import preview_of_choice
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import wrap
from wfrp_tracker.ui.preview import next_die, owed_in, preview_lines
from wfrp_tracker.views.exchange import exchange_in
from wfrp_tracker.views.headlines import headlines
from wfrp_tracker.views.log import Log


def foreseen(state: FightState) -> Preview | None:
    """Of the line; with none, of the pending line or the choice on the bar."""
    tracker, choice = state.tracker, choices.current(state)
    if state.preview or state.asked:
        return state.preview
    if choice and choice.asks in ("", "die") and (line := choice.filled("")):
        is_worth_showing = state.chosen or not state.picked
        if is_worth_showing and not (choice.asks and (state.picked or choice.pressing)):
            return preview_of_choice(state, line)
    if tracker.pending and not state.picked:
        return Preview(None, (), tracker.encounter, outcome=tracker.pending.awaiting)
    return None


def prompt_lines(state: FightState, width: int, most: int, *, with_exchange: bool) -> list[Line]:
    preview, width = foreseen(state), width - 2
    said = [hint(state), state.message]
    if state.file_news:
        said.insert(0, [(state.file_news, "warn"), ("  Esc", "accent"), (" hides this.", "dim")])
    if state.asked and state.asked.then:
        said.append([("Then: ", "dim"), (state.asked.then, "accent"), ("  Esc drops it.", "dim")])
    elif not state.preview:
        said.append(_limits(state))
        if (question := looking_up.question(state)) and not state.chosen:
            said.append(question)
            preview = None
    lines = [part for each in said if each for part in wrap(each, width)]
    # A refusal that the preview did not foresee replaces it.
    if preview and not (state.editor.selected and state.message):
        lines += _foreseen_lines(state, preview, width, with_exchange)
    if len(lines) > most > 0:
        lines[most - 1 :] = [[(f"… and {counted(len(lines) - most + 1, 'more line')}", "dim")]]
    return [[("┃ ", "accent" if state.preview else "faint"), *line] for line in lines[:most]]


def _foreseen_lines(
    state: FightState, preview: Preview, width: int, with_exchange: bool
) -> list[Line]:
    outcome = preview.outcome
    if outcome and (exchange := exchange_in(outcome)):
        strip = strip_lines(outcome, exchange, width) if with_exchange else []
        return strip + _results(state, preview, outcome, width)
    if state.tracker.pending and not (state.preview or state.chosen):
        return []
    if isinstance(preview.refusal, Lacking) and not (state.preview or state.chosen):
        return [[(preview.refusal.question.text, "warn"), (" It is asked with the roll.", "dim")]]
    told = _with_answer(state, preview) or preview_lines(preview, refused=state.editor.selected)
    return [part for each in told for part in wrap(each, width)]


def _results(state: FightState, preview: Preview, outcome: Outcome, width: int) -> list[Line]:
    """What the two sides of an exchange do not show."""
    if state.tracker.pending and not state.preview:
        return []
    log, names = Log(outcome.scene.encounter), name_width(state, width)
    unsettled = isinstance(outcome, Awaiting)
    events = [
        e
        for e in outcome.events
        if not (isinstance(e, Tested) or (unsettled and isinstance(e, Counted)))
    ]
    found = headlines(log.encounter, events)
    lines = [
        line for each in found for line in headline_lines(log, each, names, width, opened=True)
    ]
    notes = [each for each in outcome.scene.preview.outlook if isinstance(each, str)]
    if isinstance(outcome, Awaiting) and not outcome.scene.preview.outlook:
        notes.append(next_die(outcome, owed_in(preview)))
    return lines + (
        wrap([(" ".join([*notes, *preview.hints]), "dim")], width) if notes or preview.hints else []
    )


def _with_answer(state: FightState, preview: Preview) -> list[Line]:
    """An answer at the round's end does nothing yet, so show what it will come to."""
    outcome = preview.outcome
    if (
        not isinstance(outcome, Done)
        or outcome.scene.encounter.answers == preview.encounter.answers
    ):
        return []
    if outcome.scene.encounter.phase != "round_end":
        return []
    known = state.once("sheet", lambda: sheet_of(state.scene)).events
    news = [event for event in sheet_of(outcome.scene).events if event not in known]
    return Log(outcome.scene.encounter).paragraphs(outcome.events + news)


def _limits(state: FightState) -> Line:
    """What the active combatant may not do, unless the bar says so."""
    active = state.active
    if not (active and choices.bar_of(state).usual) or state.rows or state.picked:
        return []
    limits = choices.limits_of(state, active)
    return [(active.name, active.side), (f" is {limits}.", "warn")] if limits else []
