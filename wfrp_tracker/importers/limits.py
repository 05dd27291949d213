"""The one place where an import cuts something short, which it always says in a warning."""

from collections.abc import Callable
from typing import Any, TypeVar

from wfrp_tracker.model.refusal import MAX_NAME
from wfrp_tracker.model.text import clean

Warn = Callable[[str], None]
Cuttable = TypeVar("Cuttable", str, int, list[Any])


def cut_to(most: int, whole: Cuttable, what: str, warn: Warn) -> Cuttable:
    """Keep at most that much of a number, a text or a list, and warn if `what` had more."""
    if isinstance(whole, int):
        size, kept, unit = whole, min(whole, most), ""
    else:
        size, kept = len(whole), whole[:most]
        unit = " characters" if isinstance(whole, str) else " entries"
    if size > most:
        warn(f"{what} is cut short, from {size:,} to {most:,}{unit}.")
    return kept


def one_line(text: str) -> str:
    """The whole text with single spaces, and no control characters."""
    return " ".join(clean(text).split())


def text_cut_to(most: int, text: str, what: str, warn: Warn) -> str:
    """The text on one line, cut short with a warning if it is longer than `most`."""
    return cut_to(most, one_line(text), what, warn).rstrip()


def tidy(text: str, most: int = MAX_NAME) -> str:
    """The start of a text, to show in a message or a title. What is stored goes by `cut_to`."""
    return one_line(text[: most * 4])[:most].rstrip()
