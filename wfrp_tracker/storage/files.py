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
FileSignature = tuple[int, int, int, int] | None
# Each kind of file has its own. So far a later version has only added fields with defaults, and
# values that a field may take, so an older file needs no upgrade.
_VERSIONS = {
    "Profile": 4,
    "Party": 4,
    "Table": 3,
    "Settings": 2,
    "Definition": 2,
    "Spell": 2,
    "TypedResults": 2,
}
_TRIES, _SECONDS_BETWEEN_TRIES = 10, 0.02


class TooNew(Refusal):
    """A file that a later release wrote. It is sound, so nothing may replace it."""


def reason_for(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_bytes(path: Path, *, any_size: bool = False) -> bytes:
    """What the tracker has written itself, such as a save, may be of `any_size`."""
    most = MAX_FILE_MB * 1024 * 1024
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            if any_size and size:
                return file.read()
            # A pipe or a device has no size to ask for, so it is read only as far as the limit.
            content = file.read(size + 1 if size else most + 1) if size <= most else b""
    except OSError as error:
        raise Refusal(f"Cannot read {clean(str(path))}: {reason_for(error)}.") from None
    if max(size, len(content)) > most:
        raise Refusal(f"{clean(path.name)} is over the limit of {MAX_FILE_MB} MB.")
    return content


def read_input(name: str) -> bytes:
    """A file named on the command line; `-` is standard input."""
    if name != "-":
        return read_bytes(Path(name))
    most = MAX_FILE_MB * 1024 * 1024
    content = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
    if len(content) > most:
        raise Refusal(f"The input is over the limit of {MAX_FILE_MB} MB.")
    return content


def sync(descriptor: int) -> None:
    """Wait until it is on the disk itself. On macOS `fsync` stops at the drive's cache."""
    with suppress(ImportError, AttributeError, OSError):
        # Only macOS has this, and not on every file system.
        fcntl = import_module("fcntl")
        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        return
    os.fsync(descriptor)


def _patiently(move: Callable[[], object]) -> None:
    """Windows moves no file that another program has open, which is seldom for long."""
    for _ in range(_TRIES):
        with suppress(PermissionError):
            move()
            return
        time.sleep(_SECONDS_BETWEEN_TRIES)
    move()


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """The file is either as it was, or whole and new."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                sync(file.fileno())
        _patiently(lambda: draft.replace(path))
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise Refusal(f"Cannot write {clean(str(path))}: {reason_for(error)}.") from None
    if durable:
        sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """So that a new file's name survives a power cut. Windows cannot, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def signature_of(file: Path | int | None) -> FileSignature:
    """What nearly always changes when a file does. None if it is not there."""
    try:
        status = None if file is None else os.stat(file)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status and (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


def free_path(path: Path, taken: Container[Path] = ()) -> Path:
    """This path, or the first numbered one beside it that is not taken."""
    number, free = 1, path
    while free in taken or os.path.lexists(free):
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free


def move_to_trash(path: Path) -> Path:
    target = free_path(paths.trash() / path.name)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _patiently(lambda: shutil.move(path, target))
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
    """`replace` each file, and then do what comes `last`. If any of it fails, all are put back."""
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
    """It is moved and not written, as the disk may be full."""
    with suppress(OSError):
        if trashed:
            shutil.move(trashed, path)
        else:
            path.unlink()


def as_stored(value: Value) -> bytes:
    """As JSON that a person can read and edit."""
    fields = {"version": _VERSIONS[type(value).__name__], **value.stored_fields()}
    text = json.dumps(fields, default=Value.stored_fields, ensure_ascii=False, indent=2)
    return f"{text}\n".encode()


def load(path: Path, kind: type[T]) -> T:
    name = clean(path.name)
    try:
        fields = _json_in(read_bytes(path), name)
        version = fields.pop("version", 1) if isinstance(fields, dict) else 1
        if not isinstance(version, int) or version < 1:
            raise ValueError("its version is not a number from 1 up")
        if version > _VERSIONS[kind.__name__]:
            raise TooNew(f"{name} is from a newer wfrp-tracker: upgrade to read it.")
        value = adapter(kind).validate_python(fields)
    except ValueError as error:
        raise Refusal(f"{name} is broken ({first_fault(error)}).") from None
    return value


def _json_in(content: bytes, name: str) -> Any:
    """The tracker writes UTF-8. Anything else has been through a user's editor."""
    with suppress(ValueError):
        return from_json(content)
    try:
        return from_json(decode_text(content))
    except Refusal as refusal:
        raise Refusal(f"{name} is broken ({refusal}).") from None
