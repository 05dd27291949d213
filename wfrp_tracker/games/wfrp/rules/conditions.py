"""Gaining and shedding Conditions, and what they cost on a Test."""

from wfrp_tracker.engine.abilities.ability import Question
from wfrp_tracker.engine.combat.combatant_state import add_stacks, stacks_not_resisted
from wfrp_tracker.engine.combat.d100 import DIFFICULTIES, difficulty_modifier
from wfrp_tracker.engine.combat.engagement import end_grapple
from wfrp_tracker.engine.rulebook import ENTANGLED, STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import advantage
from wfrp_tracker.games.wfrp.rules.ability_registry import ABILITIES
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import Refusal

# The mark that holds the Strength of what entangles someone, if it has its own, as a web does.
STRENGTH_OF_BONDS = "strength of bonds"


class StacksIgnored(Question):
    """How much of a Condition, or of Corruption, does nothing to the owner."""

    # The Condition's key, or `corruption`.
    of: str
    # Each is a negative number, named for its ability.
    terms: Terms = ()


def gain(scene: Scene, handle: str, condition: str, stacks: int = 1, cause: str = "") -> None:
    """Give stacks of a Condition, less any that are resisted. Gaining one costs all Advantage."""
    if (stacks := stacks_not_resisted(scene, handle, condition, stacks)) <= 0:
        return
    if condition not in scene[handle].conditions:
        # Whatever was being counted for it last time starts afresh.
        scene.mark(handle, condition, 0)
        scene.mark(handle, _difficulty_mark(condition), 0)
    if add_stacks(scene, handle, condition, stacks, cause):
        advantage.lose_all(scene, handle, condition.title())
        if condition == BLEEDING:
            faint_if_bleeding_at_zero(scene, handle)


def gain_if_known(scene: Scene, handle: str, condition: str, stacks: int, cause: str) -> bool:
    """Give a Condition if this edition has it, and return whether it does. If not, tell the GM."""
    if condition not in scene.rules.conditions:
        scene.advise(handle, f"would be {condition.title()} by {cause}: not in this rule set.")
        return False
    gain(scene, handle, condition, stacks, cause)
    return True


def inflict(scene: Scene, handle: str, condition: str, cause: str, difficulty: int = 0) -> bool:
    """Give one stack of a Condition that is shed at a `difficulty`. Return whether they have it.

    If they had it already, the worse of the two difficulties stays.
    """
    mark = _difficulty_mark(condition)
    if condition in scene[handle].conditions:
        difficulty = min(difficulty, scene[handle].marks.get(mark, 0))
    if not gain_if_known(scene, handle, condition, 1, cause):
        return False
    if condition in scene[handle].conditions:
        scene.mark(handle, mark, difficulty)
    return condition in scene[handle].conditions


def entangle(scene: Scene, handle: str, by: str, cause: str, strength: int = 0) -> None:
    """Give 1 Entangled. Escaping is opposed by that `strength`, or else by the holder's own."""
    if inflict(scene, handle, ENTANGLED, cause):
        scene.change(handle, held_by=by)
        scene.mark(handle, STRENGTH_OF_BONDS, strength)


def difficulty_to_shed(combatant: Combatant, condition: str) -> Terms:
    """The modifier to the Test against a Condition that `inflict` has given a difficulty."""
    points = combatant.marks.get(_difficulty_mark(condition))
    if not points:
        return ()
    for difficulty, modifier in DIFFICULTIES.items():
        if modifier == points:
            return difficulty_modifier(difficulty)
    return (("GM", points),)


def _difficulty_mark(condition: str) -> str:
    return f"{condition} difficulty"


def shed(scene: Scene, handle: str, condition: str, stacks: int = 1, cause: str = "") -> None:
    """Remove stacks of a Condition. The last of them may leave another, such as Fatigued."""
    if condition == UNCONSCIOUS and is_kept_unconscious(scene, scene[handle]):
        raise Refusal(f"{scene[handle].name} cannot wake while Bleeding.")
    if not add_stacks(scene, handle, condition, -stacks, cause):
        return
    rule = edition(scene).conditions.get(condition)
    if not rule or condition in scene[handle].conditions:
        return

    for aftermath in rule.leaves:
        # Stunned leaves Fatigued only on one who has none.
        if not (condition == STUNNED and aftermath in scene[handle].conditions):
            gain(scene, handle, aftermath, 1, f"after {condition.title()}")
    if condition == ENTANGLED:
        if (holder := scene[handle].held_by) in scene.everyone:
            end_grapple(scene, handle, holder)
        scene.change(handle, held_by="")
        scene.mark(handle, STRENGTH_OF_BONDS, 0)


def is_kept_unconscious(scene: Scene, combatant: Combatant) -> bool:
    """Whether Bleeding would keep the combatant from waking, as it does in the Core rules."""
    return edition(scene).bleeding_out and BLEEDING in combatant.conditions


def faint_if_bleeding_at_zero(scene: Scene, handle: str) -> None:
    if is_kept_unconscious(scene, scene[handle]) and scene[handle].wounds == 0:
        gain(scene, handle, UNCONSCIOUS, 1, "Bleeding at 0 Wounds")


def penalties(scene: Scene, combatant: Combatant, tested: str) -> Terms:
    """What Conditions take off a Test. `tested` is a skill, or a characteristic's key."""
    terms = []
    for condition, stacks in combatant.conditions.items():
        rule = edition(scene).conditions.get(condition)
        if rule and rule.penalty and rule.hampers.include(tested):
            terms.append((condition.title(), rule.penalty_at(stacks)))
    if terms and scene.option("penalties") == "worst":
        return (min(terms, key=lambda term: term[1]),)
    return tuple(terms)


def is_down(combatant: Combatant) -> bool:
    """Whether the combatant is out of the fight, at 0 Wounds, or Unconscious."""
    full = combatant.profile.max_wounds
    return combatant.status != "in" or combatant.lost == full or UNCONSCIOUS in combatant.conditions


def condition_preventing_defence(combatant: Combatant) -> str:
    """The Condition that keeps the combatant from opposing anything, if they have one."""
    for condition in (UNCONSCIOUS, SURPRISED):
        if condition in combatant.conditions:
            return condition
    return ""


def loses_turn_to(combatant: Combatant) -> str:
    """The name of the Condition or stance that costs the combatant their turn, if any does."""
    condition = condition_preventing_defence(combatant)
    # Whoever holds Resolve keeps the turn, as a point would free them.
    if condition and not combatant.points.get("resolve"):
        return condition.title()
    for mark in combatant.marks:
        if mark in ABILITIES.stances and ABILITIES.stances[mark].costs_the_turn:
            return mark
    return ""
