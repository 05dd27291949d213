"""Asking for a step of the past to be done otherwise."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from wfrp_tracker.engine.action import Command
from wfrp_tracker.engine.dice import ROLL_IT
from wfrp_tracker.model.encounter import Encounter, Face
from wfrp_tracker.model.step import Amendment, Die, Step


class Past(NamedTuple):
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
    that is `wanted`. If there is none, the refusal is `lacking`. With `if_far`, the step must also
    be the latest but for plain turns, and that gives the line to offer if it is not.
    One that works `on_a_sheet` looks there first.
    """

    amend: Callable[[Past], Command | None]
    number: int = 0
    wanted: Callable[[Step], bool] = lambda _: True
    lacking: str = ""
    if_far: Callable[[Step], str] | None = None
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
