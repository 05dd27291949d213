"""The attack: what each side tests, the action that it costs, the roll, and the reactions.

Every blow, shot and grab goes through `resolve_attack`. Its modifiers are in `situation.py`, and
what a hit does is in `hits.py`.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from wfrp_tracker.engine.abilities.ability import Abilities, tagged
from wfrp_tracker.engine.abilities.attack_moments import (
    AfterAttacking,
    Attack,
    AttackResult,
    BeforeAttacking,
    CoversAnArea,
    Engulfs,
)
from wfrp_tracker.engine.abilities.stats import abilities_of, abilities_with, need_bonus
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.combat.areas import CAUGHT
from wfrp_tracker.engine.combat.attacking import (
    check_parties,
    location_at,
    roll_stray_victim,
    weapon_damage,
    without_the_penalty,
)
from wfrp_tracker.engine.combat.d100 import Result, require_target_number, stop_with_odds
from wfrp_tracker.engine.combat.engagement import can_be_engaged, engage
from wfrp_tracker.engine.combat.hands import take_in_hand
from wfrp_tracker.engine.combat.target_numbers import TestTarget
from wfrp_tracker.engine.dice import digits_swapped
from wfrp_tracker.engine.scene import Chance, Facing, Scene
from wfrp_tracker.games.dark_heresy.rules import (
    actions,
    conditions,
    guns,
    hits,
    jams,
    movement,
    situation,
)
from wfrp_tracker.games.dark_heresy.rules.data import HIT_LOCATIONS, MANOEUVRES
from wfrp_tracker.games.dark_heresy.rules.fear_and_pinning import come_under_fire
from wfrp_tracker.games.dark_heresy.rules.reactions import hits_cancelled_by, react, reaction_to
from wfrp_tracker.games.dark_heresy.rules.skill_tests import JUDGE, target_for
from wfrp_tracker.model.events import Attacked
from wfrp_tracker.model.profile import Location


class Plan(NamedTuple):
    """What each side will test, before any die is rolled."""

    attack: Attack
    # The attacker's abilities that count, with the weapon's qualities.
    abilities: Abilities
    # The attacker's Test.
    offence: TestTarget
    rounds_fired: int
    # Each target's Dodge or Parry, by handle. It is None for one who will not react.
    reactions: dict[str, TestTarget | None]
    # Whether it hits with no Test: in melee on the defenceless, or in a Blast that went astray.
    auto_hit: bool

    @property
    def targets(self) -> tuple[str, ...]:
        return self.attack.targets

    @property
    def covers_an_area(self) -> bool:
        return bool(tagged(self.abilities, CoversAnArea))

    @property
    def is_a_flame(self) -> bool:
        """Whether its targets test to escape it, in place of BS. A fiery Blast is still aimed."""
        areas = tagged(self.abilities, CoversAnArea)
        return bool(areas) and all(isinstance(area, Engulfs) for area in areas)

    def count_hits(self, result: Result) -> int:
        """How many hits that roll scores, before any reaction."""
        if not result.success or jams.is_a_jam(self.attack, self.abilities, result):
            return 0
        return hits.number_of_hits(self.attack, self.abilities, self.rounds_fired, result.sl)

    def victim_of_each_hit(self, result: Result) -> list[str]:
        """Who takes each hit. An area hits everyone, and a burst goes round its targets in turn."""
        count = self.count_hits(result)
        if self.covers_an_area:
            return list(self.targets) * count
        return list(islice(cycle(self.targets), count))

    def hit_on(self, victim: str, location: Location, degrees: int = 0) -> hits.Hit:
        return hits.Hit(
            self.attack, self.abilities, self.offence, self.auto_hit, victim, location, degrees
        )


def resolve_attack(scene: Scene, attack: Attack, *, is_one_of_several: bool = False) -> bool:
    """Carry out one attack from start to end, and return whether it hit anyone."""
    check_parties(scene, attack)
    scene.begin_exchange()
    plan = plan_attack(scene, attack)
    if scene.dice.peek(attack.attacker, "roll") is None:
        _require_numbers(scene, plan)
    _show_in_a_preview(scene, plan)
    _pay(scene, plan, is_one_of_several)
    if plan.is_a_flame:
        return _attack_with_a_flame(scene, plan)

    if plan.auto_hit:
        result = JUDGE.resolve_and_log(scene, plan.offence, "+0", "")
    else:
        result = JUDGE.roll(scene, plan.offence)
    is_a_jam = jams.is_a_jam(attack, plan.abilities, result)
    if is_a_jam:
        jams.misfire(scene, plan.attack, plan.abilities)
    if attack.weapon.ranged:
        pins = bool(attack.words & {"suppress", "overwatch"})
        come_under_fire(scene, plan.targets, pins=pins)

    struck = _hits_left_after_reactions(scene, plan, result)
    if not attack.weapon.ranged and can_be_engaged(scene[attack.target]):
        engage(scene, attack.attacker, attack.target)
    _land_the_hits(scene, plan, struck, result.sl)
    if scene[attack.attacker].status == "in":
        winner = attack.attacker if result.success else ""
        roll = None if is_a_jam else result.roll
        outcome = AttackResult(scene, plan.attack, bool(struck), winner, result.sl, roll)
        trigger(AfterAttacking(scene, attack.attacker, outcome), plan.abilities)
    return bool(struck)


# What each side tests


def plan_attack(scene: Scene, attack: Attack) -> Plan:
    """Work out the attacker's Test and each reaction. This rolls nothing, and changes nobody."""
    attacker, weapon = attack.attacker, attack.weapon
    abilities = abilities_with(scene, attacker, weapon, charged="charge" in attack.words)
    offence = target_for(
        scene,
        attacker,
        weapon.skill or ("bs" if weapon.ranged else "ws"),
        attack.modifiers + situation.modifiers_to_hit(scene, attack, abilities),
        role="attack",
        attack=attack,
        own=abilities,
        opposing=() if "suppress" in attack.words else abilities_of(scene, attack.target),
    )
    # A weapon that goes off on its holder has been fired already.
    rounds = 1 if attack.target == attacker else guns.rounds_to_fire(scene, attack, abilities)
    reactions = {target: reaction_to(scene, attack, target, abilities) for target in attack.targets}
    strikes_the_defenceless = not weapon.ranged and conditions.is_defenceless(scene[attack.target])
    auto_hit = strikes_the_defenceless or CAUGHT in attack.words
    if actions.AIMING in scene[attacker].marks:
        attack = attack._replace(words=attack.words | {"aimed"})
    return Plan(attack, abilities, offence, rounds, reactions, auto_hit)


def _require_numbers(scene: Scene, plan: Plan) -> None:
    """Ask for any unknown number that a hit would need, before the tracker rolls.

    To refuse only the rolls that hit would load the dice.
    """
    attack = plan.attack
    damage_is_called_out = scene.dice.peek(attack.attacker, hits.TOTAL)
    if hits.deals_damage(attack, plan.abilities) and not damage_is_called_out:
        weapon_damage(scene, attack.attacker, attack.weapon)
    for target, reaction in plan.reactions.items():
        need_bonus(scene, target, "t")
        if reaction:
            require_target_number(scene, reaction, "def")


def _show_in_a_preview(scene: Scene, plan: Plan) -> None:
    """Note who faces whom, and stop with the odds if the attacker's die is still due."""
    attack = plan.attack
    average_hit = plan.hit_on(attack.target, attack.at or attack.called or "body")
    damage = hits.likely_damage(scene, average_hit)
    scene.preview.facing = Facing(attack.attacker, attack.target, attack.weapon, damage)
    if plan.is_a_flame or plan.auto_hit:
        return
    require_target_number(scene, plan.offence, "roll")
    if scene.dice.stops_at(attack.attacker, "roll"):
        tests = {"roll": plan.offence}
        if reaction := plan.reactions[attack.target]:
            tests["def"] = reaction
        stop_with_odds(scene, tests, _chance_to_hit(scene, plan))


def _chance_to_hit(scene: Scene, plan: Plan) -> Chance:
    """The exact chance that the target is hit at least once, after their reaction."""
    target, results = plan.attack.target, JUDGE.results(scene, plan.offence, "roll")
    if "suppress" in plan.attack.words:
        hitting = sum(plan.count_hits(result) > 0 for result in results)
        return Chance("hit one", hitting / len(results))
    hit_counts = Counter(plan.victim_of_each_hit(result).count(target) for result in results)
    if reaction := plan.reactions[target]:
        defences = JUDGE.tally(scene, reaction, "def")
    else:
        defences = Counter([Result(success=False, sl=0, roll=None)])
    ways_to_hit = sum(
        attack_ways * defence_ways
        for hit_count, attack_ways in hit_counts.items()
        for defence, defence_ways in defences.items()
        if hit_count > hits_cancelled_by(scene, defence)
    )
    return Chance("hit", ways_to_hit / (hit_counts.total() * defences.total()))


# What it costs


def _pay(scene: Scene, plan: Plan, is_one_of_several: bool) -> None:
    """Spend the action, the aim and the ammunition, and take on what the attack brings."""
    attack, attacker, words = plan.attack, plan.attack.attacker, plan.attack.words
    if CAUGHT in words:
        # The attack that went astray has paid already.
        return
    if guns.is_too_long_for_melee(scene, attacker, attack.weapon):
        scene.warn(attacker, "shoots while Engaged, which takes a pistol.")
    if not attack.weapon.ranged:
        movement.close_in(scene, attacker, attack.target, charging="charge" in words)
    if not attack.granted and "counter" not in words:
        _spend_the_action(scene, attack, is_one_of_several)
    scene.mark(attacker, actions.AIMING, 0)
    if "allout" in words:
        scene.mark(attacker, actions.ALL_OUT, 1)
    if "guarded" in words:
        scene.mark(attacker, actions.GUARDED, 1)
    if "charge" in words:
        movement.leave_cover(scene, attacker)
    guns.fire(scene, attacker, attack.weapon, plan.rounds_fired)
    if scene[attacker].hands_known and not is_one_of_several:
        take_in_hand(scene, attacker, attack.weapon)
    scene.change(attacker, last_target=attack.target)
    trigger(BeforeAttacking(scene, attacker, attack), plan.abilities)


def _spend_the_action(scene: Scene, attack: Attack, is_one_of_several: bool) -> None:
    """One attack is a half action. Several, a charge, a burst and the like are a full one."""
    attacker = attack.attacker
    if "aimed" in attack.words and actions.AIMING not in scene[attacker].marks:
        actions.spend_action(scene, attacker, "half", "aim")
    is_full = is_one_of_several or attack.words & MANOEUVRES.keys()
    actions.spend_action(scene, attacker, "full" if is_full else "half")
    if attacker == scene.encounter.active:
        if actions.ATTACKED in scene[attacker].marks:
            scene.warn(attacker, "attacks a second time this turn, which takes a talent.")
        scene.mark(attacker, actions.ATTACKED, 1)


# Whom it hits


def _hits_left_after_reactions(
    scene: Scene, plan: Plan, result: Result
) -> list[tuple[str, Location]]:
    """Let each victim react, which cancels their last hits first. Return who is hit, and where."""
    victims = _victims(scene, plan, result)
    locations = hits.locations_of_hits(_first_location(scene, plan, result), len(victims))
    struck = list(zip(victims, locations, strict=True))
    for victim in dict.fromkeys(victims):
        cancelled = react(scene, plan.attack, plan.reactions.get(victim))
        their_hits = [index for index, (handle, _) in enumerate(struck) if handle == victim]
        for index in sorted(their_hits, reverse=True)[:cancelled]:
            del struck[index]
    return struck


def _victims(scene: Scene, plan: Plan, result: Result) -> list[str]:
    """Who takes each hit. Suppressing fire, and a shot that strays in a melee, pick at random."""
    attack, victims = plan.attack, plan.victim_of_each_hit(result)
    if "intomelee" in attack.words and not victims and result.roll:
        penalty = dict(plan.offence.modifiers).get(situation.INTO_MELEE, 0)
        with_a_clear_shot = JUDGE.result(without_the_penalty(plan.offence, penalty), result.roll)
        opponents = [handle for handle in scene[attack.target].engaged if handle != attack.attacker]
        if opponents and plan.count_hits(with_a_clear_shot):
            return [roll_stray_victim(scene, attack, opponents)]
    if "suppress" in attack.words:
        return [roll_stray_victim(scene, attack, plan.targets) for _ in victims]
    return victims


def _first_location(scene: Scene, plan: Plan, result: Result) -> Location:
    """Where the first hit lands: where it was called, or else by the attack roll reversed."""
    if called := plan.attack.at or plan.attack.called:
        return called
    if result.roll:
        return location_at(HIT_LOCATIONS, digits_swapped(result.roll))
    if plan.auto_hit and not plan.covers_an_area:
        return hits.roll_location(scene, plan.attack, plan.attack.target)
    return "body"


def _land_the_hits(
    scene: Scene, plan: Plan, struck: Sequence[tuple[str, Location]], degrees: int
) -> None:
    """Log each victim's hits, and deal their damage. In an area, each has their own location."""
    attack = plan.attack
    if not struck:
        _announce(scene, attack, attack.target, [])
    for index, victim in enumerate(dict.fromkeys(handle for handle, _ in struck)):
        locations = [location for handle, location in struck if handle == victim]
        if plan.covers_an_area:
            if index:
                scene.begin_exchange()
            locations = [hits.roll_location(scene, attack, victim) for _ in locations]
        _announce(scene, attack, victim, locations)
        for location in locations:
            if scene[victim].status == "in" and not attack.seizes:
                hits.land(scene, plan.hit_on(victim, location, degrees))


def _announce(scene: Scene, attack: Attack, victim: str, locations: Sequence[Location]) -> None:
    """Log how often the victim is hit and where first. With no locations, it is a miss."""
    first = locations[0] if locations else None
    scene.emit(Attacked(attack.attacker, victim, attack.weapon.name, len(locations), first))


# Flames


def _attack_with_a_flame(scene: Scene, plan: Plan) -> bool:
    """Hit each target in the body unless they escape, and return whether any was hit."""
    damage_faces: list[int] = []
    has_hit = False
    come_under_fire(scene, plan.targets, pins=False)
    for index, target in enumerate(plan.targets):
        if index:
            scene.begin_exchange()
        if _escapes_the_flame(scene, plan, target):
            _announce(scene, plan.attack, target, [])
        else:
            _announce(scene, plan.attack, target, ["body"])
            damage_faces += hits.land(scene, plan.hit_on(target, "body"))
            has_hit = True
    if jams.FLAME_JAMS_ON in damage_faces:
        jams.misfire(scene, plan.attack, plan.abilities)
    return has_hit


def _escapes_the_flame(scene: Scene, plan: Plan, target: str) -> bool:
    """Test Agility, if they can move at all; and then Dodge, if the GM allowed it."""
    attack, combatant = plan.attack, scene[target]
    if not (conditions.disabled_by(combatant) or conditions.is_defenceless(combatant)):
        agility = target_for(scene, target, "ag")
        if JUDGE.roll(scene, agility, "def", attack.weapon.name).success:
            return True
    return "dodge" in attack.words and react(scene, attack, plan.reactions[target]) > 0
