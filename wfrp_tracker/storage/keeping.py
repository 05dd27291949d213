"""Taking combatants out of a fight and into the library or the party."""

from collections.abc import Sequence

from wfrp_tracker.language.who import stem_and_number
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed
from wfrp_tracker.storage.library import Library


def keep(library: Library, combatants: Sequence[Combatant], *, replace: bool) -> str:
    """A copy is kept without its number. Gives what to tell the GM."""
    profiles = {}
    for each in combatants:
        profile = each.profile.but(name=stem_and_number(each.name)[0])
        old = library.own(profile.game, profile.name)
        if old and old.profile != profile and not replace:
            line = f"keep {','.join(each.handle for each in combatants)} replace"
            raise Refusal(f"The library already has {profile.name}: {line}", offer=line)
        profiles[profile.name] = profile
    for profile in profiles.values():
        library.put(profile)
    return f"{listed(profiles)}: kept in the library."


def save_party(library: Library, game: str, name: str, pcs: Sequence[Combatant]) -> str:
    if not pcs:
        raise Refusal("There is no living PC here to save as the party.")
    library.save_party(game, name, pcs)
    line = f"add party {name}".strip()
    return f"Saved {listed(each.name for each in pcs)}: “{line}” brings them."
