"""Hits and damage: how many hits, where they land, their damage dice, and Righteous Fury."""

from typing import NamedTuple, cast

from wfrp_tracker.engine.abilities.ability import Abilities, Question, Tag, ask, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.combat.amounts import EXTRA
from wfrp_tracker.engine.combat.areas import CAUGHT
from wfrp_tracker.engine.combat.attacking import location_at, mean_dice, weapon_damage
from wfrp_tracker.engine.combat.target_numbers import TestTarget
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import data, injury
from wfrp_tracker.games.dark_heresy.rules.skill_tests import JUDGE, RolledDie, d5
from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.model.refusal import Refusal

# The name of the "die" that gives a hit's whole damage as it was called out, and its limit.
TOTAL, MOST_DAMAGE = "total", 999
_FURY = "Righteous Fury"
# The face of a damage die that may bring Righteous Fury.
_FURY_FACE = 10


class Hit(NamedTuple):
    """One hit that no reaction has cancelled."""

    attack: Attack
    # The attacker's abilities that count, with the weapon's qualities.
    abilities: Abilities
    # The attacker's Test, which is made again to confirm Righteous Fury.
    offence: TestTarget
    # Whether it needed no Test. In melee it then has one more damage die.
    is_automatic: bool
    victim: str
    location: Location
    # The attack's degrees of success.
    degrees: int


class CountingHits(Question):
    """How many times an attack hits, beyond those of its rate of fire."""

    attack: Attack
    degrees: int
    more_hits: int = 0


class NeedsNoDamage(Tag):
    """The weapon does its work even if it has no damage, as a net does."""


# How many, and where


def number_of_hits(attack: Attack, abilities: Abilities, rounds_fired: int, degrees: int) -> int:
    """The hits of a passed Test. A burst scores more by its degrees, up to the rounds fired."""
    degrees, count = max(0, degrees), 1
    if "auto" in attack.words:
        count += degrees
    elif attack.words & data.BURSTS:
        count += degrees // 2
    return min(rounds_fired, count) + ask(CountingHits(attack, degrees), abilities).more_hits


def locations_of_hits(first: Location, count: int) -> list[Location]:
    """Where each hit of a burst lands. Limbs are on the first hit's side, or else the right."""
    side, _, first_part = first.rpartition(" ")
    further = data.FURTHER_HITS[first_part]
    locations = [first]
    for index in range(count - 1):
        part = further[min(index, len(further) - 1)]
        is_a_limb = part in ("arm", "leg")
        locations.append(cast(Location, f"{side or 'right'} {part}" if is_a_limb else part))
    return locations[:count]


def roll_location(scene: Scene, attack: Attack, victim: str) -> Location:
    """Where a hit lands by a d100 of its own, which is not reversed; or where it was called."""
    if called := attack.at or attack.called:
        return called
    roll = scene.plain_die(attack.attacker, "loc", f"Where on {scene[victim].name}", 100)
    return location_at(data.HIT_LOCATIONS, roll) if roll else "body"


# Damage


def deals_damage(attack: Attack, abilities: Abilities) -> bool:
    """Whether a hit rolls damage, which a grab does not, nor a net that has none."""
    is_harmless = tagged(abilities, NeedsNoDamage) and attack.weapon.damage is None
    return not (attack.seizes or is_harmless)


def likely_damage(scene: Scene, hit: Hit) -> int | None:
    """What the hit would cost its victim on average dice. None if that cannot be told."""
    attack = hit.attack
    if not deals_damage(attack, hit.abilities):
        return None
    try:
        blow = _blow_of(scene, hit)
        blow.base = weapon_damage(scene, attack.attacker, attack.weapon) + mean_dice(attack.weapon)
        return max(0, sum_of(injury.less_toughness_and_armour(blow)))
    except Refusal:
        return None


def land(scene: Scene, hit: Hit) -> list[int]:
    """Roll the hit's damage and deal it. Return the faces of its damage dice."""
    attacker, weapon = hit.attack.attacker, hit.attack.weapon
    blow = _blow_of(scene, hit)
    faces: list[int] = []
    if scene.dice.peek(attacker, TOTAL):
        total = scene.plain_die(attacker, TOTAL, "Damage", MOST_DAMAGE) or 0
        blow.base, blow.added = (("as called", total),), ()
    elif deals_damage(hit.attack, hit.abilities):
        fixed_damage = weapon_damage(scene, attacker, weapon)
        dice = _roll_damage_dice(blow, weapon, "dmg", blow.extra_dice)
        blow.base = (*((f"on d{weapon.sides}", die.value) for die in dice), *fixed_damage)
        faces = [die.face for die in dice]
        if _FURY_FACE in faces and _may_bring_fury(scene, hit):
            blow.base += _righteous_fury(blow, hit, sum_of(fixed_damage))
    injury.land_blow(blow)
    return faces


def _blow_of(scene: Scene, hit: Hit) -> Blow:
    """The hit as a blow, with all that abilities add to it, and no damage rolled yet."""
    attack = hit.attack
    blow = Blow(scene, hit.victim, hit.location, by=attack.attacker, weapon=attack.weapon)
    blow.words, blow.charged = attack.words, "charge" in attack.words
    blow.degrees = hit.degrees
    blow.is_direct = hit.victim == attack.target and CAUGHT not in attack.words
    blow.extra_dice = 1 if hit.is_automatic and blow.melee else 0
    injury.apply_abilities(blow, hit.abilities)
    return blow


def _roll_damage_dice(blow: Blow, weapon: Weapon, name: str, more: int = 0) -> list[RolledDie]:
    """Roll the weapon's dice and so many `more`. For each spare die, the lowest is dropped."""
    spare = blow.spare_dice if weapon.dice else 0
    dice = [_roll_damage_die(blow, weapon, name) for _ in range(weapon.dice + more + spare)]
    return sorted(dice)[spare:]


def _roll_damage_die(blow: Blow, weapon: Weapon, name: str) -> RolledDie:
    scene, about = blow.scene, f"Damage to {blow.scene[blow.target].name}"
    if weapon.sides == 5:
        return d5(scene, blow.by, name, about)
    face = scene.plain_die(blow.by, name, about, weapon.sides) or 0
    return RolledDie(face, face)


# Righteous Fury


def _may_bring_fury(scene: Scene, hit: Hit) -> bool:
    attacker = hit.attack.attacker
    is_allowed = scene[attacker].side == "pc" or scene.option("fury-for") == "all"
    return is_allowed and hit.victim != attacker and hit.attack.weapon.sides in (5, 10)


def _righteous_fury(blow: Blow, hit: Hit, fixed_damage: int) -> Terms:
    """Make the attack's Test again, and return the damage that a pass adds."""
    scene, attacker, weapon = blow.scene, blow.by, hit.attack.weapon
    if scene.stops_at(attacker, "confirm"):
        scene.advise(attacker, f"rolls a 10 for damage ({blow.location}), and tests for {_FURY}.")
    confirmed = JUDGE.roll(scene, hit.offence, "confirm", _FURY).success
    # Told after the Test, which starts a paragraph, so that it stands with its own hit.
    verdict = "confirms" if confirmed else "does not confirm"
    scene.advise(attacker, f"{verdict} {_FURY} for the 10 on the {blow.location}.")
    if not confirmed:
        return ()
    if scene.option("fury") == "again":
        dice = _roll_damage_dice(blow, weapon, EXTRA)
        return (("Fury", sum(die.value for die in dice) + fixed_damage),)
    dice = [_roll_damage_die(blow, weapon, EXTRA)]
    while dice[-1].face == _FURY_FACE:
        dice.append(_roll_damage_die(blow, weapon, EXTRA))
    return (("Fury", sum(die.value for die in dice)),)
