"""The page's server. It reads the save, as the players' terminal does, and can change nothing."""

import asyncio
import gc
import json
import secrets
import socket
import zlib
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import uvicorn
from starlette.responses import PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from wfrp_tracker.model.text import Line
from wfrp_tracker.storage.following import Follower
from wfrp_tracker.views.players import Figure, PlayersView, players_view
from wfrp_tracker.views.strip import Strip, cluster_phrases

MOST_LISTENERS = 50
_POLL_SECONDS = 0.1
# The page takes a longer silence than two of these for a lost connection.
_HEARTBEAT_SECONDS = 5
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


class ViewFeed:
    """The players' view as JSON, kept up to date for the browsers that are listening.

    Each takes the latest when it can, so a stalled one builds up no queue.
    """

    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._json = view_as_json(None)
        self._changed = asyncio.Event()
        self.listeners = 0

    def latest(self) -> str:
        """The view as it is now. If the save has changed it, the listeners are woken."""
        if self._follower.poll():
            history = self._follower.on_show
            # What is done in secret changes nothing here, and so sends nothing.
            if (new := view_as_json(players_view(history) if history else None)) != self._json:
                self._json = new
                self._changed.set()
                self._changed = asyncio.Event()
        return self._json

    async def follow(self) -> None:
        """Keep checking the save while anyone is listening."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if self.listeners:
                self.latest()

    async def events(self) -> AsyncIterator[str]:
        """One listener's stream of server-sent events: each new view, or else a heartbeat."""
        sent = self.latest()
        yield f"retry: 1000\ndata: {sent}\n\n"
        while True:
            if sent == self._json:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), _HEARTBEAT_SECONDS)
            if sent == self._json:
                yield "event: beat\ndata: {}\n\n"
            else:
                sent = self._json
                yield f"data: {sent}\n\n"


class Site:
    """The ASGI app. Every request that lacks the key gets one and the same 404."""

    def __init__(self, feed: ViewFeed, key: str) -> None:
        self._feed, self._key = feed, key
        self._files = {
            path: Response((_PAGE / name).read_bytes(), headers=_HEADERS, media_type=kind)
            for path, (name, kind) in _FILES.items()
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        key, slash, rest = scope["path"][1:].partition("/")
        has_the_key = secrets.compare_digest(key.encode(errors="replace"), self._key.encode())
        response = self._answer(scope["method"], slash + rest if has_the_key else None)
        listens = isinstance(response, StreamingResponse)
        self._feed.listeners += listens
        try:
            await response(scope, receive, send)
        finally:
            self._feed.listeners -= listens

    def _answer(self, method: str, path: str | None) -> Response:
        """The response for a path after the key. The path is None if the key was wrong."""
        if path not in (*self._files, "", "/view.json", "/events"):
            return PlainTextResponse("Not Found", 404)
        if method not in ("GET", "HEAD"):
            return PlainTextResponse("This page is read-only.", 405, {"Allow": "GET, HEAD"})
        if path == "/view.json":
            return Response(self._feed.latest(), headers=_HEADERS, media_type="application/json")
        if path == "/events" and self._feed.listeners >= MOST_LISTENERS:
            return PlainTextResponse(f"{MOST_LISTENERS} are watching, which is the limit.", 503)
        if path == "/events":
            return StreamingResponse(self._feed.events(), 200, _HEADERS, "text/event-stream")
        return self._files[path] if path else RedirectResponse(f"/{self._key}/")


def serve(follower: Follower, listener: socket.socket, key: str) -> None:
    """Serve the page until a signal stops it."""
    feed = ViewFeed(follower)
    config = uvicorn.Config(
        Site(feed, key),
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="critical",
        server_header=False,
        # Or the open streams would block the exit.
        timeout_graceful_shutdown=1,
    )

    async def serve_and_follow() -> None:
        serving = asyncio.create_task(uvicorn.Server(config).serve([listener]))
        tasks = (serving, asyncio.create_task(feed.follow()))
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()

    gc.enable()
    asyncio.run(serve_and_follow())


_WAITING = {"phase": "waiting", "round": 0, "up": None, "next": None}


def view_as_json(view: PlayersView | None) -> str:
    """The players' view as one line of JSON. With no view, the page says that it is waiting."""
    if view is None:
        return json.dumps(_WAITING | {"headline": [], "figures": [], "latest": [], "strip": []})
    ids, times_named = {}, Counter[str]()
    for figure in view.figures:
        # Made of nothing but what they call it, so that an id gives nothing away.
        times_named[figure.name] += 1
        ids[id(figure)] = f"{zlib.crc32(f'{figure.name}#{times_named[figure.name]}'.encode()):08x}"
    return json.dumps(
        {
            "phase": view.phase,
            "round": view.round,
            "up": ids.get(id(view.up)),
            "next": ids.get(id(view.next)),
            "headline": _spans_json(view.headline),
            "figures": [{"id": ids[id(figure)], **_figure_json(figure)} for figure in view.figures],
            "latest": [*map(_spans_json, view.latest)],
            "strip": _strip_json(view.strip),
        }
    )


def _figure_json(figure: Figure) -> dict[str, Any]:
    named = {"points": dict(figure.points), "conditions": _spans_json([*figure.conditions])}
    return figure._asdict() | named


def _strip_json(strip: Strip) -> list[dict[str, Any]]:
    """Each cluster in full, with the gap before it. The page fits them to its own screen."""
    return [
        {
            "gap": gap,
            "unit": strip.unit,
            "spots": cluster.spots,
            "who": [*map(_spans_json, cluster_phrases(cluster))],
        }
        for gap, cluster in strip.with_gaps()
    ]


def _spans_json(line: Line) -> list[dict[str, str]]:
    return [{"text": text, "tone": tone} for text, tone in line]
