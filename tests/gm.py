"""A GM at the app, by keys and by mouse, through Pilot."""

from contextlib import asynccontextmanager

from textual import events
from textual.widgets import Button

from wfrp_tracker.ui.app import TrackerApp


class Gm:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def encounter(self):
        return self.app.fight.tracker.encounter

    @property
    def dialog(self):
        return type(self.app.screen).__name__

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def text_in_front(self):
        """Without the screen that shows round a dialog."""
        box = next(iter(self.app.screen.query("#box")), self.app.screen).region
        return "\n".join(line[box.x : box.right] for line in self.lines[box.y : box.bottom])

    def post(self, *parts):
        """Each part is typed, unless it is `<a key>`."""
        for part in parts:
            for key in [part[1:-1]] if part.startswith("<") else part:
                self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def keys(self, *parts):
        self.post(*parts)
        await self.rest()

    async def enter(self, *lines):
        await self.keys(*(part for line in lines for part in (line, "<enter>")))

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.rest()

    async def click(self, *labels):
        """On the last place on the screen that shows each."""
        for label in labels:
            places = [(line.rfind(label), y) for y, line in enumerate(self.lines) if label in line]
            assert places, f"{label!r} is not on the screen:\n{self.text}"
            await self.pilot.click(offset=places[-1])
            await self.rest()

    async def press(self, label):
        await self.pilot.click(
            next(b for b in self.app.screen.query(Button) if str(b.label) == label)
        )
        await self.rest()

    async def rest(self):
        await self.pilot.pause()
        await self.pilot.pause()

    async def sees(self, wanted):
        await self.until(lambda: wanted in self.text, repr(wanted))

    async def until(self, is_so, what="that"):
        for _ in range(400):
            if is_so():
                return
            await self.pilot.pause(0.05)
        raise AssertionError(f"never showed {what}:\n{self.text}")


@asynccontextmanager
async def at_the_screen(fight, size=(80, 24), **how):
    async with TrackerApp(fight and fight.tracker, **how).run_test(size=size) as pilot:
        gm = Gm(pilot)
        await gm.rest()
        yield gm
