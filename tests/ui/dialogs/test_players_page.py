"""Starting and stopping the players' page from the screen."""

import pytest
from gm import at_the_screen
from helpers import Fight
from serving import ask


@pytest.fixture
def fight():
    return Fight("add knight pc; add thug x2; start", save="Dialogs")


async def test_the_players_page_is_started_renewed_and_stopped_on_the_screen(fight, monkeypatch):
    monkeypatch.setattr("wfrp_tracker.web.address.EVERY_NETWORK", "127.0.0.1")
    monkeypatch.setattr("wfrp_tracker.web.address.USUAL_PORT", 0)
    async with at_the_screen(fight) as gm:
        await gm.keys("<f5>", "phone", "<enter>")
        await gm.sees("http://127.0.0.1")
        first = gm.app.web_server
        assert ask(first.address()).status == 200
        await gm.rest()
        await gm.press("New address")
        await gm.until(lambda: gm.app.web_server is not first)
        await gm.sees("http://127.0.0.1")
        second = gm.app.web_server
        assert first.address()[-17:] != second.address()[-17:]
        await gm.rest()
        await gm.press("Stop it")
        await gm.until(lambda: not gm.app.web_server)
        assert not (first.is_running or second.is_running)
