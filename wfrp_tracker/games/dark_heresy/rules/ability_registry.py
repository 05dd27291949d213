"""The registry of Dark Heresy's abilities, and the decorators that put one in it.

The files of `abilities/` fill it. It stands here because the rules read it, and never import them.
"""

from functools import partial

from wfrp_tracker.engine.abilities.registry import Registry
from wfrp_tracker.engine.combat.amounts import EXTRA
from wfrp_tracker.engine.combat.table_rolls import AVOID

ABILITIES = Registry({EXTRA: 10, AVOID: 100}, armour_adds_up=False)
quality = partial(ABILITIES.entry, "quality")
trait = partial(ABILITIES.entry, "trait")
talent = partial(ABILITIES.entry, "talent")
stance = partial(ABILITIES.entry, "stance")
