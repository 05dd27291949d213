"""WFRP's abilities, each one entry in one file. Loading a file registers them."""

from wfrp_tracker.rules.wfrp.abilities import qualities, stances, talents, traits
from wfrp_tracker.rules.wfrp.abilities.entries import ABILITIES

__all__ = ["ABILITIES", "qualities", "stances", "talents", "traits"]
