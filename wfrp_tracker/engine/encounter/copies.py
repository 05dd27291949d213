"""Changing how many copies of a combatant an encounter has."""

from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.combatant_state import combatant_from, unhurt_profile_of
from wfrp_tracker.engine.encounter.roster import IsFreeHandle, Join, Remove, arrivals_of
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant, kind_of
from wfrp_tracker.model.text import squash


def copies_of(scene: Scene, one: Combatant) -> list[Combatant]:
    """Those of its name and side who can still fight, or are due to arrive, as they were added."""
    kind, is_down = (squash(kind_of(one)), one.side), scene.rules.play.is_down
    return [
        each
        for each in scene.everyone.values()
        if (squash(kind_of(each)), each.side) == kind and (each.arrives or not is_down(each))
    ]


def one_of_each_foe(scene: Scene) -> list[Combatant]:
    """The first of each kind of foe who can still fight, the most numerous kind first."""
    foes = {kind_of(each): each for each in scene.everyone.values() if each.side == "foe"}
    kinds = filter(None, (copies_of(scene, foe) for foe in foes.values()))
    return [copies[0] for copies in sorted(kinds, key=len, reverse=True)]


def foe_to_vary(scene: Scene, selected: str = "") -> Combatant | None:
    """A foe of the selected kind, or else of the most numerous. None if no foe can fight."""
    foes, wanted = one_of_each_foe(scene), scene.everyone.get(selected)
    alike = (foe for foe in foes if wanted and kind_of(foe) == kind_of(wanted))
    return next(alike, foes[0] if foes else None)


def change_of_number(
    scene: Scene, one: Combatant, count: int, is_free: IsFreeHandle
) -> Action | None:
    """The action that leaves that many copies of a combatant, or None if there are as many.

    The last to be added go first. New ones are unhurt, and stand where this one does.
    """
    copies = copies_of(scene, one)
    if count == len(copies):
        return None
    if count < len(copies):
        return Remove(tuple(each.handle for each in copies[count:]))
    profile = unhurt_profile_of(one).but(name=kind_of(one))
    model = combatant_from(profile).but(
        place=one.place,
        wielding=one.wielding,
        hands_known=one.hands_known,
        counters=one.counters,
        initiative=one.initiative,
    )
    if one.arrives:
        model = model.but(arrives=one.arrives, status=one.status)
    return Join(arrivals_of(scene.encounter, [(model, count - len(copies))], is_free))
