"""How the tracker says no, and the limits at which it does."""

import re
from collections.abc import Callable
from typing import NamedTuple

MAX_COMBATANTS = 500
MAX_STACKS = 99
MAX_NAME = 80
MAX_LINE = 2000
MAX_DICE = 100
MAX_NUMBER = 9999
MAX_FILE_MB = 50


class Refusal(Exception):
    """Nothing was changed, and the message tells the GM why.

    `offer` is the start of a line to type instead. One given as `first` only clears the way, so
    the refused line comes back after it.
    """

    def __init__(self, message: str, offer: str = "", *, first: str = "") -> None:
        super().__init__(message)
        self.offer, self.comes_back = first or offer, bool(first)


class Unfinished(Refusal):
    """The line is right so far, but stops too soon."""


class QuestionForGM(NamedTuple):
    """`line_for` gives the line that an answer stands for, or nothing if the text is no answer."""

    text: str
    example: str
    line_for: Callable[[str], str]


def ask_for_a_number(text: str, start: str) -> QuestionForGM:
    return QuestionForGM(
        text, "35", lambda said: start + said if re.fullmatch("[0-9]+", said) else ""
    )


class MissingNumber(Refusal):
    """A number is not known. The screen asks the `question`, and then goes on with the line."""

    def __init__(self, message: str, first: str, question: QuestionForGM) -> None:
        super().__init__(message, first=first)
        self.question = question

    def __reduce__(self) -> tuple[type[Refusal], tuple[str]]:
        """Leave a forecast's worker as a plain refusal: the question holds a function."""
        return Refusal, (str(self),)


class Fault(Refusal):
    """The line may be right: it is the tracker that has gone wrong. Nothing was changed."""
