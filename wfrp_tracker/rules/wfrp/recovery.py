"""Every way to be rid of a Condition, and the verbs for them."""

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import counted
from wfrp_tracker.rules.changes import must_hold
from wfrp_tracker.rules.d100 import Attempt
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.tests import read_test_options
from wfrp_tracker.rules.verbs.verb import Action, Reader, for_each, verb
from wfrp_tracker.rules.wfrp import conditions, injury
from wfrp_tracker.rules.wfrp.editions import edition
from wfrp_tracker.rules.wfrp.skill_tests import make_opposed_test, make_test

# 1 from the moment of hiding; 2 once a round has begun with them hidden.
HIDDEN = "hidden"


def recover(scene: Scene, handle: str, condition: str, attempt: Attempt, source: str = "") -> None:
    """The removal Test. The attempt is the helper's, if there is one."""
    must_hold(scene, handle, condition)
    rule, name = edition(scene).conditions[condition], scene[handle].name
    if not rule.recovery:
        raise Refusal(f"No Test removes {condition.title()}. {rule.removal}".strip())
    if condition == "broken" and scene[handle].engaged:
        raise Refusal(
            f"{name} cannot rally while Engaged.",
            first=f"disengage {scene.encounter.word_for(handle)}",
        )
    helped = attempt.who != handle
    if helped and condition in ("broken", "stunned"):
        raise Refusal(f"Only {name}'s own {rule.recovery} Test removes {condition.title()}.")
    if "unconscious" in scene[attempt.who].conditions and (helped or condition != "poisoned"):
        raise Refusal(f"{scene[attempt.who].name} is Unconscious, and cannot try.")
    skill = "Heal" if helped and condition == "poisoned" else rule.recovery
    attempt = attempt._replace(skill="s" if skill == "Strength" else skill)
    source = source or scene[handle].held_by
    if condition == "entangled" and source != attempt.who and source in scene.fighting():
        sl = make_opposed_test(scene, attempt, Attempt(source, "s"))
    elif "def" in scene.dice.typed:
        raise Refusal("Nobody opposes this Test: name the source with “vs WHO”, or give one die.")
    else:
        result = make_test(scene, attempt)
        sl = result.sl if result.success else None
    if sl is not None:
        conditions.shed(scene, handle, condition, 1 + max(0, sl), skill)


@verb(
    "recover WHO CONDITION [by WHO] [DIFFICULTY] [DIE] [vs WHO [DIE]]",
    "The Test that removes a Condition: a pass sheds 1 + SL. “vs” names what entangles.",
    "recover anka ablaze 35",
    "recover bruno bleeding by anka",
)
def _recover(reader: Reader) -> Action:
    handle = reader.who(then=reader.rules.condition_words)
    condition = reader.choose("Condition", reader.rules.condition_words)
    dice = 2 if condition == "entangled" else 1
    modifiers = read_test_options(reader, "roll", dice)
    helper = reader.who(explicit=True) if reader.keyword("by") else handle
    modifiers += read_test_options(reader, "roll", dice)
    source = reader.who(explicit=True) if dice == 2 and reader.keyword("vs") else ""
    if source:
        reader.die("def")
    if len(rolls := reader.dice.get("roll", ())) == 2:
        reader.dice |= {"roll": rolls[:1], "def": rolls[1:]}
    return lambda scene: recover(scene, handle, condition, Attempt(helper, "", modifiers), source)


def spend_resolve(scene: Scene, handle: str, condition: str) -> None:
    must_hold(scene, handle, condition)
    scene.spend(handle, "resolve", f"against {condition.title()}")
    if condition == "prone":
        if edition(scene).resolve_heals_prone and not injury.cannot_heal(scene, scene[handle]):
            injury.heal(scene, handle, 1, "Resolve")
        _must_be_able_to_stand(scene, handle)
    conditions.shed(scene, handle, condition, 1, "Resolve")


@verb("resolve WHO CONDITION", "Spend a Resolve point to shed one stack.", "resolve anka stunned")
def _resolve(reader: Reader) -> Action:
    handle = reader.who(then=reader.rules.condition_words)
    condition = reader.choose("Condition", reader.rules.condition_words)
    return lambda scene: spend_resolve(scene, handle, condition)


def _must_be_able_to_stand(scene: Scene, handle: str) -> None:
    if scene[handle].wounds == 0:
        raise Refusal(f"{scene[handle].name} cannot stand at 0 Wounds.")


def stand(scene: Scene, handle: str) -> None:
    must_hold(scene, handle, "prone")
    _must_be_able_to_stand(scene, handle)
    if "unconscious" in scene[handle].conditions:
        raise Refusal(f"{scene[handle].name} is Unconscious, and cannot stand.")
    conditions.shed(scene, handle, "prone", 1, "stands up")


@verb("stand WHO", "Stand up: no longer Prone.", "stand anka")
def _stand(reader: Reader) -> Action:
    return for_each(reader.whom_or_active(), stand)


@verb("hide WHO", "Go into hiding. Each full round hidden sheds 1 Broken.", "hide g1")
def _hide(reader: Reader) -> Action:
    def hide(scene: Scene, handle: str) -> None:
        if HIDDEN in scene[handle].marks:
            raise Refusal(f"{scene[handle].name} is already hidden.")
        scene.mark(handle, HIDDEN, 1)
        scene.remark(handle, "hides.")

    return for_each(reader.whom_or_active(), hide)


@verb("unhide WHO", "Come out of hiding, or be found.", "unhide g1")
def _unhide(reader: Reader) -> Action:
    def unhide(scene: Scene, handle: str) -> None:
        if HIDDEN not in scene[handle].marks:
            raise Refusal(f"{scene[handle].name} is not hidden.")
        scene.mark(handle, HIDDEN, 0)
        scene.remark(handle, "is no longer hidden.")

    return for_each(reader.whom_or_active(), unhide)


@verb("rest WHO HOURS", "Rest in safety: sheds 1 Fatigued an hour, and wakes.", "rest pcs 3")
def _rest(reader: Reader) -> Action:
    handles, hours = reader.whom(), reader.number("the hours", 1)

    def rest(scene: Scene, handle: str) -> None:
        scene.remark(handle, f"rests for {counted(hours, 'hour')}.")
        conditions.shed(scene, handle, "fatigued", hours, "rest")
        if "unconscious" in scene[handle].conditions:
            if conditions.kept_under(scene, scene[handle]):
                scene.warn(handle, "cannot wake while Bleeding.")
            else:
                conditions.shed(scene, handle, "unconscious", 1, "rest")
                scene.mark(handle, injury.AT_ZERO, 0)

    return for_each(handles, rest)


VERBS = [_recover, _resolve, _stand, _hide, _unhide, _rest]
