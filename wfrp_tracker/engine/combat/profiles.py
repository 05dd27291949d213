"""Making a combatant from a stored profile, and a profile to store from a combatant."""

from wfrp_tracker.engine.combat.changes import is_meant_to_be_secret
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Profile


def combatant_from(profile: Profile) -> Combatant:
    """A combatant as the profile has them, not yet in any fight."""
    return Combatant(
        "",
        profile.name,
        profile.but(conditions={}, counters={}, secret=False, alias=""),
        secret=profile.secret,
        alias=profile.alias,
        conditions=profile.conditions,
        counters=profile.counters,
        points=profile.points,
    )


def unhurt_profile_of(combatant: Combatant) -> Profile:
    """The combatant's profile, as hidden from the players as they now are."""
    name, secret, alias = combatant.name, is_meant_to_be_secret(combatant), combatant.alias
    return combatant.profile.but(name=name, secret=secret, alias=alias)


def profile_of(combatant: Combatant) -> Profile:
    """The combatant's profile with their Conditions, counters and points as they now are."""
    now = {name: getattr(combatant, name) for name in ("conditions", "counters", "points")}
    return unhurt_profile_of(combatant).but(**now)
