"""The GM's app: it holds the open encounter, and hands keys to the screen in strict order."""

from collections.abc import Sequence
from typing import Any

from textual import events
from textual.screen import Screen

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.storage import settings
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.library import Library
from wfrp_tracker.storage.save_format import Header
from wfrp_tracker.tracker import Tracker
from wfrp_tracker.ui.fight.screen import FightScreen
from wfrp_tracker.ui.keyed import Keyed
from wfrp_tracker.ui.shell import Shell


class TrackerApp(Shell):
    """With no tracker it opens on the welcome screen, which shows the `notice`."""

    TITLE = "wfrp-tracker"

    def __init__(self, tracker: Tracker | None, *, demo: bool = False, notice: str = "") -> None:
        super().__init__()
        self._welcome = notice if tracker is None else None
        self.fight = FightScreen(tracker or Tracker(Journal(None, Header("")), Library()), demo)
        self._opening: list[Any] = []

    def get_default_screen(self) -> Screen[None]:
        return self.fight

    def on_mount(self) -> None:
        if self._welcome is not None:
            from wfrp_tracker.ui.dialogs.welcome import Welcome

            self.show(Welcome(self._welcome))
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
        if not (old.flush() or old.safe_elsewhere):
            tracker.journal.close()
            raise Refusal(f"This fight is NOT SAVED ({old.failure}): “copy NAME” it first.")
        old.close()
        self.close_dialogs()
        self.fight.take_up(tracker, demo)
        self.note_what_is_open()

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
            if self._exit or (isinstance(screen, Keyed) and await screen.press(event)):
                return
        await super().on_event(event)
