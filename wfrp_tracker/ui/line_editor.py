"""The text of the command line: editing, history and completion."""

import re
from collections.abc import Sequence
from itertools import takewhile

from wfrp_tracker.language.words import Completion
from wfrp_tracker.model.refusal import MAX_LINE
from wfrp_tracker.model.text import clean


def _common_start(texts: Sequence[str]) -> str:
    same = takewhile(lambda chars: len(set(chars)) == 1, zip(*texts, strict=False))
    return "".join(chars[0] for chars in same)


class LineEditor:
    def __init__(self) -> None:
        self.text = ""
        self.cursor = 0
        # A refused line is selected: typing replaces it, and an editing key mends it.
        self.selected = False
        self.history: list[str] = []
        # Tab steps through these, as long as nothing else is typed.
        self.cycle: Sequence[Completion] = ()
        self.cycle_at = -1
        self._stem = ""
        self._back = 0
        self._set_aside: list[tuple[str, bool]] = []

    def put(self, text: str) -> None:
        self.text, self.cursor, self.cycle, self.selected = text, len(text), (), False

    def insert(self, text: str) -> None:
        if self.selected:
            self.put("")
        # One past the limit is let in, so that the line is refused and not silently cut.
        self._splice(self.cursor, self.cursor, clean(text)[: MAX_LINE + 1 - len(self.text)])

    def interpose(self, text: str) -> None:
        """Type this first. The half-typed line comes back afterwards."""
        if self.text.strip():
            self._set_aside.append((self.text, self.selected))
        self.put(text)

    def accepted(self) -> None:
        self._remember()
        self._bring_back()

    def refused(self) -> None:
        self._remember()
        self.cursor, self.cycle, self.selected = len(self.text), (), True

    def clear(self) -> None:
        """The history keeps it, in case that was a slip."""
        if self.text.strip():
            self._remember()
        self.put("")

    def _remember(self) -> None:
        if self.history[-1:] != [self.text]:
            self.history.append(self.text)
        self._back = 0

    def _bring_back(self) -> None:
        text, selected = self._set_aside.pop() if self._set_aside else ("", False)
        self.put(text)
        self.selected = selected

    def edit(self, key: str) -> None:
        at, end = self.cursor, len(self.text)
        word_start = len(re.sub(r"\S*\s*$", "", self.text[:at], count=1)) if "ctrl" in key else 0
        word_end = end - len(re.sub(r"^\s*\S*", "", self.text[at:]))
        moves = {"left": at - 1, "right": at + 1, "home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        moves |= {"ctrl+left": word_start, "ctrl+right": word_end}
        cuts = {"backspace": (max(0, at - 1), at), "delete": (at, at + 1), "ctrl+d": (at, at + 1)}
        cuts |= {"ctrl+w": (word_start, at), "ctrl+u": (0, end), "ctrl+k": (at, end)}
        if key in moves:
            self.cursor, self.selected = max(0, min(end, moves[key])), False
        elif key in cuts:
            self._splice(*cuts[key], "")

    def recall(self, by: int) -> None:
        """1 is an older line, −1 a newer."""
        back = max(0, min(len(self.history), self._back + by))
        if back and not self._back and not self.selected:
            self.interpose(self.history[-back])
        elif back:
            self.put(self.history[-back])
        elif self._back:
            self._bring_back()
        self._back = back

    def complete(self, completions: Sequence[Completion], by: int = 1) -> None:
        """The only one; or as far as they agree; or each in turn."""
        if not self.cycle and completions:
            agreed = _common_start([self._with(each) for each in completions])
            if len(completions) == 1:
                self.put(agreed + ("" if agreed.endswith("=") else " "))
            elif len(agreed) > len(self.text):
                self.put(agreed)
            else:
                self.cycle, self.cycle_at = completions, -1 if by > 0 else 0
                self._stem = self.text
        if cycle := self.cycle:
            self.cycle_at = (self.cycle_at + by) % len(cycle)
            self.text = self._stem
            self.put(self._with(cycle[self.cycle_at]))
            self.cycle = cycle

    def _with(self, completion: Completion) -> str:
        return self.text[: completion.start] + completion.text

    def _splice(self, start: int, end: int, text: str) -> None:
        self.put(self.text[:start] + text + self.text[end:])
        self.cursor = start + len(text)
