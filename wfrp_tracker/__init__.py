"""A terminal combat tracker for Warhammer Fantasy Roleplay 4e and Dark Heresy."""

__version__ = "2.0.0"
