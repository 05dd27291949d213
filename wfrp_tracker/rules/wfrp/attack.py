"""Settling an attack: the Tests, the blow, Criticals and Fumbles, and both sides' Advantage."""

from wfrp_tracker.dice import is_double, swapped
from wfrp_tracker.model.events import Attacked, Did, Terms, sum_of
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.rules.attack import (
    Attack,
    DeclaredAttack,
    check_parties,
    flat_damage,
    location_at,
)
from wfrp_tracker.rules.d100 import Result, foresee, must_know
from wfrp_tracker.rules.engagement import can_be_engaged, engage
from wfrp_tracker.rules.rulebook import STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.rules.scene import Chance, Scene
from wfrp_tracker.rules.wfrp import advantage, conditions, injury
from wfrp_tracker.rules.wfrp.attack_plan import (
    AIMING,
    ATTACK_WORDS,
    Plan,
    melee_weapon,
    plan_attack,
)
from wfrp_tracker.rules.wfrp.condition_table import BROKEN, ENTANGLED
from wfrp_tracker.rules.wfrp.data import HIT_LOCATIONS
from wfrp_tracker.rules.wfrp.editions import edition
from wfrp_tracker.rules.wfrp.injury import Blow
from wfrp_tracker.rules.wfrp.psychology import steps_larger
from wfrp_tracker.rules.wfrp.qualities import (
    CHAMPION,
    DAMAGING,
    DANGEROUS,
    HACK,
    IMPACT,
    IMPALE,
    TIRING,
    UNDAMAGING,
    Held,
    added,
    held,
    quality_named,
    weapons_of,
)
from wfrp_tracker.rules.wfrp.skill_tests import EFFORT, earn, judge, oppose, reward


class MakeAttack(DeclaredAttack, kind="wfrp.attack"):
    def carry_out(self, scene: Scene) -> None:
        make_attack(scene, self.made_with(scene, weapons_of(scene[self.attacker]), ATTACK_WORDS))


def make_attack(scene: Scene, attack: Attack) -> bool:
    """Whether it hit."""
    check_parties(scene, attack)
    attacker, target = attack.attacker, attack.target
    if scene.dice.peek(attacker, "roll") is None:
        # Asked for now: to refuse only the rolls that hit would load the dice.
        flat_damage(scene, attacker, attack.weapon)
        scene.need_bonus(target, "t")
    scene.begin_exchange()
    before = scene.checkpoint()
    _before_the_roll(scene, attack)
    plan = plan_attack(scene, attack)
    helpless = not attack.weapon.ranged and UNCONSCIOUS in scene[target].conditions
    told = len(scene.events)
    if plan.defence is None:
        roll, parry = _unopposed(scene, plan, helpless), None
        winner, sl = attacker if roll.success else "", roll.sl
    else:
        ranged = attack.weapon.ranged
        roll, defence, winner = oppose(
            scene, plan.offence, plan.defence, "hit", lambda shot: shot.success or not ranged
        )
        if not winner and not edition(scene).draws_go_to_skill:
            the_draw = scene.events[told:]
            scene.restore(before)
            scene.events += the_draw
            scene.emit(Attacked(attacker, target, attack.weapon.name))
            return False
        parry, sl = defence if plan.parries else None, roll.sl - defence.sl
    hit = winner == attacker and (roll.success or not attack.weapon.ranged)
    critical = helpless or _is_critical(roll, plan.qualities, attack.words)
    location = _location(scene, attack, roll, critical) if hit or critical else "body"
    scene.emit(Attacked(attacker, target, attack.weapon.name, int(hit), location if hit else None))
    _after_the_roll(scene, plan, winner, hit)
    if hit:
        _land(scene, plan, roll, sl, Blow(target, location, (), attacker, critical))
    elif critical:
        injury.strike(scene, Blow(target, location, (), attacker, critical=True))
    if parry and plan.defence:
        _answer(scene, plan, parry, -sl if winner == target else None)
    if _is_fumble(roll, plan.qualities, attack.words) and scene[attacker].status == "in":
        injury.fumble(scene, attacker)
    return hit


def _before_the_roll(scene: Scene, attack: Attack) -> None:
    attacker = attack.attacker
    for condition in (STUNNED, SURPRISED, BROKEN):
        if condition in scene[attacker].conditions:
            bars = scene.rules.conditions[condition].bars
            scene.warn(attacker, f"attacks although {condition.title()} ({bars}).")
    if "free" in attack.words:
        quality = quality_named(attack.weapon.name)
        if not (quality and quality.free_attack):
            raise Refusal(f"{attack.weapon.name} gives no free attack: only a Bite or a Tail does.")
        advantage.spend(scene, attacker, 1, "a free attack")
    if not advantage.pooled(scene):
        if "charge" in attack.words:
            advantage.gain(scene, attacker, "charge")
        if STUNNED in scene[attack.target].conditions and not attack.weapon.ranged:
            advantage.gain(scene, attacker, "Stunned target")


def _unopposed(scene: Scene, plan: Plan, helpless: bool) -> Result:
    if helpless:
        scene.need(plan.offence.who, plan.offence.base, plan.offence.field, plan.offence.skill)
        return judge(scene).tell(scene, plan.offence, 1, "")._replace(success=True)
    must_know(scene, plan.offence, "roll")
    if scene.dice.stops_at(plan.offence.who, "roll"):
        hits = sum(each.success for each in judge(scene).results(scene, plan.offence, "roll"))
        foresee(scene, {"roll": plan.offence}, Chance("hit", hits / 100))
    return judge(scene).roll(scene, plan.offence)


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


def _is_critical(result: Result, qualities: Held, words: frozenset[str]) -> bool:
    if result.roll is None:
        return result.success and "critical" in words
    impales = IMPALE in qualities and result.roll % 10 == 0
    return result.success and (is_double(result.roll) or impales)


def _is_fumble(result: Result, qualities: Held, words: frozenset[str]) -> bool:
    if result.roll is None:
        return not result.success and "fumble" in words
    backfires = DANGEROUS in qualities and "9" in str(result.roll)
    return not result.success and (is_double(result.roll) or backfires)


def _location(scene: Scene, attack: Attack, result: Result, critical: bool) -> Location:
    if attack.at:
        return attack.at
    if critical:
        if scene.dice.stops_at(attack.attacker, "loc"):
            scene.outlook.append("A Critical! The tracker rolls its dice, or type loc= and crit=.")
        return location_at(HIT_LOCATIONS, scene.plain_die(attack.attacker, "loc", "", 100) or 50)
    if attack.called or result.roll is None:
        return attack.called or "body"
    return location_at(HIT_LOCATIONS, swapped(result.roll))


def _land(scene: Scene, plan: Plan, result: Result, sl: int, blow: Blow) -> None:
    attack, qualities, target = plan.attack, plan.qualities, scene[blow.target]
    shield = added(held(target, *target.profile.weapons), "parry AP") if plan.parries else ()
    blow = blow._replace(
        damage=_damage(scene, attack, qualities, result, sl),
        shield=shield,
        ap_ignored=sum_of(added(qualities, "AP ignored")),
        undamaging=UNDAMAGING in qualities,
    )
    wounds = injury.strike(scene, blow)
    if wounds is None or scene[blow.target].status == "dead":
        return
    if HACK in qualities:
        injury.damage_armour(scene, blow.target, blow.location)
    for quality in qualities:
        condition = quality.on_hit or (quality.on_wound if wounds else "")
        if condition in scene.rules.conditions:
            conditions.gain(scene, blow.target, condition, 1, quality.name)
            if condition == ENTANGLED:
                scene.change(blow.target, held_by=blow.by)


def _damage(scene: Scene, attack: Attack, qualities: Held, result: Result, sl: int) -> Terms:
    steps = 0
    if edition(scene).size_matters:
        steps = steps_larger(scene[attack.attacker], scene[attack.target])
    terms = [("", flat_damage(scene, attack.attacker, attack.weapon)), ("SL", sl)]
    for _ in range(attack.weapon.dice):
        roll = scene.plain_die(attack.attacker, "dmg", "", attack.weapon.sides)
        terms.append((f"on d{attack.weapon.sides}", roll or 0))
    tired = TIRING in qualities and "charge" not in attack.words
    damaging = steps >= 1 or (DAMAGING in qualities and not tired)
    impact = steps >= 2 or (IMPACT in qualities and not tired)
    if (damaging or impact) and UNDAMAGING not in qualities:
        if result.roll is None:
            scene.warn("", "Damaging and Impact need the die, not only its SL: left out.")
        else:
            units = result.roll % 10 or 10
            if damaging and units > sl:
                terms[1] = (DAMAGING.name, units)
            terms += [(IMPACT.name, units)] * impact
    terms += added(qualities, "ranged Damage" if attack.weapon.ranged else "melee Damage")
    if steps >= 2:
        terms.append((f"Size (×{steps})", (steps - 1) * sum_of(terms)))
    return tuple(terms)


def _answer(scene: Scene, plan: Plan, parry: Result, won_by: int | None) -> None:
    """What a Melee defence does in return: a Critical, a Champion's blow, or a Fumble."""
    attacker, defender = plan.attack.attacker, plan.attack.target
    weapon = melee_weapon(scene[defender])
    qualities = held(scene[defender], weapon)
    in_reach = not plan.attack.weapon.ranged or attacker in scene[defender].engaged
    critical = in_reach and _is_critical(parry, qualities, frozenset())
    strikes = in_reach and won_by is not None and CHAMPION in qualities
    if (critical or strikes) and scene[attacker].status == "in":
        scene.begin_exchange("champion" if strikes else "")
        riposte = Attack(defender, attacker, weapon)
        blow = Blow(attacker, _location(scene, riposte, parry, critical), (), defender, critical)
        if strikes and won_by is not None:
            scene.emit(Did(defender, "strike back", thing=CHAMPION.name))
            _land(scene, Plan(riposte, qualities, plan.offence, None, False), parry, won_by, blow)
        else:
            injury.strike(scene, blow)
    if _is_fumble(parry, qualities, frozenset()) and scene[defender].status == "in":
        injury.fumble(scene, defender)
