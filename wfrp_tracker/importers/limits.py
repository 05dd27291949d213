"""The limits on an import. What is over one is refused, or cut short with a warning."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from wfrp_tracker.model.refusal import MAX_NAME, Refusal
from wfrp_tracker.model.text import clean, in_quotes

MAX_PROFILES = 20_000
_BALANCED_BRACKETS = re.compile(r"(?:[^()]|\([^()]*\))*+")

Warn = Callable[[str], None]
Cuttable = TypeVar("Cuttable", str, int, list[Any])


def check_count(count: int, what: str) -> None:
    """Refuse a file that has too many profiles, spells or rows."""
    if count > MAX_PROFILES:
        raise Refusal(f"it has more than {MAX_PROFILES:,} {what}, which is the limit")


def cut_to(most: int, whole: Cuttable, what: str, warn: Warn) -> Cuttable:
    """Keep at most `most` of a number, a text or a list, and warn if `what` had more."""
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


def safe_name(text: str, warn: Warn, most: int = MAX_NAME) -> str:
    """Make a name fit to stand in a typed list: no separators, and no bracket left open."""
    name = text_cut_to(
        most, re.sub("[:;¶]", " ", text), f"the name {in_quotes(excerpt(text))}", warn
    )
    return name if _BALANCED_BRACKETS.fullmatch(name) else excerpt(re.sub("[()]", " ", name))


def excerpt(text: str, most: int = MAX_NAME) -> str:
    """The start of a text on one line, for a message or a title.

    It gives no warning, so text that is stored goes through `text_cut_to` instead.
    """
    return one_line(text[: most * 4])[:most].rstrip()
