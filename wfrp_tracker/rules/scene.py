"""The working copy of an encounter on which one action is carried out."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from wfrp_tracker.dice import SKIP, Dice, DueRoll, ForecastDice
from wfrp_tracker.model.encounter import Combatant, Encounter, Face
from wfrp_tracker.model.events import Advice, Counted, Event, Rolled, Terms, is_secret
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Lacking, Refusal, a_number
from wfrp_tracker.model.step import Amendment, Lookup
from wfrp_tracker.model.table import Table, TableRow
from wfrp_tracker.rules.rulebook import Rulebook

T = TypeVar("T")


class DiceDue(Exception):
    """The action can go no further without the dice that its scene lists as due."""


class Needs(NamedTuple):
    """For a preview: a Test that is still to be rolled."""

    who: str
    skill: str
    base: int | None
    modifiers: Terms
    typed: Face | None = None
    sl_modifiers: Terms = ()


class Facing(NamedTuple):
    """For a preview: an attack, and about what a hit would cost, where that can be told."""

    attacker: str
    target: str
    weapon: Weapon
    wounds: int | None = None


class Chance(NamedTuple):
    """For a preview: the exact share of all the dice that would succeed, and that would draw.

    `sl` is the mean of the successes. `why` is what decides it, if the targets do not. A `risk`
    is something else that may come of it, with its share.
    """

    to: str
    share: float
    draw: float = 0
    sl: float = 0
    why: str = ""
    risk: tuple[str, float] | None = None


@dataclass
class PreviewNotes:
    """What the rules note, as an action runs, for a preview of it. None of it is ever logged."""

    # What each side needs to roll, the odds, and any remarks, in the order to show them.
    outlook: list[Needs | Chance | str] = field(default_factory=list)
    # The attack that is being made, if one is.
    facing: Facing | None = None
    # The dice without which the action can go no further.
    due: list[DueRoll] = field(default_factory=list)
    # How many events came before the first die that is due, and so happen whatever it shows.
    events_before_dice: int = 0
    # While the players are asked for their dice: every die that was called for, and how it fell.
    called: list[tuple[DueRoll, Face | None]] = field(default_factory=list)
    # The dice of the round's end, each of which is a row of its sheet.
    sheet_rows: list[DueRoll] = field(default_factory=list)


class Scene:
    """Rules read and change this freely: the encounter it came from is never touched."""

    def __init__(
        self,
        encounter: Encounter,
        rules: Rulebook,
        dice: Dice,
        tables: Mapping[str, Table],
        amendments: Sequence[Amendment] = (),
        lookups: Sequence[Lookup] = (),
    ) -> None:
        self.everyone = dict(encounter.combatants)
        self.encounter = encounter.but(combatants=self.everyone)
        self.rules = rules
        self.dice = dice
        self.tables = tables
        self.events: list[Event] = []
        self.preview = PreviewNotes()
        # While the round's end runs, its dice are the rows of a sheet, and each can be skipped.
        self.on_sheet = False
        self.amendments = list(amendments)
        self.amendments_used: list[Amendment] = []
        self.lookups = list(lookups)
        # The abilities that are acting just now, each with its owner.
        self.acting: list[tuple[str, str]] = []
        self._exchange, self.source = 0, ""

    # No rule reads these three. They go once the forecast passes in ForecastDice itself.
    plans: object = None
    is_plain = False

    def _use_forecast_dice(self, _: bool) -> None:
        self.dice = ForecastDice((), self.dice.generator)

    quiet = property(fset=_use_forecast_dice)

    def __getitem__(self, handle: str) -> Combatant:
        return self.everyone[handle]

    def change(self, handle: str, **changes: Any) -> None:
        self.everyone[handle] = self.everyone[handle].changed(changes)

    def change_encounter(self, **changes: Any) -> None:
        self.encounter = self.encounter.changed(changes)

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

    # Events

    def begin_exchange(self, source: str = "") -> None:
        """The events from here on belong together, and come of that Condition or ability."""
        self._exchange = self.events[-1].exchange + 1 if self.events else 0
        self.source = source

    def emit(self, event: Event) -> None:
        if self._exchange or self.source:
            event = event.but(exchange=self._exchange, source=self.source)
        self.events.append(event.but(audience="gm") if is_secret(event, self.everyone) else event)

    def advise(self, handle: str, text: str) -> None:
        self.emit(Advice(handle, text))

    def warn(self, handle: str, text: str) -> None:
        self.emit(Advice(handle, text, warning=True))

    def offer(self, handle: str, text: str, line: str) -> None:
        """Something that the rules call for, and that the GM carries out with that line."""
        self.emit(Advice(handle, text, warning=True, offer=line))

    # Numbers and points

    def need(self, handle: str, value: T | None, field: str, what: str = "") -> T:
        """The value, or a refusal that offers the line to give it with."""
        if value is None:
            what = what or self.rules.characteristics[field].name
            line = f"set {self.encounter.word_for(handle)} {field}="
            name, asked = self[handle].name, self.rules.characteristics.get(field)
            question = a_number(f"{name}'s {asked.name if asked else what}?", line)
            raise Lacking(f"{name}'s {what} is not known: {line}…", line, question)
        return value

    def spend(self, handle: str, point: str, cause: str) -> None:
        points = self[handle].points
        if not points.get(point):
            raise Refusal(f"{self[handle].name} has no {point.title()} point to spend.")
        self.change(handle, points={**points, point: points[point] - 1})
        self.emit(Counted(handle, point.title(), points[point], points[point] - 1, cause))

    def take_amendment(self, what: str, handle: str, of: tuple[str, str | int]) -> Amendment | None:
        """Each works once, and is paid for only if it has."""
        for each in self.amendments:
            if (each.what, each.who) == (what, handle) and each.of in (None, of):
                self.amendments.remove(each)
                self.amendments_used.append(each)
                return each
        return None

    # Dice

    def is_a_player(self, handle: str) -> bool:
        """Whether their dice are rolled at the table, and so asked for."""
        return handle in self.everyone and self[handle].side == "pc"

    def named_on_the_sheet(self, due: DueRoll) -> DueRoll:
        """A second row of one kind is `fear2`."""
        twins = sum(
            (row.who, row.what.rstrip("0123456789")) == due[:2] for row in self.preview.sheet_rows
        )
        return due._replace(what=f"{due.what}{twins + 1}") if twins else due

    def roll(self, due: DueRoll) -> Face:
        """The die: given, or rolled now. On a sheet, one that is still due counts as skipped."""
        if self.on_sheet:
            self.preview.sheet_rows.append(due)
            called_out = isinstance(self.dice.peek(due.who, due.what), str)
            if due.skill and due.target is None and not called_out:
                self.warn(due.who, f"skips {due.about}: {due.skill} is not known.")
                return SKIP
        face = self.dice.draw(due)
        if face is not None:
            if self.dice.is_asked:
                self.preview.called.append((due, face))
            return face
        self.wait_for(due)
        if self.on_sheet:
            return SKIP
        raise DiceDue

    def wait_for(self, due: DueRoll) -> None:
        if not self.preview.due:
            self.preview.events_before_dice = len(self.events)
        self.preview.due.append(due)
        self.preview.called.append((due, None))

    def one_of_several(self) -> AbstractContextManager[None]:
        """If its dice are due, go on to the others, so that all are asked for at once."""
        return suppress(DiceDue)

    def stops_at(self, handle: str, what: str) -> bool:
        """Whether that die will end a preview."""
        return not self.on_sheet and self.dice.stops_at(handle, what)

    def plain_die(
        self, handle: str, what: str, about: str, sides: int, *, is_halved: bool = False
    ) -> int | None:
        """A die that is not a Test. None if it was skipped on the sheet."""
        due = DueRoll(handle, what, about, sides, is_halved=is_halved)
        face = self.roll(self.named_on_the_sheet(due) if self.on_sheet else due)
        return face if isinstance(face, int) else None

    def logged_die(self, handle: str, what: str, about: str, sides: int) -> int | None:
        """A plain die that is part of no sum, and so needs a line of its own in the log."""
        roll = self.plain_die(handle, what, about, sides)
        if roll is not None:
            self.emit(Rolled(about, (roll,), roll, handle))
        return roll

    def look_up(self, table: str, modifier: int = 0) -> TableRow | None:
        """The row for the latest die. A mend keeps to what the table was when that die fell."""
        who, what, face, *_ = self.dice.used[-1]
        return self.row_for(who, what, int(face), table, modifier)

    def row_for(
        self, who: str, what: str, face: int, table: str, modifier: int = 0
    ) -> TableRow | None:
        roll = max(1, face + modifier)
        for old in self.lookups:
            if (old.who or who, old.what, old.face, old.table) == (who, what, face, table) and (
                old.row is None or old.row.low <= roll <= old.row.high
            ):
                return old.row
        row = self.tables[table].row_for(roll) if table in self.tables else None
        # A roll off either end takes the end row, and must find it again.
        row = row and row.but(low=min(row.low, roll), high=max(row.high, roll))
        self.lookups.append(Lookup(who, what, face, table, row))
        return row

    def checkpoint(self) -> tuple[Encounter, dict[str, Combatant], int]:
        return self.encounter, dict(self.everyone), len(self.events)

    def restore(self, checkpoint: tuple[Encounter, dict[str, Combatant], int]) -> None:
        self.encounter, everyone, told = checkpoint
        self.everyone.update(everyone)
        del self.events[told:]


def with_count(counts: Mapping[T, int], name: T, value: int) -> dict[T, int]:
    """A copy with that count set, or left out if it is 0."""
    changed = {**counts, name: value}
    return changed if all(changed.values()) else {key: n for key, n in changed.items() if n}
