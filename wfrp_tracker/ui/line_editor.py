"""The text of the command line: editing, history and completion."""

import re
from collections.abc import Sequence
from itertools import takewhile

from wfrp_tracker.commands.parsing.words import Completion
from wfrp_tracker.model.refusal import MAX_LINE
from wfrp_tracker.model.text import clean


def _common_start(texts: Sequence[str]) -> str:
    same = takewhile(lambda chars: len(set(chars)) == 1, zip(*texts, strict=False))
    return "".join(chars[0] for chars in same)


class LineEditor:
    """The command line's text and cursor, with no drawing and no knowledge of commands."""

    def __init__(self) -> None:
        self.text = ""
        self.cursor = 0
        # A refused line is selected: typing replaces it, and an editing key edits it.
        self.selected = False
        self.history: list[str] = []
        # Tab steps through these, as long as nothing else is typed.
        self.cycle: Sequence[Completion] = ()
        self.cycle_at = -1
        # The text as it was before Tab began to cycle.
        self._text_before_cycle = ""
        # How many lines back in the history the text is from.
        self._lines_back = 0
        # The half-typed lines that will come back, each with whether it was selected.
        self._set_aside: list[tuple[str, bool]] = []

    def put(self, text: str) -> None:
        """Replace the text, and put the cursor at its end."""
        self.text, self.cursor, self.cycle, self.selected = text, len(text), (), False

    def insert(self, text: str) -> None:
        if self.selected:
            self.put("")
        # One past the limit is let in, so that the line is refused and not silently cut.
        self._splice(self.cursor, self.cursor, clean(text)[: MAX_LINE + 1 - len(self.text)])

    def interrupt_with(self, text: str) -> None:
        """Replace the text for now. The half-typed line comes back once this one is sent."""
        if self.text.strip():
            self._set_aside.append((self.text, self.selected))
        self.put(text)

    def accepted(self) -> None:
        """The line was carried out: clear it, or bring back one that was set aside."""
        self._add_to_history()
        self._bring_back()

    def refused(self) -> None:
        """The line was refused: select it, to be typed over or edited."""
        self._add_to_history()
        self.cursor, self.cycle, self.selected = len(self.text), (), True

    def clear(self) -> None:
        """Empty the line. The history keeps it, in case that was a slip."""
        if self.text.strip():
            self._add_to_history()
        self.put("")

    def _add_to_history(self) -> None:
        if self.history[-1:] != [self.text]:
            self.history.append(self.text)
        self._lines_back = 0

    def _bring_back(self) -> None:
        text, selected = self._set_aside.pop() if self._set_aside else ("", False)
        self.put(text)
        self.selected = selected

    def edit(self, key: str) -> None:
        """Move the cursor or delete, as that key does. Any other key is ignored."""
        at, end = self.cursor, len(self.text)
        match key:
            case "left":
                self._move_to(at - 1)
            case "right":
                self._move_to(at + 1)
            case "home" | "ctrl+a":
                self._move_to(0)
            case "end" | "ctrl+e":
                self._move_to(end)
            case "ctrl+left":
                self._move_to(self._word_start())
            case "ctrl+right":
                self._move_to(self._word_end())
            case "backspace":
                self._splice(max(0, at - 1), at, "")
            case "delete" | "ctrl+d":
                self._splice(at, at + 1, "")
            case "ctrl+w":
                self._splice(self._word_start(), at, "")
            case "ctrl+u":
                self._splice(0, end, "")
            case "ctrl+k":
                self._splice(at, end, "")

    def _move_to(self, position: int) -> None:
        self.cursor, self.selected = max(0, min(len(self.text), position)), False

    def _word_start(self) -> int:
        return len(re.sub(r"\S*\s*$", "", self.text[: self.cursor], count=1))

    def _word_end(self) -> int:
        return len(self.text) - len(re.sub(r"^\s*\S*", "", self.text[self.cursor :]))

    def recall(self, by: int) -> None:
        """Step through the history: 1 to an older line, or −1 to a newer."""
        back = max(0, min(len(self.history), self._lines_back + by))
        if back and not self._lines_back and not self.selected:
            self.interrupt_with(self.history[-back])
        elif back:
            self.put(self.history[-back])
        elif self._lines_back:
            self._bring_back()
        self._lines_back = back

    def complete(self, completions: Sequence[Completion], by: int = 1) -> None:
        """Answer Tab: take the only completion, or as much as all share, or else each in turn."""
        if not self.cycle and completions:
            agreed = _common_start([self._completed_with(completion) for completion in completions])
            if len(completions) == 1:
                self.put(agreed + ("" if agreed.endswith("=") else " "))
            elif len(agreed) > len(self.text):
                self.put(agreed)
            else:
                self.cycle, self.cycle_at = completions, -1 if by > 0 else 0
                self._text_before_cycle = self.text
        if cycle := self.cycle:
            self.cycle_at = (self.cycle_at + by) % len(cycle)
            self.text = self._text_before_cycle
            self.put(self._completed_with(cycle[self.cycle_at]))
            self.cycle = cycle

    def _completed_with(self, completion: Completion) -> str:
        return self.text[: completion.start] + completion.text

    def _splice(self, start: int, end: int, text: str) -> None:
        self.put(self.text[:start] + text + self.text[end:])
        self.cursor = start + len(text)
