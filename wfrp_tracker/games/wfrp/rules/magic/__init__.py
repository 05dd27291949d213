"""Spells, channelling, dispelling and prayers, and what goes wrong with them."""
