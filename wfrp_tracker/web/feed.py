"""What each page shows, as JSON, kept up to date for the browsers that are listening."""

import asyncio
import json
import zlib
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import asdict
from functools import cached_property
from typing import Any

from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Line, text_of_line
from wfrp_tracker.storage.following import Follower
from wfrp_tracker.views import own_choices
from wfrp_tracker.views.as_a_player_knows import scene_as_known
from wfrp_tracker.views.own_sheet import sheet_of
from wfrp_tracker.views.players import Figure, PlayersView, players_view
from wfrp_tracker.views.strip import Strip, cluster_phrases
from wfrp_tracker.web.keys import THE_TABLE, player_of
from wfrp_tracker.web.messages import Prompts

Json = dict[str, Any]
_POLL_SECONDS = 0.1
# The page takes a longer silence than two of these for a lost connection.
_HEARTBEAT_SECONDS = 5


class _Moment:
    """The fight as it stands. Each thing is worked out once, when a page first wants it."""

    def __init__(self, history: History | None) -> None:
        self._history = history
        self.view = players_view(history) if history else None
        self.undone = len(history.undone) if history else 0
        self.table = table_json(self.view)
        self._own: dict[str, Json] = {}

    @cached_property
    def _known(self) -> Scene | None:
        return scene_as_known(self._history) if self._history else None

    def _pc_of(self, player: str) -> tuple[Scene, Combatant] | None:
        """The fight as the players know it, and that player's PC, if they are in it."""
        pcs = (
            (pc for pc in self._history.encounter.in_order if pc.side == "pc")
            if self._history
            else ()
        )
        handle = next((pc.handle for pc in pcs if player_of(pc) == player), "")
        known = self._known
        return (known, known[handle]) if known and handle in known.everyone else None

    def own(self, player: str) -> Json:
        """What a player's page has beside the table's: their sheet, and whom they may act on."""
        if player not in self._own:
            self._own[player] = {"sheet": None, "targets": []}
            if found := self._pc_of(player):
                known, pc = found
                sections = sheet_of(known, pc.handle).items()
                sheet = {name: [each._asdict() for each in entries] for name, entries in sections}
                targets = own_choices.targets_for(known, pc.handle)
                self._own[player] = {
                    "sheet": {"id": _id_of(pc.name), "name": pc.name, **sheet},
                    "targets": [{"name": each.name, "side": each.side} for each in targets],
                }
        return self._own[player]

    def choices(self, player: str, target: str) -> list[Json]:
        found = self._pc_of(player)
        if not found or found[0].encounter.active != found[1].handle:
            raise Refusal("It is not your turn.")
        return [
            {"label": choice.label, "takes_a_die": takes_a_die, "needs": needs}
            for choice, takes_a_die, needs in own_choices.choices_for(
                found[0], found[1].handle, target
            )
        ]


class Feed:
    """Follows the save and the GM's prompts. A stalled browser builds up no queue."""

    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        follower.poll()
        self._moment = _Moment(follower.on_show)
        # What the players are told of an undo or a mend, until something else happens.
        self._correction = ""
        self.prompts: Mapping[str, Prompts] = {}
        self._changed = asyncio.Event()
        self.listeners = 0

    def set_prompts(self, prompts: Mapping[str, Prompts]) -> None:
        """Take what the GM's screen now asks. The step that led to it is read first."""
        self.prompts = prompts
        self._poll()
        self._wake_the_listeners()

    def _wake_the_listeners(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _poll(self) -> None:
        if not self._follower.poll():
            return
        history = self._follower.on_show
        old, self._moment = self._moment, _Moment(history)
        # What is done or undone in secret changes nothing here, and so sends nothing.
        if self._moment.table != old.table:
            self._correction = _correction(
                history, old.view, self._moment.view, self._moment.undone > old.undone
            )
        self._wake_the_listeners()

    async def follow(self) -> None:
        """Keep checking the save while anyone is listening."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if self.listeners:
                self._poll()

    def view_for(self, player: str) -> str:
        """What the table's page, or a player's, shows now."""
        self._poll()
        view = self._moment.table | {"correction": self._correction}
        if player != THE_TABLE:
            view |= self._moment.own(player) | {
                "prompts": asdict(self.prompts.get(player, Prompts()))
            }
        return json.dumps(view)

    def choices_for(self, player: str, target: str) -> list[Json]:
        self._poll()
        return self._moment.choices(player, target)

    async def events(self, player: str, is_let_in: Callable[[], bool]) -> AsyncIterator[str]:
        """One listener's server-sent events: each view or a heartbeat, until it is shut out."""
        sent = ""
        yield "retry: 1000\n\n"
        while is_let_in():
            view, changed = self.view_for(player), self._changed
            if view != sent:
                sent = view
                yield f"data: {view}\n\n"
            try:
                await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
            except TimeoutError:
                yield "event: beat\ndata: {}\n\n"


def _correction(
    history: History | None, old: PlayersView | None, new: PlayersView | None, was_undone: bool
) -> str:
    """What to say if the view has changed by an undo or a mend. It quotes only what was shown."""
    if not (history and old and new):
        return ""
    if was_undone:
        is_gone = old.steps[-1:] != new.steps[-1:] and old.steps
        return (
            f"Taken back: {text_of_line(old.steps[-1][0])}"
            if is_gone
            else "The GM took a step back."
        )
    return "An earlier roll has changed." if history.done and history.done[-1].old else ""


def table_json(view: PlayersView | None) -> Json:
    """The players' view as JSON. With no view, the page says that it is waiting."""
    if view is None:
        empty = ("headline", "figures", "latest", "steps", "strip")
        return {"phase": "waiting", "round": 0, "up": None, "next": None} | {
            key: [] for key in empty
        }
    return {
        "phase": view.phase,
        "round": view.round,
        "up": view.up and _id_of(view.up.name),
        "next": view.next and _id_of(view.next.name),
        "headline": _spans_json(view.headline),
        "figures": [*map(_figure_json, view.figures)],
        "latest": [*map(_spans_json, view.latest)],
        "steps": [[*map(_spans_json, step)] for step in view.steps],
        "strip": _strip_json(view.strip),
    }


def _id_of(name: str) -> str:
    """An id made of nothing but what the players call someone, so that it gives nothing away."""
    return f"{zlib.crc32(name.encode()):08x}"


def _figure_json(figure: Figure) -> Json:
    return figure._asdict() | {
        "id": _id_of(figure.name),
        "points": dict(figure.points),
        "conditions": _spans_json([*figure.conditions]),
        "states": [state._asdict() for state in figure.states],
    }


def _strip_json(strip: Strip) -> list[Json]:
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
