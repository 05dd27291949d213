"""The reference pages that every game has, made from its own data."""

from collections.abc import Mapping

from wfrp_tracker.model.text import signed
from wfrp_tracker.rules.attack import AttackWord, LocationTable
from wfrp_tracker.rules.d100 import DIFFICULTIES
from wfrp_tracker.rules.rulebook import Rulebook
from wfrp_tracker.rules.ruleset import Page


def common_pages(
    rules: Rulebook, locations: LocationTable, attack_words: Mapping[str, AttackWord]
) -> list[Page]:
    lows = [1, *(high + 1 for high, _ in locations)]
    return [
        Page(
            "Conditions",
            "Give one with its name or its short form, and a number for several stacks.",
            [(f"{each.name} ({each.short})", each.about) for each in rules.conditions.values()],
        ),
        Page(
            "Difficulties",
            "Added to the target. A signed number such as +15 serves too.",
            [(name, signed(points)) for name, points in DIFFICULTIES.items()],
        ),
        Page(
            "Characteristics",
            "A bonus is the tens of the score.",
            [(f"{c.name} ({c.short})", c.about) for c in rules.characteristics.values()],
        ),
        Page(
            "Skills",
            "A skill's total replaces its characteristic.",
            [
                (
                    f"{name} ({rules.characteristics[each.characteristic].short})",
                    each.about + " Needs training." * each.needs_training,
                )
                for name, each in rules.skills.items()
            ],
        ),
        Page(
            "Locations",
            "Swap the digits of the attack roll: 23 is 32.",
            [
                (location, f"{low:02}-{high % 100:02}")
                for low, (high, location) in zip(lows, locations, strict=False)
            ],
        ),
        Page(
            "Attack words",
            "Add any of these to an attack, in any order.",
            [
                *((word, each.about) for word, each in attack_words.items()),
                ("called=head", "a called shot at that location"),
                ("at=head", "where the blow lands, when the die is not known"),
            ],
        ),
        Page(
            "Options",
            "Change one with: option NAME VALUE",
            [
                (
                    name,
                    f"{each.about} " + "; ".join(f"{v}: {t}" for v, t in each.values.items()) + ".",
                )
                for name, each in rules.options.items()
            ],
        ),
    ]
