"""The working copy of an encounter on which one command is carried out."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from wfrp_tracker.dice import ROLL_IT, SKIP, Dice, checked
from wfrp_tracker.model.encounter import Combatant, Encounter, Face
from wfrp_tracker.model.events import Counted, Event, Remark, Rolled, Terms, for_its_audience
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Amendment
from wfrp_tracker.model.table import Table

if TYPE_CHECKING:
    from wfrp_tracker.rules.ruleset import Ruleset

T = TypeVar("T")


class DueRoll(NamedTuple):
    """One die that is due at the round's end. `what` is its name in a `roll` line."""

    who: str
    what: str
    about: str
    sides: int
    skill: str = ""
    target: int | None = None

    @property
    def key(self) -> str:
        return f"{self.who}.{self.what}"


class Needs(NamedTuple):
    """For a preview: a Test that is still to be rolled."""

    who: str
    skill: str
    base: int | None
    modifiers: Terms
    typed: Face | None = None


class Chance(NamedTuple):
    """For a preview: the exact share of all the dice that would succeed, and that would draw."""

    to: str
    share: float
    draw: float = 0


class Scene:
    """Rules read and change this freely: the encounter it came from is never touched."""

    def __init__(
        self,
        encounter: Encounter,
        rules: "Ruleset",
        dice: Dice,
        tables: Mapping[str, Table],
        amendments: tuple[Amendment, ...] = (),
    ) -> None:
        self.everyone = dict(encounter.combatants)
        self.encounter = encounter.but(combatants=self.everyone)
        self.rules = rules
        self.dice = dice
        self.tables = tables
        self.amendments = list(amendments)
        self.events: list[Event] = []
        # Shown in a preview, and never logged.
        self.outlook: list[Needs | Chance | str] = []
        # While the round's end runs, each die is also a row of its sheet.
        self.sheet: list[DueRoll] | None = None
        self.only_listing = False
        self.last_die = ""

    def __getitem__(self, handle: str) -> Combatant:
        return self.everyone[handle]

    def change(self, handle: str, **changes: Any) -> None:
        self.everyone[handle] = self.everyone[handle].but(**changes)

    def change_encounter(self, **changes: Any) -> None:
        self.encounter = self.encounter.but(**changes)

    def mark(self, handle: str, name: str, value: int) -> None:
        """Set one of the rule set's own counters; 0 clears it."""
        marks = self.everyone[handle].marks
        if marks.get(name, 0) != value:
            self.change(handle, marks=with_count(marks, name, value))

    def fighting(self) -> list[str]:
        """In order, all but the dead and those who have left."""
        return [handle for handle in self.encounter.order if self.everyone[handle].status == "in"]

    def option(self, name: str) -> str:
        return self.rules.option(self.encounter, name)

    def emit(self, event: Event) -> None:
        self.events.append(for_its_audience(event, self.everyone))

    def remark(self, handle: str, text: str) -> None:
        self.emit(Remark(handle, text))

    def warn(self, handle: str, text: str) -> None:
        self.emit(Remark(handle, text, warning=True))

    def need(self, handle: str, value: T | None, field: str, what: str = "") -> T:
        """The value, or a refusal that offers the line to give it with."""
        if value is None:
            what = what or self.rules.characteristics[field].name
            line = f"set {self.encounter.word_for(handle)} {field}="
            raise Refusal(f"{self[handle].name}'s {what} is not known: {line}…", first=line)
        return value

    def need_bonus(self, handle: str, characteristic: str) -> int:
        return self.need(handle, self[handle].profile.bonus(characteristic), characteristic)

    def spend(self, handle: str, point: str, cause: str) -> None:
        points = self[handle].points
        if not points.get(point):
            raise Refusal(f"{self[handle].name} has no {point.title()} point to spend.")
        self.change(handle, points={**points, point: points[point] - 1})
        self.emit(Counted(handle, point.title(), points[point], points[point] - 1, cause))

    def take_amendment(self, what: str, handle: str, die: str = "") -> bool:
        """Whether the command was amended so. Each amendment works once."""
        for each in self.amendments:
            if (each.what, each.who, each.die) == (what, handle, die):
                self.amendments.remove(each)
                return True
        return False

    def roll(self, row: DueRoll) -> Face:
        """The row's die: typed, answered on the sheet, or rolled now."""
        if self.sheet is None:
            self.last_die = row.what
            return self.dice.draw(row.what, row.sides, test=bool(row.skill))
        twins = sum(
            (each.who, each.what.rstrip("0123456789")) == (row.who, row.what) for each in self.sheet
        )
        row = row._replace(what=f"{row.what}{twins + 1}") if twins else row
        self.sheet.append(row)
        self.last_die = row.key
        answer = self.dice.typed.get(row.key, [self.encounter.answers.get(row.key, ROLL_IT)])[0]
        if row.skill and row.target is None and (answer == ROLL_IT or isinstance(answer, int)):
            self.warn(row.who, f"skips {row.about}: {row.skill} is not known.")
            return SKIP
        if self.only_listing:
            return SKIP if answer == ROLL_IT else checked(answer, row.sides, test=bool(row.skill))
        self.dice.typed = {**self.dice.typed, row.key: (answer,)}
        return self.dice.draw(row.key, row.sides, test=bool(row.skill))

    def plain_die(self, handle: str, what: str, about: str, sides: int) -> int | None:
        """A die that is not a Test. None if it was skipped on the sheet."""
        face = self.roll(DueRoll(handle, what, about, sides))
        return face if isinstance(face, int) else None

    def logged_die(self, handle: str, what: str, about: str, sides: int) -> int | None:
        """A plain die that is part of no sum, and so needs a line of its own in the log."""
        roll = self.plain_die(handle, what, about, sides)
        if roll is not None:
            self.emit(Rolled(about, (roll,), roll, handle))
        return roll

    def checkpoint(self) -> tuple[Encounter, dict[str, Combatant], int]:
        return self.encounter, dict(self.everyone), len(self.events)

    def restore(self, checkpoint: tuple[Encounter, dict[str, Combatant], int]) -> None:
        self.encounter, everyone, told = checkpoint
        self.everyone.update(everyone)
        del self.events[told:]


def with_count(counts: Mapping[T, int], name: T, value: int) -> dict[T, int]:
    """A copy with that count set, or left out if it is 0."""
    return {key: count for key, count in {**counts, name: value}.items() if count}
