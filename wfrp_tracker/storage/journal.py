"""One open save. It is only ever appended to, and each line is on disk before the next is read."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import clean
from wfrp_tracker.storage.files import read_bytes, reason, sync_folder
from wfrp_tracker.storage.save_format import Header, Reading, history_for, line_for, read_save

if TYPE_CHECKING:
    from filelock import BaseFileLock

MAX_SAVE_MB = 200


def read_file(path: Path) -> Reading:
    """Without a lock, for those who only look."""
    return read_save(read_bytes(path, MAX_SAVE_MB), clean(path.name))


class InUse(Refusal):
    """Another window has the save open."""


class Lock:
    """Keeps a second window out of a save. Where no lock can be made, nothing can be written."""

    def __init__(self, path: Path) -> None:
        self._name = clean(path.name)
        real = Path(os.path.realpath(path))
        self._path = real.with_name(f".{real.name}.lock")
        self._held: BaseFileLock | None = None

    def take(self) -> None:
        from filelock import FileLock, Timeout  # An encounter with no file yet has no need of it.

        try:
            if self._held is None:
                lock = FileLock(self._path, thread_local=False)
                lock.acquire(blocking=False)
                self._held = lock
        except Timeout:
            raise InUse(f"{self._name} is open in another window: close it there first.") from None

    def release(self) -> None:
        if self._held:
            self._held.release()
            self._held = None


class Journal:
    """With no path, an encounter that is kept nowhere. `failure` says why it is not saved."""

    def __init__(self, path: Path | None, header: Header, steps: bytes = b"") -> None:
        self.path, self.header = path, header
        self.history = history_for(header)
        self.notice = self.failure = ""
        self._lock = Lock(path) if path else None
        self._content = bytearray(line_for(header) + steps)
        # How much of the content is on disk, and how long the file was when last seen.
        self._written = self._file_size = 0
        self._dirty = False
        self._copied = 0

    @classmethod
    def open(cls, path: Path) -> Self:
        journal = cls(path, Header(""))
        try:
            with suppress(OSError):
                journal.claim()
            content = read_bytes(path, MAX_SAVE_MB)
            reading = read_save(content, clean(path.name))
        except Refusal:
            journal.close()
            raise
        journal.header, journal.history = reading.header, reading.history
        kept = content[: content.find(reading.whole) + len(reading.whole)] if reading.whole else b""
        journal._written, journal._file_size = len(kept), len(content)
        journal._content = bytearray(kept or line_for(reading.header))
        if not journal._content.endswith(b"\n"):
            journal._content += b"\n"
        if reading.torn:
            journal.notice = "The last line of this save was cut short, and has been dropped."
        return journal

    @property
    def exists(self) -> bool:
        return self._file_size > 0

    @property
    def steps(self) -> bytes:
        """Every line after the header."""
        return bytes(self._content.partition(b"\n")[2])

    @property
    def safe_elsewhere(self) -> bool:
        """Whether a copy holds every step, so that leaving loses nothing."""
        return self._copied == len(self._content)

    def rescued(self) -> None:
        self._copied = len(self._content)

    def claim(self) -> None:
        if self.path and self._lock:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.take()

    def record(self, entry: Step | Literal["undo", "redo"]) -> None:
        self._content += line_for(entry)
        self._dirty = True

    def flush(self, *, even_if_empty: bool = False) -> bool:
        """Write all that is not yet on disk. If that fails it is kept, for the next try."""
        if self.path and (self._dirty or (even_if_empty and not self.exists)):
            try:
                self.claim()
                self._append(self.path)
                self.failure, self._dirty = "", False
            except OSError as error:
                self.failure = reason(error)
            except Refusal as refusal:
                self.failure = str(refusal)
        return not self.failure

    def _append(self, path: Path) -> None:
        with path.open("ab", buffering=0) as file:
            size = os.fstat(file.fileno()).st_size
            if size == 0:
                # New, or deleted under us: either way, all of it is written.
                self._written = 0
            elif size != self._file_size:
                raise Refusal("another program has changed the file; “copy NAME” saves this one")
            try:
                if size != self._written:
                    file.truncate(self._written)
                rest = bytes(self._content[self._written :])
                while rest:
                    rest = rest[file.write(rest) :]
                os.fsync(file.fileno())
            except OSError:
                with suppress(OSError):
                    file.truncate(self._written)
                raise
            finally:
                self._file_size = os.fstat(file.fileno()).st_size
        if not self._written:
            sync_folder(path.parent)
        self._written = len(self._content)

    def close(self) -> None:
        """Whatever has not been flushed is dropped."""
        if self._lock:
            self._lock.release()
