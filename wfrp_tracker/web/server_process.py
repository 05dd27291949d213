"""Runs the server in a process of its own, so that no browser can slow the GM's screen."""

import atexit
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from wfrp_tracker.model.value import adapter
from wfrp_tracker.web.messages import ToTheGM, ToTheServer, as_line


class ServerProcess:
    """A running `watch --web`. It stops when its input closes, however the GM's screen ends.

    From a thread of its own, it calls `on_answer` with each answer, and `on_change` once it has
    started and once it has ended.
    """

    def __init__(
        self,
        host: str,
        port: int,
        on_answer: Callable[[ToTheGM], object],
        on_change: Callable[[], object],
    ) -> None:
        program = [sys.executable, "-P", "-m", "wfrp_tracker", "watch", "--web", "--attached"]
        self._process = subprocess.Popen(
            [*program, "--host", host, "--port", str(port)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        # The start of every address, once it is listening; or else why it could not.
        self.site = self.failure = ""
        self.has_ended = False
        # What is still to be sent. A server that has stalled must not stall the screen.
        self._outbox: SimpleQueue[ToTheServer | None] = SimpleQueue()
        Thread(target=self._listen, args=(on_answer, on_change), daemon=True).start()
        Thread(target=self._write, daemon=True).start()
        atexit.register(self.stop)

    def send(self, message: ToTheServer) -> None:
        self._outbox.put(message)

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while message := self._outbox.get():
                pipe.write(as_line(message))
                pipe.flush()

    def _listen(
        self, on_answer: Callable[[ToTheGM], object], on_change: Callable[[], object]
    ) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            said = "The server has stopped."
            # A warning may come before its address.
            for said in map(str.strip, pipe):
                if said.startswith("http://"):
                    self.site = said
                    on_change()
                    break
            else:
                self.failure = said
            for line in pipe:
                # Its errors come this way too.
                with suppress(ValueError):
                    on_answer(adapter(ToTheGM).validate_json(line))
        self.has_ended = True
        on_change()

    def stop(self) -> None:
        atexit.unregister(self.stop)
        self._process.kill()
        self._process.wait()
        self._outbox.put(None)
