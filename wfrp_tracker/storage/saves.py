"""The saved encounters: finding, listing, copying, renaming and deleting them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from wfrp_tracker.language.vocabulary import near
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import MAX_NAME, Refusal
from wfrp_tracker.model.text import clean, listed, quoted
from wfrp_tracker.rules.fields import checked_name
from wfrp_tracker.storage import paths, settings
from wfrp_tracker.storage.files import move_to_trash, reason, write_atomically
from wfrp_tracker.storage.journal import Journal, Lock, read_file
from wfrp_tracker.storage.save_format import Damaged, Header, Reading, line_for, read_save

SUFFIX = ".jsonl"


class Listing(NamedTuple):
    """`fault` says why a save cannot be opened; then it has no encounter."""

    path: Path
    title: str
    played: datetime
    encounter: Encounter | None
    fault: Refusal | None = None


def path_for_title(title: str) -> Path:
    return paths.saves() / (paths.file_stem(checked_name(clean(title))) + SUFFIX)


def path_for(name: str) -> Path:
    """A NAME is a title, or the path of a save."""
    if name.endswith(SUFFIX):
        beside = paths.saves() / name
        return beside if is_file(beside) and not is_file(Path(name)) else Path(name).absolute()
    if ("/" in name or os.sep in name) and is_file(Path(name)):
        return Path(name).absolute()
    path = path_for_title(name)
    if not is_file(path):
        # Its file may have been renamed, or brought from elsewhere.
        return next((p for p, title in _titles().items() if path_for_title(title) == path), path)
    return path


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


def _files() -> list[Path]:
    try:
        return [path for path in paths.saves().glob(f"*{SUFFIX}") if is_file(path)]
    except OSError:
        return []


def _titles() -> dict[Path, str]:
    found = {}
    for path in _files():
        with suppress(OSError, Refusal), path.open("rb") as file:
            found[path] = checked_name(read_save(file.readline(10_000), path.name).header.title)
    return found


def near_matches(name: str) -> str:
    close = near(name, _titles().values())
    return f" Did you mean {listed(map(quoted, close), 'or')}?" if close else ""


def existing(name: str | None) -> Path:
    """With no name, the encounter last played on the screen."""
    name = settings.recall().last if name is None else name
    if not name:
        raise Refusal("Name an encounter: “wfrp-tracker list” shows them.")
    path = path_for(name)
    if not is_file(path):
        raise Refusal(f"There is no saved encounter {quoted(clean(name))}.{near_matches(name)}")
    return path


def listing() -> list[Listing]:
    """The latest played first."""
    found = []
    for path in _files():
        with suppress(OSError):
            played = datetime.fromtimestamp(path.stat().st_mtime)
            try:
                reading = read_file(path)
                found.append(Listing(path, reading.header.title, played, reading.history.encounter))
            except Refusal as fault:
                found.append(Listing(path, clean(path.stem), played, None, fault))
    return sorted(found, key=lambda each: each.played, reverse=True)


def free_title(title: str) -> str:
    """This title, or it with the first number that no save has."""
    stem = title[: MAX_NAME - 5]
    titles = (title if n == 1 else f"{stem} {n}" for n in count(1))
    return next(each for each in titles if not is_file(path_for_title(each)))


def open_or_create(name: str, start: Header | None = None) -> Journal:
    """An unknown name starts a new encounter, with the rules and options of `start`."""
    path = path_for(name)
    if not is_file(path):
        if name.endswith(SUFFIX) and not path.parent.is_dir():
            raise Refusal(f"There is no save at {clean(name)}, nor a folder for one.")
        title = checked_name(clean(path.stem if name.endswith(SUFFIX) else name))
        journal = Journal(path, (start or Header("")).but(title=title))
        if close := near_matches(title):
            journal.notice = f"{quoted(title)} is a new encounter.{close}"
        return journal
    with suppress(OSError), path.open("rb") as file:
        if read_save(file.readline(10_000), clean(path.name)).header.example:
            return _copy_of_example(read_file(path))
    return Journal.open(path)


def _copy_of_example(example: Reading) -> Journal:
    title = free_title(example.header.title)
    header = example.header.but(title=title, example=False)
    journal = Journal(path_for_title(title), header, _steps(example))
    journal.history = example.history
    journal.notice = f"This is a copy of the example, to be saved as {quoted(title)}."
    return journal


def _steps(reading: Reading) -> bytes:
    steps = reading.whole.partition(b"\n")[2]
    return steps + b"\n" * (steps[-1:] not in (b"", b"\n"))


def untaken(title: str) -> Path:
    path = path_for_title(title)
    if is_file(path) or path in map(path_for_title, _titles().values()):
        raise Refusal(f"There is already an encounter called {quoted(title)}.")
    return path


def write_copy(header: Header, steps: bytes, title: str) -> Path:
    path = untaken(title)
    write_atomically(path, line_for(header.but(title=checked_name(title), example=False)) + steps)
    return path


def copy(path: Path, title: str) -> Path:
    reading = read_file(path)
    return write_copy(reading.header, _steps(reading), title)


def recover(path: Path) -> Path:
    """Copy a damaged save as far as it is whole."""
    try:
        read_file(path)
    except Damaged as damaged:
        good = read_save(damaged.good, clean(path.name))
        title = free_title(f"{good.header.title[: MAX_NAME - 10]} recovered")
        return write_copy(good.header, _steps(good), title)
    raise Refusal(f"{clean(path.name)} is not damaged.")


@contextmanager
def _alone_with(path: Path) -> Iterator[None]:
    lock = Lock(path)
    try:
        lock.take()
        yield
    except OSError as error:
        raise Refusal(f"Cannot change {clean(path.name)}: {reason(error)}.") from None
    finally:
        lock.release()


def rename(path: Path, title: str) -> Path:
    with _alone_with(path):
        reading, played = read_file(path), path.stat()
        if path_for_title(title) == path:
            header = reading.header.but(title=checked_name(title))
            write_atomically(path, line_for(header) + _steps(reading))
        else:
            new = write_copy(reading.header, _steps(reading), title)
            path.unlink()
            path = new
        os.utime(path, (played.st_atime, played.st_mtime))
    return path


def delete(path: Path) -> Path:
    with _alone_with(path):
        return move_to_trash(path)
