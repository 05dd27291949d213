"""Menus, forms and browsers. Each is imported when it is first opened."""
