"""What an encounter does in any game: turns, the order, joining and leaving, and its history.

Its phases run setup → turn ⇄ round_end → over. Start with `apply.py`, which carries out one action,
and then `turns.py`. `history.py` keeps the steps that were taken, for undo and redo, and
`replay.py` plays them again after a mend. The `*_actions.py` files hold the actions that need no
game's own rules.
"""
