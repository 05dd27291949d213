"""The players' page in a real server on 127.0.0.1, for the tests and the benchmarks."""

import http.client
import json
import re
import subprocess
import sys
from urllib.parse import urlsplit

from wfrp_tracker.web.keys import key_of

COMMAND = [sys.executable, "-m", "wfrp_tracker", "watch", "--web", "--host", "127.0.0.1"]
# The GM's screen, with its pages kept to this computer, on a free port.
SCREEN = [
    sys.executable,
    "-c",
    "from wfrp_tracker import cli; from wfrp_tracker.web import address;"
    " address.EVERY_NETWORK, address.USUAL_PORT = '127.0.0.1', 0; exit(cli.main())",
]


def open_the_pages(terminal, *players):
    """Type `web` on that screen. Gives the table's address, and then each of those players'."""
    terminal.type("web\r")
    site = re.search(r"http://127\.0\.0\.1:[0-9]+", terminal.wait_for("http://127.0.0.1").text)[0]
    terminal.type("\r")
    terminal.wait_for("F1 help")
    return [f"{site}/{key_of(player)}/" for player in ("", *players)]


def ask(url, path="", method="GET", body=None, headers=None):
    """A `path` with a slash in front has no key. Close the response's `connection` when done."""
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=10)
    connection.request(
        method, path if path.startswith("/") else parts.path + path, body, headers or {}
    )
    response = connection.getresponse()
    response.connection = connection
    return response


def answer(url, **fields):
    """Answer as a phone does. Gives the status, and the words of any refusal."""
    response = ask(url, "answer", "POST", json.dumps(fields), {"Content-Type": "application/json"})
    return response.status, response.read().decode()


def view_of(url):
    return json.load(ask(url, "view.json"))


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
