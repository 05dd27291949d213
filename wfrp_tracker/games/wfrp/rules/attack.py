"""The attack: who may make one, what each side tests, the roll, and what winning brings.

Swords, shots, Breath, touches and grapples all go through `resolve_attack`. Each gives it a
`Method`, which says only how it differs from the rest.
"""

from typing import NamedTuple

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Abilities, Moment, tagged
from wfrp_tracker.engine.abilities.attack_moments import (
    AfterAttacking,
    AfterDefending,
    Attack,
    AttackResult,
    BeforeAttacking,
    CoversAnArea,
)
from wfrp_tracker.engine.abilities.stats import abilities_of, abilities_with
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.combat.attacking import check_parties
from wfrp_tracker.engine.combat.d100 import Result
from wfrp_tracker.engine.combat.engagement import can_be_engaged, disengage, engage
from wfrp_tracker.engine.combat.target_numbers import TestTarget
from wfrp_tracker.engine.rulebook import STUNNED, SURPRISED
from wfrp_tracker.engine.scene import DiceDue, Facing, Scene
from wfrp_tracker.games.wfrp.rules import (
    advantage,
    blows,
    conditions,
    free_attacks,
    gear,
    injury,
    loading,
    movement,
    psychology,
    situation,
)
from wfrp_tracker.games.wfrp.rules.data import AIMING, EFFORT
from wfrp_tracker.games.wfrp.rules.defence import Defence, choose_defence, dodge_an_area
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.opposed_tests import (
    USUAL_DICE,
    DieName,
    earn_advantage,
    oppose,
    oppose_with,
    roll_unopposed,
)
from wfrp_tracker.games.wfrp.rules.skill_tests import InAnAttack, judge, target_for
from wfrp_tracker.games.wfrp.rules.weapons import abilities_to_strike, skill_for
from wfrp_tracker.model.events import Attacked
from wfrp_tracker.model.profile import Location


class Method:
    """A way of attacking. A subclass overrides only what it does differently."""

    # What the attacker tests. If empty, it is the weapon's skill.
    skill = ""
    # The attacker's die and the defender's.
    dice: tuple[DieName, DieName] = USUAL_DICE
    # Whether one roll is set against the Dodge of each target. Size then counts for nothing, and
    # the attacker loses no Advantage.
    covers_an_area = False
    # Whether a double, on either side, is a Critical or a Fumble.
    has_criticals = True
    # Whether a hit deals the weapon's Damage.
    deals_damage = True
    # Whether winning earns the attacker 1 Advantage here, and not by a rule of its own.
    earns_for_winning = True
    # Whether the log and the preview show it by itself, and not as part of a spell or a power.
    stands_alone = True

    def pay(self, scene: Scene, attack: Attack) -> Attack:
        """Spend what the attack costs. A draw that must be rolled again gives it back."""
        loading.interrupt(scene, attack.attacker)
        free_attacks.spend_the_action(scene, attack.attacker)
        return attack

    def announce(self, scene: Scene, attack: Attack, hit_at: Location | None) -> None:
        """Log where the attack hit, or that it missed."""
        hits = int(hit_at is not None)
        scene.emit(Attacked(attack.attacker, attack.target, attack.weapon.name, hits, hit_at))

    def on_hit(self, outcome: AttackResult) -> None:
        """Do what a hit does, other than the weapon's Damage."""


class Plan(NamedTuple):
    """What each side will test, before any die is rolled."""

    attack: Attack
    method: Method
    # The attacker's abilities that count, with the weapon's qualities.
    abilities: Abilities
    offence: TestTarget
    defence: Defence
    # Whether the target is Unconscious and within reach, so that the attack cannot miss.
    auto_hit: bool = False


class Rolls(NamedTuple):
    """How the dice of an attack fell."""

    attack: Result
    defence: Result | None
    # The winner's handle. It is empty after a draw, or an unopposed failure.
    winner: str
    # The attacker's SL, net of any defence.
    sl: int


class BeingAttacked(Moment):
    """The owner is about to be attacked, and may get a blow in first."""

    attack: Attack


class WinningAnAttack(Moment):
    """The owner has hit or won their defence, and may take something else for it."""

    outcome: AttackResult
    # Whether an ability has taken the place of the usual Advantage and Damage.
    is_taken: bool = False


def resolve_attack(scene: Scene, attack: Attack, method: Method) -> bool:
    """Carry out one attack from start to end, and return whether it hit anyone."""
    check_parties(scene, attack)
    attack = situation.settle_circumstances(scene, attack, may_charge=method.stands_alone)
    if not _dares(scene, attack):
        # A mob is Engaged before its first blow.
        disengage(scene, attack.attacker)
        return False

    if method.stands_alone:
        scene.begin_exchange()
    before = scene.checkpoint()
    attack = _commit(scene, attack, method)
    if not _survives_a_first_strike(scene, attack):
        return False

    plan = plan_attack(scene, attack, method)
    if method.covers_an_area:
        return _attack_each_in_the_area(scene, plan)

    logged = len(scene.events)
    rolls = _roll(scene, plan)
    if rolls.defence and not rolls.winner and not edition(scene).draws_go_to_skill:
        # The draw is to be rolled again, so nothing is left of it but its lines in the log.
        the_draw = scene.events[logged:]
        scene.restore(before)
        scene.events += the_draw
        method.announce(scene, attack, None)
        return False
    return _apply_the_result(scene, plan, rolls).hit


def _attack_each_in_the_area(scene: Scene, plan: Plan) -> bool:
    """Set one roll against each Dodge. It earns 1 Advantage in all, if it hurts anyone."""
    attack = plan.attack
    surprised = any(SURPRISED in scene[each].conditions for each in attack.targets)
    rolled: Result | None = None
    outcomes = []
    for target in attack.targets:
        if rolled:
            scene.begin_exchange()
        at_them = attack._replace(target=target, also=())
        plan = plan._replace(attack=at_them, defence=dodge_an_area(scene, at_them, plan.abilities))
        rolls = _roll(scene, plan, rolled)
        rolled = rolls.attack
        outcomes.append(_apply_the_result(scene, plan, rolls))
    if any(each.wounds_lost for each in outcomes) and scene[attack.attacker].status == "in":
        earn_advantage(scene, attack.attacker, "hit")
    _finish_for_the_attacker(scene, attack, surprised)
    return any(each.hit for each in outcomes)


# Before the roll


def _dares(scene: Scene, attack: Attack) -> bool:
    """Whether Fear lets the attacker charge, or go to the target's place to strike."""
    attacker, target = attack.attacker, attack.target
    if attack.charges and not psychology.dares_to_approach(scene, attacker, target):
        return False
    return attack.weapon.ranged or movement.dares_to_go(scene, attacker, scene[target].place)


def _commit(scene: Scene, attack: Attack, method: Method) -> Attack:
    """Go to the target, pay for the attack, and gain the Advantage that comes before the roll."""
    attacker = attack.attacker
    situation.warn_of_slips(scene, attack)
    if not attack.weapon.ranged:
        movement.close_in(scene, attacker, attack.target, charging=attack.charges)
    if attack.charges:
        memory.remember(scene, attacker, "round", free_attacks.CHARGED)
    attack = method.pay(scene, attack)
    system = advantage.system(scene)
    if attack.charges and system.rewards_charging:
        advantage.gain(scene, attacker, "charge")
    strikes_the_stunned = STUNNED in scene[attack.target].conditions and not attack.weapon.ranged
    if strikes_the_stunned and system.rewards_attacking_the_stunned:
        advantage.gain(scene, attacker, "Stunned target")
    abilities = abilities_with(scene, attacker, attack.weapon)
    trigger(BeforeAttacking(scene, attacker, attack), abilities)
    return attack


def _survives_a_first_strike(scene: Scene, attack: Attack) -> bool:
    """Let the target get a blow in first, and return whether the attack can still be made."""
    logged = len(scene.events)
    trigger(BeingAttacked(scene, attack.target, attack))
    if len(scene.events) > logged:
        scene.begin_exchange()
    return can_be_engaged(scene[attack.attacker]) and scene[attack.target].status == "in"


# What each side tests


def plan_attack(scene: Scene, attack: Attack, method: Method) -> Plan:
    """Work out both sides' Tests. This rolls nothing, and changes nobody."""
    attacker, weapon = attack.attacker, attack.weapon
    skill = method.skill or skill_for(scene[attacker], weapon)
    if method.covers_an_area:
        abilities = abilities_with(scene, attacker, weapon)
        # The one roll is against them all, so it suffers for Fear of any of them.
        feared = (fear.source for fear in scene[attacker].fears if fear.source in attack.targets)
        offence = target_for(
            scene,
            attacker,
            skill,
            situation.modifiers_for_an_area(attack),
            against=next(feared, attack.target),
            attack=InAnAttack("attack", weapon, abilities, (), attack),
        )
        return Plan(attack, method, abilities, offence, dodge_an_area(scene, attack, abilities))

    abilities = abilities_to_strike(scene, attack)
    offence = target_for(
        scene,
        attacker,
        skill,
        situation.modifiers_to_hit(scene, attack),
        against=attack.target,
        attack=InAnAttack("attack", weapon, abilities, abilities_of(scene, attack.target), attack),
    )
    if weapon.ranged:
        offence = offence._replace(bonus_without_sl=situation.bonus_without_sl(scene, attack))
    defence = choose_defence(scene, attack, abilities)
    return Plan(attack, method, abilities, offence, defence, situation.cannot_miss(scene, attack))


# The roll


def _roll(scene: Scene, plan: Plan, rolled: Result | None = None) -> Rolls:
    """Roll both sides' Tests, and show a preview who faces whom.

    `rolled` is the attacker's result, if an earlier target has met it already.
    """
    attack, method = plan.attack, plan.method
    if not method.stands_alone:
        return _roll_the_dice(scene, plan, rolled)
    facing = Facing(attack.attacker, attack.target, gear.as_it_strikes(scene, attack))
    scene.preview.facing = facing
    try:
        return _roll_the_dice(scene, plan, rolled)
    except DiceDue:
        if not method.covers_an_area:
            wounds = blows.likely_wounds(scene, attack, plan.abilities, plan.defence)
            scene.preview.facing = facing._replace(wounds=wounds)
        raise


def _roll_the_dice(scene: Scene, plan: Plan, rolled: Result | None) -> Rolls:
    offence, defence, dice = plan.offence, plan.defence.test, plan.method.dice
    defence_die = dice[1].name
    if plan.auto_hit:
        # It hits as if 01 were rolled.
        scene.need(offence.who, offence.base, offence.field, offence.skill)
        rolled = judge(scene).resolve_and_log(scene, offence, 1, "")._replace(success=True)
    elif plan.attack.roll:
        rolled, defence_die = (
            judge(scene).resolve_and_log(scene, offence, plan.attack.roll, ""),
            "def2",
        )

    if defence is None:
        result = rolled or roll_unopposed(scene, offence, dice[0], "hit")
        return Rolls(result, None, offence.who if result.success else "", result.sl)
    if rolled:
        return Rolls(*oppose_with(scene, offence, rolled, defence, defence_die))
    return Rolls(*oppose(scene, offence, defence, "hit", must_pass=_is_a_shot(plan), dice=dice))


def _is_a_shot(plan: Plan) -> bool:
    """A shot must pass its own Test, even if it wins."""
    return plan.attack.weapon.ranged and not plan.method.covers_an_area


# What winning brings


def _apply_the_result(scene: Scene, plan: Plan, rolls: Rolls) -> AttackResult:
    """Do all that follows from the dice, for one target."""
    attack, method, defence = plan.attack, plan.method, plan.defence
    attacker, target, roll = attack.attacker, attack.target, rolls.attack

    # Whether it hits, and where.
    hit = rolls.winner == attacker and (roll.success or not _is_a_shot(plan))
    critical = method.has_criticals and (
        (plan.auto_hit and method.deals_damage)
        or blows.is_critical(roll, plan.abilities, attack.words)
    )
    if plan.auto_hit and attack.called:
        attack = attack._replace(at=attack.at or attack.called)
    location: Location = "body"
    if hit or critical:
        aiming = () if method.covers_an_area else plan.abilities
        location = blows.location_of(scene, attack, roll, critical, aiming)
    method.announce(scene, attack, location if hit else None)
    if not attack.weapon.ranged and can_be_engaged(scene[target]):
        engage(scene, attacker, target)
    outcome = AttackResult(
        scene,
        attack,
        hit,
        rolls.winner,
        rolls.sl,
        roll.roll,
        defence.way,
        critical=critical,
        others=attack.also if tagged(plan.abilities, CoversAnArea) else (),
    )

    # Advantage moves, unless an ability takes something else for the win.
    winners = plan.abilities if hit else defence.abilities if rolls.winner == target else ()
    win_taken = trigger(WinningAnAttack(scene, rolls.winner, outcome), winners).is_taken
    if not win_taken:
        _move_advantage(outcome, method)
    if not method.covers_an_area:
        _finish_for_the_attacker(scene, attack, SURPRISED in scene[target].conditions)
    _finish_for_the_target(scene, attack, defence)

    # The blow. A Critical wounds even if the attack loses.
    wounds = hit and method.deals_damage and not win_taken
    if wounds or critical:
        blow = blows.blow_of(scene, attack, location, roll.roll)
        blow.critical = critical
        if wounds:
            blows.add_damage(blow, attack, rolls.sl, with_size=not method.covers_an_area)
            blow.parried = defence.way == "parry"
        injury.strike(blow, plan.abilities, defence.abilities)
        outcome = outcome._replace(wounds_lost=blow.wounds_lost)
    if _is_a_shot(plan) or outcome.others:
        blows.hit_bystanders(outcome, plan.offence, location)

    # The defender's answer, the attacker's Fumble, and whatever else the hit does.
    if rolls.defence and defence.way == "parry":
        blows.answer_a_parry(outcome, rolls.defence, defence.abilities, method.has_criticals)
    if method.has_criticals:
        blows.fumble_if_due(scene, attack, roll, plan.abilities)
    if hit and not win_taken:
        method.on_hit(outcome)
    if method.deals_damage and not attack.weapon.ranged:
        free_attacks.note_for_deathblows(outcome, plan.abilities)
    trigger(AfterDefending(scene, target, outcome), defence.abilities)
    trigger(AfterAttacking(scene, attacker, outcome), plan.abilities)
    return outcome


def _move_advantage(outcome: AttackResult, method: Method) -> None:
    """The loser of an Opposed Test loses all Advantage, and the winner gains 1."""
    scene, attacker, target = outcome.scene, outcome.attack.attacker, outcome.attack.target
    if outcome.hit:
        if outcome.defence:
            advantage.lose_all(scene, target, "lost")
        if method.earns_for_winning:
            earn_advantage(scene, attacker, "won" if outcome.defence else "hit")
    elif outcome.winner == target:
        if not method.covers_an_area:
            advantage.lose_all(scene, attacker, "lost")
        if advantage.system(scene).rewards_defending:
            earn_advantage(scene, target, "won")


def _finish_for_the_attacker(scene: Scene, attack: Attack, surprised_a_foe: bool) -> None:
    """Earn the Advantage for a Surprised target, and use up any aim and extra effort."""
    if surprised_a_foe and (
        edition(scene).attack_ends_surprise or advantage.system(scene).always_rewards_surprise
    ):
        earn_advantage(scene, attack.attacker, "Surprised target")
    scene.mark(attack.attacker, AIMING, 0)
    scene.mark(attack.attacker, EFFORT, 0)
    if scene[attack.attacker].last_target != attack.target:
        scene.change(attack.attacker, last_target=attack.target)


def _finish_for_the_target(scene: Scene, attack: Attack, defence: Defence) -> None:
    """End Surprised. A defence uses up any extra effort, and in melee interrupts a reload."""
    target, in_melee = attack.target, not attack.weapon.ranged
    if SURPRISED in scene[target].conditions:
        if edition(scene).attack_ends_surprise:
            conditions.shed(scene, target, SURPRISED, 1, "attacked")
        elif in_melee:
            # Only the first melee attack on them has the bonus.
            scene.mark(target, SURPRISED, 1)
    if defence.test:
        scene.mark(target, EFFORT, 0)
        if in_melee:
            loading.interrupt(scene, target)
