"""Stat blocks, as pasted from a PDF or typed in notes."""
