"""The reference's pages on magic."""

from wfrp_tracker.rules.pages import tags_page
from wfrp_tracker.rules.ruleset import Page
from wfrp_tracker.rules.wfrp.magic.lores import LORES
from wfrp_tracker.rules.wfrp.magic.words import SPELL_TAGS, WORDS

_RULES = [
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


def magic_pages() -> list[Page]:
    lores = [(key.title(), each.about) for key, each in LORES.items()]
    return [
        Page(
            "Magic",
            "From the Core Rulebook, under either rule set. “spells” enters your own.",
            _RULES,
        ),
        Page(
            "Magic words",
            "Add any of these to cast, channel or pray, in any order.",
            [*WORDS.items()],
        ),
        Page("Lores", "Give one with lore=fire. A rider is added with the word “rider”.", lores),
        tags_page("spell=NAME:CN[:TAG…] or prayer=NAME[:TAG…]", SPELL_TAGS),
    ]
