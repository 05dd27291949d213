"""The kinds of ability that both games have: weapons, stances, actions and so on."""

from collections.abc import Callable
from dataclasses import field
from typing import ClassVar, Literal, NamedTuple

from wfrp_tracker.engine.abilities.ability import Ability, Question, on
from wfrp_tracker.engine.abilities.stat_changes import GainingOrLosing, ListOfChanges, parse_changes
from wfrp_tracker.engine.choice import AbilityChoice
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did, Terms
from wfrp_tracker.model.profile import Profile, Weapon

# Whom an action is used on: its owner, one other, or any number of others.
UsedOn = Literal["self", "one", "many"]
# When the forecast uses an ability: `first` in a turn, as the `action`, as an attack's `word`, or
# afterwards for `free`. If empty, never.
WhenPlayed = Literal["", "first", "action", "word", "free"]


# Abilities that come with a profile or a weapon


class Innate(Ability):
    """An ability that some profiles or weapons have without saying so, as the Large have Stomp."""

    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        """Whether that profile or weapon has this ability without listing it."""
        raise NotImplementedError


class SetsSize(Ability):
    """A trait or talent that gives its owner a Size."""

    state = "included"

    def resized(self, profile: Profile) -> Profile:
        """The profile with the Size that this ability gives."""
        raise NotImplementedError


class WeaponTrait(Ability):
    """A trait that is itself a weapon, such as Bite. Its rating is its Damage."""

    # Whether it is part of its owner's body, and so cannot be dropped or broken.
    is_natural: ClassVar[bool] = False
    # Whether it is never in hand, and is used only when it is named, as Breath is.
    is_special: ClassVar[bool] = False

    def weapon(self, bonus: Callable[[str], int | None]) -> Weapon:
        """The weapon, given a way to look up its owner's characteristic bonuses."""
        return Weapon(self.name, self.rating)


class ThickHide(ListOfChanges):
    """A trait that gives its rating in AP everywhere. A printed profile has them in its AP."""

    state, changes = "included", parse_changes("ap+1")

    def comes_and_goes_with_it(self, gaining: GainingOrLosing) -> None:
        if self.rating:
            super().comes_and_goes_with_it(gaining)


# Stances


class Badges(Question):
    """The words to show on a combatant's row, for whatever has a hold on them just now."""

    owner: Combatant
    words: list[str] = field(default_factory=list)


class Stance(Ability):
    """Something taken on for a while, such as aiming. It is kept as a mark of its name."""

    # The Condition or counter that brings the stance for as long as it is held, if any does.
    comes_with_holding: ClassVar[str] = ""
    # Whether it ends as its owner's next turn comes.
    ends_as_the_turn_comes: ClassVar[bool] = False
    # Whether its owner loses their turn while they are in it.
    costs_the_turn: ClassVar[bool] = False

    @on
    def shows_on_the_row(self, badges: Badges) -> None:
        if not self.comes_with_holding:
            badges.words.append(self.name)


def take_stance(scene: Scene, owner: str, stance: type[Stance], level: int = 1) -> None:
    """Put a combatant in a stance, and log it."""
    scene.mark(owner, stance.name, level)
    scene.emit(Did(owner, "stance", thing=stance.name))


class LentByARow(Ability):
    """A trait that a row of a table can give for a while."""

    # The word by which a row gives it.
    row_word: ClassVar[str]


# Abilities that their owner chooses to use


class Voluntary(Ability):
    """An ability that waits to be chosen, from the turn bar or by the forecast."""

    # When in a turn the forecast uses it.
    played: ClassVar[WhenPlayed] = ""
    # How many Tests its owner makes in using it.
    tests_of_its_own: ClassVar[int] = 1

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        """The ways in which its owner may use it just now, besides any free attack."""
        return []


class Use(NamedTuple):
    """One use of an ability as an action."""

    scene: Scene
    # The handle of the ability's owner.
    who: str
    targets: tuple[str, ...] = ()
    # Which of the ability's `ways` was asked for.
    way: str = ""
    # What the GM adds to its Test.
    modifiers: Terms = ()


class Usable(Voluntary):
    """An ability that is an action, for the verb `use`. Its name works as a verb too."""

    used_on: ClassVar[UsedOn] = "self"
    # The words that choose among its ways of being used, if it has several.
    ways: ClassVar[tuple[str, ...]] = ()
    # Whether it starts with a die.
    rolls = True
    # What it costs, as the turn bar shows it after the name.
    cost = ""

    def use(self, use: Use) -> None:
        """Do what the ability does. Its cost has been paid, and its use logged."""

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        """A sentence that says why the ability cannot be used just now, or "" if it can."""
        return ""

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        foe = ""
        if self.used_on == "one":
            if not (target and target.is_enemy_of(owner)):
                return []
            foe = target.handle
        if self.why_not(scene, owner.handle, foe):
            return []
        return [AbilityChoice(f"{self.name} {self.cost}".strip(), on=foe, rolls=self.rolls)]

    def line(self, scene: Scene, owner: str) -> str:
        """The line that the GM would type to use the ability."""
        return f"use {scene.encounter.word_for(owner)} {self.name.lower()}"
