"""The saved encounters: finding, listing, copying, renaming and deleting them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from wfrp_tracker.engine.notation.values import checked_name
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import MAX_NAME, Refusal
from wfrp_tracker.model.text import clean, in_quotes
from wfrp_tracker.storage import paths, settings
from wfrp_tracker.storage.files import is_file, move_to_trash, reason_for, write_atomically
from wfrp_tracker.storage.journal import Journal, read_save_file
from wfrp_tracker.storage.lock import Lock
from wfrp_tracker.storage.save_format import Damaged, Header, ParsedSave, line_for, read_save
from wfrp_tracker.storage.save_names import (
    SUFFIX,
    did_you_mean,
    free_title,
    name_for,
    path_for,
    path_for_new_title,
    path_for_title,
    save_files,
)


class ListedSave(NamedTuple):
    """One row of the list of saves."""

    path: Path
    # The name that opens this save and no other.
    name: str
    # When its file was last written.
    played: datetime
    # None if it cannot be opened, and then `fault` says why.
    encounter: Encounter | None
    fault: Refusal | None = None


def existing_path(name: str | None) -> Path:
    """The file of a save that must exist. With no name, the one last played on the screen."""
    name = settings.recall().last if name is None else name
    if not name:
        raise Refusal("Name an encounter: “wfrp-tracker list” shows them.")
    path = path_for(name)
    if not is_file(path):
        raise Refusal(f"There is no saved encounter {in_quotes(clean(name))}.{did_you_mean(name)}")
    return path


def listing() -> list[ListedSave]:
    """Every save, the latest played first."""
    found = []
    for path in save_files():
        with suppress(OSError):
            played = datetime.fromtimestamp(path.stat().st_mtime)
            try:
                save = read_save_file(path)
                name = name_for(path, save.header.title)
                found.append(ListedSave(path, name, played, save.history.encounter))
            except Refusal as fault:
                found.append(ListedSave(path, name_for(path, path.stem), played, None, fault))
    return sorted(found, key=lambda each: each.played, reverse=True)


def open_or_create(name: str, start: Header | None = None) -> Journal:
    """Open the save of that name, or begin a new one with the rules and options of `start`."""
    path = path_for(name)
    if not is_file(path):
        if name.endswith(SUFFIX) and not path.parent.is_dir():
            raise Refusal(f"There is no save at {clean(name)}, nor a folder for one.")
        title = checked_name(clean(path.stem if name.endswith(SUFFIX) else name))
        journal = Journal(path, (start or Header("")).but(title=title))
        if close := did_you_mean(title):
            journal.notice = f"{in_quotes(title)} is a new encounter.{close}"
        return journal
    with suppress(OSError), path.open("rb") as file:
        if read_save(file.readline(10_000), clean(path.name)).header.example:
            return _copy_of_example(read_save_file(path))
    journal = Journal.open(path)
    if path.parent == paths.saves() and name_for(path, title := journal.header.title) != title:
        journal.notice += (
            f" This is {clean(path.name)}. Another save is called {in_quotes(title)} too."
        )
    journal.notice = journal.notice.strip()
    return journal


def _copy_of_example(example: ParsedSave) -> Journal:
    title = free_title(example.header.title)
    header = example.header.but(title=title, example=False)
    journal = Journal(path_for_title(title), header, _lines_after_header(example))
    journal.history = example.history
    journal.notice = f"This is a copy of the example, to be saved as {in_quotes(title)}."
    return journal


def _lines_after_header(save: ParsedSave) -> bytes:
    """A save's lines but for the first, ending in a line end."""
    steps = save.intact.partition(b"\n")[2]
    return steps + b"\n" if steps and not steps.endswith(b"\n") else steps


def write_copy(header: Header, steps: bytes, title: str) -> Path:
    """Write a new save with these steps under a new title, and return its file."""
    path = path_for_new_title(title)
    write_atomically(path, line_for(header.but(title=checked_name(title), example=False)) + steps)
    return path


def copy(path: Path, title: str) -> Path:
    save = read_save_file(path)
    return write_copy(save.header, _lines_after_header(save), title)


def recover(path: Path) -> Path:
    """Copy a damaged save as far as it is whole."""
    try:
        read_save_file(path)
    except Damaged as damaged:
        good = read_save(damaged.good, clean(path.name))
        title = free_title(f"{good.header.title[: MAX_NAME - 10]} recovered")
        return write_copy(good.header, _lines_after_header(good), title)
    raise Refusal(f"{clean(path.name)} is not damaged.")


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Hold a save's lock for the block, so that no window has it open meanwhile."""
    lock = Lock(path)
    try:
        lock.take()
        yield
    except OSError as error:
        raise Refusal(f"Cannot change {clean(path.name)}: {reason_for(error)}.") from None
    finally:
        lock.release()


def rename(path: Path, title: str) -> Path:
    """Give a save a new title, and return its file. The time that it was last played is kept."""
    with _locked(path):
        save, played = read_save_file(path), path.stat()
        if path_for_title(title) == path:
            header = save.header.but(title=checked_name(title))
            write_atomically(path, line_for(header) + _lines_after_header(save))
        else:
            new = write_copy(save.header, _lines_after_header(save), title)
            path.unlink()
            path = new
        os.utime(path, (played.st_atime, played.st_mtime))
    return path


def delete(path: Path) -> Path:
    """Move a save to the trash, and return its path there."""
    with _locked(path):
        return move_to_trash(path)
