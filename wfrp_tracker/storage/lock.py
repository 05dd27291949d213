"""Keeping a second window out of a save."""

import errno
import os
from pathlib import Path
from typing import TYPE_CHECKING

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import clean

if TYPE_CHECKING:
    from filelock import BaseFileLock

_NO_LOCKS_HERE = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.ENOTSUP)


class InUse(Refusal):
    """Another window has the save open."""


class Lock:
    """The lock on one save, held through a hidden file beside it.

    Where the file system has no locks, play goes on without: a journal notices other writers.
    """

    def __init__(self, path: Path) -> None:
        self._name = clean(path.name)
        real = Path(os.path.realpath(path))
        self._path = real.with_name(f".{real.name}.lock")
        self._lock: BaseFileLock | None = None

    def take(self) -> None:
        """Take the lock without waiting, or raise `InUse`."""
        from filelock import FileLock, Timeout  # An encounter with no file yet has no need of it.

        if self._lock:
            return
        # A marker file in place of a lock would outlive a kill, and shut the GM out.
        lock = FileLock(self._path, thread_local=False, fallback_to_soft=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise InUse(f"{self._name} is open in another window: close it there first.") from None
        except NotImplementedError:
            pass
        except OSError as error:
            if error.errno not in _NO_LOCKS_HERE:
                raise
        self._lock = lock

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None
