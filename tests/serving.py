"""The players' page in a real server on 127.0.0.1, for the tests and the benchmarks."""

import http.client
import json
import subprocess
import sys
from urllib.parse import urlsplit

COMMAND = [sys.executable, "-m", "wfrp_tracker", "watch", "--web", "--host", "127.0.0.1"]


def ask(url, path="", method="GET"):
    """A `path` with a slash in front has no key. Close the response's `connection` when done."""
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=10)
    connection.request(method, path if path.startswith("/") else parts.path + path)
    response = connection.getresponse()
    response.connection = connection
    return response


def next_view(stream):
    while not (line := stream.readline()).startswith(b'data: {"'):
        assert line, "the stream has ended"
    return json.loads(line.removeprefix(b"data: "))


class Server:
    def __init__(self, *arguments, port=0):
        self.process = subprocess.Popen(
            [*COMMAND, "--port", str(port), *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.url = self.process.stdout.readline().strip()
        self.port = urlsplit(self.url).port

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
