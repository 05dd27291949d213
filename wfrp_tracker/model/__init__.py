"""Frozen values: what a fight is made of, and what can happen in it."""
