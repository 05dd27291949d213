"""Small dialogs that ask one thing."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from textual.widget import Widget
from textual.widgets import Static

from wfrp_tracker.model.text import Line
from wfrp_tracker.ui.dialogs.dialog import Dialog, entry


class Question(Dialog):
    """Some words, and a button for each answer."""

    def __init__(
        self, title: str, lines: Sequence[Line], answers: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__(title)
        self._lines, self._answers = lines, answers

    def body(self) -> Iterable[Widget]:
        yield Static(self.styled(*self._lines))

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return self._answers


class AskName(Dialog):
    def __init__(self, title: str, name: str, then: Callable[[str], object]) -> None:
        super().__init__(title, "-narrow")
        self._entry, self._then = entry(name, "name"), then

    def body(self) -> Iterable[Widget]:
        yield self._entry

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"OK": self._accept}

    def _accept(self) -> None:
        self._then(self._entry.value)
        self.back()
