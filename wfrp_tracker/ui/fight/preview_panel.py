"""The lines above the bar: messages, the demo's hints, and what the line or the choice will do."""

from collections.abc import Iterator
from typing import NamedTuple

from wfrp_tracker.engine.encounter.apply import Awaiting, Done, Outcome
from wfrp_tracker.engine.encounter.round_end import sheet_of
from wfrp_tracker.model.events import Counted, Tested
from wfrp_tracker.model.refusal import MissingNumber
from wfrp_tracker.model.text import Line, pluralise
from wfrp_tracker.session.previews import Preview
from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.fight import choices
from wfrp_tracker.ui.fight.exchange_panel import compact_lines
from wfrp_tracker.ui.fight.log_panel import headline_lines, name_width
from wfrp_tracker.ui.fight.meaning import preview_of, preview_of_choice
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.keys import ACCEPT
from wfrp_tracker.ui.preview import dice_to_ask_for, next_die_sentence, preview_lines
from wfrp_tracker.ui.text_layout import wrap
from wfrp_tracker.views.exchange import exchange_in
from wfrp_tracker.views.headlines import headlines
from wfrp_tracker.views.log import Log


def preview_to_show(state: FightState) -> Preview | None:
    """The preview of what is typed; or else of the bar's choice, or of the pending line."""
    if state.preview or state.open_question:
        return state.preview
    if state.proposals and not state.chosen_label:
        return state.cached(
            ("proposed", state.proposals[0].lines), lambda: preview_of(state, ACCEPT)
        )
    tracker, choice = state.tracker, choices.current_choice(state)
    if choice and choice.asks in ("", "die") and choice.filled(""):
        # A mend or a reroll has nothing to show until its new die is typed.
        waits_for_a_die = choice.asks and (state.picked_step or choice.spent_by)
        if (state.chosen_label or not state.picked_step) and not waits_for_a_die:
            return preview_of_choice(state, choice)
    if tracker.pending and not state.picked_step:
        return Preview(None, (), tracker.encounter, outcome=tracker.pending.awaiting)
    return None


def preview_panel_lines(
    state: FightState, width: int, most: int, *, with_exchange: bool
) -> list[Line]:
    """The panel, in at most `most` lines. `with_exchange` is for a narrow screen."""
    preview, width = preview_to_show(state), width - 2
    messages = [_demo_hint(state), state.message, *_from_the_phones(state)]
    if state.save_news:
        messages.insert(
            0, [(state.save_news, "warn"), ("  Esc", "accent"), (" hides this.", "dim")]
        )
    if state.open_question and state.open_question.waiting_line:
        messages.append(
            [
                ("Then: ", "dim"),
                (state.open_question.waiting_line, "accent"),
                ("  Esc drops it.", "dim"),
            ]
        )
    elif not state.preview:
        messages.append(_limits_line(state))
        if (question := looking_up.question_line(state)) and not state.chosen_label:
            messages.append(question)
            preview = preview if state.proposals else None
        else:
            messages.append(looking_up.reminder_line(state))
    lines = [part for message in messages if message for part in wrap(message, width)]
    # A refusal that the preview did not foresee replaces it.
    if preview and not (state.editor.selected and state.message):
        lines += _lines_for_preview(state, preview, width, with_exchange)
    if len(lines) > most > 0:
        lines[most - 1 :] = [[(f"… and {pluralise(len(lines) - most + 1, 'more line')}", "dim")]]
    return [[("┃ ", "accent" if state.preview else "faint"), *line] for line in lines[:most]]


def _from_the_phones(state: FightState) -> Iterator[Line]:
    """The first proposal, and any dice that are held back."""
    for pc, lines, *_ in state.proposals[:1]:
        more = f" ({len(state.proposals) - 1} more)" if state.proposals[1:] else ""
        yield [
            (pc.name, pc.side),
            (" proposes: ", "warn"),
            ("; ".join(lines), "accent"),
            (more, "dim"),
        ]
    for name, face in state.dice_held:
        yield [(name, "pc"), (f" has sent {face}. ", "warn"), ("Esc takes that.", "dim")]


def _lines_for_preview(
    state: FightState, preview: Preview, width: int, with_exchange: bool
) -> list[Line]:
    outcome = preview.outcome
    if outcome and (exchange := exchange_in(outcome)):
        sides = compact_lines(outcome, exchange, width) if with_exchange else []
        return sides + _results_of_exchange(state, preview, outcome, width)
    if state.tracker.pending and not (state.preview or state.chosen_label or state.proposals):
        return []
    if isinstance(preview.refusal, MissingNumber) and not (state.preview or state.chosen_label):
        return [[(preview.refusal.question.text, "warn"), (" It is asked with the roll.", "dim")]]
    lines = _round_end_answer_lines(state, preview) or preview_lines(
        preview, refused=state.editor.selected
    )
    return [part for line in lines for part in wrap(line, width)]


def _results_of_exchange(
    state: FightState, preview: Preview, outcome: Outcome, width: int
) -> list[Line]:
    """What comes of an exchange, beyond the Tests that its two sides show."""
    if state.tracker.pending and not (state.preview or state.proposals):
        return []
    log, name_column = Log(outcome.scene.encounter), name_width(state, width)
    left_out = (Tested, Counted) if isinstance(outcome, Awaiting) else (Tested,)
    events = [event for event in outcome.events if not isinstance(event, left_out)]
    lines = []
    for headline in headlines(log.encounter, events):
        lines += headline_lines(log, headline, name_column, width, with_working=True)
    notes = [note for note in outcome.scene.preview.outlook if isinstance(note, str)]
    if isinstance(outcome, Awaiting) and not outcome.scene.preview.outlook:
        notes.append(next_die_sentence(outcome, dice_to_ask_for(preview)))
    notes += preview.hints
    if notes:
        lines += wrap([(" ".join(notes), "dim")], width)
    return lines


def _round_end_answer_lines(state: FightState, preview: Preview) -> list[Line]:
    """What a die typed on the round's-end sheet will come to, once the round does end."""
    outcome = preview.outcome
    if (
        not isinstance(outcome, Done)
        or outcome.scene.encounter.answers == preview.encounter.answers
    ):
        return []
    if outcome.scene.encounter.phase != "round_end":
        return []
    known = state.cached("sheet", lambda: sheet_of(state.scene)).events
    news = [event for event in sheet_of(outcome.scene).events if event not in known]
    return Log(outcome.scene.encounter).paragraphs(outcome.events + news)


def _limits_line(state: FightState) -> Line:
    """What the active combatant may not do, unless the bar says so."""
    active = state.active
    if not (active and choices.bar_of(state).usual) or state.sheet_rows or state.picked_step:
        return []
    limits = choices.what_they_cannot_do(state, active)
    return [(active.name, active.side), (f" is {limits}.", "warn")] if limits else []


class _DemoHint(NamedTuple):
    """A line of advice in the demo. It stays until the GM has tried what it says."""

    # The verb, or other deed, that it teaches.
    teaches: str
    # Its text is in three parts, since the keys are highlighted.
    before: str
    keys: str
    after: str


_DEMO_HINTS = (
    _DemoHint("attack", "The player has rolled 23. Type ", "23", " and Enter to attack."),
    _DemoHint("next", "Press ", "Enter", " on the empty line for the next turn."),
    _DemoHint("choose", "↑ and ↓ pick the target. ", "← and →", " choose what to do: try them."),
    _DemoHint("attack", "Choose an attack, and type the roll; or ", "?", " to have it rolled."),
    _DemoHint("undo", "", "Ctrl+Z", " undoes anything, and says what it took back."),
    _DemoHint("fix", "", "Ctrl+L", " or a click picks a step in the log. Give one a new die."),
    _DemoHint("wounds", "Commands work too. Type ", "g4 -2", " to take 2 Wounds off g4."),
    _DemoHint("", "That is the core of it. ", "More…", " on the bar has every action; F1 is help."),
)


def _demo_hint(state: FightState) -> Line:
    if not state.demo or state.tracker.pending or state.hints_done >= len(_DEMO_HINTS):
        return []
    _, before, keys, after = _DEMO_HINTS[state.hints_done]
    return [
        (f"Try {state.hints_done + 1}/{len(_DEMO_HINTS)}  ", "good"),
        (before, ""),
        (keys, "accent"),
        (after, ""),
    ]


def advance_demo_hints(state: FightState, deeds: set[str]) -> None:
    """Go on to the next hint, if the GM has done what this one teaches. Any deed ends the last."""
    left = _DEMO_HINTS[state.hints_done :]
    if len(left) == 1 or (left and left[0].teaches in deeds):
        state.hints_done += 1
