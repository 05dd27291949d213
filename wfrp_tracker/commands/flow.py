"""The verbs that move a fight along."""

import re

from wfrp_tracker.dice import ROLL_IT, SKIP, checked, face_of
from wfrp_tracker.encounter import turns
from wfrp_tracker.encounter.order import kept_in_order
from wfrp_tracker.language.tokens import tokens_of
from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.language.words import number_in
from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.events import Rolled
from wfrp_tracker.model.refusal import MAX_DICE, Refusal
from wfrp_tracker.model.step import Command, Step
from wfrp_tracker.model.text import fold, listed, quoted, squash
from wfrp_tracker.rules.redoing import with_die
from wfrp_tracker.rules.scene import Row, Scene
from wfrp_tracker.rules.verb import Action, Errand, Reader, Revision, verb

_PLAIN_DICE = re.compile(r"([0-9]*)d([0-9]+)(?:([+-])([0-9]+))?")


@verb(
    "start",
    "Begin round 1. After a fight, begin a new one as everyone is.",
    "start",
    section="The flow",
)
def _start(_: Reader) -> Action:
    return turns.start


@verb(
    "next",
    "The next turn, as Enter on an empty line. At the round's end, roll what is left and go on.",
    "n",
    section="The flow",
    aliases=("n",),
)
def _next(_: Reader) -> Action:
    return turns.next_turn


@verb("round", "Pass the turns that are left in this round.", "round", section="The flow")
def _round(_: Reader) -> Action:
    return turns.pass_the_round


@verb("turn WHO", "WHO acts now, this round only.", "turn bruno", section="The flow")
def _turn(reader: Reader) -> Action:
    handle = reader.who()
    return lambda scene: turns.act_now(scene, handle)


@verb("wait", "The active combatant goes last this round.", "wait", section="The flow")
def _wait(_: Reader) -> Action:
    return turns.wait


@verb("end fight", "The fight is over.", "end fight", section="The flow")
def _end(reader: Reader) -> Action:
    if not reader.match(Vocabulary({"fight": True})):
        raise Refusal("End what? “next” ends the turn, and “end fight” the fight.", "end fight")
    return turns.end_fight


def _face(reader: Reader) -> Face:
    if reader.keyword(SKIP):
        return SKIP
    if (called := reader.named("sl")) is not None:
        word = fold(called) if fold(called)[:1] in ("+", "-") else f"+{called}"
    else:
        word = fold(reader.rest("a die, a result such as +2, or skip", reader.at + 1))
    face = face_of(word)
    if face is None:
        raise Refusal(f"{quoted(word)} is not a die, a result such as +2, ? or skip.")
    return face


def _what(reader: Reader) -> str:
    """The name of a row: the last word but one, or the words up to there."""
    what = squash(reader.rest("what the die is for", max(reader.at + 1, len(reader.tokens) - 1)))
    return squash(reader.rules.condition_words.short.get(what, what))


@verb(
    "roll WHO WHAT DIE|skip, roll WHO init DIE, roll 2d10+3",
    "Answer a row of the round's end, give an initiative die, or roll plain dice.",
    "roll 2d10+3",
    "roll anka stunned 35",
    section="The flow",
)
def _roll(reader: Reader) -> Action:
    rest = "".join(token.key for token in reader.tokens[reader.at :])
    if (dice := _PLAIN_DICE.fullmatch(rest)) and all(t.is_plain for t in reader.tokens):
        reader.rest()
        return _plain_dice(dice)
    rows = Vocabulary({word: word for word in ("init", "fear", *reader.rules.conditions)})
    handles = reader.whom(then=rows)
    reader.offer((label, "") for label in rows.labels)
    what = _what(reader)
    face = _face(reader) if reader.next else ROLL_IT
    if what in ("init", "initiative"):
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
        raise Refusal("Initiative is not rolled in this encounter.", offer="option initiative ")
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


def _row(scene: Scene, handle: str, what: str) -> Row:
    own = [row for row in turns.sheet_of(scene).rows if row.who == handle]
    rows = [row for row in own if row.what == what] or [r for r in own if r.what.startswith(what)]
    if len(rows) != 1:
        due = f" Due: {listed(row.what for row in own)}." if own else ""
        raise Refusal(f"{scene[handle].name} has no one die due for {quoted(what)}.{due}")
    return rows[0]


@verb(
    "undo",
    "Take back the last step. There is no limit.",
    "u",
    section="Second thoughts",
    aliases=("u",),
)
def _undo(_: Reader) -> Errand:
    return Errand("undo", "undo")


@verb("redo", "Bring an undone step back, with the same dice.", "redo", section="Second thoughts")
def _redo(_: Reader) -> Errand:
    return Errand("redo", "redo")


@verb(
    "fix NAME=DIE|WORD…, fix WHO WHAT DIE",
    "Redo the last step that had dice, with that changed and the other dice kept.",
    "fix def=21",
    "fix hard",
    "fix anka stunned 12",
    section="Second thoughts",
)
def _fix(reader: Reader) -> Revision:
    if reader.next is None:
        reader.missing("what to change, such as roll=23")
    start = reader.at
    reader.rest()

    def amend(command: Command, _: Step) -> Command:
        reader.at = start
        if any("." in name for name in command.dice):
            return _fix_row(reader, command)
        return _fix_line(reader, command)

    return Revision("a step with dice", lambda step: bool(step.commands[0].dice), amend)


def _fix_row(reader: Reader, command: Command) -> Command:
    handle, what = reader.who(explicit=True, anyone=True), _what(reader)
    own = [name for name in command.dice if name.startswith(f"{handle}.")]
    wanted = f"{handle}.{'init' if what == 'initiative' else what}"
    names = [name for name in own if name == wanted] or [n for n in own if n.startswith(wanted)]
    if len(names) != 1:
        had = f" They had: {listed(name.partition('.')[2] for name in own)}." if own else ""
        name = reader.encounter.name_of(handle)
        raise Refusal(f"{name} had no one die for {quoted(what)} in that step.{had}")
    return with_die(command, names[0], _face(reader))


def _fix_line(reader: Reader, command: Command) -> Command:
    words, bare = [], iter(("roll", "def"))
    for token in reader.tokens[reader.at :]:
        typed = token.key if token.value is None else fold(token.value)
        faces = [face_of(word) for word in typed.split(",")]
        is_bare_die = token.value is None and re.fullmatch(r"[0-9]+|[+-][0-9]|\?", typed)
        if (
            is_bare_die
            or (token.value is not None and all(faces) and token.key != "mod")
            or faces == [0]
        ):
            name = next(bare, "roll") if token.value is None or token.key == "sl" else token.key
            for nth, face in enumerate(faces):
                command = with_die(command, name, face or 0, nth)
            if name not in ("roll", "def") and command.verb != "roll":
                # In the line too, so that its verb can refuse a name or a face that it lacks.
                words.append(f"{name}={typed}")
            elif name == "def" and command.verb == "attack":
                words.append(f"def={typed}")
        else:
            words.append(reader.line[token.start : token.end])
    # A word is for the side that started the Test, so it goes before any “vs”.
    line = command.line
    at = next((t.start for t in tokens_of(line) if t.is_plain and t.key == "vs"), len(line))
    return command.but(line=" ".join([line[:at].strip(), *words, line[at:]]).strip())


VERBS = [_start, _next, _round, _turn, _wait, _roll, _end, _undo, _redo, _fix]
