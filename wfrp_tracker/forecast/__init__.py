"""How a fight is likely to go: it is played out many times, through the real rules."""
