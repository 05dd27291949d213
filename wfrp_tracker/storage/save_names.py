"""From an encounter's name to its file, and back."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from wfrp_tracker.engine.notation.values import checked_name
from wfrp_tracker.model.refusal import MAX_NAME, Refusal
from wfrp_tracker.model.text import clean, close_matches, fold, in_quotes, listed
from wfrp_tracker.storage import paths
from wfrp_tracker.storage.files import is_file
from wfrp_tracker.storage.save_format import read_save

SUFFIX = ".jsonl"


def path_for_title(title: str) -> Path:
    """The file in which a new encounter of that title would be saved."""
    return paths.saves() / (paths.file_stem(checked_name(clean(title))) + SUFFIX)


def path_for(name: str) -> Path:
    """The save that a name stands for: a title, a file among the saves, or a path.

    If there is no such save, it is the file that a new one of that name would have.
    """
    if name.endswith(SUFFIX):
        beside = paths.saves() / name
        return beside if is_file(beside) and not is_file(Path(name)) else Path(name).absolute()
    if ("/" in name or os.sep in name) and is_file(Path(name)):
        return Path(name).absolute()
    path = path_for_title(name)
    if is_file(path):
        return path
    # Its file may have been renamed, brought from elsewhere, or copied by a sync tool.
    found = [each for each, title in titles().items() if path_for_title(title) == path]
    found += [each for each in save_files() if each.stem == name]
    found += [each for each in save_files() if fold(each.stem) == fold(name)]
    return found[0] if found else path


def name_for(path: Path, title: str) -> str:
    """The name that opens this save and no other: its title, unless another answers to that."""
    for name in (title, path.stem):
        with suppress(Refusal):
            if path_for(name) == path:
                return clean(name)
    return clean(path.name)


def save_files() -> list[Path]:
    try:
        return sorted(path for path in paths.saves().glob(f"*{SUFFIX}") if is_file(path))
    except OSError:
        return []


def titles() -> dict[Path, str]:
    """The title of each save whose header can be read, by its file."""
    found = {}
    for path in save_files():
        with suppress(OSError, Refusal), path.open("rb") as file:
            found[path] = checked_name(read_save(file.readline(10_000), path.name).header.title)
    return found


def did_you_mean(name: str) -> str:
    """A sentence to add to a message, with any titles that are like the name."""
    close = close_matches(name, titles().values())
    return f" Did you mean {listed(map(in_quotes, close), 'or')}?" if close else ""


def _is_taken(title: str) -> bool:
    return os.path.lexists(path_for_title(title)) or is_file(path_for(title))


def free_title(title: str) -> str:
    """The title itself if no save has it, or else with the first number that makes it free."""
    stem = title[: MAX_NAME - 5]
    numbered = (title if n == 1 else f"{stem} {n}" for n in count(1))
    return next(each for each in numbered if not _is_taken(each))


def path_for_new_title(title: str) -> Path:
    """The file for a new encounter. A title that a save already has is refused."""
    if _is_taken(title):
        raise Refusal(f"There is already an encounter called {in_quotes(title)}.")
    return path_for_title(title)
