"""A Test before its die, as abilities see it and add to it."""

from dataclasses import dataclass
from typing import Literal

from wfrp_tracker.engine.abilities.ability import Abilities, Ability, Question, ask
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import family

Role = Literal["", "attack", "parry", "dodge"]


class Test(Question):
    """`weapon` is the attack's, whichever side this is, and `abilities` are the tester's own.

    It is `about` the Condition, the ability or the deed that calls for it, if any does.
    """

    about = against = reversed_by = ""
    most_if_reversed = 99
    attack: Attack | None = None
    situation: Terms = ()
    beyond_limits: Terms = ()
    sl: Terms = ()
    sl_if_passed: Terms = ()
    sl_if_failed: Terms = ()
    # What makes it pass whatever the die, with what SL, and the mark that this uses up.
    auto_pass: tuple[str, int, str] | None = None

    def __init__(
        self,
        scene: Scene,
        who: str,
        skill: str,
        abilities: Abilities,
        role: Role = "",
        weapon: Weapon | None = None,
    ) -> None:
        self.scene, self.who, self.skill, self.abilities = scene, who, skill, abilities
        self.role, self.weapon, self.family = role, weapon, family(skill)
        self.attacking, self.defending = role == "attack", role in ("parry", "dodge")
        self.shooting = self.attacking and bool(weapon and weapon.ranged)
        self.in_melee = self.attacking and not self.shooting

    @property
    def words(self) -> frozenset[str]:
        return self.attack.words if self.attack else frozenset()

    def has(self, kind: type) -> bool:
        return any(isinstance(each, kind) for each in self.abilities)

    def add(self, source: Ability, points: int) -> None:
        self.situation += ((source.name, points),)

    def waive(self, source: Ability, *labels: str, most: int = 999) -> None:
        """Take back what is left of the penalties of those names, as far as `most`."""
        for label in labels:
            left = sum(n for name, n in self.situation if label in (name, _waived(name)))
            if left < 0:
                self.situation += ((f"{source.name}: {label}", min(most, -left)),)

    def add_beyond_limits(self, source: Ability, points: int) -> None:
        self.beyond_limits += ((source.name, points),)

    def add_sl(self, source: Ability, sl: int, *, if_passed: bool = False) -> None:
        if if_passed:
            self.sl_if_passed += ((source.name, sl),)
        else:
            self.sl += ((source.name, sl),)

    def add_sl_if_failed(self, source: Ability, sl: int) -> None:
        self.sl_if_failed += ((source.name, sl),)


def _waived(name: str) -> str:
    return name.partition(": ")[2]


@dataclass
class OpposingTest(Question):
    """Another's Test to attack the owner, or to defend against them."""

    test: Test


def apply_test_modifiers(test: Test, own: Abilities, opposing: Abilities) -> None:
    """Let the tester's abilities add to the Test, and then their opponent's."""
    ask(test, own)
    if opposing:
        ask(OpposingTest(test), opposing)
