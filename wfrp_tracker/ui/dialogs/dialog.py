"""The base class of every dialog, the widgets that they share, and two simple dialogs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Select, Static

from wfrp_tracker.model.refusal import MissingNumber, Refusal
from wfrp_tracker.model.text import Line, clean, fold
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.ui.host import OrderedKeysScreen


def text_box(value: str = "", hint: str = "", *, id: str | None = None, classes: str = "") -> Input:
    """A box to type one line in. The `hint` shows while it is empty."""
    return Input(value, hint, id=id, classes=classes, compact=True, select_on_focus=False)


class LastItemSuggester(Suggester):
    """Finishes the last item of a list from some names, as it is typed. → takes the suggestion."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(case_sensitive=True)
        self._names = names

    async def get_suggestion(self, value: str) -> str | None:
        typed = value.replace(",", ";").rpartition(";")[2].lstrip()
        matching = (name for name in self._names if typed and fold(name).startswith(fold(typed)))
        return next((value + name[len(typed) :] for name in matching), None)


class Dropdown(Select[str]):
    """A list to choose one value from. `choices` maps each label to its value."""

    def __init__(self, choices: Mapping[str, str], value: str, *, id: str | None = None) -> None:
        self._choices = choices
        options = [(Text(label), choice) for label, choice in choices.items()]
        super().__init__(options, value=value, allow_blank=False, compact=True, id=id)

    def set_choices(self, choices: Mapping[str, str]) -> None:
        self._choices = choices
        self.set_options((Text(label), choice) for label, choice in choices.items())

    def step(self, by: int) -> None:
        """Move to the next choice (1) or the previous (−1), without opening the list."""
        values = list(self._choices.values())
        self.value = values[(values.index(str(self.value)) + by) % len(values)]

    def jump_to(self, letter: str) -> None:
        """Move to the next choice that starts with this letter, without opening the list."""
        matches = [
            value for label, value in self._choices.items() if fold(label).startswith(fold(letter))
        ]
        if matches:
            current = matches.index(str(self.value)) if self.value in matches else -1
            self.value = matches[(current + 1) % len(matches)]


class TickBox(Checkbox):
    """A checkbox that shows its state by a mark, and not by colour alone."""

    def __init__(self, label: str, value: bool = False, classes: str = "") -> None:
        super().__init__(Text(label), value, compact=True, classes=classes)

    def render(self) -> Content:
        self.BUTTON_INNER = "✓" if self.value else "·"
        return super().render()


def static_text(text: str = "", classes: str = "", *, id: str | None = None) -> Static:
    """A widget that shows the text as it is, and never reads it as markup."""
    return Static(text, markup=False, classes=classes, id=id)


def command_echo(line: str) -> Line:
    """A command as it would look on the command line, to show what a dialog will send."""
    return [("❯ " if line else "", "dim"), (line, "accent")]


def row(*widgets: Widget, classes: str = "") -> Horizontal:
    return Horizontal(*widgets, classes=f"row {classes}")


class Dialog(OrderedKeysScreen, ModalScreen[None]):
    """A titled box with a body and a row of buttons. Escape closes it.

    A subclass supplies `body` and `buttons`. If a button or Enter raises a Refusal, the dialog
    shows it and stays open.
    """

    CSS_PATH = "dialogs.tcss"
    # Shown in the bottom border.
    KEY_HINTS: ClassVar[str] = "Esc back"

    def __init__(self, title: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._title = title
        # The error now shown in each widget, by its selector.
        self._errors: dict[str, str] = {}
        self._actions: dict[Button, Callable[[], object]] = {}

    @property
    def tracker(self) -> Tracker:
        return self.host.fight.tracker

    def body(self) -> Iterable[Widget]:
        """The widgets above the buttons."""
        raise NotImplementedError

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        """What each button does, by its label. Enter presses the first."""
        return {}

    def button(self, label: str, action: Callable[[], object], *, primary: bool = False) -> Button:
        """Make a button that runs the action when it is pressed."""
        button = Button(Text(label), "primary" if primary else "default", compact=True)
        button.active_effect_duration = 0
        self._actions[button] = action
        return button

    def press_first_button(self) -> None:
        self.attempt(next(iter(self.buttons().values())))

    def compose(self) -> ComposeResult:
        buttons = [
            self.button(label, action, primary=index == 0)
            for index, (label, action) in enumerate(self.buttons().items())
        ]
        buttons.append(self.button("Back", self.go_back))
        error = static_text(classes="fault", id="fault")
        box = Vertical(*self.body(), error, Horizontal(*buttons, id="buttons"), id="box")
        box.border_title, box.border_subtitle = Text(self._title), Text(self.KEY_HINTS)
        yield box

    def styled(self, *lines: Line) -> Text:
        """Lines of toned text in the theme's colours, ready for a Textual widget."""
        return Text("\n").join(map(self.host.palette.text, lines))

    def go_back(self) -> None:
        """Answer Escape or the Back button. A form overrides this to ask before it closes."""
        self.close()

    def close(self) -> None:
        if self.is_active:
            self.app.pop_screen()
            self.host.fight.redraw()

    def close_and_send(self, line: str) -> None:
        """Close every dialog and submit the line, unless it would be refused."""
        fight = self.host.fight
        refusal = fight.preview_of(line).refusal
        if refusal and not isinstance(refusal, MissingNumber):
            raise refusal
        self.host.close_dialogs()
        fight.send(line)

    def attempt(self, action: Callable[[], object]) -> None:
        """Run the action, and show any Refusal in the dialog."""
        self.show_error("")
        try:
            action()
        except Refusal as refusal:
            self.show_error(str(refusal))

    def show_error(self, message: str, where: str = "#fault") -> None:
        """Show an error in the widget that `where` selects. An empty message hides it."""
        # A form clears a dozen of these at each key, and a query is slow.
        if self._errors.get(where, "") == message:
            return
        for fault in self.query(where).results(Static):
            self._errors[where] = message
            fault.update(Text(message))
            fault.set_class(bool(message), "-shown")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if self.is_active:
            self.attempt(self._actions[event.button])

    def take_shortcut(self, key: str) -> bool:
        """Act on one of the dialog's own keys. Returns whether the key was one of them."""
        if key == "enter" and isinstance(self.focused, Input) and self.buttons():
            self.press_first_button()
        elif key in ("left", "right") and isinstance(self.focused, Dropdown):
            self.focused.step(1 if key == "right" else -1)
        elif key in ("left", "right") and isinstance(self.focused, Button):
            (self.focus_next if key == "right" else self.focus_previous)(Button)
        elif key in ("up", "down") and isinstance(self.focused, Input | Button | Select | TickBox):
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
        elif isinstance(focused, Dropdown) and event.is_printable and event.key != "space":
            focused.jump_to(event.character or "")
        elif event.key == "escape" and not any(select.expanded for select in self.query(Select)):
            self.go_back()
        elif event.key in ("ctrl+q", "ctrl+c"):
            self.host.fight.send("quit", echo=False)
        elif event.key in ("enter", "space") and isinstance(focused, Button):
            self.attempt(self._actions[focused])
        elif not self.take_shortcut(event.key):
            bound = self.active_bindings.get(event.key)
            if bound is None:
                return False
            await self.app.run_action(bound.binding.action, bound.node)
        return True


class QuestionDialog(Dialog):
    """Shows a few lines, with a button for each answer."""

    def __init__(
        self, title: str, lines: Sequence[Line], answers: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__(title)
        self._lines, self._answers = lines, answers

    def body(self) -> Iterable[Widget]:
        yield Static(self.styled(*self._lines))

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return self._answers


class NameDialog(Dialog):
    """Asks for a name, and hands it to `on_accept`."""

    def __init__(self, title: str, name: str, on_accept: Callable[[str], object]) -> None:
        super().__init__(title, "-narrow")
        self._name_box, self._on_accept = text_box(name, "name"), on_accept

    def body(self) -> Iterable[Widget]:
        yield self._name_box

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"OK": self._accept}

    def _accept(self) -> None:
        self._on_accept(self._name_box.value)
        self.close()
