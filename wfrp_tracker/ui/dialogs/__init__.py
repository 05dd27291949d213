"""The menus, forms and browsers that open over the fight screen.

Most of them only build a command line and send it, just as if it had been typed. None is imported
until one is first opened, which keeps the launch quick.

Start with `dialog.py`, the base of them all, and then `opening.py`, which says which command opens
which. `picker.py` is the base of those that have a searchable list.
"""
