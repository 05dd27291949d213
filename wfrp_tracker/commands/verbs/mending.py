"""`undo`, `redo` and `fix`."""

import re
from functools import partial

from wfrp_tracker.commands.parsing.tokens import Token
from wfrp_tracker.commands.parsing.verb import AppAction, Intent, Reader, verb
from wfrp_tracker.commands.verbs import roll
from wfrp_tracker.engine.action import Action, Command
from wfrp_tracker.engine.amend import PastStep, Revision, with_die
from wfrp_tracker.engine.dice import face_of
from wfrp_tracker.engine.encounter.round_end import row_names_matching
from wfrp_tracker.model.change import changed_by
from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import fold, in_quotes, listed


@verb(
    "undo [step=N]",
    "Take back the last step, without limit. Or strike out step N, and do the later ones again.",
    "u",
    "undo step=-2",
    section="Second thoughts",
    aliases=("u",),
)
def _undo(reader: Reader) -> Intent:
    number = reader.step_number()
    return Revision(lambda _: None, number) if number else AppAction("undo", "undo")


@verb("redo", "Bring an undone step back, with the same dice.", "redo", section="Second thoughts")
def _redo(_: Reader) -> AppAction:
    return AppAction("redo", "redo")


@verb(
    "fix [step=N] NAME=DIE|WORD…, fix [step=N] WHO WHAT DIE, fix [step=N] as LINE",
    "Mend the last step that had dice, or step N of the log (-1 is the latest). Its other dice are"
    " kept, and the later steps are done again with theirs.",
    "fix def=21",
    "fix hard",
    "fix step=-3 target=g2",
    "fix anka stunned 12",
    "fix step=-1 as g2 -4",
    section="Second thoughts",
)
def _fix(reader: Reader) -> Intent:
    number, start = reader.step_number(), reader.at
    if reader.next is None:
        reader.missing("what to change, such as roll=23")
    if not number and reader.encounter.answers and reader.find(whole_only=True):
        # Nothing on the sheet has happened yet, so the row is simply answered again.
        reader.at = start
        return roll.roll.read(reader)
    words_at = reader.tokens[start].start
    reader.rest()

    def amend(past: PastStep) -> Command:
        # The words are read as they would have been then, at their own place in the line.
        line = " " * words_at + reader.line[words_at:]
        then = reader.grammar.reader_for(line, past.before, reader.library)
        then.completions, then.hints = reader.completions, reader.hints
        then.promised, then.completing = past.promised, reader.completing
        then.ties = partial(reader.ties, past.step)
        try:
            return _retyped(then, past.command) if then.keyword("as") else _mended(then, past)
        except Refusal as refusal:
            if refusal.offer and not refusal.offer.startswith(("fix", "as")) and not then.verb:
                refusal.offer = f"fix {f'step={number} ' if number else ''}{refusal.offer}"
            raise

    return Revision(
        amend,
        number,
        wanted=lambda step: bool(step.dice),
        lacking="No step of this fight has had dice. For another: fix step=N",
        offer_if_not_latest=lambda step: f"fix step={step.id} {reader.line[words_at:].strip()}",
    )


def _retyped(reader: Reader, old: Command) -> Command:
    """The command for `fix as LINE`. Any die that the line leaves out stays as it fell."""
    first = reader.tokens.pop(0)
    reader.at, reader.line = 0, " " * first.end + reader.line[first.end :]
    action = reader.grammar.read(reader)
    if not isinstance(action, Action):
        raise Refusal(f"{in_quotes(reader.line.strip())} is no step of a fight.")
    new = reader.command_for(action)
    retyped = {die.what for die in new.dice}
    kept = tuple(die for die in old.dice if die.what not in retyped)
    return old._replace(
        action=action, dice=new.dice + kept, line=new.line, verb=new.verb, groups=new.groups
    )


def _mended(reader: Reader, past: PastStep) -> Command:
    """The old command, with the dice and the words of a `fix` in place of its own."""
    command = past.command
    known = reader.grammar.verb_words(reader.rules).whole(command.verb)
    reword = known.reword if known else None
    # Whoever joined in that very step may own a die of it.
    owner = reader.grammar.reader_for(
        reader.line, changed_by(past.step.change, past.before), reader.library
    )
    if command.dice and owner.find(anyone=True, whole_only=bool(reword) and command.verb != "roll"):
        owner.at = 0
        return _with_own_die(owner, command)
    _take_dice(reader, {die.what for die in command.dice}, all_of_them=reword is None)
    reader.take_dice_of_abilities()
    if reader.next and reword:
        command = _with_action_and_dice_moved(command, reword(reader, command.action))
        more = (each for each in reader.groups if each not in command.groups)
        command = command._replace(groups=(*command.groups, *more))
    if token := reader.next:
        word = in_quotes(reader.as_typed(token))
        raise Refusal(
            f"{word} means nothing to {in_quotes(command.line)}. To type it all again: as LINE"
        )
    return _with_typed_dice(reader, command)


def _with_own_die(reader: Reader, command: Command) -> Command:
    """The command with one combatant's die changed, from `WHO WHAT DIE`."""
    handle, what = reader.who(explicit=True, anyone=True), roll.read_what(reader)
    own = list(dict.fromkeys(die.what for die in command.dice if die.who == handle))
    called = row_names_matching(what, own)
    if len(called) != 1:
        had = f" They had: {listed(own)}." if own else ""
        name = reader.encounter.name_of(handle)
        raise Refusal(f"{name} had no one die for {in_quotes(what)} in that step.{had}")
    face = roll.read_face(reader)
    reader.end()
    return with_die(command, handle, called[0], face)


def _take_dice(reader: Reader, purposes: set[str], *, all_of_them: bool) -> None:
    """Take out of the line the dice that the step already has. A bare one is `roll`, then `def`."""
    for token in list(reader.tokens):
        is_unnamed = token.value is None or token.key == "sl"
        what = ("def" if "roll" in reader.dice else "roll") if is_unnamed else token.key
        if (faces := _faces(token)) and (all_of_them or what in purposes):
            if what in reader.dice and not is_unnamed:
                raise Refusal(f"The die “{what}” is given twice: give it once.")
            if what not in reader.dice:
                reader.dice[what] = faces
                reader.tokens.remove(token)


def _faces(token: Token) -> tuple[Face, ...]:
    """The dice that the word gives; empty if it is a modifier or anything else."""
    text = fold(token.text if token.value is None else token.value)
    if token.key == "mod" or (token.key != "sl" and re.fullmatch(r"[+-][0-9]{2,}", text)):
        return ()
    if token.key == "sl" and text.isdigit():
        text = f"+{text}"
    typed = [face_of(word) for word in text.split(",")]
    faces = tuple(face for face in typed if face is not None)
    return faces if len(faces) == len(typed) else ()


def _with_action_and_dice_moved(command: Command, action: Action) -> Command:
    """The command with a new action, and its dice passed to whoever now takes each part.

    If the GM had only named the wrong one, the dice were still the right one's.
    """
    old, new = list(command.action.parties()), list(action.parties())
    heirs = dict(zip(old, new, strict=False))
    if len(old) != len(new):
        # A mob has grown or shrunk, and whoever is still in it keeps their own.
        left, came = (h for h in old if h not in new), (h for h in new if h not in old)
        heirs = dict(zip(left, came, strict=False))
    dice = (die._replace(who=heirs.get(die.who, die.who)) for die in command.dice)
    return command._replace(action=action, dice=command.dice if old == new else tuple(dice))


def _with_typed_dice(reader: Reader, command: Command) -> Command:
    for name, faces in reader.dice.items():
        who, _, what = name.rpartition(".")
        for nth, face in enumerate(faces):
            command = with_die(command, who or None, what, face, nth)
    return command


VERBS = [_undo, _redo, _fix]
