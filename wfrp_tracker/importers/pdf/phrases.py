"""Joins a page's words into phrases: runs of words with no wide gap, such as a line of a column.

Every distance here is in ems, which are multiples of the font's size.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wfrp_tracker.importers.languages import GRID_HEADERS
from wfrp_tracker.model.text import squash

# A gap below the first is inside a word, and one above the second parts two phrases.
_NO_SPACE, _WIDEST_SPACE = 0.1, 0.75
# How far two baselines may differ on one row.
_ON_A_ROW = 0.35
# How far a grid's values may stand below its header, and out to either side.
_VALUES_BELOW, _VALUES_BESIDE = 4, 1.2
_GRID_WORDS = frozenset(word for header in GRID_HEADERS for word in header.keys_by_word)
_FEWEST_COLUMNS = 8
_LONGEST_VALUE = 7


class Phrase(NamedTuple):
    """One or more words on a line. Positions are in points, rightwards and downwards."""

    text: str
    left: float
    right: float
    baseline: float
    # The size of its font.
    size: float
    # Whether it is the header of a grid of characteristics, or a row of its values.
    in_a_grid: bool = False

    @property
    def width(self) -> float:
        return self.right - self.left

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
    for row in rows_of(words):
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


def _headers_in(row: list[Phrase]) -> list[list[Phrase]]:
    """Each run of words in a row that heads a grid. Two may stand side by side."""
    runs: list[list[Phrase]] = [[]]
    for word in row if len(row) >= _FEWEST_COLUMNS else ():
        if squash(word.text) not in _GRID_WORDS:
            runs.append([])
        elif runs[-1] and runs[-1][0].text == word.text:
            runs.append([word])
        else:
            runs[-1].append(word)
    return [run for run in runs if len(run) >= _FEWEST_COLUMNS]


def _values_under(grid: Phrase, row: list[Phrase]) -> list[Phrase]:
    """The words of a row that stand under a row of a grid, if they are its values."""
    margin = _VALUES_BESIDE * grid.size
    under = [word for word in row if word.overlap(grid.left - margin, grid.right + margin) > 0]
    values = [w for w in under if len(w.text) <= _LONGEST_VALUE and not w.text[0].isalpha()]
    return values if len(values) >= max(_FEWEST_COLUMNS // 2, len(under) - 2) else []


def _close_runs(row: list[Phrase]) -> Iterator[list[Phrase]]:
    run: list[Phrase] = []
    for word in row:
        if run and word.left - run[-1].right > _WIDEST_SPACE * min(word.size, run[-1].size):
            yield run
            run = []
        run.append(word)
    if run:
        yield run


def _joined(words: list[Phrase]) -> Phrase:
    text, last = words[0].text, words[0]
    for word in words[1:]:
        is_a_shadow = word.text == last.text and word.left < (last.left + last.right) / 2
        if not is_a_shadow:
            gap = (word.left - last.right) / word.size
            text += word.text if -_NO_SPACE < gap < _NO_SPACE else f" {word.text}"
        last = word
    longest = max(words, key=lambda word: word.width)
    return longest._replace(text=text, left=words[0].left, right=last.right)
