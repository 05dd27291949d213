"""A set of words that may be cut short."""

from collections.abc import Collection, Mapping
from typing import Generic, TypeVar

from wfrp_tracker.model.text import squash

T = TypeVar("T")


class Vocabulary(Generic[T]):
    """`words` match whole or by a unique prefix. `short` forms match only whole.

    A word that is `giving_way` leaves its first letters to any other that has them.
    """

    def __init__(
        self,
        words: Mapping[str, T],
        short: Mapping[str, T] | None = None,
        giving_way: Collection[str] = (),
    ) -> None:
        self._giving_way = giving_way
        self.words = {squash(word): (word, meaning) for word, meaning in words.items()}
        self.short = {squash(word): meaning for word, meaning in (short or {}).items()}

    def whole(self, key: str) -> T | None:
        return self.words[key][1] if key in self.words else self.short.get(key)

    def starting(self, key: str) -> dict[str, T]:
        found = dict(entry for known, entry in self.words.items() if known.startswith(key))
        return {word: each for word, each in found.items() if word not in self._giving_way} or found

    @property
    def labels(self) -> list[str]:
        return [word for word, _ in self.words.values()]
