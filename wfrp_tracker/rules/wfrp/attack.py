"""Rolling and settling an attack: the Tests, the blow, Criticals, Fumbles and Advantage."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from wfrp_tracker.dice import is_double, swapped
from wfrp_tracker.model.events import Attacked, Did, Terms
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.rules.abilities.ability import AttackWord, Blow
from wfrp_tracker.rules.abilities.hooks import Abilities, abilities_of, weigh_blow
from wfrp_tracker.rules.abilities.numbers import need_bonus, numbers_of
from wfrp_tracker.rules.attack import (
    Attack,
    DeclaredAttack,
    check_parties,
    location_at,
    mean_dice,
    weapon_damage,
)
from wfrp_tracker.rules.d100 import Result, chance_to_pass, foresee, must_know
from wfrp_tracker.rules.engagement import can_be_engaged, engage
from wfrp_tracker.rules.hands import melee_weapon, take_in_hand
from wfrp_tracker.rules.rulebook import STUNNED, SURPRISED
from wfrp_tracker.rules.scene import Chance, DiceDue, Facing, Scene
from wfrp_tracker.rules.wfrp import advantage, conditions, injury, size
from wfrp_tracker.rules.wfrp.attack_plan import (
    ATTACK_WORDS,
    Plan,
    abilities_to_strike,
    earns_for_charging,
    plan_attack,
)
from wfrp_tracker.rules.wfrp.condition_table import BROKEN
from wfrp_tracker.rules.wfrp.data import AIMING, EFFORT, HIT_LOCATIONS
from wfrp_tracker.rules.wfrp.editions import edition
from wfrp_tracker.rules.wfrp.skill_tests import earn, judge, oppose, reward

# Attacks that leave in hand whatever was there.
_IN_PASSING = frozenset({"free", "offhand", "fleeing"})
_MIDDLING = 25


class MakeAttack(DeclaredAttack, kind="wfrp.attack"):
    def known_words(self) -> Mapping[str, AttackWord]:
        return ATTACK_WORDS

    def wishes(self, scene: Scene, attacker: str) -> list[Callable[[Weapon], bool]]:
        wishes: list[Callable[[Weapon], bool]] = []
        if "free" in self.words:
            wishes.append(lambda weapon: _free_attack_cost(scene, attacker, weapon) is not None)
        if scene[attacker].engaged:
            wishes.append(partial(serves_in_melee, scene, attacker))
        return wishes

    def make(self, scene: Scene, attack: Attack) -> object:
        return make_attack(scene, attack)


class Rolls(NamedTuple):
    """`sl` is the attacker's, net of any defence. `winner` is empty if nobody won."""

    attack: Result
    defence: Result | None
    winner: str
    sl: int


def serves_in_melee(scene: Scene, handle: str, weapon: Weapon) -> bool:
    if not weapon.ranged or "pistol" in weapon.name.lower():
        return True
    return any(each.shoots_while_engaged for each in numbers_of(scene, handle).of_weapon(weapon))


def _free_attack_cost(scene: Scene, handle: str, weapon: Weapon) -> int | None:
    costs = (each.free_attack_cost for each in numbers_of(scene, handle).of_weapon(weapon))
    return next((cost for cost in costs if cost is not None), None)


def make_attack(scene: Scene, attack: Attack) -> bool:
    """Plan, roll and settle. Return whether it hit."""
    check_parties(scene, attack)
    if scene.dice.peek(attack.attacker, "roll") is None:
        # Asked for now: to refuse only the rolls that hit would load the dice.
        weapon_damage(scene, attack.attacker, attack.weapon)
        need_bonus(scene, attack.target, "t")
    scene.begin_exchange()
    before = scene.checkpoint()
    _before_the_roll(scene, attack)
    plan, told = plan_attack(scene, attack), len(scene.events)
    if not scene.quiet:
        scene.facing = Facing(attack.attacker, attack.target, attack.weapon)
    try:
        rolls = _roll(scene, plan)
    except DiceDue:
        scene.facing = Facing(attack.attacker, attack.target, attack.weapon, _likely(scene, plan))
        raise
    if rolls.defence and not rolls.winner and not edition(scene).draws_go_to_skill:
        the_draw = scene.events[told:]
        scene.restore(before)
        scene.events += the_draw
        scene.emit(Attacked(attack.attacker, attack.target, attack.weapon.name))
        return False
    return _settle(scene, plan, rolls)


def _before_the_roll(scene: Scene, attack: Attack) -> None:
    attacker, weapon, words = attack.attacker, attack.weapon, attack.words
    for condition in (STUNNED, SURPRISED, BROKEN):
        if condition in scene[attacker].conditions:
            bars = scene.rules.conditions[condition].bars
            scene.warn(attacker, f"attacks although {condition.title()} ({bars}).")
    if attack.was_engaged and not serves_in_melee(scene, attacker, weapon):
        scene.warn(attacker, "shoots while Engaged, which takes a Pistol.")
    if "aimed" in words and not weapon.ranged:
        scene.warn(attacker, "gains nothing by aiming, which helps only shots.")
    if "free" in words:
        cost = _free_attack_cost(scene, attacker, weapon)
        if cost is None:
            raise Refusal(f"{weapon.name} gives no free attack: only a Bite or a Tail Attack does.")
        advantage.spend(scene, attacker, cost, "a free attack")
    if words.isdisjoint(_IN_PASSING):
        take_in_hand(scene, attacker, weapon)
    if "charge" in words and attack.was_engaged:
        scene.warn(attacker, "earns nothing for a charge while Engaged.")
    if not advantage.pooled(scene):
        if earns_for_charging(attack):
            advantage.gain(scene, attacker, "charge")
        if STUNNED in scene[attack.target].conditions and not weapon.ranged:
            advantage.gain(scene, attacker, "Stunned target")


def _roll(scene: Scene, plan: Plan) -> Rolls:
    offence, ranged = plan.offence, plan.attack.weapon.ranged
    if plan.defence:
        contest = oppose(scene, offence, plan.defence, "hit", must_pass=ranged)
        return Rolls(*contest)
    if plan.helpless:
        scene.need(offence.who, offence.base, offence.field, offence.skill)
        result = judge(scene).tell(scene, offence, 1, "")._replace(success=True)
    else:
        must_know(scene, offence, "roll")
        if scene.dice.stops_at(offence.who, "roll"):
            chance = chance_to_pass(judge(scene).tally(scene, offence, "roll"), "hit")
            foresee(scene, {"roll": offence}, chance)
        result = judge(scene).roll(scene, offence)
    return Rolls(result, None, offence.who if result.success else "", result.sl)


def _likely(scene: Scene, plan: Plan) -> int | None:
    """The Wounds of a middling hit on the body. None if a number is not known."""
    attack, chance = plan.attack, scene.outlook[-1]
    assert isinstance(chance, Chance)
    location = attack.at or attack.called or "body"
    blow = Blow(scene, attack.target, location, by=attack.attacker, weapon=attack.weapon)
    blow.parried, typed = plan.parries, scene.dice.peek(attack.attacker, "roll")
    with suppress(Refusal):
        base = weapon_damage(scene, attack.attacker, attack.weapon) + mean_dice(attack.weapon)
        _arm(blow, attack, base, typed if isinstance(typed, int) else _MIDDLING, round(chance.sl))
        weigh_blow(blow, plan.abilities, plan.defender_abilities)
        return injury.reduced(blow)[1]
    return None


def _settle(scene: Scene, plan: Plan, rolls: Rolls) -> bool:
    attack, roll = plan.attack, rolls.attack
    attacker, target = attack.attacker, attack.target
    hit = rolls.winner == attacker and (roll.success or not attack.weapon.ranged)
    critical = plan.helpless or _is_critical(roll, plan.abilities, attack.words)
    if plan.helpless and attack.called:
        attack = attack._replace(at=attack.at or attack.called)
    location = _location(scene, attack, roll, critical) if hit or critical else "body"
    scene.emit(Attacked(attacker, target, attack.weapon.name, int(hit), location if hit else None))
    _after_the_roll(scene, plan, rolls.winner, hit)
    if hit or critical:
        blow = Blow(scene, target, location, by=attacker, weapon=attack.weapon, critical=critical)
        if hit:
            _arm(blow, attack, _rolled_damage(scene, attack), roll.roll, rolls.sl)
            blow.parried = plan.parries
        injury.strike(blow, plan.abilities, plan.defender_abilities)
    if rolls.defence and plan.parries:
        _answer(scene, plan, rolls.defence, -rolls.sl if rolls.winner == target else None)
    if _is_fumble(roll, plan.abilities, attack.words) and scene[attacker].status == "in":
        injury.fumble(scene, attacker)
    return hit


def _after_the_roll(scene: Scene, plan: Plan, winner: str, hit: bool) -> None:
    attacker, target = plan.attack.attacker, plan.attack.target
    if plan.defence is not None and (hit or winner == target):
        reward(scene, attacker, target, winner)
    elif hit:
        earn(scene, attacker, "hit")
    if SURPRISED in scene[target].conditions:
        if edition(scene).attack_ends_surprise or advantage.pooled(scene):
            earn(scene, attacker, "Surprised target")
        if edition(scene).attack_ends_surprise:
            conditions.shed(scene, target, SURPRISED, 1, "attacked")
        elif not plan.attack.weapon.ranged:
            scene.mark(target, SURPRISED, 1)
    if scene[attacker].marks:
        scene.mark(attacker, AIMING, 0)
        scene.mark(attacker, EFFORT, 0)
    if plan.defence is not None:
        scene.mark(target, EFFORT, 0)
    if scene[attacker].last_target != target:
        scene.change(attacker, last_target=target)
    if not plan.attack.weapon.ranged and can_be_engaged(scene[target]):
        engage(scene, attacker, target)


def _is_critical(result: Result, abilities: Abilities, words: frozenset[str]) -> bool:
    roll = result.roll
    if roll is None or not result.success:
        return result.success and "critical" in words
    return is_double(roll) or any(each.is_critical(roll) for each in abilities)


def _is_fumble(result: Result, abilities: Abilities, words: frozenset[str]) -> bool:
    roll = result.roll
    if roll is None or result.success:
        return not result.success and "fumble" in words
    return is_double(roll) or any(each.is_fumble(roll) for each in abilities)


def _location(scene: Scene, attack: Attack, result: Result, critical: bool) -> Location:
    if attack.at:
        return attack.at
    if critical:
        if scene.stops_at(attack.attacker, "loc"):
            scene.outlook.append("A Critical! Its dice come next, or type at= and crit=.")
        roll = scene.plain_die(attack.attacker, "loc", "Where the Critical lands", 100)
        return location_at(HIT_LOCATIONS, roll or 50)
    if attack.called or result.roll is None:
        return attack.called or "body"
    return location_at(HIT_LOCATIONS, swapped(result.roll))


def _rolled_damage(scene: Scene, attack: Attack) -> Terms:
    weapon = attack.weapon
    terms = weapon_damage(scene, attack.attacker, weapon)
    for _ in range(weapon.dice):
        die = scene.plain_die(attack.attacker, "dmg", "Damage", weapon.sides)
        terms += ((f"on d{weapon.sides}", die or 0),)
    return terms


def _arm(blow: Blow, attack: Attack, base: Terms, roll: int | None, sl: int) -> None:
    """Give it the Damage of the weapon and the Test, before any ability."""
    scene, blow.base = blow.scene, base
    blow.roll, blow.sl, blow.charged = roll, ("SL", sl), "charge" in attack.words
    if (steps := size.steps_in_combat(scene, attack.attacker, attack.target)) >= 2:
        blow.factor = "Size", steps


def _answer(scene: Scene, plan: Plan, parry: Result, won_by: int | None) -> None:
    """What a Melee defence does in return: a Critical, a blow of its own, or a Fumble."""
    attacker, defender, abilities = (
        plan.attack.attacker,
        plan.attack.target,
        plan.defender_abilities,
    )
    in_reach = not plan.attack.weapon.ranged or attacker in scene[defender].engaged
    critical = _is_critical(parry, abilities, frozenset())
    striking = [each for each in abilities if each.strikes_back() and won_by is not None]
    if in_reach and (critical or striking) and scene[attacker].status == "in":
        scene.begin_exchange()
        riposte = Attack(defender, attacker, melee_weapon(scene, defender))
        location = _location(scene, riposte, parry, critical)
        blow = Blow(
            scene, attacker, location, by=defender, weapon=riposte.weapon, critical=critical
        )
        if striking:
            scene.emit(Did(defender, "strike back", thing=striking[0].name))
            _arm(blow, riposte, _rolled_damage(scene, riposte), parry.roll, won_by or 0)
        injury.strike(blow, abilities_to_strike(scene, riposte), abilities_of(scene, attacker))
    if _is_fumble(parry, abilities, frozenset()) and scene[defender].status == "in":
        injury.fumble(scene, defender)
