"""Reads stat blocks, as pasted from a PDF or typed in notes.

Start at `blocks.read_stat_blocks`. A block has three parts: a title (`titles`), the grid of
characteristics (`grids`), and labelled lists such as “Traits: Bite +9, Fear 2” (`lists`). Each game
reads the items of those lists in its own way (`wfrp_items`, `dark_heresy_items`).
"""
