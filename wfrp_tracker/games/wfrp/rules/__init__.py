"""WFRP's rules, a file to a topic of the book. Start at `attack.py`."""
