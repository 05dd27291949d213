"""What a tag is, and those of durations and of a table's rows."""

from typing import Literal, NamedTuple

from wfrp_tracker.rules.spells import UNITS


class Tag(NamedTuple):
    """It takes an `amount`, a `word` or nothing. Left without its amount, that is `usual`."""

    about: str
    takes: Literal["", "amount", "word"] = ""
    usual: str = ""


DURATIONS = {
    "rounds": Tag("how long it lasts; or minutes, hours or days", "amount"),
    **dict.fromkeys(UNITS[1:], Tag("", "amount")),
    "lasts": Tag("any other duration, which is only shown", "word"),
}
ROW_TAGS = {
    "wounds": Tag("Wounds that nothing reduces", "amount"),
    "damage": Tag("Damage, less TB and AP", "amount"),
    "noap": Tag("that Damage ignores armour"),
    "notb": Tag("that Damage ignores the Toughness Bonus"),
    "corruption": Tag("Corruption points", "amount", "1"),
    "insanity": Tag("Insanity points", "amount", "1"),
    "test": Tag("a Test that avoids the whole row: endurance-20", "word"),
    **DURATIONS,
    "holds": Tag("a Condition that ends with the duration", "word"),
    "amputation": Tag("an injury that blocks a Wound until surgery"),
    "drop": Tag("what is in hand is dropped"),
    "radius": Tag("the distance within which it reaches others", "amount"),
    "again": Tag("so many more rolls", "amount", "1"),
    "table": Tag("the table for those, if it is another", "word"),
}
