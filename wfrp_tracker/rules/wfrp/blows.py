"""A weapon's blow: where it lands, and its Damage before any ability."""

from contextlib import suppress

from wfrp_tracker.dice import swapped
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.rules.abilities.attack import Attack
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.hooks import Abilities, weigh_blow
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.attack import location_at, mean_dice, weapon_damage
from wfrp_tracker.rules.d100 import Result
from wfrp_tracker.rules.scene import Chance, Scene
from wfrp_tracker.rules.wfrp import injury, size
from wfrp_tracker.rules.wfrp.attack_plan import Plan
from wfrp_tracker.rules.wfrp.data import HIT_LOCATIONS

_MIDDLING = 25


def location_of(
    scene: Scene, attack: Attack, result: Result, critical: bool, abilities: Abilities
) -> Location:
    if attack.at:
        return attack.at
    if critical:
        if scene.stops_at(attack.attacker, "loc"):
            scene.outlook.append("A Critical! Its dice come next, or type at= and crit=.")
        number = injury.where_a_critical_lands(scene, attack.attacker)
    elif attack.called or result.roll is None:
        return attack.called or "body"
    else:
        number = swapped(result.roll)
    if not (reach := sum([each.reach_of_its_aim() for each in abilities])):
        return location_at(HIT_LOCATIONS, number)
    near = sorted(
        range(max(1, number - reach), min(100, number + reach) + 1), key=lambda n: abs(n - number)
    )
    places = (location_at(HIT_LOCATIONS, each) for each in near)
    return min(places, key=numbers_of(scene, attack.target).armour)


def rolled_damage(scene: Scene, attack: Attack) -> Terms:
    weapon = attack.weapon
    terms = weapon_damage(scene, attack.attacker, weapon)
    for _ in range(weapon.dice):
        die = scene.plain_die(attack.attacker, "dmg", "Damage", weapon.sides)
        terms += ((f"on d{weapon.sides}", die or 0),)
    return terms


def blow_of(scene: Scene, attack: Attack, location: Location, roll: int | None) -> Blow:
    blow = Blow(scene, attack.target, location, by=attack.attacker, weapon=attack.weapon)
    blow.roll, blow.words, blow.charged = roll, attack.words, attack.charges
    return blow


def arm(blow: Blow, attack: Attack, base: Terms, sl: int) -> Blow:
    """Give it the Damage of the weapon and the Test."""
    scene, blow.base, blow.sl = blow.scene, base, ("SL", sl)
    if (steps := size.steps_behind(scene, attack)) >= 2:
        blow.factor = "Size", steps
    if blow.charged and (mount := scene[attack.attacker].mount):
        own, its = (numbers_of(scene, each).bonus("s") for each in (attack.attacker, mount))
        if own is not None and its is not None and its > own:
            blow.base += (("mount's SB", its - own),)
    return blow


def likely_wounds(scene: Scene, plan: Plan) -> int | None:
    """Of a middling hit on the body. None if a number is not known."""
    attack, chance = plan.attack, scene.outlook[-1]
    assert isinstance(chance, Chance)
    typed = attack.roll or scene.dice.peek(attack.attacker, "roll")
    roll = typed if isinstance(typed, int) else _MIDDLING
    blow = blow_of(scene, attack, attack.at or attack.called or "body", roll)
    blow.parried = plan.parries
    if injury.proof_against(blow, plan.abilities, plan.defender_abilities):
        return 0
    with suppress(Refusal):
        base = weapon_damage(scene, attack.attacker, attack.weapon) + mean_dice(attack.weapon)
        weigh_blow(
            arm(blow, attack, base, round(chance.sl)), plan.abilities, plan.defender_abilities
        )
        return injury.reduced(blow)[1]
    return None
