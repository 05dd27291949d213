"""What an importer gives back, and the draft in which it gathers one profile."""

import re
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, field
from typing import Any

from wfrp_tracker.importers import languages, translations
from wfrp_tracker.importers.limits import Cuttable, Warn, cut_to, one_line, text_cut_to, tidy
from wfrp_tracker.importers.loose_json import count_at, text_at
from wfrp_tracker.importers.translations import in_english
from wfrp_tracker.model.profile import Location, Piece, Profile, Weapon
from wfrp_tracker.model.refusal import MAX_NAME, Refusal
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import clean, detail_of, family, fold, quoted, squash
from wfrp_tracker.rules.abilities.registry import AS_A_TALENT, registry_of
from wfrp_tracker.rules.notation.values import with_entry

Progress = Callable[[float], object]
MAX_PROFILES = 20_000
_MOST_OF_A_KIND = 300
_LONGEST_NOTE = 1000
_LONGEST_ITEM = 300
_MOST_QUALITIES = 50
# `2 Tentacles`, `8×Tentacles` or `Tentacles x2`. Foundry has # for a blank.
_COUNTED = re.compile(r"(?:#|(\d{1,2}))?\s*(?:[x×\ufffd]\s*)?(.+?)(?:\s+[x×]\s*(\d{1,2}))?")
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


def item_name(text: str, warn: Warn, most: int = MAX_NAME) -> str:
    """Make a name fit to stand in a typed list: no separators, and no bracket left open."""
    name = text_cut_to(most, re.sub("[:;¶]", " ", text), f"the name {quoted(tidy(text))}", warn)
    return (
        name if re.fullmatch(r"(?:[^()]|\([^()]*\))*+", name) else tidy(re.sub("[()]", " ", name))
    )


def _as_the_rules_name_it(name: str) -> str:
    """A creature's attack in English, with any count last: `2 Tentacules` is `Tentacles (2)`."""
    counted = _COUNTED.fullmatch(name)
    if not counted or squash(family(counted[2])) not in languages.ATTACKS:
        return name
    english, count = in_english(counted[2], translations.ABILITIES), counted[1] or counted[3]
    if not count or squash(family(english)) not in languages.NATURAL_ATTACKS:
        return english
    return f"{family(english)} ({', '.join(filter(None, (count, detail_of(english))))})"


def _is_a_shield(weapon: Weapon) -> bool:
    return "shield" in weapon.qualities or bool(_SHIELD.search(fold(family(weapon.name))))


class Draft:
    def __init__(self, found: Found, name: str, game: str = "wfrp") -> None:
        self.found = found
        self.profile = Profile(tidy(name) or "Unnamed", game)
        if not tidy(name):
            self.warn("it has no name.")
        self.cut(MAX_NAME, one_line(name), "its name")

    def set(self, **fields: Any) -> None:
        self.profile = self.profile.but(**fields)

    def warn(self, text: str) -> None:
        self.found.warnings.append(f"{self.profile.name}: {clean(text)}")

    def cut(self, most: int, whole: Cuttable, what: str) -> Cuttable:
        """Keep at most that much, with a warning in this profile's name if there was more."""
        return cut_to(most, whole, what, self.warn)

    def item(self, text: str) -> str:
        """One item of a printed list, on one line and short enough to read."""
        return text_cut_to(_LONGEST_ITEM, text, f"the item {quoted(tidy(text))}", self.warn)

    def qualities(self, tags: list[str]) -> list[str]:
        """As many of a weapon's or a piece's qualities as are kept, each as long as a name."""
        kept = self.cut(_MOST_QUALITIES, tags, "a list of qualities")
        return [item_name(each, self.warn) for each in kept]

    def note(self, text: str) -> None:
        if text := text_cut_to(_LONGEST_NOTE, text.replace("¶", " "), "a note", self.warn):
            self._check_room(self.profile.notes)
            self.set(notes=(*self.profile.notes, text))

    def unsure(self, text: str, what: str = "") -> None:
        """Never guessed at: it stays as a note, and a warning names it."""
        named = f"{what} {quoted(tidy(text))}".strip()
        if len(self.profile.notes) < _MOST_OF_A_KIND:
            self.note(f"{what.rstrip(',')}: {text}" if what else text)
            self.warn(f"{named} is not understood, and is kept as a note.")
        else:
            self.warn(f"{named} is not understood, and is left out: there is no room for a note.")

    def count(self, value: object, what: str) -> int | None:
        """A number in a JSON file. Anything else that stands in its place is named."""
        number = count_at(value)
        if number is None and value is not None and text_at(value) not in ("", "-", "–"):
            self.unsure(text_at(value), what)
        return number

    def weapon(self, weapon: Weapon, *, first: bool = False) -> None:
        """A second of one name is kept too, under a number. `attack` uses the first."""
        weapons = self.profile.weapons
        name = _as_the_rules_name_it(item_name(weapon.name, self.warn))
        weapon = weapon.but(name=self._free_name(name, "Weapon", weapons))
        weapons = (weapon, *weapons) if first else (*weapons, weapon)
        self.set(weapons=tuple(sorted(weapons, key=_is_a_shield)))

    def piece(self, piece: Piece) -> None:
        pieces = self.profile.pieces
        name = self._free_name(piece.name, "Armour", pieces)
        points = self.cut(99, piece.points, f"the AP of {name}")
        self.set(pieces=(*pieces, piece.but(name=name, points=points)))

    def spell(self, spell: Spell) -> None:
        spells = self.profile.spells
        if spell not in spells:
            spells += (spell.but(name=self._free_name(spell.name, "Spell", spells)),)
            self.set(spells=tuple(sorted(spells, key=lambda each: each.art == "prayer")))

    def _free_name(
        self, name: str, otherwise: str, others: Sequence[Weapon | Piece | Spell]
    ) -> str:
        self._check_room(others)
        name = item_name(name, self.warn, MAX_NAME - len(f" {_MOST_OF_A_KIND}")) or otherwise
        taken = {squash(each.name) for each in others}
        names = (name if n == 1 else f"{name} {n}" for n in range(1, len(others) + 2))
        return next(each for each in names if squash(each) not in taken)

    def skill(self, name: str, total: int) -> None:
        if name := item_name(in_english(name, translations.SKILLS), self.warn):
            self._check_room(skills := self.profile.skills)
            total = self.cut(999, max(0, total), name)
            self.set(skills=with_entry(skills, name, total, keep=True))

    def trait(self, name: str, rating: int | None = None, *, talent: bool = False) -> None:
        registry, name = registry_of(self.profile.game), item_name(name, self.warn)
        if not name:
            return
        self._check_room(self.profile.traits)
        if not (known := registry.find(name)):
            name = item_name(in_english(name, translations.ABILITIES), self.warn)
            known = registry.find(name)
        if talent and known and known.kind == "trait" and registry.find(name, ("talent",)):
            details = ", ".join(filter(None, (detail_of(name), AS_A_TALENT)))
            name = item_name(f"{family(name)} ({details})", self.warn)
        self.set(traits=with_entry(self.profile.traits, name, rating, keep=True))
        if known and "reshapes" in known.overridden:
            self.profile = known(rating, detail_of(name)).reshapes(self.profile)

    def add_armour(self, location: Location, points: int) -> None:
        if points > 0:
            armour = self.profile.armour
            points = self.cut(99, armour.get(location, 0) + points, f"the AP on its {location}")
            self.set(armour={**armour, location: points})

    def _check_room(self, entries: Sized) -> None:
        if len(entries) >= _MOST_OF_A_KIND:
            raise Refusal(f"{self.profile.name} has over {_MOST_OF_A_KIND} entries of one kind")
