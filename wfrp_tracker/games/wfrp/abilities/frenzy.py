"""Frenzy, and the abilities that lead into it and out of it."""

from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.kinds import Stance, Usable, Use, take_stance
from wfrp_tracker.engine.abilities.stats import has, stats_of
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.abilities.triggers import FightEnded, RoundEnding
from wfrp_tracker.engine.combat.combatant_state import ConditionGained
from wfrp_tracker.engine.combat.d100 import Attempt, FacingPsychology
from wfrp_tracker.engine.combat.hands import in_hand
from wfrp_tracker.engine.rulebook import STUNNED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.kinds import Talent
from wfrp_tracker.games.wfrp.rules import conditions, loading
from wfrp_tracker.games.wfrp.rules.condition_table import FATIGUED
from wfrp_tracker.games.wfrp.rules.conditions import is_down
from wfrp_tracker.games.wfrp.rules.entries import stance, talent, trait
from wfrp_tracker.games.wfrp.rules.free_attacks import FreeAttacks
from wfrp_tracker.games.wfrp.rules.manoeuvres import NeverRetreats
from wfrp_tracker.games.wfrp.rules.skill_tests import make_test
from wfrp_tracker.model.events import Did


def go_into_frenzy(scene: Scene, owner: str) -> None:
    if Frenzied.name not in scene[owner].marks:
        take_stance(scene, owner, Frenzied)


def _calm_down(scene: Scene, owner: str) -> None:
    scene.mark(owner, Frenzied.name, 0)
    scene.emit(Did(owner, "stance over", thing=Frenzied.name))
    conditions.gain(scene, owner, FATIGUED, 1, "after Frenzy")


def _foes_stand(scene: Scene, owner: str) -> bool:
    everyone = scene.everyone.values()
    return any(each.is_enemy_of(scene[owner]) and not is_down(each) for each in everyone)


@stance("frenzied", "+1 SB, a free melee attack each round, and no other Psychology.")
class Frenzied(Stance, NeverRetreats):
    @on
    def ignores_psychology(self, facing: FacingPsychology) -> None:
        facing.is_ignored = True

    @on
    def gives_a_free_attack(self, free: FreeAttacks) -> None:
        """A Bite beside the weapon in hand has a free attack of its own, and leaves this one."""
        scene, weapon, owner = free.scene, free.attack.weapon, free.attack.attacker
        natural = stats_of(scene, owner).is_natural(weapon)
        if not (weapon.ranged or (natural and weapon not in in_hand(scene, owner))):
            free.grant(self, cost=0)

    @on
    def modifies_damage(self, blow: Blow) -> None:
        blow.add_strength(self, 1)

    @on
    def ends_on_being_stunned(self, gained: ConditionGained) -> None:
        if gained.condition in (STUNNED, UNCONSCIOUS):
            _calm_down(gained.scene, gained.owner)

    @on
    def ends_with_no_foe_left(self, now: RoundEnding) -> None:
        scene, owner = now.scene, now.owner
        if not _foes_stand(scene, owner):
            _calm_down(scene, owner)

    @on
    def ends_with_the_fight(self, now: FightEnded) -> None:
        _calm_down(now.scene, now.owner)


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
