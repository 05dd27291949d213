"""The verbs of every game. Each module lists its own in `VERBS`."""
