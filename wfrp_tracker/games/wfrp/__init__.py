"""Warhammer Fantasy Roleplay 4e: the Starter Set and the Core Rulebook."""
