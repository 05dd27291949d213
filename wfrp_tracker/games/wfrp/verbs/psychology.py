"""`fear` and `terror`."""

from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.commands.readers.tests import read_test_options
from wfrp_tracker.engine.action import Action
from wfrp_tracker.games.wfrp.rules.psychology import Frighten, Terrify
from wfrp_tracker.model.encounter import Fear


def _source(reader: Reader) -> str:
    return reader.who(explicit=True) if reader.keyword("from") else ""


@verb(
    "fear WHO N [from WHO]",
    "Fear N: −1 SL against the source, until Cool Tests at the round's end add up to N SL.",
    "fear pcs 2 from g1",
)
def _fear(reader: Reader) -> Action:
    return Frighten(reader.whom(), Fear(reader.number("the rating", 0, 99), _source(reader)))


def _with_words(reader: Reader, terror: Terrify) -> Action:
    modifiers = read_test_options(reader, "roll", len(terror.who))
    fear = terror.fear.but(source=_source(reader) or terror.fear.source)
    modifiers += read_test_options(reader, "roll", len(terror.who))
    return terror.but(fear=fear, modifiers=modifiers or terror.modifiers)


@verb(
    "terror WHO N [DIE] [from WHO]",
    "Terror N: a failed Cool Test gives N + SL Broken. Either way, Fear N follows.",
    "terror anka 2 62 from g1",
    reword=_with_words,
)
def _terror(reader: Reader) -> Action:
    return _with_words(reader, Terrify(reader.whom(), Fear(reader.number("the rating", 1, 99))))


VERBS = [_fear, _terror]
