"""Reads Foundry VTT's actors and spells, of the wfrp4e system.

Start at `actors.read_actor`. In this folder, `system` is Foundry's own word for the part of an
actor or an item that holds its game statistics.
"""
