"""Darkness, cover and the like: what an attack word adds to its target, in either game."""

from collections.abc import Mapping
from typing import NamedTuple

from wfrp_tracker.engine.abilities.ability import AttackWord
from wfrp_tracker.engine.abilities.attack import Attack
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.text import signed


class Circumstance(NamedTuple):
    """What it adds in melee, and to a shot. It is refused where it adds nothing."""

    label: str
    melee: int
    ranged: int
    about: str
    group: str = ""

    @property
    def word(self) -> AttackWord:
        if not self.ranged:
            only, points = "melee", signed(self.melee)
        elif not self.melee:
            only, points = "ranged", signed(self.ranged)
        elif self.melee == self.ranged:
            only, points = "", signed(self.melee)
        else:
            only, points = "", f"{signed(self.melee)}, or {signed(self.ranged)} on a shot,"
        return AttackWord(f"{points} {self.about}", self.group, only)


def terms_for(attack: Attack, known: Mapping[str, Circumstance]) -> Terms:
    """Of those that the attack's words name."""
    if not attack.words:
        return ()
    said = (each for word, each in known.items() if word in attack.words)
    return tuple((each.label, each.ranged if attack.weapon.ranged else each.melee) for each in said)
