"""Fighting with a weapon in each hand."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import AttackWord, on
from wfrp_tracker.engine.abilities.attack_moments import (
    AfterAttacking,
    Attack,
    AttackResult,
    BeforeAttacking,
)
from wfrp_tracker.engine.abilities.kinds import Stance, Voluntary
from wfrp_tracker.engine.abilities.stats import has, stats_of
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.choice import AbilityChoice
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.combat.hands import in_hand
from wfrp_tracker.engine.dice import digits_swapped
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.shared import turn
from wfrp_tracker.games.wfrp.abilities.kinds import Talent
from wfrp_tracker.games.wfrp.rules.advantage import GainingAdvantage
from wfrp_tracker.games.wfrp.rules.entries import stance, talent
from wfrp_tracker.games.wfrp.rules.opposed_tests import earn
from wfrp_tracker.games.wfrp.rules.weapon_abilities import serves_in_melee
from wfrp_tracker.games.wfrp.rules.weapon_attacks import make_attack
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal

_STRIKING, _RECOVERING = 2, 1


@talent("Ambidextrous", "The off hand is at −10; at level 2, at no penalty.")
class Ambidextrous(Talent):
    @on
    def modifies_tests(self, test: Test) -> None:
        test.waive(self, "off hand", "shield against a shot", most=10 * self.level)


@stance("dual wielding", "−10 on all defences, until their next turn.")
class DualWielding(Stance):
    rated = ends_as_the_turn_comes = True

    @on
    def earns_nothing_for_one_hit(self, gaining: GainingAdvantage) -> None:
        gaining.is_barred |= self.level == _STRIKING

    @on
    def modifies_tests(self, test: Test) -> None:
        if test.defending:
            test.add(self, -10)


@talent(
    "Dual Wielder",
    "With “dual”, a hit is followed by the off hand, on the roll reversed. It earns 1 Advantage"
    " if both hit, and defences are −10 until the next turn. Tests: both attacks.",
)
class DualWielder(Talent, Voluntary):
    played = "word"
    dice: ClassVar[Mapping[str, int]] = {"def2": 100}
    words: ClassVar[Mapping[str, AttackWord]] = {
        "dual": AttackWord(
            "Dual Wielder; also=WHO is a second target, def2= their die", second_target=True
        )
    }

    def lists(self, test: Test) -> bool:
        return test.attacking and "dual" in test.words

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        main = next(iter(turn.weapons_by_likelihood(scene, owner)), None)
        if not (target and main and _other_hand(scene, owner.handle, main)):
            return []
        return [AbilityChoice("Both weapons", attack_word="dual")]

    @on
    def takes_up_both_weapons(self, attacking: BeforeAttacking) -> None:
        scene, attack = attacking.scene, attacking.attack
        if "dual" not in attack.words:
            return
        owner = scene[attack.attacker]
        if not has(scene, owner.handle, DualWielder):
            raise Refusal(f"{owner.name} does not have {self.name}.")
        if not (off := _other_hand(scene, owner.handle, attack.weapon)):
            raise Refusal(f"{owner.name} has no second weapon for the off hand.")
        if attack.also[1:]:
            raise Refusal("The off hand has one target.")
        scene.change(owner.handle, wielding=(attack.weapon.name, off.name))
        scene.mark(owner.handle, DualWielding.name, _STRIKING)

    @on
    def follows_with_the_off_hand(self, after: AfterAttacking) -> None:
        outcome = after.outcome
        scene, first = after.scene, outcome.attack
        if "dual" not in first.words:
            return
        owner, target = first.attacker, next(iter(first.also), first.target)
        off, both = _other_hand(scene, owner, first.weapon), False
        if outcome.hit and off and can_be_engaged(scene[owner]) and scene[target].status == "in":
            words = first.words - {"charge", "free", "critical", "fumble"} | {"offhand"}
            second = Attack(owner, target, off, words, first.modifiers, roll=_second_roll(outcome))
            both = make_attack(scene, second)
        scene.mark(owner, DualWielding.name, _RECOVERING)
        if both:
            earn(scene, owner, "both hit")


def _other_hand(scene: Scene, owner: str, main: Weapon) -> Weapon | None:
    stats = stats_of(scene, owner)
    others = (each for each in (*in_hand(scene, owner), *stats.weapons) if each.name != main.name)
    one_handed = (each for each in others if each.group != "twohanded")
    found = next((each for each in one_handed if serves_in_melee(scene, owner, each)), None)
    return found if main.group != "twohanded" and serves_in_melee(scene, owner, main) else None


def _second_roll(outcome: AttackResult) -> int | None:
    """After a Critical it is the table's roll. With only an SL called out, it is a new die."""
    dice = outcome.scene.dice.used
    tables = [d.face for d in dice if (d.who, d.what) == (outcome.attack.attacker, "crit")]
    if outcome.critical and tables:
        return int(tables[-1])
    return outcome.roll and digits_swapped(outcome.roll)
