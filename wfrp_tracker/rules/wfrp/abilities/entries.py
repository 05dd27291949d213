"""WFRP's registry, and the decorators that fill it."""

from functools import partial

from wfrp_tracker.rules.abilities.registry import Registry

ABILITIES = Registry("wfrp")
quality = partial(ABILITIES.entry, "quality")
trait = partial(ABILITIES.entry, "trait")
talent = partial(ABILITIES.entry, "talent")
stance = partial(ABILITIES.entry, "stance")
