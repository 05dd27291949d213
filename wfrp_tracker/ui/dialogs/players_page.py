"""The dialog that serves the players' web page, and shows a QR code for it."""

from collections.abc import Callable, Iterable, Mapping

from rich.text import Text
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Line
from wfrp_tracker.ui.dialogs.dialog import Dialog
from wfrp_tracker.web import address
from wfrp_tracker.web.server_process import ServerProcess

_QR_CODE_STYLE = "#000000 on #ffffff"


class PlayersPage(Dialog):
    """Starts the web server if it is not running. The server stays on when this closes."""

    KEY_HINTS = "Esc back: the page stays on"

    def __init__(self) -> None:
        super().__init__("The players' page")
        self._code, self._about, self._address = Static(id="code"), Static(), Static()

    def body(self) -> Iterable[Widget]:
        yield Horizontal(self._code, self._about, classes="row")
        yield self._address

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {
            "Leave it on": self.close,
            "Stop it": self._stop,
            "New address": self._restart_at_new_address,
        }

    def on_mount(self) -> None:
        self._start()

    def _start(self, *flags: str) -> None:
        if not (self.host.web_server and self.host.web_server.is_running):
            where = "--host", address.EVERY_NETWORK, "--port", str(address.USUAL_PORT)
            self.host.web_server = ServerProcess(*where, *flags)
        server = self.host.web_server
        self._code.update("")
        self._address.update("")
        self._about.update("Starting…")
        self.run_worker(lambda: self._wait_for_address(server), thread=True)

    def _wait_for_address(self, server: ServerProcess) -> None:
        try:
            self.call_later(self._show_address, server.address())
        except Refusal as refusal:
            if server is self.host.web_server:
                self.call_later(self._about.update, "The page is off.")
                self.call_later(self.show_error, str(refusal))

    def _show_address(self, url: str) -> None:
        lines: list[Line] = [
            [("Scan the code, or type the address into any browser.", "strong")],
            [],
            [(address.who_can_open(url), "")],
            [],
            [("It is read-only, and shows a fight only once that has started.", "dim")],
            [],
            [("A bookmark works next week too. A new address shuts out the old one.", "dim")],
        ]
        self._code.update(
            Text("\n").join(Text(row, _QR_CODE_STYLE) for row in address.qr_code_rows(url))
        )
        self._about.update(self.styled(*lines))
        self._address.update(self.styled([(url, "accent")]))

    def _stop_server(self) -> None:
        server, self.host.web_server = self.host.web_server, None
        if server:
            server.stop()

    def _stop(self) -> None:
        self._stop_server()
        self.host.close_dialogs_and_say("The players' page is off.")

    def _restart_at_new_address(self) -> None:
        self._stop_server()
        self._start("--new-key")
