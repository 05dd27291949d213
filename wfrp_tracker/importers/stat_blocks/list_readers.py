"""For each game, what reads the items of each kind of list as a book prints them."""

from wfrp_tracker.importers.stat_blocks import dark_heresy_lists, wfrp_lists

READERS = {"wfrp": wfrp_lists.READERS, "dh": dark_heresy_lists.READERS}
