"""The fight screen and its panels."""
