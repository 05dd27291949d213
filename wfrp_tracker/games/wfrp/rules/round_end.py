"""The end of a round, step by step, and the start of the next."""

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import ask
from wfrp_tracker.engine.abilities.blow import FIRE, Blow
from wfrp_tracker.engine.abilities.stats import abilities_of, stats_of
from wfrp_tracker.engine.abilities.triggers import ClockMoment, RoundEnding, trigger_by_the_clock
from wfrp_tracker.engine.combat import engagement
from wfrp_tracker.engine.combat.combatant_state import count_down_effects, set_status
from wfrp_tracker.engine.combat.damage import apply_blow_modifiers
from wfrp_tracker.engine.dice import is_double
from wfrp_tracker.engine.rulebook import STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import advantage, conditions, injury, psychology
from wfrp_tracker.games.wfrp.rules.condition_table import ABLAZE, BLEEDING, BROKEN, POISONED
from wfrp_tracker.games.wfrp.rules.conditions import StacksIgnored
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.magic import dispelling
from wfrp_tracker.games.wfrp.rules.recovery import HIDDEN, HIDDEN_ALL_ROUND
from wfrp_tracker.games.wfrp.rules.skill_tests import judge, target_for
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did, Harmed, sum_of
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.text import pluralise

# One who is bleeding out dies on a d100 of this much a stack, or less.
BLEEDING_OUT_PER_STACK = 10


def round_ends(scene: Scene) -> None:
    """End the round. Each step is done for everyone before the next begins."""
    at_first = dict(scene.everyone)
    for handle in scene.fighting():
        if scene[handle].conditions:
            _take_wounds_from_conditions(scene, handle)
        trigger_by_the_clock(RoundEnding(scene, handle))

    for handle in scene.fighting():
        scene.begin_exchange()
        if at_first[handle].wounds == 0:
            _count_a_round_at_zero(scene, handle)
        if UNCONSCIOUS in scene[handle].conditions:
            _see_if_they_die(scene, at_first[handle])

    for handle in scene.fighting():
        _test_to_recover(scene, handle)

    scene.begin_exchange()
    for handle in scene.fighting():
        _shed_what_time_removes(scene, handle)
    dispelling.keep_up(scene)
    count_down_effects(scene)
    engagement.end_idle_engagements(scene)
    advantage.system(scene).end_round()


class RoundStartedWhileDead(ClockMoment):
    """A round has begun, and the owner lies dead."""

    while_owner_is = "dead"


def round_started(scene: Scene) -> None:
    """Forget what lasted for the last round, and let the dead's abilities act."""
    for handle, combatant in list(scene.everyone.items()):
        memory.forget(scene, handle, "round")
        if HIDDEN in combatant.marks:
            scene.mark(handle, HIDDEN, HIDDEN_ALL_ROUND)
        if combatant.status == "dead":
            trigger_by_the_clock(RoundStartedWhileDead(scene, handle))


def _stacks(scene: Scene, handle: str, condition: str) -> int:
    """The combatant's stacks of a Condition; 0 if this edition does not have it."""
    return scene[handle].conditions.get(condition, 0) if condition in scene.rules.conditions else 0


# Wounds from Conditions


def _take_wounds_from_conditions(scene: Scene, handle: str) -> None:
    for condition, suffer in ((ABLAZE, _burn), (BLEEDING, _bleed), (POISONED, _suffer_poison)):
        stacks = _stacks(scene, handle, condition)
        if stacks and scene[handle].status == "in":
            scene.begin_exchange(condition)
            suffer(scene, handle, stacks)


def _burn(scene: Scene, handle: str, stacks: int) -> None:
    """Lose d10 Wounds, +1 for each further stack, less TB and the lowest AP: 1 at least."""
    roll = scene.plain_die(handle, ABLAZE, f"Ablaze {stacks}", 10)
    if roll is None:
        scene.advise(handle, "is spared Ablaze this round.")
        return
    stats = stats_of(scene, handle)
    toughness = stats.bonus("t")
    if toughness is None:
        scene.warn(handle, "has no known Toughness: TB counts as 0 against Ablaze.")

    least_armoured = min(LOCATIONS, key=stats.armour)
    fire = Blow(scene, handle, least_armoured, (("on d10", roll), ("stacks", stacks - 1)))
    fire.kinds = frozenset({FIRE})
    apply_blow_modifiers(fire, (), abilities_of(scene, handle))
    armour = fire.reduction(stats.armour_terms(least_armoured))
    all_terms = (*fire.damage, ("TB", -(toughness or 0)), *armour)
    terms = tuple((label, points) for label, points in all_terms if points)
    harm = Harmed(handle, max(1, sum_of(terms)), cause="Ablaze", terms=terms)
    injury.inflict_wounds(scene, harm, fire.kinds)


def _bleed(scene: Scene, handle: str, stacks: int) -> None:
    """Lose 1 Wound a stack, but for the stacks that a talent ignores."""
    ignored = ask(StacksIgnored(BLEEDING), abilities_of(scene, handle)).terms
    terms = (("stacks", stacks), *ignored) if ignored else ()
    amount = max(0, stacks + sum_of(ignored))
    injury.lose_wounds(scene, Harmed(handle, amount, cause="Bleeding", terms=terms))


def _suffer_poison(scene: Scene, handle: str, stacks: int) -> None:
    injury.lose_wounds(scene, Harmed(handle, stacks, cause="Poisoned"))


# Unconsciousness and death


def _count_a_round_at_zero(scene: Scene, handle: str) -> None:
    """Count another round at 0 Wounds. After TB of them, they fall Unconscious."""
    count = scene[handle].marks.get(injury.ROUNDS_AT_ZERO, 0) + 1
    scene.mark(handle, injury.ROUNDS_AT_ZERO, count)
    toughness = stats_of(scene, handle).bonus("t")
    if UNCONSCIOUS in scene[handle].conditions:
        return
    if toughness is None:
        scene.warn(handle, f"has lain at 0 Wounds for {count}: Unconscious if that reaches TB.")
    elif count >= toughness:
        conditions.gain(scene, handle, UNCONSCIOUS, 1, f"{pluralise(count, 'round')} at 0 Wounds")
    else:
        scene.emit(Did(handle, "lie", count, str(toughness)))


def has_too_many_criticals(scene: Scene, combatant: Combatant) -> bool:
    """Whether they have more Critical Wounds than TB, which kills if Unconscious at 0 Wounds."""
    toughness = stats_of(scene, combatant.handle).bonus("t")
    return toughness is not None and combatant.critical_wounds > toughness


def _see_if_they_die(scene: Scene, at_first: Combatant) -> None:
    """See whether one who is Unconscious dies: of Critical Wounds, of Bleeding, or of poison.

    `at_first` is how they were as the round's end began.
    """
    handle, combatant = at_first.handle, scene[at_first.handle]
    toughness = stats_of(scene, handle).bonus("t")
    if combatant.wounds == 0 and combatant.critical_wounds:
        if toughness is None:
            scene.warn(handle, "dies if they have more Critical Wounds than TB, which is unknown.")
        elif has_too_many_criticals(scene, combatant):
            set_status(scene, handle, "dead", "more Critical Wounds than TB")
            return
    # Bleeding and poison spare one who has only just fallen Unconscious.
    if UNCONSCIOUS not in at_first.conditions:
        return
    if at_first.wounds == 0 and conditions.is_kept_unconscious(scene, at_first):
        _bleed_out(scene, handle)
    if scene[handle].status == "in" and _stacks(scene, handle, POISONED):
        _test_against_dying_of_poison(scene, handle, toughness)


def _bleed_out(scene: Scene, handle: str) -> None:
    """Roll a d100: they die on 10 a stack or less, and shed 1 Bleeding on any other double."""
    fatal = BLEEDING_OUT_PER_STACK * scene[handle].conditions[BLEEDING]
    about = f"Bleeding out (dies on {fatal} or less)"
    roll = scene.logged_die(handle, BLEEDING, about, 100)
    if roll is not None:
        if roll <= fatal:
            set_status(scene, handle, "dead", "bled out")
        elif is_double(roll):
            conditions.shed(scene, handle, BLEEDING, 1, "a double")


def _test_against_dying_of_poison(scene: Scene, handle: str, toughness: int | None) -> None:
    """Count another round Unconscious. After TB of them, they pass Endurance or die."""
    # The count is kept under the Condition's name, so it restarts when they next fall Unconscious.
    rounds = scene[handle].marks.get(UNCONSCIOUS, 0) + 1
    scene.mark(handle, UNCONSCIOUS, rounds)
    if toughness is None:
        scene.warn(handle, "must pass Endurance or die after TB rounds of this; TB is unknown.")
    elif rounds >= toughness:
        target = target_for(scene, handle, "Endurance", about=POISONED)
        result = judge(scene).attempt(scene, target, "death", "Dying of poison")
        if result and not result.success:
            set_status(scene, handle, "dead", "poison")


# Recovery


def _test_to_recover(scene: Scene, handle: str) -> None:
    """Test against Stunned, Broken, Poisoned and Fear. The Unconscious test only for poison."""
    combatant = scene[handle]
    is_awake = UNCONSCIOUS not in combatant.conditions
    may_try = {STUNNED: is_awake, BROKEN: is_awake and not combatant.engaged, POISONED: True}
    for condition, is_allowed in may_try.items():
        if is_allowed and condition in combatant.conditions:
            _test_to_shed(scene, handle, condition)
    if is_awake and scene[handle].fears and edition(scene).psychology:
        psychology.face_fears(scene, handle)


def _test_to_shed(scene: Scene, handle: str, condition: str) -> None:
    if not (stacks := _stacks(scene, handle, condition)):
        return
    scene.begin_exchange(condition)
    skill = edition(scene).conditions[condition].recovery_skill
    difficulty = conditions.difficulty_to_shed(scene[handle], condition)
    target = target_for(scene, handle, skill, difficulty, about=condition)
    result = judge(scene).attempt(scene, target, condition, f"{condition.title()} {stacks}")
    if result and result.success:
        conditions.shed(scene, handle, condition, 1 + max(0, result.sl), skill)


def _shed_what_time_removes(scene: Scene, handle: str) -> None:
    """End Surprised, shed 1 Broken for a round in hiding, and let Blinded and Deafened fade."""
    if SURPRISED in scene[handle].conditions:
        conditions.shed(scene, handle, SURPRISED, 1, "the round is over")
    if scene[handle].marks.get(HIDDEN) == HIDDEN_ALL_ROUND:
        conditions.shed(scene, handle, BROKEN, 1, "a round in hiding")
    for condition in scene[handle].conditions:
        rule = edition(scene).conditions.get(condition)
        if rule and rule.fades:
            # A mark of the Condition's name is set at one round's end, and cleared at the next.
            is_second_round = condition in scene[handle].marks
            scene.mark(handle, condition, 0 if is_second_round else 1)
            if is_second_round:
                conditions.shed(scene, handle, condition, 1, "fades")
