"""Frenzy, and the abilities that lead into it and out of it."""

from wfrp_tracker.model.events import Did
from wfrp_tracker.rules.abilities.ability import Ability, Use
from wfrp_tracker.rules.abilities.attack import Attack
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.hooks import has
from wfrp_tracker.rules.abilities.kinds import Stance, Usable, takes_on
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.d100 import Attempt
from wfrp_tracker.rules.hands import in_hand
from wfrp_tracker.rules.rulebook import STUNNED, UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import conditions, loading
from wfrp_tracker.rules.wfrp.abilities.entries import stance, talent, trait
from wfrp_tracker.rules.wfrp.abilities.kinds import Talent
from wfrp_tracker.rules.wfrp.condition_table import FATIGUED
from wfrp_tracker.rules.wfrp.conditions import is_down
from wfrp_tracker.rules.wfrp.skill_tests import make_test


def go_into_frenzy(scene: Scene, owner: str) -> None:
    if Frenzied.name not in scene[owner].marks:
        takes_on(scene, owner, Frenzied)


def _calm_down(scene: Scene, owner: str) -> None:
    scene.mark(owner, Frenzied.name, 0)
    scene.emit(Did(owner, "stance over", thing=Frenzied.name))
    conditions.gain(scene, owner, FATIGUED, 1, "after Frenzy")


def _foes_stand(scene: Scene, owner: str) -> bool:
    everyone = scene.everyone.values()
    return any(each.is_enemy_of(scene[owner]) and not is_down(each) for each in everyone)


@stance("frenzied", "+1 SB, a free melee attack each round, and no other Psychology.")
class Frenzied(Stance):
    forbids_retreat = True

    def ignores_psychology(self, scene: Scene, owner: str, source: str, kind: str) -> bool:
        return True

    def cost_of_a_free_attack(self, scene: Scene, attack: Attack) -> int | None:
        """A Bite beside the weapon in hand has a free attack of its own, and leaves this one."""
        weapon, owner = attack.weapon, attack.attacker
        natural = numbers_of(scene, owner).is_natural(weapon)
        return None if weapon.ranged or (natural and weapon not in in_hand(scene, owner)) else 0

    def dealing_damage(self, blow: Blow) -> None:
        blow.add_strength(self, 1)

    def condition_gained(self, scene: Scene, owner: str, condition: str, stacks: int) -> None:
        if condition in (STUNNED, UNCONSCIOUS):
            _calm_down(scene, owner)

    def round_ending(self, scene: Scene, owner: str) -> None:
        if not _foes_stand(scene, owner):
            _calm_down(scene, owner)

    def fight_ended(self, scene: Scene, owner: str) -> None:
        _calm_down(scene, owner)


@talent("Flagellant", "Its Frenzy needs no Test.")
class Flagellant(Ability): ...


@trait(
    "Frenzy",
    "A passed Willpower Test gives +1 SB, a free melee attack each round, and no other"
    " Psychology. It ends on Stunned, or with no foe left, and leaves 1 Fatigued.",
)
class Frenzy(Usable):
    played = "action"

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        name = scene[owner].name
        if Frenzied.name in scene[owner].marks:
            return f"{name} is frenzied already."
        if STUNNED in scene[owner].conditions:
            return f"{name} is Stunned, which ends any Frenzy."
        return "" if _foes_stand(scene, owner) else f"{name} has no foe to go for."

    def use(self, use: Use) -> None:
        scene = use.scene
        loading.interrupt(scene, use.who)
        sure = has(scene, use.who, Flagellant)
        if sure or make_test(scene, Attempt(use.who, "wp", use.modifiers)).success:
            go_into_frenzy(scene, use.who)


@talent("Battle Rage", "A passed Cool Test ends its Frenzy. Tests: Melee in Frenzy.")
class BattleRage(Talent, Usable):
    def lists(self, test: Test) -> bool:
        return test.family == "Melee" and test.has(Frenzied)

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        return (
            "" if Frenzied.name in scene[owner].marks else f"{scene[owner].name} is not frenzied."
        )

    def use(self, use: Use) -> None:
        if make_test(use.scene, Attempt(use.who, "Cool", use.modifiers)).success:
            _calm_down(use.scene, use.who)
