"""An open encounter, and all that joins its commands to the files: library, party and imports.

Start at `tracker`.
"""
