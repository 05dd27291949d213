"""The real program in a real pseudo-terminal, for the tests and the benchmarks. POSIX only."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

PROGRAM = [sys.executable, "-m", "wfrp_tracker"]


def take_the_terminal():
    """In a child, make its standard input the terminal whose hang-up it hears."""
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class Terminal:
    """The program, run with these arguments. `before` is called in the child as it starts."""

    def __init__(self, *arguments, size=(80, 24), program=PROGRAM, before=None):
        self.fd, self._child_fd = pty.openpty()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self.output = bytearray()
        self._fed = 0
        self.resize(*size)
        environment = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self._program, self._before = program, before
        self.started = time.perf_counter()
        self.process = self._launch(arguments, environment)

    def _launch(self, arguments, environment):
        def prepare():
            take_the_terminal()
            if self._before:
                self._before()

        return subprocess.Popen(
            [*self._program, *arguments],
            stdin=self._child_fd,
            stdout=self._child_fd,
            stderr=self._child_fd,
            env=environment,
            start_new_session=True,
            preexec_fn=prepare,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            os.close(self._child_fd)
            self.fd = None

    def resize(self, columns, rows):
        self._screen.resize(rows, columns)
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def type(self, keys):
        os.write(self.fd, keys.encode())

    def read(self, seconds):
        """Whether anything came within that time."""
        ready = select.select([self.fd], [], [], seconds)[0]
        if ready:
            self.output += os.read(self.fd, 1 << 16)
        return bool(ready)

    def settle(self, quiet=0.05):
        """Read until it has been quiet for a while. Gives the time of the last byte."""
        last = time.perf_counter()
        while self.read(quiet):
            last = time.perf_counter()
        return last

    @property
    def text(self):
        self._stream.feed(bytes(self.output[self._fed :]))
        self._fed = len(self.output)
        return "\n".join(self._screen.display)

    def wait_for(self, wanted, seconds=30):
        deadline = time.monotonic() + seconds
        while wanted not in self.text:
            # Working out the text is slow, so wait for more output, and take all that has come.
            seconds_left = deadline - time.monotonic()
            assert seconds_left > 0 and self.read(seconds_left), (
                f"never showed {wanted!r}:\n{self.text}"
            )
            self.settle(0)
        return self

    def time_to_write(self, marker, since=0):
        """When these bytes were written. Unlike `wait_for`, it spends no time on drawing them."""
        while marker.encode() not in self.output[since:]:
            assert self.read(60), f"never wrote {marker!r}"
        return time.perf_counter()

    def exit_status(self, seconds=30):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < deadline, "it did not exit"
            self.read(0.02) if self.fd else time.sleep(0.02)
        if self.fd:
            self.settle(0.01)
        return self.process.poll()

    def kill(self, number=signal.SIGKILL):
        self.process.send_signal(number)
        return self.exit_status()

    @property
    def is_restored(self):
        """Out of raw mode, and off the alternate screen."""
        cooked = termios.tcgetattr(self._child_fd)[3] & termios.ICANON
        return bool(cooked) and self.output.rfind(b"?1049l") > self.output.rfind(b"?1049h")
