"""The library's screen: search, view, edit, delete, and add to the fight."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Line, squash
from wfrp_tracker.ui.dialogs.combatant_form import ProfileForm
from wfrp_tracker.ui.dialogs.importing import pick_file
from wfrp_tracker.ui.dialogs.picker import Item, ProfileBrowser
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.text_layout import fit


def edit_entry(
    app: Host, old: Profile, on_stored: Callable[[Profile], object] | None = None
) -> None:
    """Open the form for a library entry. Once it is accepted, store it and call `on_stored`."""
    tracker = app.fight.tracker
    library = tracker.library

    def store(new: Profile) -> None:
        renamed = squash(new.name) != squash(old.name)
        if renamed and library.own_entry(new.game, new.name):
            raise Refusal(f"The library already has {new.name}.")
        library.put(new)
        if renamed and old.name and library.own_entry(old.game, old.name):
            library.delete(old.game, old.name)
        if on_stored:
            on_stored(new)

    app.show_dialog(ProfileForm(tracker.rules, old, store))


class LibraryDialog(ProfileBrowser):
    """The library's profiles for the game being played."""

    KEY_HINTS = "type to search · ↑↓ move · Enter add · Tab on · Esc back"

    def __init__(self) -> None:
        super().__init__("Library")

    def on_mount(self) -> None:
        self.tracker.library.reread()

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {
            "Add to the fight": self.pick_highlighted,
            "Edit": lambda: self._edit(self.highlighted_value()),
            "New": lambda: self._edit(Profile("", self.tracker.rules.game)),
            "Delete": self._delete,
            "Import": partial(pick_file, self.host),
        }

    def items(self) -> Sequence[Item]:
        library = self.tracker.library
        entries = library.entries(self.tracker.rules.game)
        return [
            Item(
                [(fit(profile.name, 18), ""), (" yours" if path else "", "dim")],
                partial(self._add, profile),
                " ".join((profile.name, *profile.traits, *library.other_words_for(profile.name))),
                profile,
            )
            for _, (profile, path) in sorted(entries.items())
        ]

    def show_highlighted(self) -> None:
        profile = self.highlighted_item.value if self.highlighted_item else None
        library = self.tracker.library
        lines: list[Line] = [[(fault, "warn")] for fault in library.faults]
        if profile and not library.own_entry(profile.game, profile.name):
            lines.insert(0, [("Built in: the tracker's own numbers, not a book's.", "dim")])
        self.show_profile(profile, lines)

    def _add(self, profile: Profile) -> None:
        self.close_and_send(self.line_to_add(profile, self.copies.value))

    def _edit(self, old: Profile) -> None:
        def show(new: Profile) -> None:
            self.search.value = new.name
            self.refill()

        edit_entry(self.host, old, show)

    def _delete(self) -> None:
        profile = self.highlighted_value()
        self.tracker.library.delete(profile.game, profile.name)
        self.refill()
        self.show_error(f"{profile.name} is now in the trash folder.")
