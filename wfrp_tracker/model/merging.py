"""A three-way merge of two combatants that began as the same one."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.text import squash

ABSENT: Any = object()
"""An entry that one side does not have. None will not do: a trait with no level has that."""


class Difference(NamedTuple):
    """Two values of one thing, to which the fields and keys of `path` lead."""

    path: tuple[Any, ...]
    ours: Any
    theirs: Any


def three_way_merge(
    base: Any, ours: Any, theirs: Any, conflicts: list[Difference], *path: Any
) -> Any:
    """Keeps whatever only one side has changed. Where both have, theirs wins, and is noted."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    was, here, there = _parts(base), _parts(ours), _parts(theirs)
    if was is None or here is None or there is None:
        conflicts.append(Difference(path, ours, theirs))
        return theirs
    parts = {}
    # The order can matter: the first weapon is the one in hand.
    for key in there | here if [*here][: len(was)] == [*was] else here | there:
        old, our, their = (each.get(key, ABSENT) for each in (was, here, there))
        if (part := three_way_merge(old, our, their, conflicts, *path, key)) is not ABSENT:
            parts[key] = part
    if isinstance(ours, Combatant | Profile):
        return ours.but(**parts)
    return parts if isinstance(ours, dict) else tuple(parts.values())


def differences(ours: Any, theirs: Any, *path: Any) -> Iterator[Difference]:
    """Each of the smallest parts in which the two differ."""
    here, there = _parts(ours), _parts(theirs)
    if here is not None and there is not None:
        for key in here | there:
            yield from differences(here.get(key, ABSENT), there.get(key, ABSENT), *path, key)
    elif ours != theirs:
        yield Difference(path, ours, theirs)


def _parts(value: Any) -> dict[Any, Any] | None:
    """What can be merged one by one. None for what changes as a whole, as a weapon does."""
    if isinstance(value, Combatant | Profile):
        return vars(value)
    if isinstance(value, dict):
        return value
    if not isinstance(value, tuple) or any(isinstance(each, int) for each in value):
        return None
    seen, parts = Counter[str](), {}
    for each in value:
        name = getattr(each, "name", None) or getattr(each, "text", None)
        key = squash(name) if name else repr(each)
        seen[key] += 1
        parts[key, seen[key]] = each
    return parts
