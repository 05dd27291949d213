"""What WFRP's abilities are built from: base classes, the Tests that they call for, and groups."""

import re

from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.kinds import WeaponTrait
from wfrp_tracker.engine.abilities.stats import has
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.combat.d100 import Result, difficulty_modifier
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules.free_attacks import FreeAttacks
from wfrp_tracker.games.wfrp.rules.injury import Unliving
from wfrp_tracker.games.wfrp.rules.skill_tests import roll_forced_test, target_for
from wfrp_tracker.model.encounter import Combatant, kind_of
from wfrp_tracker.model.text import family, is_plural_of, squash

# Names for a group that everybody is in, as in `Hatred (Everything)`.
_EVERYONE = ("all", "everyone", "everything")


class Talent(Ability):
    """A talent with levels. Each adds 1 SL to a passed Test that the book lists under "Tests"."""

    rated = True

    def is_one_of_its_tests(self, test: Test) -> bool:
        """Whether the book lists that Test for it. By default, only one that it calls for is."""
        return test.about == self.name

    @on
    def adds_sl_to_its_tests(self, test: Test) -> None:
        if self.is_one_of_its_tests(test):
            test.add_sl(self, self.level, if_passed=True)


class NaturalWeapon(WeaponTrait):
    """A part of a creature's body that gives it a free attack. Its Damage has SB in it."""

    is_natural = True
    # The free attack's cost in Advantage, and how many it gives in a round.
    cost = times_a_round = 1

    @on
    def gives_a_free_attack(self, free: FreeAttacks) -> None:
        doubt = self.why_not_free(free.scene, free.attack)
        free.grant(self, self.cost, doubt, self.times_a_round)

    def why_not_free(self, scene: Scene, attack: Attack) -> str:
        """A sentence that says what speaks against the free attack. Empty if nothing does."""
        return ""


# Tests that an ability calls for


def _roll_test(
    scene: Scene, cause: Ability, who: str, skill: str, difficulty: str = "", about: str = ""
) -> Result | None:
    """Roll a Test that the ability `cause` calls for. Return None if it could not be made."""
    modifiers = difficulty_modifier(difficulty) if difficulty else ()
    target = target_for(scene, who, skill, modifiers, about=about or cause.name)
    return roll_forced_test(scene, target, cause.name)


def passes(scene: Scene, cause: Ability, who: str, skill: str, by_sl: int | None = None) -> bool:
    """Roll a Test that `cause` calls for, and say whether it passed, `by_sl` or more if given.

    A Test that cannot be made, for want of a number, neither passes nor `fails`.
    """
    result = _roll_test(scene, cause, who, skill)
    return bool(result and result.success and (by_sl is None or result.sl >= by_sl))


def fails(
    scene: Scene, cause: Ability, who: str, skill: str, difficulty: str, about: str = ""
) -> bool:
    """Roll a Test that `cause` calls for, and say whether it was made and failed."""
    result = _roll_test(scene, cause, who, skill, difficulty, about)
    return bool(result and not result.success)


def roll_one_plus_sl(scene: Scene, cause: Ability, who: str, skill: str, about: str = "") -> int:
    """Roll a Test that `cause` calls for, and return 1 + SL if it passes, or else 0."""
    result = _roll_test(scene, cause, who, skill, about=about)
    return 1 + max(0, result.sl) if result and result.success else 0


# What kind of creature someone is


def is_living(scene: Scene, handle: str) -> bool:
    return not has(scene, handle, Unliving)


def has_training(creature: Combatant, training: str) -> bool:
    """Whether the creature has that training, such as `war` in `Trained (War)`."""
    names = map(squash, creature.profile.traits)
    return any(name.startswith("trained") and training in name for name in names)


def names_in(detail: str) -> list[str]:
    """The names that an ability's detail lists: `Elves and Orcs` gives `elves` and `orcs`."""
    return [squash(each) for each in re.split(r"(?i),|&|\band\b|\bor\b", detail) if squash(each)]


def belongs_to(combatant: Combatant, group: str) -> bool:
    """Whether the group, singular or plural, is the combatant's name, a word of it, or a trait."""
    stem = kind_of(combatant)
    names = (stem, *stem.split(), combatant.profile.name, *map(family, combatant.profile.traits))
    return group in _EVERYONE or any(
        squash(name) == group or is_plural_of(name, group) or is_plural_of(group, name)
        for name in names
    )
