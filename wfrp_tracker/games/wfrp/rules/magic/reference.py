"""The words of a casting and the tags of a spell, and the help pages that explain them."""

from wfrp_tracker.engine.combat.spells import DURATIONS, SpellTag
from wfrp_tracker.engine.ruleset import Page
from wfrp_tracker.games.shared.display import tags_page
from wfrp_tracker.games.wfrp.rules.magic.casting import FORCE, UNSTOPPABLE, WOUND
from wfrp_tracker.games.wfrp.rules.magic.lores import LORES

# The words that may be added to `cast`, `channel` or `pray`, each with its help.
WORDS = {
    "ingredient": "a step off any Miscast, and is used up",
    "grimoire": "read from the book, at twice the CN",
    "warpstone": "twice the SL, near a corrupting influence",
    "corrupt": "near a corrupting influence: an 8 on the units die is a Miscast",
    "rider": "the Lore's optional effect",
    "countryside": "+10 for the Lore of Life",
    FORCE: "a Critical casts it whatever the SL",
    WOUND: "a Critical gives a Critical Wound too",
    UNSTOPPABLE: "a Critical cannot be dispelled",
    "willing": "a foe lets itself be touched",
    "parry": "a touch is opposed with Melee",
    "dodge": "a touch is opposed with Dodge",
    "unopposed": "a touch is not opposed",
    "critical": "a called-out SL was a passed double",
    "fumble": "a called-out SL was a failed double",
}
# The tags that say what a spell or a prayer does.
SPELL_TAGS = {
    "missile": SpellTag("a magic missile: that Damage + WPB + SL", "amount", "0"),
    "damage": SpellTag("plain Damage. A spell adds its SL, and a prayer does with addsl", "amount"),
    "addsl": SpellTag(""),
    "noap": SpellTag("the Damage ignores armour"),
    "notb": SpellTag("the Damage ignores the Toughness Bonus"),
    "heal": SpellTag("heals so many Wounds, and as much Bleeding", "amount"),
    "touch": SpellTag("on the unwilling, it takes a won Melee (Brawling) Test"),
    "you": SpellTag("on the caster only"),
    "range": SpellTag("in yards; or miles", "amount"),
    "miles": SpellTag("", "amount"),
    "area": SpellTag("its yards across: it reaches all who are named", "amount"),
    "targets": SpellTag("how many, before overcasting; with fixed, no more", "amount"),
    "fixed": SpellTag(""),
    "special": SpellTag("its targets are the GM's to judge: it reaches all who are named"),
    **DURATIONS,
    "extend": SpellTag("the book's +: as it ends, a passed WP Test adds a round"),
    "petty": SpellTag("it has no Lore"),
    "lore": SpellTag("its Lore, if that is not the caster's", "word"),
    "grimoire": SpellTag("not memorised, so a PC casts it at twice the CN"),
    "skill": SpellTag("another skill to cast with; wind= is one to channel with", "word"),
    "wind": SpellTag("", "word"),
    "pick": SpellTag("the name of its own overcast", "word"),
    "miracle": SpellTag("a prayer that is not a blessing; god= names whose"),
    "god": SpellTag("", "word"),
}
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
