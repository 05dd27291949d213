"""What an import gives back: profiles, spells and tables, with its warnings."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from wfrp_tracker.engine.notation.catalogue import Catalogue
from wfrp_tracker.games.shared.stock import stock_catalogue
from wfrp_tracker.importers.limits import check_count
from wfrp_tracker.importers.trappings import armed
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.table import Table, TableRow
from wfrp_tracker.model.text import squash

CatalogueOf = Callable[[str], Catalogue]
"""Gives the catalogue of gear for a game."""


class Listing(NamedTuple):
    """How a file lists one profile. Each number is 0 if the file does not give it."""

    # The page of a PDF that it is on.
    page: int = 0
    # How many of it appear: 5 for `Raiders (5)`.
    head_count: int = 0


class CriticalItem(NamedTuple):
    """One of Foundry's `critical` items, which holds what a row of the same name does."""

    # The table that it says it belongs to, or "".
    table: str
    row: TableRow


@dataclass
class Found:
    """Everything that an import has read, with its warnings."""

    profiles: list[Profile] = field(default_factory=list)
    # One for each profile.
    listings: list[Listing] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # The spells that came alone, on nobody's profile.
    spells: list[Spell] = field(default_factory=list)
    # By name, the tables whose titles say which they are.
    tables: dict[str, Table] = field(default_factory=dict)
    criticals: list[CriticalItem] = field(default_factory=list)
    # Each profile is armed from this, as it is added.
    catalogue_of: CatalogueOf = stock_catalogue

    _spells_by_name: dict[tuple[str, str], Spell] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not (self.profiles or self.spells or self.tables)

    def extend(self, other: "Found") -> None:
        """Add everything that another file gave."""
        check_count(len(self.profiles) + len(other.profiles), "profiles")
        self.profiles += other.profiles
        self.listings += other.listings
        self.warnings += other.warnings
        self.criticals += other.criticals
        for spell in other.spells:
            self.add_spell(spell)
        for name, table in other.tables.items():
            self.add_table(name, table)

    def add_table(self, name: str, table: Table) -> None:
        if self.tables.setdefault(name, table) != table:
            self.warnings.append(f"There are two {name} tables, and the second is left out.")

    def add_spell(self, spell: Spell) -> None:
        check_count(len(self.spells) + 1, "spells")
        key = spell.art, squash(spell.name)
        if self._spells_by_name.setdefault(key, spell) is spell:
            self.spells.append(spell)
        elif self._spells_by_name[key] != spell:
            self.warnings.append(f"{spell.name} is there twice, and the second is left out.")

    def add_profile(self, profile: Profile, listing: Listing | None = None) -> None:
        check_count(len(self.profiles) + 1, "profiles")
        self.profiles.append(armed(profile, self.catalogue_of(profile.game)))
        self.listings.append(listing or Listing())
