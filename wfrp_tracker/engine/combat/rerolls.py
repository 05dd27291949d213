"""A point that is spent on a Test that has been made."""

from wfrp_tracker.engine.action import Command
from wfrp_tracker.engine.amend import Past, with_amendment, with_die
from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.events import Tested
from wfrp_tracker.model.refusal import Lacking, Refusal, a_number
from wfrp_tracker.model.step import Amendment, Step

# Those that reroll only a failure, each with its word for improving any Test.
_FOR_A_BETTER_RESULT = {"fortune": "sl", "fate": "degree"}


def own_test(step: Step, handle: str) -> Tested | None:
    """Their first Test in the step that a point could reroll, or else their last."""
    own = [e for e in step.events if isinstance(e, Tested) and e.who == handle and e.die]
    return next((each for each in own if can_reroll(step, each)), own[-1] if own else None)


def can_reroll(step: Step, test: Tested) -> bool:
    """Only a failure, and only once."""
    return not (test.success or test.rerolled) and not any(
        (each.what, each.who) == ("reroll", test.who) and each.of in (None, (test.die, test.nth))
        for each in step.amendments
    )


def with_point_on_test(past: Past, handle: str, point: str, face: Face | None) -> Command:
    """The die is changed to this face, or with no face there is 1 more SL."""
    name, test = past.before.name_of(handle), own_test(past.step, handle)
    if test is None:
        raise Refusal(f"{name} made no Test in step {past.step.id}.")
    of = (test.die, test.nth)
    if face is not None and point in _FOR_A_BETTER_RESULT and not can_reroll(past.step, test):
        why = "passed, and only a failed Test can be" if test.success else "has had that Test"
        line = f"{point} {past.before.word_for(handle)} {_FOR_A_BETTER_RESULT[point]}"
        raise Refusal(f"{name} {why} rerolled.", offer=line)
    if face is None and point == "fate" and not test.success:
        raise Refusal(f"{name} failed, and only a pass has degrees to add to.")
    if point != "corruption":
        must_have_had(past, handle, point)
    if face is None:
        return with_amendment(past.command, Amendment("sl", handle, point, of))
    command = with_die(past.command, handle, test.die, face, test.nth)
    return with_amendment(command, Amendment("reroll", handle, point, of))


def must_have_had(past: Past, handle: str, point: str) -> None:
    spent = sum((each.who, each.point) == (handle, point) for each in past.command.amendments)
    pc = past.before.combatants.get(handle)
    if pc is None or pc.points.get(point, 0) <= spent:
        name = past.before.name_of(handle)
        when = f" at step {past.step.id}" if past.step.id else ""
        why = f"{name} had no {point.title()} point to spend{when}."
        if pc and point not in pc.points and (start := past.line_to_give(handle)):
            line, asked = f"{start} {point}=", f"How much {point.title()} did {name} start with?"
            raise Lacking(why, line, a_number(asked, line)._replace(example="2"))
        raise Refusal(why)
