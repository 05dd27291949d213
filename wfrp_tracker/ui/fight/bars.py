"""The three single lines: the header, the command line and the footer."""

from collections.abc import Callable

from rich.cells import cell_len

from wfrp_tracker.encounter.turns import up_next
from wfrp_tracker.model.text import Line, fold
from wfrp_tracker.rules.registry import view_of
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.keys import KEYS
from wfrp_tracker.ui.layout import cut, fit, spread, width_of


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
    for label, handle in (("Now", encounter.active), ("Next", encounter.active and up_next(scene))):
        if handle:
            name = fit(scene[handle].name, max(10, width // 6)).rstrip()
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
    before, after = editor.text[: editor.cursor], editor.text[editor.cursor :]
    ghost = "" if after else _ghost(state)
    while before and cell_len(before) > width - 4:
        before = before[max(1, len(before) - width) :]
    if editor.selected:
        hint: Line = [("type over it · ← mends · Esc clears", "dim")]
        refused: Line = [("❯ ", "accent"), (before, "cursor")]
        return Row(spread(refused, hint, width) if width_of(refused + hint) < width else refused)
    under, after = (after or ghost or " ")[0], after[1:]
    line: Line = [("❯ ", "accent"), (before, "strong"), (under, "cursor"), (after, "strong")]
    return Row([*line, (ghost[1:], "dim")])


def _ghost(state: FightState) -> str:
    """The rest of the word that Tab would give."""
    text, preview = state.editor.text, state.preview
    if not text:
        return " type a command, or a die" if state.sheet.rows else " type a command"
    if preview and len(preview.completions) == 1 and preview.completions[0].start < len(text):
        start, word, _ = preview.completions[0]
        return word[len(text) - start :] if fold(word).startswith(fold(text[start:])) else ""
    return ""


def footer_row(state: FightState, width: int, wide: bool, press: Callable[[str], object]) -> Row:
    """As many of the keys as fit, the most useful first. Each can be clicked."""
    phase = state.tracker.encounter.phase
    enter = "apply" if state.editor.text or phase == "round_end" else "next"
    entries = [(key.rank, key.name, key.shown, key.label) for key in KEYS if key.rank]
    entries = [each for each in entries if not (wide and each[3] == "details")]
    if state.editor.text or state.tracker.encounter.under_way:
        entries.insert(0, (1, "enter", "Enter", enter))
    elif state.tracker.encounter.order:
        entries.insert(0, (1, "start", "start", "the fight"))
    while len(entries) > 1 and sum(len(a) + len(b) + 3 for *_, a, b in entries) - 2 > width:
        entries.remove(max(entries))
    line: Line = []
    ends = []
    for _, name, shown, label in entries:
        line += [(shown, "accent"), (f" {label}  ", "dim")]
        ends.append((width_of(line), name))
    return Row(line, "", lambda x: next((press(name) for end, name in ends if x < end), None))
