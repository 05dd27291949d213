"""Importing a file or a paste. What was read is shown first, and nothing is taken unasked."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from textual.widget import Widget
from textual.widgets import ProgressBar

from wfrp_tracker.games.registry import TABLES, game_of_table
from wfrp_tracker.importers.formats import LooksLikeATable, read_profiles, read_table
from wfrp_tracker.importers.found import Found
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import Line, clean, listed, pluralise
from wfrp_tracker.session.import_paths import read_all, sources_of
from wfrp_tracker.ui.dialogs.dialog import Dialog, QuestionDialog
from wfrp_tracker.ui.dialogs.import_preview import ImportPreview, amounts_in, put_in_library
from wfrp_tracker.ui.dialogs.picker import Item, Picker
from wfrp_tracker.ui.host import Host
from wfrp_tracker.views import profile_lines

_LINES_SHOWN, _WARNINGS_SHOWN = 9, 3
_TABLE_ROWS_SHOWN = 4


class _GivenUp(Exception):
    """Stops an import whose dialog has been closed."""


class ReadingDialog(Dialog):
    """Reads on another thread, so that a large file shows its progress and can be given up."""

    KEY_HINTS = "Esc cancels"

    def __init__(self, name: str, pasted: bytes | None = None) -> None:
        """Read what was `pasted`, or else the file, folder or pattern that `name` gives."""
        super().__init__(f"Reading {clean(Path(name).name)}")
        self._file, self._pasted = name, pasted
        self._bar = ProgressBar(1, show_eta=False)
        self._share_read = 0.0
        self._is_given_up = False

    def body(self) -> Iterable[Widget]:
        yield self._bar

    def on_mount(self) -> None:
        self.set_interval(0.1, lambda: self._bar.update(progress=self._share_read))
        self.run_worker(self._read, thread=True)

    def on_unmount(self) -> None:
        self._is_given_up = True

    def _read(self) -> None:
        try:
            result: Found | tuple[Table, list[str]] | Refusal = self._profiles_or_table()
        except Refusal as refusal:
            result = refusal
        except _GivenUp:
            return
        self.call_later(self._finish, result)

    def _profiles_or_table(self) -> Found | tuple[Table, list[str]]:
        catalogue_of = self.tracker.library.catalogue
        sources = sources_of([self._file]) if self._pasted is None else []
        try:
            if self._pasted is not None:
                return read_profiles(self._pasted, self._file, self._note_progress, catalogue_of)
            return read_all(sources, catalogue_of, self._note_progress)
        except LooksLikeATable:
            if sources[1:]:
                raise
            content = self._pasted or sources[0].content()
            return read_table(content, Path(self._file).name, self.tracker.rules.game)

    def _note_progress(self, share: float) -> None:
        """Called by the importer as it reads. It stops the import if the dialog has closed."""
        self._share_read = share
        if self._is_given_up:
            raise _GivenUp

    def _finish(self, result: Found | tuple[Table, list[str]] | Refusal) -> None:
        app = self.host
        if isinstance(result, Refusal):
            self._bar.display = False
            self.show_error(str(result))
        elif self.is_active:
            self.close()
            if isinstance(result, Found):
                app.show_dialog(_preview_dialog(app, result))
            else:
                app.show_dialog(_ask_which_table(app, *result))


def _preview_dialog(app: Host, found: Found) -> Dialog:
    """The dialog that shows what was read: profiles, or else tables and spells."""
    if found.profiles:
        return ImportPreview(found)
    own_tables = app.fight.tracker.library.tables
    replaced = [
        name for name, table in found.tables.items() if own_tables.get(name, table) != table
    ]
    lines: list[Line] = [
        [(f"{TABLES[name]}: {pluralise(len(table.rows), 'row')}", "")]
        for name, table in found.tables.items()
    ]
    lines += map(profile_lines.spell_line, found.spells)
    warnings = [f"This takes the place of your {listed(replaced, most=99)}."] if replaced else []
    warned: list[Line] = [[(f"! {warning}", "warn")] for warning in warnings + found.warnings]
    return QuestionDialog(
        f"{amounts_in(found)} read",
        [*_first_of(lines, _LINES_SHOWN), *_first_of(warned, _WARNINGS_SHOWN)],
        {"To the library": partial(put_in_library, app, found)},
    )


def _first_of(lines: list[Line], most: int) -> list[Line]:
    rest: list[Line] = [[(f"… and {len(lines) - most} more", "dim")]] if lines[most:] else []
    return lines[:most] + rest


def _ask_which_table(app: Host, table: Table, warnings: list[str]) -> Picker:
    """The dialog that asks which of the game's tables an imported one is."""

    def use_for(name: str) -> None:
        app.fight.tracker.library.put_table(name, table)
        app.close_dialogs_and_say(
            f"That is now the {name} table. Any earlier one is in the trash folder."
        )

    lines: list[Line] = [
        [(f"{row.low:02}-{row.high:02} ", "dim"), (row.name, "")] for row in table.rows
    ]
    lines[_TABLE_ROWS_SHOWN:] = [[(warning, "warn")] for warning in warnings[:3]]
    items = [
        Item([(title, "")], partial(use_for, name))
        for name, title in TABLES.items()
        if game_of_table(name) == app.fight.tracker.rules.game
    ]
    return Picker(
        f"Which table is this? It has {pluralise(len(table.rows), 'row')}", items, above=lines
    )


def pick_file(app: Host) -> None:
    """Ask for a file or a folder, and import it."""
    from wfrp_tracker.ui.dialogs.file_picker import FilePicker

    app.push_screen(
        FilePicker(), lambda path: app.show_dialog(ReadingDialog(str(path))) if path else None
    )
