"""The GM's own library, parties and tables. Nothing is read until it is first needed."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from wfrp_tracker.engine.notation.values import checked_name
from wfrp_tracker.games.registry import TABLES
from wfrp_tracker.model.encounter import UnresolvedRoll
from wfrp_tracker.model.party import PARTY, Party
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes, Spell
from wfrp_tracker.model.step import LibrarySlot, SlotContent
from wfrp_tracker.model.table import Table, TypedResults
from wfrp_tracker.model.text import Text, clean, in_quotes, listed, squash
from wfrp_tracker.model.value import Value
from wfrp_tracker.storage import files, paths
from wfrp_tracker.storage.files import as_stored, free_path, is_file, load, move_to_trash

T = TypeVar("T")


class LibraryEntry(NamedTuple):
    """An entry with no path came with the tracker."""

    profile: Profile
    path: Path | None = None


class Definition(Value):
    """One of the GM's own abilities. With no changes, it has been forgotten."""

    name: Text
    changes: Changes = ()


class LibraryFiles:
    """Reads and writes what the GM has stored. `faults` names each file skipped as broken."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self._defined: dict[str, dict[str, Changes]] = {}
        self._spells: dict[str, dict[Path, Spell]] = {}
        self._known_spells: dict[str, dict[tuple[str, str], Spell]] = {}
        self._recalled: dict[str, TypedResults] = {}
        self._own: dict[str, dict[str, LibraryEntry]] = {}
        # The writes that `all_or_nothing` is holding back. None stands for a file to remove.
        self._held: dict[Path, list[Value | None]] | None = None

    @contextmanager
    def all_or_nothing(
        self, *, dry_run: bool = False, last: Callable[[], None] | None = None
    ) -> Iterator[None]:
        """Hold every write back until the block has ended well.

        If one of them then fails, or what is done `last` does, the rest are taken back.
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
        """What was there goes to the trash."""
        if self._held is None:
            files.replace(path, as_stored(value) if value else None)
        else:
            self._held.setdefault(path, []).append(value)

    def _as_it_is_now(self, path: Path, kind: type[T]) -> T | None:
        """Read afresh, as another window may have changed it. None if it is missing or broken."""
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
        self._own.clear()
        self._defined.clear()
        self._spells.clear()
        self._known_spells.clear()
        self._recalled.clear()
        self.faults.clear()
        vars(self).pop("tables", None)

    def own_entry(self, game: str, name: str) -> LibraryEntry | None:
        return self.own_entries(game).get(squash(name))

    def put(self, profile: Profile) -> None:
        """The GM's entry of that name goes to the trash, so ask first."""
        old = self.own_entry(profile.game, profile.name)
        wanted = paths.library(profile.game) / f"{paths.file_stem(profile.name)}.json"
        path = old.path if old and old.path else free_path(wanted, self._held or ())
        self._store(path, profile)
        self.own_entries(profile.game)[squash(profile.name)] = LibraryEntry(profile, path)
        if profile.spells:
            self.put_spells(profile.game, profile.spells, replace=False)

    def delete(self, game: str, name: str) -> None:
        entry = self.own_entry(game, name)
        if entry is None or entry.path is None:
            raise Refusal(f"{name} comes with the tracker, and cannot be deleted.")
        move_to_trash(entry.path)
        self.reread()

    def party(self, game: str, name: str) -> Party:
        path = _party_path(game, name)
        if isinstance(held := (self._held or {}).get(path, [None])[-1], Party):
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

    def _recalled_of(self, table: str) -> TypedResults:
        if table not in self._recalled:
            found = dict(self._each_in(paths.typed_results(), TypedResults, table))
            self._recalled[table] = next(iter(found.values()), TypedResults())
        return self._recalled[table]

    def typed_result_for(self, unnamed: UnresolvedRoll) -> str:
        return (
            self._recalled_of(unnamed.table).for_roll(unnamed.roll)
            if unnamed.table in TABLES
            else ""
        )

    def content_of(self, slot: LibrarySlot) -> SlotContent:
        path = _path_of(slot)
        if slot.what == "spell":
            return self._as_it_is_now(path, Spell)
        if slot.what == "ability":
            definition = self._as_it_is_now(path, Definition)
            return (definition.changes or None) if definition else None
        return (self._as_it_is_now(path, TypedResults) or TypedResults()).said.get(int(slot.name))

    def fill_slot(self, slot: LibrarySlot, content: SlotContent) -> None:
        """Put that in the slot, or with None empty it. What was there goes to the trash."""
        path, (what, shelf, name) = _path_of(slot), slot
        if what == "spell":
            spells, spell = self.own_spells(shelf), content if isinstance(content, Spell) else None
            self._store(path, spell)
            spells.pop(path, None)
            spells |= {path: spell} if spell else {}
            self._known_spells.pop(shelf, None)
        elif what == "ability":
            changes = content if isinstance(content, tuple) else ()
            others = {
                n: each for n, each in self.defined(shelf).items() if squash(n) != squash(name)
            }
            self._store(path, Definition(name, changes) if changes else None)
            self._defined[shelf] = others | ({name: changes} if changes else {})
        else:
            said = (self._as_it_is_now(path, TypedResults) or TypedResults()).said
            said = said | {int(name): content if isinstance(content, str) else ""}
            recalled = TypedResults({roll: words for roll, words in sorted(said.items()) if words})
            self._store(path, recalled if recalled.said else None)
            self._recalled[shelf] = recalled

    def defined(self, game: str) -> dict[str, Changes]:
        if game not in self._defined:
            stored = (own for _, own in self._each_in(paths.abilities(game), Definition))
            self._defined[game] = {own.name: own.changes for own in stored if own.changes}
        return self._defined[game]

    def own_spells(self, game: str) -> dict[Path, Spell]:
        if game not in self._spells:
            self._spells[game] = dict(self._each_in(paths.spells(game), Spell))
        return self._spells[game]

    def spells(self, game: str) -> list[Spell]:
        """Every spell that the library knows."""
        return [*self.own_spells(game).values()]

    def _spells_by_name(self, game: str) -> dict[tuple[str, str], Spell]:
        if game not in self._known_spells:
            self._known_spells[game] = {(s.art, squash(s.name)): s for s in self.spells(game)}
        return self._known_spells[game]

    def known_spell(self, game: str, like: Spell) -> Spell | None:
        """The one of that name and art, be it the GM's own or built in."""
        return self._spells_by_name(game).get((like.art, squash(like.name)))

    def put_spells(self, game: str, spells: Iterable[Spell], *, replace: bool = True) -> list[str]:
        """Those that they `replace` go to the trash. Gives the names of those that were not let."""
        known, refused = self._spells_by_name(game), []
        for spell in (each for each in spells if not each.is_only_a_name):
            key = spell.art, squash(spell.name)
            if key in known and not replace:
                refused += [spell.name] if known[key] != spell else []
            elif known.get(key) != spell:
                self._store(path := _path_of(LibrarySlot.of_spell(game, spell)), spell)
                known[key] = self.own_spells(game)[path] = spell
        return refused

    def delete_spell(self, game: str, spell: Spell) -> None:
        path = next((path for path, each in self.own_spells(game).items() if each == spell), None)
        if path is None:
            raise Refusal(f"{spell.name} comes with the tracker, and cannot be deleted.")
        move_to_trash(path)
        self.reread()

    def _each_in(self, folder: Path, kind: type[T], stem: str = "*") -> Iterator[tuple[Path, T]]:
        for path in sorted(folder.glob(f"{stem}.json")):
            try:
                yield path, load(path, kind)
            except Refusal as fault:
                self.faults.append(f"Skipped: {fault}")

    @cached_property
    def tables(self) -> dict[str, Table]:
        found = {}
        for name in TABLES:
            if (path := paths.tables() / f"{name}.json").exists():
                try:
                    found[name] = load(path, Table)
                except Refusal as fault:
                    self.faults.append(f"Skipped: {fault}")
        return found

    def put_table(self, name: str, table: Table) -> None:
        """The table that was there goes to the trash."""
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
