"""The server as a process beside the GM's screen, so that no listener can slow that."""

import atexit
import subprocess
import sys

from wfrp_tracker.model.refusal import Refusal


class Child:
    """It leaves when its input closes, and so with the screen, however that ends."""

    def __init__(self, *arguments: str) -> None:
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-m",
                "wfrp_tracker",
                "watch",
                "--web",
                "--attached",
                *arguments,
            ],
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
        """Waits for it. A Refusal has why it could not start."""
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
