"""A Test before its die, as abilities see it and add to it."""

from typing import Literal

from wfrp_tracker.engine.abilities.ability import Abilities, Ability, Question, ask
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import family

# The part that a Test plays in an attack. It is empty for a Test that is no part of one.
Role = Literal["", "attack", "parry", "dodge"]


class Test(Question):
    """A Test that is about to be rolled, which abilities may add modifiers and SL to."""

    # The Condition, the ability or the deed that calls for it, if any does.
    about = ""
    # The handle of the opponent, or of whoever causes what is being resisted.
    against = ""
    # The attack that it makes or defends against.
    attack: Attack | None = None

    # Modifiers to the target number that count towards the game's limit on their sum.
    situation: Terms = ()
    # Modifiers to the target number that are added after that limit.
    beyond_limits: Terms = ()
    # SL that are added to any result, only to a pass, and only to a failure.
    sl: Terms = ()
    sl_if_passed: Terms = ()
    sl_if_failed: Terms = ()

    # The name of what lets a failed roll's digits be swapped, and the most SL that this gives.
    reversed_by = ""
    most_if_reversed = 99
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
        self.scene = scene
        self.who = who
        self.skill = skill
        # The skill without its detail: Melee, for Melee (Basic).
        self.family = family(skill)
        # The tester's own abilities.
        self.abilities = abilities
        self.role = role
        # The attacker's weapon, even if this is the defender's Test.
        self.weapon = weapon
        self.attacking = role == "attack"
        self.defending = role in ("parry", "dodge")
        # An attack is one or the other of these. A defence is neither.
        self.shooting = self.attacking and bool(weapon and weapon.ranged)
        self.in_melee = self.attacking and not self.shooting

    @property
    def words(self) -> frozenset[str]:
        """The words of the attack that the Test is part of, such as `charge`."""
        return self.attack.words if self.attack else frozenset()

    def has(self, kind: type) -> bool:
        """Whether the tester has an ability of that class."""
        return any(isinstance(ability, kind) for ability in self.abilities)

    def add(self, source: Ability, points: int) -> None:
        """Modify the target number, within the game's limit on modifiers."""
        self.situation += ((source.name, points),)

    def waive(self, source: Ability, *labels: str, most: int = 999) -> None:
        """Take back what is left of the penalties with those labels, up to `most` of each."""
        for label in labels:
            # An earlier waiver of this penalty is named "Ability: label".
            penalty_left = sum(
                points
                for name, points in self.situation
                if label in (name, name.partition(": ")[2])
            )
            if penalty_left < 0:
                self.situation += ((f"{source.name}: {label}", min(most, -penalty_left)),)

    def add_beyond_limits(self, source: Ability, points: int) -> None:
        """Modify the target number, whatever the game's limit on modifiers."""
        self.beyond_limits += ((source.name, points),)

    def add_sl(self, source: Ability, sl: int, *, if_passed: bool = False) -> None:
        if if_passed:
            self.sl_if_passed += ((source.name, sl),)
        else:
            self.sl += ((source.name, sl),)

    def add_sl_if_failed(self, source: Ability, sl: int) -> None:
        self.sl_if_failed += ((source.name, sl),)

    def pass_automatically(self, source: Ability, sl: int = 0, uses_up: str = "") -> None:
        """Pass whatever the die, with that SL. `uses_up` is the mark to set, if it works only once.

        Of several ways to pass, one that uses nothing up is taken, and then the best.
        """
        ways = [(source.name, sl, uses_up)]
        if self.auto_pass:
            ways.append(self.auto_pass)
        free = [(name, sl, mark) for name, sl, mark in ways if not mark]
        self.auto_pass = max(free or ways, key=lambda way: (way[1], way))


class OpposingTest(Question):
    """Another's Test to attack the owner, or to defend against them."""

    test: Test


def apply_test_modifiers(test: Test, own: Abilities, opposing: Abilities) -> None:
    """Let the tester's abilities add to the Test, and then their opponent's."""
    ask(test, own)
    if opposing:
        ask(OpposingTest(test), opposing)
