"""Fitting lines of toned text to a width, by terminal cells."""

import re
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size

from wfrp_tracker.model.text import Line, stem_and_number

SIDE_MARKS = {"pc": "●", "ally": "○", "foe": "▲"}


def width_of(line: Line) -> int:
    return cell_len("".join([text for text, _ in line]))


def fit(text: str, width: int) -> str:
    """Exactly this wide: padded, or cut with an ellipsis."""
    if cell_len(text) > width > 0:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, max(0, width))


def short_name(name: str, width: int) -> str:
    """Cut in the middle if it must be, so that its end, and above all its number, is kept."""
    if cell_len(name) <= width:
        return name
    stem, _ = stem_and_number(name)
    end = name[len(stem) :] or name[len(name) - max(0, width - 2) // 3 :]
    return fit(name, max(1, width - cell_len(end))) + end


def padded(line: Line, width: int) -> Line:
    line = cut(line, width)
    return [*line, (" " * (width - width_of(line)), "")]


def side_by_side(left: list[Line], right: list[Line], width: int) -> list[Line]:
    """The left is that wide."""
    pairs = zip_longest(left, right, fillvalue=Line())
    return [[*padded(one, width), *other] for one, other in pairs]


def cut(line: Line, width: int) -> Line:
    if width_of(line) <= width:
        return line
    kept: Line = []
    for text, tone in line:
        if cell_len(text) >= width:
            return [*kept, (fit(f"{text} ", width), tone)]
        kept.append((text, tone))
        width -= cell_len(text)
    return kept


def spread(left: Line, right: Line, width: int) -> Line:
    """One at each end. The left gives way."""
    left = cut(left, max(0, width - width_of(right) - 1))
    return [*left, (" " * (width - width_of(left) - width_of(right)), ""), *right]


def centred(line: Line, width: int) -> Line:
    return [(" " * ((width - width_of(line)) // 2), ""), *cut(line, width)]


def _with_stops_attached(line: Line) -> Line:
    """So that no line starts with the comma or full stop of the span before."""
    spans: Line = []
    for text, tone in line:
        rest = text.lstrip(",.;:") if spans else text
        if rest != text:
            spans[-1] = (spans[-1][0] + text.removesuffix(rest), spans[-1][1])
        spans.append((rest, tone))
    return spans


def wrap(line: Line, width: int, indent: int = 2) -> list[Line]:
    """Later lines hang by `indent`."""
    if width_of(line) <= width or width <= indent + 2:
        return [line]
    lines: list[Line] = [[]]
    room = width
    for text, tone in _with_stops_attached(line):
        # A name or a figure such as “(11 → 2)” reads badly in two halves.
        whole = len(text) <= min(20, width // 3)
        for word in re.findall(r"\S.*|\s+" if whole else r"\S+(?: SL\b)?\s*|\s+", text):
            for piece in (
                [word] if len(word) < min(9, width - indent) else chop_cells(word, width - indent)
            ):
                if cell_len(piece.rstrip()) > room:
                    lines.append([(" " * indent, "")])
                    room = width - indent
                room -= cell_len(piece)
                if lines[-1] and lines[-1][-1][1] == tone:
                    piece = lines[-1].pop()[0] + piece
                lines[-1].append((piece, tone))
    return lines


def bar(share: float, width: int) -> Line:
    """Never empty while anything is left, nor full once anything is lost."""
    filled = (
        width if share >= 1 else 0 if share <= 0 else min(width - 1, max(1, round(share * width)))
    )
    filled = max(0, filled)
    rest: Line = [("╌" * (width - filled), "faint")]
    return [("━" * filled, "good" if share > 0.5 else "warn" if share > 0.25 else "bad"), *rest]
