"""Abilities with no rule to run in a fight: they are in a profile's numbers, or left to the GM."""

from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.kinds import SetsSize
from wfrp_tracker.engine.abilities.stat_changes import GainingOrLosing
from wfrp_tracker.games.wfrp.rules.ability_registry import ABILITIES, talent, trait
from wfrp_tracker.model.profile import SIZES, Profile
from wfrp_tracker.model.text import squash

# Included in a printed profile's numbers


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
        # Each step of Size above Average doubles a creature's Wounds.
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


# Reminders, for the GM to judge


for _name, _rule in {
    "Night Vision": "Sees 20 yards a level in faint light: leave out “dark” then.",
    "Blessed": "It can pray for that god's Blessings.",
    "Miracles": "It can pray for that god's Miracles.",
    "Wallcrawler": "Moves freely over walls and ceilings.",
}.items():
    ABILITIES.add_by_name("trait", "reminder", _rule, _name)


for _name, _rule in {
    "Beneath Notice": "Foes of higher Status win no Advantage for hitting it.",
    "Iron Will": "Intimidate causes it no Fear; +1 SL a level on passed Cool against that.",
    "War Leader": "Those it leads, in sight, have +1 SL a level on one Willpower Test a round.",
    "Petty Magic": "It can cast Petty spells.",
    "Bless": "It can pray for that god's Blessings.",
    "Invoke": "It can pray for that god's Miracles.",
}.items():
    ABILITIES.add_by_name("talent", "reminder", _rule, _name)


# Of no use in a fight


_NO_USE = "Of no use in a fight."


ABILITIES.add_by_name(
    "trait",
    "noncombat",
    _NO_USE,
    "Amphibious; Arboreal; Bestial Face; Mental Corruption; Mutation;"
    " Stealthy; Swamp-strider; Tracker",
)


ABILITIES.add_by_name("quality", "noncombat", _NO_USE, "Bulky; Fine; Lightweight; Ugly")


ABILITIES.add_by_name(
    "talent",
    "noncombat",
    _NO_USE,
    "Acute Sense; Alley Cat; Animal Affinity; Argumentative; Artistic; Attractive; Blather;"
    " Bookish; Break and Enter; Briber; Cardsharp; Carouser; Cat-tongued; Commanding Presence;"
    " Concoct; Contortionist; Crack the Whip; Craftsman; Criminal; Dealmaker; Detect Artefact;"
    " Diceman; Doomed; Embezzle; Etiquette; Fast Hands; Fisherman; Gregarious; Holy Visions;"
    " Hunter's Eye; Impassioned Zeal; Inspiring; Kingpin; Linguistics; Lip Reading; Magical Sense;"
    " Magnum Opus; Master of Disguise; Master Orator; Master Tradesman; Menacing; Mimic;"
    " Noble Blood; Nose for Trouble; Numismatics; Old Salt; Orientation; Panhandle; Perfect Pitch;"
    " Pharmacist; Pilot; Public Speaker; Read/Write; River Guide; Rover; Savant;"
    " Scale Sheer Surface; Schemer; Sea Legs; Seasoned Traveller; Second Sight; Secret Identity;"
    " Shadow; Speedreader; Stone Soup; Strider; Strong Legs; Strong Swimmer; Sturdy;"
    " Super Numerate; Supportive; Tenacious; Tinker; Tower of Memories; Trapper; Tunnel Rat;"
    " Waterman; Wealthy; Well-prepared; Witch!",
)
