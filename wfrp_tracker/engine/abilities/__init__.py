"""What talents, traits, qualities, stances and effects have in common. Start at `ability.py`."""
