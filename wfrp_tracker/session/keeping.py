"""Taking combatants out of a fight and into the library."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wfrp_tracker.engine.combat.combatant_state import unhurt_profile_of
from wfrp_tracker.model.encounter import Encounter, kind_of
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed, squash
from wfrp_tracker.session.intake import numbered_names
from wfrp_tracker.session.library import Library


class PlanToStore(NamedTuple):
    """Something that is about to go into the library, and the function that puts it there."""

    about: str  # In words, for the preview.
    done: str  # In words, for when it has been stored.
    store: Callable[[], None]
    confirmation: str = ""  # A warning that the GM should agree to first. Both texts have it too.


def plan_to_keep(
    library: Library, encounter: Encounter, handles: Sequence[str], replace: bool
) -> PlanToStore:
    """Plan to put these combatants' profiles in the library.

    A copy is kept without its number, and copies that differ are all kept.
    """
    profiles: dict[str, Profile] = {}
    for each in (encounter.combatants[handle] for handle in handles):
        for name in numbered_names(kind_of(each)):
            profile = unhurt_profile_of(each).but(name=name)
            if profiles.setdefault(squash(profile.name), profile) == profile:
                break
    replaced = [
        profile.name
        for profile in profiles.values()
        if (old := library.own_entry(profile.game, profile.name)) and old.profile != profile
    ]
    if replaced and not replace:
        line = f"keep {','.join(map(encounter.word_for, handles))} replace"
        raise Refusal(f"The library already has {listed(replaced)}: {line}", offer=line)

    def store() -> None:
        for profile in profiles.values():
            library.put(profile)

    names = listed(each.name for each in profiles.values())
    trash = f". The old {listed(replaced)} goes to the trash" if replaced else ""
    return PlanToStore(
        f"put {names} in the library{trash}", f"{names}: kept in the library{trash}.", store
    )
