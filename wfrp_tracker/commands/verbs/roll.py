"""`roll`: an answer on the round's-end sheet, an initiative die, or plain dice."""

import re

from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.dice import ROLL_IT, SKIP, face_of
from wfrp_tracker.engine.encounter.round_end import AnswerRow
from wfrp_tracker.engine.encounter.setup_actions import GiveInitiative, RollDice
from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.refusal import MAX_DICE, MAX_NUMBER, Refusal
from wfrp_tracker.model.text import fold, in_quotes, squash
from wfrp_tracker.model.vocabulary import Vocabulary, number_in

_PLAIN_DICE = re.compile(r"([0-9]*)d([0-9]+)(?:([+-])([0-9]+))?")


def read_face(reader: Reader) -> Face:
    """Take a die, a result that was called out, `?` or `skip`."""
    if reader.keyword(SKIP):
        return SKIP
    if (called := reader.named_sl()) is not None:
        word = fold(called)
    else:
        word = fold(reader.rest("a die, a result such as +2, or skip", reader.at + 1))
    face = face_of(word)
    if face is None:
        raise Refusal(f"{in_quotes(word)} is not a die, a result such as +2, ? or skip.")
    return face


def read_what(reader: Reader) -> str:
    """Take the name of what a die is for: all the words but the last, and at least one."""
    what = squash(reader.rest("what the die is for", max(reader.at + 1, len(reader.tokens) - 1)))
    if what == "initiative":
        return "init"
    return squash(reader.rules.condition_words.short.get(what, what))


def _with_face(reader: Reader, action: Action) -> Action:
    if not isinstance(action, AnswerRow | GiveInitiative):
        return action
    face = read_face(reader) if reader.next else ROLL_IT
    if isinstance(action, AnswerRow):
        return action.but(face=face)
    if face == SKIP:
        raise Refusal("Initiative cannot be skipped: give the die.")
    reader.dice |= {f"{handle}.init": (face,) for handle in action.who}
    return action


@verb(
    "roll WHO WHAT DIE|skip, roll WHO init DIE, roll 2d10+3",
    "Answer a row of the round's end, give an initiative die, or roll plain dice. In Dark"
    " Heresy, WHAT may be a Test within a turn: pinned, fire, snared or shock.",
    "roll 2d10+3",
    "roll anka stunned 35",
    section="The flow",
    reword=_with_face,
)
def roll(reader: Reader) -> Action:
    rest = "".join(token.key for token in reader.tokens[reader.at :])
    if (dice := _PLAIN_DICE.fullmatch(rest)) and all(t.is_bare for t in reader.tokens):
        reader.rest()
        return RollDice(
            count=number_in(dice[1] or "1", "The number of dice", 1, MAX_DICE),
            sides=number_in(dice[2], "A die's sides", 2, 1000),
            plus=number_in(dice[3] + dice[4], "The modifier", -MAX_NUMBER) if dice[3] else 0,
        )
    rows = Vocabulary({word: word for word in ("init", "fear", *reader.rules.conditions)})
    # The dead may have a row, to rise again.
    start, named = reader.at, reader.find(anyone=True, whole_only=True)
    reader.at, at_the_end = start, reader.encounter.phase == "round_end"
    handles = reader.whom(then=rows, anyone=at_the_end and len(named) == 1)
    reader.suggest((label, "") for label in rows.labels)
    what = read_what(reader)
    if not at_the_end and (test := reader.rules.tests_in_a_turn.get(what)):
        if reader.next:
            reader.dice[what] = (read_face(reader),)
        return test(handles)
    return _with_face(
        reader, GiveInitiative(handles) if what == "init" else AnswerRow(handles, what, ROLL_IT)
    )
