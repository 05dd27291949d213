"""The GM's app: it holds the open encounter, and hands keys to the screen in strict order."""

from textual import events
from textual.screen import Screen

from wfrp_tracker.session.library import Library
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import settings
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.save_format import Header
from wfrp_tracker.ui.fight.screen import FightScreen
from wfrp_tracker.ui.host import Host, OrderedKeysScreen


class TrackerApp(Host):
    """The GM's app. With no tracker it opens on the welcome screen, which shows the `notice`."""

    TITLE = "wfrp-tracker"

    def __init__(self, tracker: Tracker | None, *, demo: bool = False, notice: str = "") -> None:
        super().__init__()
        # None if there is an encounter to open, and so no welcome screen.
        self._welcome_notice = notice if tracker is None else None
        self._fight_screen = FightScreen(
            tracker or Tracker(Journal(None, Header("")), Library()), demo
        )
        self.fight = self._fight_screen

    def get_default_screen(self) -> Screen[None]:
        return self._fight_screen

    def on_mount(self) -> None:
        if untold := settings.recall().untold:
            settings.remember(untold="")
            self.fight.state.message = [(f"Last time: {untold}", "warn")]
            self.fight.redraw()
        if self._welcome_notice is not None:
            from wfrp_tracker.ui.dialogs.encounters import Welcome

            self.show_dialog(Welcome(self._welcome_notice or untold))
        else:
            self.remember_open_encounter()

    async def on_event(self, event: events.Event) -> None:
        # Textual runs letters and bindings by different routes, which reorders fast typing.
        # So each key is dealt with here, whole, before the next is looked at.
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            while self._dialogs_opening:
                await self._dialogs_opening.pop()
            screen = self.screen
            if self._exit or (isinstance(screen, OrderedKeysScreen) and await screen.press(event)):
                return
        await super().on_event(event)
