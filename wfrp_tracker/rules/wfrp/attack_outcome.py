"""Settling an attack that has been rolled: the blow, Criticals, Fumbles and Advantage."""

from typing import NamedTuple

from wfrp_tracker.dice import is_double
from wfrp_tracker.model.events import Attacked, Did
from wfrp_tracker.model.profile import Location
from wfrp_tracker.rules.abilities.attack import Attack, AttackResult
from wfrp_tracker.rules.abilities.hooks import Abilities, abilities_of, act
from wfrp_tracker.rules.d100 import Result
from wfrp_tracker.rules.engagement import can_be_engaged, engage
from wfrp_tracker.rules.hands import melee_weapon
from wfrp_tracker.rules.rulebook import SURPRISED
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.stray_shots import whom_it_hits, without_the_penalty
from wfrp_tracker.rules.wfrp import advantage, conditions, free_attacks, injury, loading
from wfrp_tracker.rules.wfrp.attack_plan import Plan, abilities_to_strike
from wfrp_tracker.rules.wfrp.blows import arm, blow_of, location_of, rolled_damage
from wfrp_tracker.rules.wfrp.data import AIMING, EFFORT
from wfrp_tracker.rules.wfrp.editions import edition
from wfrp_tracker.rules.wfrp.opposed_tests import earn, reward
from wfrp_tracker.rules.wfrp.situation import CIRCUMSTANCES
from wfrp_tracker.rules.wfrp.skill_tests import judge


class Rolls(NamedTuple):
    """`sl` is the attacker's, net of any defence. `winner` is empty if nobody won."""

    attack: Result
    defence: Result | None
    winner: str
    sl: int


def settle(scene: Scene, plan: Plan, rolls: Rolls) -> bool:
    attack, roll, own, theirs = plan.attack, rolls.attack, plan.abilities, plan.defender_abilities
    attacker, target = attack.attacker, attack.target
    hit = rolls.winner == attacker and (roll.success or not attack.weapon.ranged)
    critical = (plan.helpless and not attack.seizes) or _is_critical(roll, own, attack.words)
    if plan.helpless and attack.called:
        attack = attack._replace(at=attack.at or attack.called)
    location = location_of(scene, attack, roll, critical, own) if hit or critical else "body"
    if not scene.quiet:
        where = location if hit else None
        scene.emit(Attacked(attacker, target, attack.weapon.name, int(hit), where))
    defence = "" if rolls.defence is None else "parry" if plan.parries else "dodge"
    others = attack.also if attack.also and any(each.area for each in own) else ()
    outcome = AttackResult(
        scene, attack, hit, rolls.winner, rolls.sl, roll.roll, defence, 0, critical, others
    )
    if not attack.weapon.ranged and can_be_engaged(scene[target]):
        engage(scene, attacker, target)
    winners = own if hit else theirs if rolls.winner == target else ()
    taken = winners and act(scene, rolls.winner, winners, "takes_the_win", outcome, rolls.winner)
    if not taken:
        _move_advantage(outcome)
    _after_the_roll(scene, plan)
    harms = hit and not (taken or attack.seizes)
    if critical or harms:
        blow = blow_of(scene, attack, location, roll.roll)
        blow.critical = critical
        if harms:
            arm(blow, attack, rolled_damage(scene, attack), rolls.sl).parried = plan.parries
        injury.strike(blow, own, theirs)
        outcome = outcome._replace(wounds_lost=blow.wounds_lost) if own or theirs else outcome
    if others or "intomelee" in attack.words:
        _hit_others(plan, outcome, location)
    if rolls.defence and plan.parries and (theirs or is_double(rolls.defence.roll or 1)):
        _answer(plan, outcome, rolls.defence)
    if _is_fumble(roll, own, attack.words) and scene[attacker].status == "in":
        _fumble(scene, attack, own, roll)
    if not (attack.weapon.ranged or attack.seizes):
        free_attacks.note_for_deathblows(outcome, own)
    if own or theirs:
        act(scene, target, theirs, "after_defending", outcome)
        act(scene, attacker, own, "after_attacking", outcome)
    return hit


def _move_advantage(outcome: AttackResult) -> None:
    attacker, target = outcome.attack.attacker, outcome.attack.target
    if outcome.defence and (outcome.hit or outcome.winner == target):
        reward(outcome.scene, attacker, target, outcome.winner)
    elif outcome.hit:
        earn(outcome.scene, attacker, "hit")


def _after_the_roll(scene: Scene, plan: Plan) -> None:
    attacker, target = plan.attack.attacker, plan.attack.target
    striker, struck = scene[attacker], scene[target]
    if SURPRISED in struck.conditions:
        if edition(scene).attack_ends_surprise or advantage.pooled(scene):
            earn(scene, attacker, "Surprised target")
        if edition(scene).attack_ends_surprise:
            conditions.shed(scene, target, SURPRISED, 1, "attacked")
        elif not plan.attack.weapon.ranged:
            scene.mark(target, SURPRISED, 1)
    if AIMING in striker.marks or EFFORT in striker.marks:
        scene.mark(attacker, AIMING, 0)
        scene.mark(attacker, EFFORT, 0)
    if plan.defence is not None and struck.marks:
        scene.mark(target, EFFORT, 0)
        if not plan.attack.weapon.ranged:
            loading.interrupt(scene, target)
    if striker.last_target != target:
        scene.change(attacker, last_target=target)


def _is_critical(result: Result, abilities: Abilities, words: frozenset[str]) -> bool:
    roll = result.roll
    if roll is None or not result.success:
        return result.success and "critical" in words
    return is_double(roll) or bool(abilities and any(each.is_critical(roll) for each in abilities))


def _is_fumble(result: Result, abilities: Abilities, words: frozenset[str]) -> bool:
    roll = result.roll
    if roll is None or result.success:
        return not result.success and "fumble" in words
    return is_double(roll) or bool(abilities and any(each.is_fumble(roll) for each in abilities))


def _fumble(scene: Scene, attack: Attack, abilities: Abilities, result: Result) -> None:
    if not act(scene, attack.attacker, abilities, "fumbles", scene, attack, result.roll or 1):
        injury.fumble(scene, attack.attacker)


def _hit_others(plan: Plan, outcome: AttackResult, location: Location) -> None:
    """The rest of those in a Blast; or, for a near miss, one of the target's opponents."""
    scene, attack, sl = outcome.scene, outcome.attack, outcome.sl
    others = [*outcome.others] if outcome.hit else []
    if "intomelee" in attack.words and not (outcome.hit or outcome.defence or outcome.roll is None):
        easier = without_the_penalty(plan.offence, CIRCUMSTANCES["intomelee"].ranged)
        without = judge(scene).result(easier, outcome.roll or 0)
        near = [each for each in scene[attack.target].engaged if each != attack.attacker]
        if without.success and near:
            others, sl = [whom_it_hits(scene, attack, near)], without.sl
            location = location_of(scene, attack._replace(called=None), without, False, ())
    for other in others:
        scene.begin_exchange()
        theirs = attack._replace(target=other)
        scene.emit(Attacked(attack.attacker, other, attack.weapon.name, 1, location))
        blow = arm(
            blow_of(scene, theirs, location, outcome.roll), theirs, rolled_damage(scene, attack), sl
        )
        injury.strike(blow, abilities_to_strike(scene, theirs), abilities_of(scene, other))


def _answer(plan: Plan, outcome: AttackResult, parry: Result) -> None:
    """What a Melee defence does in return: a Critical, a blow of its own, or a Fumble."""
    scene, own = outcome.scene, plan.defender_abilities
    attacker, defender = outcome.attack.attacker, outcome.attack.target
    riposte = Attack(defender, attacker, melee_weapon(scene, defender))
    in_reach = not outcome.attack.weapon.ranged or attacker in scene[defender].engaged
    if in_reach and scene[attacker].status == "in":
        critical = _is_critical(parry, own, frozenset())
        critical = critical and not act(
            scene, defender, own, "parries_critically", outcome, parry.sl
        )
        willing = (a for a in own if act(scene, defender, (a,), "strikes_back", outcome, own))
        striking = next(willing, None) if own else None
        if critical or striking:
            scene.begin_exchange()
            abilities = abilities_to_strike(scene, riposte)
            location = location_of(scene, riposte, parry, critical, abilities)
            blow = blow_of(scene, riposte, location, parry.roll)
            blow.critical = critical
            if striking:
                scene.emit(Did(defender, "strike back", thing=striking.name))
                arm(blow, riposte, rolled_damage(scene, riposte), max(0, -outcome.sl))
            injury.strike(blow, abilities, abilities_of(scene, attacker))
    if _is_fumble(parry, own, frozenset()) and scene[defender].status == "in":
        _fumble(scene, riposte, own, parry)
