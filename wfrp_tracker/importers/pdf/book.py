"""Reads a whole PDF into plain text, a line for each printed line, and its tables."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wfrp_tracker.importers.pdf.columns import Passage, passages_of
from wfrp_tracker.importers.pdf.document import pages_of
from wfrp_tracker.importers.pdf.margins import without_margins
from wfrp_tracker.importers.pdf.phrases import SMALLEST_HEADING, Phrase, phrases_of
from wfrp_tracker.importers.pdf.tables import TableFinder
from wfrp_tracker.importers.progress import Progress, part_of
from wfrp_tracker.importers.spreadsheets.sheets import Sheet
from wfrp_tracker.importers.stat_blocks.lists import LABEL
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import clean, listed

# In ems, from one baseline to the next.
_NEW_PARAGRAPH = 1.9
# The share of its column's width at which a line must wrap.
_FULL = 0.85
_HYPHENATED = re.compile(r"\b\w++-\w+")
_MUCH_WIDER = 1.25


class Book(NamedTuple):
    """What a PDF says."""

    # With its headings marked as in Markdown, and without its tables.
    text: str
    # The line on which each page starts, counting from 0.
    pages: list[int]
    tables: list[Sheet]


def read_book(pdf: Path | bytes, progress: Progress, warnings: list[str]) -> Book:
    """Read a PDF, or refuse one that is locked, damaged or a scan."""
    pages = [[*map(phrases_of, page)] for page in pages_of(pdf, part_of(progress, 0, 0.8))]
    blank = [str(number) for number, (upright, *_) in enumerate(pages, 1) if not upright]
    if len(blank) == len(pages):
        raise Refusal("it has no text, only pictures: run a scan through OCR first")
    if blank:
        warnings.append(f"These pages have no text, and may be scans: {listed(blank)}.")
    every_phrase = [phrase for upright, *_ in pages for phrase in upright]
    body_size = _body_size(every_phrase)
    hyphenated = {word for phrase in every_phrase for word in _HYPHENATED.findall(phrase.text)}
    tables, lines, starts = TableFinder(), list[str](), list[int]()
    last: Passage = []
    bodies = without_margins([upright for upright, *_ in pages])
    for index, (body, (_, *aslant)) in enumerate(zip(bodies, pages, strict=True)):
        progress(0.8 + 0.2 * index / len(pages))
        starts.append(len(lines))
        for phrases in (tables.take_from(body), *aslant):
            for passage in passages_of(phrases):
                if last and not _may_run_on(last, passage):
                    # A full stop ends whatever list the last passage ended in.
                    lines.append(".")
                last = passage
                for line, runs_on in _lines_of(passage, body_size):
                    _add_line(lines, line, runs_on, hyphenated)
    return Book("\n".join(lines), starts, tables.sheets)


def _body_size(phrases: list[Phrase]) -> float:
    """The size in which most letters are set."""
    letters = Counter[float]()
    for phrase in phrases:
        letters[round(phrase.size, 1)] += len(phrase.text)
    return letters.most_common(1)[0][0]


def _width_of(passage: Passage) -> float:
    return max(row[-1].right for row in passage) - min(row[0].left for row in passage)


def _first_word_width(line: Phrase) -> float:
    """Roughly, and with the space before it."""
    return line.width * (len(line.text.split(" ")[0]) + 1) / max(1, len(line.text))


def _may_run_on(before: Passage, after: Passage) -> bool:
    """Whether one passage may run on into the next, as a column does and a sidebar does not."""
    end, start, width = before[-1][-1], after[0][0], _width_of(before)
    if (
        end.in_a_grid
        or start.in_a_grid
        or end.text.endswith((",", "-", ":"))
        or start.text[:1] in "•–-"
    ):
        return True
    is_full = _width_of(before[-1:]) + _first_word_width(start) > _FULL * width
    ratio = _width_of(after) / max(width, 1)
    is_as_wide = ratio < _MUCH_WIDER and (ratio > 1 / _MUCH_WIDER or len(after) < 3)
    return is_full and is_as_wide and abs(end.size - start.size) < 0.2


def _lines_of(passage: Passage, body_size: float) -> Iterator[tuple[str, bool]]:
    """Each line of a passage, and whether it is the rest of a title that has wrapped."""
    width = _width_of(passage)
    last: Phrase | None = None
    for row in passage:
        text = "\t".join(clean(phrase.text) for phrase in row)
        line = max(row, key=lambda phrase: phrase.width)._replace(
            text=text, left=row[0].left, right=row[-1].right
        )
        if last and line.baseline - last.baseline > _NEW_PARAGRAPH * max(last.size, line.size):
            yield "", False
        elif last and _has_wrapped(last, line, width, body_size):
            yield text, True
            last = line
            continue
        is_a_heading = line.size >= SMALLEST_HEADING * body_size and _may_be_a_title(line)
        yield f"## {text}" if is_a_heading else text, False
        last = line


def _may_be_a_title(line: Phrase) -> bool:
    return bool(line.text) and not (line.in_a_grid or LABEL.search(line.text))


def _has_wrapped(above: Phrase, line: Phrase, width: float, body_size: float) -> bool:
    """Whether two lines are one title, which was too long for its column."""
    if not (_may_be_a_title(above) and _may_be_a_title(line)) or abs(above.size - line.size) > 0.2:
        return False
    is_large = line.size >= SMALLEST_HEADING * body_size
    in_capitals = above.text.isupper() and line.text == line.text.upper()
    is_unfinished = above.text.count("(") > above.text.count(")")
    is_full = above.width + _first_word_width(line) > _FULL * width
    return (is_large or in_capitals) and (is_unfinished or is_full)


def _add_line(lines: list[str], line: str, runs_on: bool, hyphenated: set[str]) -> None:
    """Add a line, or join it to the last if it `runs_on` or a hyphen has broken a word.

    The hyphen stays in a word that is `hyphenated` elsewhere in the book.
    """
    broken = lines and re.search(r"[^\W\d]+-$", lines[-1][-40:])
    if broken and (line[:1].islower() or (broken[0].isupper() and line[:2].isupper())):
        word = _HYPHENATED.match(broken[0] + line)
        lines[-1] = (lines[-1] if word and word[0] in hyphenated else lines[-1][:-1]) + line
    elif runs_on:
        lines[-1] += f" {line}"
    else:
        lines.append(line)
