"""The weapon qualities, traits and talents that the tracker applies itself."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.d100 import family
from wfrp_tracker.rules.wfrp.condition_table import ENTANGLED, POISONED

Sum = Literal[
    "shot",  # the target of its holder's shots
    "shot at",  # the target of shots at its holder
    "attack SL",
    "passed attack SL",
    "parry SL",
    "parry AP",
    "opposing SL",  # any defence against it
    "AP ignored",
    "melee Damage",
    "ranged Damage",
    "Wounds soaked",
    "Initiative",
    "Bleeding ignored",
]
QUALITIES: dict[str, "Quality"] = {}


class Quality:
    """One entry of the table. Each number in `adds` counts once for each point of its rating."""

    def __init__(
        self,
        name: str,
        about: str,
        adds: Mapping[Sum, int] | None = None,
        *,
        rated: bool = False,
        on_hit: str = "",
        on_wound: str = "",
        free_attack: bool = False,
        wards: bool = False,
        gone_at_zero: bool = False,
    ) -> None:
        self.name, self.adds, self.rated = name, adds or {}, rated
        self.about = about.format(*(abs(number) for number in self.adds.values()))
        self.on_hit, self.on_wound, self.free_attack = on_hit, on_wound, free_attack
        self.wards, self.gone_at_zero = wards, gone_at_zero
        QUALITIES[squash(name)] = self


Quality("Accurate", "+{} to shoot.", {"shot": 10})
DAMAGING = Quality("Damaging", "The roll's units die (0 is 10) stands in for a lower SL.")
IMPACT = Quality("Impact", "The roll's units die adds to Damage.")
TIRING = Quality("Tiring", "Damaging and Impact work only on a charge.")
UNDAMAGING = Quality("Undamaging", "AP count double; no minimum of 1; no Damaging or Impact.")
IMPALE = Quality("Impale", "A pass on a multiple of 10 is also a Critical.")
DANGEROUS = Quality("Dangerous", "A failure with a 9 on either die is a Fumble.")
Quality("Precise", "+{} SL on a passed attack.", {"passed attack SL": 1})
Quality("Imprecise", "−{} SL on any attack.", {"attack SL": -1})
Quality("Defensive", "+{} SL when defending with Melee.", {"parry SL": 1})
SHIELD = Quality(
    "Shield",
    "+{} AP a point everywhere when defending with Melee. From 2 up, it can oppose shots.",
    {"parry AP": 1},
    rated=True,
)
PARRYING_FAST = -10
FAST = Quality("Fast", f"A Melee defence without Fast is at −{-PARRYING_FAST}.")
Quality("Slow", "Any defence against it has +{} SL.", {"opposing SL": 1})
HACK = Quality("Hack", "A hit then takes 1 AP off the location.")
Quality("Penetrating", "Ignores {} AP.", {"AP ignored": 1})
Quality("Entangle", "A hit gives 1 Entangled (Core rules).", on_hit=ENTANGLED)
Quality("Venom", "A wounding hit gives 1 Poisoned (Core rules).", on_wound=POISONED)
Quality("Bite", "A weapon, and a free attack for 1 Advantage.", free_attack=True)
Quality("Tail", "A weapon, and a free attack for 1 Advantage.", free_attack=True)
CHAMPION = Quality("Champion", "Deals Damage on winning a Melee defence.")
Quality("Strike Mighty Blow", "+{} melee Damage a level.", {"melee Damage": 1}, rated=True)
Quality("Accurate Shot", "+{} ranged Damage a level.", {"ranged Damage": 1}, rated=True)
Quality("Robust", "Damage costs {} Wound fewer a level.", {"Wounds soaked": 1}, rated=True)
Quality("Combat Reflexes", "+{} Initiative a level, for the order.", {"Initiative": 10}, rated=True)
Quality("Implacable", "Ignores {} Bleeding a level.", {"Bleeding ignored": 1}, rated=True)
REGENERATE = Quality("Regenerate", "Heals d10 as a round starts; at 0 Wounds, 1 on 8 or more.")
Quality("Ward", "A d10 of its rating or more cancels a blow.", rated=True, wards=True)
Quality("Daemonic", "As Ward. Gone at 0 Wounds.", rated=True, wards=True, gone_at_zero=True)
UNSTABLE = Quality(
    "Unstable",
    "At the round's end, loses Wounds equal to an Engaged foe's lead in Advantage."
    " Gone at 0 Wounds.",
    gone_at_zero=True,
)
SWARM = Quality(
    "Swarm", "Engaged foes lose 1 Wound at the round's end. +{} to shoot it.", {"shot at": 40}
)

Held = dict[Quality, int]
"""Qualities with their ratings; 1 where there is none."""


@lru_cache(maxsize=1024)
def quality_named(name: str) -> Quality | None:
    return QUALITIES.get(squash(family(name)))


def held(combatant: Combatant, *weapons: Weapon) -> Held:
    """The combatant's traits, together with the qualities of these weapons."""
    found: Held = {}
    for ratings in (combatant.profile.traits, *[each.qualities for each in weapons]):
        for name, rating in ratings.items():
            if quality := quality_named(name):
                level = rating if quality.rated and rating is not None else 1
                found[quality] = max(level, found.get(quality, 0))
    return found


def added(qualities: Held, to: Sum, sign: int = 1) -> Terms:
    if not qualities:
        return ()
    return tuple(
        (each.name, sign * each.adds[to] * rating)
        for each, rating in qualities.items()
        if to in each.adds
    )


def weapons_of(combatant: Combatant) -> tuple[Weapon, ...]:
    """Its weapons, and those that it has as traits, such as Bite 7."""
    natural = [
        Weapon(name, rating)
        for name, rating in combatant.profile.traits.items()
        if (quality := quality_named(name)) and quality.free_attack
    ]
    return (*combatant.profile.weapons, *natural)
