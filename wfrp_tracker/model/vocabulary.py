"""Making sense of one typed word: as one of a set of words, or as a number."""

import re
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from wfrp_tracker.model.refusal import MAX_NUMBER, Refusal, Unfinished
from wfrp_tracker.model.text import close_matches, fold, in_quotes, listed, squash

T = TypeVar("T")
_MOST_TO_LIST = 13


class Vocabulary(Generic[T]):
    """A set of words, each with a meaning.

    `words` match in full or by their start, and `short` forms only in full. A `key` is a word as
    `squash` leaves it: lower case, with no spaces or accents.
    """

    def __init__(self, words: Mapping[str, T], short: Mapping[str, T] | None = None) -> None:
        self.words = {squash(word): (word, meaning) for word, meaning in words.items()}
        self.short = {squash(word): meaning for word, meaning in (short or {}).items()}

    def whole(self, key: str) -> T | None:
        """The meaning of exactly that word or short form, if there is one."""
        return self.words[key][1] if key in self.words else self.short.get(key)

    def starting(self, key: str) -> dict[str, T]:
        """The words that start with the key, and their meanings."""
        return dict(entry for known, entry in self.words.items() if known.startswith(key))

    def meaning_of(self, text: str, what: str) -> T:
        """The meaning of a word, or of a start that only one has. Anything else is refused."""
        if not (key := squash(text)):
            raise Unfinished(f"Still needed: the {what}.")
        if (meaning := self.whole(key)) is not None:
            return meaning
        started = self.starting(key)
        if not started:
            raise no_such_word(what, text.strip(), self.labels)
        if len(started) > 1:
            raise Refusal(f"{in_quotes(text.strip())} could be {listed(started, 'or')}.")
        return next(iter(started.values()))

    @property
    def meanings(self) -> list[T]:
        """The meaning of each word, in their order."""
        return [meaning for _, meaning in self.words.values()]

    @property
    def labels(self) -> list[str]:
        """The words as they are shown."""
        return [word for word, _ in self.words.values()]


def no_such_word(what: str, word: str, known: Sequence[str]) -> Refusal:
    """The refusal of an unknown word, with the nearest that are known, or all of a short list."""
    hint = ""
    if close := close_matches(word, known):
        hint = f" Did you mean {listed(close, 'or')}?"
    elif 0 < len(known) <= _MOST_TO_LIST:
        hint = f" Try {listed(known, 'or', _MOST_TO_LIST)}."
    return Refusal(f"There is no {what} {in_quotes(word)}.{hint}")


def number_in(text: str, what: str, low: int = 0, high: int = MAX_NUMBER) -> int:
    """The whole number that the text is. `what` names it in a refusal."""
    key = fold(text).strip()
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", key):
        raise Refusal(f"{what} must be a whole number, not {in_quotes(text)}.")
    if not low <= int(key) <= high:
        raise Refusal(f"{what} must be from {low} to {high}, not {key}.")
    return int(key)
