"""The qualities of weapons that do something more when a blow lands or is parried."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Ability, AttackWord, on
from wfrp_tracker.engine.abilities.attack_moments import BeforeAttacking
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.combat.damage import BlowDealt
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.combat.hands import lose_weapon
from wfrp_tracker.engine.rulebook import STUNNED
from wfrp_tracker.games.wfrp.abilities.qualities import Shield
from wfrp_tracker.games.wfrp.rules import conditions, gear
from wfrp_tracker.games.wfrp.rules.attack import WinningAnAttack
from wfrp_tracker.games.wfrp.rules.blows import Parried
from wfrp_tracker.games.wfrp.rules.entries import quality
from wfrp_tracker.games.wfrp.rules.opposed_tests import oppose_with, reward
from wfrp_tracker.games.wfrp.rules.skill_tests import called_for, target_for
from wfrp_tracker.games.wfrp.rules.weapon_abilities import WorksWhileHeld
from wfrp_tracker.model.events import Did


@quality(
    "Hack",
    "A hit then takes 1 AP off the location; with none there, it damages a shield that parried.",
)
class Hack(Ability):
    @on
    def damages_armour(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        stats = stats_of(dealt.scene, blow.target)
        if stats.worn_ap(blow.location) or not blow.parried:
            gear.damage_armour(dealt.scene, blow.target, blow.location)
            return
        shields = (
            w for w in stats.weapons if any(isinstance(q, Shield) for q in stats.of_weapon(w))
        )
        if shield := next(shields, None):
            gear.damage_weapon(dealt.scene, blow.target, shield)


@quality(
    "Entangle",
    "A hit gives 1 Entangled, against its user's Strength (Core rules). It must let go to attack"
    " again.",
)
class Entangle(Ability):
    @on
    def warns_of_those_held(self, attacking: BeforeAttacking) -> None:
        scene, attack = attacking.scene, attacking.attack
        for other in scene.fighting():
            if scene[other].held_by == attack.attacker and other != attack.target:
                scene.warn(other, f"is still held: the {attack.weapon.name} must let go to attack.")

    @on
    def entangles(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        conditions.entangle(dealt.scene, blow.target, blow.by, self.name)


@quality("Pummel", "After a hit to the head, Strength against Endurance gives 1 Stunned.")
class Pummel(Ability):
    dice: ClassVar[Mapping[str, int]] = {"pummel": 100}

    @on
    def may_stun(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        scene = dealt.scene
        if blow.location != "head" or not can_be_engaged(scene[blow.target]):
            return
        scene.begin_exchange("pummel")
        ours = target_for(scene, blow.by, "s", source=blow.target, about=self.name)
        theirs = target_for(scene, blow.target, "Endurance", about=STUNNED)
        if result := called_for(scene, ours, self.name):
            contest = oppose_with(scene, ours, result, theirs, "pummel", self.name)
            if contest.winner == blow.by:
                conditions.inflict(scene, blow.target, STUNNED, self.name)


@quality(
    "Distract",
    "With the word “distract”, a hit deals no Damage, and drives the foe back a yard an SL.",
)
class Distract(Ability):
    words: ClassVar[Mapping[str, AttackWord]] = {
        "distract": AttackWord("a Distract weapon drives back, and deals no Damage")
    }

    @on
    def drives_back(self, winning: WinningAnAttack) -> None:
        scene, owner, attack = winning.scene, winning.owner, winning.outcome.attack
        if "distract" in attack.words and owner == attack.attacker:
            scene.emit(Did(attack.target, "driven back", max(0, winning.outcome.sl)))
            reward(scene, owner, attack.target, owner)
            winning.is_taken = True


@quality(
    "Trap Blade",
    "With the word “trapblade”, a Critical parry instead sets Strength + its SL against"
    " Strength. A win disarms, and by 6 SL breaks the blade.",
)
class TrapBlade(WorksWhileHeld):
    dice: ClassVar[Mapping[str, int]] = {"trapblade": 100}
    words: ClassVar[Mapping[str, AttackWord]] = {
        "trapblade": AttackWord(
            "a Critical parry traps the blade instead", only="melee", defence="parry"
        )
    }

    @on
    def traps_the_blade(self, parried: Parried) -> None:
        scene, attack = parried.scene, parried.outcome.attack
        if not (parried.is_critical and gear.is_carried(scene, attack.attacker, attack.weapon)):
            return
        if "trapblade" not in attack.words:
            scene.advise(attack.target, "could trap the blade instead: fix trapblade")
            return
        scene.begin_exchange("trapblade")
        ours, theirs = (target_for(scene, each, "s") for each in (attack.target, attack.attacker))
        ours = ours._replace(sl_modifiers=(*ours.sl_modifiers, ("the parry", parried.sl)))
        if result := called_for(scene, ours, self.name):
            *_, winner, net = oppose_with(scene, ours, result, theirs, "trapblade", self.name)
            if winner == attack.target:
                lose_weapon(scene, attack.attacker, attack.weapon, "dropped")
                if net >= 6:
                    gear.break_weapon(scene, attack.attacker, attack.weapon)
        parried.is_critical = False
