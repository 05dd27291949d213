"""How a mend leaves the fight, against how it stood."""

from wfrp_tracker.encounter.catching_up import contrast, facts
from wfrp_tracker.games.registry import scene_of, view_of
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.text import Line
from wfrp_tracker.views.phrases import stage


def differences(old: Encounter, new: Encounter) -> Line:
    """Everything that will differ, as one paragraph."""
    line: Line = []
    for handle, each in (old.combatants | new.combatants).items():
        was, now = old.combatants.get(handle), new.combatants.get(handle)
        if was and now:
            said = "" if was is now else contrast(facts(old, was), facts(new, now))
        else:
            said = "is here" if now else "is not here"
        if said:
            line += [(each.name, each.side), (f": {said}. " if was and now else f" {said}. ", "")]
    if said := contrast(_standing(old), _standing(new)):
        line.append((f"{said[0].upper()}{said[1:]}.", "warn"))
    return line or [("The fight stands as it did.", "dim")]


def _standing(encounter: Encounter) -> dict[str, str]:
    scene = scene_of(encounter)
    pools = view_of(scene).pools(scene) or {}
    return {
        "": stage(encounter),
        "the turn is": f"{encounter.name_of(encounter.active)}'s"
        if encounter.active
        else "nobody's",
        **{f"{pool}' Advantage": str(n) for pool, n in pools.items()},
    }
