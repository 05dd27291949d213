"""The server's end of its line to the GM's screen, which is its standard input and output."""

import asyncio
import os
import sys
from itertools import count
from threading import Thread

from wfrp_tracker.model.value import adapter
from wfrp_tracker.web.feed import Feed
from wfrp_tracker.web.messages import Answer, ToTheGM, ToTheServer, as_line

_SECONDS_TO_REPLY = 3
_NO_REPLY = "The GM's screen is busy. It has your answer, and will take it if it still can."


class GmLink:
    """Takes the GM's prompts, and passes the players' answers on. The server ends when it does."""

    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._numbers = count(1)
        self._awaited: dict[int, asyncio.Future[str]] = {}

    def start(self) -> None:
        Thread(target=self._listen, args=(asyncio.get_running_loop(),), daemon=True).start()

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        for line in sys.stdin:
            loop.call_soon_threadsafe(self._take, adapter(ToTheServer).validate_json(line))
        os._exit(0)

    def _take(self, message: ToTheServer) -> None:
        if message.prompts is not None:
            self._feed.set_prompts(message.prompts)
        reply = self._awaited.get(message.reply_to)
        if reply and not reply.done():
            reply.set_result(message.refusal)

    async def pass_on(self, player: str, answer: Answer) -> str:
        """Hand an answer to the GM's screen. Gives the reason if it is refused."""
        number = next(self._numbers)
        self._awaited[number] = reply = asyncio.Future[str]()
        print(as_line(ToTheGM(number, player, answer)), end="", flush=True)
        try:
            return await asyncio.wait_for(reply, _SECONDS_TO_REPLY)
        except TimeoutError:
            return _NO_REPLY
        finally:
            del self._awaited[number]
