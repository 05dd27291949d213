"""The round's end, step by step."""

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
from wfrp_tracker.games.wfrp.rules.free_attacks import ACTION_SPENT_IN
from wfrp_tracker.games.wfrp.rules.magic import dispelling
from wfrp_tracker.games.wfrp.rules.recovery import HIDDEN
from wfrp_tracker.games.wfrp.rules.skill_tests import judge, target_for
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did, Harmed, sum_of
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.text import pluralise

BLEEDING_OUT_PER_STACK = 10
_LASTING_MARKS = {advantage.GAINED, injury.ROUNDS_AT_ZERO, ACTION_SPENT_IN}


def round_ends(scene: Scene) -> None:
    everyone, at_first = scene.everyone, dict(scene.everyone)
    for handle in scene.fighting():
        for source, take_wounds in _TAKING_WOUNDS.items() if everyone[handle].conditions else ():
            if source in everyone[handle].conditions and everyone[handle].status == "in":
                scene.begin_exchange(source)
                take_wounds(scene, handle)
        trigger_by_the_clock(RoundEnding(scene, handle))
    for handle in scene.fighting():
        scene.begin_exchange()
        if at_first[handle].wounds == 0:
            _count_at_zero(scene, handle)
        if UNCONSCIOUS in everyone[handle].conditions:
            _deaths(scene, at_first[handle])
    for handle in scene.fighting():
        if everyone[handle].conditions or everyone[handle].fears:
            _removal_tests(scene, handle)
    scene.begin_exchange()
    for handle in scene.fighting():
        if everyone[handle].conditions:
            _timed_removals(scene, handle)
    dispelling.keep_up(scene)
    count_down_effects(scene)
    engagement.end_idle_engagements(scene)
    advantage.at_round_end(scene)


class RoundStartedWhileDead(ClockMoment):
    """A round has begun, and the owner lies dead."""

    while_owner_is = "dead"


def round_started(scene: Scene) -> None:
    for handle, each in list(scene.everyone.items()):
        if not each.marks.keys() <= _LASTING_MARKS:
            memory.forget(scene, handle, "round")
            scene.mark(handle, HIDDEN, 2 * (HIDDEN in each.marks))
        if each.status == "dead":
            trigger_by_the_clock(RoundStartedWhileDead(scene, handle))


def _stacks(scene: Scene, handle: str, condition: str) -> int:
    return scene[handle].conditions.get(condition, 0) if condition in scene.rules.conditions else 0


def _ablaze(scene: Scene, handle: str) -> None:
    if not (stacks := _stacks(scene, handle, ABLAZE)):
        return
    roll = scene.plain_die(handle, ABLAZE, f"Ablaze {stacks}", 10)
    if roll is None:
        scene.advise(handle, "is spared Ablaze this round.")
        return
    stats = stats_of(scene, handle)
    toughness = stats.bonus("t")
    if toughness is None:
        scene.warn(handle, "has no known Toughness: TB counts as 0 against Ablaze.")
    barest = min(LOCATIONS, key=stats.armour)
    fire = Blow(scene, handle, barest, (("on d10", roll), ("stacks", stacks - 1)))
    fire.kinds = frozenset({FIRE})
    apply_blow_modifiers(fire, (), abilities_of(scene, handle))
    parts = (*fire.damage, ("TB", -(toughness or 0)), *fire.reduction(stats.armour_terms(barest)))
    terms = tuple(part for part in parts if part[1])
    injury.inflict_wounds(
        scene, Harmed(handle, max(1, sum_of(terms)), cause="Ablaze", terms=terms), fire.kinds
    )


def _bleeding(scene: Scene, handle: str) -> None:
    if stacks := _stacks(scene, handle, BLEEDING):
        ignored = ask(StacksIgnored(BLEEDING), abilities_of(scene, handle)).terms
        terms = (("stacks", stacks), *ignored) if ignored else ()
        amount = max(0, stacks + sum_of(ignored))
        injury.lose_wounds(scene, Harmed(handle, amount, cause="Bleeding", terms=terms))


def _poisoned(scene: Scene, handle: str) -> None:
    if stacks := _stacks(scene, handle, POISONED):
        injury.lose_wounds(scene, Harmed(handle, stacks, cause="Poisoned"))


_TAKING_WOUNDS = {ABLAZE: _ablaze, BLEEDING: _bleeding, POISONED: _poisoned}


def _count_at_zero(scene: Scene, handle: str) -> None:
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
    toughness = stats_of(scene, combatant.handle).bonus("t")
    return toughness is not None and combatant.critical_wounds > toughness


def _deaths(scene: Scene, at_first: Combatant) -> None:
    """For one who is Unconscious. `at_first` is how they were as the round's end began."""
    handle, combatant = at_first.handle, scene[at_first.handle]
    toughness = stats_of(scene, handle).bonus("t")
    if combatant.wounds == 0 and combatant.critical_wounds:
        if toughness is None:
            scene.warn(handle, "dies if they have more Critical Wounds than TB, which is unknown.")
        elif has_too_many_criticals(scene, combatant):
            set_status(scene, handle, "dead", "more Critical Wounds than TB")
            return
    if UNCONSCIOUS not in at_first.conditions:
        return
    if at_first.wounds == 0 and conditions.is_kept_unconscious(scene, at_first):
        _bleed_out(scene, handle)
    if scene[handle].status == "in" and _stacks(scene, handle, POISONED):
        _poison_kills(scene, handle, toughness)


def _bleed_out(scene: Scene, handle: str) -> None:
    fatal = BLEEDING_OUT_PER_STACK * scene[handle].conditions[BLEEDING]
    about = f"Bleeding out (dies on {fatal} or less)"
    roll = scene.logged_die(handle, BLEEDING, about, 100)
    if roll is not None:
        if roll <= fatal:
            set_status(scene, handle, "dead", "bled out")
        elif is_double(roll):
            conditions.shed(scene, handle, BLEEDING, 1, "a double")


def _poison_kills(scene: Scene, handle: str, toughness: int | None) -> None:
    # The count is kept under the Condition's name, so it restarts when they next fall Unconscious.
    rounds = scene[handle].marks.get(UNCONSCIOUS, 0)
    scene.mark(handle, UNCONSCIOUS, rounds + 1)
    if toughness is None:
        scene.warn(handle, "must pass Endurance or die after TB rounds of this; TB is unknown.")
    elif rounds + 1 >= toughness:
        target = target_for(scene, handle, "Endurance", about=POISONED)
        result = judge(scene).attempt(scene, target, "death", "Dying of poison")
        if result and not result.success:
            set_status(scene, handle, "dead", "poison")


def _removal_tests(scene: Scene, handle: str) -> None:
    awake = UNCONSCIOUS not in (held := scene[handle].conditions)
    allowed = {STUNNED: awake, BROKEN: awake and not scene[handle].engaged, POISONED: True}
    for condition, may_try in allowed.items():
        if may_try and condition in held and (stacks := _stacks(scene, handle, condition)):
            scene.begin_exchange(condition)
            skill = edition(scene).conditions[condition].recovery
            target = target_for(
                scene,
                handle,
                skill,
                conditions.difficulty_to_shed(scene[handle], condition),
                about=condition,
            )
            result = judge(scene).attempt(scene, target, condition, f"{condition.title()} {stacks}")
            if result and result.success:
                conditions.shed(scene, handle, condition, 1 + max(0, result.sl), skill)
    if awake and scene[handle].fears and edition(scene).psychology:
        psychology.face_fears(scene, handle)


def _timed_removals(scene: Scene, handle: str) -> None:
    if SURPRISED in scene[handle].conditions:
        conditions.shed(scene, handle, SURPRISED, 1, "the round is over")
    if scene[handle].marks.get(HIDDEN) == 2:
        conditions.shed(scene, handle, BROKEN, 1, "a round in hiding")
    for condition in scene[handle].conditions:
        rule = edition(scene).conditions.get(condition)
        if rule and rule.fades:
            due = condition in scene[handle].marks
            scene.mark(handle, condition, int(not due))
            if due:
                conditions.shed(scene, handle, condition, 1, "fades")
