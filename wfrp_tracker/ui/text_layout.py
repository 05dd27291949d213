"""Laying out lines of toned text, measured in terminal cells; and gauges and big letters."""

import re
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size

from wfrp_tracker.model.text import Line, Tone, fold, stem_and_number

# Five rows of pixels a letter, top first. Two rows share one cell, by half blocks.
_BIG_LETTER_PIXELS = {
    "a": ".#. #.# ### #.# #.#",
    "b": "##. #.# ##. #.# ##.",
    "c": ".## #.. #.. #.. .##",
    "d": "##. #.# #.# #.# ##.",
    "e": "### #.. ##. #.. ###",
    "f": "### #.. ##. #.. #..",
    "g": ".### #... #.## #..# .###",
    "h": "#.# #.# ### #.# #.#",
    "i": "### .#. .#. .#. ###",
    "j": "..# ..# ..# #.# .#.",
    "k": "#..# #.#. ##.. #.#. #..#",
    "l": "#.. #.. #.. #.. ###",
    "m": "#...# ##.## #.#.# #...# #...#",
    "n": "#..# ##.# #.## #..# #..#",
    "o": ".##. #..# #..# #..# .##.",
    "p": "##. #.# ##. #.. #..",
    "q": ".##. #..# #..# #.#. .#.#",
    "r": "##. #.# ##. #.# #.#",
    "s": ".## #.. .#. ..# ##.",
    "t": "### .#. .#. .#. .#.",
    "u": "#..# #..# #..# #..# .##.",
    "v": "#.# #.# #.# #.# .#.",
    "w": "#...# #...# #.#.# ##.## #...#",
    "x": "#.# #.# .#. #.# #.#",
    "y": "#.# #.# .#. .#. .#.",
    "z": "### ..# .#. #.. ###",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "##. ..# .#. #.. ###",
    "3": "##. ..# .#. ..# ##.",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ##. ..# ##.",
    "6": ".## #.. ### #.# ###",
    "7": "### ..# .#. .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ##.",
    " ": ".. .. .. .. ..",
    "-": ".. .. ## .. ..",
    "%": "##..# ##.#. ..#.. .#.## #..##",
    "'": "# # . . .",
    ".": ". . . . #",
    ",": ". . . # #",
}
_HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def width_of(line: Line) -> int:
    return cell_len("".join([text for text, _ in line]))


def fit(text: str, width: int) -> str:
    """The text at exactly this width: padded, or cut with an ellipsis."""
    if cell_len(text) > width > 0:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, max(0, width))


def short_name(name: str, width: int) -> str:
    """The name, cut in the middle if it is too wide, so that its end and its number survive."""
    if cell_len(name) <= width:
        return name
    stem, _ = stem_and_number(name)
    end = name[len(stem) :] or name[len(name) - max(0, width - 2) // 3 :]
    return fit(name, max(1, width - cell_len(end))) + end


def padded(line: Line, width: int) -> Line:
    """The line at exactly this width: padded, or cut with an ellipsis."""
    line = cut(line, width)
    return [*line, (" " * (width - width_of(line)), "")]


def side_by_side(left: list[Line], right: list[Line], width: int) -> list[Line]:
    """Two columns of lines joined into one, with the left column `width` wide."""
    pairs = zip_longest(left, right, fillvalue=Line())
    return [[*padded(one, width), *other] for one, other in pairs]


def cut(line: Line, width: int) -> Line:
    """The line, cut with an ellipsis if it is wider than this."""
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
    """One line with `left` at its start and `right` at its end. If room is short, `left` is cut."""
    left = cut(left, max(0, width - width_of(right) - 1))
    return [*left, (" " * (width - width_of(left) - width_of(right)), ""), *right]


def centred(line: Line, width: int) -> Line:
    return [(" " * ((width - width_of(line)) // 2), ""), *cut(line, width)]


def _with_punctuation_attached(line: Line) -> Line:
    """Move each comma or full stop into the span before, so that no line starts with one."""
    spans: Line = []
    for text, tone in line:
        rest = text.lstrip(",.;:") if spans else text
        if rest != text:
            spans[-1] = (spans[-1][0] + text.removesuffix(rest), spans[-1][1])
        spans.append((rest, tone))
    return spans


def wrap(line: Line, width: int, indent: int = 2) -> list[Line]:
    """Break a line into lines of that width. All but the first are indented."""
    if width_of(line) <= width or width <= indent + 2:
        return [line]
    lines: list[Line] = [[]]
    room = width
    for text, tone in _with_punctuation_attached(line):
        for piece in _unbreakable_pieces(text, width, indent):
            if cell_len(piece.rstrip()) > room:
                lines.append([(" " * indent, "")])
                room = width - indent
            room -= cell_len(piece)
            if lines[-1] and lines[-1][-1][1] == tone:
                piece = lines[-1].pop()[0] + piece
            lines[-1].append((piece, tone))
    return lines


def _unbreakable_pieces(text: str, width: int, indent: int) -> list[str]:
    """Split a span wherever a line may break: between words, or inside one that is too long."""
    # A short span, such as a name or “(11 → 2)”, reads badly in two halves. So does “+2 SL”.
    is_short = len(text) <= min(20, width // 3)
    pieces: list[str] = []
    for word in re.findall(r"\S.*|\s+" if is_short else r"\S+(?: SL\b)?\s*|\s+", text):
        surely_fits = len(word) < min(9, width - indent)
        pieces += [word] if surely_fits else chop_cells(word, width - indent)
    return pieces


def gauge_line(share: float, width: int) -> Line:
    """A gauge filled to that share. It is empty only at 0, and full only at 1."""
    if share >= 1:
        filled = width
    elif share <= 0:
        filled = 0
    else:
        filled = min(width - 1, max(1, round(share * width)))
    filled = max(0, filled)
    tone: Tone = "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
    return [("━" * filled, tone), ("╌" * (width - filled), "faint")]


def progress_line(share: float, width: int) -> Line:
    done = int(share * width)
    return [("━" * done, "accent"), ("╌" * (width - done), "faint")]


def bar_chart(bars: list[tuple[float, Tone]], bar_width: int, height: int) -> list[Line]:
    """Upright bars, each a share of the full height and a tone. A share above 0 always shows."""
    eighths = [(max(share > 0, round(share * height * 8)), tone) for share, tone in bars]
    return [
        [
            (" ▁▂▃▄▅▆▇█"[max(0, min(8, tall - row * 8))] * (bar_width - 1) + " ", tone)
            for tall, tone in eighths
        ]
        for row in reversed(range(height))
    ]


def big_letters(text: str, *, doubled: bool = False) -> list[str]:
    """The text in letters to be read from across a room: three rows high, or five if `doubled`.

    There are no rows if the text has a letter that cannot be drawn.
    """
    text = fold(text)
    if not text or not set(text) <= _BIG_LETTER_PIXELS.keys():
        return []
    letters = [_BIG_LETTER_PIXELS[char].split() for char in text]
    rows = [".".join(parts) for parts in zip(*letters, strict=True)]
    if doubled:
        return [row.replace("#", "██").replace(".", "  ") for row in rows]
    blank = "." * len(rows[0])
    return [
        "".join(_HALF_BLOCKS[upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip_longest(rows[::2], rows[1::2], fillvalue=blank)
    ]
