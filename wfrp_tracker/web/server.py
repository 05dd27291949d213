"""The server. It reads the save, as the players' terminal does, and can change nothing."""

import asyncio
import gc
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.responses import PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from wfrp_tracker.storage.following import Follower
from wfrp_tracker.views.players import players_view
from wfrp_tracker.web.view_json import as_json

MOST_LISTENERS = 50
_POLL_SECONDS = 0.1
# The page takes a longer silence than two of these for a lost connection.
_BEAT_SECONDS = 5
_PAGE = Path(__file__).with_name("page")
_FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Board:
    """The latest view. Each listener takes that when it can, so a stalled one has no queue."""

    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._json = as_json(None)
        self._changed = asyncio.Event()
        self.listeners = 0

    def latest(self) -> str:
        if self._follower.poll():
            history = self._follower.on_show
            # What is done in secret changes nothing here, and so sends nothing.
            if (new := as_json(players_view(history) if history else None)) != self._json:
                self._json = new
                self._changed.set()
                self._changed = asyncio.Event()
        return self._json

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if self.listeners:
                self.latest()

    async def events(self) -> AsyncIterator[str]:
        sent = self.latest()
        yield f"retry: 1000\ndata: {sent}\n\n"
        while True:
            if sent == self._json:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), _BEAT_SECONDS)
            if sent == self._json:
                yield "event: beat\ndata: {}\n\n"
            else:
                sent = self._json
                yield f"data: {sent}\n\n"


class Site:
    """An ASGI app. Whatever lacks the key gets one and the same 404."""

    def __init__(self, board: Board, key: str) -> None:
        self._board, self._key = board, key
        self._files = {
            path: Response((_PAGE / name).read_bytes(), headers=_HEADERS, media_type=kind)
            for path, (name, kind) in _FILES.items()
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        key, slash, rest = scope["path"][1:].partition("/")
        has_the_key = secrets.compare_digest(key.encode(errors="replace"), self._key.encode())
        response = self._answer(scope["method"], slash + rest if has_the_key else None)
        listens = isinstance(response, StreamingResponse)
        self._board.listeners += listens
        try:
            await response(scope, receive, send)
        finally:
            self._board.listeners -= listens

    def _answer(self, method: str, path: str | None) -> Response:
        if path not in (*self._files, "", "/view.json", "/events"):
            return PlainTextResponse("Not Found", 404)
        if method not in ("GET", "HEAD"):
            return PlainTextResponse("This page is read-only.", 405, {"Allow": "GET, HEAD"})
        if path == "/view.json":
            return Response(self._board.latest(), headers=_HEADERS, media_type="application/json")
        if path == "/events" and self._board.listeners >= MOST_LISTENERS:
            return PlainTextResponse(f"{MOST_LISTENERS} are watching, which is the limit.", 503)
        if path == "/events":
            return StreamingResponse(self._board.events(), 200, _HEADERS, "text/event-stream")
        return self._files[path] if path else RedirectResponse(f"/{self._key}/")


def serve(follower: Follower, listener: socket.socket, key: str) -> None:
    """Until a signal stops it."""
    board = Board(follower)
    config = uvicorn.Config(
        Site(board, key),
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="critical",
        server_header=False,
        # Or the open streams would block the exit.
        timeout_graceful_shutdown=1,
    )

    async def both() -> None:
        serving = asyncio.create_task(uvicorn.Server(config).serve([listener]))
        tasks = (serving, asyncio.create_task(board.follow()))
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()

    gc.enable()
    asyncio.run(both())
