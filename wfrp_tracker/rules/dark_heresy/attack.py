"""Settling an attack: the Test, reactions, each hit's damage, and Righteous Fury."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import cast

from wfrp_tracker.dice import REACTION, swapped
from wfrp_tracker.model.events import Attacked, Did, Terms, sum_of
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.rules.abilities.attack import Attack, AttackWord
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.hooks import abilities_of, weigh_blow
from wfrp_tracker.rules.abilities.numbers import need_bonus
from wfrp_tracker.rules.attack import (
    DeclaredAttack,
    check_parties,
    location_at,
    mean_dice,
    weapon_damage,
)
from wfrp_tracker.rules.d100 import Result, foresee, must_know
from wfrp_tracker.rules.dark_heresy import actions, data, injury
from wfrp_tracker.rules.dark_heresy.attack_plan import ATTACK_WORDS, Plan, plan_attack
from wfrp_tracker.rules.dark_heresy.skill_tests import JUDGE
from wfrp_tracker.rules.engagement import can_be_engaged, engage
from wfrp_tracker.rules.hands import take_in_hand
from wfrp_tracker.rules.scene import Chance, Facing, Scene

_FURY, _FURY_DIE = "Righteous Fury", 10


class MakeAttack(DeclaredAttack, kind="dh.attack"):
    def known_words(self) -> Mapping[str, AttackWord]:
        return ATTACK_WORDS

    def make(self, scene: Scene, attack: Attack) -> None:
        make_attack(scene, attack)


def make_attack(scene: Scene, attack: Attack) -> None:
    check_parties(scene, attack)
    scene.begin_exchange()
    plan = plan_attack(scene, attack)
    must_know(scene, plan.offence, "roll")
    if scene.dice.peek(attack.attacker, "roll") is None:
        _need_everything(scene, plan)
    if not scene.quiet:
        scene.facing = Facing(attack.attacker, attack.target, attack.weapon, _likely(scene, plan))
    if scene.dice.stops_at(attack.attacker, "roll"):
        reaction = plan.reactions[attack.target]
        foresee(
            scene,
            {"roll": plan.offence} | ({"def": reaction} if reaction else {}),
            _chance(scene, plan),
        )
    _use_action(scene, plan)
    if scene[attack.attacker].hands_known:
        take_in_hand(scene, attack.attacker, attack.weapon)
    result = JUDGE.roll(scene, plan.offence)
    if plan.jams(result):
        scene.mark(attack.attacker, actions.jammed(attack.weapon), 1)
        scene.emit(Did(attack.attacker, "jam", thing=attack.weapon.name))
    victims = plan.victims(result)
    hits = list(zip(victims, _locations(attack, result, len(victims)), strict=True))
    for victim in dict.fromkeys(victims):
        for _ in range(min(_react(scene, plan, victim), victims.count(victim))):
            hits.pop(max(i for i, hit in enumerate(hits) if hit[0] == victim))
    scene.change(attack.attacker, last_target=attack.target)
    if not attack.weapon.ranged and can_be_engaged(scene[attack.target]):
        engage(scene, attack.attacker, attack.target)
    for victim in dict.fromkeys(victim for victim, _ in hits) or [attack.target]:
        places = [location for each, location in hits if each == victim]
        first = places[0] if places else None
        scene.emit(Attacked(attack.attacker, victim, attack.weapon.name, len(places), first))
        for location in places:
            if scene[victim].status == "in":
                _land(scene, plan, victim, location)


def _need_everything(scene: Scene, plan: Plan) -> None:
    """Asked for before the tracker rolls: to refuse only the rolls that hit would load the dice."""
    weapon_damage(scene, plan.attack.attacker, plan.attack.weapon)
    for victim, reaction in plan.reactions.items():
        need_bonus(scene, victim, "t")
        if reaction:
            must_know(scene, reaction, "def")


def _likely(scene: Scene, plan: Plan) -> int | None:
    """The damage of one middling hit on the body. None if a number is not known."""
    attack, weapon = plan.attack, plan.attack.weapon
    with suppress(Refusal):
        base = weapon_damage(scene, attack.attacker, weapon) + mean_dice(weapon)
        location = attack.at or attack.called or "body"
        blow = Blow(scene, attack.target, location, base, by=attack.attacker, weapon=weapon)
        weigh_blow(blow, plan.abilities, abilities_of(scene, attack.target))
        return max(0, sum_of(injury.reduced(blow)))
    return None


def _cancelled(reaction: Result) -> int:
    return 1 + max(0, reaction.sl) if reaction.success else 0


def _chance(scene: Scene, plan: Plan) -> Chance:
    """That the target is hit at least once, after its reaction."""
    target = plan.attack.target
    hits = Counter(
        plan.victims(each).count(target) for each in JUDGE.results(scene, plan.offence, "roll")
    )
    reaction = plan.reactions[target]
    saves = JUDGE.tally(scene, reaction, "def") if reaction else Counter([Result(False, 0, None)])
    ways = sum(a * b for n, a in hits.items() for save, b in saves.items() if n > _cancelled(save))
    return Chance("hit", ways / (hits.total() * saves.total()))


def _use_action(scene: Scene, plan: Plan) -> None:
    attack, handle = plan.attack, plan.attack.attacker
    marks, weapon = scene[handle].marks, attack.weapon
    if "aimed" in attack.words and actions.AIMING not in marks:
        actions.spend(scene, handle, "half")
    actions.spend(scene, handle, "full" if attack.words & data.MANOEUVRES.keys() else "half")
    if handle == scene.encounter.active:
        if actions.ATTACKED in marks:
            scene.warn(handle, "attacks a second time this turn, which takes a talent.")
        scene.mark(handle, actions.ATTACKED, 1)
    if "allout" in attack.words:
        scene.mark(handle, actions.ALL_OUT, 1)
    if actions.jammed(weapon) in marks:
        scene.warn(handle, f"fires a jammed {weapon.name}: “reload” clears it.")
    if "clip" in weapon.qualities:
        scene.mark(handle, actions.fired(weapon), marks.get(actions.fired(weapon), 0) + plan.rate)


def _react(scene: Scene, plan: Plan, victim: str) -> int:
    """How many hits it cancels. It is spent whether it works or not, unless it is skipped."""
    reaction = plan.reactions[victim]
    if reaction is None:
        return 0
    result = JUDGE.attempt(scene, reaction, "def", REACTION)
    if result is None:
        return 0
    scene.mark(victim, actions.REACTED, 1)
    scene.mark(victim, actions.AIMING, 0)
    return _cancelled(result)


def _locations(attack: Attack, result: Result, hits: int) -> list[Location]:
    rolled = (
        "body" if result.roll is None else location_at(data.HIT_LOCATIONS, swapped(result.roll))
    )
    first = attack.at or attack.called or rolled
    side, _, part = first.rpartition(" ")
    further = data.FURTHER_HITS[part]
    parts = [further[min(n, len(further) - 1)] for n in range(hits - 1)]
    limbs = [each if each in ("head", "body") else f"{side or 'right'} {each}" for each in parts]
    return [first, *cast(list[Location], limbs)][:hits]


def _land(scene: Scene, plan: Plan, victim: str, location: Location) -> None:
    attacker, weapon = plan.attack.attacker, plan.attack.weapon
    flat = weapon_damage(scene, attacker, weapon)
    blow = Blow(scene, victim, location, by=attacker, weapon=weapon)
    blow.charged = "charge" in plan.attack.words
    weigh_blow(blow, plan.abilities, abilities_of(scene, victim))
    dice = _damage_dice(blow, weapon, "dmg")
    blow.base = (*((f"on d{weapon.sides}", die) for die in dice), *flat)
    furious = scene[attacker].side == "pc" or scene.option("fury-for") == "all"
    if furious and weapon.sides == _FURY_DIE and _FURY_DIE in dice:
        blow.base += _righteous_fury(blow, plan, sum_of(flat))
    injury.strike(blow, plan.abilities)


def _damage_dice(blow: Blow, weapon: Weapon, name: str) -> list[int]:
    """With spare dice, the lowest are dropped."""
    spare = blow.spare_dice if weapon.dice else 0
    rolled = [
        blow.scene.plain_die(blow.by, name, "Damage", weapon.sides) or 0
        for _ in range(weapon.dice + spare)
    ]
    return sorted(rolled)[spare:]


def _righteous_fury(blow: Blow, plan: Plan, flat: int) -> Terms:
    scene, attacker = blow.scene, blow.by
    scene.advise(attacker, "rolls a 10 for damage, and tests for Righteous Fury.")
    if not JUDGE.roll(scene, plan.offence, "confirm", _FURY).success:
        return ()
    if scene.option("fury") == "again":
        return (("Fury", sum(_damage_dice(blow, plan.attack.weapon, "extra")) + flat),)
    extra: list[int] = []
    while not extra or extra[-1] == _FURY_DIE:
        extra.append(scene.plain_die(attacker, "extra", _FURY, _FURY_DIE) or 0)
    return (("Fury", sum(extra)),)
