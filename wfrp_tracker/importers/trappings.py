"""Arms an imported profile from its Trappings, and from the names of its weapons."""

import re

from wfrp_tracker.engine.notation.catalogue import Catalogue, equipped
from wfrp_tracker.importers import languages
from wfrp_tracker.model.profile import Gear, Profile, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import family, squash

# Every importer keeps the Trappings as a note, under the label that they had.
_TRAPPINGS = re.compile(
    r"(?i)(?:Trappings|Gear|Equipment|Possessions|Ausrüstung|Wyposażenie|Ekwipunek|Имущество"
    r"|Снаряжение): (.+)"
)


def armed(profile: Profile, catalogue: Catalogue) -> Profile:
    """The profile with its gear. Printed Armour or a printed Weapon counts that already."""
    profile = profile.but(weapons=tuple(map(catalogue.filled_in, profile.weapons)))
    lists = (found[1] for note in profile.notes if (found := _TRAPPINGS.fullmatch(note)))
    try:
        gear = catalogue.gear_in(", ".join(lists))
    except Refusal:
        # It is no list of gear, and stays the note that it is.
        return profile
    weapons = _not_yet_printed(profile, equipped(Profile(""), gear).weapons, catalogue)
    has_armour = (
        profile.armour
        or profile.pieces
        or any(squash(family(name)) in languages.ARMOUR for name in profile.traits)
    )
    counts = {w.ammunition: gear.counts[w.ammunition] for w in weapons if w.ammunition}
    pieces = equipped(profile, Gear(pieces=() if has_armour else gear.pieces)).pieces
    return profile.but(
        weapons=(*profile.weapons, *weapons), pieces=pieces, counters=profile.counters | counts
    )


def _not_yet_printed(
    profile: Profile, listed: tuple[Weapon, ...], catalogue: Catalogue
) -> list[Weapon]:
    """The listed weapons, melee ones first, less those that the profile prints already."""
    weapons = sorted(listed, key=lambda weapon: (weapon.ranged, "shield" in weapon.qualities))
    printed = {squash(catalogue.first_name_of(weapon.name)): weapon for weapon in profile.weapons}
    named = {squash(catalogue.first_name_of(weapon.name)): weapon for weapon in weapons}
    weapons = [
        weapon for weapon in weapons if squash(catalogue.first_name_of(weapon.name)) not in printed
    ]
    for key, own in printed.items():
        # A plain “Weapon +7” is the best of its kind among the Trappings.
        if key not in named and key in languages.WEAPON | languages.RANGED:
            alike = (w for w in weapons if w.ranged == own.ranged and "shield" not in w.qualities)
            if same := next(alike, None):
                weapons.remove(same)
    return weapons
