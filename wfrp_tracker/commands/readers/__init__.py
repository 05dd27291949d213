"""Readers for the lines that both games have, from which each builds its own verbs."""
