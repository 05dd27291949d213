"""How a mend leaves the fight, against how it stood."""

from wfrp_tracker.encounter.apply import scene_of
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.text import Line, listed, shown
from wfrp_tracker.rules.abilities.numbers import Numbers
from wfrp_tracker.rules.registry import view_of
from wfrp_tracker.views.script_output import stage

_STATUS = {"in": "in the fight", "dead": "dead", "out": "gone"}


def differences(old: Encounter, new: Encounter) -> Line:
    """Everything that will differ, as one paragraph."""
    line: Line = []
    for handle, each in (old.combatants | new.combatants).items():
        was, now = old.combatants.get(handle), new.combatants.get(handle)
        if was and now:
            said = "" if was is now else _contrast(_facts(old, was), _facts(new, now))
        else:
            said = "is here" if now else "is not here"
        if said:
            line += [(each.name, each.side), (f": {said}. " if was and now else f" {said}. ", "")]
    if said := _contrast(_standing(old), _standing(new)):
        line.append((f"{said[0].upper()}{said[1:]}.", "warn"))
    return line or [("The fight stands as it did.", "dim")]


def _contrast(was: dict[str, str], now: dict[str, str]) -> str:
    return ", ".join(
        f"{what} {was.get(what, '0')} → {now.get(what, '0')}".strip()
        for what in was | now
        if was.get(what, "0") != now.get(what, "0")
    )


def _facts(encounter: Encounter, each: Combatant) -> dict[str, str]:
    wounds = {"Wounds lost": each.lost} if each.wounds is None else {"Wounds": each.wounds}
    counts = wounds | {"Advantage": each.advantage, "Critical Wounds": each.critical_wounds}
    numbers = Numbers(each, encounter.defined)
    counts |= {key.title(): n for key, n in (each.conditions | each.points | each.counters).items()}
    counts |= {key.upper(): n for key, n in numbers.scores.items()}
    counts |= {f"{where} AP": numbers.armour(where) for where in LOCATIONS}
    return {
        "": _STATUS[each.status],
        **{what: shown(n) for what, n in counts.items()},
        "Engaged with": listed(map(encounter.name_of, sorted(each.engaged))) or "nobody",
        "effects": listed(effect.text for effect in each.effects) or "none",
    }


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
