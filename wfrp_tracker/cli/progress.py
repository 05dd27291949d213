"""Showing in a terminal how far a long command has got."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wfrp_tracker.model.text import percent

_SECONDS_BEFORE_SHOWN, _SECONDS_BETWEEN = 0.5, 0.1
_BAR_WIDTH = 30


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float], None]]:
    """Give a function to call with the share that is done. The bar is wiped at the end."""
    next_due, shown = time.monotonic() + _SECONDS_BEFORE_SHOWN, ""

    def show(share: float) -> None:
        nonlocal next_due, shown
        if time.monotonic() >= next_due and sys.stderr.isatty():
            bar = ("#" * round(share * _BAR_WIDTH)).ljust(_BAR_WIDTH, ".")
            shown = f"{doing} {bar} {percent(share):>4}  Ctrl+C cancels"
            next_due = time.monotonic() + _SECONDS_BETWEEN
            print(shown, end="\r", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
