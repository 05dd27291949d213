"""Bringing things in on the screen: a paste or a file is shown first, and then taken or not."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from textual import events
from textual.widget import Widget
from textual.widgets import Button, ProgressBar

from wfrp_tracker.importers.formats import LooksLikeATable, read_profiles, read_table
from wfrp_tracker.importers.found import Found
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.table_names import TABLES, game_of
from wfrp_tracker.model.text import Line, clean, counted, listed
from wfrp_tracker.rules.registry import ruleset_of
from wfrp_tracker.session.import_paths import read_all, sources_of
from wfrp_tracker.session.intake import take_in, take_in_spells, take_in_tables
from wfrp_tracker.ui import profile_lines
from wfrp_tracker.ui.dialogs.combatant_form import ProfileForm
from wfrp_tracker.ui.dialogs.dialog import Dialog
from wfrp_tracker.ui.dialogs.picker import Item, Picker
from wfrp_tracker.ui.dialogs.profiles import ProfileBrowser
from wfrp_tracker.ui.dialogs.questions import Question
from wfrp_tracker.ui.host import Host

_LINES_SHOWN, _ROWS_SHOWN, _MOST_LISTED = 12, 4, 500


class ImportPreview(ProfileBrowser):
    """The fight gets the highlighted profile; the library those that are ticked, or else all."""

    KEYS = "type to search · Space ticks · Enter adds to the fight · Esc back"

    def __init__(self, found: Found) -> None:
        super().__init__(
            f"{counted(len(found.profiles), 'profile')} read: check before you take any"
        )
        self._found = found
        self._counted_for, self._unlisted, self._typing = "", 0, False
        # By identity, as two may be alike.
        self._ticked: set[int] = set()
        self._about: dict[str, list[str]] = {each.name: [] for each in found.profiles}
        self._general: list[str] = []
        for warning in found.warnings:
            self._about.get(warning.partition(": ")[0], self._general).append(warning)

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {
            "To the fight": self.choose,
            self._keeping(): self._keep,
            "Both": lambda: self._add(self.chosen(), keep=True),
            "Mend": self._mend,
        }

    def _keeping(self) -> str:
        if self._ticked:
            return f"{len(self._ticked)} to the library"
        return "All to the library" if self._found.profiles[1:] else "To the library"

    def _line(self, profile: Profile) -> Line:
        box: Line = [("■ ", "accent") if id(profile) in self._ticked else ("□ ", "dim")]
        doubt: Line = [(" !", "warn")] if self._about.get(profile.name) else []
        return [*(box if self._found.profiles[1:] else []), (profile.name, ""), *doubt]

    def items(self) -> Sequence[Item]:
        return [Item(self._line(p), partial(self._add, p), value=p) for p in self._found.profiles]

    def matching(self, wanted: str) -> list[Item]:
        """Drawing thousands would slow each key, and the search reaches them all."""
        found = super().matching(wanted)
        self._unlisted = len(found[_MOST_LISTED:])
        return found[:_MOST_LISTED]

    async def press(self, event: events.Key | events.Paste) -> bool:
        """Space ticks, unless it comes straight after a letter of the search."""
        key = event.character if isinstance(event, events.Key) and event.is_printable else None
        after_a_letter, self._typing = self._typing, key not in (None, " ")
        if key == " " and not after_a_letter and self.focused is self.search:
            self.clicked()
            return True
        return await super().press(event)

    def clicked(self) -> None:
        if self.current and self._found.profiles[1:]:
            self._ticked ^= {id(self.current.value)}
            line = self.styled(self._line(self.current.value))
            self.options.replace_option_prompt_at_index(self.options.highlighted or 0, line)
            self.query(Button)[1].label = self._keeping()

    def warnings(self, profile: Profile | None) -> list[str]:
        unlisted = [f"{self._unlisted} more are not listed: search for them."]
        own = self._about.get(profile.name, []) if profile else []
        return own[:_LINES_SHOWN] + (unlisted if self._unlisted else [])

    def remarks(self, profile: Profile | None) -> list[Line]:
        return [[(f"! {each}", "warn")] for each in self._general[:40]]

    def highlighted(self) -> None:
        super().highlighted()
        if self.current and (name := self.current.value.name) != self._counted_for:
            self._counted_for, self.copies.value = name, str(self._found.copies.get(name, ""))

    def _place_of(self, profile: Profile) -> int:
        return next(at for at, each in enumerate(self._found.profiles) if each is profile)

    def _mend(self) -> None:
        old, profiles = self.chosen(), self._found.profiles

        def mended(new: Profile) -> None:
            at = self._place_of(old)
            self._ticked |= {id(new)} if id(old) in self._ticked else set()
            self._ticked -= {id(old)} - {id(new)}
            profiles[at], self._counted_for, self.search.value = new, new.name, ""
            self.refill()
            self.options.highlighted = at

        self.host.show(ProfileForm(ruleset_of(old.game), old, mended))

    def _add(self, profile: Profile, *, keep: bool = False) -> None:
        line, library, fight = self.line_to_add(profile), self.tracker.library, self.host.fight
        with library.lending([profile]):
            if refusal := self.tracker.preview(line).refusal:
                raise refusal
            remarks = take_in(library, [profile])[1] if keep else []
            fight.send(line)
        fight.state.message += [(f"  {remark}", "warn") for remark in remarks]
        del self._found.profiles[self._place_of(profile)]
        self._ticked.discard(id(profile))
        self.query(Button)[1].label = self._keeping()
        if self._found.profiles:
            self.refill()
        else:
            self.host.close_dialogs()
        fight.redraw()

    def _keep(self) -> None:
        ticked = [each for each in self._found.profiles if id(each) in self._ticked]
        _keep(self.host, Found(ticked) if ticked else self._found)


def _keep(app: Host, found: Found) -> None:
    library = app.fight.tracker.library
    with library.all_or_nothing():
        added, remarks = take_in(library, found.profiles)
        remarks += take_in_spells(library, found.spells)
        remarks += take_in_tables(library, found.tables, replace=not found.profiles)
    hint = " “spells” gives them to anyone." if found.spells else ""
    app.finish(f"{_amounts(found, added)} now in the library.{hint}", remarks)


def _amounts(found: Found, profiles: int = 0) -> str:
    amounts = {"profile": profiles, "spell": len(found.spells), "table": len(found.tables)}
    return listed(counted(n, noun) for noun, n in amounts.items() if n) or "Nothing new is"


class Reading(Dialog):
    """Reads on another thread, so that a large file shows its progress and can be given up."""

    def __init__(self, name: str, pasted: bytes | None = None) -> None:
        """With nothing `pasted`, the name is that of a file, a folder or a pattern."""
        super().__init__(f"Reading {clean(Path(name).name)}")
        self._file, self._pasted = name, pasted
        self._bar = ProgressBar(1, show_eta=False)
        self._share = 0.0

    def body(self) -> Iterable[Widget]:
        yield self._bar

    def on_mount(self) -> None:
        self.set_interval(0.1, lambda: self._bar.update(progress=self._share))
        self.run_worker(self._read, thread=True)

    def _read(self) -> None:
        try:
            result: Found | tuple[Table, list[str]] | Refusal = self._profiles_or_table()
        except Refusal as refusal:
            result = refusal
        self.call_later(self._finish, result)

    def _profiles_or_table(self) -> Found | tuple[Table, list[str]]:
        try:
            if self._pasted is not None:
                return read_profiles(self._pasted, self._file, self._progress)
            return read_all(sources_of([self._file]), self._progress)
        except LooksLikeATable:
            content = self._pasted or sources_of([self._file])[0].content()
            return read_table(content, Path(self._file).name, self.tracker.rules.game)

    def _progress(self, share: float) -> None:
        self._share = share
        if not self.is_attached:
            raise Refusal("given up")

    def _finish(self, result: Found | tuple[Table, list[str]] | Refusal) -> None:
        app = self.host
        if isinstance(result, Refusal):
            self._bar.display = False
            self.complain(str(result))
        elif self.is_active:
            self.back()
            app.show(
                preview_for(app, result)
                if isinstance(result, Found)
                else _which_table(app, *result)
            )


def preview_for(app: Host, found: Found) -> Dialog:
    if found.profiles:
        return ImportPreview(found)
    own = app.fight.tracker.library.tables
    lines: list[Line] = [
        [
            (f"{TABLES[name]}: {counted(len(table.rows), 'row')}", ""),
            (" in the place of yours" if own.get(name, table) != table else "", "warn"),
        ]
        for name, table in found.tables.items()
    ]
    lines += [profile_lines.spell_line(each) for each in found.spells[:_LINES_SHOWN]]
    lines[_LINES_SHOWN:] = [[(f"! {each}", "warn")] for each in found.warnings[:3]]
    return Question(
        f"{_amounts(found)} read", lines, {"To the library": partial(_keep, app, found)}
    )


def _which_table(app: Host, table: Table, warnings: list[str]) -> Picker:
    def use_for(name: str) -> None:
        app.fight.tracker.library.put_table(name, table)
        app.finish(f"That is now the {name} table. Any earlier one is in the trash folder.")

    lines: list[Line] = [
        [(f"{row.low:02}-{row.high:02} ", "dim"), (row.name, "")] for row in table.rows
    ]
    lines[_ROWS_SHOWN:] = [[(each, "warn")] for each in warnings[:3]]
    items = [
        Item([(title, "")], partial(use_for, name))
        for name, title in TABLES.items()
        if game_of(name) == app.fight.tracker.rules.game
    ]
    return Picker(
        f"Which table is this? It has {counted(len(table.rows), 'row')}", items, above=lines
    )


def pick_file(app: Host) -> None:
    from wfrp_tracker.ui.dialogs.file_picker import FilePicker  # Its library is slow to load.

    app.push_screen(FilePicker(), lambda path: app.show(Reading(str(path))) if path else None)
