"""A line that waits for the players' dice. It is no step until it has them all."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from wfrp_tracker.engine.action import Command
from wfrp_tracker.engine.amend import PastStep, Revision, with_die
from wfrp_tracker.engine.dice import REACTION, ROLL_IT, SKIP, DueRoll, checked_face
from wfrp_tracker.engine.encounter.apply import Awaiting, Done, Outcome
from wfrp_tracker.engine.encounter.round_end import AmendRow, EndRound, sheet_of
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Encounter, Face
from wfrp_tracker.model.events import Event, Flow, Tested, Turn
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Amendment, Die, Step


class SheetRow(NamedTuple):
    """One die on a sheet."""

    due: DueRoll
    # What it shows. The row is open while this is None.
    face: Face | None
    # The Test that it decided, if it is for one.
    test: Tested | None
    # Which of its owner's dice for that purpose it is, from 0.
    nth: int = 0


class WaitingMend(NamedTuple):
    """A mend that has come to a step which newly needs a player's die."""

    revision: Revision
    # The line that asked for it.
    line: str
    # The id of the step that waits, and the encounter just before it.
    step: int
    before: Encounter
    # By id, the dice of the steps that have been done again so far, so that none is rolled twice.
    dice: Mapping[int, tuple[Die, ...]]


class Pending(NamedTuple):
    """A line that is waiting for the players' dice."""

    # With every die so far, including those that the tracker has rolled.
    command: Command
    awaiting: Awaiting
    # The mend, if the command is that of an old step which is being done again.
    mend: WaitingMend | None = None

    @property
    def line(self) -> str:
        return self.mend.line if self.mend else self.command.line

    @property
    def rows(self) -> list[SheetRow]:
        """A row for each die that the line has called for so far."""
        scene, rows = self.awaiting.scene, list[SheetRow]()
        for due, face in scene.preview.called:
            nth = sum(row.due.key == due.key for row in rows)
            is_left_to_roll = face is None and scene.dice.is_left_to_roll(due.who, due.what)
            rows.append(
                SheetRow(
                    due,
                    ROLL_IT if is_left_to_roll else face,
                    _test_for(scene.events, due, nth),
                    nth,
                )
            )
        return rows

    def answered(
        self, at: int, faces: Sequence[Face], trial: Callable[[Command], Outcome]
    ) -> Command:
        """The command with these faces added. `trial` applies a command without rolling.

        The first face is for the row `at`, the next are for the open rows after it, and any more
        for the dice that come next. If there are enough for every open row, they fill those from
        the top, as they would in the line itself.
        """
        rows, command = self.rows, self.command
        rows_to_fill = [row for row in rows if row.face is None]
        if len(faces) < max(2, len(rows_to_fill)) or rows[at].face is not None:
            rows_to_fill = [rows[at], *(row for row in rows[at + 1 :] if row.face is None)]
        if faces and faces[0] == ROLL_IT and isinstance(rows_to_fill[0].face, int):
            raise Refusal("That die has fallen. To overrule it, type a number.")
        for index, face in enumerate(faces):
            due, _, _, nth = (
                rows_to_fill[index] if rows_to_fill[index:] else _next_row(trial(command), face)
            )
            if face == SKIP and due.about != REACTION:
                raise Refusal("This die cannot be skipped: type it, or ? to have it rolled.")
            face = checked_face(face, due.sides, test=bool(due.skill))
            command = with_die(command, due.who, due.what, face, nth)
        return command

    def revised(self, revision: Revision, encounter: Encounter) -> Command | None:
        """The command with a point spent on one of its rows, if the revision is for one."""
        if self.mend:
            return None
        return _amended_command(revision, self.command, self.awaiting.scene.events, encounter)


def _next_row(outcome: Outcome, face: Face) -> SheetRow:
    """The row that the players would be asked for next. Refuses if another die falls first."""
    if isinstance(outcome, Done):
        raise Refusal(f"Nothing calls for the die {face}.")
    if due := next(iter(outcome.owed), None):
        return SheetRow(due, None, None, outcome.scene.dice.place_of(due.who, due.what))
    raise Refusal(f"The tracker rolls before the {face}: type only the dice up to there, for now.")


def leaves_pending_line_waiting(outcome: Outcome) -> bool:
    """Whether a pending line outlasts another with this outcome, such as `g1 is prone`."""
    moves_on = any(isinstance(event, Turn | Flow) for event in outcome.events)
    return isinstance(outcome, Done) and not (outcome.scene.dice.used or moves_on)


def pending_for(command: Command, awaiting: Awaiting, mend: WaitingMend | None = None) -> Pending:
    return Pending(command._replace(dice=awaiting.scene.dice.record()), awaiting, mend)


def round_end_rows(scene: Scene) -> list[SheetRow]:
    sheet, answers = sheet_of(scene), scene.encounter.answers
    return [
        SheetRow(due, answers.get(due.key), _test_for(sheet.events, due, 0)) for due in sheet.rows
    ]


def round_end_tests(scene: Scene) -> list[Tested]:
    """The Tests made so far on the round's-end sheet. Only these are open to a point."""
    return [event for event in sheet_of(scene).events if isinstance(event, Tested)]


def row_amended(revision: Revision, scene: Scene) -> AmendRow | None:
    """The action that spends a point on a row at the round's end, if the revision is for one."""
    tests = round_end_tests(scene)
    command = _amended_command(revision, Command(EndRound()), tests, scene.encounter)
    if command is None:
        return None
    return AmendRow(command.amendments[0], command.dice[0].face if command.dice else ROLL_IT)


def provisional_step(events: Sequence[Event], amendments: tuple[Amendment, ...] = ()) -> Step:
    """What has happened on a sheet so far, dressed as a step for the rules that read one."""
    return Step(0, "", "", {}, amendments=amendments, events=tuple(events))


def _amended_command(
    revision: Revision, command: Command, events: Sequence[Event], encounter: Encounter
) -> Command | None:
    so_far = provisional_step(events, command.amendments)
    return (
        revision.amend(PastStep(so_far, command, encounter, {}))
        if revision.wanted(so_far)
        else None
    )


def _test_for(events: Sequence[Event], due: DueRoll, nth: int) -> Tested | None:
    tests = (event for event in events if isinstance(event, Tested))
    return next(
        (test for test in tests if (test.who, test.die, test.nth) == (due.who, due.what, nth)), None
    )
