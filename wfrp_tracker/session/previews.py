"""What Enter would do, worked out with nothing changed and nothing rolled."""

from collections.abc import Sequence
from typing import NamedTuple

from wfrp_tracker.commands.mending import Mending
from wfrp_tracker.commands.parsing.verb import Verb
from wfrp_tracker.commands.parsing.words import Completion
from wfrp_tracker.engine.encounter.apply import Outcome
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import Fault, Refusal
from wfrp_tracker.model.text import clean

FAULT = "wfrp-tracker has met a fault of its own in that line, so nothing has changed."


class Preview(NamedTuple):
    """What Enter would do to `encounter`: one of `outcome`, `mending`, `about` and `refusal`."""

    verb: Verb | None
    completions: Sequence[Completion]
    encounter: Encounter
    meant: str = ""  # The command that a plain sentence stood for.
    hints: Sequence[str] = ()
    outcome: Outcome | None = None
    mending: Mending | None = None
    about: str = ""  # In words, what a line would do that is no step of the fight.
    refusal: Refusal | None = None
    mentioned: Sequence[str] = ()  # The handles that the line has named.
    asks: bool = True  # Whether the screen would ask for the players' dice that it leaves out.


def as_a_refusal(error: Exception) -> Refusal:
    """What a preview shows for an error. A fault of the tracker's own must not end the fight."""
    return error if isinstance(error, Refusal) else Fault(f"{FAULT} ({clean(repr(error))[:80]})")
