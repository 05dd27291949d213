"""The profiles that an import has read, for the GM to check and pick from."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from textual import events
from textual.widgets import Button

from wfrp_tracker.games.registry import ruleset_of
from wfrp_tracker.importers.found import Found
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.text import Line, listed, pluralise, singular
from wfrp_tracker.session.intake import take_in, take_in_spells, take_in_tables
from wfrp_tracker.ui.dialogs.combatant_form import ProfileForm
from wfrp_tracker.ui.dialogs.picker import Item, ProfileBrowser
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.text_layout import fit

_MOST_OWN_WARNINGS, _MOST_GENERAL_WARNINGS = 12, 40
_MOST_PROFILES_LISTED = 500
_NAME_WIDTH = 24


@dataclass(eq=False)
class _Entry:
    """One profile in the list."""

    profile: Profile
    # Its page in a PDF, or 0.
    page: int
    # What its Copies box holds, which starts as the head count in its title.
    copies: str
    warnings: list[str]
    is_ticked: bool = False

    @property
    def is_several(self) -> bool:
        return self.copies not in ("", "1")

    @property
    def one_of_them(self) -> Profile:
        """The profile as it joins a fight: each of six Raiders is a Raider."""
        name = self.profile.name
        return self.profile.but(name=singular(name) if self.is_several else name)

    @property
    def line(self) -> Line:
        count = f" ×{self.copies}" if self.is_several else ""
        page, mark = f" p{self.page}" if self.page else "", " !" if self.warnings else ""
        name = fit(self.profile.name, _NAME_WIDTH - len(count + page + mark)).rstrip()
        return [(name, ""), (count, "strong"), (page, "dim"), (mark, "warn")]


class ImportPreview(ProfileBrowser):
    """With nothing ticked, the fight gets the highlighted profile, and the library gets all."""

    KEY_HINTS = "type to search · Space ticks · Enter adds to the fight · Esc back"

    def __init__(self, found: Found) -> None:
        super().__init__(
            f"{pluralise(len(found.profiles), 'profile')} read: check before you take any"
        )
        self._found = found
        names = {profile.name for profile in found.profiles}
        warnings = defaultdict[str, list[str]](list)
        for warning in found.warnings:
            name = warning.partition(": ")[0]
            warnings[name if name in names else ""].append(warning)
        self._general_warnings = warnings[""]
        self._entries = [
            _Entry(profile, page, str(head_count or ""), warnings[profile.name])
            for profile, (page, head_count) in zip(found.profiles, found.listings, strict=True)
        ]
        self._has_several = len(self._entries) > 1
        # Those that have gone to the fight, and so left the list.
        self._in_the_fight: list[_Entry] = []
        # The entry that the Copies box is showing.
        self._shown: _Entry | None = None
        # How many matches of the search are left off the list.
        self._unlisted = 0
        self._last_key_was_a_letter = False

    @property
    def _ticked(self) -> list[_Entry]:
        return [entry for entry in self._entries if entry.is_ticked]

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {
            "To the fight": self._add_to_the_fight,
            self._library_button_label(): self._keep,
            "Both": partial(self._add_to_the_fight, keep=True),
            "Mend": self._edit,
        }

    def _library_button_label(self) -> str:
        if self._ticked:
            return f"{len(self._ticked)} to the library"
        return "All to the library" if self._has_several else "To the library"

    def _line(self, entry: _Entry) -> Line:
        box: Line = [("■ ", "accent") if entry.is_ticked else ("□ ", "dim")]
        return [*(box if self._has_several else []), *entry.line]

    def items(self) -> Sequence[Item]:
        return [
            Item(self._line(entry), self._add_to_the_fight, entry.profile.name, entry)
            for entry in self._entries
        ]

    def matching(self, query: str) -> list[Item]:
        """The first few hundred matches, since drawing thousands would slow each key."""
        found = super().matching(query)
        self._unlisted = len(found[_MOST_PROFILES_LISTED:])
        return found[:_MOST_PROFILES_LISTED]

    async def press(self, event: events.Key | events.Paste) -> bool:
        """Space ticks a profile, unless it comes straight after a letter of the search."""
        typed = event.character if isinstance(event, events.Key) and event.is_printable else None
        is_in_a_phrase = self._last_key_was_a_letter
        self._last_key_was_a_letter = typed not in (None, " ")
        if typed == " " and not is_in_a_phrase and self.focused is self.search:
            self.item_clicked()
            return True
        return await super().press(event)

    def item_clicked(self) -> None:
        """Tick or untick the highlighted profile."""
        if self.highlighted_item and self._has_several:
            entry = self.highlighted_item.value
            entry.is_ticked = not entry.is_ticked
            line = self.styled(self._line(entry))
            self.options.replace_option_prompt_at_index(self.options.highlighted or 0, line)
            self.query(Button)[1].label = self._library_button_label()

    def show_highlighted(self) -> None:
        entry = self.highlighted_item.value if self.highlighted_item else None
        if self._shown:
            self._shown.copies = self.copies.value
        if entry and entry is not self._shown:
            self._shown, self.copies.value = entry, entry.copies
        warnings = entry.warnings[:_MOST_OWN_WARNINGS] if entry else []
        if self._unlisted:
            warnings.append(f"{self._unlisted} more are not listed: search for them.")
        general = self._general_warnings[:_MOST_GENERAL_WARNINGS]
        remarks: list[Line] = [[(f"! {warning}", "warn")] for warning in general]
        self.show_profile(entry.profile if entry else None, remarks, warnings)

    def _edit(self) -> None:
        entry: _Entry = self.highlighted_value()

        def replace_with(new: Profile) -> None:
            entry.profile, at = new, self.options.highlighted
            self.refill()
            self.options.highlighted = at

        profile = entry.profile
        self.host.show_dialog(ProfileForm(ruleset_of(profile.game), profile, replace_with))

    def _add_to_the_fight(self, *, keep: bool = False) -> None:
        """Add the ticked profiles and close, or add the highlighted one and stay for more."""
        self.show_highlighted()
        ticked, library, fight = self._ticked, self.tracker.library, self.host.fight
        remarks = []
        try:
            for entry in ticked or [self.highlighted_value()]:
                line = self.line_to_add(entry.one_of_them, entry.copies)
                with library.lending([entry.one_of_them]):
                    if refusal := self.tracker.preview(line).refusal:
                        raise refusal
                    remarks += take_in(library, [entry.profile])[1] if keep else []
                    fight.send(line)
                self._entries.remove(entry)
                self._in_the_fight.append(entry)
        finally:
            self.query(Button)[1].label = self._library_button_label()
            self.refill()
        fight.state.message += [(f"  {remark}", "warn") for remark in remarks]
        if ticked or not self._entries:
            self.host.close_dialogs()
        fight.redraw()

    def _keep(self) -> None:
        """Put the ticked profiles in the library, or else all that was read."""
        ticked, found = [entry.profile for entry in self._ticked], self._found
        profiles = [entry.profile for entry in (*self._in_the_fight, *self._entries)]
        everything = Found(profiles, spells=found.spells, tables=found.tables)
        put_in_library(self.host, Found(ticked) if ticked else everything)


def put_in_library(app: Host, found: Found) -> None:
    library = app.fight.tracker.library
    with library.all_or_nothing():
        added, remarks = take_in(library, found.profiles)
        remarks += take_in_spells(library, found.spells)
        remarks += take_in_tables(library, found.tables, replace=not found.profiles)
    taken = amounts_in(found, added) or "Nothing new is"
    hint = " “spells” gives them to anyone." if found.spells else ""
    app.close_dialogs_and_say(f"{taken} now in the library.{hint}", remarks)


def amounts_in(found: Found, profiles: int = 0) -> str:
    """What was found, such as “2 profiles and 1 spell”. The caller counts the `profiles`."""
    amounts = {"profile": profiles, "spell": len(found.spells), "table": len(found.tables)}
    return listed(pluralise(n, noun) for noun, n in amounts.items() if n)
