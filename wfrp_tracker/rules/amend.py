"""Amending the command of an earlier step."""

from wfrp_tracker.dice import ROLL_IT
from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.step import Amendment, Command


def with_die(command: Command, name: str, face: Face, nth: int = 0) -> Command:
    """With that one die changed, and the others as they fell."""
    faces = list(command.dice.get(name, ()))
    faces += [ROLL_IT] * (nth + 1 - len(faces))
    faces[nth] = face
    return command.but(dice={**command.dice, name: tuple(faces)})


def with_amendment(command: Command, amendment: Amendment) -> Command:
    return command.but(amendments=(*command.amendments, amendment))
