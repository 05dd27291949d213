"""A set of words that may be cut short."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from wfrp_tracker.model.text import squash

T = TypeVar("T")


class Vocabulary(Generic[T]):
    """Words with their meanings. `words` match in full or by a start; `short` forms only in full.

    A `key` is a word as `squash` leaves it: lower case, with no spaces or accents.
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

    @property
    def labels(self) -> list[str]:
        """The words as they are shown."""
        return [word for word, _ in self.words.values()]
