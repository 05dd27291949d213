"""The demo's hints: each stays until the GM has tried what it says."""

from typing import NamedTuple

from wfrp_tracker.model.text import Line
from wfrp_tracker.ui.fight_state import FightState


class Hint(NamedTuple):
    """`kind` is the verb that it teaches."""

    kind: str
    before: str
    keys: str
    after: str


HINTS = (
    Hint("attack", "The player has rolled 23. Type ", "23", " and Enter to attack."),
    Hint("next", "Press ", "Enter", " on the empty line for the next turn."),
    Hint("choose", "↑ and ↓ pick the target. ", "← and →", " choose what to do: try them."),
    Hint("attack", "Choose an attack, and type the roll; or ", "?", " to have it rolled."),
    Hint("undo", "", "Ctrl+Z", " undoes anything, and says what it took back."),
    Hint("fix", "", "Ctrl+L", " or a click picks a step in the log. Give one a new die."),
    Hint("wounds", "Commands work too. Type ", "g4 -2", " to take 2 Wounds off g4."),
    Hint("", "That is the core of it. ", "More…", " on the bar has every action; F1 is help."),
)


def hint(state: FightState) -> Line:
    if not state.demo or state.hints_taken >= len(HINTS):
        return []
    _, before, keys, after = HINTS[state.hints_taken]
    return [
        (f"Try {state.hints_taken + 1}/{len(HINTS)}  ", "good"),
        (before, ""),
        (keys, "accent"),
        (after, ""),
    ]


def tried(state: FightState, kinds: set[str]) -> None:
    """Move on past the hint, if that is what it teaches."""
    if state.hints_taken == len(HINTS) - 1 or (
        state.hints_taken < len(HINTS) and HINTS[state.hints_taken].kind in kinds
    ):
        state.hints_taken += 1
