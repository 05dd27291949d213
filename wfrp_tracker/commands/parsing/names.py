"""Everyone's names, indexed, so that reading a word costs no more in a crowd than in a duel."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

from wfrp_tracker.model.text import is_plural_of, squash, stem_and_number

HandlesAndNames = tuple[tuple[str, str], ...]
"""Each handle with its name."""


class NameIndex:
    """Finds combatants by a squashed name, the `key`. Each answer is handles, in their order.

    A name's stem is the name without its copy's number: the Goblin of Goblin 3.
    """

    def __init__(self, named: HandlesAndNames) -> None:
        self._place = {handle: at for at, (handle, _) in enumerate(named)}
        self._by_key: dict[str, list[str]] = defaultdict(list)
        self._by_stem: dict[str, list[tuple[str, int | None]]] = defaultdict(list)
        for handle, name in named:
            stem, number = stem_and_number(name)
            self._by_key[squash(name)].append(handle)
            self._by_stem[stem].append((handle, number))
        self._sorted = sorted((*self._by_key, *self._place))

    def called(self, key: str) -> list[str]:
        """Those whose whole name the key is."""
        return [*self._by_key.get(key, ())]

    def copies_of(self, key: str) -> list[str]:
        """Those whose stem the key is."""
        return self._of_stems(lambda stem: squash(stem) == key)

    def in_the_plural(self, key: str) -> list[str]:
        """Those whose stem has the key as its plural."""
        return self._of_stems(lambda stem: is_plural_of(stem, key)) if key[-1] in "sn" else []

    def starting(self, key: str, *, mid_word: bool) -> list[str]:
        """Those whose name starts with the key, which may stop `mid_word`.

        `gob3` starts Goblin 3, but `mook1` does not start Mook 10.
        """
        fits = _starts_word if mid_word else _is_first_words
        letters, typed_number = _letters_and_number(key)
        found: list[str] = []
        for stem, copies in self._by_stem.items():
            key_fits = fits(stem, key)
            letters_fit = typed_number is not None and fits(stem, letters)
            for handle, number in copies if key_fits or letters_fit else ():
                is_by_number = letters_fit and number is not None
                if number == typed_number if is_by_number else key_fits:
                    found.append(handle)
        return self._in_order(found)

    def with_the_word(self, key: str) -> list[str]:
        """Those with the key as a later word: `otto` for Brother Otto, `rat2` for Giant Rat 2."""
        return self._in_order(
            handle
            for stem, copies in self._by_stem.items()
            for word in {*map(squash, stem.split()[1:])}
            if len(word) > 2 and word != "the" and key.startswith(word)
            for handle, number in copies
            if key in (word, f"{word}{number}")
        )

    def any_starts(self, start: str) -> bool:
        """Whether any name or handle starts so."""
        at = bisect_left(self._sorted, start)
        return at < len(self._sorted) and self._sorted[at].startswith(start)

    def _of_stems(self, wanted: Callable[[str], bool]) -> list[str]:
        stems = filter(wanted, self._by_stem)
        return self._in_order(handle for stem in stems for handle, _ in self._by_stem[stem])

    def _in_order(self, handles: Iterable[str]) -> list[str]:
        return sorted({*handles}, key=self._place.__getitem__)


@lru_cache(maxsize=16)
def index_of_names(named: HandlesAndNames) -> NameIndex:
    return NameIndex(named)


def _letters_and_number(key: str) -> tuple[str, int | None]:
    typed = re.fullmatch(r"(.*[^0-9])([0-9]{1,6})", key)
    return (typed[1], int(typed[2])) if typed else (key, None)


def _starts_word(name: str, key: str) -> bool:
    return squash(name).startswith(key)


def _is_first_words(name: str, key: str) -> bool:
    if not _starts_word(name, key):
        return False
    words = name.split()
    return any(squash("".join(words[:count])) == key for count in range(1, len(words) + 1))
