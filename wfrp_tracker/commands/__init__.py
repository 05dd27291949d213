"""The one table of verbs: those of every game, joined to those of the rule set.

Start at `dispatch`, which reads a whole line.
"""
