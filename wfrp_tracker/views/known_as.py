"""What the players call each combatant.

A copy's number would give away those before it that they have not seen, or know by an alias. So
their copies are numbered in the order in which they were first seen, and keep those numbers.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from wfrp_tracker.encounter.history import History
from wfrp_tracker.model.text import squash, stem_and_number
from wfrp_tracker.views.unseen import Sightings

_DISGUISES = ("alias", "secret", "arrives")
_LOOKS = frozenset(("name", *_DISGUISES))
Looks = dict[str, dict[str, Any]]


def names_for_players(history: History, sightings: Sightings) -> dict[str, str]:
    """By handle, for everyone whom they have ever seen."""
    known: dict[str, str] = {}
    given: dict[tuple[str, str], str] = {}
    highest: Counter[str] = Counter()
    with_gaps: set[str] = set()
    for batch in _appearances(history, sightings.first_seen):
        seen = {h: c["name"] for h, c in batch.items() if not any(map(c.get, _DISGUISES))}
        with_gaps |= {_kind(c["name"]) for h, c in batch.items() if h not in seen}
        together = Counter(map(_kind, seen.values()))
        for handle, name in seen.items():
            if (handle, name) not in given:
                (stem, number), kind = stem_and_number(name), _kind(name)
                given[handle, name] = name
                if kind in with_gaps and (number or highest[kind]):
                    number = highest[kind] + 1
                    alone = number == together[kind] == 1
                    given[handle, name] = stem if alone else f"{stem} {number}"
                highest[kind] = max(highest[kind], number or 1)
            known[handle] = given[handle, name]
        known |= {handle: each["alias"] for handle, each in batch.items() if each.get("alias")}
    return known


def _kind(name: str) -> str:
    return squash(stem_and_number(name)[0])


def _appearances(history: History, first_seen: Mapping[str, int]) -> Iterator[Looks]:
    """For each step that changes how anyone looks, how those now look.

    Until a combatant comes into sight, only how it is left by then counts.
    """
    looks: Looks = {}
    # Those who are not in sight yet, in the batches in which they were added.
    waiting: list[list[str]] = []
    sightings = set(first_seen.values())
    for index, step in enumerate(history.steps):
        added, changed = [], []
        for handle, fields in step.change.combatants.items():
            if fields and not _LOOKS.isdisjoint(fields):
                if handle not in looks:
                    added.append(handle)
                elif first_seen.get(handle, index) < index:
                    changed.append(handle)
                looks[handle] = looks.get(handle, {}) | fields
        waiting += [added] if added else []
        if changed:
            yield {handle: looks[handle] for handle in changed}
        if index in sightings:
            for batch in waiting:
                later = [handle for handle in batch if first_seen.get(handle) != index]
                yield {h: looks[h] | {"secret": True} if h in later else looks[h] for h in batch}
                batch[:] = later
            waiting = [*filter(None, waiting)]
    yield from ({handle: looks[handle] for handle in batch} for batch in waiting)
