"""The games that the tracker plays.

Start at `game`, which says what a game must supply, and `registry`, which lists them.
"""
