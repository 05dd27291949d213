"""One roll of Ballistic Skill against the Dodge of each who is caught, as for a dragon's fire."""

from wfrp_tracker.model.events import Attacked
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.rules.abilities.attack import Attack
from wfrp_tracker.rules.abilities.hooks import abilities_of, abilities_with
from wfrp_tracker.rules.circumstances import terms_for
from wfrp_tracker.rules.rulebook import SURPRISED
from wfrp_tracker.rules.scene import Facing, Scene
from wfrp_tracker.rules.wfrp import advantage, conditions, injury
from wfrp_tracker.rules.wfrp.attack_plan import dodge_target
from wfrp_tracker.rules.wfrp.blows import blow_of, location_of, rolled_damage
from wfrp_tracker.rules.wfrp.conditions import condition_preventing_defence
from wfrp_tracker.rules.wfrp.data import AIMING, EFFORT, RANGES
from wfrp_tracker.rules.wfrp.editions import edition
from wfrp_tracker.rules.wfrp.opposed_tests import earn, oppose, oppose_with
from wfrp_tracker.rules.wfrp.situation import CIRCUMSTANCES
from wfrp_tracker.rules.wfrp.skill_tests import InAnAttack, judge, target_for

_NO_USE = {"parry", "aimed", "flank", "offhand", "critical", "fumble", *RANGES}


def attack_an_area(scene: Scene, attack: Attack) -> bool:
    """It earns 1 Advantage if it hurts anyone, and loses none. Return whether it hurt anyone."""
    if odd := min(attack.words & _NO_USE, default="called=" if attack.called else ""):
        raise Refusal(f"“{odd}” does nothing for {attack.weapon.name}, which covers an area.")
    attacker, own = attack.attacker, abilities_with(scene, attack.attacker, attack.weapon)
    way = InAnAttack("attack", attack.weapon, own, (), attack)
    situation = attack.modifiers + terms_for(attack, CIRCUMSTANCES)
    offence = target_for(scene, attacker, "bs", situation, attack=way)
    result, hurt = None, False
    for victim in dict.fromkeys((attack.target, *attack.also)):
        if not scene.quiet:
            scene.facing = Facing(attacker, victim, attack.weapon)
        theirs, at_them = abilities_of(scene, victim), attack._replace(target=victim)
        still = "unopposed" in attack.words or condition_preventing_defence(scene[victim])
        dodge = dodge_target(scene, attack, victim, InAnAttack("dodge", attack.weapon, theirs, own))
        if result:
            scene.begin_exchange()
        if still:
            result = result or judge(scene).roll(scene, offence)
            hit, sl = result.success, result.sl
        else:
            result, _, winner, sl = (
                oppose_with(scene, offence, result, dodge, "def")
                if result
                else oppose(scene, offence, dodge, "hit")
            )
            hit = winner == attacker
            if hit:
                advantage.lose_all(scene, victim, "lost")
            elif winner and not advantage.pooled(scene):
                earn(scene, victim, "won")
            scene.mark(victim, EFFORT, 0)
        if SURPRISED in scene[victim].conditions and edition(scene).attack_ends_surprise:
            conditions.shed(scene, victim, SURPRISED, 1, "attacked")
        location = location_of(scene, at_them, result, False, ())
        scene.emit(
            Attacked(attacker, victim, attack.weapon.name, int(hit), location if hit else None)
        )
        if hit:
            blow = blow_of(scene, at_them, location, result.roll)
            blow.base, blow.sl = rolled_damage(scene, attack), ("SL", sl)
            injury.strike(blow, own, theirs)
            hurt |= bool(blow.wounds_lost)
    if hurt and scene[attacker].status == "in":
        earn(scene, attacker, "hit")
    for used_up in (AIMING, EFFORT):
        scene.mark(attacker, used_up, 0)
    return hurt
