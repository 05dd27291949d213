"""The order: by initiative, then Agility, then who was added first; and the GM's word."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from wfrp_tracker.dice import DueRoll
from wfrp_tracker.model.encounter import Combatant, Face
from wfrp_tracker.model.events import Rolled
from wfrp_tracker.model.text import stem_and_number
from wfrp_tracker.rules.registry import play_of
from wfrp_tracker.rules.scene import DiceDue, Scene

Rank = tuple[bool, int, int, int]


def initiative_of(scene: Scene, combatant: Combatant) -> int | None:
    if combatant.initiative is not None:
        return combatant.initiative
    return play_of(scene).initiative(scene, combatant)


def _ranks(scene: Scene, handles: Iterable[str]) -> dict[str, Rank]:
    """The higher goes first. An unknown initiative goes last."""
    ranks, by_the_rules = {}, play_of(scene).initiative
    for handle in handles:
        each = scene.everyone[handle]
        initiative = by_the_rules(scene, each) if each.initiative is None else each.initiative
        agility = each.profile.characteristics.get("ag", -1)
        ranks[handle] = (initiative is not None, initiative or 0, agility, -each.serial)
    return ranks


def _ranks_the_same(old: Scene, new: Scene) -> bool:
    """It looks only at those who have changed, so that a crowd costs little."""
    changed = [h for h, each in new.everyone.items() if each is not old.everyone.get(h)]
    was, now = old.encounter, new.encounter
    return (
        (was.rules, was.options, was.defined) == (now.rules, now.options, now.defined)
        and all(handle in old.everyone for handle in changed)
        and _ranks(old, changed) == _ranks(new, changed)
    )


@contextmanager
def kept_in_order(scene: Scene) -> Iterator[None]:
    """Afterwards, roll for whoever needs it, and slot in everyone who is new or ranks anew."""
    old = Scene(scene.encounter, scene.rules, scene.dice, scene.tables)
    yield
    if scene.encounter.under_way:
        _roll_initiative(scene)
    if _ranks_the_same(old, scene):
        return
    before, after = _ranks(old, old.everyone), _ranks(scene, scene.everyone)
    moving = [handle for handle, rank in after.items() if before.get(handle) != rank]
    order = [handle for handle in scene.encounter.order if before[handle] == after[handle]]
    for handle in moving:
        scene.change(handle, placed=False)
        # Those whom the GM has placed say nothing about where a rank belongs.
        lower = (i for i, h in enumerate(order) if after[h] < after[handle] and not scene[h].placed)
        order.insert(next(lower, len(order)), handle)
    scene.change_encounter(order=tuple(order))
    _hold_latecomers(scene, moving)


def initiative_die(scene: Scene, handle: str, sides: int) -> Face:
    skill = "Initiative" if sides == 100 else ""
    return scene.roll(DueRoll(handle, "init", "Initiative", sides, skill))


def _roll_initiative(scene: Scene) -> None:
    sides = play_of(scene).initiative_die(scene)
    for handle, each in scene.everyone.items():
        if sides and each.status == "in" and each.initiative is each.initiative_die is None:
            with scene.one_of_several():
                _roll_for(scene, handle, sides)
    if scene.preview.due:
        raise DiceDue


def _roll_for(scene: Scene, handle: str, sides: int) -> None:
    copies = _copies_of(scene, scene[handle]) if scene.option("copies") == "together" else []
    if any(due.who == each.handle for due in scene.preview.due for each in copies):
        return
    face = next((each.initiative_die for each in copies if each.initiative_die is not None), None)
    if face is None and isinstance(face := initiative_die(scene, handle, sides), int):
        scene.emit(Rolled("initiative", (face,), face, handle))
    scene.change(handle, initiative_die=face)


def _copies_of(scene: Scene, one: Combatant) -> list[Combatant]:
    """Those of its name and side that came in the same round, the nearest before it first."""
    copies = (
        each
        for each in scene.everyone.values()
        if (stem_and_number(each.name)[0], each.side, each.arrived)
        == (stem_and_number(one.name)[0], one.side, one.arrived)
    )
    return sorted(copies, key=lambda c: (c.serial > one.serial, abs(c.serial - one.serial)))


def place(scene: Scene, handles: Collection[str], other: str, *, after: bool) -> None:
    order = [handle for handle in scene.encounter.order if handle not in handles]
    at = order.index(other) + after
    scene.change_encounter(order=(*order[:at], *handles, *order[at:]))
    for handle in handles:
        scene.change(handle, placed=True)
    _hold_latecomers(scene, handles)


def _hold_latecomers(scene: Scene, handles: Collection[str]) -> None:
    """One who joined this round, and stands ahead of the active combatant, waits for the next."""
    encounter = scene.encounter
    if encounter.phase == "turn" and encounter.active:
        ahead = encounter.order[: encounter.order.index(encounter.active)]
        for handle in handles:
            if scene[handle].arrived == encounter.round != scene[handle].began:
                scene.change(handle, acted=encounter.round if handle in ahead else 0)
