"""A list to search and pick from."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from textual.widget import Widget
from textual.widgets import Button, Input, OptionList

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Line, fold, plain
from wfrp_tracker.ui.dialogs.dialog import Dialog, entry
from wfrp_tracker.ui.layout import fit


class Item(NamedTuple):
    """The search looks at the line, and then at the `keywords`."""

    line: Line
    pick: Callable[[], object]
    keywords: str = ""
    value: Any = None


def labelled(label: str, aside: str, pick: Callable[[], object], width: int = 44) -> Item:
    return Item([(fit(label, width), ""), (f" {aside}", "dim")], pick)


class Searchable(Dialog):
    """Typing narrows the list, while the arrows move in it."""

    KEYS = "type to search · ↑↓ move · Enter choose · Esc back"

    def __init__(self, title: str, classes: str = "", search: str = "") -> None:
        super().__init__(title, classes)
        self.search = entry(search, " type to search", classes="search")
        self.options = OptionList()
        self.options.can_focus = False
        self.found: list[Item] = []
        self._listed_for: str | None = None

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        return self.search, self.options

    def on_mount(self) -> None:
        self.refill()

    def matching(self, wanted: str) -> list[Item]:
        """The closest first."""

        def closeness(item: Item) -> int:
            shown = fold(plain(item.line)).strip()
            places = [
                f"{shown} ".startswith(f"{wanted} "),
                shown.startswith(wanted),
                wanted in shown,
            ]
            anywhere = all(word in f"{shown} {fold(item.keywords)}" for word in wanted.split())
            return [not wanted, *places, anywhere, True].index(True)

        ranked = sorted(
            ((closeness(each), each) for each in self.items()), key=lambda pair: pair[0]
        )
        return [each for rank, each in ranked if rank < 5]

    def refill(self) -> None:
        self._listed_for = self.search.value
        self.found = self.matching(fold(self.search.value).strip())
        self.options.set_options(self.styled(each.line) for each in self.found)
        self.options.highlighted = 0 if self.found else None
        self.highlighted()

    @property
    def current(self) -> Item | None:
        if self._listed_for != self.search.value:
            self.refill()
        at = self.options.highlighted
        return None if at is None else self.found[at]

    def chosen(self) -> Any:
        """What the highlighted item stands for."""
        if self.current is None:
            raise Refusal("Nothing is chosen.")
        return self.current.value

    def highlighted(self) -> None:
        """For a dialog that shows more of the highlighted item."""

    def choose(self) -> None:
        if self.current:
            self.current.pick()

    def on_input_changed(self, _: Input.Changed) -> None:
        if self._listed_for != self.search.value:
            self.refill()

    def on_option_list_option_highlighted(self) -> None:
        self.highlighted()

    def on_option_list_option_selected(self) -> None:
        if self.is_active:
            self.attempt(self.clicked)

    def clicked(self) -> None:
        self.choose()

    def shortcut(self, key: str) -> bool:
        moves = {"up": self.options.action_cursor_up, "down": self.options.action_cursor_down}
        moves |= {"pageup": self.options.action_page_up, "pagedown": self.options.action_page_down}
        if key in moves:
            if self.current:
                moves[key]()
        elif key == "enter" and not isinstance(self.focused, Button):
            self.attempt(self.choose)
        else:
            return False
        return True


class Picker(Searchable):
    def __init__(self, title: str, items: Sequence[Item], classes: str = "") -> None:
        super().__init__(title, classes)
        self._items = items

    def items(self) -> Sequence[Item]:
        return self._items
