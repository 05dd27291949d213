"""What an importer gives back, and the draft in which it gathers one profile."""

import re
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, field
from typing import Any

from wfrp_tracker.importers import languages, translations
from wfrp_tracker.importers.loose_json import count_at, text_at
from wfrp_tracker.importers.translations import in_english
from wfrp_tracker.model.profile import Location, Piece, Profile, Weapon
from wfrp_tracker.model.refusal import MAX_NAME, Refusal
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import clean, detail_of, family, fold, quoted, squash
from wfrp_tracker.rules.abilities.registry import AS_A_TALENT, registry_of
from wfrp_tracker.rules.verbs.list_fields import with_entry

Progress = Callable[[float], object]
MAX_PROFILES = 20_000
_MOST_OF_A_KIND = 300
_LONGEST_NOTE = 1000
_SHIELD = re.compile(r"(?:shield|buckler|schild)$|^(?:bouclier|tarcza|щит)")


@dataclass
class Found:
    """`copies` has the head count of each profile whose title gave one, by name."""

    profiles: list[Profile] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    copies: dict[str, int] = field(default_factory=dict)
    # Those that came alone, and on nobody's profile.
    spells: list[Spell] = field(default_factory=list)
    # Those whose title says which they are.
    tables: dict[str, Table] = field(default_factory=dict)

    _spells_by_name: dict[tuple[str, str], Spell] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not (self.profiles or self.spells or self.tables)

    def take(self, other: "Found") -> None:
        """All that another file gave."""
        self.warnings += other.warnings
        self.copies |= other.copies
        for profile in other.profiles:
            self.add(profile)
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

    def add(self, profile: Profile) -> None:
        check_count(len(self.profiles) + 1, "profiles")
        self.profiles.append(profile)


def check_count(count: int, what: str) -> None:
    if count > MAX_PROFILES:
        raise Refusal(f"it has more than {MAX_PROFILES:,} {what}, which is the limit")


def tidy(text: str, most: int = MAX_NAME) -> str:
    return " ".join(clean(text[: most * 4]).split())[:most].strip()


def item_name(text: str) -> str:
    """Fit to stand in a typed list: no separators, and no bracket left open."""
    name = tidy(re.sub("[:;¶]", " ", text[: MAX_NAME * 4]))
    return (
        name if re.fullmatch(r"(?:[^()]|\([^()]*\))*+", name) else tidy(re.sub("[()]", " ", name))
    )


def _is_a_shield(weapon: Weapon) -> bool:
    return "shield" in weapon.qualities or bool(_SHIELD.search(fold(family(weapon.name))))


class Draft:
    def __init__(self, found: Found, name: str, game: str = "wfrp") -> None:
        self.found = found
        self.profile = Profile(tidy(name) or "Unnamed", game)
        if not tidy(name):
            self.warn("it has no name.")

    def set(self, **fields: Any) -> None:
        self.profile = self.profile.but(**fields)

    def warn(self, text: str) -> None:
        self.found.warnings.append(f"{self.profile.name}: {clean(text)}")

    def note(self, text: str) -> None:
        if text := tidy(text.replace("¶", " "), _LONGEST_NOTE):
            self._check_room(self.profile.notes)
            self.set(notes=(*self.profile.notes, text))

    def unsure(self, text: str, what: str = "") -> None:
        """Never guessed at: it stays as a note, and a warning names it."""
        if len(self.profile.notes) < _MOST_OF_A_KIND:
            self.note(f"{what.rstrip(',')}: {text}" if what else text)
            named = f"{what} {quoted(tidy(text))}".strip()
            self.warn(f"{named} is not understood, and is kept as a note.")

    def count(self, value: object, what: str) -> int | None:
        """A number in a JSON file. Anything else that stands in its place is named."""
        number = count_at(value)
        if number is None and value is not None and text_at(value) not in ("", "-", "–"):
            self.unsure(text_at(value), what)
        return number

    def weapon(self, weapon: Weapon, *, first: bool = False) -> None:
        """A second of one name is kept too, under a number. `attack` uses the first."""
        weapons, name = self.profile.weapons, weapon.name
        if squash(family(name)) in languages.ATTACKS:
            name = in_english(name, translations.ABILITIES)
        weapon = weapon.but(name=self._free_name(name, "Weapon", weapons))
        weapons = (weapon, *weapons) if first else (*weapons, weapon)
        self.set(weapons=tuple(sorted(weapons, key=_is_a_shield)))

    def piece(self, piece: Piece) -> None:
        pieces = self.profile.pieces
        self.set(pieces=(*pieces, piece.but(name=self._free_name(piece.name, "Armour", pieces))))

    def spell(self, spell: Spell) -> None:
        spells = self.profile.spells
        if spell not in spells:
            spells += (spell.but(name=self._free_name(spell.name, "Spell", spells)),)
            self.set(spells=tuple(sorted(spells, key=lambda each: each.art == "prayer")))

    def _free_name(
        self, name: str, otherwise: str, others: Sequence[Weapon | Piece | Spell]
    ) -> str:
        self._check_room(others)
        name = item_name(name)[: MAX_NAME - 4].strip() or otherwise
        taken = {squash(each.name) for each in others}
        names = (name if n == 1 else f"{name} {n}" for n in range(1, len(others) + 2))
        return next(each for each in names if squash(each) not in taken)

    def skill(self, name: str, total: int) -> None:
        if name := item_name(in_english(name, translations.SKILLS)):
            self._check_room(skills := self.profile.skills)
            self.set(skills=with_entry(skills, name, max(0, min(total, 999)), keep=True))

    def trait(self, name: str, rating: int | None = None, *, talent: bool = False) -> None:
        registry, name = registry_of(self.profile.game), item_name(name)
        if not name:
            return
        self._check_room(self.profile.traits)
        if not (known := registry.find(name)):
            name = item_name(in_english(name, translations.ABILITIES))
            known = registry.find(name)
        if talent and known and known.kind == "trait" and registry.find(name, ("talent",)):
            details = ", ".join(filter(None, (detail_of(name), AS_A_TALENT)))
            name = item_name(f"{family(name)} ({details})")
        self.set(traits=with_entry(self.profile.traits, name, rating, keep=True))
        if known and "reshapes" in known.overridden:
            self.profile = known(rating, detail_of(name)).reshapes(self.profile)

    def add_armour(self, location: Location, points: int) -> None:
        if points > 0:
            armour = self.profile.armour
            self.set(armour={**armour, location: min(99, armour.get(location, 0) + points)})

    def _check_room(self, entries: Sized) -> None:
        if len(entries) >= _MOST_OF_A_KIND:
            raise Refusal(f"{self.profile.name} has over {_MOST_OF_A_KIND} entries of one kind")
