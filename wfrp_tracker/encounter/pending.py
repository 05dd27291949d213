"""A line that waits for the players' dice. It is no step until it has them all."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wfrp_tracker.dice import REACTION, ROLL_IT, SKIP, DueRoll, checked
from wfrp_tracker.encounter.apply import Awaiting, Done, Outcome
from wfrp_tracker.encounter.sheet import AmendRow, EndRound, sheet_of
from wfrp_tracker.model.encounter import Encounter, Face
from wfrp_tracker.model.events import Event, Flow, Tested, Turn
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Amendment, Step
from wfrp_tracker.rules.action import Command
from wfrp_tracker.rules.amend import Past, Revision, with_die
from wfrp_tracker.rules.scene import Scene


class SheetRow(NamedTuple):
    """The `nth` of its owner's dice for that purpose. It is open until it has a `face`."""

    due: DueRoll
    face: Face | None
    test: Tested | None
    nth: int = 0


class Pending(NamedTuple):
    """The `command` has every die so far, those that the tracker has rolled among them."""

    command: Command
    awaiting: Awaiting

    @property
    def rows(self) -> list[SheetRow]:
        scene, rows = self.awaiting.scene, list[SheetRow]()
        for due, face in scene.preview.called:
            nth = sum(row.due.key == due.key for row in rows)
            left = face is None and scene.dice.is_left_to_roll(due.who, due.what)
            rows.append(
                SheetRow(due, ROLL_IT if left else face, _test(scene.events, due, nth), nth)
            )
        return rows

    def answered(
        self, at: int, faces: Sequence[Face], tried: Callable[[Command], Outcome]
    ) -> Command:
        """The first is for that row, more for the open rows after it, then for what comes next.

        Enough for every open row fill them from the top, as they would in the line itself.
        """
        rows, command = self.rows, self.command
        taking = [row for row in rows if row.face is None]
        if len(faces) < max(2, len(taking)) or rows[at].face is not None:
            taking = [rows[at], *(row for row in rows[at + 1 :] if row.face is None)]
        if faces and faces[0] == ROLL_IT and isinstance(taking[0].face, int):
            raise Refusal("That die has fallen. To overrule it, type a number.")
        for index, face in enumerate(faces):
            due, _, _, nth = taking[index] if taking[index:] else _next_row(tried(command), face)
            if face == SKIP and due.about != REACTION:
                raise Refusal("This die cannot be skipped: type it, or ? to have it rolled.")
            face = checked(face, due.sides, test=bool(due.skill))
            command = with_die(command, due.who, due.what, face, nth)
        return command

    def revised(self, revision: Revision, encounter: Encounter) -> Command | None:
        """With a point spent on one of its rows. None if that is not what the revision is about."""
        return _revised(revision, self.command, self.awaiting.scene.events, encounter)


def _next_row(outcome: Outcome, face: Face) -> SheetRow:
    """The one that the players would be asked for next, if no other die must fall first."""
    if isinstance(outcome, Done):
        raise Refusal(f"Nothing calls for the die {face}.")
    if due := next(iter(outcome.owed), None):
        return SheetRow(due, None, None, outcome.scene.dice.place_of(due.who, due.what))
    raise Refusal(f"The tracker rolls next, so keep the {face} until it is asked for.")


def leaves_it_waiting(outcome: Outcome) -> bool:
    """Whether a pending line outlasts this other one, as it does “he is Prone, by the way”."""
    moves_on = any(isinstance(each, Turn | Flow) for each in outcome.events)
    return isinstance(outcome, Done) and not (outcome.scene.dice.used or moves_on)


def pending_for(command: Command, awaiting: Awaiting) -> Pending:
    return Pending(command._replace(dice=awaiting.scene.dice.record()), awaiting)


def round_end_rows(scene: Scene) -> list[SheetRow]:
    sheet, answers = sheet_of(scene), scene.encounter.answers
    return [SheetRow(due, answers.get(due.key), _test(sheet.events, due, 0)) for due in sheet.rows]


def row_amended(revision: Revision, scene: Scene) -> AmendRow | None:
    """The same for the round's end, where the point is a step of its own."""
    command = _revised(revision, Command(EndRound()), sheet_of(scene).events, scene.encounter)
    if command is None:
        return None
    return AmendRow(command.amendments[0], command.dice[0].face if command.dice else ROLL_IT)


def provisional_step(events: Sequence[Event], amendments: tuple[Amendment, ...] = ()) -> Step:
    """What has happened on a sheet so far, for the rules that look at a step."""
    return Step(0, "", "", {}, amendments=amendments, events=tuple(events))


def _revised(
    revision: Revision, command: Command, events: Sequence[Event], encounter: Encounter
) -> Command | None:
    so_far = provisional_step(events, command.amendments)
    return revision.amend(Past(so_far, command, encounter, {})) if revision.wanted(so_far) else None


def _test(events: Sequence[Event], due: DueRoll, nth: int) -> Tested | None:
    tests = (each for each in events if isinstance(each, Tested))
    return next((t for t in tests if (t.who, t.die, t.nth) == (due.who, due.what, nth)), None)
