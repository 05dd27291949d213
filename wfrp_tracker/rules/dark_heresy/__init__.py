"""Dark Heresy, first edition."""
