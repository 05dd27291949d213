"""The GM's own library, parties and tables. Nothing is read until it is first needed."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from wfrp_tracker.engine.notation.catalogue import Catalogue
from wfrp_tracker.engine.notation.values import checked_name
from wfrp_tracker.games.registry import TABLES
from wfrp_tracker.games.shared.stock import stock_catalogue, stock_gear_lines
from wfrp_tracker.model.decoding import decode_text
from wfrp_tracker.model.encounter import UnresolvedRoll
from wfrp_tracker.model.party import PARTY, Party
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes, Spell
from wfrp_tracker.model.step import LibrarySlot, SlotContent
from wfrp_tracker.model.table import Table, Tables, TypedResults
from wfrp_tracker.model.text import Text, clean, in_quotes, listed, squash
from wfrp_tracker.model.value import Value
from wfrp_tracker.storage import files, paths
from wfrp_tracker.storage.files import as_stored, free_path, is_file, load, move_to_trash

T = TypeVar("T")


class LibraryEntry(NamedTuple):
    """A profile in the library."""

    profile: Profile
    # Its file. None for one that came with the tracker.
    path: Path | None = None


class Definition(Value):
    """An ability that the GM has defined."""

    name: Text
    # What it does to its owner's numbers. With none, it has been forgotten.
    changes: Changes = ()


class LibraryFiles:
    """Reads and writes what the GM has stored, and keeps what it has read until `reread`."""

    def __init__(self) -> None:
        # A message for each file that was skipped as broken.
        self.faults: list[str] = []
        # What has been read so far, by game.
        self._defined: dict[str, dict[str, Changes]] = {}
        self._spells: dict[str, dict[Path, Spell]] = {}
        self._known_spells: dict[str, dict[tuple[str, str], Spell]] = {}
        self._own: dict[str, dict[str, LibraryEntry]] = {}
        self._catalogues: dict[str, Catalogue] = {}
        # The writes that `all_or_nothing` is holding back. None stands for a file to remove.
        self._held: dict[Path, list[Value | None]] | None = None

    @contextmanager
    def all_or_nothing(
        self, *, dry_run: bool = False, last: Callable[[], None] | None = None
    ) -> Iterator[None]:
        """Hold every write back until the block has ended well, and then call `last`.

        If a write or `last` fails, all are taken back. A `dry_run` writes nothing.
        """
        self._held = {}
        try:
            yield
            if not dry_run:
                writes = [
                    (path, as_stored(value) if value else None)
                    for path, values in self._held.items()
                    for value in values
                ]
                files.replace_all(writes, last)
        finally:
            self._held = None
            self.reread()

    def _store(self, path: Path, value: Value | None) -> None:
        """Write a value's file, or with None remove it. What was there goes to the trash."""
        if self._held is None:
            files.replace(path, as_stored(value) if value else None)
        else:
            self._held.setdefault(path, []).append(value)

    def _read_afresh(self, path: Path, kind: type[T]) -> T | None:
        """Read a file again, as another window may have changed it. None if missing or broken."""
        if self._held and path in self._held:
            return cast(T | None, self._held[path][-1])
        with suppress(Refusal):
            return load(path, kind)
        return None

    def own_entries(self, game: str) -> dict[str, LibraryEntry]:
        """The GM's own profiles, by squashed name."""
        if game not in self._own:
            found: dict[str, LibraryEntry] = {}
            for path in sorted(paths.library(game).glob("*.json")):
                try:
                    profile = load(path, Profile)
                    profile = profile.but(game=game, name=checked_name(profile.name, path.name))
                    if (twin := found.get(squash(profile.name))) and twin.path:
                        both = f"{clean(twin.path.name)} and {clean(path.name)}"
                        self.faults.append(f"{both} are both {profile.name}: the second is used.")
                    found[squash(profile.name)] = LibraryEntry(profile, path)
                except Refusal as fault:
                    self.faults.append(f"Skipped: {fault}")
            self._own[game] = found
        return self._own[game]

    def reread(self) -> None:
        """Forget all that has been read, so that it is read again when it is next needed."""
        self._own.clear()
        self._catalogues.clear()
        self._defined.clear()
        self._spells.clear()
        self._known_spells.clear()
        self.faults.clear()
        vars(self).pop("_typed_results", None)
        vars(self).pop("tables", None)

    def own_entry(self, game: str, name: str) -> LibraryEntry | None:
        """The GM's own profile of that name, if there is one."""
        return self.own_entries(game).get(squash(name))

    def put(self, profile: Profile) -> None:
        """Store a profile, and any of its spells that are new to the library.

        The GM's entry of that name goes to the trash, so ask first.
        """
        old = self.own_entry(profile.game, profile.name)
        wanted = paths.library(profile.game) / f"{paths.file_stem(profile.name)}.json"
        path = old.path if old and old.path else free_path(wanted, self._held or ())
        self._store(path, profile)
        self.own_entries(profile.game)[squash(profile.name)] = LibraryEntry(profile, path)
        if profile.spells:
            self.put_spells(profile.game, profile.spells, replace=False)

    def delete(self, game: str, name: str) -> None:
        """Move one of the GM's own profiles to the trash."""
        entry = self.own_entry(game, name)
        if entry is None or entry.path is None:
            raise Refusal(f"{name} comes with the tracker, and cannot be deleted.")
        move_to_trash(entry.path)
        self.reread()

    def party(self, game: str, name: str) -> Party:
        """The saved party of that name, with its members stamped. An unknown name is refused."""
        path = _party_path(game, name)
        held = self._held[path][-1] if self._held and path in self._held else None
        if isinstance(held, Party):
            return held.stamped()
        if not self.has_a_party(game, name):
            saved = [each.stem for each in sorted(paths.parties(game).glob("*.json"))]
            hint = f"Saved: {listed(saved)}." if saved else "“party save” keeps one."
            named = f" {in_quotes(name)}" if name not in ("", PARTY) else ""
            raise Refusal(f"There is no saved party{named}. {hint}")
        return load(path, Party).stamped()

    def has_a_party(self, game: str, name: str) -> bool:
        path = _party_path(game, name)
        return path in (self._held or ()) or is_file(path)

    def save_party(self, game: str, name: str, party: Party) -> None:
        self._store(_party_path(game, name), party)

    @cached_property
    def _typed_results(self) -> dict[str, TypedResults]:
        """The results that the GM has typed, by table."""
        found = self._load_all(paths.typed_results(), TypedResults)
        return dict.fromkeys(TABLES, TypedResults()) | {path.stem: each for path, each in found}

    def typed_result_for(self, roll: UnresolvedRoll) -> str:
        """What the GM has typed before for that roll on that table, or an empty string."""
        if roll.table not in TABLES:
            return ""
        return self._typed_results[roll.table].for_roll(roll.roll)

    def content_of(self, slot: LibrarySlot) -> SlotContent:
        """What a slot's file holds now."""
        path = _path_of(slot)
        if slot.what == "spell":
            return self._read_afresh(path, Spell)
        if slot.what == "ability":
            definition = self._read_afresh(path, Definition)
            return (definition.changes or None) if definition else None
        return (self._read_afresh(path, TypedResults) or TypedResults()).said.get(int(slot.name))

    def fill_slot(self, slot: LibrarySlot, content: SlotContent) -> None:
        """Put the content in a slot, or with None empty it. What was there goes to the trash."""
        if slot.what == "spell":
            self._fill_spell_slot(slot, content if isinstance(content, Spell) else None)
        elif slot.what == "ability":
            self._fill_ability_slot(slot, content if isinstance(content, tuple) else ())
        else:
            self._fill_result_slot(slot, content if isinstance(content, str) else "")

    def _fill_spell_slot(self, slot: LibrarySlot, spell: Spell | None) -> None:
        path, spells = _path_of(slot), self.own_spells(slot.shelf)
        self._store(path, spell)
        spells.pop(path, None)
        if spell:
            spells[path] = spell
        self._known_spells.pop(slot.shelf, None)

    def _fill_ability_slot(self, slot: LibrarySlot, changes: Changes) -> None:
        key, before = squash(slot.name), self.defined(slot.shelf)
        defined = {name: each for name, each in before.items() if squash(name) != key}
        if changes:
            defined[slot.name] = changes
        self._store(_path_of(slot), Definition(slot.name, changes) if changes else None)
        self._defined[slot.shelf] = defined

    def _fill_result_slot(self, slot: LibrarySlot, words: str) -> None:
        path = _path_of(slot)
        before = self._read_afresh(path, TypedResults) or TypedResults()
        by_roll = before.said | {int(slot.name): words}
        results = TypedResults({roll: said for roll, said in sorted(by_roll.items()) if said})
        self._store(path, results if results.said else None)
        self._typed_results[slot.shelf] = results

    def defined(self, game: str) -> dict[str, Changes]:
        """The changes of each ability that the GM has defined, by its name."""
        if game not in self._defined:
            stored = (own for _, own in self._load_all(paths.abilities(game), Definition))
            self._defined[game] = {own.name: own.changes for own in stored if own.changes}
        return self._defined[game]

    def own_spells(self, game: str) -> dict[Path, Spell]:
        """The GM's own spells, by their file."""
        if game not in self._spells:
            self._spells[game] = dict(self._load_all(paths.spells(game), Spell))
        return self._spells[game]

    def spells(self, game: str) -> list[Spell]:
        """Every spell that the library knows."""
        return [*self.own_spells(game).values()]

    def _spells_by_name(self, game: str) -> dict[tuple[str, str], Spell]:
        """Every spell that the library knows, by its art and its squashed name."""
        if game not in self._known_spells:
            self._known_spells[game] = {(s.art, squash(s.name)): s for s in self.spells(game)}
        return self._known_spells[game]

    def known_spell(self, game: str, like: Spell) -> Spell | None:
        """The library's spell of the same name and art, be it the GM's own or built in."""
        return self._spells_by_name(game).get((like.art, squash(like.name)))

    def put_spells(self, game: str, spells: Iterable[Spell], *, replace: bool = True) -> list[str]:
        """Store spells. One that differs from a known spell of its name sends that to the trash.

        Without `replace` it is skipped instead, and the names of those skipped are returned.
        """
        known, skipped = self._spells_by_name(game), []
        for spell in (each for each in spells if not each.is_only_a_name):
            key = spell.art, squash(spell.name)
            if key in known and not replace:
                if known[key] != spell:
                    skipped.append(spell.name)
            elif known.get(key) != spell:
                path = _path_of(LibrarySlot.of_spell(game, spell))
                self._store(path, spell)
                known[key] = self.own_spells(game)[path] = spell
        return skipped

    def delete_spell(self, game: str, spell: Spell) -> None:
        path = next((path for path, each in self.own_spells(game).items() if each == spell), None)
        if path is None:
            raise Refusal(f"{spell.name} comes with the tracker, and cannot be deleted.")
        move_to_trash(path)
        self.reread()

    def catalogue(self, game: str) -> Catalogue:
        """The stock gear, with the lines of the GM's `gear.txt` over it."""
        if game not in self._catalogues:
            path, catalogue = paths.library(game) / "gear.txt", stock_catalogue(game)
            try:
                if is_file(path):
                    catalogue = Catalogue(
                        stock_gear_lines(game), decode_text(files.read_bytes(path))
                    )
            except Refusal as fault:
                self.faults.append(f"Skipped gear.txt: {fault}")
            self.faults += [f"Skipped in gear.txt, {fault}" for fault in catalogue.faults]
            self._catalogues[game] = catalogue
        return self._catalogues[game]

    def _load_all(self, folder: Path, kind: type[T]) -> Iterator[tuple[Path, T]]:
        """Read each JSON file in a folder. A broken one is skipped, and noted in `faults`."""
        for path in sorted(folder.glob("*.json")):
            try:
                yield path, load(path, kind)
            except Refusal as fault:
                self.faults.append(f"Skipped: {fault}")

    @cached_property
    def tables(self) -> dict[str, Table]:
        """The tables that the GM has imported, by name."""
        found = {}
        for name in TABLES:
            if (path := paths.tables() / f"{name}.json").exists():
                try:
                    found[name] = load(path, Table)
                except Refusal as fault:
                    self.faults.append(f"Skipped: {fault}")
        return found

    @property
    def results(self) -> Tables:
        """All that the GM has given of each table: the whole of it, or the results they typed."""
        return {**self._typed_results, **self.tables}

    def put_table(self, name: str, table: Table) -> None:
        """Store a table. The one that was there goes to the trash."""
        self._store(paths.tables() / f"{name}.json", table)
        vars(self).pop("tables", None)


def _path_of(slot: LibrarySlot) -> Path:
    if slot.what == "result":
        return paths.typed_results() / f"{paths.file_stem(slot.shelf)}.json"
    if slot.what == "spell":
        return paths.spells(slot.shelf) / f"{paths.file_stem(slot.name)}.json"
    return paths.abilities(slot.shelf) / f"{paths.file_stem(squash(slot.name))}.json"


def _party_path(game: str, name: str) -> Path:
    return paths.parties(game) / f"{paths.file_stem(name or PARTY)}.json"
