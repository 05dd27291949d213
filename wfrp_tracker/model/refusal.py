"""How the tracker says no, and the limits at which it does."""

import re
from collections.abc import Callable
from typing import NamedTuple

MAX_COMBATANTS = 500
# Of one Condition.
MAX_STACKS = 99
# In characters, as is MAX_LINE.
MAX_NAME = 80
MAX_LINE = 2000
MAX_DICE = 100
MAX_NUMBER = 9999
# How far from 0 a place may be, either way, and how many places may have names.
MAX_PLACE = 9999
MAX_SPOTS = 50
MAX_FILE_MB = 50


class Refusal(Exception):
    """The tracker will not do what was asked. Nothing was changed, and the message says why.

    Give `offer` for the start of a line to type instead, or `first` for the start of one that only
    clears the way for the refused line.
    """

    def __init__(self, message: str, offer: str = "", *, first: str = "") -> None:
        super().__init__(message)
        # What the screen puts in the command line.
        self.offer = first or offer
        # Whether the refused line is put back once the offered one has been entered.
        self.comes_back = bool(first)


class Unfinished(Refusal):
    """The line is right so far, but stops too soon."""


class QuestionForGM(NamedTuple):
    """A question that the screen puts to the GM, whose answer stands for a line."""

    text: str
    # An answer to show as a hint.
    example: str
    # Gives the line that an answer stands for, or an empty one if the text is no answer.
    line_for: Callable[[str], str]
    # The answer that Enter alone gives, if any.
    usual_answer: str = ""


def ask_for_a_number(text: str, line_start: str) -> QuestionForGM:
    """A question that is answered with a whole number, which completes a line."""

    def line_for(answer: str) -> str:
        return line_start + answer if re.fullmatch("[0-9]+", answer) else ""

    return QuestionForGM(text, "35", line_for)


class MissingNumber(Refusal):
    """A rule needs a number that nobody has given. The screen asks for it, and tries again."""

    def __init__(self, message: str, first: str, question: QuestionForGM) -> None:
        super().__init__(message, first=first)
        self.question = question

    def __reduce__(self) -> tuple[type[Refusal], tuple[str]]:
        """Pickle as a plain refusal, to leave a forecast's worker: a question holds a function."""
        return Refusal, (str(self),)


class Fault(Refusal):
    """The tracker itself has gone wrong, though the line may be right. Nothing was changed."""
