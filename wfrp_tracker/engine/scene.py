"""The working copy of an encounter on which one action is carried out."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from wfrp_tracker.engine.dice import SKIP, Dice, DueRoll
from wfrp_tracker.model.encounter import Combatant, Encounter, Face
from wfrp_tracker.model.events import Advice, Counted, Event, Rolled, Terms, is_secret
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import MissingNumber, Refusal, ask_for_a_number
from wfrp_tracker.model.step import Amendment, TableLookup
from wfrp_tracker.model.table import Table, TableRow, Tables

if TYPE_CHECKING:  # A rule set acts on scenes, so each must name the other.
    from wfrp_tracker.engine.ruleset import Ruleset

T = TypeVar("T")


class DiceDue(Exception):
    """The action can go no further without the dice that its scene lists as due."""


class Needs(NamedTuple):
    """What one side must roll in a Test that a preview has stopped at."""

    who: str
    skill: str
    # The skill's total before the modifiers, if it is known.
    base: int | None
    modifiers: Terms
    # This side's die, if the line gives it already.
    typed: Face | None = None
    sl_modifiers: Terms = ()


class Facing(NamedTuple):
    """The two sides of the attack that a preview shows."""

    attacker: str
    target: str
    weapon: Weapon
    # About how many Wounds a hit would cost, where that can be told.
    wounds: int | None = None


class Chance(NamedTuple):
    """The exact odds that a preview shows, over every way that the dice can fall."""

    # What success means, as a verb: "hit", "pass", "cast".
    to: str
    # The fractions that succeed, and that draw.
    share: float
    draw: float = 0
    # The mean SL of the successes.
    sl: float = 0
    # What decides it, if the target numbers do not.
    why: str = ""
    # Something else that may come of the roll, such as a Miscast, with its fraction.
    risk: tuple[str, float] | None = None


Checkpoint = tuple[Encounter, dict[str, Combatant], int]
"""A scene's encounter, its combatants, and how many events it had."""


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
    """A working copy of an encounter, with the dice and the events of one action.

    Rules read and change it freely: the encounter that it came from is never touched.
    `scene[handle]` is a combatant as they now stand.
    """

    def __init__(
        self,
        encounter: Encounter,
        rulesets: Mapping[str, "Ruleset"],
        dice: Dice,
        tables: Tables,
        amendments: Sequence[Amendment] = (),
        lookups: Sequence[TableLookup] = (),
    ) -> None:
        # By handle. `encounter` shares this dict, so it always shows each change.
        self.everyone = dict(encounter.combatants)
        self.encounter = encounter.but(combatants=self.everyone)
        # Every rule set, since an action may swap the one in force for another.
        self.rulesets = rulesets
        self.rules = rulesets[encounter.rules]
        self.dice = dice
        # The GM's own tables, such as Criticals, by name.
        self.tables = tables
        self.events: list[Event] = []
        self.preview = PreviewNotes()
        # While the round's end runs, its dice are the rows of a sheet, and each can be skipped.
        self.on_sheet = False
        # Afterthoughts, such as a reroll: those that are still to take effect, and those that have.
        self.amendments = list(amendments)
        self.amendments_used: list[Amendment] = []
        # The table rows that this step has used, so that a mend finds the same ones.
        self.lookups = list(lookups)
        # The abilities that are acting just now, each with its owner.
        self.acting: list[tuple[str, str]] = []
        # What each new event is stamped with: see `begin_exchange`.
        self._exchange = 0
        self.source = ""

    def __getitem__(self, handle: str) -> Combatant:
        return self.everyone[handle]

    def change(self, handle: str, **changes: Any) -> None:
        """Give new values to some of a combatant's fields."""
        self.everyone[handle] = self.everyone[handle].but(**changes)

    def change_encounter(self, **changes: Any) -> None:
        self.encounter = self.encounter.but(**changes)

    def mark(self, handle: str, name: str, value: int) -> None:
        """Set one of the rule set's own numbers on a combatant, such as aiming. 0 clears it."""
        marks = self.everyone[handle].marks
        if marks.get(name, 0) != value:
            self.change(handle, marks=with_count(marks, name, value))

    def fighting(self) -> list[str]:
        """The handles of all but the dead and those who have left, in the order of play."""
        return [handle for handle in self.encounter.order if self.everyone[handle].status == "in"]

    def option(self, name: str) -> str:
        """The setting of one of the rule set's options in this encounter."""
        return self.rules.option(self.encounter, name)

    # Events

    def begin_exchange(self, source: str = "") -> None:
        """Start a new group of events, such as one attack's, which the log shows together.

        `source` is the Condition or ability that they come of, if any.
        """
        self._exchange = self.events[-1].exchange + 1 if self.events else 0
        self.source = source

    def emit(self, event: Event) -> None:
        """Record an event in the current exchange. One about a secret is for the GM alone."""
        if self._exchange or self.source:
            event = event.but(exchange=self._exchange, source=self.source)
        self.events.append(event.but(audience="gm") if is_secret(event, self.everyone) else event)

    def advise(self, handle: str, text: str) -> None:
        """Log a note for the GM. The text follows the combatant's name, if a handle is given."""
        self.emit(Advice(handle, text))

    def warn(self, handle: str, text: str) -> None:
        """Log a note of something that the rules would not allow, or that may be a slip."""
        self.emit(Advice(handle, text, warning=True))

    def offer(self, handle: str, text: str, line: str) -> None:
        """Log something that the rules call for, with the line by which the GM can carry it out."""
        self.emit(Advice(handle, text, warning=True, offer=line))

    # Numbers and points

    def need(self, handle: str, value: T | None, field: str, what: str = "") -> T:
        """Return one of a combatant's numbers, or refuse and ask for it if it is None.

        `field` is its name in a `set` line, and `what` its name in the message.
        """
        if value is None:
            what = what or self.rules.characteristics[field].name
            line = f"set {self.encounter.word_for(handle)} {field}="
            name, asked = self[handle].name, self.rules.characteristics.get(field)
            question = ask_for_a_number(f"{name}'s {asked.name if asked else what}?", line)
            raise MissingNumber(f"{name}'s {what} is not known: {line}…", line, question)
        return value

    def spend(self, handle: str, point: str, cause: str) -> None:
        """Spend one point, such as Fortune, or refuse if they have none."""
        points = self[handle].points
        if not points.get(point):
            raise Refusal(f"{self[handle].name} has no {point.title()} point to spend.")
        self.change(handle, points={**points, point: points[point] - 1})
        self.emit(Counted(handle, point.title(), points[point], points[point] - 1, cause))

    def take_amendment(self, what: str, handle: str, of: tuple[str, str | int]) -> Amendment | None:
        """Use up the combatant's amendment of that kind for that Test or blow, if there is one.

        Each works once, and is paid for only if it has.
        """
        for amendment in self.amendments:
            if (amendment.what, amendment.who) == (what, handle) and amendment.of in (None, of):
                self.amendments.remove(amendment)
                self.amendments_used.append(amendment)
                return amendment
        return None

    # Dice

    def is_a_player(self, handle: str) -> bool:
        """Whether the combatant is a PC, whose dice are rolled at the table and so asked for."""
        return handle in self.everyone and self[handle].side == "pc"

    def named_on_the_sheet(self, due: DueRoll) -> DueRoll:
        """The die with a name of its own on the sheet: someone's second `fear` is `fear2`."""
        rows = self.preview.sheet_rows
        earlier = sum(
            row.who == due.who and row.what.rstrip("0123456789") == due.what for row in rows
        )
        return due._replace(what=f"{due.what}{earlier + 1}") if earlier else due

    def roll(self, due: DueRoll) -> Face:
        """Return the die's face, as given or as rolled now. If it is neither, raise DiceDue.

        On the round's-end sheet, a die that is still due counts as skipped, and play goes on.
        """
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
        """Note a die as due."""
        if not self.preview.due:
            self.preview.events_before_dice = len(self.events)
        self.preview.due.append(due)
        self.preview.called.append((due, None))

    def one_of_several(self) -> AbstractContextManager[None]:
        """Go on past a block whose dice are due, so that several can be asked for at once."""
        return suppress(DiceDue)

    def stops_at(self, handle: str, what: str) -> bool:
        """Whether that die is neither given nor to be rolled, so that a preview ends at it."""
        return not self.on_sheet and self.dice.stops_at(handle, what)

    def plain_die(
        self, handle: str, what: str, about: str, sides: int, *, is_halved: bool = False
    ) -> int | None:
        """Roll a die that is not a Test. Return None if it was skipped on the sheet.

        `what` is the die's name in a line, and `about` says what it is for.
        """
        due = DueRoll(handle, what, about, sides, is_halved=is_halved)
        face = self.roll(self.named_on_the_sheet(due) if self.on_sheet else due)
        return face if isinstance(face, int) else None

    def logged_die(self, handle: str, what: str, about: str, sides: int) -> int | None:
        """Roll a plain die that is part of no sum, and give it a line of its own in the log."""
        roll = self.plain_die(handle, what, about, sides)
        if roll is not None:
            self.emit(Rolled(about, (roll,), roll, handle))
        return roll

    def look_up(self, victim: str, table: str, modifier: int = 0) -> TableRow | None:
        """The table's row for the latest die, or None if it is left for the GM to look up."""
        who, what, face, *_ = self.dice.used[-1]
        return self.row_for(victim, table, (who, what, int(face)), modifier)

    def row_for(
        self, victim: str, table: str, die: tuple[str, str, int], modifier: int = 0
    ) -> TableRow | None:
        """The table's row for a die, which is given as its owner, its name and its face.

        A mend gets the row as it was when that die first fell.
        """
        who, what, face = die
        roll = max(1, face + modifier)
        for old in self.lookups:
            is_this_die = (old.who or who, old.what, old.face) == (who, what, face)
            still_fits = old.row is None or old.row.low <= roll <= old.row.high
            if is_this_die and old.table == table and still_fits:
                return old.row
        row = self._row_that_applies(victim, table, roll)
        # A roll off either end takes the end row, and must find it again.
        row = row and row.but(low=min(row.low, roll), high=max(row.high, roll))
        self.lookups.append(TableLookup(who, what, face, table, row))
        return row

    def _row_that_applies(self, victim: str, table: str, roll: int) -> TableRow | None:
        """The row of the GM's table; or else of ours, if they allow that and have typed none."""
        given = self.tables.get(table)
        if isinstance(given, Table):
            return given.row_for(roll)
        whom = self.option("results") if self.dice.has_a_gm else "all"
        is_allowed = whom == "all" or (whom == "foes" and self[victim].side != "pc")
        if is_allowed and not (given and given.for_roll(roll)):
            return self.rules.our_table(table).row_for(roll)
        return None

    def checkpoint(self) -> Checkpoint:
        """The state and the events so far, for `restore` to go back to. Dice are not included."""
        return self.encounter, dict(self.everyone), len(self.events)

    def restore(self, checkpoint: Checkpoint) -> None:
        self.encounter, everyone, event_count = checkpoint
        self.everyone.update(everyone)
        del self.events[event_count:]


def with_count(counts: Mapping[T, int], name: T, value: int) -> dict[T, int]:
    """A copy of the counts with that one set, and with any that are 0 left out."""
    changed = {**counts, name: value}
    return changed if all(changed.values()) else {key: n for key, n in changed.items() if n}
