"""Something that the GM can pick, on the turn bar or in a menu."""

from typing import Literal, NamedTuple


class Choice(NamedTuple):
    """The last `{}` of its line is the `number` or the `die` that it asks for.

    If it asks for `more`, its line goes into the prompt, to be finished there. `short` is its label
    on the turn bar, where that differs. One that is `pressing` goes ahead of the turn's own.
    One that is `seldom` wanted shows its odds only in the exchange, once it is chosen. A `free` one
    is still to be had once the Action is spent. `what` says what to type for it.
    """

    label: str
    line: str
    asks: Literal["", "number", "die", "more"] = ""
    short: str = ""
    pressing: bool = False
    seldom: bool = False
    free: bool = False
    what: str = ""

    def filled(self, value: str) -> str:
        if self.asks in ("", "more"):
            return self.line
        start, _, end = self.line.rpartition("{}")
        return f"{start}{value}{end}".strip()
