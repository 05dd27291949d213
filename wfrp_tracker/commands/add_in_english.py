"""What an `add` line means if it is plain English: `add three wolves`, `add Ragna, WS 45`."""

import re

from wfrp_tracker.commands.parsing.tokens import Token
from wfrp_tracker.commands.parsing.verb import Reader
from wfrp_tracker.commands.short_forms import read_count
from wfrp_tracker.engine.notation.assignments import field_with_the_name, fields_of
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import as_token, in_quotes, is_plural_of, singular

_OPENS_A_PROFILE = ("m", "w", "wounds", "ap", "init")
_IDLE_WORDS = ("and", "now", "please", "with")
# In lower case these belong to a sentence. Those that names have (of, the, at, von) are not here.
_SENTENCE_WORD = re.compile(
    "again|also|and|another|arrives?|arriving|as|each|extra|for|from|has|have|here|in|into|is"
    "|later|more|next|now|on|please|plus|some|then|to|too|who|with"
)


def add_line_meant(reader: Reader, end_of_name: int) -> str:
    """The `add` command that a line in plain English stands for; empty if it is one already.

    A quoted name, or one in the library, is left alone.
    """
    start, tokens, game = reader.at, reader.tokens, reader.rules.game
    if not reader.next or reader.library.profile(game, _text(reader, tokens[start:end_of_name])):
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
    if whole_line := _line_without_loose_words(reader, words, several):
        again = reader.grammar.reader_for(whole_line, reader.encounter, reader.library)
        again.at = 1
        return (
            add_line_meant(
                again,
                end_of_name - len(tokens) + len(again.tokens) - len(_fields_among(reader, words)),
            )
            or whole_line
        )
    if not words[0].quoted and (several or any(each.key[1:].isdigit() for each in tokens[end:])):
        entries = (
            as_token(entry) for entry in reader.library.names(game) if is_plural_of(entry, name)
        )
        name = next(entries, singular(name) if several else name)
    if not count and not fields_at and name == typed:
        return ""
    copies = [f"x{count}"] if several else []
    return " ".join(["add", name, *copies, *_as_assignments(reader, end, fields_at)])


def _line_without_loose_words(reader: Reader, words: list[Token], several: bool) -> str:
    """The line for a name that runs on into a sentence; empty if it does not run on.

    Unless every loose word is a number's or is idle, it is refused, with that line as the offer.
    """
    strays = [at for at in range(len(words)) if _is_stray(reader, words, at, several)]
    typed = _text(reader, words)
    if len(strays) in (0, len(words)) or reader.library.profile(reader.rules.game, typed):
        return ""
    first = next(at for at in range(len(words)) if at not in strays)
    last = next((at for at in strays if at > first), len(words))
    extra = _text(reader, words[last:] or words[:first])
    parts = (
        reader.line[: words[0].start].strip(),
        _text(reader, words[first:last]),
        *_fields_among(reader, words[last:]),
        reader.line[words[-1].end :].strip(),
    )
    offer = " ".join(filter(None, parts))
    unread = [word for word in words[last:] if word.text not in _IDLE_WORDS]
    if (
        first == 0
        and len(unread) == 2 * len(_fields_among(reader, words[last:]))
        and (unread or several)
    ):
        return offer
    raise Refusal(
        f"{in_quotes(extra)} would be part of the name. Did you mean “{offer}”?"
        f" If it is all one name, write {as_token(typed)}.",
        offer=offer,
    )


def _is_stray(reader: Reader, words: list[Token], at: int, several: bool) -> bool:
    """Whether that word is no part of a name. “Man With No Name” and “Guard 7” have none such."""
    word, following = words[at], words[at + 1] if words[at + 1 :] else None
    if not word.is_bare:
        return False
    if _SENTENCE_WORD.fullmatch(word.text):
        return True
    if at == 0:
        return False
    if not following and word.text in ("the", "a", "an", "of"):
        return True
    if following and word.key.isdigit():
        return following.text.islower() or bool(_field_for_number(reader, following))
    if following and following.key.isdigit() and _field_for_number(reader, word):
        return True
    if not several or word.key == "of":
        return False
    before = _text(reader, words[:at])
    return any(is_plural_of(entry, before) for entry in reader.library.names(reader.rules.game))


def _field_for_number(reader: Reader, word: Token) -> str:
    """The field that a number beside this word is for. Empty if the word may well be a name's."""
    if word.key in ("wound", "wounds", "hp"):
        return "w"
    if word.text == "round":
        return "arrives"
    field = field_with_the_name(reader.rules, word.text)
    is_meant = field and (word.text.islower() or field.key in reader.rules.characteristics)
    return field.key if field and is_meant else ""


def _fields_among(reader: Reader, words: list[Token]) -> list[str]:
    """The assignments that loose words hint at: `14 wounds and initiative 25` is w=14 and i=25."""
    found, at = [], 0
    while at + 1 < len(words):
        pair = words[at : at + 2]
        number, word = pair if pair[0].key.isdigit() else pair[::-1]
        # `40 m` is as likely to be metres as Movement.
        is_clear = number.key.isdigit() and pair[1].key != "m"
        key = _field_for_number(reader, word) if is_clear else ""
        found += [f"{key}={number.key}"] if key else []
        at += 2 if key else 1
    return found


def _text(reader: Reader, words: list[Token]) -> str:
    return reader.line[words[0].start : words[-1].end] if words else ""


def _is_field_and_number(reader: Reader, index: int) -> bool:
    pair = reader.tokens[index : index + 2]
    are_bare = len(pair) == 2 and pair[0].is_bare and pair[1].is_bare
    return are_bare and pair[0].key in fields_of(reader.rules) and pair[1].key.isdigit()


def _opens_fields(reader: Reader, index: int) -> bool:
    """Whether fields with no `=` start here, as at `WS 45`. They never do after an `=`."""
    known = reader.tokens[index].key in (*reader.rules.characteristics, *_OPENS_A_PROFILE)
    is_first = all(each.value is None for each in reader.tokens[:index])
    return known and is_first and _is_field_and_number(reader, index)


def _as_assignments(reader: Reader, at: int, fields_at: int | None) -> list[str]:
    """The words from `at` on, with each `WS 45` written as `ws=45`."""
    tokens, words = reader.tokens, []
    while at < len(tokens) and tokens[at].value is None:
        if fields_at and _is_field_and_number(reader, at):
            words.append(f"{tokens[at].key.replace('wounds', 'w')}={tokens[at + 1].key}")
            at += 1
        elif tokens[at].key != ",":
            words.append(_text(reader, [tokens[at]]))
        at += 1
    return [*words, _text(reader, tokens[at:])] if tokens[at:] else words
