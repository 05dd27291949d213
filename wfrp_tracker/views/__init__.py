"""Puts an encounter and its events into words. Nothing here can change it.

Start at `log`, which words each event for the GM; `headlines` does so more briefly for the screen.
The players are shown only what comes through `players` or `as_a_player_knows`.
`strip` draws who stands where,
`report` sums a fight up, and `script_output` is what the `run` command prints.
"""
