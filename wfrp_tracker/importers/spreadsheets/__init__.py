"""Reads CSV, TSV, xlsx and Markdown tables, and writes profiles as CSV.

Start at `sheets`, which turns a file into rows of text. `combatants` and `spell_lists` then read
one entry from each row.
"""
