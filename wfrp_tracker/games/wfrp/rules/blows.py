"""The blows of an attack: hit location, Damage, Criticals and Fumbles, and who else is struck."""

from contextlib import suppress

from wfrp_tracker.engine.abilities.ability import Abilities, Moment, Question, ask, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack, AttackResult, CoversAnArea
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.stats import abilities_of, stats_of
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.combat.attacking import (
    location_at,
    mean_dice,
    roll_stray_victim,
    weapon_damage,
    without_the_penalty,
)
from wfrp_tracker.engine.combat.d100 import Result
from wfrp_tracker.engine.combat.damage import apply_blow_modifiers
from wfrp_tracker.engine.combat.hands import melee_weapon
from wfrp_tracker.engine.combat.target_numbers import TestTarget
from wfrp_tracker.engine.dice import digits_swapped, is_double
from wfrp_tracker.engine.scene import Chance, Scene
from wfrp_tracker.games.wfrp.rules import injury, size
from wfrp_tracker.games.wfrp.rules.data import HIT_LOCATIONS
from wfrp_tracker.games.wfrp.rules.defence import Defence
from wfrp_tracker.games.wfrp.rules.situation import CIRCUMSTANCES
from wfrp_tracker.games.wfrp.rules.skill_tests import judge
from wfrp_tracker.games.wfrp.rules.weapons import abilities_to_strike
from wfrp_tracker.model.events import Attacked, Did, Terms
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.refusal import Refusal

# The attack roll that a preview supposes. Its units die, which Damaging reads, is average.
_AVERAGE_ROLL = 25


# Location and Damage


class PlacingABlow(Question):
    """How far the attacker may shift the number that says where a blow lands."""

    may_shift_by: int = 0


def location_of(
    scene: Scene, attack: Attack, result: Result, critical: bool, abilities: Abilities
) -> Location:
    """Where a blow lands: by the roll reversed, or for a Critical by a fresh d100."""
    if attack.at:
        return attack.at
    if critical:
        if scene.stops_at(attack.attacker, "loc"):
            scene.preview.outlook.append("A Critical! Its dice come next, or type at= and crit=.")
        number = injury.where_a_critical_lands(scene, attack.attacker)
    elif attack.called or result.roll is None:
        return attack.called or "body"
    else:
        number = digits_swapped(result.roll)
    shift = ask(PlacingABlow(), abilities).may_shift_by
    if not shift:
        return location_at(HIT_LOCATIONS, number)
    # Careful Strike picks the least armour within reach, and of equals the nearest.
    within_reach = range(max(1, number - shift), min(100, number + shift) + 1)
    nearest_first = sorted(within_reach, key=lambda each: abs(each - number))
    places = (location_at(HIT_LOCATIONS, each) for each in nearest_first)
    return min(places, key=stats_of(scene, attack.target).armour)


def blow_of(scene: Scene, attack: Attack, location: Location, roll: int | None) -> Blow:
    """The attack's blow, with no Damage yet."""
    blow = Blow(scene, attack.target, location, by=attack.attacker, weapon=attack.weapon)
    blow.roll, blow.words, blow.charged = roll, attack.words, attack.charges
    return blow


def add_damage(blow: Blow, attack: Attack, sl: int, *, with_size: bool = True) -> None:
    """Give the blow the weapon's Damage and the SL, rolling any dice that the weapon has."""
    scene, weapon = blow.scene, attack.weapon
    blow.base, blow.sl = weapon_damage(scene, attack.attacker, weapon), ("SL", sl)
    for _ in range(weapon.dice):
        die = scene.plain_die(attack.attacker, "dmg", "Damage", weapon.sides)
        blow.base += ((f"on d{weapon.sides}", die or 0),)
    if with_size:
        _add_size_and_mount(blow, attack)


def _add_size_and_mount(blow: Blow, attack: Attack) -> None:
    """Two or more steps of Size multiply Damage, and a charge may use the mount's SB."""
    scene = blow.scene
    if (steps := size.steps_for_damage(scene, attack)) >= 2:
        blow.multiplier = "Size", steps
    if blow.charged and (mount := scene[attack.attacker].mount):
        riders, mounts = (stats_of(scene, each).bonus("s") for each in (attack.attacker, mount))
        if riders is not None and mounts is not None and mounts > riders:
            blow.base += (("mount's SB", mounts - riders),)


def likely_wounds(
    scene: Scene, attack: Attack, abilities: Abilities, defence: Defence
) -> int | None:
    """The Wounds that an average hit on the body would cause; None if a number is not known.

    It is for a preview that has just stopped with the chance to hit.
    """
    chance = scene.preview.outlook[-1]
    assert isinstance(chance, Chance)
    typed = attack.roll or scene.dice.peek(attack.attacker, "roll")
    roll = typed if isinstance(typed, int) else _AVERAGE_ROLL
    blow = blow_of(scene, attack, attack.at or attack.called or "body", roll)
    blow.parried = defence.way == "parry"
    if injury.immunity_to(blow, abilities, defence.abilities):
        return 0
    with suppress(Refusal):
        damage: Terms = weapon_damage(scene, attack.attacker, attack.weapon)
        blow.base, blow.sl = damage + mean_dice(attack.weapon), ("SL", round(chance.sl))
        _add_size_and_mount(blow, attack)
        apply_blow_modifiers(blow, abilities, defence.abilities)
        return injury.after_reductions(blow)[1]
    return None


# Criticals and Fumbles


class ReadingTheRoll(Question):
    """Whether an attack's or a parry's roll is a Critical if it passes, or a Fumble if it fails."""

    roll: int
    is_critical: bool = False
    is_fumble: bool = False


class Fumbling(Moment):
    """The owner has Fumbled, and a quality may have something else in store."""

    attack: Attack
    roll: int
    # Whether that has taken the place of a roll on the table.
    is_replaced: bool = False


def is_critical(result: Result, abilities: Abilities, words: frozenset[str]) -> bool:
    """Whether a Test passed on a double. Of a called-out SL, the GM's words must say so."""
    roll = result.roll
    if not result.success:
        return False
    if roll is None:
        return "critical" in words
    return is_double(roll) or ask(ReadingTheRoll(roll), abilities).is_critical


def fumble_if_due(scene: Scene, attack: Attack, result: Result, abilities: Abilities) -> None:
    """Make the attacker Fumble if their Test failed on a double."""
    attacker, roll = attack.attacker, result.roll
    if result.success or scene[attacker].status != "in":
        return
    if roll is None:
        fumbled = "fumble" in attack.words
    else:
        fumbled = is_double(roll) or ask(ReadingTheRoll(roll), abilities).is_fumble
    if fumbled and not trigger(Fumbling(scene, attacker, attack, roll or 1), abilities).is_replaced:
        injury.fumble(scene, attacker)


# Others who are struck


def hit_bystanders(outcome: AttackResult, offence: TestTarget, location: Location) -> None:
    """Strike the rest of those in a Blast; or, for a near miss into a melee, one who is in it."""
    scene, attack = outcome.scene, outcome.attack
    if outcome.hit:
        for other in outcome.others:
            _hit_a_bystander(
                scene, attack._replace(target=other), location, outcome.sl, outcome.roll
            )
    elif "intomelee" in attack.words and not outcome.defence and outcome.roll is not None:
        easier = without_the_penalty(offence, CIRCUMSTANCES["intomelee"].ranged)
        result = judge(scene).result(easier, outcome.roll)
        in_the_way = [each for each in scene[attack.target].engaged if each != attack.attacker]
        if result.success and in_the_way:
            other = roll_stray_victim(scene, attack, in_the_way)
            location = location_of(scene, attack._replace(called=None), result, False, ())
            _hit_a_bystander(
                scene, attack._replace(target=other), location, result.sl, outcome.roll
            )


def hit_those_caught(scene: Scene, attack: Attack) -> bool:
    """Strike all who are in a Blast that has gone astray, at +0 SL, and return that it hit."""
    if not tagged(abilities_to_strike(scene, attack), CoversAnArea):
        raise Refusal(f"“caught” is for a Blast, and {attack.weapon.name} has none.")
    for victim in attack.targets:
        roll = scene.plain_die(attack.attacker, "loc", "Where it hits", 100) or 100
        _hit_a_bystander(
            scene, attack._replace(target=victim), location_at(HIT_LOCATIONS, roll), 0, None
        )
    return True


def _hit_a_bystander(
    scene: Scene, attack: Attack, location: Location, sl: int, roll: int | None
) -> None:
    scene.begin_exchange()
    scene.emit(Attacked(attack.attacker, attack.target, attack.weapon.name, 1, location))
    blow = blow_of(scene, attack, location, roll)
    add_damage(blow, attack, sl)
    injury.strike(blow, abilities_to_strike(scene, attack), abilities_of(scene, attack.target))


class Parried(Moment):
    """The owner has defended with Melee, win or lose, against an attacker who is within reach."""

    outcome: AttackResult
    # The SL of the owner's own Test, and the abilities that counted in it.
    sl: int
    abilities: Abilities
    # Whether the defence scores a Critical. An ability may take something else for that.
    is_critical: bool
    # The name of the ability by which the owner deals Damage in return.
    strikes_back_with: str = ""


def answer_a_parry(
    outcome: AttackResult, parry: Result, abilities: Abilities, has_criticals: bool
) -> None:
    """Do what a Melee defence does in return: a Critical, a Champion's blow, or a Fumble."""
    scene, attacker, defender = outcome.scene, outcome.attack.attacker, outcome.attack.target
    riposte = Attack(defender, attacker, melee_weapon(scene, defender))
    in_reach = not outcome.attack.weapon.ranged or attacker in scene[defender].engaged
    if in_reach and scene[attacker].status == "in":
        critical = has_criticals and is_critical(parry, abilities, riposte.words)
        parried = trigger(
            Parried(scene, defender, outcome, parry.sl, abilities, critical), abilities
        )
        critical, strikes_with = parried.is_critical, parried.strikes_back_with
        if critical or strikes_with:
            scene.begin_exchange()
            dealing = abilities_to_strike(scene, riposte)
            location = location_of(scene, riposte, parry, critical, dealing)
            blow = blow_of(scene, riposte, location, parry.roll)
            blow.critical = critical
            if strikes_with:
                scene.emit(Did(defender, "strike back", thing=strikes_with))
                add_damage(blow, riposte, max(0, -outcome.sl))
            injury.strike(blow, dealing, abilities_of(scene, attacker))
    if has_criticals:
        fumble_if_due(scene, riposte, parry, abilities)
