"""A three-way merge of two combatants that began as the same one."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.text import squash

# Stands for an entry that one side does not have. None will not do: a trait with no level has that.
ABSENT: Any = object()


class Difference(NamedTuple):
    """One thing that has two values."""

    # The fields and keys that lead to it, such as `("profile", "skills", "Dodge")`.
    path: tuple[Any, ...]
    ours: Any
    theirs: Any


def three_way_merge(
    base: Any, ours: Any, theirs: Any, conflicts: list[Difference], *path: Any
) -> Any:
    """Combine what two sides have each changed since `base`.

    Where both have changed one thing, theirs wins, and it is added to `conflicts`.
    """
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    base_parts, our_parts, their_parts = _parts(base), _parts(ours), _parts(theirs)
    if base_parts is None or our_parts is None or their_parts is None:
        conflicts.append(Difference(path, ours, theirs))
        return theirs
    # The order can matter: the first weapon is the one in hand. Theirs stands unless we changed it.
    we_kept_the_order = list(our_parts)[: len(base_parts)] == list(base_parts)
    keys = their_parts | our_parts if we_kept_the_order else our_parts | their_parts
    parts = {}
    for key in keys:
        old, our, their = (each.get(key, ABSENT) for each in (base_parts, our_parts, their_parts))
        part = three_way_merge(old, our, their, conflicts, *path, key)
        if part is not ABSENT:
            parts[key] = part
    if isinstance(ours, Combatant | Profile):
        return ours.but(**parts)
    return parts if isinstance(ours, dict) else tuple(parts.values())


def differences(ours: Any, theirs: Any, *path: Any) -> Iterator[Difference]:
    """Each of the smallest parts in which two values differ."""
    here, there = _parts(ours), _parts(theirs)
    if here is not None and there is not None:
        for key in here | there:
            yield from differences(here.get(key, ABSENT), there.get(key, ABSENT), *path, key)
    elif ours != theirs:
        yield Difference(path, ours, theirs)


def _parts(value: Any) -> dict[Any, Any] | None:
    """A value's parts, by key, to merge one by one. None if it changes whole, as a weapon does."""
    if isinstance(value, Combatant | Profile):
        return vars(value)
    if isinstance(value, dict):
        return value
    if not isinstance(value, tuple) or any(isinstance(each, int) for each in value):
        return None
    # The items of a list are matched by name, and namesakes by their order.
    seen, parts = Counter[str](), {}
    for each in value:
        name = getattr(each, "name", None) or getattr(each, "text", None)
        key = squash(name) if name else repr(each)
        seen[key] += 1
        parts[key, seen[key]] = each
    return parts
