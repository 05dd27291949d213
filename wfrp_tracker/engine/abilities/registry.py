"""A game's abilities by kind and name, since Fast is a trait and also a quality."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

from wfrp_tracker.engine.abilities.ability import Ability, AttackWord, Kind, State
from wfrp_tracker.engine.abilities.kinds import Innate, LentByARow, Stance
from wfrp_tracker.engine.abilities.stat_changes import ListOfChanges, parse_changes
from wfrp_tracker.model.profile import Profile, Weapon
from wfrp_tracker.model.text import detail_of, family, squash

A = TypeVar("A", bound=type[Ability])
K = TypeVar("K", bound=Ability)
# The kinds in which to look for a name, in order. A creature may have a quality on all its attacks,
# and a weapon may carry a trait such as Venom.
PROFILE_KINDS: tuple[Kind, ...] = ("trait", "talent", "quality")
WEAPON_KINDS: tuple[Kind, ...] = ("quality", "trait", "talent")
# The detail that ends a talent's name if a trait has the same one: `Hardy (talent)`.
AS_A_TALENT = "talent"
# A rating or a multiplier at the end, and punctuation that may be left out.
_NO_PART_OF_A_NAME = re.compile(r"x?[0-9]+$|[!/]")


class Registry:
    """All the abilities of one game, and the dice and attack words that they bring."""

    def __init__(
        self,
        dice: Mapping[str, int],
        *,
        armour_adds_up: bool = True,
        after_damage: Callable[[Weapon, int, Profile], Weapon] = lambda weapon, *_: weapon,
    ) -> None:
        """Start with no abilities. `dice` are the sides of the game's own dice, by name."""
        self._dice = dice
        # Whether all the armour on a location counts, or only the best of it.
        self.armour_adds_up = armour_adds_up
        # Gives a weapon as so many points of damage leave it, in that owner's hands.
        self.after_damage = after_damage
        self._entries: dict[tuple[Kind, str], type[Ability]] = {}
        # By the mark that says that a combatant has taken one.
        self.stances: dict[str, type[Stance]] = {}
        self._innate: list[type[Innate]] = []

    def entry(self, kind: Kind, name: str, about: str, *also: str) -> Callable[[A], A]:
        """A class decorator that registers an ability.

        `about` is its one line of help, and `also` are other names that it answers to.
        """

        def register(ability: A) -> A:
            ability.kind, ability.name, ability.about = kind, name, about
            self._entries |= {(kind, _key(alias)): ability for alias in (name, *also)}
            if issubclass(ability, Stance):
                self.stances[name] = ability
            if issubclass(ability, Innate):
                self._innate.append(ability)
            return ability

        return register

    def add_changes(
        self, kind: Kind, name: str, about: str, changes: str = "", state: State = "applied"
    ) -> None:
        """Register an ability that is only a list of changes, such as `ag+10 m+1`.

        If its state is `included`, a printed profile's numbers have those changes in them already.
        """
        fields = {"changes": parse_changes(changes), "state": state}
        self.entry(kind, name, about)(type(name, (ListOfChanges,), fields))

    def add_by_name(self, kind: Kind, state: State, about: str, names: str) -> None:
        """Register abilities that the tracker knows but does not apply. Semicolons part `names`."""
        for name in names.split("; "):
            fields = {"state": state, "several": True}
            self.entry(kind, name, about)(type(name, (Ability,), fields))

    def innate_to(self, thing: Profile | Weapon) -> list[Ability]:
        """The abilities that a profile or a weapon has without listing them."""
        return [ability() for ability in self._innate if ability.comes_with(thing)]

    def find(self, name: str, kinds: tuple[Kind, ...] = PROFILE_KINDS) -> type[Ability] | None:
        """The class of the ability with that name, from the first of the `kinds` that has one."""
        if name.endswith(f"{AS_A_TALENT})"):
            kinds = ("talent",)
        key = _key(name)
        for kind in kinds:
            if ability := self._entries.get((kind, key)):
                return ability
        return None

    def create(
        self, name: str, rating: int | None, kinds: tuple[Kind, ...], *, lent: bool = False
    ) -> Ability | None:
        """Make the ability that a profile or a weapon lists, or return None if it is not known.

        With no `rating`, a number at the end of the name serves: `Unnatural Toughness x2`.
        """
        if (known := self.find(name, kinds)) is None:
            return None
        if rating is None and (written := re.search(r"([0-9]{1,2})\+?\)?$", name)):
            rating = int(written[1])
        return known(rating, detail_of(name).removesuffix(AS_A_TALENT).rstrip(", "), lent=lent)

    def of_kind(self, kind: type[K]) -> list[type[K]]:
        """Every ability that has that tag, or is of that kind."""
        return [ability for ability in self if issubclass(ability, kind)]

    def __iter__(self) -> Iterator[type[Ability]]:
        return iter(dict.fromkeys(self._entries.values()))

    @cached_property
    def dice(self) -> dict[str, int]:
        """The sides of every die that the game or an ability may roll, by the die's name."""
        of_abilities = {name: sides for ability in self for name, sides in ability.dice.items()}
        return {**of_abilities, **self._dice}

    @cached_property
    def implied_stances(self) -> dict[str, str]:
        """The mark of each stance that a Condition or counter brings, by that one's name."""
        return {
            stance.comes_with_holding: mark
            for mark, stance in self.stances.items()
            if stance.comes_with_holding
        }

    @cached_property
    def by_row_word(self) -> dict[str, type[Ability]]:
        """The traits that a table's row can lend, by the tag that lends each."""
        return {trait.row_word: trait for trait in self.of_kind(LentByARow)}

    @cached_property
    def by_attack_word(self) -> dict[str, type[Ability]]:
        """The ability that brings each attack word, by the word."""
        return {word: ability for ability in self for word in ability.words}

    @cached_property
    def words(self) -> dict[str, AttackWord]:
        """Every attack word that the abilities bring."""
        return {word: about for ability in self for word, about in ability.words.items()}


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    """An ability's name without its detail, rating, case or spacing."""
    return _NO_PART_OF_A_NAME.sub("", squash(family(name)))


def without_duplicates(abilities: Iterable[Ability]) -> tuple[Ability, ...]:
    """The best of each ability, sorted by name so that their given order never matters.

    Every effect counts, and so does an ability that may be had with `several` details.
    """
    best: dict[object, Ability] = {}
    for ability in sorted(abilities, key=_by_name_then_merit):
        always_counts = ability.kind == "effect" or (ability.lent and ability.state == "included")
        if always_counts:
            best[ability] = ability
        else:
            best[ability.name, ability.kind, ability.several and ability.detail] = ability
    return tuple(best.values())


def _by_name_then_merit(ability: Ability) -> tuple[str, int, bool, str, Sequence[object]]:
    """A sort key that puts the best of the abilities of one name last."""
    rating = ability.rating or 0
    merit = -(rating or 99) if ability.rated_as_a_roll else rating
    changes = ability.changes if isinstance(ability, ListOfChanges) else ()
    return ability.name, merit, ability.lent, ability.detail, changes
