"""Runs the server in a process of its own, so that no browser can slow the GM's screen."""

import atexit
import subprocess
import sys

from wfrp_tracker.model.refusal import Refusal


class ServerProcess:
    """A running `watch --web`. It stops when its input closes, however the GM's screen ends."""

    def __init__(self, *arguments: str) -> None:
        program = [sys.executable, "-P", "-m", "wfrp_tracker"]
        self._process = subprocess.Popen(
            [*program, "watch", "--web", "--attached", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._address = ""
        atexit.register(self.stop)

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def address(self) -> str:
        """Wait for the page's URL, or refuse with the reason that the server could not start."""
        output = self._process.stdout
        if not self._address and output and not output.closed:
            self._address = output.readline().strip()
        if not self._address.startswith("http://"):
            raise Refusal(self._address or "The server has stopped.")
        return self._address

    def stop(self) -> None:
        atexit.unregister(self.stop)
        self._process.kill()
        with self._process:
            self._process.wait()
