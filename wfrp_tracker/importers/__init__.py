"""Reads the files that GMs already have into profiles, spells and tables.

Start at `formats.read_profiles`, which tells a file's format from its content and hands it to that
format's folder. Every format fills in a `drafts.Draft`. Nothing in a file is ever run, and whatever
is cut short, left out or not understood is named in a warning.
"""
