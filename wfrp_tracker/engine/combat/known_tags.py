"""What a tag is, and those of durations and of a table's rows."""

from typing import Literal, NamedTuple

from wfrp_tracker.engine.combat.spells import UNITS


class SpellTag(NamedTuple):
    """It takes an `amount`, a `word` or nothing. Left without its amount, that is `usual`."""

    about: str
    takes: Literal["", "amount", "word"] = ""
    usual: str = ""


DURATIONS = {
    "rounds": SpellTag("how long it lasts; or minutes, hours or days", "amount"),
    **dict.fromkeys(UNITS[1:], SpellTag("", "amount")),
    "lasts": SpellTag("any other duration, which is only shown", "word"),
}
ROW_TAGS = {
    "wounds": SpellTag("Wounds that nothing reduces", "amount"),
    "damage": SpellTag("Damage, less TB and AP", "amount"),
    "noap": SpellTag("that Damage ignores armour"),
    "notb": SpellTag("that Damage ignores the Toughness Bonus"),
    "corruption": SpellTag("Corruption points", "amount", "1"),
    "insanity": SpellTag("Insanity points", "amount", "1"),
    "test": SpellTag("a Test that avoids the whole row: endurance-20", "word"),
    **DURATIONS,
    "holds": SpellTag("a Condition that ends with the duration", "word"),
    "amputation": SpellTag("an injury that blocks a Wound until surgery"),
    "drop": SpellTag("what is in hand is dropped"),
    "radius": SpellTag("the distance within which it reaches others", "amount"),
    "again": SpellTag("so many more rolls", "amount", "1"),
    "table": SpellTag("the table for those, if it is another", "word"),
}
