"""The players' view as JSON."""

import json
import zlib
from collections import Counter
from typing import Any

from wfrp_tracker.model.text import Line
from wfrp_tracker.views.players import Figure, PlayersView

_WAITING = {"phase": "waiting", "round": 0, "up": None, "next": None}


def as_json(view: PlayersView | None) -> str:
    """On one line."""
    if view is None:
        return json.dumps(_WAITING | {"headline": [], "figures": [], "latest": []})
    ids, alike = {}, Counter[str]()
    for figure in view.figures:
        # Made of nothing but what they call it, so that an id gives nothing away.
        alike[figure.name] += 1
        ids[id(figure)] = f"{zlib.crc32(f'{figure.name}#{alike[figure.name]}'.encode()):08x}"
    return json.dumps(
        {
            "phase": view.phase,
            "round": view.round,
            "up": ids.get(id(view.up)),
            "next": ids.get(id(view.next)),
            "headline": _spans(view.headline),
            "figures": [{"id": ids[id(each)], **_figure(each)} for each in view.figures],
            "latest": [*map(_spans, view.latest)],
        }
    )


def _figure(figure: Figure) -> dict[str, Any]:
    named = {"points": dict(figure.points), "conditions": _spans([*figure.conditions])}
    return figure._asdict() | named


def _spans(line: Line) -> list[dict[str, str]]:
    return [{"text": text, "tone": tone} for text, tone in line]
