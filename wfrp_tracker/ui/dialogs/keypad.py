"""Asking for a number or a die, by key or by mouse, with the line's preview."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from textual.widget import Widget
from textual.widgets import Input

from wfrp_tracker.ui.dialogs.dialog import Dialog, entry, row, words
from wfrp_tracker.ui.preview import preview_lines


class Keypad(Dialog):
    """The value fills the `{}` of the line. `instead` has buttons with values of their own."""

    def __init__(self, title: str, line: str, instead: Mapping[str, str]) -> None:
        super().__init__(title)
        self._template, self._instead = line, instead
        self._value = entry(hint="the die, or a result such as +2" if instead else "a number")
        self._outlook = words(classes="gap")

    def body(self) -> Iterable[Widget]:
        keys = "1234567890" + ("+-" if self._instead else "")
        pad = [self.button(key, partial(self._type, key)) for key in keys]
        for button in (*pad, rub := self.button("Del", partial(self._type, ""))):
            button.can_focus = False
            button.styles.min_width = 4
        return self._value, row(*pad, rub, classes="gap"), self._outlook

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        others = {label: partial(self._send, value) for label, value in self._instead.items()}
        return {"OK": lambda: self._send(self._value.value), **others}

    def _type(self, key: str) -> None:
        self._value.value = self._value.value + key if key else self._value.value[:-1]
        self._value.action_end()

    def _line(self, value: str) -> str:
        return self._template.replace("{}", value.strip()).strip()

    def _send(self, value: str) -> None:
        self.send(self._line(value))

    def on_mount(self) -> None:
        self._show()

    def on_input_changed(self, _: Input.Changed) -> None:
        self._show()

    def _show(self) -> None:
        line = self._line(self._value.value)
        told = (
            preview_lines(self.tracker.preview(line)) if self._value.value or self._instead else []
        )
        self._outlook.update(self.styled([("❯ ", "dim"), (line, "accent")], *told))
