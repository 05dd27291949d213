"""A game's abilities by kind and name, since Fast is a trait and also a quality."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import TypeVar

from wfrp_tracker.engine.abilities.ability import Ability, AttackWord, Kind, State
from wfrp_tracker.engine.abilities.kinds import Innate, LentByARow, Stance
from wfrp_tracker.engine.abilities.stat_changes import ListOfChanges, parse_changes
from wfrp_tracker.model.profile import Profile, Weapon
from wfrp_tracker.model.text import detail_of, family, squash

A = TypeVar("A", bound=type[Ability])
K = TypeVar("K", bound=Ability)
# A creature may have a quality on all its attacks, and a weapon may carry a trait such as Venom.
PROFILE_KINDS: tuple[Kind, ...] = ("trait", "talent", "quality")
WEAPON_KINDS: tuple[Kind, ...] = ("quality", "trait", "talent")
# The last of its details, to tell a talent from the trait of the same name.
AS_A_TALENT = "talent"
_NO_PART_OF_A_NAME = re.compile(r"x?[0-9]+$|[!/]")


class Registry:
    """`dice` are any more, with their sides, that a line of this game may set off."""

    def __init__(self, dice: Mapping[str, int], *, armour_adds_up: bool = True) -> None:
        self._dice = dice
        # Whether all the armour on a location counts, or only the best of it.
        self.armour_adds_up = armour_adds_up
        self._entries: dict[tuple[Kind, str], type[Ability]] = {}
        # By the mark that says that a combatant has taken one.
        self.stances: dict[str, type[Stance]] = {}
        self._innate: list[type[Innate]] = []

    def entry(self, kind: Kind, name: str, about: str, *also: str) -> Callable[[A], A]:
        """`about` is its one line of help. It answers to the names in `also` too."""

        def register(ability: A) -> A:
            ability.kind, ability.name, ability.about = kind, name, about
            self._entries |= {(kind, _key(each)): ability for each in (name, *also)}
            if issubclass(ability, Stance):
                self.stances[name] = ability
            if issubclass(ability, Innate):
                self._innate.append(ability)
            return ability

        return register

    def add_changes(
        self, kind: Kind, name: str, about: str, changes: str = "", state: State = "applied"
    ) -> None:
        """An ability with no logic. If it is `included`, a printed profile has its changes."""
        fields = {"changes": parse_changes(changes), "state": state}
        self.entry(kind, name, about)(type(name, (ListOfChanges,), fields))

    def add_by_name(self, kind: Kind, state: State, about: str, names: str) -> None:
        """Abilities that the tracker does nothing with. Semicolons part their names."""
        for name in names.split("; "):
            fields = {"state": state, "several": True}
            self.entry(kind, name, about)(type(name, (Ability,), fields))

    def innate_to(self, thing: Profile | Weapon) -> list[Ability]:
        return [each() for each in self._innate if each.comes_with(thing)]

    def find(self, name: str, kinds: tuple[Kind, ...] = PROFILE_KINDS) -> type[Ability] | None:
        key, kinds = _key(name), ("talent",) if name.endswith(f"{AS_A_TALENT})") else kinds
        return next(filter(None, (self._entries.get((kind, key)) for kind in kinds)), None)

    def create(
        self, name: str, rating: int | None, kinds: tuple[Kind, ...], *, lent: bool = False
    ) -> Ability | None:
        """None if it is not known. A multiplier may stand in its name: `Unnatural Toughness x2`."""
        if (known := self.find(name, kinds)) is None:
            return None
        if rating is None and (written := re.search(r"([0-9]{1,2})\+?\)?$", name)):
            rating = int(written[1])
        return known(rating, detail_of(name).removesuffix(AS_A_TALENT).rstrip(", "), lent=lent)

    def of_kind(self, kind: type[K]) -> list[type[K]]:
        """Every ability that has that tag, or is of that kind."""
        return [each for each in self if issubclass(each, kind)]

    def __iter__(self) -> Iterator[type[Ability]]:
        return iter(dict.fromkeys(self._entries.values()))

    @cached_property
    def dice(self) -> dict[str, int]:
        return {name: sides for each in self for name, sides in each.dice.items()} | {**self._dice}

    @cached_property
    def implied_stances(self) -> dict[str, str]:
        return {c.comes_with_holding: m for m, c in self.stances.items() if c.comes_with_holding}

    @cached_property
    def by_row_word(self) -> dict[str, type[Ability]]:
        return {each.row_word: each for each in self.of_kind(LentByARow)}

    @cached_property
    def by_attack_word(self) -> dict[str, type[Ability]]:
        return {word: each for each in self for word in each.words}

    @cached_property
    def words(self) -> dict[str, AttackWord]:
        return {word: about for each in self for word, about in each.words.items()}


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return _NO_PART_OF_A_NAME.sub("", squash(family(name)))
