"""Asking for a past step to be done otherwise: with another die, or with a point spent on it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from wfrp_tracker.engine.action import Command
from wfrp_tracker.engine.dice import ROLL_IT
from wfrp_tracker.model.encounter import Encounter, Face
from wfrp_tracker.model.events import Tested
from wfrp_tracker.model.refusal import MissingNumber, Refusal, ask_for_a_number
from wfrp_tracker.model.step import Amendment, Die, Step


class PastStep(NamedTuple):
    """A step that a mend may change, with all that is known of it."""

    step: Step
    # What it takes to do the step again.
    command: Command
    # The encounter just before the step.
    before: Encounter
    # The name that each handle was given to from then on. It may go to no other.
    promised: Mapping[str, str]
    # The steps before it.
    earlier: Sequence[Step] = ()

    def line_to_give(self, handle: str) -> str:
        """The start of a line that gives a combatant a field in time for this step, or ""."""
        if not self.step.id:
            return f"set {self.before.word_for(handle)}"
        for step in self.earlier:
            if step.verb == "add" and [*step.change.combatants] == [handle]:
                return f"fix step={step.id} as {step.line}"
        return ""


class Revision(NamedTuple):
    """A request to mend a past step: which one, and how."""

    # Gives the step's new command, or None to strike the step out.
    amend: Callable[[PastStep], Command | None]
    # The step's number, or −1 for the latest. With 0, it is this fight's latest step that is
    # `wanted`.
    number: int = 0
    wanted: Callable[[Step], bool] = lambda _: True
    # The refusal's message, if no step is wanted.
    lacking: str = ""
    # If this is given, only plain turns may have followed the step. Otherwise the mend is refused,
    # and this gives the line to offer.
    offer_if_not_latest: Callable[[Step], str] | None = None
    # Whether to look first in what is no step yet: a pending line, or the round's-end sheet.
    on_a_sheet: bool = False


def answers_a_roll(step: Step) -> bool:
    """Whether the step only says what the book has for a roll that an earlier one made."""
    changed = step.change.combatants.values()
    return step.verb in ("injury", "suffer") and any(
        "unnamed" in (fields or ()) for fields in changed
    )


def with_die(command: Command, who: str | None, what: str, face: Face, nth: int = 0) -> Command:
    """The command with a new face for the `nth` die that `who` rolls for `what`.

    With no `who`, `nth` counts everyone's dice of that purpose.
    """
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


class Point(NamedTuple):
    """A kind of point that may be spent on a Test after its die has fallen."""

    name: str
    # If it rerolls only a failure, the word with which it improves a Test instead.
    improving_word: str = ""
    improves_a_failure: bool = True
    # Whether it must be held. If not, it is one that is gained, as a price.
    must_be_held: bool = True


def amendable_test(step: Step, handle: str) -> Tested | None:
    """The combatant's first Test in the step that a point could reroll, or else their last."""
    own = [
        event
        for event in step.events
        if isinstance(event, Tested) and event.who == handle and event.die
    ]
    return next((test for test in own if can_reroll(step, test)), own[-1] if own else None)


def can_reroll(step: Step, test: Tested) -> bool:
    """Whether a point may reroll that Test: only a failure may be, and only once."""
    return not (test.success or test.rerolled) and not any(
        (amendment.what, amendment.who) == ("reroll", test.who)
        and amendment.of in (None, (test.die, test.nth))
        for amendment in step.amendments
    )


def with_point_on_test(past: PastStep, handle: str, point: Point, face: Face | None) -> Command:
    """The step's command with a point spent on the combatant's Test.

    The point rerolls the die to `face`. With no face, it adds 1 SL.
    """
    name, test = past.before.name_of(handle), amendable_test(past.step, handle)
    if test is None:
        raise Refusal(f"{name} made no Test in step {past.step.id}.")
    which_test = (test.die, test.nth)
    if face is not None and point.improving_word and not can_reroll(past.step, test):
        why = "passed, and only a failed Test can be" if test.success else "has had that Test"
        line = f"{point.name} {past.before.word_for(handle)} {point.improving_word}"
        raise Refusal(f"{name} {why} rerolled.", offer=line)
    if face is None and not (test.success or point.improves_a_failure):
        raise Refusal(f"{name} failed, and only a pass has degrees to add to.")
    if point.must_be_held:
        require_point_at_step(past, handle, point.name)
    if face is None:
        return with_amendment(past.command, Amendment("sl", handle, point.name, which_test))
    command = with_die(past.command, handle, test.die, face, test.nth)
    return with_amendment(command, Amendment("reroll", handle, point.name, which_test))


def require_point_at_step(past: PastStep, handle: str, point: str) -> None:
    """Refuse unless the combatant still had such a point to spend at that step."""
    spent = sum((paid.who, paid.point) == (handle, point) for paid in past.command.amendments)
    pc = past.before.combatants.get(handle)
    if pc is None or pc.points.get(point, 0) <= spent:
        name = past.before.name_of(handle)
        when = f" at step {past.step.id}" if past.step.id else ""
        why = f"{name} had no {point.title()} point to spend{when}."
        if pc and point not in pc.points and (start := past.line_to_give(handle)):
            line, asked = f"{start} {point}=", f"How much {point.title()} did {name} start with?"
            raise MissingNumber(why, line, ask_for_a_number(asked, line)._replace(example="2"))
        raise Refusal(why)
