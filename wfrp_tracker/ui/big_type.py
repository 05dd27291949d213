"""Letters three rows high, to be read from across a room."""

from wfrp_tracker.model.text import fold

# Five rows of pixels a letter, top first. Two rows share one cell, by half blocks.
_PIXELS = {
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
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def big(text: str, *, doubled: bool = False) -> list[str]:
    """Three rows, or five if `doubled`. None if the text has a letter that is not drawn here."""
    if not set(fold(text)) <= _PIXELS.keys():
        return []
    letters = [_PIXELS[char].split() for char in fold(text)]
    rows = [".".join(parts) for parts in zip(*letters, strict=True)]
    if doubled:
        return [row.replace("#", "██").replace(".", "  ") for row in rows]
    pairs = zip(rows[::2], [*rows[1::2], "." * len(rows[0])], strict=True) if rows else ()
    return ["".join(_HALVES[a + b] for a, b in zip(top, low, strict=True)) for top, low in pairs]
