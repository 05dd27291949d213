"""`fix`: the last step that had dice, with one thing changed."""

import re

from wfrp_tracker.commands import roll_verb
from wfrp_tracker.dice import face_of
from wfrp_tracker.language.tokens import Token, tokens_of
from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Command, Step
from wfrp_tracker.model.text import fold, listed, quoted
from wfrp_tracker.rules.amend import with_die
from wfrp_tracker.rules.verbs.verb import Intent, Reader, Revision, verb


@verb(
    "fix NAME=DIE|WORD…, fix WHO WHAT DIE",
    "Redo the last step that had dice, with that changed and the other dice kept.",
    "fix def=21",
    "fix hard",
    "fix anka stunned 12",
    section="Second thoughts",
)
def fix(reader: Reader) -> Intent:
    if reader.next is None:
        reader.missing("what to change, such as roll=23")
    start = reader.at
    names_a_row = reader.encounter.answers and reader.find(whole_only=True)
    reader.at = start
    if names_a_row:
        # Nothing on the sheet has happened yet, so the row is simply answered again.
        return roll_verb.roll.read(reader)
    reader.rest()

    def amend(command: Command, _: Step) -> Command:
        reader.at = start
        if command.verb == "add":
            # The library may have changed since, so the line could add someone else.
            raise Refusal("To change an initiative die: roll WHO init DIE", offer="roll ")
        by_combatant = any("." in name for name in command.dice)
        return (_with_row if by_combatant else _with_words)(reader, command)

    return Revision("a step with dice", lambda step: bool(step.commands[0].dice), amend)


def _with_row(reader: Reader, command: Command) -> Command:
    handle, what = reader.who(explicit=True, anyone=True), roll_verb.read_what(reader)
    own = [name.partition(".")[2] for name in command.dice if name.startswith(f"{handle}.")]
    rows = roll_verb.rows_called(what, own)
    if len(rows) != 1:
        name, had = reader.encounter.name_of(handle), f" They had: {listed(own)}." * bool(own)
        raise Refusal(f"{name} had no one die for {quoted(what)} in that step.{had}")
    return with_die(command, f"{handle}.{rows[0]}", roll_verb.read_face(reader))


def _with_words(reader: Reader, command: Command) -> Command:
    words, unnamed = [], iter(("roll", "def"))
    for token in reader.tokens[reader.at :]:
        if faces := _faces(token):
            name = next(unnamed, "def") if token.value is None or token.key == "sl" else token.key
            for nth, face in enumerate(faces):
                command = with_die(command, name, face, nth)
        else:
            words.append(token)
    # A word is for the side that started the Test, so it goes before any “vs”.
    old = tokens_of(command.line)
    split = next((i for i, each in enumerate(old) if each.is_plain and each.key == "vs"), len(old))
    kept = [
        each for each in old[:split] if not (_is_modifier(each) and any(map(_is_modifier, words)))
    ]
    parts = [(command.line, kept), (reader.line, words), (command.line, old[split:])]
    line = " ".join(text[each.start : each.end] for text, tokens in parts for each in tokens)
    return command.but(line=line) if words else command


def _is_modifier(token: Token) -> bool:
    return token.key == "mod" or bool(re.fullmatch(r"[+-][0-9]{2,}", token.key))


def _faces(token: Token) -> list[Face]:
    """Its dice, if that is what it is."""
    typed = [
        face_of(word)
        for word in fold(token.text if token.value is None else token.value).split(",")
    ]
    faces = [face for face in typed if face is not None]
    return faces if len(faces) == len(typed) and not _is_modifier(token) else []
