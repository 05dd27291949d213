"""Puts an encounter and its events into words. Nothing here can change it.

Start at `log`, which words each event for the GM; `headlines` does so more briefly for the screen.
Everything that the players are shown comes through `players`. `strip` draws who stands where,
`report` sums a fight up, and `script_output` is what the `run` command prints.
"""
