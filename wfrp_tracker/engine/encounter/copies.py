"""Changing how many copies of a combatant an encounter has."""

from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.combatant_state import combatant_from, unhurt_profile_of
from wfrp_tracker.engine.encounter.roster import IsFreeHandle, Join, Remove, arrivals_of
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.text import squash, stem_and_number


def kind_of(one: Combatant) -> str:
    """The name that a combatant shares with its copies: `Goblin`, for Goblin 3."""
    return stem_and_number(one.name)[0]


def copies_of(encounter: Encounter, one: Combatant) -> list[Combatant]:
    """Those of its name and side who are in the fight or due to arrive, as they were added."""
    kind = squash(kind_of(one)), one.side
    return [
        each
        for each in encounter.combatants.values()
        if (squash(kind_of(each)), each.side) == kind and (each.status == "in" or each.arrives)
    ]


def one_of_each_foe(encounter: Encounter) -> list[Combatant]:
    """The first of each kind of foe who is in the fight, the most numerous kind first."""
    foes = {kind_of(each): each for each in encounter.combatants.values() if each.side == "foe"}
    kinds = filter(None, (copies_of(encounter, foe) for foe in foes.values()))
    return [copies[0] for copies in sorted(kinds, key=len, reverse=True)]


def foe_to_vary(encounter: Encounter, selected: str = "") -> Combatant:
    """The selected combatant if it is a foe, and otherwise the most numerous foe."""
    one = encounter.combatants.get(selected)
    return one if one and one.side == "foe" else one_of_each_foe(encounter)[0]


def change_of_number(
    encounter: Encounter, one: Combatant, count: int, is_free: IsFreeHandle
) -> Action | None:
    """The action that leaves that many copies of a combatant, or None if there are as many.

    The last to be added go first. New ones are unhurt, and stand where this one does.
    """
    copies = copies_of(encounter, one)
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
    return Join(arrivals_of(encounter, [(model, count - len(copies))], is_free))
