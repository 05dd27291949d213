"""Reading who spends a point on a Test, and the new die."""

from wfrp_tracker.commands.parsing.verb import Reader
from wfrp_tracker.engine.amend import Point, Revision, amendable_test, with_point_on_test
from wfrp_tracker.engine.dice import ROLL_IT
from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.vocabulary import Vocabulary


def read_spender(reader: Reader, then: Vocabulary[str] | None = None) -> str:
    """Take who spends the point. Left out, it is the selected PC, or else the active one.

    After an attack the selection is its target, but it is the PC in it who speaks up.
    """
    everyone = reader.encounter.combatants
    pcs = (h for h in (reader.selected, reader.encounter.active) if h and everyone[h].side == "pc")
    reader.selected = next(pcs, reader.selected)
    return reader.who(anyone=True, then=then)


def read_new_die(reader: Reader) -> Face:
    """Take the new die. Left out, it is to be rolled."""
    return reader.dice.pop("roll")[0] if reader.die("roll") else ROLL_IT


def ask_for_the_roll(reader: Reader, number: int, handle: str) -> None:
    """Have the screen ask for the new die, if the line ends without one."""
    verb, step = reader.verb.name if reader.verb else "", f" step={number}" if number else ""
    line = f"{verb} {reader.encounter.word_for(handle)}{step}"
    reader.ask_for_a_die(f"{reader.encounter.name_of(handle)}'s new roll?", line)


def revision_of_test(
    reader: Reader, number: int, handle: str, point: Point, face: Face | None
) -> Revision:
    """The mend that spends a point on the combatant's Test, in that step or in their latest."""
    return Revision(
        lambda past: with_point_on_test(past, handle, point, face),
        number,
        wanted=lambda step: amendable_test(step, handle) is not None,
        lacking=f"{reader.encounter.name_of(handle)} has made no Test in this fight.",
        on_a_sheet=True,
    )
