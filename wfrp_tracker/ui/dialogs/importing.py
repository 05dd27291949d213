"""Importing a file or a paste. What was read is shown first, and nothing is taken unasked."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from textual import events
from textual.widget import Widget
from textual.widgets import Button, ProgressBar

from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.games.registry import TABLES, game_of_table, ruleset_of
from wfrp_tracker.importers.drafts import Found
from wfrp_tracker.importers.formats import LooksLikeATable, read_profiles, read_table
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.stat_blocks.grids import grids_in
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import MAX_FILE_MB, Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import Line, clean, listed, pluralise
from wfrp_tracker.session.import_paths import read_all, sources_of
from wfrp_tracker.session.intake import take_in, take_in_spells, take_in_tables
from wfrp_tracker.session.scripts import commands_in, run_script
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.save_format import Header
from wfrp_tracker.ui.dialogs.combatant_form import ProfileForm
from wfrp_tracker.ui.dialogs.dialog import Dialog, QuestionDialog
from wfrp_tracker.ui.dialogs.picker import Item, Picker, ProfileBrowser
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.text_layout import cut
from wfrp_tracker.views import profile_lines

_LINES_SHOWN = 12
_TABLE_ROWS_SHOWN = 4
_MOST_PROFILES_LISTED = 500


_MOST_PASTED_COMMANDS = 2000


class ImportPreview(ProfileBrowser):
    """The profiles that were read, to check before any is taken.

    The fight takes those that are ticked, or else the highlighted one; the library, or else all.
    """

    KEY_HINTS = "type to search · Space ticks · Enter adds to the fight · Esc back"

    def __init__(self, found: Found) -> None:
        super().__init__(
            f"{pluralise(len(found.profiles), 'profile')} read: check before you take any"
        )
        self._found = found
        # The name of the profile that the Copies box was last filled in for.
        self._copies_are_for = ""
        # How many matches of the search are left off the list.
        self._unlisted = 0
        self._last_key_was_a_letter = False
        # The `id` of each ticked profile, since two profiles may be equal.
        self._ticked: set[int] = set()
        self._warnings_by_name: dict[str, list[str]] = {
            profile.name: [] for profile in found.profiles
        }
        self._general_warnings: list[str] = []
        for warning in found.warnings:
            name = warning.partition(": ")[0]
            self._warnings_by_name.get(name, self._general_warnings).append(warning)

    @property
    def _has_several(self) -> bool:
        return len(self._found.profiles) > 1

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {
            "To the fight": self._add_the_ticked_to_the_fight,
            self._library_button_label(): self._keep_ticked,
            "Both": lambda: self._add_to_fight(self.highlighted_value(), keep=True),
            "Mend": self._edit,
        }

    def _library_button_label(self) -> str:
        if self._ticked:
            return f"{len(self._ticked)} to the library"
        return "All to the library" if self._has_several else "To the library"

    def _line(self, profile: Profile) -> Line:
        box: Line = [("■ ", "accent") if id(profile) in self._ticked else ("□ ", "dim")]
        warning_mark: Line = [(" !", "warn")] if self._warnings_by_name.get(profile.name) else []
        return [*(box if self._has_several else []), (profile.name, ""), *warning_mark]

    def items(self) -> Sequence[Item]:
        return [
            Item(self._line(profile), partial(self._add_to_fight, profile), value=profile)
            for profile in self._found.profiles
        ]

    def matching(self, query: str) -> list[Item]:
        """The first few hundred matches, since drawing thousands would slow each key."""
        found = super().matching(query)
        self._unlisted = len(found[_MOST_PROFILES_LISTED:])
        return found[:_MOST_PROFILES_LISTED]

    async def press(self, event: events.Key | events.Paste) -> bool:
        """Space ticks a profile, unless it comes straight after a letter of the search."""
        character = (
            event.character if isinstance(event, events.Key) and event.is_printable else None
        )
        is_in_a_phrase = self._last_key_was_a_letter
        self._last_key_was_a_letter = character not in (None, " ")
        if character == " " and not is_in_a_phrase and self.focused is self.search:
            self.item_clicked()
            return True
        return await super().press(event)

    def item_clicked(self) -> None:
        """Tick or untick the highlighted profile."""
        if self.highlighted_item and self._has_several:
            self._ticked ^= {id(self.highlighted_item.value)}
            line = self.styled(self._line(self.highlighted_item.value))
            self.options.replace_option_prompt_at_index(self.options.highlighted or 0, line)
            self.query(Button)[1].label = self._library_button_label()

    def warnings(self, profile: Profile | None) -> list[str]:
        unlisted = [f"{self._unlisted} more are not listed: search for them."]
        own = self._warnings_by_name.get(profile.name, []) if profile else []
        return own[:_LINES_SHOWN] + (unlisted if self._unlisted else [])

    def remarks(self, profile: Profile | None) -> list[Line]:
        return [[(f"! {warning}", "warn")] for warning in self._general_warnings[:40]]

    def show_highlighted(self) -> None:
        super().show_highlighted()
        if (
            self.highlighted_item
            and (name := self.highlighted_item.value.name) != self._copies_are_for
        ):
            self._copies_are_for, self.copies.value = (
                name,
                str(self._found.head_counts.get(name, "")),
            )

    def _index_of(self, profile: Profile) -> int:
        return next(at for at, other in enumerate(self._found.profiles) if other is profile)

    def _edit(self) -> None:
        old = self.highlighted_value()

        def replace_with(new: Profile) -> None:
            at = self._index_of(old)
            self._found.profiles[at] = new
            if id(old) in self._ticked:
                self._ticked.remove(id(old))
                self._ticked.add(id(new))
            self._copies_are_for, self.search.value = new.name, ""
            self.refill()
            self.options.highlighted = at

        self.host.show_dialog(ProfileForm(ruleset_of(old.game), old, replace_with))

    def _add_the_ticked_to_the_fight(self) -> None:
        ticked = [profile for profile in self._found.profiles if id(profile) in self._ticked]
        if not ticked:
            self.pick_highlighted()
        for profile in ticked:
            # The boxes are filled in for whichever profile is highlighted.
            self.search.value = ""
            self.refill()
            self.options.highlighted = self._index_of(profile)
            self.show_highlighted()
            self._add_to_fight(profile)

    def _add_to_fight(self, profile: Profile, *, keep: bool = False) -> None:
        line, library, fight = self.line_to_add(profile), self.tracker.library, self.host.fight
        with library.lending([profile]):
            if refusal := self.tracker.preview(line).refusal:
                raise refusal
            remarks = take_in(library, [profile])[1] if keep else []
            fight.send(line)
        fight.state.message += [(f"  {remark}", "warn") for remark in remarks]
        del self._found.profiles[self._index_of(profile)]
        self._ticked.discard(id(profile))
        self.query(Button)[1].label = self._library_button_label()
        if self._found.profiles:
            self.refill()
        else:
            self.host.close_dialogs()
        fight.redraw()

    def _keep_ticked(self) -> None:
        ticked = [profile for profile in self._found.profiles if id(profile) in self._ticked]
        _put_in_library(self.host, Found(ticked) if ticked else self._found)


def _put_in_library(app: Host, found: Found) -> None:
    library = app.fight.tracker.library
    with library.all_or_nothing():
        added, remarks = take_in(library, found.profiles)
        remarks += take_in_spells(library, found.spells)
        remarks += take_in_tables(library, found.tables, replace=not found.profiles)
    hint = " “spells” gives them to anyone." if found.spells else ""
    app.close_dialogs_and_say(f"{_amounts(found, added)} now in the library.{hint}", remarks)


def _amounts(found: Found, profiles: int = 0) -> str:
    """What was found, such as “2 profiles and 1 spell”. The caller counts the `profiles`."""
    amounts = {"profile": profiles, "spell": len(found.spells), "table": len(found.tables)}
    return listed(pluralise(n, noun) for noun, n in amounts.items() if n) or "Nothing new is"


class ReadingDialog(Dialog):
    """Reads on another thread, so that a large file shows its progress and can be given up."""

    def __init__(self, name: str, pasted: bytes | None = None) -> None:
        """Read what was `pasted`, or else the file, folder or pattern that `name` gives."""
        super().__init__(f"Reading {clean(Path(name).name)}")
        self._file, self._pasted = name, pasted
        self._bar = ProgressBar(1, show_eta=False)
        self._share_read = 0.0

    def body(self) -> Iterable[Widget]:
        yield self._bar

    def on_mount(self) -> None:
        self.set_interval(0.1, lambda: self._bar.update(progress=self._share_read))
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
                return read_profiles(self._pasted, self._file, self._note_progress)
            return read_all(sources_of([self._file]), self._note_progress)
        except LooksLikeATable:
            content = self._pasted or sources_of([self._file])[0].content()
            return read_table(content, Path(self._file).name, self.tracker.rules.game)

    def _note_progress(self, share: float) -> None:
        """Called by the importer as it reads. It stops the import if the dialog has closed."""
        self._share_read = share
        if not self.is_attached:
            raise Refusal("given up")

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
    lines: list[Line] = [
        [
            (f"{TABLES[name]}: {pluralise(len(table.rows), 'row')}", ""),
            (" in the place of yours" if own_tables.get(name, table) != table else "", "warn"),
        ]
        for name, table in found.tables.items()
    ]
    lines += [profile_lines.spell_line(spell) for spell in found.spells[:_LINES_SHOWN]]
    lines[_LINES_SHOWN:] = [[(f"! {warning}", "warn")] for warning in found.warnings[:3]]
    return QuestionDialog(
        f"{_amounts(found)} read", lines, {"To the library": partial(_put_in_library, app, found)}
    )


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


def take_paste(app: Host, text: str) -> None:
    """Deal with a long paste on the fight screen: a stat block, a script, or only typing."""
    fight, lines = app.fight, text.splitlines()
    if len(text) > MAX_FILE_MB * 1024 * 1024:
        fight.state.message = [(f"✗ That paste is over the limit of {MAX_FILE_MB} MB.", "bad")]
        return
    script = "\n".join(lines)
    if _is_for_importing(fight.tracker, script):
        app.show_dialog(ReadingDialog("Pasted", script.encode(errors="replace")))
    elif len(lines) == 1:
        fight.state.editor.insert(text)
    else:
        app.show_dialog(_offer_script(app, script))


def _is_for_importing(tracker: Tracker, text: str) -> bool:
    """Whether the text is a stat block, a spreadsheet or JSON, and not commands."""
    first = next((line for _, line in commands_in(text)), "")
    preview = tracker.preview(first)
    # A full `add` line has a grid of characteristics too.
    if preview.verb and re.search(r"\w=\w", text):
        return False
    if next(grids_in(without_markup(text[:200_000])), None) or first.startswith(("{", "[")):
        return True
    return "\n" in text and preview.verb is None


def _offer_script(app: Host, script: str) -> QuestionDialog:
    """The dialog that offers to run pasted commands, once a trial run has shown that they work."""
    fight, commands = app.fight, list(commands_in(script))
    lines: list[Line] = [
        cut([(f"{n:3} ", "dim"), (line, "")], 72) for n, line in commands[:_LINES_SHOWN]
    ]
    if commands[_LINES_SHOWN:]:
        lines.append([(f"    and {len(commands) - _LINES_SHOWN} more", "dim")])

    def run() -> None:
        moment = fight.state.moment
        try:
            run_script(fight.tracker, script)
        finally:
            fight.after_step(moment)
            fight.check_the_save_file()
        app.close_dialogs_and_say(
            f"Ran {pluralise(len(commands), 'command')}. Each is one undo step."
        )

    title = f"Run {pluralise(len(commands), 'pasted command')}?"
    try:
        if len(commands) > _MOST_PASTED_COMMANDS:
            raise Refusal(f"Over {_MOST_PASTED_COMMANDS:,} lines is for “wfrp-tracker run”.")
        trial = Journal(None, Header(""))
        trial.history = History(fight.tracker.encounter)
        with fight.tracker.library.all_or_nothing(dry_run=True):
            run_script(Tracker(trial, fight.tracker.library), script)
    except Refusal as refusal:
        return QuestionDialog(title, [*lines, [], [(f"✗ None was run: {refusal}", "bad")]], {})
    return QuestionDialog(title, lines, {"Run them": run})
