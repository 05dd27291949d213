"""A screen that takes its keys straight from the app, and so in the order typed."""

from typing import cast

from textual import events
from textual.screen import Screen

from wfrp_tracker.ui.host import Host


class OrderedKeys(Screen[None]):
    @property
    def host(self) -> Host:
        return cast(Host, self.app)

    async def press(self, event: events.Key | events.Paste) -> bool:
        """Whether the event has been dealt with. If not, Textual routes it as usual."""
        raise NotImplementedError
