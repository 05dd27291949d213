"""Dialogs that are built round a list, which typing searches."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, ClassVar, NamedTuple

from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, Input, OptionList, Static
from textual.widgets.option_list import Option

from wfrp_tracker.commands.verbs import add
from wfrp_tracker.games.registry import ruleset_of
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Line, fold, text_of_line
from wfrp_tracker.ui.dialogs.dialog import Dialog, row, static_text, text_box
from wfrp_tracker.ui.text_layout import fit
from wfrp_tracker.views import profile_lines

# The rank of something that does not match the search at all.
NO_MATCH = 99


class Item(NamedTuple):
    """One entry of a searchable list."""

    line: Line
    # What Enter does while it is highlighted.
    pick: Callable[[], object]
    # More words for the search to match, besides those shown.
    keywords: str = ""
    # What the entry stands for, such as a profile or a save.
    value: Any = None
    # The heading that it is listed under, while nothing is being searched for.
    group: str = ""


def labelled_item(label: str, aside: str, pick: Callable[[], object], width: int = 44) -> Item:
    """An item with a label in a column of that width, and a dim remark after it."""
    return Item([(fit(label, width), ""), (f" {aside}", "dim")], pick)


def match_rank(*matches: bool) -> int:
    """Rank a search result, given ways to match from the closest down. Lower is better."""
    return matches.index(True) if any(matches) else NO_MATCH


class ListDialog(Dialog):
    """A dialog with a search box over a list: typing narrows it, and the arrows move in it.

    A subclass supplies `items`.
    """

    KEY_HINTS = "type to search · ↑↓ move · Enter choose · Esc back"
    # If not, a click only highlights, as suits a dialog whose buttons act on that item.
    CLICK_PICKS: ClassVar[bool] = True

    def __init__(self, title: str, classes: str = "", search: str = "") -> None:
        super().__init__(title, classes)
        self.search = text_box(search, " type to search", classes="search")
        self.options = OptionList()
        self.options.can_focus = False
        # The items that match the search.
        self.found: list[Item] = []
        # The item on each row of the list, or None where the row is a heading.
        self._listed: list[Item | None] = []
        # The search that the list was last filled for.
        self._listed_for: str | None = None

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        return self.search, self.options

    def on_mount(self) -> None:
        self.refill()

    def matching(self, query: str) -> list[Item]:
        """The items that match the search, the closest first."""

        def rank(item: Item) -> int:
            shown = fold(text_of_line(item.line)).strip()
            anywhere = all(word in f"{shown} {fold(item.keywords)}" for word in query.split())
            whole_words = f"{shown} ".startswith(f"{query} ")
            return match_rank(whole_words, shown.startswith(query), query in shown, anywhere)

        if not query:
            return list(self.items())
        return sorted((item for item in self.items() if rank(item) < NO_MATCH), key=rank)

    def refill(self) -> None:
        """Fill the list afresh for the current search, and highlight its first item."""
        query = self._listed_for = self.search.value
        self.found = self.matching(fold(query).strip())
        self._listed, options = [], []
        for heading, items in groupby(self.found, lambda item: "" if query else item.group):
            if heading:
                self._listed.append(None)
                options.append(Option(self.styled([(heading, "accent")]), disabled=True))
            for item in items:
                self._listed.append(item)
                options.append(Option(self.styled(item.line)))
        self.options.set_options(options)
        self.options.highlighted = int(self._listed[0] is None) if self.found else None
        self.show_highlighted()

    @property
    def highlighted_item(self) -> Item | None:
        """The highlighted item, if there is one."""
        if self._listed_for != self.search.value:
            self.refill()
        at = self.options.highlighted
        return None if at is None else self._listed[at]

    def highlighted_value(self) -> Any:
        """What the highlighted item stands for. Refuses if there is none."""
        if self.highlighted_item is None:
            raise Refusal("Nothing is chosen.")
        return self.highlighted_item.value

    def show_highlighted(self) -> None:
        """Called when the highlight moves, for a dialog that shows more about the item."""

    def pick_highlighted(self) -> None:
        """Pick the highlighted item."""
        if self.highlighted_item:
            self.highlighted_item.pick()

    def on_input_changed(self, _: Input.Changed) -> None:
        if self._listed_for != self.search.value:
            self.refill()

    def on_option_list_option_highlighted(self) -> None:
        self.show_highlighted()

    def on_option_list_option_selected(self) -> None:
        if self.is_active:
            self.attempt(self.item_clicked)

    def item_clicked(self) -> None:
        """Called when an item is clicked."""
        if self.CLICK_PICKS:
            self.pick_highlighted()

    def take_shortcut(self, key: str) -> bool:
        moves = {"up": self.options.action_cursor_up, "down": self.options.action_cursor_down}
        moves |= {"pageup": self.options.action_page_up, "pagedown": self.options.action_page_down}
        if key in moves:
            if self.highlighted_item:
                moves[key]()
        elif key == "enter" and not isinstance(self.focused, Button):
            self.attempt(self.pick_highlighted)
        else:
            return False
        return True


class Picker(ListDialog):
    """A list dialog with a fixed list of items, and perhaps a few lines `above` it."""

    def __init__(
        self, title: str, items: Sequence[Item], classes: str = "", above: Sequence[Line] = ()
    ) -> None:
        super().__init__(title, classes)
        self._items, self._above = items, above

    def body(self) -> Iterable[Widget]:
        if self._above:
            yield Static(self.styled(*self._above))
        yield from super().body()

    def items(self) -> Sequence[Item]:
        return self._items


class ProfileBrowser(ListDialog):
    """A list of profiles, beside the highlighted one in full."""

    CLICK_PICKS = False

    def __init__(self, title: str) -> None:
        super().__init__(title, "-full")
        self.copies = text_box(hint="1", id="copies")
        self._profile = Static(id="profile")

    def body(self) -> Iterable[Widget]:
        names = Vertical(
            self.search,
            self.options,
            row(static_text("Copies", "label"), self.copies),
            classes="list",
        )
        yield Horizontal(names, VerticalScroll(self._profile, can_focus=False), classes="panes")

    def show_profile(
        self, profile: Profile | None, remarks: Sequence[Line], warnings: Sequence[str] = ()
    ) -> None:
        """Show a profile, with `remarks` under it and `warnings` above, where they will be seen."""
        lines: list[Line] = []
        if profile:
            defined = self.tracker.library.defined(profile.game)
            lines = profile_lines.stat_block(ruleset_of(profile.game), profile, defined, 44)
        warned: list[Line] = [[(f"! {warning}", "warn")] for warning in warnings]
        self._profile.update(self.styled(*lines[:1], *warned, *lines[1:], [], *remarks))

    def line_to_add(self, profile: Profile, copies: str) -> str:
        """The `add` line for that profile, given what a Copies box holds."""
        if profile.game != self.tracker.rules.game:
            title = ruleset_of(profile.game).title
            raise Refusal(
                f"{profile.name} is for {title}, and this fight is {self.tracker.rules.title}."
            )
        return add.line_to_add(profile.name, copies)
