"""WFRP's pages of the reference."""

from wfrp_tracker.engine.ruleset import Page, Ruleset
from wfrp_tracker.games.shared.display import common_pages, tags_page
from wfrp_tracker.games.wfrp.abilities import ABILITIES
from wfrp_tracker.games.wfrp.rules.advantage import SPENDS
from wfrp_tracker.games.wfrp.rules.data import (
    HIT_LOCATIONS,
    MODIFIERS,
    OUTCOMES,
    OUTNUMBERING,
    PER_ADVANTAGE,
    SHOOTING_AT_SIZE,
)
from wfrp_tracker.games.wfrp.rules.editions import EDITIONS
from wfrp_tracker.games.wfrp.rules.injury import SLIGHT_EXCESS_MODIFIER
from wfrp_tracker.games.wfrp.rules.magic.casting import MAGIC_WORDS
from wfrp_tracker.games.wfrp.rules.magic.landing import SPELL_TAGS
from wfrp_tracker.games.wfrp.rules.magic.lores import LORES
from wfrp_tracker.games.wfrp.rules.situation import ATTACK_WORDS
from wfrp_tracker.games.wfrp.rules.size import PARRY_SL_PER_STEP
from wfrp_tracker.model.text import signed


def pages(rules: Ruleset) -> list[Page]:
    """Every page of the reference, for that rule set."""
    edition = EDITIONS[rules.name]
    conditions, difficulties, *others = common_pages(
        rules, HIT_LOCATIONS, ATTACK_WORDS | ABILITIES.words
    )
    how_to_read = "A d100 at or under the target passes. SL is the target's tens less the roll's."
    if edition.has_automatic_results:
        how_to_read += " 01-05 always passes, and 96-00 always fails."
    outcomes = Page(
        "Outcomes",
        how_to_read,
        [(f"{name}Success", f"from +{least} SL: {yes}") for least, name, yes, _ in OUTCOMES]
        + [(f"{name}Failure", f"from −{least} SL: {no}") for least, name, _, no in OUTCOMES[::-1]],
    )
    combat = Page(
        "Combat",
        "The tracker works all this out.",
        _COMBAT + _SIZE if edition.size_matters else _COMBAT,
    )
    return [conditions, difficulties, outcomes, combat, *_magic_pages(), *others]


_COMBAT = [
    (
        "Advantage",
        f"{signed(PER_ADVANTAGE)} a point on Melee, Ranged and Dodge. Gain 1 by winning an Opposed"
        " Test, hitting unopposed or charging. Lose it all with an Opposed Test, a Wound or a"
        " new Condition.",
    ),
    (
        "Group Advantage",
        "A pool for each side, earned by the Tests that it starts and wins. Spends: "
        + ", ".join(f"{what} {cost}" for what, cost in SPENDS.items())
        + ", effort 2 or more.",
    ),
    ("Melee", "An Opposed Test against Melee or Dodge. The higher SL wins, even if both failed."),
    (
        "Shooting",
        "Must pass. Only a Shield 2, an Engaged target or a point-blank Dodge opposes it. Only a"
        " Pistol shoots while Engaged.",
    ),
    ("Damage", "The weapon's Damage + SL, less TB and AP: 1 Wound at least."),
    ("Criticals", "A passed double gives the opponent a Critical Wound; a failed one is a Fumble."),
    ("Engaged", "From a melee attack, until a whole round passes without one."),
    ("Outnumbering", f"{signed(OUTNUMBERING[1])} at 2 to 1, {signed(OUTNUMBERING[2])} at 3 to 1."),
    (
        "Zero Wounds",
        "Prone; Unconscious after TB round ends. Going past 0 is a Critical Wound, rolled at"
        f" {signed(SLIGHT_EXCESS_MODIFIER)} if by less than TB. "
        "Unconscious with more of those than TB: dead.",
    ),
    (
        "Free attacks",
        "An ability's, once a round each, paid for before the roll. The turn bar has those that can"
        " be made now.",
    ),
    (
        "Grappling",
        "An unarmed win gives Entangled. Then Strength against Strength deals SB + SL through"
        f" armour, holds tighter or gets free. Others have {signed(MODIFIERS['grappled'])} to hit"
        f" the one with less Advantage, and else {signed(MODIFIERS['grappling'])}.",
    ),
    (
        "Mounts",
        f"{signed(MODIFIERS['from the saddle'])} in melee at anything smaller than the mount, which"
        f" has {signed(MODIFIERS['at a rider'])} to hit the rider. Dodge is"
        f" {signed(MODIFIERS['mounted'])}. A charge has the mount's SB and Size.",
    ),
    (
        "Shooting at a size",
        ", ".join(f"{size} {signed(n)}" for size, n in SHOOTING_AT_SIZE.items()),
    ),
]
_SIZE = [
    (
        "Size",
        "One step larger: Damaging, and Fear 1. Two or more: Impact too, Damage times the steps,"
        f" and Terror. Parrying it is {signed(PARRY_SL_PER_STEP)} SL a step. It may Stomp a"
        " smaller foe, deals Deathblows, walks away freely, and wins at Strength.",
    )
]


_MAGIC = [
    (
        "Casting",
        "Language (Magick), with Advantage. It must pass with SL up to the CN. Each point of"
        " worn armour is −1 SL.",
    ),
    (
        "Overcasting",
        "Each 2 SL over the CN: more targets, then duration. range=N, area=N or own=N come first.",
    ),
    (
        "Magic missile",
        "Its Damage + WPB + SL, less TB and AP, where the roll's swapped digits say.",
    ),
    (
        "Channelling",
        "Add up SL, without Advantage. At the CN, cast it at CN 0. A loss of Wounds calls for"
        " Hard Cool.",
    ),
    (
        "Miscasts",
        "Minor: a double, or a failure after Channelling. Major: two causes, or Channelling"
        " that fails on a double or a 0.",
    ),
    (
        "Dispelling",
        "Once a round, dispel=WHO opposes with Language (Magick). The net SL must reach the CN.",
    ),
    (
        "Prayers",
        "A passed Pray Test. Wrath comes on a failed double, or a units die up to Sin; it adds"
        " 10 a point of Sin.",
    ),
    (
        "Corruption",
        "Over TB + WPB points, each gain calls for Endurance, or a mutation, which sheds WPB.",
    ),
]


def _magic_pages() -> list[Page]:
    lores = [(key.title(), lore.about) for key, lore in LORES.items()]
    return [
        Page(
            "Magic",
            "From the Core Rulebook, under either rule set. “spells” enters your own.",
            _MAGIC,
        ),
        Page(
            "Magic words",
            "Add any of these to cast, channel or pray, in any order.",
            [*MAGIC_WORDS.items()],
        ),
        Page("Lores", "Give one with lore=fire. A rider is added with the word “rider”.", lores),
        tags_page("spell=NAME:CN[:TAG…] or prayer=NAME[:TAG…]", SPELL_TAGS),
    ]
