"""An attack before any die: who tests what, against which targets, and why."""

from typing import NamedTuple

from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import signed
from wfrp_tracker.rules.abilities.ability import AttackWord, Role
from wfrp_tracker.rules.abilities.hooks import Abilities, abilities_of, abilities_with
from wfrp_tracker.rules.abilities.numbers import merged, numbers_of
from wfrp_tracker.rules.attack import Attack, range_words
from wfrp_tracker.rules.d100 import Target, better_target
from wfrp_tracker.rules.engagement import outnumbering
from wfrp_tracker.rules.hands import in_hand, melee_weapon
from wfrp_tracker.rules.rulebook import SURPRISED, UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import advantage, size
from wfrp_tracker.rules.wfrp.condition_table import FIRST_STRIKE_ON_SURPRISED
from wfrp_tracker.rules.wfrp.data import AIMING, MODIFIERS, OUTNUMBERING, RANGES
from wfrp_tracker.rules.wfrp.editions import edition
from wfrp_tracker.rules.wfrp.skill_tests import InAnAttack, target_for

ATTACK_WORDS = {
    "charge": AttackWord("+1 Advantage before the roll, unless already Engaged", only="melee"),
    "parry": AttackWord("the target defends with Melee", "defence"),
    "dodge": AttackWord("the target defends with Dodge", "defence"),
    "unopposed": AttackWord("the target does not defend", "defence"),
    "alone": AttackWord("no outnumbering"),
    "flank": AttackWord(f"{signed(MODIFIERS['flank'])} from the flank or rear"),
    "aimed": AttackWord(f"{signed(MODIFIERS[AIMING])} on a shot, for an Action spent aiming"),
    "offhand": AttackWord(f"{signed(MODIFIERS['off hand'])} with the off hand"),
    **range_words(RANGES),
    "critical": AttackWord("a called-out SL was a Critical", "double"),
    "fumble": AttackWord("a called-out SL was a Fumble", "double"),
}


class Plan(NamedTuple):
    """`helpless`: the target is Unconscious and within reach, so that the attack cannot miss."""

    attack: Attack
    abilities: Abilities
    offence: Target
    defence: Target | None
    defender_abilities: Abilities
    parries: bool
    helpless: bool


def plan_attack(scene: Scene, attack: Attack) -> Plan:
    attacker, target, weapon = attack.attacker, attack.target, attack.weapon
    abilities = abilities_to_strike(scene, attack)
    theirs = abilities_of(scene, target)
    point_blank = "pointblank" in attack.words and edition(scene).helpless_to_shots
    helpless = UNCONSCIOUS in scene[target].conditions and (point_blank or not weapon.ranged)
    offence = target_for(
        scene,
        attacker,
        skill_for(weapon),
        attack.modifiers + _situation(scene, attack, helpless),
        against=target,
        attack=InAnAttack("attack", weapon, abilities, theirs),
    )
    if weapon.ranged and (for_size := size.to_be_shot(scene, target)) > 0:
        offence = offence._replace(grace=for_size)
    ways = _ways(scene, attack)
    parrying = abilities_to_parry(scene, target) if "parry" in ways else ()
    defences = [
        _defence(
            scene,
            attack,
            InAnAttack(way, weapon, parrying if way == "parry" else theirs, abilities),
        )
        for way in ways
    ]
    defence = better_target(defences) if defences else None
    parries = "parry" in ways and defence is defences[0]
    return Plan(
        attack, abilities, offence, defence, parrying if parries else theirs, parries, helpless
    )


def abilities_to_strike(scene: Scene, attack: Attack) -> Abilities:
    for_size = size.qualities_for(size.steps_in_combat(scene, attack.attacker, attack.target))
    charged = "charge" in attack.words
    return abilities_with(scene, attack.attacker, attack.weapon, for_size, charged=charged)


def earns_for_charging(attack: Attack) -> bool:
    return "charge" in attack.words and not attack.was_engaged


def abilities_to_parry(scene: Scene, handle: str) -> Abilities:
    """Those of the weapon that parries, and those that work from whatever else is held."""
    numbers, weapon = numbers_of(scene, handle), melee_weapon(scene, handle)
    own, known = abilities_with(scene, handle, weapon), scene[handle].hands_known
    if len(numbers.weapons) < 2 and not known:
        return own
    held = [
        quality
        for other in (in_hand(scene, handle) if known else numbers.weapons)
        if other is not weapon
        for quality in numbers.of_weapon(other)
        if quality.works_while_held
    ]
    if not held:
        return own
    apart = [each for each in held if known and each.counts_for_each_hand]
    return [*merged([*own, *(each for each in held if each not in apart)]), *apart]


def skill_for(weapon: Weapon) -> str:
    kind = "Ranged" if weapon.ranged else "Melee"
    return f"{kind} ({weapon.group.title()})" if weapon.group else kind


def _situation(scene: Scene, attack: Attack, helpless: bool) -> Terms:
    target, words = scene[attack.target], attack.words
    named = ["called shot"] if attack.called and not helpless else []
    if words:
        named += sorted(words & {"flank", "fleeing"})
        if "aimed" in words and attack.weapon.ranged and AIMING not in scene[attack.attacker].marks:
            named.append(AIMING)
        if "offhand" in words:
            named.append("off hand")
        if earns_for_charging(attack) and advantage.pooled(scene):
            named.append("charge")
    terms = [(name, MODIFIERS[name]) for name in named]
    if attack.weapon.ranged:
        terms += [(f"{word} range", RANGES[word]) for word in words if word in RANGES]
        if for_size := size.to_be_shot(scene, attack.target):
            terms.append((f"{target.profile.size} target", for_size))
        return tuple(terms)
    if "alone" not in words and (odds := outnumbering(scene, attack.target, attack.attacker)):
        terms.append((f"{odds + 1} to 1", OUTNUMBERING[odds]))
    for condition in target.conditions:
        if rule := edition(scene).conditions.get(condition):
            bonus = rule.to_be_hit + (rule.to_be_flanked if "flank" in words else 0)
            if condition == SURPRISED and SURPRISED not in target.marks:
                bonus += FIRST_STRIKE_ON_SURPRISED
            if bonus:
                terms.append((f"{condition.title()} target", bonus))
    if size.steps_in_combat(scene, attack.target, attack.attacker) > 0:
        terms.append(("smaller", MODIFIERS["smaller"]))
    return tuple(terms)


def _possible_defences(scene: Scene, attack: Attack) -> tuple[list[Role], str]:
    """The ways in which the target could defend, Melee first, and why there are no more."""
    target = scene[attack.target]
    for condition in (UNCONSCIOUS, SURPRISED):
        if condition in target.conditions:
            return [], f"{target.name} is {condition.title()}, and cannot defend."
    if not attack.weapon.ranged:
        return ["parry", "dodge"], ""
    ways: list[Role] = []
    shielded = any(each.opposes_shots() for each in abilities_to_parry(scene, attack.target))
    if shielded or attack.attacker in target.engaged:
        ways.append("parry")
    if "pointblank" in attack.words:
        ways.append("dodge")
    return ways, (
        f"{target.name} can parry a shot only with a Shield 2 or when Engaged with the shooter,"
        " and dodge one only at point-blank range."
    )


def _ways(scene: Scene, attack: Attack) -> list[Role]:
    if "unopposed" in attack.words:
        return []
    ways, why_not = _possible_defences(scene, attack)
    asked = attack.words & {"parry", "dodge"}
    if asked - {*ways} or (attack.opposed and not ways):
        if attack.in_a_mob:
            return []
        raise Refusal(why_not)
    # Opposing a shot is the target's choice, so it takes a word or a die from the GM.
    if attack.weapon.ranged and not (asked or attack.opposed):
        return []
    ways = [way for way in ways if way in asked] or ways
    target = scene[attack.target]
    for each in numbers_of(scene, attack.target).abilities:
        if "parry" in ways and each.forbids_parrying(target):
            if ways[1:]:
                return ["dodge"]
            scene.warn(attack.target, f"parries although {each.name}.")
    return ways


def _defence(scene: Scene, attack: Attack, way: InAnAttack) -> Target:
    defender, attacker = attack.target, attack.attacker
    if way.role == "dodge":
        return target_for(scene, defender, "Dodge", against=attacker, attack=way)
    situation: Terms = ()
    if attack.weapon.ranged and attacker not in scene[defender].engaged:
        situation = (("shield against a shot", MODIFIERS["shield against a shot"]),)
    skill = skill_for(melee_weapon(scene, defender))
    target = target_for(scene, defender, skill, situation, against=attacker, attack=way)
    if (steps := size.steps_in_combat(scene, attacker, defender)) > 0:
        for_size = ("Size", size.PARRY_SL_A_STEP * steps)
        return target._replace(sl_modifiers=(*target.sl_modifiers, for_size))
    return target
