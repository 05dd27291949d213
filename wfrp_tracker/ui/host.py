"""What the dialogs know of the GM's app: the open encounter, and how to show or leave things."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Protocol

from textual import events
from textual.screen import Screen

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.session.tracker import Preview, Tracker
from wfrp_tracker.storage import paths, settings
from wfrp_tracker.ui import between_fights
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.shell import Shell

if TYPE_CHECKING:
    from wfrp_tracker.web.child import Child


class Fight(Protocol):
    """The fight screen, as seen from outside."""

    state: FightState

    @property
    def tracker(self) -> Tracker: ...
    def take_up(self, tracker: Tracker, demo: bool) -> None: ...
    async def press(self, event: events.Key | events.Paste) -> bool: ...
    def send(self, line: str, *, echo: bool = True) -> None: ...
    def preview_of(self, line: str) -> Preview: ...
    def stepped(self, moment: tuple[object, ...]) -> None: ...
    def follow_the_save(self) -> None: ...
    def redraw(self) -> None: ...


class Host(Shell):
    fight: Fight

    def __init__(self) -> None:
        super().__init__()
        self._opening: list[Any] = []
        self._putting_away = Lock()
        self.web: Child | None = None

    def show(self, dialog: Screen[None]) -> None:
        self._opening.append(self.push_screen(dialog))

    def close_dialogs(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def finish(self, message: str, remarks: Sequence[str] = ()) -> None:
        """Close every dialog, and say what came of them."""
        self.close_dialogs()
        self.fight.state.message = [(message, "good")]
        self.fight.state.message += [(f" {each}", "warn") for each in remarks[:5]]
        self.fight.redraw()

    def play(self, tracker: Tracker, *, demo: bool = False) -> None:
        """Leave the open encounter for this one."""
        old = self.fight.tracker.journal
        old.notice = ""
        if not old.rescue():
            tracker.journal.close()
            raise Refusal(f"This fight is NOT SAVED ({old.failure}): it must stay open.")
        old.close()
        self.close_dialogs()
        left = f"{old.notice} {between_fights.unsaved(self.fight.state)}".strip()
        self.fight.take_up(tracker, demo)
        self.note_what_is_open()
        if left:
            self.fight.state.message[:0] = [(f"{left} ", "warn")]
            self.fight.redraw()

    def put_away(self) -> str:
        journal = self.fight.tracker.journal
        # The watchdog may come here too, on its own thread.
        with self._putting_away:
            path = journal.path
            saved = journal.flush() or journal.rescue(paths.home(), *_temporary_folder())
            journal.close()
            if not saved:
                farewell = f"The latest steps of {journal.path} were NOT SAVED: {journal.failure}."
            elif self.crash and journal.exists and not journal.moved:
                farewell = f"The fight is saved, in {journal.path}."
            else:
                farewell = journal.moved or between_fights.unsaved(self.fight.state)
            self.note_what_is_open()
            if not saved or journal.path != path:
                settings.remember(untold=farewell)
            return farewell

    def note_what_is_open(self) -> None:
        """So that the next run resumes it, and the players' screen follows."""
        journal = self.fight.tracker.journal
        if journal.exists:
            last = {} if self.fight.state.demo else {"last": str(journal.path)}
            settings.remember(showing=str(journal.path), **last)


def _temporary_folder() -> list[Path]:
    """With every disk full there is none."""
    try:
        return [Path(tempfile.gettempdir())]
    except OSError:
        return []
