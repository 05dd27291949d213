"""Dice, each with its owner and purpose: typed by the GM, or drawn from a seeded generator."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Literal, NamedTuple

from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Die
from wfrp_tracker.model.text import fold

# The face that asks the tracker to roll the die.
ROLL_IT = "?"
# The face that leaves out a row of the round's-end sheet.
SKIP = "skip"
# What a Test is about if its owner may choose not to make it.
REACTION = "Reaction"


Faces = dict[str, tuple[Face, ...]]
"""Dice as a line gives them: by purpose, or by `handle.purpose`. Each takes its faces in turn."""


class DueRoll(NamedTuple):
    """A die that a rule calls for."""

    # The handle of the combatant who rolls it.
    who: str
    # Its name in a line, such as `roll` or `dmg`.
    what: str
    # What it is for, in words.
    about: str = ""
    sides: int = 100
    # For a Test: the skill, and the number to roll under if that is known.
    skill: str = ""
    target: int | None = None
    # Whether the face is halved, as a d10 is for a d5.
    is_halved: bool = False

    @property
    def die(self) -> str:
        """The die as the GM knows it, such as `d10`."""
        return f"d{self.sides // 2 if self.is_halved else self.sides}"

    @property
    def key(self) -> str:
        """The die's name with its owner, as in `g1.fear`."""
        return f"{self.who}.{self.what}"


def face_of(word: str) -> Face | None:
    """Read `23`, `00`, `+3` or `?` as a die's face. Any other word gives None."""
    if re.fullmatch(r"[0-9]{1,9}", word):
        return 100 if word == "00" else int(word)
    return word if word == ROLL_IT or re.fullmatch(r"[+-][0-9]{1,2}", word) else None


def checked_face(face: Face, sides: int, *, test: bool = False) -> Face:
    """Return the face, or refuse it if that die cannot show it. Only a Test's can be an SL."""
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


def faces_in(text: str) -> list[Face]:
    """Read text that is nothing but faces, or else return none. An SL may be written `sl=3`."""
    words = re.sub(r"sl=(?=[0-9])", "+", fold(text)).replace("sl=", "").replace(",", " ").split()
    faces = [SKIP if word == SKIP else face_of(word) for word in words]
    return [] if None in faces else [face for face in faces if face is not None]


def digits_swapped(roll: int) -> int:
    """A d100 read backwards: 23 is 32, 10 is 1, and 100 (00) is itself."""
    return (roll % 10 * 10 + roll // 10 % 10) or 100


def is_double(roll: int) -> bool:
    return roll % 11 == 0 or roll == 100


def dice_from(
    faces: Mapping[str, Sequence[Face]], how: Literal["typed", "answered"] = "typed"
) -> tuple[Die, ...]:
    """A die for each face that is given, by `purpose` or by `handle.purpose`."""
    dice = []
    for name, given in faces.items():
        who, _, what = name.rpartition(".")
        dice += [Die(who, what, face, how) for face in given]
    return tuple(dice)


class Dice:
    """The dice of one step: those that were given, and a generator to roll the rest.

    With no generator, a die that was not given stays due. So does one whose owner `is_asked` for
    it, unless it was given as `?`. A die that has an owner is never anyone else's, however the step
    is mended.

    In each method, `who` is the owner's handle and `what` is the die's name in a line.
    """

    # Whether a PC spends a point to reroll each failed Test, without being asked.
    rerolls_failures = False
    # Whether there is a GM to look a roll up. With none, the tracker's own tables always apply.
    has_a_gm = True

    def __init__(self, given: Iterable[Die], generator: Random | None) -> None:
        self.generator = generator
        # Tells, from a handle, whether that combatant's player rolls their own dice.
        self.is_asked: Callable[[str], bool] | None = None
        # The dice that have fallen so far, in order.
        self.used: list[Die] = []
        # The given dice that are still to be used. Answers on the round's-end sheet are left out
        # and read afresh, since the steps that gave them can be mended too.
        self.spare = [die for die in given if die.how != "answered"]

    def _next(self, who: str, what: str) -> Die | None:
        """The next given die for that purpose: the combatant's own, or else one with no owner."""
        unowned = None
        for die in self.spare:
            if die.what == what:
                if die.who == who:
                    return die
                unowned = unowned or (None if die.who else die)
        return unowned

    def peek(self, who: str, what: str) -> Face | None:
        """The face of the next such die, if it is known. The die is not used up."""
        die = self._next(who, what) if self.spare else None
        return None if die is None or die.face == ROLL_IT else die.face

    def sides_rolled(self, who: str, what: str) -> int:
        """The sides of the next such die, if the tracker has rolled it already, or else 0."""
        die = self._next(who, what) if self.spare else None
        return die.sides if die and die.how == "rolled" else 0

    def stops_at(self, who: str, what: str) -> bool:
        """Whether the next such die is neither given nor the tracker's to roll."""
        if self.generator is None:
            return self.peek(who, what) is None
        return self.is_asked is not None and self.is_asked(who) and not self._next(who, what)

    def is_left_to_roll(self, who: str, what: str) -> bool:
        """Whether the next such die was given as `?`."""
        return (die := self._next(who, what)) is not None and die.face == ROLL_IT

    def place_of(self, who: str, what: str) -> int:
        """How many such dice have been used so far."""
        return sum([die.what == what and die.who == who for die in self.used]) if self.used else 0

    def take_answers(self, answers: Mapping[str, Face]) -> None:
        """Add the faces that were entered on the round's-end sheet, by `handle.purpose`.

        An answer replaces a die that was rolled, but not one that was typed for this very step.
        """
        for answer in dice_from({key: [face] for key, face in answers.items()}, "answered"):
            own = self._next(answer.who, answer.what)
            if answer.face != ROLL_IT and not (own and own.how == "typed"):
                self.spare = [answer, *(die for die in self.spare if die is not own)]

    def throw(self, sides: int) -> int:
        """Roll a die, and keep no record of it."""
        assert self.generator
        return int(self.generator.random() * sides) + 1

    def draw(self, due: DueRoll) -> Face | None:
        """Use up the given die, or roll one, and return its face. Return None if it stays due."""
        die = self._next(due.who, due.what) if self.spare else None
        face: Face
        if die and die.face != ROLL_IT and (die.how != "rolled" or die.sides == due.sides):
            face, how = checked_face(die.face, due.sides, test=bool(due.skill)), die.how
        elif self.generator and (die or not (self.is_asked and self.is_asked(due.who))):
            face, how = self.throw(due.sides), "rolled"
        else:
            face = ROLL_IT
        if face == ROLL_IT:
            return None
        if die:
            self.spare.remove(die)
        self.used.append(Die(due.who, due.what, face, how, due.sides))
        return face

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """Within this block, keep ownerless dice for the attack that they were typed for."""
        kept = [die for die in self.spare if not die.who]
        self.spare = [die for die in self.spare if die.who]
        try:
            yield
        finally:
            self.spare += kept

    def take_back(self, count: int) -> None:
        """Forget the latest dice, so that they are rolled again."""
        self.spare[:0] = [Die(die.who, die.what, ROLL_IT) for die in self.used[-count:]]
        del self.used[-count:]

    def record(self) -> tuple[Die, ...]:
        """Every die as it fell, and then those not needed, which a mend may yet need."""
        return (*self.used, *(die for die in self.spare if die.how != "answered"))


class ForecastDice(Dice):
    """The dice of a fight that plays itself, with nobody to spend a point or to open the book."""

    rerolls_failures = True
    has_a_gm = False
