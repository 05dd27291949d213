"""Reading a place, a heading or a length, in either game."""

import re

from wfrp_tracker.commands.parsing.verb import Reader
from wfrp_tracker.commands.parsing.who import WhoReader
from wfrp_tracker.engine.combat.places import (
    FROM_THE_FOES,
    Heading,
    is_laid_out,
    place_of,
    spot_called,
)
from wfrp_tracker.model.refusal import MAX_PLACE, Refusal
from wfrp_tracker.model.vocabulary import Vocabulary, number_in

_TO_OR_FROM = {"to": False, "toward": False, "towards": False, "from": True}
# The words that may start a heading.
HEADING_WORDS = Vocabulary({word: word for word in (*_TO_OR_FROM, "away")})
_UNITS = "yd|yds|yards?|m|metres?|meters?"


def read_where(reader: WhoReader) -> Heading:
    """Take WHERE: a number, a spot or a combatant. A spot's whole name beats a name's start."""
    spots = Vocabulary({name: name for name in reader.encounter.spots})
    if reader.next and re.fullmatch("[+-]?[0-9]+", reader.next.key):
        return Heading(place=reader.number("a place", -MAX_PLACE, MAX_PLACE))
    reader.take("the")
    if not any(spots.whole(key) for _, key in reader.phrases()):
        reader.suggest((name, "") for name in reader.encounter.spots)
        if handles := reader.find(anyone=True):
            everyone = reader.encounter.combatants
            if len({everyone[handle].place for handle in handles}) > 1:
                raise Refusal("Those are not all at one place: name one of them.")
            return Heading(who=handles[0])
    if not (spot := reader.match(spots)):
        names = (each.name for each in reader.encounter.in_order)
        reader.unknown("combatant or spot", [*reader.encounter.spots, *names])
    return Heading(spot=spot)


def read_heading(reader: WhoReader, *, with_length: bool = False) -> Heading | None:
    """Take `to WHERE` or `from WHERE`, if that is next; and then N, if it may have a length."""
    reader.suggest((word, "") for word in ("to", "from"))
    is_away = reader.take("away")
    if not (word := reader.take("|".join(_TO_OR_FROM))):
        heading = FROM_THE_FOES if is_away else None
    elif is_away and not _TO_OR_FROM[word[0]]:
        raise Refusal(f"“away” and “{word[0]}” contradict each other.")
    elif reader.take("foes") and word[0] == "from":
        heading = FROM_THE_FOES
    else:
        heading = read_where(reader).but(away=_TO_OR_FROM[word[0]])
    if heading and with_length and reader.next and reader.next.key[:1].isdigit():
        heading = heading.but(length=read_length(reader))
    return heading


def read_length(reader: WhoReader) -> int:
    """Take a length, with or without a unit: `12`, `12yd` or `12 yards`."""
    if joined := reader.take(f"([0-9]+)(?:{_UNITS})"):
        return number_in(joined[1], "A distance", 0, MAX_PLACE)
    length = reader.number("a distance", 0, MAX_PLACE)
    reader.take(_UNITS)
    return length


def read_place(reader: WhoReader) -> int:
    """Take WHERE, and give the place where it is now."""
    where, encounter = read_where(reader), reader.encounter
    if where.place is not None:
        return where.place
    if where.who:
        return place_of(encounter.combatants[where.who])
    return spot_called(encounter, where.spot)


def read_spared(reader: Reader, value: str) -> tuple[str, ...]:
    """Read the value of `except=`: those whom an area is to leave out."""
    if not is_laid_out(reader.encounter):
        raise Refusal("With no places, an area takes only those whom you name: leave out “except”.")
    return reader.reader_of_value(value).whom(explicit=True)


def take_distance_of_a_shot(reader: Reader) -> int | None:
    """Take `yards=N` or `metres=N` out of the line, wherever it stands, and give the number."""
    said = reader.take_out(lambda token: token.value and re.fullmatch(_UNITS, token.key))
    if said[1:]:
        raise Refusal("The distance is given twice: give it once.")
    if said and said[0].key[0] != reader.rules.unit_of_length[0]:
        raise Refusal(f"This game measures in {reader.rules.unit_of_length}, not {said[0].key}.")
    return number_in(said[0].value or "", "A distance", 0, MAX_PLACE) if said else None
