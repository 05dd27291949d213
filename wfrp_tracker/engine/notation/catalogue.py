"""The catalogue of ordinary gear: what a name such as `crossbow with 10 bolts` stands for.

Its figures are copied into a profile, so that no save depends on the catalogue.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wfrp_tracker.engine.notation.values import checked_name, titled
from wfrp_tracker.engine.notation.weapons import MELEE_GROUPS, read_piece, read_weapon
from wfrp_tracker.model.profile import ArmourPiece, Gear, Profile, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import detail_of, family, in_quotes, singular, split_list, squash
from wfrp_tracker.model.vocabulary import number_in

# Words before a name that say nothing of its figures.
_IDLE_WORDS = re.compile(r"(?i)^(?:(?:an?|the|some|pair of|quality|silvered|fine)\s+)+")
# `2 daggers`, `2x dagger`, `daggers x2` or `daggers (2)`.
_COUNTED = re.compile(r"(?i)([0-9]{1,9})\s*[x×]?\s+(.+)|(.+?)\s*(?:[x×] ?|\()([0-9]{1,9})\)?")
# `bow with 10 arrows`, `bow and 10 arrows` or `bow (10 arrows)`.
_WITH_AMMUNITION = re.compile(r"(?i)(.+?)\s*(?:\b(?:with|and|avec|et|mit|und)\s+|\()(.+?)\)?")


class Ammunition(NamedTuple):
    """What one kind of ammunition does to the weapon that shoots it."""

    name: str
    # The name of the ordinary ammunition of the weapons that it fits.
    fits: str
    damage: int
    # The qualities that it gives. A rating is added to the weapon's own.
    qualities: dict[str, int | None]

    def loaded_in(self, weapon: Weapon) -> Weapon:
        own = weapon.qualities
        added = {key: by and (own.get(key) or 0) + by for key, by in self.qualities.items()}
        return weapon.but(damage=(weapon.damage or 0) + self.damage, qualities=own | added)


class Entry(NamedTuple):
    """One line of the catalogue. Each kind of line fills in its own fields."""

    # The first of its names, which its synonyms share.
    name: str
    weapon: Weapon | None = None
    # The name of that weapon's ordinary ammunition.
    takes: str = ""
    ammunition: Ammunition | None = None
    piece: ArmourPiece | None = None
    # The names of the pieces of a set.
    parts: tuple[str, ...] = ()


def _read_entry(name: str, text: str) -> Entry:
    """Read what follows a line's `=`."""
    kind, _, figures = text.strip().partition(" ")
    if kind == "weapon":
        figures, _, takes = figures.partition(" with ")
        weapon = read_weapon(f"{name}:{figures}")
        if weapon.damage is None:
            raise Refusal("A weapon needs its Damage.")
        return Entry(name, weapon, takes.strip())
    if kind == "ammunition":
        figures, _, fits = figures.partition(" for ")
        damage, *tags = figures.split(":")
        changes = [re.fullmatch(r"\s*([a-z]+)([+-][0-9]{1,3})?\s*", tag) for tag in tags]
        if not (re.fullmatch(r"\s*[+-][0-9]{1,2}\s*", damage) and all(changes)):
            raise Refusal(f"Ammunition is such as +1:range+50:impale, not {in_quotes(figures)}.")
        qualities = {each[1]: int(each[2]) if each[2] else None for each in changes if each}
        return Entry(
            name, ammunition=Ammunition(name, fits.strip() or name, int(damage), qualities)
        )
    if kind == "armour":
        return Entry(name, piece=read_piece(f"{name}:{figures}"))
    if kind == "set" and figures.strip():
        return Entry(name, parts=tuple(split_list(figures)))
    raise Refusal(
        "After its names and “=” comes weapon, ammunition, armour or set, and its figures."
    )


class Catalogue:
    """A game's gear by name. Of two lines with one name, the later wins."""

    def __init__(self, *texts: str) -> None:
        # By each squashed name: that name as it is spelt, and its entry.
        self._entries: dict[str, tuple[str, Entry]] = {}
        # A message for each line that could not be read.
        self.faults: list[str] = []
        for text in texts:
            for number, line in enumerate(text.splitlines(), 1):
                if line.strip() and not line.lstrip().startswith("#"):
                    try:
                        self._add(" ".join(line.split()))
                    except Refusal as fault:
                        self.faults.append(
                            f"line {number}, {in_quotes(line.split('=')[0].strip())}: {fault}"
                        )

    def _add(self, line: str) -> None:
        before, _, figures = line.partition("=")
        names = [checked_name(name.strip(), "Its name") for name in before.strip("; ").split(";")]
        entry = _read_entry(names[0], figures)
        self._entries |= {squash(name): (name, entry) for name in names}

    @property
    def names(self) -> list[str]:
        """The first name of each entry."""
        return list(dict.fromkeys(entry.name for _, entry in self._entries.values()))

    def _find(self, name: str) -> tuple[str, Entry] | None:
        """The entry of that whole name, in the singular or the plural, and how it is spelt."""
        for key in (squash(name), squash(singular(name)), f"{squash(name)}s"):
            if key in self._entries:
                return self._entries[key]
        # An entry that also answers to “NAME (Any)” takes any brackets, and goes by what they say.
        outside = self._entries.get(squash(family(name))) if detail_of(name) else None
        if outside and squash(f"{outside[1].name} (Any)") in self._entries:
            return titled(checked_name(detail_of(name))), outside[1]
        return None

    def first_name_of(self, name: str) -> str:
        """The name that a synonym stands for, such as Hand Weapon for a sword; or else itself."""
        found = self._find(name)
        return found[1].name if found else name

    def _ammunition(self, name: str) -> Ammunition | None:
        found = self._find(name) if name else None
        return found[1].ammunition if found else None

    def _weapon(self, name: str, entry: Entry, ammunition: Ammunition | None = None) -> Weapon:
        """The entry's weapon under that name, loaded with that ammunition or else its ordinary."""
        assert entry.weapon
        ammunition = ammunition or self._ammunition(entry.takes)
        return (ammunition.loaded_in(entry.weapon) if ammunition else entry.weapon).but(name=name)

    def filled_in(self, weapon: Weapon) -> Weapon:
        """A weapon with what its name says of it.

        With no Damage it gains all of its figures. With one, only that it is shot, and its range.
        """
        found = self._find(weapon.name)
        if not (found and found[1].weapon):
            return weapon
        known = self._weapon(weapon.name, found[1])
        if weapon.damage is None:
            return known.but(
                group=weapon.group or known.group,
                qualities=known.qualities | weapon.qualities,
                skill=weapon.skill,
                ammunition=weapon.ammunition,
            )
        if not known.ranged or weapon.group in MELEE_GROUPS:
            return weapon
        reach = {key: n for key, n in known.qualities.items() if key in ("range", "throw")}
        has_a_range = not {"range", "throw"}.isdisjoint(weapon.qualities)
        return weapon.but(ranged=True, qualities=weapon.qualities | ({} if has_a_range else reach))

    def gear_in(self, text: str, carried: Sequence[Weapon] = ()) -> Gear:
        """All that a list names. Loose ammunition goes in any weapon `carried` that it fits."""
        gear = Gear()
        for item in split_list(text, ",;"):
            named = self._item(re.split(r"(?i)\s+or\s+", item)[0], (*gear.weapons, *carried))
            gear = gear.plus(named or Gear(unknown=(item,)))
        return gear

    def _item(self, text: str, carried: Sequence[Weapon]) -> Gear | None:
        """What one item of a list stands for, or None if any of it is not known."""
        name, count = _name_and_count(text)
        if found := self._find(name):
            return self._gear_of(*found, count, carried)
        if joined := _WITH_AMMUNITION.fullmatch(text.strip()):
            first = self._item(joined[1], ())
            second = first and self._loading(first.weapons, joined[2])
            if first and second:
                return second
            # “Sword and shield” is two things, but “hammer and nails” is no weapon.
            second = None if "(" in text else self._item(joined[2], carried)
            return first.plus(second) if first and second else None
        return None

    def _loading(self, weapons: Sequence[Weapon], text: str) -> Gear | None:
        """A weapon with the ammunition that is named after it. Any weapon takes “10 shots”."""
        name, count = _name_and_count(text)
        found = self._find(weapons[0].name) if weapons else None
        ammunition = self._ammunition(name)
        if not (found and found[1].takes and ammunition):
            return None
        if squash(singular(name)) == "shot":
            ammunition = self._ammunition(found[1].takes) or ammunition
        gear = self._loose(ammunition, count, weapons)
        return gear if gear.weapons else None

    def _gear_of(self, name: str, entry: Entry, count: int, carried: Sequence[Weapon]) -> Gear:
        if entry.ammunition:
            return self._loose(entry.ammunition, count, carried)
        if entry.piece:
            return Gear(pieces=(entry.piece.but(name=name),))
        if entry.parts:
            parts = filter(None, map(self._find, entry.parts))
            return Gear(pieces=tuple(part.piece for _, part in parts if part.piece))
        weapon = self._weapon(name, entry)
        if count and "thrown" in weapon.qualities:
            return Gear((weapon.but(qualities=weapon.qualities | {"clip": count}),))
        if count and "throw" in weapon.qualities:
            counter = entry.name.lower()
            return Gear((weapon.but(ammunition=counter),), counts={counter: count})
        return Gear((weapon,))

    def _loose(self, ammunition: Ammunition, count: int, carried: Iterable[Weapon]) -> Gear:
        """So much ammunition, and each weapon that it fits as that is when loaded with it."""
        counter, loaded = ammunition.name.lower(), []
        for weapon in carried:
            found = self._find(weapon.name)
            if found and squash(found[1].takes) == squash(ammunition.fits):
                as_listed = self._weapon(weapon.name, found[1], self._ammunition(weapon.ammunition))
                # A weapon whose figures the GM typed keeps them.
                if weapon.but(ammunition="") == as_listed:
                    weapon = self._weapon(weapon.name, found[1], ammunition)
                loaded.append(weapon.but(ammunition=counter) if count else weapon)
        return Gear(tuple(loaded), counts={counter: count} if count else {})


def _name_and_count(text: str) -> tuple[str, int]:
    """Part a count from a name. With none, the count is 0."""
    name = _IDLE_WORDS.sub("", text.strip())
    if counted := _COUNTED.fullmatch(name):
        count = number_in(counted[1] or counted[4], "A count")
        return _IDLE_WORDS.sub("", counted[2] or counted[3]), count
    return name, 0


def equipped(profile: Profile, gear: Gear) -> Profile:
    """The profile with those weapons and pieces, each in place of any of its name.

    The first weapon is the one in hand, so a new one goes ahead of any worse one of its kind.
    """
    weapons = list(profile.weapons)
    for new in gear.weapons:
        names = [squash(weapon.name) for weapon in weapons]
        if squash(new.name) in names:
            weapons[names.index(squash(new.name))] = new
            continue
        worse = (
            index
            for index, old in enumerate(weapons)
            if old.ranged == new.ranged and _worth(profile, old) < _worth(profile, new)
        )
        weapons.insert(next(worse, len(weapons)), new)
    pieces = {squash(piece.name): piece for piece in (*profile.pieces, *gear.pieces)}
    return profile.but(weapons=tuple(weapons), pieces=tuple(pieces.values()))


def _worth(profile: Profile, weapon: Weapon) -> tuple[bool, float]:
    """What ranks a weapon: not being a shield or a bomb, and then its average Damage."""
    strength = (profile.bonus("s") or 3) if weapon.plus_sb else 0
    damage = (weapon.damage or 0) + strength + weapon.dice * (weapon.sides + 1) / 2
    return weapon.qualities.keys().isdisjoint(("shield", "thrown", "throw")), damage
