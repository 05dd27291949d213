"""Joins a page's words into phrases: runs of words with no wide gap, such as a line of a column.

Every distance here is in ems, which are multiples of the font's size.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from wfrp_tracker.importers.languages import GRID_HEADERS, KEYS_BY_WORD
from wfrp_tracker.model.text import squash

# Times the size of the text around it.
SMALLEST_HEADING = 1.15
# A narrower gap is inside a word.
NO_SPACE = 0.12
# A wider gap parts two phrases. The second is for words that were not drawn one after the other,
# such as those on either side of a tight gutter.
_WIDEST_SPACE, _WIDEST_SPACE_OUT_OF_TURN = 0.75, 0.4
_FEWEST_SPACED_LETTERS = 4
# A letter, or a ligature.
_ONE_GLYPH = re.compile(r".|ff?[fil]|tt")
# How far two baselines may differ on one row.
_ON_A_ROW = 0.35
# How far a grid's values may stand below its header, and out to either side.
_VALUES_BELOW, _VALUES_BESIDE = 4, 0.6
_GRID_WORDS = frozenset(word for header in GRID_HEADERS for word in header.keys_by_word)
_FIRST_WORDS = frozenset(word for word, key in KEYS_BY_WORD.items() if key in ("m", "ws"))
_FEWEST_COLUMNS, _MOST_COLUMNS = 8, 12
_LONGEST_VALUE = 7


class Phrase(NamedTuple):
    """One or more words on a line. Positions are in points, rightwards and downwards."""

    text: str
    left: float
    right: float
    baseline: float
    # The size of its font.
    size: float
    # How many words of the page were drawn before it.
    drawn: int = 0
    # Whether it is the header of a grid of characteristics, or a row of its values.
    in_a_grid: bool = False

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def overlap(self, left: float, right: float) -> float:
        """How much of its width lies between those two. It is negative if it stands clear."""
        return min(self.right, right) - max(self.left, left)


def rows_of(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """The phrases in rows from the top down, each from left to right."""
    rows: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.baseline):
        if rows and phrase.baseline - rows[-1][0].baseline < _ON_A_ROW * phrase.size:
            rows[-1].append(phrase)
        else:
            rows.append([phrase])
    return [sorted(row, key=lambda phrase: phrase.left) for row in rows]


def phrases_of(words: Iterable[Phrase]) -> list[Phrase]:
    """Join words into phrases. A row of a grid is one, so that no gutter is seen inside it."""
    phrases: list[Phrase] = []
    grids: list[Phrase] = []
    for row in map(_without_letter_spacing, rows_of(words)):
        baseline = row[0].baseline
        grids = [grid for grid in grids if baseline - grid.baseline < _VALUES_BELOW * grid.size]
        runs = [*_headers_in(row), *filter(None, (_values_under(grid, row) for grid in grids))]
        in_grids = {word for run in runs for word in run}
        grid_rows = [_joined(run)._replace(in_a_grid=True) for run in runs]
        grids = grid_rows + [
            grid for grid in grids if all(grid.overlap(*new[1:3]) < 0 for new in grid_rows)
        ]
        phrases += grid_rows
        phrases += map(_joined, _close_runs([word for word in row if word not in in_grids]))
    return phrases


def _without_letter_spacing(row: list[Phrase]) -> list[Phrase]:
    """The row with the letters made into words in any title that is  s p a c e d  o u t."""
    closed_up: list[Phrase] = []
    for are_single, group in groupby(row, lambda word: bool(_ONE_GLYPH.fullmatch(word.text))):
        pieces = [*group]
        if not are_single or sum(each.text.isalpha() for each in pieces) < _FEWEST_SPACED_LETTERS:
            closed_up += pieces
            continue
        size = max(each.size for each in pieces)
        spacing = median(after.left - before.right for before, after in pairwise(pieces))
        closed_up.append(pieces[0])
        for letter in pieces[1:]:
            word = closed_up[-1]
            if letter.left - word.right < min(spacing + NO_SPACE * size, _WIDEST_SPACE * size):
                closed_up[-1] = word._replace(text=word.text + letter.text, right=letter.right)
            else:
                closed_up.append(letter._replace(left=letter.left - spacing, drawn=word.drawn + 1))
    return closed_up


def _headers_in(row: list[Phrase]) -> list[list[Phrase]]:
    """Each run of words in a row that heads a grid. Two may stand side by side."""
    runs: list[list[Phrase]] = [[]]
    for word in row if len(row) >= _FEWEST_COLUMNS else ():
        if squash(word.text) not in _GRID_WORDS:
            runs.append([])
        elif len(runs[-1]) >= (
            _FEWEST_COLUMNS if squash(word.text) in _FIRST_WORDS else _MOST_COLUMNS
        ):
            runs.append([word])
        else:
            runs[-1].append(word)
    return [run for run in runs if len(run) >= _FEWEST_COLUMNS]


def _values_under(grid: Phrase, row: list[Phrase]) -> list[Phrase]:
    """The words of a row that stand under a row of a grid, if they are its values."""
    margin = _VALUES_BESIDE * grid.size
    under = [word for word in row if grid.left - margin < word.middle < grid.right + margin]
    values = [w for w in under if len(w.text) <= _LONGEST_VALUE and not w.text[0].isalpha()]
    return values if len(values) >= max(_FEWEST_COLUMNS // 2, len(under) - 2) else []


def _close_runs(row: list[Phrase]) -> Iterator[list[Phrase]]:
    run: list[Phrase] = []
    for word in row:
        if run and not _are_close(run[-1], word):
            yield run
            run = []
        run.append(word)
    if run:
        yield run


def _are_close(one: Phrase, following: Phrase) -> bool:
    widest = _WIDEST_SPACE if following.drawn == one.drawn + 1 else _WIDEST_SPACE_OUT_OF_TURN
    return following.left - one.right < widest * min(one.size, following.size)


def _joined(words: list[Phrase]) -> Phrase:
    text, last = words[0].text, words[0]
    for word in words[1:]:
        is_a_shadow = word.text == last.text and word.left < last.middle
        if not is_a_shadow:
            gap = (word.left - last.right) / word.size
            text += word.text if -NO_SPACE < gap < NO_SPACE else f" {word.text}"
        last = word
    longest = max(words, key=lambda word: word.width)
    return longest._replace(text=text, left=words[0].left, right=last.right)
