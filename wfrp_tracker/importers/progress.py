"""How an import says how far it has got."""

from collections.abc import Callable

Progress = Callable[[float], object]
"""Told the share of the work that is done, from 0 to 1. It may raise, to stop the work."""


def no_progress(_: float) -> None:
    """The `Progress` of work that nobody is watching."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one part of the work, which runs from `start` to `end` of the whole."""
    return lambda done: progress(start + (end - start) * done)
