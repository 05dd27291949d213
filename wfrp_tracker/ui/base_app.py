"""What the GM's app and the players' share: the theme, and leaving the terminal as it was."""

import asyncio
import gc
import os
import signal
import sys
from pathlib import Path
from threading import Timer

from textual.app import App

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.storage import settings
from wfrp_tracker.ui.colours import CANDLELIGHT, PARCHMENT, Palette, in_grey

_SECONDS_TO_LEAVE = 3


def require_a_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        # With none, Textual would spin at full speed.
        raise Refusal("That needs a terminal. For scripts, see: wfrp-tracker run --help")


class BaseApp(App[None]):
    """A Textual app with the tracker's themes, which saves its work however it is ended."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self) -> None:
        super().__init__(css_path=Path(__file__).with_name("tracker.tcss"))
        self.crash: Exception | None = None
        # A form that is still gliding to one box loses sight of the next.
        self.animation_level = "none"
        self._true_colour = self.console.color_system == "truecolor"
        for theme in (CANDLELIGHT, PARCHMENT):
            self.register_theme(theme if self._true_colour else in_grey(theme))
        chosen = settings.recall().theme
        if chosen in self.theme_names and chosen != CANDLELIGHT.name:
            self.use_theme(chosen)
        else:
            # Setting `theme` would style and paint the whole first frame twice.
            self.set_reactive(App.theme, CANDLELIGHT.name)
            self.stylesheet.set_variables(variables := self.get_css_variables())
            self.palette = Palette(variables, true_colour=self._true_colour)

    @property
    def theme_names(self) -> list[str]:
        """The themes on offer, our own first. ANSI themes are left out: they cannot be blended."""
        names = (name for name in self.available_themes if "ansi" not in name)
        return sorted(
            names, key=lambda name: (name not in (CANDLELIGHT.name, PARCHMENT.name), name)
        )

    def use_theme(self, theme: str) -> None:
        self.theme = theme
        self.palette = Palette(self.get_css_variables(), true_colour=self._true_colour)

    def on_ready(self) -> None:
        # All that is alive now stays for good: keep it out of every later collection.
        gc.freeze()
        gc.enable()

    def launch(self) -> int:
        """Run until the user leaves. Returns the exit status, or raises what crashed it."""
        asyncio.run(self._run_until_signalled())
        if self.crash:
            raise self.crash
        return self.return_code or 0

    async def _run_until_signalled(self) -> None:
        loop = asyncio.get_running_loop()

        def leave(signal_number: int, _: object) -> None:
            loop.call_soon_threadsafe(self.exit, None, 128 + signal_number)
            # With the terminal gone, Textual can hang on writing to it, and keep the save locked.
            watchdog = Timer(_SECONDS_TO_LEAVE, self._leave_by_force, [128 + signal_number])
            watchdog.daemon = True
            watchdog.start()

        # Windows has no SIGHUP.
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), leave)
        await self.run_async()

    def _leave_by_force(self, status: int) -> None:
        try:
            self.save_and_close()
        finally:
            os._exit(status)

    def save_and_close(self) -> str:
        """Make safe whatever is open, once the screen has gone. Returns what to tell the user."""
        return ""

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Print nothing, so that the GM gets one sentence and not Textual's traceback."""
