"""An ability that is only a list of changes: an effect, a GM's own ability, or a plain trait."""

import re

from wfrp_tracker.model.spell import Changes, FixedChanges
from wfrp_tracker.model.text import family, signed, squash
from wfrp_tracker.rules.abilities.ability import Ability
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.test import Test

ATTACK, DEFENCE, TESTS, SL, DAMAGE, AP = "attack", "defence", "tests", "sl", "damage", "ap"
MOVEMENT, SKILL, TRAIT = "m", "skill.", "trait."


class Plain(Ability):
    """Characteristics, armour and traits are gathered by `Numbers`. The rest is here."""

    rated = adds_to_spells = True

    def testing(self, test: Test) -> None:
        for what, by in self.changes:
            if what == SL:
                test.add_sl(self, by * self.level)
            elif (
                what == TESTS
                or (what == ATTACK and test.attacking)
                or (what == DEFENCE and test.defending)
            ):
                test.add_beyond_limits(self, by * self.level)

    def dealing_damage(self, blow: Blow) -> None:
        for what, by in self.changes:
            if what == DAMAGE:
                blow.add(self, by * self.level)


def plain(
    name: str, changes: FixedChanges, level: int | None = None, *, lent: bool = False
) -> Plain:
    ability = Plain(level, lent=lent)
    ability.name, ability.kind, ability.changes = name, "effect", changes
    ability.about = f"{described(changes)}."
    return ability


def is_of_skill(what: str, skill: str) -> bool:
    """A change to `Melee` is one to each of its kinds."""
    name = squash(what.removeprefix(SKILL))
    return what.startswith(SKILL) and name in (squash(skill), squash(family(skill)))


def changes_in(text: str) -> FixedChanges:
    """For the tracker's own entries, such as `ag+10 m+1`."""
    return tuple((what, int(by)) for what, by in re.findall(r"(\S+?)([+-]\d+)", text))


def described(changes: Changes) -> str:
    """As they are typed."""
    return " ".join(
        f"trait={what.removeprefix(TRAIT)}{f':{by}' if by else ''}"
        if what.startswith(TRAIT)
        else what.removeprefix(SKILL).lower()
        + (by if isinstance(by, str) else signed(by).replace("−", "-"))
        for what, by in changes
    )
