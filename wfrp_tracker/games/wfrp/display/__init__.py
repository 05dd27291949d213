"""What WFRP shows: the order's columns, the sheet, the log's words and the reference."""
