"""Asking for a number or a die, by key or by mouse, with the line's preview."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from textual.widget import Widget
from textual.widgets import Input

from wfrp_tracker.dice import ROLL_IT
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.ui.dialogs.dialog import Dialog, as_sent, entry, row, words
from wfrp_tracker.ui.preview import preview_lines


class Keypad(Dialog):
    def __init__(self, choice: Choice) -> None:
        super().__init__(choice.label)
        self._choice, self._is_a_die = choice, choice.asks == "die"
        self._value = entry(
            hint="the die, or a result such as +2" if self._is_a_die else "a number"
        )
        self._outlook = words(classes="gap")

    def body(self) -> Iterable[Widget]:
        keys = "1234567890" + ("+-" if self._is_a_die else "")
        pad = [self.button(key, partial(self._type, key)) for key in keys]
        for button in (*pad, rub := self.button("Del", partial(self._type, ""))):
            button.can_focus = False
            button.styles.min_width = 4
        return self._value, row(*pad, rub, classes="gap"), self._outlook

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        rolling = {"Roll it for me": partial(self._send, ROLL_IT)} if self._is_a_die else {}
        return {"OK": lambda: self._send(self._value.value), **rolling}

    def _type(self, key: str) -> None:
        self._value.value = self._value.value + key if key else self._value.value[:-1]
        self._value.action_end()

    def _send(self, value: str) -> None:
        self.send(self._choice.filled(value.strip()))

    def on_mount(self) -> None:
        self._show()

    def on_input_changed(self, _: Input.Changed) -> None:
        self._show()

    def _show(self) -> None:
        line = self._choice.filled(value := self._value.value.strip())
        preview = self.host.fight.preview_of(line)
        told = preview_lines(preview) if value or (self._is_a_die and not preview.refusal) else []
        self._outlook.update(self.styled(as_sent(line), *told))
