"""The draft in which each imported profile is gathered."""

import re
from collections.abc import Sequence, Sized
from typing import Any

from wfrp_tracker.engine.abilities.kinds import SetsSize
from wfrp_tracker.engine.abilities.registry import AS_A_TALENT
from wfrp_tracker.engine.notation.values import with_entry
from wfrp_tracker.games.registry import ruleset_of
from wfrp_tracker.importers import languages
from wfrp_tracker.importers.found import Found
from wfrp_tracker.importers.json_documents import count_at, text_at
from wfrp_tracker.importers.languages import in_english
from wfrp_tracker.importers.limits import (
    Cuttable,
    cut_to,
    excerpt,
    one_line,
    safe_name,
    text_cut_to,
)
from wfrp_tracker.model.profile import ArmourPiece, Location, Profile, Weapon
from wfrp_tracker.model.refusal import MAX_NAME, Refusal
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import clean, detail_of, family, fold, in_quotes, squash

# The most weapons, skills, notes and so on that one profile may have.
_MOST_OF_A_KIND = 300
_LONGEST_NOTE = 1000
_LONGEST_ITEM = 300
_MOST_QUALITIES = 50
# `2 Tentacles`, `8×Tentacles` or `Tentacles x2`. Foundry writes # for a count left blank.
_NAME_WITH_COUNT = re.compile(r"(?:#|(\d{1,2}))?\s*(?:[x×\ufffd]\s*)?(.+?)(?:\s+[x×]\s*(\d{1,2}))?")
_SHIELD_NAME = re.compile(r"(?:shield|buckler|schild)$|^(?:bouclier|tarcza|щит)")


def _standard_attack_name(name: str) -> str:
    """A creature's attack in English, with any count last: `2 Tentacules` is `Tentacles (2)`."""
    counted = _NAME_WITH_COUNT.fullmatch(name)
    if not counted or squash(family(counted[2])) not in languages.ATTACKS:
        return name
    english, count = in_english(counted[2], languages.ABILITIES), counted[1] or counted[3]
    if not count or squash(family(english)) not in languages.NATURAL_ATTACKS:
        return english
    return f"{family(english)} ({', '.join(filter(None, (count, detail_of(english))))})"


def _is_a_shield(weapon: Weapon) -> bool:
    return "shield" in weapon.qualities or bool(_SHIELD_NAME.search(fold(family(weapon.name))))


class Draft:
    """One profile as it is being read. Its methods keep it within the limits, and warn."""

    def __init__(self, found: Found, name: str, game: str = "wfrp") -> None:
        self.found = found
        self.profile = Profile(excerpt(name) or "Unnamed", game)
        if not excerpt(name):
            self.warn("it has no name.")
        self.cut(MAX_NAME, one_line(name), "its name")

    def set(self, **fields: Any) -> None:
        self.profile = self.profile.but(**fields)

    def warn(self, text: str) -> None:
        self.found.warnings.append(f"{self.profile.name}: {clean(text)}")

    def cut(self, most: int, whole: Cuttable, what: str) -> Cuttable:
        """Keep at most `most` of a value, and warn in this profile's name if there was more."""
        return cut_to(most, whole, what, self.warn)

    def cut_item(self, text: str) -> str:
        """Put one item of a printed list on one line, and cut it short if it is very long."""
        return text_cut_to(_LONGEST_ITEM, text, f"the item {in_quotes(excerpt(text))}", self.warn)

    def cut_qualities(self, tags: list[str]) -> list[str]:
        """Cut a weapon's or a piece's qualities down to those that fit, each made a safe name."""
        kept = self.cut(_MOST_QUALITIES, tags, "a list of qualities")
        return [safe_name(tag, self.warn) for tag in kept]

    def add_note(self, text: str) -> None:
        if text := text_cut_to(_LONGEST_NOTE, text.replace("¶", " "), "a note", self.warn):
            self._check_room(self.profile.notes)
            self.set(notes=(*self.profile.notes, text))

    def not_understood(self, text: str, what: str = "") -> None:
        """Keep text that is not understood as a note, and warn. `what` says where it stood."""
        named = f"{what} {in_quotes(excerpt(text))}".strip()
        if len(self.profile.notes) < _MOST_OF_A_KIND:
            self.add_note(f"{what.rstrip(',')}: {text}" if what else text)
            self.warn(f"{named} is not understood, and is kept as a note.")
        else:
            self.warn(f"{named} is not understood, and is left out: there is no room for a note.")

    def read_count(self, value: object, what: str) -> int | None:
        """Read a JSON value as a number from 0 up. Any other text is kept as a note."""
        number = count_at(value)
        if number is None and value is not None and text_at(value) not in ("", "-", "–"):
            self.not_understood(text_at(value), what)
        return number

    def add_weapon(self, weapon: Weapon, *, first: bool = False) -> None:
        """Add a weapon, numbered if its name is taken.

        The first is the default, so shields go last.
        """
        weapons = self.profile.weapons
        name = _standard_attack_name(safe_name(weapon.name, self.warn))
        weapon = weapon.but(name=self._unique_name(name, "Weapon", weapons))
        weapons = (weapon, *weapons) if first else (*weapons, weapon)
        self.set(weapons=tuple(sorted(weapons, key=_is_a_shield)))

    def add_piece(self, piece: ArmourPiece) -> None:
        pieces = self.profile.pieces
        name = self._unique_name(piece.name, "Armour", pieces)
        points = self.cut(99, piece.points, f"the AP of {name}")
        self.set(pieces=(*pieces, piece.but(name=name, points=points)))

    def add_spell(self, spell: Spell) -> None:
        """Add a spell or prayer, unless it is there already. Prayers go last."""
        spells = self.profile.spells
        if spell not in spells:
            spells += (spell.but(name=self._unique_name(spell.name, "Spell", spells)),)
            self.set(spells=tuple(sorted(spells, key=lambda known: known.art == "prayer")))

    def _unique_name(
        self, name: str, default: str, others: Sequence[Weapon | ArmourPiece | Spell]
    ) -> str:
        """The name, with a number after it if one of the `others` has it: `Dagger 2`."""
        self._check_room(others)
        name = safe_name(name, self.warn, MAX_NAME - len(f" {_MOST_OF_A_KIND}")) or default
        taken = {squash(other.name) for other in others}
        names = (name if n == 1 else f"{name} {n}" for n in range(1, len(others) + 2))
        return next(candidate for candidate in names if squash(candidate) not in taken)

    def add_skill(self, name: str, total: int) -> None:
        if name := safe_name(in_english(name, languages.SKILLS), self.warn):
            self._check_room(skills := self.profile.skills)
            total = self.cut(999, max(0, total), name)
            self.set(skills=with_entry(skills, name, total, keep=True))

    def add_trait(self, name: str, rating: int | None = None, *, talent: bool = False) -> None:
        """Add a trait or talent, under its English name if the rules know no other.

        `talent` says that it was listed as one, which matters where a trait has the same name.
        """
        registry, name = ruleset_of(self.profile.game).abilities, safe_name(name, self.warn)
        if not name:
            return
        self._check_room(self.profile.traits)
        if not (known := registry.find(name)):
            name = safe_name(in_english(name, languages.ABILITIES), self.warn)
            known = registry.find(name)
        if talent and known and known.kind == "trait" and registry.find(name, ("talent",)):
            details = ", ".join(filter(None, (detail_of(name), AS_A_TALENT)))
            name = safe_name(f"{family(name)} ({details})", self.warn)
        self.set(traits=with_entry(self.profile.traits, name, rating, keep=True))
        if known and issubclass(known, SetsSize):
            self.profile = known(rating, detail_of(name)).resized(self.profile)

    def add_armour(self, location: Location, points: int) -> None:
        if points > 0:
            armour = self.profile.armour
            points = self.cut(99, armour.get(location, 0) + points, f"the AP on its {location}")
            self.set(armour={**armour, location: points})

    def _check_room(self, entries: Sized) -> None:
        if len(entries) >= _MOST_OF_A_KIND:
            raise Refusal(f"{self.profile.name} has over {_MOST_OF_A_KIND} entries of one kind")
