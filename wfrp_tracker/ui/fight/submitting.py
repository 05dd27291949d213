"""Carrying out what was typed or picked, and asking first for whatever it lacks."""

from wfrp_tracker.encounter.history import Entry
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Flow, StatusChanged, Turn
from wfrp_tracker.model.refusal import Lacking, Question, Refusal
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, fold, listed, quoted
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.session.tracker import Reply
from wfrp_tracker.storage import settings
from wfrp_tracker.ui.fight import app_actions, choices, hints
from wfrp_tracker.ui.fight.meaning import ROLL_WHAT_IS_DUE, Decline, Dice, meaning_of, preview_of
from wfrp_tracker.ui.fight_state import Asked, FightState
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.layout import fit
from wfrp_tracker.views.differences import differences
from wfrp_tracker.views.headlines import headlines
from wfrp_tracker.views.phrases import bracketed

_MOST_UNDONE_TO_TELL = 3


def enter(app: Host) -> None:
    state = app.fight.state
    if not state.editor.text.strip():
        state.editor.put("")
        if choice := choices.on_enter(state):
            idle = _idle_foe(state) if choice.line == "next" else None
            carry_out(app, choice)
            if idle and not state.message:
                state.message = [
                    (idle.name, idle.side),
                    (" did nothing in that turn. ", "warn"),
                    ("Ctrl+Z goes back to it.", "dim"),
                ]
        elif owing := dict.fromkeys(row.due.who for row in state.rows if state.is_owed(row)):
            names = listed(state.sheet_scene[each].name for each in owing)
            still = f"{names} must still roll. Type the die, or ? to have it rolled."
            state.message = [(still, "warn")]
        return
    try:
        submit(app, state.editor.text)
        state.editor.accepted()
    except Refusal as refusal:
        # The preview shows a refusal that it foresaw; any other needs saying.
        foreseen = state.preview and state.preview.refusal
        state.message = [] if foreseen else [(f"✗ {refusal}", "bad")]
        state.editor.refused()


def _idle_foe(state: FightState) -> Combatant | None:
    """The active one, if it is the GM's to play, could attack, and has only just come up."""
    active, steps = state.active, state.tracker.history.steps
    if (
        not active
        or active.side == "pc"
        or not choices.bar_of(state).usual
        or state.action_is_spent
    ):
        return None
    return active if steps and any(isinstance(each, Turn) for each in steps[-1].events) else None


def carry_out(app: Host, choice: Choice) -> None:
    state = app.fight.state
    if choice.asks == "more":
        state.editor.interpose(choice.line)
    elif choice.asks == "number" or (choice.asks and (state.picked or not choice.filled(""))):
        app_actions.ask_by_keypad(app, choice)
    else:
        state.chosen = ""
        send(app, choice.filled(""), echo=False)


def send(app: Host, line: str, *, echo: bool) -> None:
    state = app.fight.state
    try:
        entry = submit(app, line)
    except Refusal as refusal:
        state.message = [(f"✗ {refusal}", "bad")]
    else:
        if echo and entry and not state.message:
            state.message = [("Sent: ", "dim"), (fit(entry.line, 240).rstrip(), "accent")]


def submit(app: Host, text: str) -> Entry | None:
    """Raises a Refusal, unless all that is wrong is something that can be asked for."""
    state = app.fight.state
    meaning, asked = meaning_of(state, text), state.asked
    if isinstance(meaning, Decline):
        state.declined.add(state.offer)
        state.find_the_next_row()
        return None
    try:
        entry = _take(app, meaning)
    except Lacking as lacking:
        then = meaning if isinstance(meaning, str) else text.strip()
        state.asked = Asked(lacking.question, then, state.sheet_at)
        state.message = []
        return None
    if asked and asked.then and meaning == asked.question.line_for(text.strip()):
        state.sheet_at = min(asked.row, max(0, len(state.rows) - 1))
        send(app, asked.then, echo=False)
    return entry


def _take(app: Host, meaning: str | Dice) -> Entry | None:
    state, tracker = app.fight.state, app.fight.tracker
    if isinstance(meaning, str):
        verb, question = tracker.parse(meaning, state.selected)
        if question and state.asks_for_dice and not preview_of(state, meaning).refusal:
            state.asked, state.message = Asked(question), []
            return None
        if verb == "party" and not state.asked and (doubt := tracker.confirmation_for(meaning)):
            line = meaning
            sure = Question(
                "Save all the same?",
                "yes; Esc keeps the saved party",
                lambda said: line if fold(said) in ("y", "yes") else "",
            )
            state.asked, state.message = Asked(sure), [(f"{doubt}.", "warn")]
            return None
        if tracker.pending and verb in ROLL_WHAT_IS_DUE:
            _take(app, Dice([]))
    moment, before, pending = state.moment, tracker.encounter, tracker.pending
    if isinstance(meaning, Dice):
        reply = tracker.answer(state.sheet_at, meaning.faces)
    else:
        reply = tracker.submit(meaning, state.selected, asking=state.asks_for_dice)
    state.message = [(reply.message, "good")] if reply.message else []
    state.message += [(f"{reply.party_news} ", "warn")] if reply.party_news else []
    if reply.entry or reply.message or tracker.pending is not pending:
        app.fight.stepped(moment)
    if reply.entry and reply.entry.old and not reply.message:
        hints.tried(state, {"fix"})
        state.message = [("Mended. ", "good"), *differences(before, tracker.encounter)]
    elif reply.entry and reply.message:
        hints.tried(state, {"undo"})
        state.message += _in_words(state, reply)
    elif reply.entry:
        _took_a_step(app, reply.entry.new[0])
    now = tracker.pending.command.line if tracker.pending else reply.entry and reply.entry.line
    if pending and now and now != pending.command.line:
        state.message += [(f" Dropped, unfinished: {quoted(pending.command.line)}", "warn")]
    if reply.app_action:
        app_actions.run(app, reply.app_action)
    app.fight.follow_the_save()
    return reply.entry


def _in_words(state: FightState, reply: Reply) -> Line:
    """What an undo took back, or a redo brought back."""
    assert reply.entry
    encounter = state.tracker.encounter
    if reply.entry.old:
        return [(f", the mend of step {reply.entry.old[0].id}.", "")]
    step = reply.entry.new[0]
    joined = {
        h: fields["name"]
        for h, fields in step.change.combatants.items()
        if fields and "name" in fields
    }
    if step.verb == "add" and joined and "renewed" not in step.action:
        return [(f": {listed(joined.values())} joining.", "")]
    told = [each.sentence for each in headlines(encounter, step.events) if not each.is_a_rule]
    told[_MOST_UNDONE_TO_TELL:] = ["…"] if told[_MOST_UNDONE_TO_TELL:] else []
    if state.active and any(isinstance(each, Turn | Flow) for each in step.events):
        told.append(f"it is {state.active.name}'s turn, in round {encounter.round}")
    return [(f": {'; '.join(told)}.", "")] if told else []


def _deaths(state: FightState, step: Step) -> Line:
    """Of the PCs, since a long round's end would scroll that out of the log."""
    said: Line = []
    for event in (e for e in step.events if isinstance(e, StatusChanged) and e.status == "dead"):
        if (pc := state.scene[event.who]).side == "pc" and pc.status == "dead":
            said.append((f"{pc.name} dies{bracketed(event.cause)}. ", "bad"))
    if said and any(each.line.startswith("fate ") for each in state.tracker.second_thoughts()):
        said.append(("← offers Fate.", "accent"))
    return said


def _took_a_step(app: Host, step: Step) -> None:
    state, encounter = app.fight.state, app.fight.tracker.encounter
    flow = {each.what for each in step.events if isinstance(each, Flow)}
    hints.tried(state, {step.verb, *flow})
    if step.dice and state.selected and state.is_down(state.selected):
        state.select("")
    state.message += _deaths(state, step)
    if "fight ended" in flow:
        app_actions.sum_up(app)
    if step.change.encounter.keys() & {"rules", "options"}:
        settings.remember(rules=encounter.rules, options=encounter.options)
