"""Abilities that the tracker only knows: the GM's to judge, or of no use in a fight."""

from wfrp_tracker.games.wfrp.rules.entries import ABILITIES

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

_NO_USE = "Of no use in a fight."
ABILITIES.add_by_name(
    "trait",
    "noncombat",
    _NO_USE,
    "Amphibious; Arboreal; Bestial Face; Corruption; Disease; Mental Corruption; Mutation;"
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
