"""The three single lines: the header, the command line and the footer."""

from collections.abc import Callable

from rich.cells import cell_len

from wfrp_tracker.encounter.apply import Awaiting
from wfrp_tracker.encounter.turns import up_next
from wfrp_tracker.model.refusal import Lacking
from wfrp_tracker.model.text import Line, fold
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.registry import view_of
from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight import choices
from wfrp_tracker.ui.fight.meaning import preview_of_choice
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.keys import KEYS
from wfrp_tracker.ui.layout import cut, fit, short_name, spread, width_of
from wfrp_tracker.ui.preview import owed_in

_ENTER_WIDTH = 17


def header_row(state: FightState, width: int) -> Row:
    journal, scene = state.tracker.journal, state.scene
    if journal.failure:
        warning = f"NOT SAVED: {journal.failure}. It keeps trying; or type copy NAME."
        return Row(cut([(warning, "strong")], width), "warning")
    if state.notice:
        return Row(cut([(state.notice, "warn")], width))
    encounter = scene.encounter
    stage = {
        "setup": "SETTING UP",
        "turn": f"ROUND {encounter.round}",
        "round_end": f"END OF ROUND {encounter.round}",
        "over": "FIGHT OVER",
    }[encounter.phase]
    middle: Line = [(stage, "accent")]
    following = encounter.active and state.once("up next", lambda: up_next(scene))
    for label, handle in (("Now", encounter.active), ("Next", following)):
        if handle:
            name = short_name(scene[handle].name, max(10, width // 6))
            middle += [(f"  {label} ", "dim"), (name, scene[handle].side)]
    if headline := view_of(scene).headline(scene):
        middle += [("  ", ""), *headline]
    saved: Line = [("saved" if journal.exists else "", "dim")]
    room = width - width_of(middle) - 8
    title: Line = [(journal.header.title, "strong")]
    for label in (scene.rules.title, scene.rules.name):
        if cell_len(journal.header.title) + len(label) + 3 <= room:
            title.append((f" · {label}", "dim"))
            break
    title = cut(title, room) if room > 4 else []
    gap = max(2, min((width - width_of(middle)) // 2, room + 2) - width_of(title)) if title else 0
    return Row(spread([*title, (" " * gap, ""), *middle], saved, width))


def line_row(state: FightState, width: int) -> Row:
    editor = state.editor
    lead: Line = [(f"{state.asked.question.text} ", "warn")] if state.asked else []
    lead = [*cut(lead, width // 2), ("❯ ", "accent")]
    before, after = editor.text[: editor.cursor], editor.text[editor.cursor :]
    while before and cell_len(before) > width - width_of(lead) - 2:
        before = before[max(1, len(before) - width) :]
    if editor.selected:
        line: Line = [*lead, (before, "cursor")]
        aside: Line = [("type over it · ← mends · Esc clears", "dim")]
    else:
        ghost = "" if after else _ghost(state)
        under, after = (after or ghost or " ")[0], after[1:]
        line = [*lead, (before, "strong"), (under, "cursor"), (after, "strong"), (ghost[1:], "dim")]
        aside = _stands_for(state)
    fits = width_of(line + aside) + 1 < width
    return Row(spread(line, aside, width) if aside and fits else line)


def _stands_for(state: FightState) -> Line:
    """So that the GM learns the commands."""
    if state.preview:
        return [("= ", "dim"), (state.preview.meant, "accent")] if state.preview.meant else []
    choice = (
        None
        if state.asked or (looking_up.asked(state) and not state.chosen)
        else choices.current(state)
    )
    line = choice.filled("N" if choice.asks == "number" else "DIE") if choice else "DIE"
    return [] if line == "DIE" else [(f"= {line}", "dim")]


def _ghost(state: FightState) -> str:
    """What to type, or the rest of the word that Tab would give."""
    text, preview = state.editor.text, state.preview
    if not text:
        return f" {_invitation(state)}"
    if preview and len(preview.completions) == 1 and preview.completions[0].start < len(text):
        start, word, _ = preview.completions[0]
        return word[len(text) - start :] if fold(word).startswith(fold(text[start:])) else ""
    return ""


def _invitation(state: FightState) -> str:
    choice = choices.current(state)
    if state.asked:
        return f"such as {state.asked.question.example}"
    if (wanted := looking_up.asked(state)) and not state.chosen:
        return f"such as {looking_up.example(wanted)}"
    if choice and choice.asks == "number":
        return f"type {choice.what or 'the number'}"
    if not choice or choice.asks != "die":
        return "type a command, such as help or menu"
    if state.picked or choice.pressing:
        return "type the new die"
    if state.rows:
        due = state.rows[state.sheet_at].due
        what = f"roll, or {state.tracker.rules.view.called_out}" if due.skill else due.die
        return f"type {state.sheet_scene.encounter.name_of(due.who)}'s {what}; ? rolls it"
    if state.active and state.action_is_spent and not state.chosen:
        rest = "a free attack: type the roll" if choice.free else "acted: Enter, or a command"
        return f"{short_name(state.active.name, 14)} has {rest}"
    name = _roller(state, choice)
    whose = f"{short_name(name, 14)}'s" if name else "the"
    return f"type {whose} roll, {choice.what or '? or a command'}"


def _roller(state: FightState, choice: Choice) -> str:
    """Whose die it takes first: a mount's, a healer's, or that of a foe who is fled from."""
    outcome = preview_of_choice(state, choice.filled("")).outcome
    if isinstance(outcome, Awaiting):
        return outcome.scene.encounter.name_of(outcome.due[0].who)
    return state.active.name if state.active else ""


def footer_row(state: FightState, width: int, wide: bool, press: Callable[[str], object]) -> Row:
    """What Enter will do, and as many of the most useful keys as fit. Each can be clicked."""
    entries = [(key.rank, key.name, key.shown, key.label) for key in KEYS if key.rank]
    entries = [each for each in entries if not (wide and each[3] == "details")]
    enter = _enter_in_words(state)
    line: Line = [("Enter ", "accent"), (fit(enter, _ENTER_WIDTH), "strong"), (" ", "")]
    if not enter:
        line = [(" " * width_of(line), "")]
    room = width - width_of(line)
    while len(entries) > 1 and sum(len(a) + len(b) + 3 for *_, a, b in entries) - 2 > room:
        entries.remove(max(entries))
    line, ends = line if room > 12 else [], [(width_of(line), "enter")]
    for _, name, shown, label in entries:
        line += [(shown, "accent"), (f" {label}  ", "dim")]
        ends.append((width_of(line), name))
    return Row(line, "", lambda x: next((press(name) for end, name in ends if x < end), None))


def _enter_in_words(state: FightState) -> str:
    preview = state.preview
    if preview is None:
        choice = choices.on_enter(state)
        return choice.label if choice else ""
    if isinstance(preview.refusal, Lacking):
        return "ask for it"
    if owed_in(preview):
        return "ask for the dice"
    if preview.refusal:
        return ""
    return "roll the rest" if isinstance(preview.outcome, Awaiting) else "apply"
