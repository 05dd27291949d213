"""Carrying out what was typed or picked, and asking first for whatever it lacks."""

from collections.abc import Sequence

from wfrp_tracker.commands.parsing.verb import AppAction
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.encounter.history import Entry
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.events import Advice, Flow
from wfrp_tracker.model.refusal import MissingNumber, Refusal
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, as_token, in_quotes, listed
from wfrp_tracker.storage import settings
from wfrp_tracker.storage.paths import dropped_path
from wfrp_tracker.ui.fight import choices, enter, preview_panel
from wfrp_tracker.ui.fight.app_actions import run_app_action
from wfrp_tracker.ui.fight.choices import is_a_helpless_npc, verb_of
from wfrp_tracker.ui.fight.meaning import (
    VERBS_THAT_ROLL_WHAT_IS_DUE,
    DeclineOffer,
    Lines,
    PendingDice,
    Verdict,
    meaning_of,
    preview_of,
)
from wfrp_tracker.ui.fight.news import pc_deaths, pcs_who_fell, undo_in_words
from wfrp_tracker.ui.fight.questions import asks_first
from wfrp_tracker.ui.fight_state import FightState, OpenQuestion
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.text_layout import fit
from wfrp_tracker.views.mending import differences

_SHORTEST_STAT_BLOCK = 40


def press_enter(app: Host) -> None:
    """Submit the text on the command line; or with none, carry out what the footer says."""
    state = app.fight.state
    if not state.editor.text.strip():
        state.editor.put("")
        _enter_on_an_empty_line(app)
        return
    if state.open_question and _types_past_the_question(state, state.open_question):
        send(app, state.open_question.waiting_line, echo=False)
    elif state.open_question and (usual := state.open_question.question.usual_answer):
        # A command that is typed ahead takes the usual answer, so that the line before is not lost.
        question = state.open_question.question
        if not (
            question.line_for(state.editor.text.strip())
            or (state.preview and state.preview.refusal)
        ):
            send(app, question.line_for(usual), echo=False)
    try:
        _submit(app, state.editor.text)
        state.editor.accepted()
    except Refusal as refusal:
        # The preview shows a refusal that it foresaw; any other needs saying.
        foreseen = state.preview and state.preview.refusal
        state.message = [] if foreseen else [(f"✗ {refusal}", "bad")]
        state.editor.refused()


def _types_past_the_question(state: FightState, asked: OpenQuestion) -> bool:
    """Whether the GM has gone on to another command, past a question that needs no answer."""
    text = state.editor.text.strip()
    if not asked.skip_label or not text[0].isalpha() or asked.question.line_for(text):
        return False
    verb = state.tracker.preview(text, state.selected).verb
    return bool(verb and verb.name != state.tracker.parse(asked.waiting_line)[0])


def _enter_on_an_empty_line(app: Host) -> None:
    state = app.fight.state
    if choice := enter.choice_for_enter(state):
        idle = _idle_foe(state) if verb_of(state, choice) == "next" else None
        only = None if state.chosen_label else enter.only_choice_of_a_foe(state)
        carry_out(app, choice)
        if (
            only
            and only.line == choice.line
            and not (state.message or enter.waits_for_the_gm(state))
        ):
            send(app, "next", echo=False)
        if idle and state.active is not idle:
            state.passed_over = idle.name
    elif owing := dict.fromkeys(
        row.due.who for row in state.sheet_rows if state.waits_for_a_player(row)
    ):
        names = listed(state.sheet_scene[handle].name for handle in owing)
        still = f"{names} must still roll. Type the die, or ? to have it rolled."
        state.message = [(still, "warn")]


def _idle_foe(state: FightState) -> Combatant | None:
    """The active combatant, if it is the GM's to play, could attack, and has done nothing yet."""
    active = state.active
    if (
        not active
        or active.side == "pc"
        or not choices.bar_of(state).usual
        or state.action_is_spent
        or is_a_helpless_npc(state.scene, active)
    ):
        return None
    return active if choices.turn_has_just_come(state) else None


def carry_out(app: Host, choice: Choice) -> None:
    """Carry out a choice from the bar, or first ask for what it needs."""
    state = app.fight.state
    if choice.asks == "more":
        state.editor.interrupt_with(choice.line)
    elif choice.asks == "number" or (choice.asks and (state.picked_step or not choice.filled(""))):
        from wfrp_tracker.ui.dialogs.menu import Keypad

        app.show_dialog(Keypad(choice))
    else:
        state.chosen_label = ""
        for line in (*choice.lead_in, choice.filled("")):
            send(app, line, echo=False)


def send(app: Host, line: str, *, echo: bool) -> None:
    """Submit a line that was not typed, and show any refusal. With `echo`, show the line too."""
    state = app.fight.state
    try:
        entry = _submit(app, line)
    except Refusal as refusal:
        state.message = [(f"✗ {refusal}", "bad")]
    else:
        if echo and entry and not state.message:
            state.message = [("Sent: ", "dim"), (fit(entry.line, 240).rstrip(), "accent")]


def send_for_a_player(app: Host, sent: Sequence[str] | PendingDice, remark: Advice | None) -> bool:
    """Submit the lines or the die that a phone has sent. Returns False if that is refused."""
    try:
        if isinstance(sent, PendingDice):
            _submit_meaning(app, sent, remark)
        else:
            _submit_in_turn(app, sent, remark)
    except Refusal as refusal:
        app.fight.state.message = [(f"✗ {refusal}", "bad")]
        return False
    return True


def _submit(app: Host, text: str, remark: Advice | None = None) -> Entry | None:
    """Submit what the text stands for. If it lacks something that can be asked for, ask.

    Any other Refusal is raised. Returns the history's new entry, if one was made.
    """
    state = app.fight.state
    meaning, asked = meaning_of(state, text), state.open_question
    if isinstance(meaning, DeclineOffer):
        state.declined_offers.add(state.current_offer)
        state.move_to_open_row()
        return None
    if isinstance(meaning, Verdict):
        assert app.phones
        (app.phones.accept if meaning.is_accepted else app.phones.decline)()
        return None
    if isinstance(meaning, Lines):
        return _submit_in_turn(app, meaning.lines)
    try:
        entry = _submit_meaning(app, meaning, remark)
    except MissingNumber as lacking:
        then = meaning if isinstance(meaning, str) else text.strip()
        state.open_question = OpenQuestion(lacking.question, then, state.sheet_cursor)
        state.message = []
        return None
    if asked and asked.waiting_line and meaning == asked.question.line_for(text.strip()):
        state.sheet_cursor = min(asked.sheet_row, max(0, len(state.sheet_rows) - 1))
        send(app, asked.waiting_line, echo=False)
    return entry


def _submit_in_turn(app: Host, lines: Sequence[str], remark: Advice | None = None) -> Entry | None:
    """Submit several lines, or none of them if the last would be refused."""
    state, told = app.fight.state, Line()
    refusal = preview_of(state.after(*lines[:-1]) or state, lines[-1], typed=False).refusal
    if refusal and not isinstance(refusal, MissingNumber):
        raise refusal
    for at, line in enumerate(lines, 1):
        entry = _submit(app, line, remark if at == len(lines) else None)
        told += state.message
    state.message = told
    return entry


def _submit_meaning(
    app: Host, meaning: str | PendingDice, remark: Advice | None = None
) -> Entry | None:
    """Hand a line or some dice to the tracker, and tell the GM what came of it."""
    state, tracker = app.fight.state, app.fight.tracker
    if isinstance(meaning, str):
        if asks_first(state, meaning):
            return None
        verb = tracker.parse(meaning, state.selected)[0] if tracker.pending else ""
        if verb in VERBS_THAT_ROLL_WHAT_IS_DUE:
            _submit_meaning(app, PendingDice([]))
    moment, before, pending = state.moment, tracker.encounter, tracker.pending
    if isinstance(meaning, PendingDice):
        reply = tracker.answer(state.sheet_cursor, meaning.faces, remark)
    else:
        reply = tracker.submit(meaning, state.selected, asking=state.asks_for_dice, remark=remark)
    state.message = [(reply.message, "good")] if reply.message else []
    state.message += [(f"{reply.party_news} ", "warn")] if reply.party_news else []
    if reply.entry or reply.message or tracker.pending is not pending:
        app.fight.after_step(moment)
    if reply.entry and reply.entry.old and not reply.message:
        preview_panel.advance_demo_hints(state, {"fix"})
        state.message = [("Mended. ", "good"), *differences(before, tracker.encounter)]
    elif reply.entry and reply.message:
        preview_panel.advance_demo_hints(state, {"undo"})
        state.message += undo_in_words(state, reply)
    elif reply.entry:
        _after_a_new_step(app, reply.entry.new[0], before)
    now = tracker.pending.line if tracker.pending else reply.entry and reply.entry.line
    if pending and now and now != pending.line:
        state.message += [(f" Dropped, unfinished: {in_quotes(pending.line)}", "warn")]
    if reply.app_action:
        run_app_action(app, reply.app_action)
    app.fight.check_the_save_file()
    return reply.entry


def _after_a_new_step(app: Host, step: Step, before: Encounter) -> None:
    state, encounter = app.fight.state, app.fight.tracker.encounter
    flow = {event.what for event in step.events if isinstance(event, Flow)}
    preview_panel.advance_demo_hints(state, {step.verb, *flow})
    if step.dice and state.selected and state.is_down(state.selected):
        state.select("")
    state.message += pcs_who_fell(state, before) + pc_deaths(state, step)
    if "fight ended" in flow:
        run_app_action(app, AppAction("report", ""))
    if step.change.encounter.keys() & {"rules", "options"}:
        settings.remember(rules=encounter.rules, options=encounter.options)


def paste(app: Host, text: str) -> None:
    """Take a paste. One short line is only typing; anything more is shown before it is used."""
    text, editor = text.strip(), app.fight.state.editor
    if editor.text.strip() in ("", "import") and (path := dropped_path(text)):
        editor.clear()
        app.fight.send(f"import {as_token(str(path))}")
    elif len(text.splitlines()) <= 1 and len(text) < _SHORTEST_STAT_BLOCK:
        editor.insert(text)
    else:
        from wfrp_tracker.ui.dialogs.pasting import take_paste

        take_paste(app, text)
