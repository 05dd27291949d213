"""Puts a page's phrases in reading order: down each column, and across whatever spans them."""

from collections import Counter
from itertools import pairwise

from wfrp_tracker.importers.pdf.phrases import Phrase, rows_of

Passage = list[list[Phrase]]
"""Rows that are read straight down, such as a column or a full-width box."""

# In ems. A column has a line this wide, which the labels or the numbers of a table have not.
_NARROWEST_COLUMN = 8
_MOST_GUTTERS_TRIED = 8


def passages_of(phrases: list[Phrase]) -> list[Passage]:
    """The passages of a page, or of a part of one, in reading order."""
    rows = rows_of(phrases)
    # A gutter runs just left of where many lines start.
    starts = Counter(int(phrase.left) - 1 for phrase in phrases if _is_wide(phrase))
    splits = [(x, _bands(rows, x)) for x, _ in starts.most_common(_MOST_GUTTERS_TRIED)]
    gutter, bands = max(splits, key=lambda split: _side_by_side(*split), default=(0, []))
    if not _side_by_side(gutter, bands):
        return [rows] if rows else []
    passages: list[Passage] = []
    across: Passage = []
    for band in bands:
        if sides := _columns(band, gutter):
            passages += [across, *passages_of(sides[0]), *passages_of(sides[1])]
            across = []
        else:
            across += band
    return [passage for passage in (*passages, across) if passage]


def _is_wide(phrase: Phrase) -> bool:
    return phrase.width > _NARROWEST_COLUMN * phrase.size


def _bands(rows: Passage, gutter: float) -> list[Passage]:
    """Split the rows at each one that crosses the gutter, which is a band to itself."""
    bands: list[Passage] = [[]]
    for row in rows:
        if any(phrase.left < gutter < phrase.right for phrase in row):
            above = bands.pop()
            cut = _where_a_title_starts(above, row, gutter)
            bands += [above[:cut], [*above[cut:], row], []]
        else:
            bands[-1].append(row)
    return [band for band in bands if band]


def _where_a_title_starts(band: Passage, crossing: list[Phrase], gutter: float) -> int:
    """The index of the first of a band's last rows that belong to the wide row below them.

    A short title over a full-width grid looks like the end of the left column, but for the gap.
    """
    both_end = max((at for at, row in enumerate(band) if row[-1].left > gutter), default=0)
    gaps = [
        (round(below[0].baseline - above[0].baseline), at)
        for at, (above, below) in enumerate(pairwise([*band, crossing]), 1)
        if at > both_end
    ]
    return max(gaps, default=(0, 0))[1]


def _columns(band: Passage, gutter: float) -> tuple[list[Phrase], list[Phrase]] | None:
    """The phrases on either side of the gutter, if each side is a column of text."""
    left = [phrase for row in band for phrase in row if phrase.right <= gutter]
    right = [phrase for row in band for phrase in row if phrase.left >= gutter]
    is_clear = len(left) + len(right) == sum(map(len, band))
    return (
        (left, right)
        if is_clear and any(map(_is_wide, left)) and any(map(_is_wide, right))
        else None
    )


def _side_by_side(gutter: float, bands: list[Passage]) -> int:
    """How many phrases a gutter puts beside another column."""
    return sum(min(map(len, sides)) for band in bands if (sides := _columns(band, gutter)))
