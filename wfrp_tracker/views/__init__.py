"""Views of an encounter. None of them can change it."""
