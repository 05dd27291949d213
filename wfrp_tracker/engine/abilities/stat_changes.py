"""Changes to a combatant's numbers, such as `ws+10`, and the abilities that are only those.

A change is a pair: what changes, and by how much. That is a number, or an amount such as
`2xfelb+1d10`. Here amounts are worked out from a printed profile; `combat/amounts.py` rolls them in
a fight.
"""

import re
from collections.abc import Sequence

from wfrp_tracker.engine.abilities.ability import Ability, Question, on
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.spell import Changes, FixedChanges
from wfrp_tracker.model.text import family, signed, squash

# What a change can be to, besides a characteristic.
ATTACK, DEFENCE, TESTS, SL, DAMAGE, AP = "attack", "defence", "tests", "sl", "damage", "ap"
# `SKILL` and `TRAIT` are prefixes: `skill.Dodge` changes a skill, and `trait.Ward` lends a trait.
MOVEMENT, SKILL, TRAIT = "m", "skill.", "trait."


class GainingOrLosing(Question):
    """What a printed profile's numbers gain or lose when the GM adds or removes an ability."""

    profile: Profile
    is_gained: bool
    # The answer: what to add to the profile's numbers.
    changes: FixedChanges = ()

    def add(self, what: str, by: int) -> None:
        """Note a change that comes with the ability, and is taken back when it goes."""
        self.changes += ((what, by if self.is_gained else -by),)


class ListOfChanges(Ability):
    """An ability with no logic: an effect, one that the GM has defined, or a trait such as Big.

    `Stats` applies its changes to characteristics, armour and traits. The rest are applied here.
    """

    rated = True
    # Each change counts once for each level of the ability.
    changes: FixedChanges = ()

    @on
    def modifies_tests(self, test: Test) -> None:
        for what, by in self.changes:
            if what == SL:
                test.add_sl(self, by * self.level)
            elif (
                what == TESTS
                or (what == ATTACK and test.attacking)
                or (what == DEFENCE and test.defending)
            ):
                test.add_beyond_limits(self, by * self.level)

    @on
    def modifies_damage(self, blow: Blow) -> None:
        for what, by in self.changes:
            if what == DAMAGE:
                blow.add(self, by * self.level)

    @on
    def comes_and_goes_with_it(self, gaining: GainingOrLosing) -> None:
        if self.state == "included":
            for what, by in self.changes:
                gaining.add(what, by * self.level)


def ability_from_changes(
    name: str, changes: FixedChanges, level: int | None = None, *, lent: bool = False
) -> ListOfChanges:
    """Make an effect's changes, or those that the GM has defined, into an ability."""
    ability = ListOfChanges(level, lent=lent)
    ability.name, ability.kind, ability.changes = name, "effect", changes
    ability.about = f"{changes_as_typed(changes)}."
    return ability


def applies_to_skill(what: str, skill: str) -> bool:
    """Whether a change to `what` affects that skill. A change to Melee affects all its kinds."""
    name = squash(what.removeprefix(SKILL))
    return what.startswith(SKILL) and name in (squash(skill), squash(family(skill)))


def parse_changes(text: str) -> FixedChanges:
    """Read the changes of one of the tracker's own abilities, such as `ag+10 m+1`."""
    return tuple((what, int(by)) for what, by in re.findall(r"(\S+?)([+-]\d+)", text))


def changes_as_typed(changes: Changes) -> str:
    """The changes as the GM would type them."""
    words = []
    for what, by in changes:
        if what.startswith(TRAIT):
            level = f":{by}" if by else ""
            words.append(f"trait={what.removeprefix(TRAIT)}{level}")
        else:
            amount = by if isinstance(by, str) else signed(by).replace("−", "-")
            words.append(what.removeprefix(SKILL).lower() + amount)
    return " ".join(words)


# One signed part of an amount: dice (`2d10`), a characteristic or its bonus (`2xfelb`, `wp/2`), or
# a number.
AMOUNT_PART = re.compile(
    r"(?P<sign>^\+?|[+-])(?:(?P<dice>[0-9]?[0-9]?)d(?P<sides>[2-9]|[1-9][0-9]|100)(?![0-9])"
    r"|(?:(?P<times>[0-9]{1,2})x)?(?P<key>[a-z]+)(?:/(?P<over>[1-9]))?|(?P<number>[0-9]{1,4}))"
)


def value_of_part(part: re.Match[str], score: int) -> int:
    """What a part of an amount such as `2xfelb` comes to, given that score or bonus."""
    worth = score * int(part["times"] or 1) // int(part["over"] or 1)
    return -worth if part["sign"] == "-" else worth


def has_dice(formula: str) -> bool:
    return any(part["sides"] for part in AMOUNT_PART.finditer(formula))


def resolve_by_profile(changes: Changes, profile: Profile) -> FixedChanges:
    """The changes as plain numbers, by the profile's printed scores.

    A change that needs a score which the profile lacks is left out.
    """
    resolved = []
    for what, by in changes:
        number = _amount_by_profile(by, profile) if isinstance(by, str) else by
        if number is not None:
            resolved.append((what, number))
    return tuple(resolved)


def _amount_by_profile(formula: str, profile: Profile) -> int | None:
    """An amount's total without its dice, or None if the profile lacks a score that it names."""
    total = 0
    for part in AMOUNT_PART.finditer(formula):
        if key := part["key"]:
            is_a_bonus = key.endswith("b")
            score = profile.bonus(key[:-1]) if is_a_bonus else profile.characteristics.get(key)
            if score is None:
                return None
            total += value_of_part(part, score)
        elif part["number"]:
            total += int(part[0])
    return total


def changes_that_count(effect: Effect, effects: Sequence[Effect], profile: Profile) -> FixedChanges:
    """An effect's changes, less any that another spell among the `effects` outdoes.

    Spells do not stack: of their changes to one thing, the best bonus and the worst penalty count.
    """
    changes = resolve_by_profile(effect.changes, profile)
    spells = [other for other in effects if other.magic and other.magic.art != "prayer"]
    if effect not in spells:
        return changes

    def is_outdone(what: str, by: int) -> bool:
        for rival in spells:
            for rival_what, rival_by in resolve_by_profile(rival.changes, profile):
                pulls_the_same_way = rival_what == what and rival_by * by > 0
                # The names settle a tie, so that just one of two equal changes counts.
                if pulls_the_same_way and (abs(rival_by), rival.text) > (abs(by), effect.text):
                    return True
        return False

    return tuple((what, by) for what, by in changes if not is_outdone(what, by))
