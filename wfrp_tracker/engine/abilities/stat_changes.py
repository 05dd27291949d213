"""Changes to a combatant's numbers, such as `ws+10`, and the abilities that are only those."""

import re
from dataclasses import dataclass

from wfrp_tracker.engine.abilities.ability import Ability, Question, on
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.spell import Changes, FixedChanges
from wfrp_tracker.model.text import family, signed, squash

ATTACK, DEFENCE, TESTS, SL, DAMAGE, AP = "attack", "defence", "tests", "sl", "damage", "ap"
MOVEMENT, SKILL, TRAIT = "m", "skill.", "trait."


@dataclass
class GainingOrLosing(Question):
    """What a printed profile's numbers gain or lose when the GM adds or removes an ability."""

    profile: Profile
    is_gained: bool
    changes: FixedChanges = ()

    def add(self, what: str, by: int) -> None:
        """Note a change that comes with the ability, and is taken back when it goes."""
        self.changes += ((what, by if self.is_gained else -by),)


class ListOfChanges(Ability):
    """An ability with no logic: an effect, one that the GM has defined, or a trait such as Big.

    `Stats` applies its changes to characteristics, armour and traits. The rest are applied here.
    """

    rated = True
    # Each counts once a level.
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
    """Whether a change to `what` is one to that skill. One to Melee is to each of its kinds."""
    name = squash(what.removeprefix(SKILL))
    return what.startswith(SKILL) and name in (squash(skill), squash(family(skill)))


def parse_changes(text: str) -> FixedChanges:
    """Read the changes of one of the tracker's own abilities, such as `ag+10 m+1`."""
    return tuple((what, int(by)) for what, by in re.findall(r"(\S+?)([+-]\d+)", text))


def changes_as_typed(changes: Changes) -> str:
    """The changes as the GM would type them."""
    return " ".join(
        f"trait={what.removeprefix(TRAIT)}{f':{by}' if by else ''}"
        if what.startswith(TRAIT)
        else what.removeprefix(SKILL).lower()
        + (by if isinstance(by, str) else signed(by).replace("−", "-"))
        for what, by in changes
    )


AMOUNT_PART = re.compile(
    r"(?P<sign>^\+?|[+-])(?:(?P<dice>[0-9]?[0-9]?)d(?P<sides>[2-9]|[1-9][0-9]|100)(?![0-9])"
    r"|(?:(?P<times>[0-9]{1,2})x)?(?P<key>[a-z]+)(?:/(?P<over>[1-9]))?|(?P<number>[0-9]{1,4}))"
)


def value_of_part(part: re.Match[str], score: int) -> int:
    """What a part that names a characteristic comes to, given that score or bonus."""
    worth = score * int(part["times"] or 1) // int(part["over"] or 1)
    return -worth if part["sign"] == "-" else worth


def has_dice(formula: str) -> bool:
    return any(part["sides"] for part in AMOUNT_PART.finditer(formula))


def resolve_by_profile(changes: Changes, profile: Profile) -> FixedChanges:
    """The changes by that profile's own scores, leaving out any that needs one which it lacks."""
    worked = ((what, _printed(by, profile) if isinstance(by, str) else by) for what, by in changes)
    return tuple((what, by) for what, by in worked if by is not None)


def _printed(formula: str, profile: Profile) -> int | None:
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
