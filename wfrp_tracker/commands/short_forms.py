"""Plain sentences that stand for a command, such as `g1 takes 5 damage`.

In a form, capitals are slots, `a|b` is either word, and `…` is the rest of the line. A sentence
must fit a form from its first word to its last, so an “if” or a “not” is never passed over.
"""

import re
from collections.abc import Callable, Iterable

from wfrp_tracker.commands.parsing.verb import Reader, Verb
from wfrp_tracker.engine.abilities.stats import Stats
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import as_token, listed

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
Slots = dict[str, str]


def read_count(reader: Reader) -> str:
    """Take a number, in digits or in words, and give it in digits. Empty if none is next."""
    said = reader.take("|".join(("[0-9]{1,9}", *NUMBER_WORDS)))
    if said and said[0] in NUMBER_WORDS:
        return str(NUMBER_WORDS.index(said[0]) + 1)
    return said[0] if said else ""


def _read_signed(reader: Reader) -> str:
    said = reader.take("[+-][0-9]{1,9}")
    return said[0] if said else ""


def _read_who(reader: Reader) -> str:
    """Take a WHO as a sentence has it. The “all” of `all goblins` is no side, nor “the” a name."""
    start = reader.at
    while reader.take("all|the"):
        continue
    if not reader.find(anyone=True):
        reader.at = start
        return ",".join(map(reader.encounter.word_for, reader.find()))
    reader.at = next(
        i for i in range(start, reader.at) if reader.tokens[i].key not in ("all", "the")
    )
    return ",".join(map(reader.encounter.word_for, reader.whom(explicit=True)))


def _read_condition(reader: Reader) -> str:
    """Take a Condition by its whole name, or by the verb that gives it, as `stun` does.

    A mere start will not do: `st` might be `stand`.
    """
    for count, key in (run for run in reader.phrases() if len(run[1]) > 3):
        forms = (
            key,
            f"{key}d",
            f"{key}ed",
            f"{key}{key[-1]}ed",
            _CONDITION_IN_THE_OTHER_GAME.get(key, key),
        )
        if found := next(filter(None, map(reader.rules.condition_words.whole, forms)), None):
            reader.at += count
            return found
    return ""


_CONDITION_IN_THE_OTHER_GAME = {"onfire": "ablaze", "ablaze": "onfire"}
_SLOTS: dict[str, Callable[[Reader], str]] = {
    "WHO": _read_who,
    "WHOM": _read_who,
    "N": read_count,
    "±N": _read_signed,
    "CONDITION": _read_condition,
}


def _match_form(reader: Reader, form: str) -> tuple[Slots | None, bool]:
    """What fills the form's slots, if the whole line fits; and whether any of its words did."""
    reader.at, begun = 0, False
    slots: Slots = {}
    for part in form.split():
        if part == "…":
            slots[part] = reader.line[reader.next.start :].strip() if reader.next else ""
            return slots, True
        if part in _SLOTS:
            slots[part] = _SLOTS[part](reader)
            if not slots[part]:
                return None, begun
        elif reader.take(part):
            begun = True
        else:
            return None, begun
    reader.take(r"\.")
    return (None if reader.next else slots), begun


def _ranged_weapon(reader: Reader, slots: Slots) -> str:
    """The shooter's ranged weapon: the one in hand, else the first."""
    encounter = reader.encounter
    named = (
        reader.reader_of_value(slots["WHO"]).find() if "WHO" in slots else [encounter.active or ""]
    )
    if named[0] not in encounter.combatants:
        raise Refusal("It is nobody's turn: say who shoots, before “shoots”.")
    shooter = encounter.combatants[named[0]]
    ranged = [
        each.name
        for each in Stats(shooter, encounter.defined, reader.rules.abilities).weapons
        if each.ranged
    ]
    if not ranged:
        raise Refusal(f"{shooter.name} has no ranged weapon.")
    return as_token(next((name for name in ranged if name in shooter.wielding), ranged[0]))


def _filled(reader: Reader, line: str, slots: Slots) -> str:
    """The command with its slots filled in. BOW stands for the shooter's ranged weapon."""
    if "BOW" in line and "with" in slots.get("…", "").lower().split():
        line = line.replace(" with BOW", "")
    elif "BOW" in line:
        slots = slots | {"BOW": _ranged_weapon(reader, slots)}
    return re.sub(r"±?[A-Z]+|…", lambda slot: slots[slot[0]], line).strip()


def command_meant(reader: Reader, verbs: Iterable[Verb], *, explain: bool) -> str:
    """The command that the line is a short form of; empty if it is none.

    To `explain`, a line that only starts as a short form does is refused, with that form.
    """
    said, nearest = {token.key for token in reader.tokens}, []
    for form, line in (each for verb in verbs for each in verb.short.items()):
        first_word = next((part for part in form.split() if part.islower()), "")
        if first_word and said.isdisjoint(first_word.split("|")):
            continue
        try:
            slots, begun = _match_form(reader, form)
        except Refusal:
            if explain and first_word:
                raise
            continue
        if slots is not None:
            return _filled(reader, line, slots)
        if begun:
            nearest.append(f"“{as_shown(form)}”")
    if nearest and explain:
        raise Refusal(f"The nearest that the tracker reads is {listed(nearest, 'or')}.")
    return ""


def as_shown(form: str) -> str:
    """The form as the help shows it, with only the first of each choice of words."""
    return re.sub(r"\|\S+", "", form)
