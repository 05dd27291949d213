"""Foundry VTT actors of the wfrp4e system."""
