"""The words that Tab could give."""

from collections.abc import Sequence

from rich.cells import cell_len

from wfrp_tracker.language.words import Completion
from wfrp_tracker.model.text import Line
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.layout import fit


def completion_rows(
    completions: Sequence[Completion], current: int, width: int, height: int
) -> list[Row]:
    """One a line with what it is, if they fit; else in columns."""
    words = max(cell_len(each.text) for each in completions) + 2
    abouts = max(cell_len(each.about) for each in completions)
    brief = min(abouts + 2, 20) if 0 < abouts <= 30 else 0
    cell = width if len(completions) <= height else min(width, words + brief)
    across = max(1, width // max(1, cell))
    page = max(1, across * height)
    first = max(0, current) // page * page
    lines: list[Line] = [[] for _ in range(max(1, min(height, len(completions))))]
    for index, each in enumerate(completions[first : first + page], first):
        line = lines[(index - first) % len(lines)]
        line.append((each.text, "cursor" if index == current else "strong"))
        about = each.about if cell > words else ""
        line.append((" " * (words - cell_len(each.text)) + fit(about, cell - words), "dim"))
    return [Row(line) for line in lines]
