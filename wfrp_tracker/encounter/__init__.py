"""The state machine: setup → turn ⇄ round_end → over."""
