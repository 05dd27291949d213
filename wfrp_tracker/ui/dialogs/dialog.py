"""What every dialog shares: a titled box, Escape to go back, and keys in strict order."""

from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Select, Static

from wfrp_tracker.model.refusal import Lacking, Refusal
from wfrp_tracker.model.text import Line, clean, fold
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.ui.ordered_keys import OrderedKeys


def entry(value: str = "", hint: str = "", *, id: str | None = None, classes: str = "") -> Input:
    return Input(value, hint, id=id, classes=classes, compact=True, select_on_focus=False)


class Selector(Select[str]):
    """`choices` maps each label to its value."""

    def __init__(self, choices: Mapping[str, str], value: str, *, id: str | None = None) -> None:
        self._choices = choices
        options = [(Text(label), each) for label, each in choices.items()]
        super().__init__(options, value=value, allow_blank=False, compact=True, id=id)

    def offer(self, choices: Mapping[str, str]) -> None:
        self._choices = choices
        self.set_options((Text(label), each) for label, each in choices.items())

    def step(self, by: int) -> None:
        values = list(self._choices.values())
        self.value = values[(values.index(str(self.value)) + by) % len(values)]

    def jump(self, letter: str) -> None:
        """To the next choice that starts with this letter, without opening the list."""
        fits = [
            each for label, each in self._choices.items() if fold(label).startswith(fold(letter))
        ]
        if fits:
            now = fits.index(str(self.value)) if self.value in fits else -1
            self.value = fits[(now + 1) % len(fits)]


class Tick(Checkbox):
    """A box whose state does not rest on colour."""

    def __init__(self, label: str, value: bool = False, classes: str = "") -> None:
        super().__init__(Text(label), value, compact=True, classes=classes)

    def render(self) -> Content:
        self.BUTTON_INNER = "✓" if self.value else "·"
        return super().render()


def words(text: str = "", classes: str = "", *, id: str | None = None) -> Static:
    return Static(text, markup=False, classes=classes, id=id)


def as_sent(line: str) -> Line:
    return [("❯ " if line else "", "dim"), (line, "accent")]


def row(*widgets: Widget, classes: str = "") -> Horizontal:
    return Horizontal(*widgets, classes=f"row {classes}")


class Dialog(OrderedKeys, ModalScreen[None]):
    """A Refusal from a button or from Enter is shown in the dialog, which stays open."""

    CSS_PATH = "dialogs.tcss"
    KEYS: ClassVar[str] = "Esc back"

    def __init__(self, title: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._title = title
        self._complaints: dict[str, str] = {}
        self._actions: dict[Button, Callable[[], object]] = {}

    @property
    def tracker(self) -> Tracker:
        return self.host.fight.tracker

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        """The first is the one that Enter presses."""
        return {}

    def button(self, label: str, action: Callable[[], object], *, first: bool = False) -> Button:
        button = Button(Text(label), "primary" if first else "default", compact=True)
        button.active_effect_duration = 0
        self._actions[button] = action
        return button

    def compose(self) -> ComposeResult:
        own = [self.button(*each, first=not i) for i, each in enumerate(self.buttons().items())]
        buttons = Horizontal(*own, self.button("Back", self.leave), id="buttons")
        box = Vertical(*self.body(), words(classes="fault", id="fault"), buttons, id="box")
        box.border_title, box.border_subtitle = Text(self._title), Text(self.KEYS)
        yield box

    def styled(self, *lines: Line) -> Text:
        return Text("\n").join(map(self.host.palette.text, lines))

    def leave(self) -> None:
        """The GM has asked to go back."""
        self.back()

    def back(self) -> None:
        if self.is_active:
            self.app.pop_screen()
            self.host.fight.redraw()

    def send(self, line: str) -> None:
        """Close every dialog and submit the line, unless it would be refused."""
        fight = self.host.fight
        refusal = fight.preview_of(line).refusal
        if refusal and not isinstance(refusal, Lacking):
            raise refusal
        self.host.close_dialogs()
        fight.send(line)

    def attempt(self, action: Callable[[], object]) -> None:
        self.complain("")
        try:
            action()
        except Refusal as refusal:
            self.complain(str(refusal))

    def complain(self, message: str, where: str = "#fault") -> None:
        # A form clears a dozen of these at each key, and a query is slow.
        if self._complaints.get(where, "") == message:
            return
        for fault in self.query(where).results(Static):
            self._complaints[where] = message
            fault.update(Text(message))
            fault.set_class(bool(message), "-shown")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if self.is_active:
            self.attempt(self._actions[event.button])

    def shortcut(self, key: str) -> bool:
        """A dialog's own keys. Whether this was one."""
        if key == "enter" and isinstance(self.focused, Input) and (buttons := self.buttons()):
            self.attempt(next(iter(buttons.values())))
        elif key in ("left", "right") and isinstance(self.focused, Selector):
            self.focused.step(1 if key == "right" else -1)
        elif key in ("left", "right") and isinstance(self.focused, Button):
            (self.focus_next if key == "right" else self.focus_previous)(Button)
        elif key in ("up", "down") and isinstance(self.focused, Input | Button | Select | Tick):
            (self.focus_next if key == "down" else self.focus_previous)()
        else:
            return False
        return True

    async def press(self, event: events.Key | events.Paste) -> bool:
        if self.focused is None and self.AUTO_FOCUS != "":
            self.focus_next()
        focused = self.focused
        if isinstance(event, events.Paste) or (event.is_printable and isinstance(focused, Input)):
            text = event.text if isinstance(event, events.Paste) else event.character or ""
            if isinstance(focused, Input):
                focused.replace(clean(text), *focused.selection)
        elif isinstance(focused, Selector) and event.is_printable and event.key != "space":
            focused.jump(event.character or "")
        elif event.key == "escape" and not any(each.expanded for each in self.query(Select)):
            self.leave()
        elif event.key in ("ctrl+q", "ctrl+c"):
            self.host.fight.send("quit", echo=False)
        elif event.key in ("enter", "space") and isinstance(focused, Button):
            self.attempt(self._actions[focused])
        elif not self.shortcut(event.key):
            bound = self.active_bindings.get(event.key)
            if bound is None:
                return False
            await self.app.run_action(bound.binding.action, bound.node)
        return True
