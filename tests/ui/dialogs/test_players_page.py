"""Starting and stopping the players' pages from the screen."""

import re

from gm import at_the_screen
from helpers import Fight
from serving import ask


async def test_each_page_has_a_code_that_can_be_renewed_and_all_can_be_stopped(local_pages):
    async with at_the_screen(Fight("add knight pc; add thug x2; start", save="Dialogs")) as gm:

        def address():
            return re.search(r"http://\S+/", gm.text)[0]

        await gm.keys("<f5>", "phone", "<enter>")
        await gm.sees("http://127.0.0.1")
        table, server = address(), gm.app.phones.server
        await gm.keys("<down>")
        await gm.sees("Their own sheet")
        old = address()
        await gm.press("New address")
        assert [ask(url).status for url in (table, old, address())] == [200, 404, 200]
        await gm.press("Stop them")
        await gm.until(lambda: server.has_ended)
        assert gm.app.phones is None
