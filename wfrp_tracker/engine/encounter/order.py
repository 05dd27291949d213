"""The order of turns, and the reinforcements who join it in a later round.

It runs by initiative, then by Agility, then by who was added first; but the GM may place anyone.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from wfrp_tracker.engine.combat.combatant_state import arriving_in_round
from wfrp_tracker.engine.combat.places import place_newcomers
from wfrp_tracker.engine.dice import DueRoll
from wfrp_tracker.engine.scene import DiceDue, Scene
from wfrp_tracker.model.encounter import Combatant, Face, kind_of
from wfrp_tracker.model.events import Rolled, StatusChanged

# Whether the initiative is known, the initiative, Agility, and the negated serial number.
Rank = tuple[bool, int, int, int]


def initiative_of(scene: Scene, combatant: Combatant) -> int | None:
    """The initiative that the GM has set, or else the rules'. None if it is not yet known."""
    if combatant.initiative is not None:
        return combatant.initiative
    return scene.rules.play.initiative(scene, combatant)


def _ranks(scene: Scene, handles: Iterable[str]) -> dict[str, Rank]:
    """The rank of each, by handle. The higher goes first, and an unknown initiative last."""
    ranks, by_the_rules = {}, scene.rules.play.initiative
    for handle in handles:
        combatant = scene.everyone[handle]
        initiative = (
            by_the_rules(scene, combatant) if combatant.initiative is None else combatant.initiative
        )
        agility = combatant.profile.characteristics.get("ag", -1)
        ranks[handle] = (initiative is not None, initiative or 0, agility, -combatant.serial)
    return ranks


def _ranks_the_same(old: Scene, new: Scene) -> bool:
    """Whether nobody's rank differs. It looks only at those who changed, so a crowd is cheap."""
    changed = [
        handle
        for handle, combatant in new.everyone.items()
        if combatant is not old.everyone.get(handle)
    ]
    was, now = old.encounter, new.encounter
    return (
        (was.rules, was.options, was.defined) == (now.rules, now.options, now.defined)
        and all(handle in old.everyone for handle in changed)
        and _ranks(old, changed) == _ranks(new, changed)
    )


@contextmanager
def kept_in_order(scene: Scene) -> Iterator[None]:
    """Wrap a change that may affect the order.

    Afterwards, initiative is rolled for whoever needs it, and all who are new or rank anew are
    slotted in.
    """
    old = Scene(scene.encounter, scene.rulesets, scene.dice, scene.tables)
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
        lower = (
            at
            for at, other in enumerate(order)
            if after[other] < after[handle] and not scene[other].placed
        )
        order.insert(next(lower, len(order)), handle)
    scene.change_encounter(order=tuple(order))
    _hold_latecomers(scene, moving)


def initiative_die(scene: Scene, handle: str, sides: int) -> Face:
    """Ask for, or roll, that combatant's initiative die."""
    skill = "Initiative" if sides == 100 else ""
    return scene.roll(DueRoll(handle, "init", "Initiative", sides, skill))


def _roll_initiative(scene: Scene) -> None:
    sides = scene.rules.play.initiative_die(scene)
    for handle, combatant in scene.everyone.items():
        if (
            sides
            and combatant.status == "in"
            and combatant.initiative is combatant.initiative_die is None
        ):
            with scene.one_of_several():
                _roll_for(scene, handle, sides)
    if scene.preview.due:
        raise DiceDue


def _roll_for(scene: Scene, handle: str, sides: int) -> None:
    """Give the combatant an initiative die: a copy's, if copies act together, or else its own."""
    copies = _copies_of(scene, scene[handle]) if scene.option("copies") == "together" else []
    if any(due.who == copy.handle for due in scene.preview.due for copy in copies):
        return
    face = next((copy.initiative_die for copy in copies if copy.initiative_die is not None), None)
    if face is None and isinstance(face := initiative_die(scene, handle, sides), int):
        scene.emit(Rolled("initiative", (face,), face, handle))
    scene.change(handle, initiative_die=face)


def _copies_of(scene: Scene, combatant: Combatant) -> list[Combatant]:
    """All of that name and side who came in the same round, the nearest before it first."""

    def batch(one: Combatant) -> tuple[str, str, int]:
        return kind_of(one), one.side, one.arrived

    copies = [other for other in scene.everyone.values() if batch(other) == batch(combatant)]
    serial = combatant.serial
    return sorted(copies, key=lambda copy: (copy.serial > serial, abs(copy.serial - serial)))


def move_in_order(scene: Scene, handles: Collection[str], other: str, *, after: bool) -> None:
    """Move those combatants to just before, or `after`, the other."""
    order = [handle for handle in scene.encounter.order if handle not in handles]
    at = order.index(other) + after
    scene.change_encounter(order=(*order[:at], *handles, *order[at:]))
    for handle in handles:
        scene.change(handle, placed=True)
    _hold_latecomers(scene, handles)


def _hold_latecomers(scene: Scene, handles: Collection[str]) -> None:
    """Make anyone who joined this round, ahead of the active combatant, wait for the next."""
    encounter = scene.encounter
    if encounter.phase == "turn" and encounter.active:
        ahead = encounter.order[: encounter.order.index(encounter.active)]
        for handle in handles:
            if scene[handle].arrived == encounter.round != scene[handle].began:
                scene.change(handle, acted=encounter.round if handle in ahead else 0)


def bring_in_reinforcements(scene: Scene, early: Collection[str] = ()) -> None:
    """Bring into the fight everyone whose round has come, and any who come `early`."""
    now = scene.encounter.round if scene.encounter.under_way else 0
    due = [
        handle
        for handle, combatant in scene.everyone.items()
        if combatant.arrives and (combatant.arrives <= now or handle in early)
    ]
    if not due:
        return
    scene.begin_exchange()
    with kept_in_order(scene):
        for handle in due:
            scene.everyone[handle] = arriving_in_round(scene[handle], 0).but(acted=0)
            scene.emit(StatusChanged(handle, "joined"))
    place_newcomers(scene, due)
    scene.rules.play.joined(scene, due)
