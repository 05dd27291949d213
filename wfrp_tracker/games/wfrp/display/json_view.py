"""WFRP's part in the JSON that a script prints."""

from collections.abc import Sequence
from typing import Any

from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.game import JsonView
from wfrp_tracker.games.wfrp.rules import loading
from wfrp_tracker.games.wfrp.rules.magic.mishaps import MAJOR, MINOR, WRATH
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Mishap

_MAGIC_VERBS = ("cast", "channel", "pray", "dispel")
# The verbs whose Test a script's JSON gives as `last`.
_VERBS_WITH_A_RESULT = (
    *("test", "recover", "attack", "use", "grapple", "reload", "sprint", "extended", "treat"),
    *("fear", *_MAGIC_VERBS),
)
_MISCASTS = {MINOR: "minor", MAJOR: "major"}


def _combatant(_: Scene, combatant: Combatant) -> dict[str, Any]:
    """The keys that only a WFRP combatant has."""
    return {
        "fate": combatant.points.get("fate"),
        "resilience": combatant.points.get("resilience"),
        "unloaded": [name.lower() for name in loading.empty_weapons(combatant)],
    }


def _mishaps(mishaps: Sequence[Mishap]) -> dict[str, Any]:
    """The kind of the first Miscast, and the total of the first roll for Wrath."""
    miscasts = (_MISCASTS[each.table] for each in mishaps if each.table in _MISCASTS)
    wraths = ((each.roll or 0) + each.modifier for each in mishaps if each.table == WRATH)
    return {"miscast": next(miscasts, None), "wrath": next(wraths, None)}


JSON_VIEW = JsonView(_combatant, _VERBS_WITH_A_RESULT, _MAGIC_VERBS, _mishaps)
