"""What Dark Heresy shows: the order's columns, the sheet, the JSON and the reference."""
