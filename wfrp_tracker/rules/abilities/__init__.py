"""The one way in which talents, traits, qualities and effects attach to the rules."""
