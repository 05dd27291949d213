"""What WFRP shows: the screen's rows and sheet, the menus, the reference and the JSON."""
