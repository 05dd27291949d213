"""What an `add` line means if it is plain English: `add three wolves`, `add Ragna, WS 45`."""

from wfrp_tracker.commands.assignments import fields_of
from wfrp_tracker.commands.short_forms import read_count
from wfrp_tracker.language.tokens import Token
from wfrp_tracker.model.text import is_plural_of, quote, singular
from wfrp_tracker.rules.verbs.verb import Reader

_OPENS_A_PROFILE = ("m", "w", "wounds", "ap", "init")


def add_line_meant(reader: Reader, end_of_name: int) -> str:
    """Empty if the line is as it should be. A quoted name, or one in the library, is left alone."""
    start, tokens, game = reader.at, reader.tokens, reader.rules.game
    if not reader.next or reader.shelf.profile(game, _text(reader, tokens[start:end_of_name])):
        return ""
    fields_at = next((i for i in range(start + 1, len(tokens)) if _opens_fields(reader, i)), None)
    end = min(end_of_name, fields_at or end_of_name)
    count = ""
    # One Eye and Seven Fingers are names.
    if end - start > 1 and tokens[start].text == tokens[start].text.lower():
        count = "1" if reader.take("an?") else read_count(reader)
    words, reader.at = [each for each in tokens[reader.at : end] if each.key != ","], start
    if not words:
        return ""
    typed = name = _text(reader, words)
    several = count not in ("", "1")
    if not words[0].quoted and (several or any(each.key[1:].isdigit() for each in tokens[end:])):
        entries = (quote(entry) for entry in reader.shelf.names(game) if is_plural_of(entry, name))
        name = next(entries, singular(name) if several else name)
    if not count and not fields_at and name == typed:
        return ""
    copies = [f"x{count}"] if several else []
    return " ".join(["add", name, *copies, *_with_equals(reader, end, fields_at)])


def _text(reader: Reader, words: list[Token]) -> str:
    return reader.line[words[0].start : words[-1].end] if words else ""


def _is_a_pair(reader: Reader, index: int) -> bool:
    pair = reader.tokens[index : index + 2]
    is_plain = len(pair) == 2 and pair[0].is_plain and pair[1].is_plain
    return is_plain and pair[0].key in fields_of(reader.rules) and pair[1].key.isdigit()


def _opens_fields(reader: Reader, index: int) -> bool:
    """Not after an `=`, whose value may be any words."""
    known = reader.tokens[index].key in (*reader.rules.characteristics, *_OPENS_A_PROFILE)
    is_first = all(each.value is None for each in reader.tokens[:index])
    return known and is_first and _is_a_pair(reader, index)


def _with_equals(reader: Reader, at: int, fields_at: int | None) -> list[str]:
    tokens, words = reader.tokens, []
    while at < len(tokens) and tokens[at].value is None:
        if fields_at and _is_a_pair(reader, at):
            words.append(f"{tokens[at].key.replace('wounds', 'w')}={tokens[at + 1].key}")
            at += 1
        elif tokens[at].key != ",":
            words.append(_text(reader, [tokens[at]]))
        at += 1
    return [*words, _text(reader, tokens[at:])] if tokens[at:] else words
