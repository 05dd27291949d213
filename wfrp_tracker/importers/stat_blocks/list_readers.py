"""For each game, what reads the items of each kind of list as a book prints them."""

from functools import partial

from wfrp_tracker.importers.stat_blocks import dark_heresy_lists, wfrp_lists
from wfrp_tracker.importers.stat_blocks.items import ItemReader
from wfrp_tracker.importers.stat_blocks.spell_names import read_spell_name

READERS: dict[str, dict[str, ItemReader]] = {
    "wfrp": {
        **wfrp_lists.READERS,
        "spell": partial(read_spell_name, art="spell"),
        "prayer": partial(read_spell_name, art="prayer"),
    },
    "dh": {**dark_heresy_lists.READERS, "power": partial(read_spell_name, art="power")},
}
