"""Bringing things in on the screen: a paste or a file is shown first, and then taken or not."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.widget import Widget
from textual.widgets import ProgressBar

from wfrp_tracker.importers.formats import LooksLikeATable, read_profiles, read_table
from wfrp_tracker.importers.found import Found
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.table_names import TABLES, game_of
from wfrp_tracker.model.text import Line, clean, counted
from wfrp_tracker.rules.registry import ruleset_of
from wfrp_tracker.storage.files import read_bytes
from wfrp_tracker.ui import profile_lines
from wfrp_tracker.ui.dialogs.combatant_form import ProfileForm
from wfrp_tracker.ui.dialogs.dialog import Dialog
from wfrp_tracker.ui.dialogs.picker import Item, Picker
from wfrp_tracker.ui.dialogs.profiles import ProfileBrowser
from wfrp_tracker.ui.dialogs.questions import Question
from wfrp_tracker.ui.host import Host

_LINES_SHOWN, _ROWS_SHOWN = 12, 4


class ImportPreview(ProfileBrowser):
    """The fight gets the highlighted profile; the library gets them all."""

    KEYS = "↑↓ move · Enter adds to the fight · Tab on · Esc drops the rest"

    def __init__(self, found: Found) -> None:
        super().__init__(
            f"{counted(len(found.profiles), 'profile')} read: check before you take any"
        )
        self._found = found
        self._counted_for = ""

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        all_of_them = "All to" if self._found.profiles[1:] else "To"
        return {
            "To the fight": self.choose,
            f"{all_of_them} the library": self._keep_all,
            "Both": lambda: self._add(self.chosen(), keep=True),
            "Mend": self._mend,
        }

    def items(self) -> Sequence[Item]:
        return [Item([(p.name, "")], partial(self._add, p), value=p) for p in self._found.profiles]

    def remarks(self, profile: Profile | None) -> list[Line]:
        others = tuple(
            f"{p.name}: " for p in self._found.profiles if profile and p.name != profile.name
        )
        own = [each for each in self._found.warnings if not each.startswith(others)]
        return [[(f"! {each}", "warn")] for each in own[:40]]

    def highlighted(self) -> None:
        super().highlighted()
        if self.current and (name := self.current.value.name) != self._counted_for:
            self._counted_for, self.copies.value = name, str(self._found.copies.get(name, ""))

    def _mend(self) -> None:
        old, profiles = self.chosen(), self._found.profiles

        def mended(new: Profile) -> None:
            at = profiles.index(old)
            profiles[at], self._counted_for, self.search.value = new, new.name, ""
            self.refill()
            self.options.highlighted = at

        self.host.show(ProfileForm(ruleset_of(old.game), old, mended))

    def _add(self, profile: Profile, *, keep: bool = False) -> None:
        line, library, fight = (
            self.line_to_add(profile),
            self.tracker.library,
            self.host.fight,
        )
        with library.lending([profile]):
            if refusal := self.tracker.preview(line).refusal:
                raise refusal
            remarks = library.take_in([profile])[1] if keep else []
            fight.send(line)
        fight.state.message += [(f"  {remark}", "warn") for remark in remarks]
        self._found.profiles.remove(profile)
        if self._found.profiles:
            self.refill()
        else:
            self.host.close_dialogs()
        fight.redraw()

    def _keep_all(self) -> None:
        with self.tracker.library.all_or_nothing():
            added, remarks = self.tracker.library.take_in(self._found.profiles)
            remarks += self.tracker.library.take_in_spells(self._found.spells)
        self.host.finish(f"{counted(added, 'profile')} now in the library.", remarks)


class Reading(Dialog):
    """Reads on another thread, so that a large file shows its progress and can be given up."""

    def __init__(self, name: str, content: Callable[[], bytes]) -> None:
        super().__init__(f"Reading {clean(name)}")
        self._file, self._content = name, content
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
        content = self._content()
        try:
            return read_profiles(content, self._file, self._progress)
        except LooksLikeATable:
            return read_table(content, self._file, self.tracker.rules.game)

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

    def keep() -> None:
        with app.fight.tracker.library.all_or_nothing():
            remarks = app.fight.tracker.library.take_in_spells(found.spells)
        app.finish("They are in the library: “spells” gives them to anyone.", remarks)

    lines = [profile_lines.spell_line(each) for each in found.spells[:_LINES_SHOWN]]
    lines += [[(f"! {each}", "warn")] for each in found.warnings[:3]]
    return Question(f"{counted(len(found.spells), 'spell')} read", lines, {"To the library": keep})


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


def import_file(app: Host, path: Path) -> None:
    app.show(Reading(path.name, partial(read_bytes, path)))


def pick_file(app: Host) -> None:
    from textual_fspicker import FileOpen, Icons  # Only this needs it.

    Icons.set_picker(lambda path: Text("▸" if Path(path).is_dir() else " "))
    app.push_screen(
        FileOpen(title="Import a file"), lambda path: import_file(app, path) if path else None
    )
