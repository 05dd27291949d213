"""Everyone's names, indexed, so that reading a word costs no more in a crowd than in a duel."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

from wfrp_tracker.model.text import is_plural_of, squash, stem_and_number

Named = tuple[tuple[str, str], ...]
"""Each handle with its name."""


class Names:
    """Each answer is a list of handles, in the order given."""

    def __init__(self, named: Named) -> None:
        self._place = {handle: at for at, (handle, _) in enumerate(named)}
        self._by_key: dict[str, list[str]] = defaultdict(list)
        self._by_stem: dict[str, list[tuple[str, int | None]]] = defaultdict(list)
        for handle, name in named:
            stem, number = stem_and_number(name)
            self._by_key[squash(name)].append(handle)
            self._by_stem[stem].append((handle, number))
        self._sorted = sorted((*self._by_key, *self._place))

    def called(self, key: str) -> list[str]:
        return [*self._by_key.get(key, ())]

    def copies_of(self, key: str) -> list[str]:
        return self._of_stems(lambda stem: squash(stem) == key)

    def in_the_plural(self, key: str) -> list[str]:
        return self._of_stems(lambda stem: is_plural_of(stem, key)) if key[-1] in "sn" else []

    def starting(self, key: str, *, mid_word: bool) -> list[str]:
        """`gob3` starts Goblin 3; `mook1` does not start Mook 10."""
        fits, (letters, typed) = _starts_word if mid_word else _is_first_words, _parted(key)
        found: list[str] = []
        for stem, copies in self._by_stem.items():
            whole, numbered = fits(stem, key), typed is not None and fits(stem, letters)
            if whole or numbered:
                found += [
                    h for h, n in copies if (n == typed if numbered and n is not None else whole)
                ]
        return self._in_order(found)

    def with_the_word(self, key: str) -> list[str]:
        """`otto` for Brother Otto, and `rat2` for Giant Rat 2."""
        return self._in_order(
            handle
            for stem, copies in self._by_stem.items()
            for word in {*map(squash, stem.split()[1:])}
            if len(word) > 2 and word != "the" and key.startswith(word)
            for handle, number in copies
            if key in (word, f"{word}{number}")
        )

    def any_starts(self, start: str) -> bool:
        at = bisect_left(self._sorted, start)
        return at < len(self._sorted) and self._sorted[at].startswith(start)

    def _of_stems(self, wanted: Callable[[str], bool]) -> list[str]:
        stems = filter(wanted, self._by_stem)
        return self._in_order(handle for stem in stems for handle, _ in self._by_stem[stem])

    def _in_order(self, handles: Iterable[str]) -> list[str]:
        return sorted({*handles}, key=self._place.__getitem__)


@lru_cache(maxsize=16)
def names_of(named: Named) -> Names:
    return Names(named)


def _parted(key: str) -> tuple[str, int | None]:
    typed = re.fullmatch(r"(.*[^0-9])([0-9]{1,6})", key)
    return (typed[1], int(typed[2])) if typed else (key, None)


def _starts_word(name: str, key: str) -> bool:
    return squash(name).startswith(key)


def _is_first_words(name: str, key: str) -> bool:
    if not _starts_word(name, key):
        return False
    words = name.split()
    return any(squash("".join(words[:count])) == key for count in range(1, len(words) + 1))
