"""Which rows the order has: the fallen fold into one, and where rows run short, so do copies."""

from collections.abc import Collection
from typing import NamedTuple

from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.text import stem_and_number

Group = tuple[Combatant, ...]
"""One combatant, or a mob."""


class Folded(NamedTuple):
    groups: list[Group]
    fallen: list[Combatant]
    due: list[Combatant]

    @property
    def height(self) -> int:
        return len(self.groups) + bool(self.fallen) + bool(self.due)


def folded(encounter: Encounter, room: int, selected: str) -> Folded:
    """As little as fits. A PC is never folded, not even a dead one.

    A mount is in its rider's row, unless it is the one `selected`.
    """
    everyone = [each for each in encounter.in_order if not each.arrives]
    due = [each for each in encounter.combatants.values() if each.arrives]
    fallen = [each for each in everyone if each.status != "in" and each.side != "pc"]
    standing = [each for each in everyone if each.status == "in" or each.side == "pc"]
    standing = [each for each in standing if not each.rider]
    if (mount := encounter.combatants.get(selected)) and mount.rider:
        standing.insert(standing.index(encounter.combatants[mount.rider]) + 1, mount)
    active = encounter.combatants.get(encounter.active or "")
    found = Folded([(each,) for each in standing], fallen, due)
    for apart in ({active.handle, *active.engaged}, {active.handle}) if active else ((),):
        if found.height > room:
            found = Folded(_mobs(standing, apart), fallen, due)
    return found


def _mobs(standing: list[Combatant], apart: Collection[str]) -> list[Group]:
    groups: dict[object, list[Combatant]] = {}
    for each in standing:
        alone = each.side == "pc" or each.rider or each.mount or each.handle in apart
        kind = each.handle if alone else (stem_and_number(each.name)[0], each.side)
        groups.setdefault(kind, []).append(each)
    return [tuple(group) for group in groups.values()]


def in_view(
    encounter: Encounter, groups: list[Group], room: int, marked: str, top: int
) -> list[Group]:
    """Whoever is active or marked, the PCs, and the active one's foes; the rest from `top`."""
    if len(groups) <= room:
        return groups
    active = encounter.combatants.get(encounter.active or "")

    def need(at: int) -> tuple[int, int]:
        handles = {each.handle for each in groups[at]}
        musts = (
            encounter.active in handles,
            marked in handles,
            groups[at][0].side == "pc",
            bool(active and handles & active.engaged.keys()),
            True,
        )
        return musts.index(True), (at - top) % len(groups)

    return [groups[at] for at in sorted(sorted(range(len(groups)), key=need)[: max(0, room)])]
