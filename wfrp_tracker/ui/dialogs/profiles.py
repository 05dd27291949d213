"""A list of profiles beside the highlighted one in full, to add to the fight from."""

from collections.abc import Iterable

from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from wfrp_tracker.commands import add_verb
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Line
from wfrp_tracker.rules.registry import ruleset_of
from wfrp_tracker.ui import profile_lines
from wfrp_tracker.ui.dialogs.dialog import entry, row, words
from wfrp_tracker.ui.dialogs.picker import Searchable


class ProfileBrowser(Searchable):
    """Each item's value is its profile."""

    def __init__(self, title: str) -> None:
        super().__init__(title, "-full")
        self.copies = entry(hint="1", id="copies")
        self._profile = Static(id="profile")

    def body(self) -> Iterable[Widget]:
        names = Vertical(
            self.search, self.options, row(words("Copies", "label"), self.copies), classes="list"
        )
        yield Horizontal(names, VerticalScroll(self._profile, can_focus=False), classes="panes")

    def remarks(self, profile: Profile | None) -> list[Line]:
        """What to say under the profile."""
        raise NotImplementedError

    def warnings(self, profile: Profile | None) -> list[str]:
        """What to say above it."""
        return []

    def highlighted(self) -> None:
        profile = self.current.value if self.current else None
        lines: list[Line] = []
        if profile:
            defined = self.tracker.library.defined(profile.game)
            lines = profile_lines.whole(ruleset_of(profile.game), profile, defined, 44)
        # A long profile would push a warning out of sight.
        warnings: list[Line] = [[(f"! {each}", "warn")] for each in self.warnings(profile)]
        self._profile.update(
            self.styled(*lines[:1], *warnings, *lines[1:], [], *self.remarks(profile))
        )

    def clicked(self) -> None:
        """A click only chooses, as the buttons act on what is chosen."""

    def line_to_add(self, profile: Profile) -> str:
        if profile.game != self.tracker.rules.game:
            title = ruleset_of(profile.game).title
            raise Refusal(
                f"{profile.name} is for {title}, and this fight is {self.tracker.rules.title}."
            )
        return add_verb.line_to_add(profile.name, self.copies.value)
