"""Dodge and Parry: who has a reaction left, which they take, and what it cancels."""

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
from wfrp_tracker.engine.abilities.stats import abilities_of, abilities_with, stats_for, stats_of
from wfrp_tracker.engine.abilities.test import Role
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.combat.areas import CAUGHT
from wfrp_tracker.engine.combat.d100 import Result
from wfrp_tracker.engine.combat.hands import choose_weapon
from wfrp_tracker.engine.combat.places import gap
from wfrp_tracker.engine.combat.target_numbers import TestTarget, best_target
from wfrp_tracker.engine.dice import REACTION
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import conditions
from wfrp_tracker.games.dark_heresy.rules.ability_registry import ABILITIES
from wfrp_tracker.games.dark_heresy.rules.actions import AIMING, ALL_OUT, FEINTED, REACTED
from wfrp_tracker.games.dark_heresy.rules.conditions import SNARED
from wfrp_tracker.games.dark_heresy.rules.data import MANOEUVRES
from wfrp_tracker.games.dark_heresy.rules.skill_tests import JUDGE, target_for
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import MAX_NUMBER, Refusal

_WAYS: tuple[Role, ...] = ("dodge", "parry")
# Remembered for a round, with `dodge` or `parry`: that a talent's spare reaction is used.
_USED_THE_SPARE = "used the spare "


class SpareReaction(Tag):
    """The owner has one more reaction a round, of one kind."""

    # `dodge` or `parry`.
    way: ClassVar[Role]


class CannotParry(Tag):
    """The weapon cannot be used to Parry."""


class CannotBeParried(Tag):
    """Attacks with the weapon can only be Dodged."""


class EndsWithAReaction(Tag):
    """The stance ends as soon as its owner Dodges or Parries."""


# Who may react


def _spare_reactions(encounter: Encounter, combatant: Combatant) -> list[str]:
    """Which of `dodge` and `parry` a talent still gives the combatant in this round."""
    talents = tagged(stats_for(combatant, encounter.defined, ABILITIES).abilities, SpareReaction)
    return [
        talent.way
        for talent in talents
        if not memory.recall(combatant, "round", _USED_THE_SPARE + talent.way)
    ]


def why_no_reaction(encounter: Encounter, combatant: Combatant) -> str:
    """Why the combatant cannot react, in words to follow their name. Empty if they can."""
    if condition := conditions.disabled_by(combatant):
        return f"is {condition}"
    if SNARED in combatant.conditions:
        return "is Snared"
    if combatant.grapples:
        return "is grappling"
    if ALL_OUT in combatant.marks:
        return "made an all-out attack"
    if REACTED in combatant.marks and not _spare_reactions(encounter, combatant):
        return "has used this round's"
    return ""


def _why_no_reaction_to(scene: Scene, attack: Attack, victim: Combatant) -> str:
    """Why the victim cannot react to this attack, in words to follow their name."""
    if victim.handle == scene.encounter.active:
        return "is taking their own turn"
    special_words = attack.words & {*MANOEUVRES, *ABILITIES.words, "aimed", "dual"}
    is_a_standard_blow = not (
        attack.weapon.ranged or attack.called or attack.seizes or special_words
    )
    follows_a_feint = memory.recall(scene[attack.attacker], "fight", FEINTED + victim.handle)
    if is_a_standard_blow and follows_a_feint:
        return "was taken in by a feint"
    return why_no_reaction(scene.encounter, victim)


# Which reaction


def _parrying_weapon(scene: Scene, handle: str) -> Weapon | None:
    stats = stats_of(scene, handle)

    def can_parry(weapon: Weapon) -> bool:
        return not (weapon.ranged or tagged(stats.of_weapon(weapon), CannotParry))

    weapon = choose_weapon(scene, handle, can_parry)
    return weapon if weapon in stats.weapons and can_parry(weapon) else None


def reaction_tests(
    scene: Scene, handle: str, attack: Attack | None, opposing: Abilities
) -> dict[str, TestTarget]:
    """The combatant's Test to `dodge`, and that to `parry` if they could.

    `opposing` are the attacker's abilities. With no attack, it is against any blow in melee.
    """
    reaction = partial(target_for, scene, handle, attack=attack, opposing=opposing)
    tests = {"dodge": reaction("Dodge", role="dodge")}
    is_a_shot = attack and attack.weapon.ranged
    can_be_parried = not (is_a_shot or tagged(opposing, CannotBeParried))
    if can_be_parried and (weapon := _parrying_weapon(scene, handle)):
        own = abilities_with(scene, handle, weapon)
        tests["parry"] = reaction("ws", role="parry", own=own)._replace(skill="Parry")
    return tests


def reaction_to(
    scene: Scene, attack: Attack, handle: str, opposing: Abilities
) -> TestTarget | None:
    """The Test with which a target will react to the attack, or None if they will not.

    It is the better of Dodge and Parry, unless the GM says which. An area is dodged only from near
    its edge, or if the GM asks. One that the GM asks for, and that the rules forbid, is refused.
    """
    victim, is_an_area = scene[handle], bool(tagged(opposing, CoversAnArea))
    # Of a burst's targets, what the GM says of the reaction is for the first alone.
    is_meant = handle == attack.target or is_an_area
    way_asked = next((way for way in _WAYS if way in attack.words), "") if is_meant else ""
    is_asked_for = is_meant and (way_asked or attack.opposed)
    is_inescapable = is_an_area and not (is_asked_for or _is_near_the_edge(scene, attack, handle))
    if attack.words & {"noreact", "unopposed"} or is_inescapable:
        return None
    if why_not := _why_no_reaction_to(scene, attack, victim):
        if is_asked_for and not (attack.in_a_mob or is_an_area):
            raise Refusal(f"{victim.name} has no reaction: {victim.name} {why_not}.")
        return None

    tests = reaction_tests(scene, handle, attack, opposing)
    if way_asked and way_asked not in tests:
        raise Refusal(f"{_why_not_parry(attack, opposing)}: {victim.name} can only dodge.")
    if REACTED in victim.marks:
        spare = _spare_reactions(scene.encounter, victim)
        tests = {way: test for way, test in tests.items() if way in spare}
    if way_asked and way_asked not in tests and not attack.in_a_mob:
        raise Refusal(f"{victim.name} has no {way_asked.title()} left in this round.")
    if not tests:
        return None
    if attack.seizes:
        # A grab is escaped on Agility.
        return target_for(scene, handle, "ag")
    return tests.get(way_asked) or best_target(tests.values())


def _is_near_the_edge(scene: Scene, attack: Attack, handle: str) -> bool:
    """Whether a victim's place is within their Agility Bonus of the edge of a Blast."""
    from_the_middle = gap(scene[handle], scene[attack.target])
    radius = attack.weapon.qualities.get("blast")
    if from_the_middle is None or radius is None or CAUGHT in attack.words:
        return False
    return radius - from_the_middle <= (stats_of(scene, handle).bonus("ag") or 0)


def _why_not_parry(attack: Attack, opposing: Abilities) -> str:
    if attack.weapon.ranged:
        return "A shot cannot be parried"
    if tagged(opposing, CannotBeParried):
        return f"{attack.weapon.name} cannot be parried"
    return "It takes a melee weapon to parry"


# The roll


def hits_cancelled_by(scene: Scene, reaction: Result) -> int:
    """A pass cancels one hit and one more a degree, or by the `dodge` option all of them."""
    if not reaction.success:
        return 0
    return MAX_NUMBER if scene.option("dodge") == "all" else 1 + max(0, reaction.sl)


def react(scene: Scene, attack: Attack, reaction: TestTarget | None) -> int:
    """Roll a reaction, and return how many hits it cancels. Pass or fail, it is spent."""
    if reaction is None:
        return 0
    result = JUDGE.attempt(scene, reaction, "def", REACTION)
    if result is None:
        # The GM skipped the die, so the reaction is kept.
        return 0
    handle, way = reaction.who, "parry" if reaction.skill == "Parry" else "dodge"
    if way in _spare_reactions(scene.encounter, scene[handle]):
        memory.remember(scene, handle, "round", _USED_THE_SPARE + way)
    else:
        scene.mark(handle, REACTED, 1)
    scene.mark(handle, AIMING, 0)
    for stance in tagged(abilities_of(scene, handle), EndsWithAReaction):
        scene.mark(handle, stance.name, 0)
    if result.success and way == "parry" and (weapon := _parrying_weapon(scene, handle)):
        outcome = AttackResult(scene, attack, False, handle, result.sl, result.roll, way)
        trigger(AfterDefending(scene, handle, outcome), abilities_with(scene, handle, weapon))
    return hits_cancelled_by(scene, result)
