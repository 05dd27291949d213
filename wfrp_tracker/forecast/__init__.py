"""How a fight is likely to go: it is played out many times, through the real rules.

Start at `simulate`, which plays one fight. `pool` shares many out among the cores, and `curve` does
that for each number of a foe.
"""
