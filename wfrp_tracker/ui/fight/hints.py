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
    Hint("attack", "Type ", "a g3 23", " to attack g3 with a roll of 23, then Enter."),
    Hint("next", "Press ", "Enter", " on the empty line for the next turn."),
    Hint("wounds", "Type ", "g2 -2", " to take 2 Wounds off g2."),
    Hint("cond", "Type ", "g4 st1", " to make g4 Stunned."),
    Hint("round", "Type ", "round", " to skip to the round's end."),
    Hint("round ended", "Type the dice that are due, if any. ", "Enter", " rolls the rest."),
    Hint("undo", "", "Ctrl+Z", " undoes anything, even a round's end."),
    Hint("", "That is the core of it. ", "F5", " has every action as a menu; F1 is help."),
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
    """Move on past the hint, and any after it, that a step has just carried out."""
    if state.hints_taken == len(HINTS) - 1:
        state.hints_taken += 1
    while state.hints_taken < len(HINTS) and HINTS[state.hints_taken].kind in kinds:
        state.hints_taken += 1
