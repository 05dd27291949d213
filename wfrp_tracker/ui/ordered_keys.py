"""A screen that takes its keys straight from the app."""

from typing import TYPE_CHECKING, cast

from textual import events
from textual.screen import Screen

if TYPE_CHECKING:
    from wfrp_tracker.ui.app import TrackerApp


class OrderedKeys(Screen[None]):
    @property
    def tracker_app(self) -> "TrackerApp":
        return cast("TrackerApp", self.app)

    async def press(self, event: events.Key | events.Paste) -> bool:
        """Whether the event has been dealt with. If not, Textual routes it as usual."""
        raise NotImplementedError
