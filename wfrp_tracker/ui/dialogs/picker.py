"""A list to search and pick from."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from textual.widget import Widget
from textual.widgets import Button, Input, OptionList, Static
from textual.widgets.option_list import Option

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Line, fold, plain
from wfrp_tracker.ui.dialogs.dialog import Dialog, entry
from wfrp_tracker.ui.layout import fit

NO_FIT = 99


class Item(NamedTuple):
    """The search looks at the line, and then at the `keywords`. `group` is its heading."""

    line: Line
    pick: Callable[[], object]
    keywords: str = ""
    value: Any = None
    group: str = ""


def labelled(label: str, aside: str, pick: Callable[[], object], width: int = 44) -> Item:
    return Item([(fit(label, width), ""), (f" {aside}", "dim")], pick)


def rank_of(*fits: bool) -> int:
    """The place of the first way in which it fits a search. The closest way comes first."""
    return fits.index(True) if any(fits) else NO_FIT


class Searchable(Dialog):
    """Typing narrows the list, while the arrows move in it."""

    KEYS = "type to search · ↑↓ move · Enter choose · Esc back"

    def __init__(self, title: str, classes: str = "", search: str = "") -> None:
        super().__init__(title, classes)
        self.search = entry(search, " type to search", classes="search")
        self.options = OptionList()
        self.options.can_focus = False
        self.found: list[Item] = []
        # With None for a heading.
        self._listed: list[Item | None] = []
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
            anywhere = all(word in f"{shown} {fold(item.keywords)}" for word in wanted.split())
            whole_words = f"{shown} ".startswith(f"{wanted} ")
            return rank_of(whole_words, shown.startswith(wanted), wanted in shown, anywhere)

        if not wanted:
            return list(self.items())
        ranked = sorted(
            ((closeness(each), each) for each in self.items()), key=lambda pair: pair[0]
        )
        return [each for rank, each in ranked if rank < NO_FIT]

    def refill(self) -> None:
        self._listed_for = self.search.value
        self.found = self.matching(fold(self.search.value).strip())
        self._listed, options = [], []
        for group, items in groupby(
            self.found, lambda each: "" if self.search.value else each.group
        ):
            if group:
                self._listed.append(None)
                options.append(Option(self.styled([(group, "accent")]), disabled=True))
            for each in items:
                self._listed.append(each)
                options.append(Option(self.styled(each.line)))
        self.options.set_options(options)
        self.options.highlighted = int(self._listed[0] is None) if self.found else None
        self.highlighted()

    @property
    def current(self) -> Item | None:
        if self._listed_for != self.search.value:
            self.refill()
        at = self.options.highlighted
        return None if at is None else self._listed[at]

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
    def __init__(
        self, title: str, items: Sequence[Item], classes: str = "", above: Sequence[Line] = ()
    ) -> None:
        super().__init__(title, classes)
        self._items, self._above = items, above

    def body(self) -> Iterable[Widget]:
        return *([Static(self.styled(*self._above))] if self._above else []), *super().body()

    def items(self) -> Sequence[Item]:
        return self._items
