"""Frozen values: what a fight is made of, and what can happen in it.

The names and defaults of their fields are the save format, so they do not change.
"""
