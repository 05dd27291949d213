"""The kinds of ability that recur, and the questions that several of them ask."""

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
from wfrp_tracker.games.wfrp.rules.skill_tests import called_for, target_for
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.text import family, is_plural_of, squash, stem_and_number

_EVERYONE = ("all", "everyone", "everything")


class Talent(Ability):
    """A passed Test that it `lists` gains 1 SL a level."""

    rated = True

    def lists(self, test: Test) -> bool:
        return test.about == self.name

    @on
    def adds_sl_to_its_tests(self, test: Test) -> None:
        if self.lists(test):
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


def _set_off(
    scene: Scene, cause: Ability, who: str, skill: str, difficulty: str = "", about: str = ""
) -> Result | None:
    modifiers = difficulty_modifier(difficulty) if difficulty else ()
    target = target_for(scene, who, skill, modifiers, about=about or cause.name)
    return called_for(scene, target, cause.name)


def passes(scene: Scene, cause: Ability, who: str, skill: str, by_sl: int | None = None) -> bool:
    """A Test that `cause` sets off. One that could not be made neither passes nor `fails`."""
    result = _set_off(scene, cause, who, skill)
    return bool(result and result.success and (by_sl is None or result.sl >= by_sl))


def fails(
    scene: Scene, cause: Ability, who: str, skill: str, difficulty: str, about: str = ""
) -> bool:
    result = _set_off(scene, cause, who, skill, difficulty, about)
    return bool(result and not result.success)


def taken_off(scene: Scene, cause: Ability, who: str, skill: str, about: str = "") -> int:
    """The stacks or yards that such a Test is rid of: 1 + SL on a pass, and else none."""
    result = _set_off(scene, cause, who, skill, about=about)
    return 1 + max(0, result.sl) if result and result.success else 0


def is_living(scene: Scene, handle: str) -> bool:
    return not has(scene, handle, Unliving)


def is_trained(creature: Combatant, skill: str) -> bool:
    names = map(squash, creature.profile.traits)
    return any(name.startswith("trained") and skill in name for name in names)


def groups_in(detail: str) -> list[str]:
    return [squash(each) for each in re.split(r"(?i),|&|\band\b|\bor\b", detail) if squash(each)]


def is_of(combatant: Combatant, group: str) -> bool:
    """By its name, any word of that, or a trait; in the singular or the plural."""
    stem = stem_and_number(combatant.name)[0]
    names = (stem, *stem.split(), combatant.profile.name, *map(family, combatant.profile.traits))
    return group in _EVERYONE or any(
        squash(name) == group or is_plural_of(name, group) or is_plural_of(group, name)
        for name in names
    )
