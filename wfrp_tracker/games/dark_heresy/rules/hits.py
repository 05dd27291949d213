"""One hit: where it lands, its damage, and Righteous Fury."""

from contextlib import suppress
from typing import cast

from wfrp_tracker.engine.abilities.ability import Tag, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.combat.amounts import EXTRA
from wfrp_tracker.engine.combat.attacking import location_at, mean_dice, weapon_damage
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import data, injury
from wfrp_tracker.games.dark_heresy.rules.attack_plan import Plan
from wfrp_tracker.games.dark_heresy.rules.skill_tests import JUDGE, d5
from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.model.refusal import Refusal

_FURY, _FURY_FACE = "Righteous Fury", 10
TOTAL, MOST_DAMAGE = "total", 999


def locations(first: Location, hits: int) -> list[Location]:
    side, _, part = first.rpartition(" ")
    further = data.FURTHER_HITS[part]
    parts = [further[min(n, len(further) - 1)] for n in range(hits - 1)]
    limbs = [each if each in ("head", "body") else f"{side or 'right'} {each}" for each in parts]
    return [first, *cast(list[Location], limbs)][:hits]


def location_by_die(scene: Scene, attack: Attack, victim: str) -> Location:
    """A d100 of its own, read straight."""
    if where := attack.at or attack.called:
        return where
    about = f"Where on {scene[victim].name}"
    return location_at(
        data.HIT_LOCATIONS, scene.plain_die(attack.attacker, "loc", about, 100) or 50
    )


class NeedsNoDamage(Tag):
    """The weapon does its work even if it has no damage, as a net does."""


def deals_damage(plan: Plan) -> bool:
    harmless = tagged(plan.abilities, NeedsNoDamage)
    return not plan.attack.seizes and not (harmless and plan.attack.weapon.damage is None)


def _blow(scene: Scene, plan: Plan, victim: str, location: Location, degrees: int = 0) -> Blow:
    attack = plan.attack
    blow = Blow(scene, victim, location, by=attack.attacker, weapon=attack.weapon)
    blow.charged, blow.words, blow.degrees = "charge" in attack.words, attack.words, degrees
    blow.extra_dice = int(plan.auto_hit and blow.melee)
    injury.weigh(blow, plan.abilities)
    return blow


def likely_damage(scene: Scene, plan: Plan) -> int | None:
    """Of one middling hit on the body. None if a number is not known."""
    attack = plan.attack
    with suppress(Refusal):
        blow = _blow(scene, plan, attack.target, attack.at or attack.called or "body")
        blow.base = weapon_damage(scene, attack.attacker, attack.weapon) + mean_dice(attack.weapon)
        return max(0, sum_of(injury.reduced(blow)))
    return None


def land(scene: Scene, plan: Plan, victim: str, location: Location, degrees: int = 0) -> list[int]:
    """Gives the faces of its damage dice."""
    attacker, weapon = plan.attack.attacker, plan.attack.weapon
    blow, faces = _blow(scene, plan, victim, location, degrees), list[int]()
    if scene.dice.peek(attacker, TOTAL):
        called = scene.plain_die(attacker, TOTAL, "Damage", MOST_DAMAGE) or 0
        blow.base, blow.added = (("as called", called),), ()
    elif deals_damage(plan):
        flat = weapon_damage(scene, attacker, weapon)
        dice = _damage_dice(blow, weapon, "dmg", blow.extra_dice)
        blow.base = (*((f"on d{weapon.sides}", n) for n, _ in dice), *flat)
        faces = [face for _, face in dice]
        furious = scene[attacker].side == "pc" or scene.option("fury-for") == "all"
        if furious and victim != attacker and weapon.sides in (5, 10) and _FURY_FACE in faces:
            blow.base += _righteous_fury(blow, plan, sum_of(flat))
    injury.strike(blow, plan.abilities)
    return faces


def _die(blow: Blow, name: str, sides: int) -> tuple[int, int]:
    """What it counts as, and its face."""
    scene, about = blow.scene, f"Damage to {blow.scene[blow.target].name}"
    if sides == 5:
        return d5(scene, blow.by, name, about)
    face = scene.plain_die(blow.by, name, about, sides) or 0
    return face, face


def _damage_dice(blow: Blow, weapon: Weapon, name: str, more: int = 0) -> list[tuple[int, int]]:
    """With spare dice, the lowest are dropped."""
    spare = blow.spare_dice if weapon.dice else 0
    count = weapon.dice + spare + more
    return sorted(_die(blow, name, weapon.sides) for _ in range(count))[spare:]


def _righteous_fury(blow: Blow, plan: Plan, flat: int) -> Terms:
    scene, attacker, weapon = blow.scene, blow.by, plan.attack.weapon
    if scene.stops_at(attacker, "confirm"):
        scene.advise(attacker, f"rolls a 10 for damage ({blow.location}), and tests for {_FURY}.")
    confirmed = JUDGE.roll(scene, plan.offence, "confirm", _FURY).success
    # Told after the Test, which starts a paragraph, so that it stands with its own hit.
    does = "confirms" if confirmed else "does not confirm"
    scene.advise(attacker, f"{does} {_FURY} for the 10 on the {blow.location}.")
    if not confirmed:
        return ()
    if scene.option("fury") == "again":
        return (("Fury", sum(n for n, _ in _damage_dice(blow, weapon, EXTRA)) + flat),)
    extra = [_die(blow, EXTRA, weapon.sides)]
    while extra[-1][1] == _FURY_FACE:
        extra.append(_die(blow, EXTRA, weapon.sides))
    return (("Fury", sum(n for n, _ in extra)),)
