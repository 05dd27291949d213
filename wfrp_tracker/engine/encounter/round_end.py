"""The round's end, and the sheet of the dice that it waits for."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from wfrp_tracker.engine.abilities.triggers import RoundStarted, trigger_for_everyone
from wfrp_tracker.engine.action import Action, Command, ForEach
from wfrp_tracker.engine.dice import ROLL_IT, DueRoll, checked_face
from wfrp_tracker.engine.encounter.apply import PAID_FOR, apply
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Encounter, Face
from wfrp_tracker.model.events import Event, Flow
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Amendment
from wfrp_tracker.model.text import Text, in_quotes, listed, squash


class EndRound(Action):
    """Ends the round and begins the next. It is a part of `next`, and never a step by itself."""

    def carry_out(self, scene: Scene) -> None:
        ended, play = scene.encounter.round, scene.rules.play
        scene.dice.take_answers(scene.encounter.answers)
        scene.amendments += _amendments_in(scene.encounter.answers)
        # The players have had their chance on the sheet.
        scene.on_sheet, scene.preview.sheet_rows, scene.dice.is_asked = True, [], None
        scene.begin_exchange()
        scene.emit(Flow("round ended", ended))
        play.round_ends(scene)
        scene.change_encounter(round=ended + 1)
        scene.begin_exchange()
        scene.emit(Flow("round began", ended + 1))
        play.round_started(scene)
        trigger_for_everyone(scene, RoundStarted)
        scene.on_sheet = False


class Sheet(NamedTuple):
    """What a round's end needs, and what it would do so far."""

    # Every die that it calls for, whether answered or still due.
    rows: list[DueRoll]
    # What the answers so far come to.
    events: list[Event]


def sheet_of(scene: Scene) -> Sheet:
    """The sheet for this round's end, found by a trial run in which nothing is rolled."""
    trial = apply(scene.encounter, Command(EndRound()), None, scene.rulesets, scene.tables).scene
    return Sheet(trial.preview.sheet_rows, trial.events)


def _amendments_in(answers: Mapping[str, Face]) -> list[Amendment]:
    """The amendments paid for on the sheet. Each is counted under `who.what.reroll`, or `.sl`."""
    amendments = []
    for key, count in answers.items():
        if key.count(".") == 2:
            who, what, kind = key.split(".")
            for _ in range(int(count)):
                amendments.append(Amendment("sl" if kind == "sl" else "reroll", who, of=(what, 0)))
    return amendments


def row_names_matching(what: str, names: Sequence[str]) -> list[str]:
    """The name that is exactly `what`, or else all that start with it."""
    return [what] if what in names else [name for name in names if name.startswith(what)]


class AnswerRow(ForEach, kind="answer"):
    """Gives a die to one row of the round's-end sheet."""

    works_on_the_dead = True
    # The row's name, or the start of it.
    what: Text
    face: Face
    # Set once it has been played. If a mend then takes its row away, it lapses and is not refused.
    round: int = 0

    def parties(self) -> Iterable[str]:
        return () if self.round else self.who

    def settled(self, before: Encounter, after: Encounter) -> Self:
        return self.but(round=self.round or before.round)

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        is_this_round = self.round in (0, scene.encounter.round)
        at_the_end = scene.encounter.phase == "round_end" and is_this_round
        rows = sheet_of(scene).rows if at_the_end else []
        own = {row.what: row for row in rows if row.who == handle}
        called = row_names_matching(self.what, list(own))
        if len(called) == 1:
            row = own[called[0]]
            if row.skill and isinstance(self.face, int):
                scene.need(handle, row.target, squash(row.skill), row.skill)
            answer = checked_face(self.face, row.sides, test=bool(row.skill))
            scene.change_encounter(answers={**scene.encounter.answers, row.key: answer})
        elif self.round:
            scene.advise(handle, f"no longer needs a die for {self.what}.")
        elif not at_the_end:
            raise Refusal("No dice are due: the round is not at its end.")
        else:
            due = f" Due: {listed(own)}." if own else ""
            raise Refusal(
                f"{scene[handle].name} has no one die due for {in_quotes(self.what)}.{due}"
            )


class AmendRow(Action, kind="amend row"):
    """Spends a point on a row that has been answered. A reroll has its new `face`."""

    amendment: Amendment
    face: Face = ROLL_IT

    def parties(self) -> Iterable[str]:
        return (self.amendment.who,)

    def carry_out(self, scene: Scene) -> None:
        paid, answers = self.amendment, scene.encounter.answers
        row = f"{paid.who}.{paid.of[0] if paid.of else ''}"
        if row not in answers:
            raise Refusal(f"{scene[paid.who].name} has no such die on the sheet.")
        scene.rules.play.pay(scene, paid.who, paid.point, PAID_FOR[paid.what])
        mark = f"{row}.{paid.what}"
        answers = {**answers, mark: int(answers.get(mark, 0)) + 1}
        scene.change_encounter(answers=answers | ({row: self.face} if paid.what != "sl" else {}))
