"""Reads characters exported from Hammergen. Start at `characters.read_character`."""
