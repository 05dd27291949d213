"""An attack before any die: who tests what, against which targets, and why."""

from collections.abc import Hashable
from typing import NamedTuple, cast

from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.abilities.attack import Attack
from wfrp_tracker.rules.abilities.hooks import Abilities, abilities_of, abilities_with
from wfrp_tracker.rules.abilities.numbers import merged, numbers_of
from wfrp_tracker.rules.abilities.registry import registry_of
from wfrp_tracker.rules.abilities.test import Role
from wfrp_tracker.rules.engagement import outnumbering
from wfrp_tracker.rules.hands import in_hand, melee_weapon
from wfrp_tracker.rules.rulebook import UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.targets import Target, bare_target, better_target, trained_total
from wfrp_tracker.rules.wfrp import size
from wfrp_tracker.rules.wfrp.advantage import GAINED
from wfrp_tracker.rules.wfrp.conditions import condition_preventing_defence
from wfrp_tracker.rules.wfrp.data import MODIFIERS
from wfrp_tracker.rules.wfrp.editions import edition
from wfrp_tracker.rules.wfrp.situation import CIRCUMSTANCES, grace_of, situation_of
from wfrp_tracker.rules.wfrp.skill_tests import InAnAttack, target_for
from wfrp_tracker.rules.wfrp.weapon_skills import PARRY, is_for_parrying, lacks_the_skill, skill_for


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
    if scene.plans is None or (key := _all_that_counts(scene, attack)) is None:
        return _plan(scene, attack)
    if key not in scene.plans:
        scene.plans[key] = _plan(scene, attack)
    return cast(Plan, scene.plans[key])


def _all_that_counts(scene: Scene, attack: Attack) -> Hashable:
    """Between plain fighters little does, and a forecast meets each case often. Else None."""
    if attack.words or attack.also or attack.roll:
        return None
    key: list[Hashable] = [attack.weapon.name, outnumbering(scene, attack.target, attack.attacker)]
    for handle in attack[:2]:
        each = (numbers := numbers_of(scene, handle)).owner
        if not numbers.is_plain or each.fears or each.mount or each.grapples or each.counters:
            return None
        if each.conditions or each.wielding or not each.marks.keys() <= {GAINED}:
            return None
        for foe in () if scene.is_plain else map(scene.everyone.__getitem__, each.engaged):
            if foe.profile.traits or foe.effects:
                return None
        key += numbers, each.advantage
    return tuple(key)


def _plan(scene: Scene, attack: Attack) -> Plan:
    attacker, target, weapon = attack.attacker, attack.target, attack.weapon
    abilities = abilities_to_strike(scene, attack)
    theirs = abilities_of(scene, target)
    point_blank = "pointblank" in attack.words and edition(scene).helpless_to_shots
    helpless = UNCONSCIOUS in scene[target].conditions and (point_blank or not weapon.ranged)
    offence = target_for(
        scene,
        attacker,
        skill_for(scene[attacker], weapon),
        attack.modifiers + situation_of(scene, attack, helpless),
        against=target,
        attack=InAnAttack("attack", weapon, abilities, theirs, attack),
    )
    if weapon.ranged and (grace := grace_of(scene, attack)):
        offence = offence._replace(bonus_without_sl=grace)
    ways = _ways(scene, attack)
    parrying = abilities_to_parry(scene, target) if "parry" in ways else ()
    defences = [
        _defence(
            scene,
            attack,
            InAnAttack(way, weapon, parrying if way == "parry" else theirs, abilities, attack),
        )
        for way in ways
    ]
    defence = better_target(defences) if defences else None
    parries = "parry" in ways and defence is defences[0]
    return Plan(
        attack, abilities, offence, defence, parrying if parries else theirs, parries, helpless
    )


def abilities_to_strike(scene: Scene, attack: Attack) -> Abilities:
    for_size = size.qualities_for(size.steps_behind(scene, attack))
    handle, weapon = attack.attacker, attack.weapon
    abilities = abilities_with(scene, handle, weapon, for_size, charged=attack.charges)
    return _as_far_as_skilled(scene, handle, weapon, abilities)


def _as_far_as_skilled(
    scene: Scene, handle: str, weapon: Weapon, abilities: Abilities
) -> Abilities:
    """Without its group's skill, a weapon has only its flaws, and a flail is Dangerous too."""
    if not lacks_the_skill(scene[handle], weapon):
        return abilities
    its = numbers_of(scene, handle).of_weapon(weapon)
    lost = [each for each in its if each.kind == "quality" and not each.is_a_flaw]
    kept = tuple(each for each in abilities if each not in lost)
    if weapon.group == "flail" and (flaw := registry_of("wfrp").find("Dangerous", ("quality",))):
        return merged([*kept, flaw()])
    return kept


def abilities_to_parry(scene: Scene, handle: str) -> Abilities:
    """Those of the weapon that parries, and those that work from whatever else is held."""
    numbers, weapon = numbers_of(scene, handle), melee_weapon(scene, handle)
    own, known = abilities_with(scene, handle, weapon), scene[handle].hands_known
    own = _as_far_as_skilled(scene, handle, weapon, own)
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
    return (*merged([*own, *(each for each in held if each not in apart)]), *apart)


def _possible_defences(scene: Scene, attack: Attack) -> tuple[list[Role], str]:
    """The ways in which the target could defend, Melee first, and why there are no more."""
    target = scene[attack.target]
    if condition := condition_preventing_defence(target):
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
    if attack.words and not asked:
        known = registry_of("wfrp").words
        asked = frozenset(known[w].defence for w in attack.words & known.keys()) & {*ways}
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


def dodge_target(scene: Scene, attack: Attack, defender: str, way: InAnAttack) -> Target:
    deep = CIRCUMSTANCES["deep"]
    situation: Terms = ((deep.label, deep.melee),) if "deep" in attack.words else ()
    return target_for(scene, defender, "Dodge", situation, against=attack.attacker, attack=way)


def skill_to_parry(scene: Scene, handle: str) -> str:
    """That of the weapon in hand; or of a parrying one in the other, if it is higher."""
    own = skill_for(scene[handle], melee_weapon(scene, handle))
    weapons = numbers_of(scene, handle).weapons
    held = in_hand(scene, handle) if scene[handle].hands_known else weapons
    if weapons[1:] and any(map(is_for_parrying, held)):
        return max(own, PARRY, key=lambda each: bare_target(scene, handle, each).total or 0)
    return own


def _defence(scene: Scene, attack: Attack, way: InAnAttack) -> Target:
    defender, attacker = attack.target, attack.attacker
    if way.role == "dodge":
        return dodge_target(scene, attack, defender, way)
    situation: Terms = ()
    skill = skill_to_parry(scene, defender)
    if attack.weapon.ranged and attacker not in scene[defender].engaged:
        situation = (("shield against a shot", MODIFIERS["shield against a shot"]),)
        parrying = trained_total(scene[defender], PARRY)
        plain = (bare_target(scene, defender, skill).total or 0) + sum_of(situation)
        if parrying and squash(parrying[0]) == squash(PARRY) and parrying[1] > plain:
            skill, situation = PARRY, ()
    target = target_for(scene, defender, skill, situation, against=attacker, attack=way)
    if (steps := size.steps_in_combat(scene, attacker, defender)) > 0:
        for_size = ("Size", size.PARRY_SL_A_STEP * steps)
        return target._replace(sl_modifiers=(*target.sl_modifiers, for_size))
    return target
