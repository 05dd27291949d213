"""What the players call each combatant.

A copy's number would give away those before it that are secret or have an alias. So the players'
copies are numbered in the order in which they were first seen, and keep those numbers.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from wfrp_tracker.encounter.history import History
from wfrp_tracker.model.text import squash, stem_and_number

_LOOKS = frozenset(("name", "alias", "secret"))
Looks = dict[str, dict[str, Any]]


def names_for_players(history: History) -> dict[str, str]:
    """By handle, for everyone whom they have ever seen."""
    known: dict[str, str] = {}
    given: dict[tuple[str, str], str] = {}
    highest: Counter[str] = Counter()
    with_gaps: set[str] = set()
    for batch in _appearances(history):
        seen = {h: c["name"] for h, c in batch.items() if not (c.get("secret") or c.get("alias"))}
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


def _appearances(history: History) -> Iterator[Looks]:
    """For each step that changes how anyone looks, how those now look.

    Until the fight starts nothing has been seen, so only how each is left by then counts.
    """
    looks: Looks = {}
    unseen: list[list[str]] | None = []
    for step in history.steps:
        changed = []
        for handle, fields in step.change.combatants.items():
            if fields and not _LOOKS.isdisjoint(fields):
                if unseen is None or handle not in looks:
                    changed.append(handle)
                looks[handle] = looks.get(handle, {}) | fields
        if unseen is not None:
            unseen.append(changed)
            if "phase" in step.change.encounter:
                yield from ({handle: looks[handle] for handle in batch} for batch in unseen)
                unseen = None
        elif changed:
            yield {handle: looks[handle] for handle in changed}
    yield from ({handle: looks[handle] for handle in batch} for batch in unseen or ())
