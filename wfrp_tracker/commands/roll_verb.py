"""`roll`: an answer on the round's-end sheet, an initiative die, or plain dice."""

import re
from collections.abc import Sequence

from wfrp_tracker.dice import ROLL_IT, SKIP, checked, face_of
from wfrp_tracker.encounter import turns
from wfrp_tracker.encounter.order import kept_in_order
from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.language.words import number_in
from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.events import Rolled
from wfrp_tracker.model.refusal import MAX_DICE, Refusal
from wfrp_tracker.model.text import fold, listed, quoted, squash
from wfrp_tracker.rules.scene import DueRoll, Scene
from wfrp_tracker.rules.verbs.verb import Action, Reader, verb

_PLAIN_DICE = re.compile(r"([0-9]*)d([0-9]+)(?:([+-])([0-9]+))?")


def read_face(reader: Reader) -> Face:
    if reader.keyword(SKIP):
        return SKIP
    if (called := reader.named_sl()) is not None:
        word = fold(called)
    else:
        word = fold(reader.rest("a die, a result such as +2, or skip", reader.at + 1))
    face = face_of(word)
    if face is None:
        raise Refusal(f"{quoted(word)} is not a die, a result such as +2, ? or skip.")
    return face


def read_what(reader: Reader) -> str:
    """The name of a row: the last word but one, or the words up to there."""
    what = squash(reader.rest("what the die is for", max(reader.at + 1, len(reader.tokens) - 1)))
    return (
        "init"
        if what == "initiative"
        else squash(reader.rules.condition_words.short.get(what, what))
    )


def rows_called(what: str, names: Sequence[str]) -> list[str]:
    return [what] if what in names else [name for name in names if name.startswith(what)]


@verb(
    "roll WHO WHAT DIE|skip, roll WHO init DIE, roll 2d10+3",
    "Answer a row of the round's end, give an initiative die, or roll plain dice.",
    "roll 2d10+3",
    "roll anka stunned 35",
    section="The flow",
)
def roll(reader: Reader) -> Action:
    rest = "".join(token.key for token in reader.tokens[reader.at :])
    if (dice := _PLAIN_DICE.fullmatch(rest)) and all(t.is_plain for t in reader.tokens):
        reader.rest()
        return _plain_dice(dice)
    rows = Vocabulary({word: word for word in ("init", "fear", *reader.rules.conditions)})
    handles = reader.whom(then=rows)
    reader.offer((label, "") for label in rows.labels)
    what = read_what(reader)
    face = read_face(reader) if reader.next else ROLL_IT
    if what == "init":
        return lambda scene: _give_initiative(scene, handles, face)
    return lambda scene: _answer(scene, handles, what, face)


def _plain_dice(dice: re.Match[str]) -> Action:
    count = number_in(dice[1] or "1", "The number of dice", 1, MAX_DICE)
    sides = number_in(dice[2], "A die's sides", 2, 1000)
    bonus = number_in(dice[3] + dice[4], "The modifier", -9999) if dice[3] else 0

    def act(scene: Scene) -> None:
        faces = tuple(scene.plain_die("", "roll", "", sides) or 0 for _ in range(count))
        scene.emit(Rolled(dice[0], faces, sum(faces) + bonus))

    return act


def _give_initiative(scene: Scene, handles: list[str], face: Face) -> None:
    sides = scene.rules.play.initiative_die(scene)
    if not sides:
        raise Refusal("Initiative is not rolled in this encounter.", first="option initiative ")
    if face == SKIP:
        raise Refusal("Initiative cannot be skipped: give the die.")
    with kept_in_order(scene):
        for handle in handles:
            scene.dice.typed = {f"{handle}.init": (face,), **scene.dice.typed}
            die = scene.dice.draw(f"{handle}.init", sides, test=sides == 100)
            scene.change(handle, initiative=None, initiative_die=die)
            scene.remark(handle, f"rolls {die} for initiative.")


def _answer(scene: Scene, handles: list[str], what: str, face: Face) -> None:
    if scene.encounter.phase != "round_end":
        raise Refusal("No dice are due: the round is not at its end.")
    for handle in handles:
        row = _row(scene, handle, what)
        if row.skill and isinstance(face, int):
            scene.need(handle, row.target, squash(row.skill), row.skill)
        answer = checked(face, row.sides, test=bool(row.skill))
        scene.change_encounter(answers={**scene.encounter.answers, row.key: answer})


def _row(scene: Scene, handle: str, what: str) -> DueRoll:
    own = {row.what: row for row in turns.sheet_of(scene).rows if row.who == handle}
    rows = rows_called(what, list(own))
    if len(rows) != 1:
        due = f" Due: {listed(own)}." if own else ""
        raise Refusal(f"{scene[handle].name} has no one die due for {quoted(what)}.{due}")
    return own[rows[0]]
