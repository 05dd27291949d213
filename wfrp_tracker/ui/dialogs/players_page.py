"""The dialog that starts the players' pages, and shows a QR code for each."""

from collections.abc import Callable, Iterable, Mapping

from rich.text import Text
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import OptionList, Static

from wfrp_tracker.model.text import Line
from wfrp_tracker.ui.dialogs.dialog import Dialog
from wfrp_tracker.web import address, keys

_QR_CODE_STYLE = "#000000 on #ffffff"
_SECONDS_BETWEEN_LOOKS = 0.05


class PlayersPage(Dialog):
    """Lists the table's page and each PC's. The server stays on when this closes."""

    KEY_HINTS = "↑↓ whose code · Esc back: the pages stay on"

    def __init__(self) -> None:
        super().__init__("The players' pages")
        self._code, self._about, self._address = Static(id="code"), Static("Starting…"), Static()
        self._pages = OptionList()
        self._pages.can_focus = False
        # The player of each page in the list.
        self._players = [keys.THE_TABLE]

    def body(self) -> Iterable[Widget]:
        yield Horizontal(self._code, Vertical(self._pages, self._about), classes="row")
        yield self._address

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Leave them on": self.close, "Stop them": self._stop, "New address": self._renew}

    def on_mount(self) -> None:
        pcs = self.tracker.encounter.living_pcs
        self._players += map(keys.player_of, pcs)
        names: list[Line] = [[(pc.name, "pc")] for pc in pcs]
        names.insert(0, [("The table", "strong")])
        self._pages.set_options([self.styled(name) for name in names])
        self._pages.highlighted = 0
        self.host.fight.serve_the_players()
        self._waiting = self.set_interval(_SECONDS_BETWEEN_LOOKS, self._see_if_it_has_started)

    def _see_if_it_has_started(self) -> None:
        server = self.host.phones and self.host.phones.server
        if server and server.failure:
            self._waiting.stop()
            self._about.update("The pages are off.")
            self.show_error(server.failure)
        elif server and server.site:
            self._waiting.stop()
            self.attempt(self._show_the_code)

    @property
    def _player(self) -> str:
        return self._players[self._pages.highlighted or 0]

    def _show_the_code(self) -> None:
        if not (site := self.host.phones and self.host.phones.server.site):
            return
        url = f"{site}/{keys.key_of(self._player)}/"
        what = "Their own sheet and dice. Show this code to that player alone."
        if self._player == keys.THE_TABLE:
            what = (
                "For a TV or any phone. It is read-only, and shows a fight once that has started."
            )
        rows = (Text(row, _QR_CODE_STYLE) for row in address.qr_code_rows(url))
        self._code.update(Text("\n").join(rows))
        kept = f"{address.who_can_open(url)} A bookmark works next week too."
        self._about.update(self.styled([(what, "")], [], [(kept, "dim")]))
        self._address.update(self.styled([(url, "accent")]))

    def on_option_list_option_highlighted(self) -> None:
        self.attempt(self._show_the_code)

    def take_shortcut(self, key: str) -> bool:
        moves = {"up": self._pages.action_cursor_up, "down": self._pages.action_cursor_down}
        if key not in moves:
            return super().take_shortcut(key)
        moves[key]()
        return True

    def _stop(self) -> None:
        phones, self.host.phones = self.host.phones, None
        if phones:
            phones.server.stop()
        state = self.host.fight.state
        state.proposals, state.dice_held = [], []
        self.host.close_dialogs_and_say("The players' pages are off.")

    def _renew(self) -> None:
        keys.key_of(self._player, renew=True)
        self._show_the_code()
