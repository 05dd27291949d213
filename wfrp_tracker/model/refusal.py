"""How the tracker says no, and the limits at which it does."""

MAX_COMBATANTS = 500
MAX_STACKS = 99
MAX_NAME = 80
MAX_LINE = 2000
MAX_DICE = 100
MAX_NUMBER = 9999
MAX_FILE_MB = 50
MAX_SAVE_MB = 200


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


class Fault(Refusal):
    """The line may be right: it is the tracker that has gone wrong. Nothing was changed."""
