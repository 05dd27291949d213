"""Asking for a step of the past to be done otherwise."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from wfrp_tracker.engine.action import Command
from wfrp_tracker.engine.dice import ROLL_IT
from wfrp_tracker.model.encounter import Encounter, Face
from wfrp_tracker.model.events import Tested
from wfrp_tracker.model.refusal import MissingNumber, Refusal, ask_for_a_number
from wfrp_tracker.model.step import Amendment, Die, Step


class PastStep(NamedTuple):
    """A step that stands, what it takes to do it again, and the encounter just before it.

    `promised` has the handles given out from then on, each with its name.
    """

    step: Step
    command: Command
    before: Encounter
    promised: Mapping[str, str]
    earlier: Sequence[Step] = ()

    def line_to_give(self, handle: str) -> str:
        """The start of a line whose fields they would have had by this step; empty if none."""
        if not self.step.id:
            return f"set {self.before.word_for(handle)}"
        for step in self.earlier:
            if step.verb == "add" and [*step.change.combatants] == [handle]:
                return f"fix step={step.id} as {step.line}"
        return ""


class Revision(NamedTuple):
    """`amend` gives the step's new command, or None to strike it out.

    The step is the one with that `number` (−1 is the latest), or else the latest in this fight
    that is `wanted`. If there is none, the refusal is `lacking`.
    With `offer_if_not_latest`, the step must also
    be the latest but for plain turns, and that gives the line to offer if it is not.
    One that works `on_a_sheet` looks there first.
    """

    amend: Callable[[PastStep], Command | None]
    number: int = 0
    wanted: Callable[[Step], bool] = lambda _: True
    lacking: str = ""
    offer_if_not_latest: Callable[[Step], str] | None = None
    on_a_sheet: bool = False


def answers_a_roll(step: Step) -> bool:
    """Whether the step only says what the book has for a roll that an earlier one made."""
    changed = step.change.combatants.values()
    return step.verb in ("injury", "suffer") and any("unnamed" in (each or ()) for each in changed)


def with_die(command: Command, who: str | None, what: str, face: Face, nth: int = 0) -> Command:
    """With that one die changed. With no `who`, `nth` counts everyone's dice of that purpose."""
    dice = list(command.dice)
    places = [i for i, die in enumerate(dice) if die.what == what and who in (None, die.who)]
    if what in ("roll", "def"):
        # One who strikes first in answer to an attack has rolled ahead of whoever made it.
        actor = next(iter(command.action.parties()), "")
        places.sort(key=lambda place: (dice[place].who == actor) != (what == "roll"))
    if nth < len(places):
        dice[places[nth]] = dice[places[nth]]._replace(face=face, how="typed")
    else:
        dice += [Die(who or "", what, ROLL_IT)] * (nth - len(places)) + [Die(who or "", what, face)]
    return command._replace(dice=tuple(dice))


def with_amendment(command: Command, amendment: Amendment) -> Command:
    return command._replace(amendments=(*command.amendments, amendment))


# Those that reroll only a failure, each with its word for improving any Test.
_FOR_A_BETTER_RESULT = {"fortune": "sl", "fate": "degree"}


def amendable_test(step: Step, handle: str) -> Tested | None:
    """Their first Test in the step that a point could reroll, or else their last."""
    own = [e for e in step.events if isinstance(e, Tested) and e.who == handle and e.die]
    return next((each for each in own if can_reroll(step, each)), own[-1] if own else None)


def can_reroll(step: Step, test: Tested) -> bool:
    """Only a failure, and only once."""
    return not (test.success or test.rerolled) and not any(
        (each.what, each.who) == ("reroll", test.who) and each.of in (None, (test.die, test.nth))
        for each in step.amendments
    )


def with_point_on_test(past: PastStep, handle: str, point: str, face: Face | None) -> Command:
    """The die is changed to this face, or with no face there is 1 more SL."""
    name, test = past.before.name_of(handle), amendable_test(past.step, handle)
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
        require_point_at_step(past, handle, point)
    if face is None:
        return with_amendment(past.command, Amendment("sl", handle, point, of))
    command = with_die(past.command, handle, test.die, face, test.nth)
    return with_amendment(command, Amendment("reroll", handle, point, of))


def require_point_at_step(past: PastStep, handle: str, point: str) -> None:
    spent = sum((each.who, each.point) == (handle, point) for each in past.command.amendments)
    pc = past.before.combatants.get(handle)
    if pc is None or pc.points.get(point, 0) <= spent:
        name = past.before.name_of(handle)
        when = f" at step {past.step.id}" if past.step.id else ""
        why = f"{name} had no {point.title()} point to spend{when}."
        if pc and point not in pc.points and (start := past.line_to_give(handle)):
            line, asked = f"{start} {point}=", f"How much {point.title()} did {name} start with?"
            raise MissingNumber(why, line, ask_for_a_number(asked, line)._replace(example="2"))
        raise Refusal(why)
