"""The rules. Only this package knows which game is being played."""
