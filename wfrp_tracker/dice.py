"""Named dice: typed by the GM, or drawn from a seeded generator."""

import re
from random import Random

from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Faces

ROLL_IT = "?"
SKIP = "skip"


class DieNeeded(Exception):
    """A preview has reached a die that the tracker will roll."""

    def __init__(self, sides: int) -> None:
        self.sides = sides


def face_of(word: str) -> Face | None:
    """`23`, `00`, `+3` or `?` as a face; None for any other word."""
    if re.fullmatch(r"[0-9]{1,9}", word):
        return 100 if word == "00" else int(word)
    return word if word == ROLL_IT or re.fullmatch(r"[+-][0-9]{1,2}", word) else None


def checked(face: Face, sides: int, *, test: bool = False) -> Face:
    """The face, if that die can show it. Only a Test can be called out as an SL."""
    if isinstance(face, str):
        if face in (ROLL_IT, SKIP) or test:
            return face
        raise Refusal(f"That is a plain d{sides}, not a Test: give the die, not {face}.")
    if face == 0 and sides == 10:
        return 10
    if not 1 <= face <= sides:
        hint = " Type 00 for 100." if face == 0 and sides == 100 else ""
        raise Refusal(f"A d{sides} cannot show {face}.{hint}")
    return face


def swapped(roll: int) -> int:
    """A d100 read backwards: 23 is 32, 10 is 1, and 100 (00) is itself."""
    return (roll % 10 * 10 + roll // 10 % 10) or 100


def is_double(roll: int) -> bool:
    return roll % 11 == 0 or roll == 100


class Dice:
    """The dice of one command. With no generator they stop at the first one not typed."""

    def __init__(self, typed: Faces, generator: Random | None) -> None:
        self.typed = typed
        self.generator = generator
        self.used: dict[str, list[Face]] = {}

    def peek(self, name: str) -> Face | None:
        """What was typed for the next die of this name, if anything."""
        faces = self.typed.get(name)
        if not faces:
            return None
        nth = len(self.used.get(name, ()))
        return faces[nth] if nth < len(faces) and faces[nth] != ROLL_IT else None

    def stops_at(self, name: str) -> bool:
        return self.generator is None and self.peek(name) is None

    def draw(self, name: str, sides: int, *, test: bool = False) -> Face:
        face = self.peek(name)
        if face is not None:
            face = checked(face, sides, test=test)
        elif self.generator is None:
            raise DieNeeded(sides)
        else:
            face = int(self.generator.random() * sides) + 1
        self.used.setdefault(name, []).append(face)
        return face

    def take_back(self, *names: str) -> None:
        """Forget the latest die of each name, so that it can be rolled again."""
        for name in names:
            self.used[name].pop()

    def record(self) -> Faces:
        """Every die as it fell, and those typed but not needed, which a `fix` may yet need."""
        return self.typed | {name: tuple(faces) for name, faces in self.used.items()}
