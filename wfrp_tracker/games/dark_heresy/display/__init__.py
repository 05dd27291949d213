"""What Dark Heresy shows: the order's columns, the sheet and the reference."""
