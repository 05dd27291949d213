"""The GM's app: it holds the open encounter, and hands keys to the screen in strict order."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import Any

from textual import events
from textual.screen import Screen

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.storage import paths, settings
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.library import Library
from wfrp_tracker.storage.save_format import Header
from wfrp_tracker.tracker import Tracker
from wfrp_tracker.ui.fight.screen import FightScreen
from wfrp_tracker.ui.ordered_keys import OrderedKeys
from wfrp_tracker.ui.shell import Shell


class TrackerApp(Shell):
    """With no tracker it opens on the welcome screen, which shows the `notice`."""

    TITLE = "wfrp-tracker"

    def __init__(self, tracker: Tracker | None, *, demo: bool = False, notice: str = "") -> None:
        super().__init__()
        self._welcome = notice if tracker is None else None
        self.fight = FightScreen(tracker or Tracker(Journal(None, Header("")), Library()), demo)
        self._opening: list[Any] = []
        self._putting_away = Lock()

    def get_default_screen(self) -> Screen[None]:
        return self.fight

    def on_mount(self) -> None:
        if untold := settings.recall().untold:
            settings.remember(untold="")
            self.fight.state.message = [(f"Last time: {untold}", "warn")]
            self.fight.redraw()
        if self._welcome is not None:
            from wfrp_tracker.ui.dialogs.welcome import Welcome

            self.show(Welcome(self._welcome or untold))
        else:
            self.note_what_is_open()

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
        self.fight.take_up(tracker, demo)
        self.note_what_is_open()
        if old.notice:
            self.fight.state.message = [(old.notice, "warn")]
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
                farewell = journal.moved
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

    async def on_event(self, event: events.Event) -> None:
        # Textual runs letters and bindings by different routes, which reorders fast typing.
        # So each key is dealt with here, whole, before the next is looked at.
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            while self._opening:
                await self._opening.pop()
            screen = self.screen
            if self._exit or (isinstance(screen, OrderedKeys) and await screen.press(event)):
                return
        await super().on_event(event)


def _temporary_folder() -> list[Path]:
    """With every disk full there is none."""
    try:
        return [Path(tempfile.gettempdir())]
    except OSError:
        return []
