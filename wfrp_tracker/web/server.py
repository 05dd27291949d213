"""The pages' server. It reads the save, and can only pass a player's answer on to the GM."""

import asyncio
import gc
import socket
import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.value import adapter, first_fault
from wfrp_tracker.storage.following import Follower
from wfrp_tracker.web.feed import Feed
from wfrp_tracker.web.gm_link import GmLink
from wfrp_tracker.web.keys import THE_TABLE, Keyring
from wfrp_tracker.web.messages import STALE, Answer, Prompts

MOST_LISTENERS = 50
MOST_BYTES = 1000
# How many answers, or lists of choices, one link may send or ask for in so many seconds.
MOST_REQUESTS, _IN_SECONDS = 30, 10
_SECONDS_FOR_A_BODY = 5
NOT_IN_USE = "This address is not in use. Ask the GM for the new one."
_PAGE = Path(__file__).with_name("page")
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_EVERY_METHOD = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
# Gets a request whose key is good, and the player whose key it is.
Handler = Callable[[Request, str], Awaitable[Response]]


class _EventStream(StreamingResponse):
    """A stream of events that counts as one of the feed's listeners while it is open."""

    def __init__(self, feed: Feed, player: str, is_let_in: Callable[[], bool]) -> None:
        super().__init__(feed.events(player, is_let_in), 200, _HEADERS, "text/event-stream")
        self._feed = feed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._feed.listeners += 1
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._feed.listeners -= 1


class Site:
    """The routes. Every request that lacks a key gets one and the same 404."""

    def __init__(self, feed: Feed, gm: GmLink | None) -> None:
        self._feed, self._gm, self._keyring = feed, gm, Keyring()
        self._files = {path.name: path.read_bytes() for path in _PAGE.iterdir()}
        self._recent: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=MOST_REQUESTS))
        routes = [
            self._route("", self._with_a_slash),
            self._route("/", self._file),
            self._route("/view.json", self._view),
            self._route("/events", self._events),
            self._route("/choices.json", self._choices),
            self._route("/answer", self._answer, "POST"),
            self._route("/{name}", self._file),
        ]
        self.app = Starlette(routes=routes, exception_handlers={HTTPException: _refuse})
        self.app.router.redirect_slashes = False

    def _route(self, path: str, handler: Handler, method: str = "GET") -> Route:
        async def endpoint(request: Request) -> Response:
            player = self._keyring.player_with(request.path_params["key"])
            if player is None:
                raise HTTPException(404)
            if request.method.replace("HEAD", "GET") != method:
                raise HTTPException(405, f"That takes only {method}.", {"Allow": method})
            return await handler(request, player)

        return Route(f"/{{key}}{path}", endpoint, methods=_EVERY_METHOD)

    async def _with_a_slash(self, request: Request, _: str) -> Response:
        return RedirectResponse(f"{request.url.path}/")

    async def _file(self, request: Request, _: str) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in self._files:
            raise HTTPException(404)
        return Response(self._files[name], 200, _HEADERS, _MEDIA_TYPES[Path(name).suffix])

    async def _view(self, _: Request, player: str) -> Response:
        return Response(self._feed.view_for(player), 200, _HEADERS, "application/json")

    async def _events(self, request: Request, player: str) -> Response:
        if self._feed.listeners >= MOST_LISTENERS:
            raise HTTPException(503, f"{MOST_LISTENERS} are watching, which is the limit.")
        key = request.path_params["key"]
        return _EventStream(self._feed, player, lambda: self._keyring.player_with(key) == player)

    async def _choices(self, request: Request, player: str) -> Response:
        self._admit(player)
        try:
            choices = self._feed.choices_for(player, request.query_params.get("target", ""))
        except Refusal as refusal:
            raise HTTPException(409, str(refusal)) from None
        return JSONResponse(choices, headers=_HEADERS)

    async def _answer(self, request: Request, player: str) -> Response:
        self._admit(player)
        _refuse_other_sites(request)
        answer, prompts = await _answer_in(request), self._feed.prompts
        if self._gm is None:
            raise HTTPException(409, "This page takes no dice: tell the GM what you rolled.")
        if answer.token not in prompts.get(player, Prompts()).tokens:
            if any(answer.token in theirs.tokens for theirs in prompts.values()):
                raise HTTPException(403, "That is asked of another player.")
            raise HTTPException(409, STALE)
        if refusal := await self._gm.pass_on(player, answer):
            raise HTTPException(409, refusal)
        return Response(status_code=204, headers=_HEADERS)

    def _admit(self, player: str) -> None:
        """Count a request that only a player's link may make, and refuse one too many."""
        if player == THE_TABLE:
            raise HTTPException(403, "The table's page is read-only.")
        recent, now = self._recent[player], time.monotonic()
        if len(recent) == MOST_REQUESTS and now - recent[0] < _IN_SECONDS:
            raise HTTPException(429, f"That is too many at once. Wait {_IN_SECONDS} seconds.")
        recent.append(now)


def _refuse(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    words = NOT_IN_USE if error.status_code == 404 else error.detail
    return PlainTextResponse(words, error.status_code, _HEADERS | dict(error.headers or {}))


def _refuse_other_sites(request: Request) -> None:
    """Another site's page can send no JSON unasked, and its browser says where it came from."""
    own = f"http://{request.headers.get('host')}"
    if request.headers.get("origin", own) != own:
        raise HTTPException(403, "Only the player's own page may answer.")
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "An answer must be JSON.")


async def _answer_in(request: Request) -> Answer:
    body = b""
    try:
        async with asyncio.timeout(_SECONDS_FOR_A_BODY):
            async for chunk in request.stream():
                if len(body := body + chunk) > MOST_BYTES:
                    raise HTTPException(413, f"An answer may have {MOST_BYTES:,} bytes at most.")
        return adapter(Answer).validate_json(body)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The answer did not arrive whole.") from None
    except ValueError as error:
        raise HTTPException(400, f"That is no answer ({first_fault(error)}).") from None


def serve(follower: Follower, listener: socket.socket, *, attached: bool) -> None:
    """Serve the pages until a signal stops it. One that is `attached` to the GM's takes dice."""
    feed = Feed(follower)
    gm = GmLink(feed) if attached else None
    config = uvicorn.Config(
        Site(feed, gm).app,
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="critical",
        server_header=False,
        # Or the open streams would block the exit.
        timeout_graceful_shutdown=1,
    )

    async def serve_and_follow() -> None:
        if gm:
            gm.start()
        serving = asyncio.create_task(uvicorn.Server(config).serve([listener]))
        tasks = (serving, asyncio.create_task(feed.follow()))
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()

    gc.enable()
    asyncio.run(serve_and_follow())
