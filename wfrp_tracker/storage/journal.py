"""One open save. It is only ever appended to, and each line is on disk before the next is read."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from wfrp_tracker.model.refusal import MAX_NAME, Refusal
from wfrp_tracker.model.text import clean, in_quotes
from wfrp_tracker.storage import paths
from wfrp_tracker.storage.files import (
    free_path,
    read_bytes,
    reason_for,
    sync,
    sync_folder,
    write_atomically,
)
from wfrp_tracker.storage.lock import InUse, Lock
from wfrp_tracker.storage.save_format import (
    VERSION_MARK,
    Header,
    ParsedSave,
    empty_history,
    is_marked_as_current,
    line_for,
    read_save,
)
from wfrp_tracker.storage.save_names import free_title, path_for_title


def read_save_file(path: Path) -> ParsedSave:
    """Read a save without taking its lock, for those who only look."""
    return read_save(read_bytes(path, any_size=True), clean(path.name))


class Journal:
    """One open save: its history, and the file that its lines are appended to.

    It holds the whole save in memory, so that no harm to the file can lose a step. With no path, it
    is an encounter that is kept nowhere.
    """

    def __init__(self, path: Path | None, header: Header, steps: bytes = b"") -> None:
        self.path, self.header = path, header
        self.history = empty_history(header)
        # The latest thing to tell the GM.
        self.notice = ""
        # Why the last flush failed, if it did.
        self.failure = ""
        # Why and where play has had to go on in another file, if it has.
        self.moved = ""
        # Whether the file has been written. A new encounter has none until its first step.
        self.exists = False
        self._lock = Lock(path) if path else None
        self._content = bytearray(line_for(header) + steps)
        # How many bytes of the content the file should hold.
        self._written = 0
        # A last line that a crash cut short. It follows those bytes until the next write.
        self._torn = b""
        # Whether there is anything to write.
        self._dirty = False
        # Goes before the first line that is added to a save of an earlier format.
        self._version_mark = b""

    @classmethod
    def open(cls, path: Path) -> Self:
        """Lock a save and read it. One that is damaged, or open in another window, is refused."""
        journal = cls(path, Header(""))
        try:
            with suppress(OSError):
                journal._take_the_lock()
            content = read_bytes(path, any_size=True)
            save = read_save(content, clean(path.name))
        except Refusal:
            journal.close()
            raise
        journal.header, journal.history = save.header, save.history
        kept = b""
        if save.intact:
            # The file may start with a byte order mark, which `intact` leaves out.
            kept = content[: content.find(save.intact) + len(save.intact)]
        journal._written, journal._torn = len(kept), content[len(kept) :]
        journal._content = bytearray(kept or line_for(save.header))
        journal.exists = bool(content)
        if not journal._content.endswith(b"\n"):
            journal._content += b"\n"
        if kept and not is_marked_as_current(kept):
            journal._version_mark = VERSION_MARK
        if save.torn:
            journal.notice = "The last line of this save was cut short, and has been dropped."
        return journal

    @property
    def steps(self) -> bytes:
        """Every line after the header."""
        return bytes(self._content.partition(b"\n")[2])

    def record(self, line: bytes) -> None:
        """Add a line, for the next flush to write."""
        self._content += self._version_mark + line
        self._version_mark, self._dirty = b"", True

    def flush(self, *, even_if_empty: bool = False) -> bool:
        """See that the file holds every step, and say whether it does.

        If it fails, the steps are kept for the next try.
        """
        self._dirty |= even_if_empty and not self.exists
        if self.path and (self._dirty or self.exists):
            try:
                self._save(self.path)
                self.failure, self._dirty = "", False
            except OSError as error:
                self.failure = reason_for(error)
            except Refusal as refusal:
                self.failure = str(refusal).rstrip(".")
        return not self.failure

    def rescue(self, *folders: Path) -> bool:
        """Flush, or else go on in a new save, and say whether the fight is now on disk.

        The new save goes among the others, or else in the first of `folders` that takes it.
        """
        if self.flush():
            return True
        for folder in (paths.saves(), *folders):
            with suppress(Refusal):
                self._move_to_a_new_save(
                    f"{self._file_name} could not be written ({self.failure}).", folder
                )
                return True
        return False

    def go_on_in(self, path: Path, title: str) -> None:
        """Write the whole fight to a new file and use that, leaving the old file as it is."""
        header, lock = self.header.but(title=title), Lock(path)
        content = line_for(header) + self.steps
        write_atomically(path, content)
        with suppress(OSError, InUse):
            lock.take()
        self.close()
        self.path, self.header, self._lock = path, header, lock
        self._content, self._written, self._torn = bytearray(content), len(content), b""
        self.exists, self.failure, self._dirty = True, "", False

    def close(self) -> None:
        """Release the lock. Whatever has not been flushed is dropped."""
        if self._lock:
            self._lock.release()

    @property
    def _file_name(self) -> str:
        return clean(self.path.name) if self.path else ""

    def _take_the_lock(self) -> None:
        if self.path and self._lock:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.take()

    def _save(self, path: Path) -> None:
        """Bring the file up to date, even if it has been deleted. If it is another's now, move."""
        # Sizes and times can stay the same when a sync tool swaps a file, so read it.
        try:
            with path.open("rb") as file:
                found = file.read(len(self._content) + len(self._torn) + 1)
        except FileNotFoundError:
            found = b""
        if found and not self._is_own(found):
            why = f"Another program has changed {self._file_name}, and its version is kept."
            self._move_to_a_new_save(why, paths.saves())
        elif self._dirty or not found:
            if self._written and not found:
                # The lock's file may have gone with it.
                self.close()
                self._written, self._dirty = 0, True
                self.notice = f"{self._file_name} had been deleted, so it is written again."
            try:
                self._take_the_lock()
            except InUse:
                self._move_to_a_new_save(
                    f"{self._file_name} is open in another window.", paths.saves()
                )
            else:
                self._append(path, len(found))

    def _is_own(self, found: bytes) -> bool:
        """Whether the file holds only what this journal read or wrote.

        A write that failed may have left a part of itself behind.
        """
        if found[self._written :] == self._torn and len(found) >= self._written:
            return self._content.startswith(memoryview(found)[: self._written])
        return len(found) >= self._written and self._content.startswith(found)

    def _move_to_a_new_save(self, why: str, folder: Path) -> None:
        """Go on in a save called “TITLE rescued” in that folder, and tell the GM why."""
        title = free_title(f"{self.header.title[: MAX_NAME - 15]} rescued")
        path = free_path(folder / path_for_title(title).name)
        self.go_on_in(path, title)
        self.notice = self.moved = f"{why} This fight is now saved as {in_quotes(title)}, in {path}"

    def _append(self, path: Path, size: int) -> None:
        """Write what the file lacks, first cutting off any torn line. `size` is the file's size."""
        with path.open("ab", buffering=0) as file:
            try:
                if size != self._written:
                    file.truncate(self._written)
                rest = bytes(self._content[self._written :])
                while rest:
                    rest = rest[file.write(rest) :]
                sync(file.fileno())
            except OSError:
                with suppress(OSError):
                    file.truncate(self._written)
                raise
        if not self._written:
            sync_folder(path.parent)
        self._written, self._torn, self.exists = len(self._content), b"", True
