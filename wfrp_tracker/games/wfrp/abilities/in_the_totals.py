"""Abilities that a printed profile has in its numbers already."""

from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.kinds import SetsSize
from wfrp_tracker.engine.abilities.stat_changes import GainingOrLosing
from wfrp_tracker.games.wfrp.rules.entries import ABILITIES, talent, trait
from wfrp_tracker.model.profile import SIZES, Profile
from wfrp_tracker.model.text import squash

for _name, _changes in {
    "Big": "s+10 t+10 ag-5",
    "Brute": "s+10 t+10 ag-10 m-1",
    "Clever": "int+20 i+10",
    "Cunning": "i+10 int+10 fel+10",
    "Elite": "ws+20 bs+20 wp+20",
    "Fast": "ag+10 m+1",
    "Leader": "wp+10 fel+10",
    "Tough": "t+10 wp+10",
}.items():
    ABILITIES.add_changes(
        "trait", _name, f"{_changes}, if you add it with “set”.", _changes, "included"
    )

for _name, _gift in {
    "Warrior Born": "+5 WS",
    "Marksman": "+5 BS",
    "Very Strong": "+5 S",
    "Very Resilient": "+5 T",
    "Sharp": "+5 I",
    "Lightning Reflexes": "+5 Ag",
    "Nimble Fingered": "+5 Dex",
    "Savvy": "+5 Int",
    "Coolheaded": "+5 WP",
    "Suave": "+5 Fel",
    "Fleet Footed": "+1 M",
    "Hardy": "TB more Wounds a level",
}.items():
    ABILITIES.add_by_name(
        "talent", "included", f"{_gift}, which a character's totals have in them.", _name
    )


@trait("Hardy", "TB more Wounds, before Size, if you add it with “set”.")
class Hardy(Ability):
    state = "included"

    @on
    def adds_wounds(self, gaining: GainingOrLosing) -> None:
        profile = gaining.profile
        doublings = max(0, SIZES.index(profile.size) - SIZES.index("average"))
        gaining.add("w", (profile.bonus("t") or 0) * 2**doublings)


@trait("Size", "Sets its Size, as in Size:Large.")
class Size(SetsSize):
    def resized(self, profile: Profile) -> Profile:
        named = (each for each in SIZES if each == squash(self.detail))
        return profile.but(size=next(named, profile.size))


@talent("Small", "Sets its Size to Small.")
class Small(SetsSize):
    def resized(self, profile: Profile) -> Profile:
        return profile.but(size="small") if profile.size == "average" else profile
