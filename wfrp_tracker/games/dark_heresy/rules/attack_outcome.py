"""Settling an attack that has been rolled: whom it hits and where, their reactions, and jams."""

from collections.abc import Sequence
from dataclasses import dataclass

from wfrp_tracker.engine.abilities.ability import Moment
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.combat.attacking import location_at, roll_stray_victim, without_the_penalty
from wfrp_tracker.engine.combat.d100 import Result
from wfrp_tracker.engine.combat.engagement import can_be_engaged, engage
from wfrp_tracker.engine.dice import digits_swapped
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import guns, hits, nerve
from wfrp_tracker.games.dark_heresy.rules.attack_plan import INTO_MELEE, Plan
from wfrp_tracker.games.dark_heresy.rules.data import HIT_LOCATIONS
from wfrp_tracker.games.dark_heresy.rules.injury import helpless, is_defenceless
from wfrp_tracker.games.dark_heresy.rules.reactions import react
from wfrp_tracker.games.dark_heresy.rules.skill_tests import JUDGE, target_for
from wfrp_tracker.model.events import Attacked
from wfrp_tracker.model.profile import Location

_JAMS_A_FLAME = 9


@dataclass
class Jamming(Moment):
    """The owner's weapon is about to jam, and a quality may have something else in store."""

    attack: Attack
    is_averted: bool = False


def misfire(scene: Scene, plan: Plan) -> None:
    """Jam the weapon, unless one of its qualities averts that. The first to do so has its way."""
    attack = plan.attack
    jamming = Jamming(scene, attack.attacker, attack)
    if not any(trigger(jamming, (each,)).is_averted for each in plan.abilities):
        guns.jam(scene, attack.attacker, attack.weapon)


def settle(scene: Scene, plan: Plan, result: Result) -> bool:
    """Return whether any hit was left after the reactions."""
    attack, victims = plan.attack, _victims(scene, plan, result)
    first = _first_location(scene, plan, result)
    struck = list(zip(victims, hits.locations(first, len(victims)), strict=True))
    for victim in dict.fromkeys(victims):
        cancelled = react(scene, attack, plan.reactions.get(victim))
        latest_first = [index for index, hit in enumerate(struck) if hit[0] == victim][::-1]
        for index in latest_first[:cancelled]:
            del struck[index]
    if not attack.weapon.ranged and can_be_engaged(scene[attack.target]):
        engage(scene, attack.attacker, attack.target)
    if not struck:
        _tell(scene, attack, attack.target, [])
    for index, victim in enumerate(dict.fromkeys(victim for victim, _ in struck)):
        places = [location for each, location in struck if each == victim]
        if plan.covers_an_area:
            if index:
                scene.begin_exchange()
            places = [hits.location_by_die(scene, attack, victim) for _ in places]
        _tell(scene, attack, victim, places)
        for location in places:
            if scene[victim].status == "in" and not attack.seizes:
                hits.land(scene, plan, victim, location, result.sl)
    return bool(struck)


def _victims(scene: Scene, plan: Plan, result: Result) -> list[str]:
    """One for each hit. Suppressing fire, and a shot that strays into a melee, pick at random."""
    attack, victims = plan.attack, plan.victims(result)
    among = [*plan.reactions] if "suppress" in attack.words else []
    if "intomelee" in attack.words and not victims and result.roll:
        easier = without_the_penalty(plan.offence, dict(plan.offence.modifiers).get(INTO_MELEE, 0))
        if not plan.hits(JUDGE.result(easier, result.roll)):
            return []
        among = [each for each in scene[attack.target].engaged if each != attack.attacker]
        victims = among[:1]
    return [roll_stray_victim(scene, attack, among) for _ in victims] if among else victims


def _first_location(scene: Scene, plan: Plan, result: Result) -> Location:
    if where := plan.attack.at or plan.attack.called:
        return where
    if result.roll:
        return location_at(HIT_LOCATIONS, digits_swapped(result.roll))
    if plan.auto_hit and not plan.covers_an_area:
        return hits.location_by_die(scene, plan.attack, plan.attack.target)
    return "body"


def _tell(scene: Scene, attack: Attack, victim: str, places: Sequence[Location]) -> None:
    first = places[0] if places else None
    scene.emit(Attacked(attack.attacker, victim, attack.weapon.name, len(places), first))


def engulf(scene: Scene, plan: Plan) -> bool:
    """A Flame needs no BS: each who is in it passes Agility, or is hit in the body."""
    faces, burnt = list[int](), False
    nerve.come_under_fire(scene, [*plan.reactions], pins=False)
    for index, victim in enumerate(plan.reactions):
        if index:
            scene.begin_exchange()
        if _escapes(scene, plan, victim):
            _tell(scene, plan.attack, victim, [])
        else:
            _tell(scene, plan.attack, victim, ["body"])
            faces += hits.land(scene, plan, victim, "body")
            burnt = True
    if _JAMS_A_FLAME in faces:
        misfire(scene, plan)
    return burnt


def _escapes(scene: Scene, plan: Plan, victim: str) -> bool:
    attack = plan.attack
    if not (helpless(scene[victim]) or is_defenceless(scene[victim])):
        agility = target_for(scene, victim, "ag")
        if JUDGE.roll(scene, agility, "def", attack.weapon.name).success:
            return True
    return "dodge" in attack.words and bool(react(scene, attack, plan.reactions[victim]))
