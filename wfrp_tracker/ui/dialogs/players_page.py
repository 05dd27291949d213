"""Serving the players' page from the fight screen, and its code to scan."""

from collections.abc import Callable, Iterable, Mapping

from rich.text import Text
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Line
from wfrp_tracker.ui.dialogs.dialog import Dialog
from wfrp_tracker.web import address
from wfrp_tracker.web.child import Child

_INK = "#000000 on #ffffff"


class PlayersPage(Dialog):
    KEYS = "Esc back: the page stays on"

    def __init__(self) -> None:
        super().__init__("The players' page")
        self._code, self._about, self._address = Static(id="code"), Static(), Static()

    def body(self) -> Iterable[Widget]:
        yield Horizontal(self._code, self._about, classes="row")
        yield self._address

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Leave it on": self.back, "Stop it": self._stop, "New address": self._renew}

    def on_mount(self) -> None:
        self._start()

    def _start(self, *more: str) -> None:
        if not (self.host.web and self.host.web.is_running):
            where = "--host", address.EVERY_NETWORK, "--port", str(address.USUAL_PORT)
            self.host.web = Child(*where, *more)
        child = self.host.web
        self._code.update("")
        self._address.update("")
        self._about.update("Starting…")
        self.run_worker(lambda: self._wait_for(child), thread=True)

    def _wait_for(self, child: Child) -> None:
        try:
            self.call_later(self._show, child.address())
        except Refusal as refusal:
            if child is self.host.web:
                self.call_later(self._about.update, "The page is off.")
                self.call_later(self.complain, str(refusal))

    def _show(self, url: str) -> None:
        lines: list[Line] = [
            [("Scan the code, or type the address into any browser.", "strong")],
            [],
            [(address.who_can_open(url), "")],
            [],
            [("It is read-only, and shows a fight only once that has started.", "dim")],
            [],
            [("A bookmark works next week too. A new address shuts out the old one.", "dim")],
        ]
        self._code.update(Text("\n").join(Text(row, _INK) for row in address.code_rows(url)))
        self._about.update(self.styled(*lines))
        self._address.update(self.styled([(url, "accent")]))

    def _end(self) -> None:
        child, self.host.web = self.host.web, None
        if child:
            child.stop()

    def _stop(self) -> None:
        self._end()
        self.host.finish("The players' page is off.")

    def _renew(self) -> None:
        self._end()
        self._start("--new-key")
