"""An attack before any die: who tests what, against which targets, and why."""

from typing import NamedTuple

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import signed
from wfrp_tracker.rules.attack import UNARMED, Attack, AttackWord, range_words
from wfrp_tracker.rules.d100 import Target, better_target
from wfrp_tracker.rules.engagement import outnumbering
from wfrp_tracker.rules.rulebook import SURPRISED, UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import advantage
from wfrp_tracker.rules.wfrp.condition_table import FIRST_STRIKE_ON_SURPRISED
from wfrp_tracker.rules.wfrp.data import OUTNUMBERING, RANGES, SHOOTING_AT
from wfrp_tracker.rules.wfrp.editions import edition
from wfrp_tracker.rules.wfrp.psychology import steps_larger
from wfrp_tracker.rules.wfrp.qualities import (
    FAST,
    PARRYING_FAST,
    SHIELD,
    Held,
    added,
    held,
    weapons_of,
)
from wfrp_tracker.rules.wfrp.skill_tests import target_for

DEFENDING = "on the defensive"
AIMING = "aiming"
MODIFIERS = {
    "flank": 20,
    AIMING: 20,
    DEFENDING: 20,
    "called shot": -20,
    "off hand": -20,
    "smaller": 10,
    "charge": 10,  # With Group Advantage only.
    "fleeing": 20,
}
PARRY_SL_PER_SIZE = -2
ATTACK_WORDS = {
    "charge": AttackWord("+1 Advantage before the roll", only="melee"),
    "parry": AttackWord("the target defends with Melee", "defence"),
    "dodge": AttackWord("the target defends with Dodge", "defence"),
    "unopposed": AttackWord("the target does not defend", "defence"),
    "alone": AttackWord("no outnumbering"),
    "flank": AttackWord(f"{signed(MODIFIERS['flank'])} from the flank or rear"),
    "aimed": AttackWord(f"{signed(MODIFIERS[AIMING])} for an Action spent aiming"),
    "offhand": AttackWord(f"{signed(MODIFIERS['off hand'])} with the off hand"),
    "free": AttackWord("a Bite or Tail's free attack, for 1 Advantage"),
    **range_words(RANGES),
    "critical": AttackWord("a called-out SL was a Critical", "double"),
    "fumble": AttackWord("a called-out SL was a Fumble", "double"),
}


class Plan(NamedTuple):
    attack: Attack
    qualities: Held
    offence: Target
    defence: Target | None
    parries: bool


def plan_attack(scene: Scene, attack: Attack) -> Plan:
    qualities = held(scene[attack.attacker], attack.weapon)
    situation = attack.modifiers + _situation(scene, attack, qualities)
    skill = _skill_for(attack.weapon)
    offence = target_for(scene, attack.attacker, skill, situation, against=attack.target)
    if qualities:
        offence = offence._replace(
            sl_modifiers=offence.sl_modifiers + added(qualities, "attack SL"),
            sl_if_passed=added(qualities, "passed attack SL"),
        )
    defences = {way: _defence(scene, attack, qualities, way) for way in _ways(scene, attack)}
    if not defences:
        return Plan(attack, qualities, offence, None, parries=False)
    defence = better_target(defences.values())
    return Plan(attack, qualities, offence, defence, parries=defence is defences.get("parry"))


def melee_weapon(combatant: Combatant) -> Weapon:
    return next((each for each in weapons_of(combatant) if not each.ranged), UNARMED)


def _skill_for(weapon: Weapon) -> str:
    kind = "Ranged" if weapon.ranged else "Melee"
    return f"{kind} ({weapon.group.title()})" if weapon.group else kind


def _situation(scene: Scene, attack: Attack, qualities: Held) -> Terms:
    attacker, target, words = scene[attack.attacker], scene[attack.target], attack.words
    named = []
    if "aimed" in words or AIMING in attacker.marks:
        named.append(AIMING)
    if attack.called:
        named.append("called shot")
    if words:
        named += ["off hand"] * ("offhand" in words) + sorted(words & {"flank", "fleeing"})
        named += ["charge"] * ("charge" in words and advantage.pooled(scene))
    terms = [(name, MODIFIERS[name]) for name in named]
    if attack.weapon.ranged:
        terms += [(f"{word} range", RANGES[word]) for word in words if word in RANGES]
        if size := SHOOTING_AT[target.profile.size]:
            terms.append((f"{target.profile.size} target", size))
        return (*terms, *added(qualities, "shot"), *added(held(target), "shot at"))
    if "alone" not in words and (odds := outnumbering(scene, attack.target, attack.attacker)):
        terms.append((f"{odds + 1} to 1", OUTNUMBERING[odds]))
    for condition in target.conditions:
        if rule := edition(scene).conditions.get(condition):
            bonus = rule.to_be_hit + rule.to_be_flanked * ("flank" in words)
            if condition == SURPRISED and SURPRISED not in target.marks:
                bonus += FIRST_STRIKE_ON_SURPRISED
            terms += [(f"{condition.title()} target", bonus)] * bool(bonus)
    if edition(scene).size_matters and steps_larger(target, attacker) > 0:
        terms.append(("smaller", MODIFIERS["smaller"]))
    return tuple(terms)


def possible_defences(scene: Scene, attack: Attack) -> tuple[list[str], str]:
    """The ways in which the target could defend, Melee first, and why there are no more."""
    target = scene[attack.target]
    for condition in (UNCONSCIOUS, SURPRISED):
        if condition in target.conditions:
            return [], f"{target.name} is {condition.title()}, and cannot defend."
    if not attack.weapon.ranged:
        return ["parry", "dodge"], ""
    shield = held(target, *target.profile.weapons).get(SHIELD, 0)
    ways = ["parry"] * (shield >= 2 or attack.attacker in target.engaged)
    ways += ["dodge"] * ("pointblank" in attack.words)
    return ways, (
        f"{target.name} can parry a shot only with a Shield 2 or when Engaged with the shooter,"
        " and dodge one only at point-blank range."
    )


def _ways(scene: Scene, attack: Attack) -> list[str]:
    if "unopposed" in attack.words:
        return []
    ways, why_not = possible_defences(scene, attack)
    chosen: list[str] = [way for way in ("parry", "dodge") if way in attack.words]
    if (chosen and chosen[0] not in ways) or (attack.opposed and not ways):
        raise Refusal(why_not)
    # Opposing a shot is the target's choice, so it takes a word or a die from the GM.
    return chosen or (ways if attack.opposed or not attack.weapon.ranged else [])


def _defence(scene: Scene, attack: Attack, against: Held, way: str) -> Target:
    defender = scene[attack.target]
    situation: Terms = ((DEFENDING, MODIFIERS[DEFENDING]),) if DEFENDING in defender.marks else ()
    sl = added(against, "opposing SL")
    skill = "Dodge"
    if way == "parry":
        weapon = melee_weapon(defender)
        skill = _skill_for(weapon)
        if FAST in against and FAST not in held(defender, weapon):
            situation += ((FAST.name, PARRYING_FAST),)
        sl += added(held(defender, *defender.profile.weapons), "parry SL")
        steps = edition(scene).size_matters and steps_larger(scene[attack.attacker], defender)
        if steps > 0:
            sl += (("Size", PARRY_SL_PER_SIZE * steps),)
    target = target_for(scene, attack.target, skill, situation, against=attack.attacker)
    return target._replace(sl_modifiers=target.sl_modifiers + sl) if sl else target
