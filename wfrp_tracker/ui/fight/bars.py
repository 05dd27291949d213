"""The fight screen's single rows: the header, the bar, the command line and the footer.

The command line's list of completions is here too.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rich.cells import cell_len

from wfrp_tracker.commands.parsing.words import Completion
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.encounter.apply import Awaiting
from wfrp_tracker.engine.encounter.turns import up_next
from wfrp_tracker.engine.scene import Chance, Needs
from wfrp_tracker.games.registry import view_of
from wfrp_tracker.model.refusal import MissingNumber
from wfrp_tracker.model.text import Line, fold, percent
from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight import choices, enter
from wfrp_tracker.ui.fight.meaning import first_die_of, preview_of_choice
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.keys import KEYS
from wfrp_tracker.ui.preview import dice_to_ask_for
from wfrp_tracker.ui.text_layout import cut, fit, short_name, spread, width_of

T = TypeVar("T")
_ENTER_WIDTH = 17

_WIDEST_LABEL = 30


def header_row(state: FightState, width: int) -> Row:
    """The title, the round and whose turn it is; or a warning about the save."""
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
    following = encounter.active and state.cached("up next", lambda: up_next(scene))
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


def command_line_row(state: FightState, width: int) -> Row:
    """The command line, with its cursor, scrolled so that the cursor is in view."""
    editor = state.editor
    lead: Line = [(f"{state.open_question.question.text} ", "warn")] if state.open_question else []
    lead = [*cut(lead, width // 2), ("❯ ", "accent")]
    before, after = editor.text[: editor.cursor], editor.text[editor.cursor :]
    while before and cell_len(before) > width - width_of(lead) - 2:
        before = before[max(1, len(before) - width) :]
    if editor.selected:
        line: Line = [*lead, (before, "cursor")]
        aside: Line = [("type over it · ← edits · Esc clears", "dim")]
    else:
        ghost = "" if after else _ghost_text(state)
        under, after = (after or ghost or " ")[0], after[1:]
        line = [*lead, (before, "strong"), (under, "cursor"), (after, "strong"), (ghost[1:], "dim")]
        aside = _full_command(state)
    fits = width_of(line + aside) + 1 < width
    return Row(spread(line, aside, width) if aside and fits else line)


def _full_command(state: FightState) -> Line:
    """The command that the text or the current choice stands for, so that the GM learns it."""
    if state.preview:
        return [("= ", "dim"), (state.preview.meant, "accent")] if state.preview.meant else []
    if state.open_question or (looking_up.lookup_to_ask(state) and not state.chosen_label):
        return []
    choice = choices.current_choice(state)
    if choice is None:
        return []
    line = "; ".join((*choice.lead_in, choice.filled("N" if choice.asks == "number" else "DIE")))
    return [] if line == "DIE" else [(f"= {line}", "dim")]


def _ghost_text(state: FightState) -> str:
    """The dim text after the cursor: what to type, or the rest of the word that Tab would give."""
    text, preview = state.editor.text, state.preview
    if not text:
        return f" {_what_to_type(state)}"
    if preview and len(preview.completions) == 1 and preview.completions[0].start < len(text):
        start, word, _ = preview.completions[0]
        return word[len(text) - start :] if fold(word).startswith(fold(text[start:])) else ""
    return ""


def _what_to_type(state: FightState) -> str:
    choice = choices.current_choice(state)
    if state.open_question:
        question = state.open_question.question
        return question.example if question.usual_answer else f"such as {question.example}"
    if (lookup := looking_up.lookup_to_ask(state)) and not state.chosen_label:
        return f"such as {looking_up.example_answer(state, lookup)}"
    if choice and choice.asks == "number":
        return f"type {choice.what or 'the number'}"
    if not choice and state.sheet_is_done:
        return "every die is in: Enter, or a command"
    if not choice and state.active and state.action_is_spent:
        return f"{short_name(state.active.name, 14)} has acted: Enter, or a command"
    if not choice or choice.asks != "die":
        return "type a command, such as help or menu"
    if state.picked_step or choice.spent_by:
        return "type the new die"
    if state.sheet_rows and not choice.lead_in:
        due = state.sheet_rows[state.sheet_cursor].due
        what = f"roll, or {state.tracker.game.view.called_out}" if due.skill else due.die
        owed = sum(map(state.waits_for_a_player, state.sheet_rows))
        more = f"or all {owed} in a row" if owed > 1 else "? rolls it"
        return f"type {state.sheet_scene.encounter.name_of(due.who)}'s {what}; {more}"
    if (
        state.active
        and state.action_is_spent
        and choice.free
        and not (choice.lead_in or state.chosen_label)
    ):
        return f"{short_name(state.active.name, 14)} has a free attack: type the roll"
    return _whose_dice_to_type(state, choice)


def _whose_dice_to_type(state: FightState, choice: Choice) -> str:
    """Whose dice the choice takes. The first may be a mount's, a healer's or a pursuer's."""
    outcome = preview_of_choice(state, choice).outcome
    if not isinstance(outcome, Awaiting) or (choice.action and not first_die_of(state, choice)):
        return f"type the roll, {choice.what or '? or a command'}"
    first, *others = (short_name(outcome.scene.encounter.name_of(d.who), 14) for d in outcome.due)
    if outcome.owed == outcome.due[1:2] != []:
        return f"type ? to roll, and {others[0]}'s die: ?41"
    due = outcome.due[0]
    die = "roll" if due.what == "roll" and due.sides == 100 else due.skill or f"{due.die}s"
    return f"type {first}'s {die}, {choice.what or '? or a command'}"


def footer_row(state: FightState, width: int, wide: bool, press: Callable[[str], object]) -> Row:
    """What Enter will do, and as many of the most useful keys as fit. Each can be clicked."""
    enter = _enter_in_words(state)
    line: Line = [("Enter ", "accent"), (fit(enter, _ENTER_WIDTH), "strong"), (" ", "")]
    if not enter:
        line = [(" " * width_of(line), "")]
    room = width - width_of(line)
    keys = [key for key in KEYS if key.rank and not (wide and key.label == "details")]
    while len(keys) > 1 and sum(len(key.shown) + len(key.label) + 3 for key in keys) - 2 > room:
        keys.remove(max(keys, key=lambda key: key.rank))
    # The column at which each key's words end, for clicks.
    ends = [(width_of(line), "enter")]
    if room <= 12:
        line = []
    for key in keys:
        line += [(key.shown, "accent"), (f" {key.label}  ", "dim")]
        ends.append((width_of(line), key.name))
    return Row(line, "", _click_handler(ends, press))


def _click_handler(ends: list[tuple[int, T]], act: Callable[[T], object]) -> Callable[[int], None]:
    """A handler that acts on whatever was clicked, given the column at which each thing ends."""

    def on_click(column: int) -> None:
        for end, thing in ends:
            if column < end:
                act(thing)
                return

    return on_click


def _enter_in_words(state: FightState) -> str:
    preview = state.preview
    if preview is None:
        choice = enter.choice_for_enter(state)
        return choice.label if choice else ""
    if isinstance(preview.refusal, MissingNumber):
        return "ask for it"
    if dice_to_ask_for(preview):
        return "ask for the dice"
    if preview.refusal:
        return ""
    return "roll the rest" if isinstance(preview.outcome, Awaiting) else "apply"


def choices_row(state: FightState, width: int, pick: Callable[[Choice | int], object]) -> Row:
    """The bar of choices, with the odds of each, scrolled so that the current one is in view.

    `pick` gets the choice that is clicked, or −1 or 1 for an arrow.
    """
    bar, current = choices.bar_of(state), choices.current_choice(state)
    (name, name_tone), *rest_of_title = bar.title
    title = [(short_name(name, width // 6), name_tone), *rest_of_title]
    line: Line = [*cut(title, width * 3 // 5), ("  ←→ ", "dim")]
    hint: Line = []
    moves_between = bar.up_down_hint
    if moves_between and current and current.helps:
        friend = state.scene[current.helps]
        moves_between = [("on ", "dim"), (friend.name, friend.side)]
    if moves_between:
        hint = [("↑↓ ", "dim")]
        hint += [(short_name(text, width // 6), tone) for text, tone in moves_between]
    room = width - width_of(line) - width_of(hint) - 4

    def cell(choice: Choice) -> Line:
        label, odds = short_name(choice.label, _WIDEST_LABEL), _odds(state, choice)
        if choice == current and not (state.open_question or state.editor.text[:1].isalpha()):
            return [(f"[{label}{odds}]", "chosen")]
        return [(f" {label}", "warn" if choice.pressing else ""), (f"{odds} ", "dim")]

    first, at = 0, bar.choices.index(current) if current else 0
    while first < at and sum(map(width_of, map(cell, bar.choices[first : at + 1]))) > room:
        first += 1
    line.append(("‹" if first else "", "accent"))
    # The column at which each arrow and each choice ends, for clicks.
    ends: list[tuple[int, Choice | int]] = [
        (width_of(line) - bool(first) - 2, -1),
        (width_of(line), -1 if first else 1),
    ]
    for index, choice in enumerate(bar.choices[first:], first):
        spans = cell(choice)
        room -= width_of(spans)
        if room < 0 and index > at:
            line.append((" ›", "accent"))
            ends.append((width_of(line) + 1, choice))
            break
        line += spans
        ends.append((width_of(line), choice))
    return Row(spread(line, hint, width), "", _click_handler(ends, pick))


def _odds(state: FightState, choice: Choice) -> str:
    """A choice's chance of success, if one Test of the active combatant's decides it."""
    active = (state.after(*choice.lead_in) or state).active
    if not active or choice.asks != "die" or choice.short or not choice.shows_odds:
        return ""
    if (state.sheet_rows and not choice.lead_in) or state.picked_step:
        return ""
    if state.action_is_spent and not (choice.free or choice.lead_in):
        return ""
    outcome = preview_of_choice(state, choice).outcome
    outlook = outcome.scene.preview.outlook if outcome else []
    first = next((item for item in outlook if isinstance(item, Needs)), None)
    chance = next((item for item in outlook if isinstance(item, Chance)), None)
    if not (first and chance and first.who == active.handle):
        return ""
    return "" if chance.to == "win" and len(active.engaged) > 1 else f" {percent(chance.share)}"


def completion_rows(
    completions: Sequence[Completion], current: int, width: int, height: int
) -> list[Row]:
    """The words that Tab could give: one a row with its meaning if they fit, else in columns."""
    word_width = max(cell_len(completion.text) for completion in completions) + 2
    longest_about = max(cell_len(completion.about) for completion in completions)
    about_width = min(longest_about + 2, 20) if 0 < longest_about <= 30 else 0
    column_width = width if len(completions) <= height else min(width, word_width + about_width)
    columns = max(1, width // max(1, column_width))
    page_size = max(1, columns * height)
    first = max(0, current) // page_size * page_size
    lines: list[Line] = [[] for _ in range(max(1, min(height, len(completions))))]
    for index, completion in enumerate(completions[first : first + page_size], first):
        line = lines[(index - first) % len(lines)]
        line.append((completion.text, "cursor" if index == current else "strong"))
        gap = " " * (word_width - cell_len(completion.text))
        line.append((gap + fit(completion.about, column_width - word_width), "dim"))
    return [Row(line) for line in lines]
