"""How one state of a combatant differs from another, in words."""

from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.text import listed, shown
from wfrp_tracker.rules.abilities.numbers import Numbers

_STATUS = {"in": "in the fight", "dead": "dead", "out": "gone"}


def contrast(was: dict[str, str], now: dict[str, str]) -> str:
    return ", ".join(
        f"{what} {was.get(what, '0')} → {now.get(what, '0')}".strip()
        for what in was | now
        if was.get(what, "0") != now.get(what, "0")
    )


def facts(encounter: Encounter, each: Combatant) -> dict[str, str]:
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
        "effects": listed(e.text + (f" {e.days}d" if e.days else "") for e in each.effects)
        or "none",
    }
