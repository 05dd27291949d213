"""Opens a PDF, and gives the words of each page with where they stand."""

import math
import multiprocessing
import re
import signal
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, redirect_stderr
from ctypes import c_double
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from statistics import median

import pypdfium2
from pypdfium2 import raw

from wfrp_tracker.importers.pdf.phrases import NO_SPACE, Phrase
from wfrp_tracker.importers.progress import Progress
from wfrp_tracker.model.refusal import Refusal

MOST_PAGES = 1000
_MOST_LETTERS_A_PAGE = 50_000
# PDFium keeps all that it has parsed, pictures too, until the document is closed.
_PAGES_AT_A_TIME = 10
# For that many pages, which usually take a quarter of a second.
_MOST_SECONDS = 10
# PDFium marks a hyphen at a line's end with one of these, and puts no space after it.
_HYPHENS = "\x02\ufffe"
_AS_HYPHENS = str.maketrans(_HYPHENS, "--")
_RUN_OF_LETTERS = re.compile(rf"[^\s\0{_HYPHENS}]+[{_HYPHENS}]?")
# Fewer words than this at an angle to the rest are a side tab or a watermark.
_FEWEST_WORDS_ASLANT = 25

Page = list[list[Phrase]]
"""A page's words: a list for each direction that they run in, the longest first."""


def pages_of(pdf: Path | bytes, progress: Progress) -> Iterator[Page]:
    """The words of each page.

    PDFium runs in a process of its own, as a small file can make it fill the memory or crash.
    """
    # The pool passes on stderr's file descriptor, and Textual's stand-in for it has none.
    with redirect_stderr(sys.__stderr__):
        pool = multiprocessing.get_context("spawn").Pool(
            1, signal.signal, (signal.SIGINT, signal.SIG_IGN)
        )
    with pool:
        first = 0
        try:
            count = pool.apply_async(_page_count, [pdf]).get(_MOST_SECONDS)
            firsts = range(0, count, _PAGES_AT_A_TIME)
            batches = pool.imap(partial(_pages_from, pdf), firsts)
            for first in firsts:
                progress(first / count)
                yield from batches.next(_MOST_SECONDS)
        except multiprocessing.TimeoutError:
            raise Refusal(
                f"it is damaged or too intricate: reading on from page {first + 1} takes over"
                f" {_MOST_SECONDS} seconds, the limit"
            ) from None


def _page_count(pdf: Path | bytes) -> int:
    with closing(_opened(pdf)) as document:
        if (count := len(document)) > MOST_PAGES:
            raise Refusal(f"it has {count:,} pages, and the limit is {MOST_PAGES:,}")
        return count


def _pages_from(pdf: Path | bytes, first: int) -> list[Page]:
    with closing(_opened(pdf)) as document:
        indexes = range(first, min(len(document), first + _PAGES_AT_A_TIME))
        return [_words_of_page(document, index) for index in indexes]


def _opened(pdf: Path | bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(pdf)
    except (pypdfium2.PdfiumError, OSError) as error:
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refusal("it is locked with a password: save a copy without one") from None
        raise Refusal("it is a damaged PDF, which cannot be opened") from None


def _words_of_page(document: pypdfium2.PdfDocument, index: int) -> Page:
    try:
        with closing(document[index]) as page, closing(page.get_textpage()) as text:
            if text.count_chars() > _MOST_LETTERS_A_PAGE:
                raise Refusal(
                    f"its page {index + 1} has over {_MOST_LETTERS_A_PAGE:,} letters, the limit"
                )
            by_angle = _words_by_angle(text.raw, text.count_chars())
    except pypdfium2.PdfiumError:
        raise Refusal(f"it is a damaged PDF, whose page {index + 1} cannot be opened") from None
    main, *aslant = sorted(by_angle.values(), key=len, reverse=True) or [[]]
    return [main, *(words for words in aslant if len(words) >= _FEWEST_WORDS_ASLANT)]


def _words_by_angle(text: object, count: int) -> dict[int, list[Phrase]]:
    """A page's words by their angle in degrees, each placed as if the page were turned to suit."""
    letters = "".join([_letter(raw.FPDFText_GetUnicode(text, index)) for index in range(count)])
    x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
    found: defaultdict[int, list[Phrase]] = defaultdict(list)
    for run in _RUN_OF_LETTERS.finditer(letters):
        raw.FPDFText_GetMatrix(text, run.start(), matrix)
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        size = abs(raw.FPDFText_GetFontSize(text, run.start()) * (matrix.d * cos - matrix.c * sin))
        words = found[round(math.degrees(angle))] if 0 < size < math.inf else []
        for start, end, right in _words_in(text, run.span(), cos, sin, size):
            raw.FPDFText_GetCharOrigin(text, start, x, y)
            left, baseline = x.value * cos + y.value * sin, x.value * sin - y.value * cos
            if math.isfinite(left + right + baseline):
                spelt = letters[start:end].translate(_AS_HYPHENS)
                words.append(Phrase(spelt, left, right, baseline, size, drawn=len(words)))
    return found


def _words_in(
    text: object, span: tuple[int, int], cos: float, sin: float, size: float
) -> Iterator[tuple[int, int, float]]:
    """The start, end and right edge of each word in a run. Some PDFs part words by a gap alone."""
    box, start, edges = raw.FS_RECTF(), span[0], []
    for index in range(*span):
        raw.FPDFText_GetLooseCharBox(text, index, box)
        if sin or cos < 0:
            across, up = (box.left * cos, box.right * cos), (box.top * sin, box.bottom * sin)
            edges.append((min(across) + min(up), max(across) + max(up)))
        else:
            edges.append((box.left, box.right))
    gaps = [after[0] - before[1] for before, after in pairwise(edges)]
    if gaps and max(gaps) > NO_SPACE * size:
        # A title's letters may all stand a little apart.
        widest = NO_SPACE * size + max(0, min(NO_SPACE * size, median(gaps)))
        for index, gap in enumerate(gaps):
            if gap > widest:
                yield start, span[0] + index + 1, edges[index][1]
                start = span[0] + index + 1
    yield start, span[1], edges[-1][1]


@cache
def _letter(code: int) -> str:
    """The letter that a code stands for, with a small capital as the plain letter."""
    if 0xF761 <= code <= 0xF77A:  # Adobe's small capitals, in Unicode's private area.
        return chr(code - 0xF700)
    if 0xD800 <= code <= 0xDFFF or code > sys.maxunicode:
        return " "
    small = re.fullmatch("LATIN LETTER SMALL CAPITAL (.)", unicodedata.name(chr(code), ""))
    return small[1].lower() if small else chr(code)
