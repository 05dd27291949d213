"""Files: saves, the library, the party, tables and settings.

Start at `journal`, which keeps one save written, and `save_format`.
"""
