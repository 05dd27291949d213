"""How the target of an attack defends: with Melee, with Dodge, or not at all."""

from typing import NamedTuple

from wfrp_tracker.engine.abilities.ability import Abilities, Question, ask
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.stats import abilities_of, stats_of
from wfrp_tracker.engine.abilities.test import Role
from wfrp_tracker.engine.combat.hands import in_hand, melee_weapon
from wfrp_tracker.engine.combat.target_numbers import (
    TestTarget,
    base_target,
    best_target,
    trained_total,
)
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import size
from wfrp_tracker.games.wfrp.rules.ability_registry import ABILITIES
from wfrp_tracker.games.wfrp.rules.conditions import condition_preventing_defence
from wfrp_tracker.games.wfrp.rules.data import MODIFIERS
from wfrp_tracker.games.wfrp.rules.situation import modifiers_to_dodge
from wfrp_tracker.games.wfrp.rules.skill_tests import InAnAttack, target_for
from wfrp_tracker.games.wfrp.rules.weapons import (
    PARRY,
    abilities_to_parry,
    is_for_parrying,
    skill_for,
)
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import squash


class WaysToDefend(Question):
    """What a combatant's abilities allow or forbid in a defence."""

    owner: Combatant
    can_parry_shots: bool = False
    # The name of the ability that keeps them to Dodging.
    parry_forbidden_by: str = ""


class Defence(NamedTuple):
    """The target's side of an attack."""

    # The target's abilities that count. In a parry they include the weapon's qualities.
    abilities: Abilities
    # `parry` or `dodge`, and the Test for it. An unopposed attack has neither.
    way: Role = ""
    test: TestTarget | None = None


def choose_defence(scene: Scene, attack: Attack, attackers: Abilities) -> Defence:
    """The defence that the GM named, or else the one with the higher target: Melee if level.

    `attackers` are the abilities that the attacker brings, some of which hamper a defence.
    """
    by_test: dict[TestTarget, Defence] = {}
    for way in _ways_to_choose_from(scene, attack):
        defence = (_parry if way == "parry" else _dodge)(scene, attack, attackers)
        assert defence.test
        by_test.setdefault(defence.test, defence)
    if not by_test:
        return Defence(abilities_of(scene, attack.target))
    return by_test[best_target(by_test)]


def dodge_an_area(scene: Scene, attack: Attack, attackers: Abilities) -> Defence:
    """The defence against Breath and its like: a Dodge, by anyone who is able to."""
    if "unopposed" in attack.words or condition_preventing_defence(scene[attack.target]):
        return Defence(abilities_of(scene, attack.target))
    return _dodge(scene, attack, attackers)


def _ways_allowed(scene: Scene, attack: Attack) -> tuple[list[Role], str]:
    """The ways in which the target could defend, Melee first, and why there are no more."""
    target = scene[attack.target]
    if condition := condition_preventing_defence(target):
        return [], f"{target.name} is {condition.title()}, and cannot defend."
    if not attack.weapon.ranged:
        return ["parry", "dodge"], ""
    ways: list[Role] = []
    shielded = ask(WaysToDefend(target), abilities_to_parry(scene, attack.target)).can_parry_shots
    if shielded or attack.attacker in target.engaged:
        ways.append("parry")
    if "pointblank" in attack.words:
        ways.append("dodge")
    return ways, (
        f"{target.name} can parry a shot only with a Shield 2 or when Engaged with the shooter,"
        " and dodge one only at point-blank range."
    )


def _ways_to_choose_from(scene: Scene, attack: Attack) -> list[Role]:
    """The defences that are allowed, narrowed to any that the GM asked for."""
    if "unopposed" in attack.words:
        return []
    allowed, why_not = _ways_allowed(scene, attack)
    asked = attack.words & {"parry", "dodge"}
    if attack.words and not asked:
        # An ability's word may imply a defence, as Step Aside's implies a Dodge.
        known = ABILITIES.words
        implied = frozenset(known[word].defence for word in attack.words if word in known)
        asked = implied.intersection(allowed)
    if asked.difference(allowed) or (attack.opposed and not allowed):
        if attack.in_a_mob:
            return []
        raise Refusal(why_not)
    # Opposing a shot is the target's choice, so it takes a word or a die from the GM.
    if attack.weapon.ranged and not (asked or attack.opposed):
        return []
    ways = [way for way in allowed if way in asked] or allowed
    if "parry" in ways and (cause := parry_forbidden_by(scene, attack.target)):
        if "dodge" in ways:
            return ["dodge"]
        scene.warn(attack.target, f"parries although {cause}.")
    return ways


def parry_forbidden_by(scene: Scene, handle: str) -> str:
    """The name of the ability that keeps a combatant from parrying, if any does."""
    return ask(WaysToDefend(scene[handle]), abilities_of(scene, handle)).parry_forbidden_by


def _dodge(scene: Scene, attack: Attack, attackers: Abilities) -> Defence:
    abilities = abilities_of(scene, attack.target)
    test = target_for(
        scene,
        attack.target,
        "Dodge",
        modifiers_to_dodge(attack),
        against=attack.attacker,
        attack=InAnAttack("dodge", attack.weapon, abilities, attackers, attack),
    )
    return Defence(abilities, "dodge", test)


def _parry(scene: Scene, attack: Attack, attackers: Abilities) -> Defence:
    defender, attacker = attack.target, attack.attacker
    abilities, skill = abilities_to_parry(scene, defender), skill_to_parry(scene, defender)
    modifiers: Terms = ()
    if attack.weapon.ranged and attacker not in scene[defender].engaged:
        skill, modifiers = _shield_against_a_shot(scene, defender, skill)
    test = target_for(
        scene,
        defender,
        skill,
        modifiers,
        against=attacker,
        attack=InAnAttack("parry", attack.weapon, abilities, attackers, attack),
    )
    if (steps := size.steps_in_combat(scene, attacker, defender)) > 0:
        for_size = ("Size", size.PARRY_SL_PER_STEP * steps)
        test = test._replace(sl_modifiers=(*test.sl_modifiers, for_size))
    return Defence(abilities, "parry", test)


def _shield_against_a_shot(scene: Scene, defender: str, skill: str) -> tuple[str, Terms]:
    """The better of the usual skill at the shield's penalty, and Melee (Parry) without it."""
    penalty: Terms = (("shield against a shot", MODIFIERS["shield against a shot"]),)
    usual = (base_target(scene, defender, skill).total or 0) + sum_of(penalty)
    name, total = trained_total(scene[defender], PARRY) or ("", 0)
    if squash(name) == squash(PARRY) and total > usual:
        return PARRY, ()
    return skill, penalty


def skill_to_parry(scene: Scene, handle: str) -> str:
    """The skill of the weapon in hand; or Melee (Parry), if it is higher and the other suits it."""
    skill = skill_for(scene[handle], melee_weapon(scene, handle))
    weapons = stats_of(scene, handle).weapons
    held = in_hand(scene, handle) if scene[handle].hands_known else weapons
    if len(weapons) > 1 and any(map(is_for_parrying, held)):
        return max(skill, PARRY, key=lambda each: base_target(scene, handle, each).total or 0)
    return skill
