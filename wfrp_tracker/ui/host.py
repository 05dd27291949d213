"""The GM's app as the screens see it: the open encounter, and how to show dialogs and to leave.

`app.py` builds on this, so that no dialog has to import the app or the fight screen.
"""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Protocol, cast

from textual import events
from textual.screen import Screen

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.session.previews import Preview
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import paths, settings
from wfrp_tracker.ui import between_fights
from wfrp_tracker.ui.base_app import BaseApp
from wfrp_tracker.ui.fight_state import FightState

if TYPE_CHECKING:
    from wfrp_tracker.web.server_process import ServerProcess


class FightScreenApi(Protocol):
    """What the dialogs and the app may ask of the fight screen. `FightScreen` explains each."""

    state: FightState

    @property
    def tracker(self) -> Tracker: ...
    def show_encounter(self, tracker: Tracker, demo: bool) -> None: ...
    async def press(self, event: events.Key | events.Paste) -> bool: ...
    def send(self, line: str, *, echo: bool = True) -> None: ...
    def preview_of(self, line: str) -> Preview: ...
    def after_step(self, moment: tuple[object, ...]) -> None: ...
    def check_the_save_file(self) -> None: ...
    def serve_the_players(self) -> None: ...
    def redraw(self) -> None: ...


class PhonesApi(Protocol):
    """What the screens may ask of the players' phones. `Phones` explains each."""

    server: "ServerProcess"

    def catch_up(self) -> None: ...
    def accept(self) -> None: ...
    def decline(self) -> None: ...


class Host(BaseApp):
    """The part of the GM's app that the fight screen and the dialogs call on."""

    fight: FightScreenApi

    def __init__(self) -> None:
        super().__init__()
        # The dialogs that are still being mounted. The next key waits for them.
        self._dialogs_opening: list[Any] = []
        self._closing_lock = Lock()
        # The players' pages, while they are being served.
        self.phones: PhonesApi | None = None

    def show_dialog(self, dialog: Screen[None]) -> None:
        self._dialogs_opening.append(self.push_screen(dialog))

    def close_dialogs(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def close_dialogs_and_say(self, message: str, remarks: Sequence[str] = ()) -> None:
        """Close every dialog, and say on the fight screen what came of them."""
        self.close_dialogs()
        self.fight.state.message = [(message, "good")]
        self.fight.state.message += [(f" {remark}", "warn") for remark in remarks[:5]]
        self.fight.redraw()

    def switch_encounter(self, tracker: Tracker, *, demo: bool = False) -> None:
        """Close the open encounter and show this one. Refuses if the open one cannot be saved."""
        old = self.fight.tracker.journal
        old.notice = ""
        if not old.rescue():
            tracker.journal.close()
            raise Refusal(f"This fight is NOT SAVED ({old.failure}): it must stay open.")
        old.close()
        self.close_dialogs()
        parting_words = (
            f"{old.notice} {between_fights.unsaved_party_warning(self.fight.state)}".strip()
        )
        self.fight.show_encounter(tracker, demo)
        self.remember_open_encounter()
        if parting_words:
            self.fight.state.message[:0] = [(f"{parting_words} ", "warn")]
            self.fight.redraw()

    def save_and_close(self) -> str:
        journal = self.fight.tracker.journal
        # The watchdog may come here too, on its own thread.
        with self._closing_lock:
            path = journal.path
            saved = journal.flush() or journal.rescue(paths.home(), *_temporary_folders())
            journal.close()
            if not saved:
                farewell = f"The latest steps of {journal.path} were NOT SAVED: {journal.failure}."
            elif self.crash and journal.exists and not journal.moved:
                farewell = f"The fight is saved, in {journal.path}."
            else:
                farewell = journal.moved or between_fights.unsaved_party_warning(self.fight.state)
            self.remember_open_encounter()
            if not saved or journal.path != path:
                settings.remember(untold=farewell)
            return farewell

    def remember_open_encounter(self) -> None:
        """Note the open save in the settings, for the next run and for the players' screen."""
        journal = self.fight.tracker.journal
        if self.phones and not journal.exists:
            # The pages read the save, and a demo has none until the GM plays on.
            journal.flush(even_if_empty=bool(journal.history.steps))
        if journal.exists:
            last = {} if self.fight.state.demo else {"last": str(journal.path)}
            settings.remember(showing=str(journal.path), **last)


def _temporary_folders() -> list[Path]:
    """The system's temporary folder, or nothing if every disk is full."""
    try:
        return [Path(tempfile.gettempdir())]
    except OSError:
        return []


class OrderedKeysScreen(Screen[None]):
    """A screen that takes its keys straight from the app, and so in the order typed."""

    @property
    def host(self) -> Host:
        return cast(Host, self.app)

    async def press(self, event: events.Key | events.Paste) -> bool:
        """Take a key or a paste. Returns False to have Textual route it as usual."""
        raise NotImplementedError
