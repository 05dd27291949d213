"""Dark Heresy's part in the JSON that a script prints."""

from collections.abc import Sequence
from typing import Any

from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import actions, guns, powers
from wfrp_tracker.games.dark_heresy.rules.reactions import no_reaction
from wfrp_tracker.games.game import JsonView
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Mishap

_MAGIC_VERBS = ("manifest",)
_VERBS_WITH_A_RESULT = (
    *("test", "attack", "use", "grapple", "reload", "treat", "suppress", "stun", "knockdown"),
    *("feint", "manoeuvre", "unjam", "staunch", "fear", "extinguish", "invoke", *_MAGIC_VERBS),
)


def _combatant(scene: Scene, combatant: Combatant) -> dict[str, Any]:
    empty = (gun for gun in combatant.profile.weapons if guns.rounds_left(combatant, gun) == 0)
    return {
        "fate": combatant.points.get("fate"),
        "max_fate": combatant.profile.points.get("fate"),
        "cover": combatant.marks.get(actions.COVER, 0),
        "damage": combatant.lost,
        "unloaded": [gun.name.lower() for gun in empty],
        "reaction": combatant.status == "in" and not no_reaction(scene.encounter, combatant),
    }


def _mishaps(mishaps: Sequence[Mishap]) -> dict[str, Any]:
    """The total of the first roll for Psychic Phenomena."""
    rolls = ((each.roll or 0) + each.modifier for each in mishaps if each.table == powers.PHENOMENA)
    return {"phenomena": next(rolls, None)}


JSON_VIEW = JsonView(_combatant, _VERBS_WITH_A_RESULT, _MAGIC_VERBS, _mishaps)
