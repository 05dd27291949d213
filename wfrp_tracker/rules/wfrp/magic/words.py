"""The words that a casting may have, and the tags that a spell may."""

from wfrp_tracker.rules.known_tags import DURATIONS, Tag

FORCE, WOUND, UNSTOPPABLE = "force", "wound", "unstoppable"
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
SPELL_TAGS = {
    "missile": Tag("a magic missile: that Damage + WPB + SL", "amount", "0"),
    "damage": Tag("plain Damage. A spell adds its SL, and a prayer does with addsl", "amount"),
    "addsl": Tag(""),
    "noap": Tag("the Damage ignores armour"),
    "notb": Tag("the Damage ignores the Toughness Bonus"),
    "heal": Tag("heals so many Wounds, and as much Bleeding", "amount"),
    "touch": Tag("on the unwilling, it takes a won Melee (Brawling) Test"),
    "you": Tag("on the caster only"),
    "range": Tag("in yards; or miles", "amount"),
    "miles": Tag("", "amount"),
    "area": Tag("its yards across: it reaches all who are named", "amount"),
    "targets": Tag("how many, before overcasting; with fixed, no more", "amount"),
    "fixed": Tag(""),
    "special": Tag("its targets are the GM's to judge: it reaches all who are named"),
    **DURATIONS,
    "extend": Tag("the book's +: as it ends, a passed WP Test adds a round"),
    "petty": Tag("it has no Lore"),
    "lore": Tag("its Lore, if that is not the caster's", "word"),
    "grimoire": Tag("not memorised, so a PC casts it at twice the CN"),
    "skill": Tag("another skill to cast with; wind= is one to channel with", "word"),
    "wind": Tag("", "word"),
    "pick": Tag("the name of its own overcast", "word"),
    "miracle": Tag("a prayer that is not a blessing; god= names whose"),
    "god": Tag("", "word"),
}
