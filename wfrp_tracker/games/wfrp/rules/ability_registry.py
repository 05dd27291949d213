"""WFRP's registry of abilities, and the decorators that fill it."""

from functools import partial

from wfrp_tracker.engine.abilities.registry import Registry
from wfrp_tracker.engine.combat.amounts import EXTRA
from wfrp_tracker.engine.combat.table_rolls import AVOID, MUTATION
from wfrp_tracker.games.wfrp.rules.weapon_damage import after_damage

# Its dice are those that any WFRP line may set off, each a d100.
ABILITIES = Registry(
    dict.fromkeys((EXTRA, AVOID, "miscast", "mutate", MUTATION), 100), after_damage=after_damage
)
quality = partial(ABILITIES.entry, "quality")
trait = partial(ABILITIES.entry, "trait")
talent = partial(ABILITIES.entry, "talent")
stance = partial(ABILITIES.entry, "stance")
