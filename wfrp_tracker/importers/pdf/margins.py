"""Takes the running heads and page numbers off a book's pages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from wfrp_tracker.importers.pdf.phrases import Phrase, rows_of
from wfrp_tracker.importers.stat_blocks.lists import LABEL
from wfrp_tracker.model.text import squash

# In ems, the least from a margin's baseline to the body's. Lines of the body are nearer.
_CLEAR_OF_THE_BODY = 1.6
_MOST_ROWS_IN_A_MARGIN = 3
_PAGE_NUMBER = re.compile(
    r"\W*(?:[Pp]age |p\. ?)?"
    r"(?:\d{1,4}|(?=[ivx])x{0,3}(?:i[vx]|v?i{0,3}))"  # 12, or xii
    r"(?: ?(?:of|/) ?\d{1,4})?\W*"
)


class _OuterPhrase(NamedTuple):
    """A phrase at the top or the bottom of a page, clear of the rest."""

    page: int
    phrase: Phrase
    # Such a phrase may be a title.
    is_above_a_grid: bool


def without_margins(pages: list[list[Phrase]]) -> list[list[Phrase]]:
    """The pages, less each outer phrase that is a number or that other pages have there too."""
    alike: defaultdict[tuple[str, int], list[_OuterPhrase]] = defaultdict(list)
    for index, page in enumerate(pages):
        rows = rows_of(page)
        for outer in (*_outer_phrases(index, rows), *_outer_phrases(index, rows[::-1])):
            words = re.sub(r"\d", "", squash(outer.phrase.text))
            alike[words, round(outer.phrase.baseline)].append(outer)
    dropped = set()
    for group in alike.values():
        recurs = len({outer.page for outer in group}) > 1
        is_a_running_head = recurs and not all(outer.is_above_a_grid for outer in group)
        dropped |= {
            (page, phrase)
            for page, phrase, _ in group
            if is_a_running_head or _PAGE_NUMBER.fullmatch(phrase.text)
        }
    return [
        [phrase for phrase in page if (index, phrase) not in dropped]
        for index, page in enumerate(pages)
    ]


def _outer_phrases(page: int, rows: list[list[Phrase]]) -> Iterator[_OuterPhrase]:
    """The phrases of the first few rows that a wide gap parts from those that follow."""
    margin: list[Phrase] = []
    for row, inner in pairwise(rows[: _MOST_ROWS_IN_A_MARGIN + 1]):
        if any(phrase.in_a_grid or LABEL.search(phrase.text) for phrase in row):
            return
        margin += row
        gap = inner[0].baseline - row[0].baseline
        if abs(gap) > _CLEAR_OF_THE_BODY * max(phrase.size for phrase in (*row, *inner)):
            is_above_a_grid = gap > 0 and any(phrase.in_a_grid for phrase in inner)
            yield from (_OuterPhrase(page, phrase, is_above_a_grid) for phrase in margin)
            return
