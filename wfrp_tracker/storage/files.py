"""Reading and writing whole files, safely."""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Container, Sequence
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from pydantic_core import from_json

from wfrp_tracker.model.decoding import decode_text
from wfrp_tracker.model.refusal import MAX_FILE_MB, Refusal
from wfrp_tracker.model.text import clean
from wfrp_tracker.model.value import Value, adapter, first_fault
from wfrp_tracker.storage import paths

T = TypeVar("T")
# A file's times, size and inode. None for a file that is not there.
FileSignature = tuple[int, int, int, int] | None
# The version of each kind of file, by its class. So far a later version has only added fields with
# defaults, and values that a field may take, so an older file needs no upgrade.
_VERSIONS = {
    "Profile": 4,
    "Party": 4,
    "Table": 3,
    "Settings": 2,
    "Definition": 2,
    "Spell": 2,
    "TypedResults": 2,
    "PlayerKeys": 1,
}
_MAX_BYTES = MAX_FILE_MB * 1024 * 1024
_TRIES, _SECONDS_BETWEEN_TRIES = 10, 0.02


class TooNew(Refusal):
    """A file that a later release wrote. It is sound, so nothing may replace it."""


def reason_for(error: OSError) -> str:
    """The system's words for an error, to go inside a sentence."""
    return (error.strerror or str(error)).lower()


def read_bytes(path: Path, *, any_size: bool = False) -> bytes:
    """A file's content. One over the limit is refused, unless it may be `any_size`, like a save."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            if any_size and size:
                return file.read()
            # A pipe or a device has no size to ask for, so it is read only as far as the limit.
            wanted = (size or _MAX_BYTES) + 1
            content = file.read(wanted) if size <= _MAX_BYTES else b""
    except OSError as error:
        raise Refusal(f"Cannot read {clean(str(path))}: {reason_for(error)}.") from None
    if max(size, len(content)) > _MAX_BYTES:
        raise Refusal(f"{clean(path.name)} is over the limit of {MAX_FILE_MB} MB.")
    return content


def starts_with(path: Path, signature: bytes) -> bool:
    """Whether a file starts with those bytes. One that cannot be read does not."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(len(signature)) == signature
    return False


def read_input(name: str) -> bytes:
    """The content of a file named on the command line, where `-` is standard input."""
    if name != "-":
        return read_bytes(Path(name))
    content = sys.stdin.buffer.read(_MAX_BYTES + 1) if sys.stdin else b""
    if len(content) > _MAX_BYTES:
        raise Refusal(f"The input is over the limit of {MAX_FILE_MB} MB.")
    return content


def sync(descriptor: int) -> None:
    """Wait until an open file is on the disk. On macOS `fsync` stops at the drive's cache."""
    with suppress(ImportError, AttributeError, OSError):
        # Only macOS has this, and not on every file system.
        fcntl = import_module("fcntl")
        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        return
    os.fsync(descriptor)


def _move_with_retries(move: Callable[[], object]) -> None:
    """Keep trying a move: Windows refuses while another program has the file open."""
    for _ in range(_TRIES):
        with suppress(PermissionError):
            move()
            return
        time.sleep(_SECONDS_BETWEEN_TRIES)
    move()


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Write a file so that a crash leaves it either as it was, or whole and new.

    If `durable`, wait until it would survive a power cut.
    """
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                sync(file.fileno())
        _move_with_retries(lambda: draft.replace(path))
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise Refusal(f"Cannot write {clean(str(path))}: {reason_for(error)}.") from None
    if durable:
        sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make a new file's name survive a power cut. Windows cannot, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def signature_of(file: Path | int | None) -> FileSignature:
    """A cheap sign of a file's state, which nearly always changes when the file does."""
    try:
        status = None if file is None else os.stat(file)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status and (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


def is_file(path: Path) -> bool:
    """Whether there is a file at the path. An impossible or forbidden path has none."""
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


def free_path(path: Path, taken: Container[Path] = ()) -> Path:
    """The path itself if it is free, or else the first free one with `-2`, `-3`… on its stem."""
    number, free = 1, path
    while free in taken or os.path.lexists(free):
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free


def move_to_trash(path: Path) -> Path:
    """Move a file to the tracker's own trash folder, and return its path there."""
    target = free_path(paths.trash() / path.name)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _move_with_retries(lambda: shutil.move(path, target))
    except OSError as error:
        raise Refusal(
            f"Cannot move {clean(path.name)} to the trash: {reason_for(error)}."
        ) from None
    return target


def replace(path: Path, content: bytes | None) -> None:
    """Write a file, or with no content remove it. Whatever else was there goes to the trash."""
    replace_all([(path, content)])


def replace_all(
    contents: Sequence[tuple[Path, bytes | None]], last: Callable[[], None] | None = None
) -> None:
    """`replace` each file, and then call `last`. If any of that fails, put every file back."""
    with ExitStack() as on_failure:
        for path, content in contents:
            old = read_bytes(path, any_size=True) if is_file(path) else None
            if old == content:
                continue
            trashed = None
            if content is None:
                trashed = move_to_trash(path)
            elif old is not None:
                write_atomically(trashed := free_path(paths.trash() / path.name), old)
            on_failure.callback(_put_back, path, trashed)
            if content is not None:
                write_atomically(path, content, durable=len(contents) == 1)
        if last:
            last()
        on_failure.pop_all()


def _put_back(path: Path, trashed: Path | None) -> None:
    """Undo a replacement. The old file is moved and not written, as the disk may be full."""
    with suppress(OSError):
        if trashed:
            shutil.move(trashed, path)
        else:
            path.unlink()


def as_stored(value: Value) -> bytes:
    """The content of a value's file: JSON with a version, which a person can read and edit."""
    fields = {"version": _VERSIONS[type(value).__name__], **value.stored_fields()}
    text = json.dumps(fields, default=Value.stored_fields, ensure_ascii=False, indent=2)
    return f"{text}\n".encode()


def load(path: Path, kind: type[T]) -> T:
    """Read a file that `as_stored` wrote. One that is missing, broken or too new is refused."""
    name = clean(path.name)
    try:
        fields = _parse_json(read_bytes(path), name)
        version = fields.pop("version", 1) if isinstance(fields, dict) else 1
        if not isinstance(version, int) or version < 1:
            raise ValueError("its version is not a number from 1 up")
        if version > _VERSIONS[kind.__name__]:
            raise TooNew(f"{name} is from a newer wfrp-tracker: upgrade to read it.")
        value = adapter(kind).validate_python(fields)
    except ValueError as error:
        raise Refusal(f"{name} is broken ({first_fault(error)}).") from None
    return value


def _parse_json(content: bytes, name: str) -> Any:
    """Parse JSON in any encoding: the tracker writes UTF-8, but a user's editor may not."""
    with suppress(ValueError):
        return from_json(content)
    try:
        return from_json(decode_text(content))
    except Refusal as refusal:
        raise Refusal(f"{name} is broken ({refusal}).") from None
