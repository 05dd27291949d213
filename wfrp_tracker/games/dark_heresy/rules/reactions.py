"""Dodge and Parry: who has one left, which they take, and what it cancels."""

from functools import partial
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Abilities, Tag, tagged
from wfrp_tracker.engine.abilities.attack_moments import (
    AfterDefending,
    Attack,
    AttackResult,
    CoversAnArea,
)
from wfrp_tracker.engine.abilities.stats import (
    abilities_for,
    abilities_of,
    abilities_with,
    stats_of,
)
from wfrp_tracker.engine.abilities.test import Role
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.combat.d100 import Result
from wfrp_tracker.engine.combat.hands import choose_weapon
from wfrp_tracker.engine.combat.target_numbers import TestTarget, best_target
from wfrp_tracker.engine.dice import REACTION
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules.actions import AIMING, ALL_OUT, FEINTED, REACTED
from wfrp_tracker.games.dark_heresy.rules.data import MANOEUVRES, SNARED
from wfrp_tracker.games.dark_heresy.rules.entries import ABILITIES
from wfrp_tracker.games.dark_heresy.rules.injury import helpless
from wfrp_tracker.games.dark_heresy.rules.skill_tests import JUDGE, target_for
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import MAX_NUMBER, Refusal

_WAYS: tuple[Role, ...] = ("dodge", "parry")
_SPARE = "used the spare "


class SpareReaction(Tag):
    """The owner has one more reaction a round, of one kind."""

    way: ClassVar[Role]


class CannotParry(Tag):
    """The weapon cannot be used to Parry."""


class CannotBeParried(Tag):
    """Attacks with the weapon can only be Dodged."""


class EndsWithAReaction(Tag):
    """The stance ends as soon as its owner Dodges or Parries."""


def _spare(encounter: Encounter, combatant: Combatant) -> list[str]:
    """The ways in which a talent has a reaction left for them."""
    ways = (
        each.way
        for each in tagged(abilities_for(combatant, encounter.defined, ABILITIES), SpareReaction)
    )
    return [way for way in ways if not memory.recall(combatant, "round", _SPARE + way)]


def no_reaction(encounter: Encounter, combatant: Combatant) -> str:
    """Why it has none, if it has none."""
    if why := helpless(combatant) or (SNARED.title() if SNARED in combatant.conditions else ""):
        return f"is {why}"
    if combatant.grapples:
        return "is grappling"
    if ALL_OUT in combatant.marks:
        return "made an all-out attack"
    is_spent = REACTED in combatant.marks and not _spare(encounter, combatant)
    return "has used this round's" if is_spent else ""


def parrying_weapon(scene: Scene, handle: str) -> Weapon | None:
    stats = stats_of(scene, handle)

    def parries(weapon: Weapon) -> bool:
        return not (weapon.ranged or tagged(stats.of_weapon(weapon), CannotParry))

    weapon = choose_weapon(scene, handle, parries)
    return weapon if weapon in stats.weapons and parries(weapon) else None


def targets_to_react(
    scene: Scene, handle: str, attack: Attack | None, opposing: Abilities
) -> dict[str, TestTarget]:
    """By way: each that they could take against it."""
    reacting = partial(target_for, scene, handle, attack=attack, opposing=opposing)
    ways = {"dodge": reacting("Dodge", role="dodge")}
    can_be_parried = not ((attack and attack.weapon.ranged) or tagged(opposing, CannotBeParried))
    if can_be_parried and (weapon := parrying_weapon(scene, handle)):
        own = abilities_with(scene, handle, weapon)
        ways["parry"] = reacting("ws", role="parry", own=own)._replace(skill="Parry")
    return ways


def reaction_to(
    scene: Scene, attack: Attack, handle: str, opposing: Abilities
) -> TestTarget | None:
    """The higher of Dodge and Parry, unless the GM says which. An area is dodged only if asked."""
    victim, is_an_area = scene[handle], bool(tagged(opposing, CoversAnArea))
    main = handle == attack.target or is_an_area
    asked = next((way for way in _WAYS if way in attack.words and main), "")
    if attack.words & {"noreact", "unopposed"} or (is_an_area and not (asked or attack.opposed)):
        return None
    if why_not := _why_not(scene, attack, victim):
        if not (attack.in_a_mob or is_an_area) and (asked or (main and attack.opposed)):
            raise Refusal(f"{victim.name} has no reaction: {victim.name} {why_not}.")
        return None
    ways = targets_to_react(scene, handle, attack, opposing)
    if asked and asked not in ways:
        raise Refusal(f"{_why_not_parry(attack, opposing)}: {victim.name} can only dodge.")
    if REACTED in victim.marks:
        ways = {way: each for way, each in ways.items() if way in _spare(scene.encounter, victim)}
    if asked and asked not in ways and not attack.in_a_mob:
        raise Refusal(f"{victim.name} has no {asked.title()} left in this round.")
    if attack.seizes and ways:
        return target_for(scene, handle, "ag")
    return ways.get(asked) or (best_target(ways.values()) if ways else None)


def _why_not_parry(attack: Attack, opposing: Abilities) -> str:
    if attack.weapon.ranged:
        return "A shot cannot be parried"
    if tagged(opposing, CannotBeParried):
        return f"{attack.weapon.name} cannot be parried"
    return "It takes a melee weapon to parry"


def _why_not(scene: Scene, attack: Attack, victim: Combatant) -> str:
    if victim.handle == scene.encounter.active:
        return "is taking their own turn"
    other_actions = attack.words & {*MANOEUVRES, *ABILITIES.words, "aimed", "dual"}
    is_plain = not (attack.weapon.ranged or attack.called or attack.seizes or other_actions)
    if is_plain and memory.recall(scene[attack.attacker], "fight", FEINTED + victim.handle):
        return "was taken in by a feint"
    return no_reaction(scene.encounter, victim)


def cancelled_by(scene: Scene, result: Result) -> int:
    if not result.success:
        return 0
    return MAX_NUMBER if scene.option("dodge") == "all" else 1 + max(0, result.sl)


def react(scene: Scene, attack: Attack, reaction: TestTarget | None) -> int:
    """How many hits it cancels. It is spent whether it works or not, unless it is skipped."""
    result = reaction and JUDGE.attempt(scene, reaction, "def", REACTION)
    if not (reaction and result):
        return 0
    handle, way = reaction.who, "parry" if reaction.skill == "Parry" else "dodge"
    if way in _spare(scene.encounter, scene[handle]):
        memory.remember(scene, handle, "round", _SPARE + way)
    else:
        scene.mark(handle, REACTED, 1)
    scene.mark(handle, AIMING, 0)
    for each in tagged(abilities_of(scene, handle), EndsWithAReaction):
        scene.mark(handle, each.name, 0)
    if result.success and way == "parry" and (weapon := parrying_weapon(scene, handle)):
        outcome = AttackResult(scene, attack, False, handle, result.sl, result.roll, way)
        trigger(AfterDefending(scene, handle, outcome), abilities_with(scene, handle, weapon))
    return cancelled_by(scene, result)
