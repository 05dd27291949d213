"""What the text on the command line stands for, given what the screen is showing.

A bare `23` may be the roll for the bar's choice, a die on the sheet, or the answer to a question.
"""

import re
from typing import NamedTuple

from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.dice import ROLL_IT, SKIP, DueRoll, faces_in
from wfrp_tracker.engine.encounter.apply import Awaiting
from wfrp_tracker.engine.encounter.pending import Pending, leaves_pending_line_waiting
from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import fold, in_quotes
from wfrp_tracker.session.previews import Preview
from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.fight import choices
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.keys import ACCEPT, DECLINE, LINE_FOR_LABEL

VERBS_THAT_ROLL_WHAT_IS_DUE = ("next", "round")
# A lone signed number is Wounds for the selected row, and “? stunned” is help.
_STARTS_WITH_A_DIE = re.compile(r"[0-9]+( |$)|sl=|[+-][0-9] [-+0-9?]|\?($| [-+0-9?]| \w+=)")


class PendingDice(NamedTuple):
    """Dice for the line that is pending. With no `faces`, all that are left are rolled."""

    faces: list[Face]


class DeclineOffer(NamedTuple):
    """Leave out the offer under the cursor."""


class Verdict(NamedTuple):
    """Accept or decline what a player has proposed."""

    is_accepted: bool


class Lines(NamedTuple):
    """Several lines, to carry out in turn. Only the last may need dice that it does not give."""

    lines: tuple[str, ...]


Meaning = str | Lines | PendingDice | DeclineOffer | Verdict


def meaning_of(state: FightState, text: str) -> Meaning:
    """What the text stands for. A full command stands for itself."""
    text = re.sub(r"(?<!\S)\?(?=[0-9])", "? ", text)
    said = " ".join(fold(text).split())
    if state.open_question and (line := state.open_question.question.line_for(text.strip())):
        is_a_command = said[0].isalpha() and not state.tracker.preview(text, state.selected).refusal
        return text if is_a_command else line
    if said in (ACCEPT, DECLINE):
        if not state.proposals:
            raise Refusal("No player has proposed anything. To give them their own pages: web")
        return Verdict(said == ACCEPT)
    if state.offers and said == SKIP:
        return DeclineOffer()
    if (
        state.sheet_rows
        and not state.picked_step
        and (said == choices.ROLL_THE_REST or faces_in(said))
    ):
        return _meaning_on_the_sheet(state, said)
    if said == choices.ROLL_THE_REST:
        raise Refusal("No dice are waiting. To have the bar's choice rolled, type one ?")
    if _STARTS_WITH_A_DIE.match(said):
        return _line_for_the_choice(state, text.strip())
    return (
        LINE_FOR_LABEL.get(said)
        or looking_up.line_for_answer(state, text)
        or _line_for_the_picked_step(state, text)
        or text
    )


def _line_for_the_picked_step(state: FightState, text: str) -> str:
    """The `fix` for words that are no command, such as `cover=soft`, while a step is picked."""
    if not state.picked_step:
        return ""
    alone = state.tracker.preview(text, state.selected, completing=False)
    line = f"fix step={state.picked_step} {text.strip()}"
    is_for_the_step = not alone.verb or not state.tracker.preview(line, completing=False).refusal
    return line if alone.refusal and is_for_the_step else ""


def _meaning_on_the_sheet(state: FightState, said: str) -> Meaning:
    choice = choices.chosen_choice(state)
    if choice and choice.pressing and choice.asks:
        return choice.filled(said)
    if state.sheet_is_done and said != choices.ROLL_THE_REST:
        return _line_for_the_choice(state, said)
    if state.tracker.pending:
        return PendingDice(faces_in(said))
    if said == choices.ROLL_THE_REST:
        return "next"
    lines: list[str] = []
    for face in said.split():
        ahead = state.after(*lines)
        row = ahead.sheet_rows[ahead.sheet_cursor] if ahead and ahead.sheet_rows else None
        if lines and ahead is None:
            break
        if not (ahead and row) or (lines and row.face is not None):
            raise Refusal(f"Nothing calls for the die {face}.")
        lines.append(line_for_a_row(ahead, ahead.sheet_cursor, face))
    return Lines(tuple(lines)) if lines[1:] else lines[0]


def line_for_a_row(state: FightState, row: int, face: Face) -> str:
    """The line that gives a die to that row of the round's end."""
    due = state.sheet_rows[row].due
    return f"roll {state.tracker.encounter.word_for(due.who)} {due.what} {face}"


def first_die_of(state: FightState, choice: Choice) -> DueRoll | None:
    """The die that the first number typed for a choice of the turn is: the one that it shows.

    That may be a Test that comes before the choice's own roll, such as Cool to go near a troll.
    """
    outcome = preview_of_choice(state, choice).outcome if choice.action else None
    if not isinstance(outcome, Awaiting):
        return None
    first = outcome.due[0]
    return first if first.what == "roll" or first.who == outcome.scene.encounter.active else None


def _line_for_the_choice(state: FightState, dice: str) -> Meaning:
    """The line that gives those dice to the bar's current choice."""
    choice = choices.current_choice(state)
    if choice and choice.asks in ("die", "number"):
        if first := first_die_of(state, choice):
            is_a_prelude = first.skill and first.what != "roll" and dice[0].isdigit()
            dice = f"{first.what}={dice}" if is_a_prelude else dice
        return (
            Lines((*choice.lead_in, choice.filled(dice))) if choice.lead_in else choice.filled(dice)
        )
    if dice == ROLL_IT:
        return choice.line if choice and not choice.asks else "help"
    if choice:
        raise Refusal(f"{choice.label.rstrip('…')} takes no die: clear the line, and press Enter.")
    if state.sheet_rows:
        raise Refusal("Every die is in. Press Enter; or to change one, pick its row with ↑.")
    if state.offers:
        raise Refusal("First apply the row with Enter, or type skip.")
    if state.picked_step:
        raise Refusal("That step had no dice.")
    if state.active and state.action_is_spent:
        raise Refusal(f"{state.active.name} has acted: clear the line, and press Enter.")
    if active := state.active:
        raise Refusal(
            f"{active.name} has nothing to roll for. To attack all the same: a WHO {dice}"
        )
    raise Refusal("It is nobody's turn, so there is nothing to roll for.")


def preview_of(state: FightState, text: str, *, typed: bool = True) -> Preview:
    """The preview of what the text stands for. Only text that is being `typed` is completed."""
    tracker = state.tracker
    try:
        meaning = meaning_of(state, text)
    except Refusal as refusal:
        return Preview(None, (), tracker.encounter, refusal=refusal)
    if isinstance(meaning, DeclineOffer):
        return Preview(None, (), tracker.encounter, about="leave that row out")
    if isinstance(meaning, Verdict):
        if not meaning.is_accepted:
            return Preview(None, (), tracker.encounter, about="decline what is proposed")
        meaning = Lines(state.proposals[0].lines)
    if isinstance(meaning, Lines):
        *lead_in, last = meaning.lines
        preview = preview_of(state.after(*lead_in) or state, last, typed=False)
        return preview._replace(meant="; ".join(meaning.lines))
    if isinstance(meaning, PendingDice):
        return tracker.preview_answer(state.sheet_cursor, meaning.faces)
    preview = tracker.preview(meaning, state.selected, completing=typed and meaning == text)
    hints = [*preview.hints, *_warnings_about_pending(tracker.pending, preview)]
    preview = preview._replace(asks=preview.asks and state.asks_for_dice, hints=hints)
    return preview if meaning == text else preview._replace(meant=meaning)


def _warnings_about_pending(pending: Pending | None, preview: Preview) -> list[str]:
    """What the previewed line would do to the one that is waiting for dice."""
    outcome = preview.outcome
    if pending is None or not (
        preview.mending or (outcome and not leaves_pending_line_waiting(outcome))
    ):
        return []
    verb, line = preview.verb and preview.verb.name, in_quotes(pending.line)
    if verb in VERBS_THAT_ROLL_WHAT_IS_DUE:
        return [f"First the tracker rolls the rest of the dice for {line}."]
    is_for_a_row = outcome and outcome.scene.amendments + outcome.scene.amendments_used
    return [] if is_for_a_row else [f"This drops {line}, which is waiting for dice."]


def preview_of_choice(state: FightState, choice: Choice) -> Preview:
    """The preview of a choice before any die is typed for it, cached until the next step."""
    line, state = choice.filled(""), state.after(*choice.lead_in) or state

    def work() -> Preview:
        if choice.action is None:
            return preview_of(state, line, typed=False)
        return state.tracker.preview_action(choice.action)._replace(asks=state.asks_for_dice)

    return state.cached(("choice", line, state.sheet_cursor), work)
