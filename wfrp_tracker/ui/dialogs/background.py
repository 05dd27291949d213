"""A dialog that shows work as another thread does it."""

from collections.abc import Iterator
from threading import Thread
from typing import Generic, Protocol, TypeVar

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.ui.dialogs.dialog import Dialog

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Work(Protocol[T_co]):
    """Something slow that gives its result so far, again and again, until it is cancelled."""

    def __iter__(self) -> Iterator[T_co]: ...
    def cancel(self) -> None: ...


class BackgroundDialog(Dialog, Generic[T]):
    """A subclass calls `start`, and supplies `show_progress`. Closing it cancels the work."""

    _work: Work[T] | None = None

    def start(self, work: Work[T]) -> None:
        """Start that work, in the place of any other."""
        self.cancel()
        self._work = work
        Thread(target=self._relay, args=(work,), daemon=True).start()

    def cancel(self) -> None:
        if self._work:
            self._work.cancel()
        self._work = None

    def on_unmount(self) -> None:
        self.cancel()

    def show_progress(self, progress: T) -> None:
        raise NotImplementedError

    def _relay(self, work: Work[T]) -> None:
        try:
            for progress in work:
                self.call_later(self._show_unless_stale, work, progress)
        except Refusal as refusal:
            self.call_later(self._show_unless_stale, work, refusal)

    def _show_unless_stale(self, work: Work[T], result: T | Refusal) -> None:
        if work is not self._work:
            return
        if isinstance(result, Refusal):
            self.show_error(str(result))
        else:
            self.show_progress(result)
