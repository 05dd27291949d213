"""In words, the events that have no sum and no colour. Each follows the name of its subject."""

from wfrp_tracker.model.encounter import Effect, Encounter
from wfrp_tracker.model.events import (
    ArmourDamaged,
    Did,
    EffectChanged,
    Engaged,
    Event,
    FearChanged,
    Overruled,
)
from wfrp_tracker.model.text import counted, listed
from wfrp_tracker.rules.abilities.changes import described
from wfrp_tracker.rules.registry import RULESETS

_OVERRULED = {
    "set": "is set: {}",
    "unset": "no longer has {}",
    "initiative": "rolls {} for initiative",
    "before": "now goes before {}",
    "after": "now goes after {}",
    "rules": "Rules: {}",
    "option": "Option {}",
    "define": "The ability {}",
}


def plain_words(encounter: Encounter, event: Event) -> str:
    match event:
        case Engaged():
            whom = f" with {listed(map(encounter.name_of, event.others))}" if event.others else ""
            return f"is no longer Engaged{whom}" if event.over else f"is Engaged{whom}"
        case EffectChanged(over=True) if event.effect.injury:
            return f"is healed of {event.effect.text}"
        case EffectChanged(over=True):
            return f"loses {_kind_of(event.effect)}: {event.effect.text}"
        case EffectChanged(effect=effect):
            does = described(effect.changes)
            text = effect.text if does in ("", effect.text) else f"{effect.text} ({does})"
            return f"has {_kind_of(effect)} {lasting(encounter, effect)}: {text}"
        case FearChanged(now="felt"):
            return f"has {event.fear.described(encounter)}: a Cool Test at each round's end"
        case FearChanged(now="mastered"):
            return f"masters {event.fear.described(encounter)}"
        case FearChanged():
            return f"has nothing more to fear from {encounter.name_of(event.fear.source)}"
        case ArmourDamaged():
            why = "deflects the Critical Wound" if event.deflecting else "has armour damaged"
            return f"{why}: {event.location} AP {event.before} → {event.before - 1}"
        case Overruled():
            placed = event.what in ("before", "after")
            return _OVERRULED[event.what].format(
                encounter.name_of(event.text) if placed else event.text
            )
        case Did():
            words = RULESETS[encounter.rules].view.deeds.get(event.deed)
            return words(event) if words else event.deed
    return ""


def lasting(encounter: Encounter, effect: Effect) -> str:
    if effect.until:
        return f"until {encounter.name_of(effect.until)}'s next turn"
    left = time_left(effect)
    return "until it is healed" if effect.injury and not left else f"for {left or 'the fight'}"


def effect_label(encounter: Encounter, effect: Effect, *, short: bool = False) -> str:
    """For a row. A reminder is in quotes, since it is only words."""
    name = effect.text if effect.changes or effect.injury or effect.magic else f"“{effect.text}”"
    if effect.until:
        return (
            f"{name} →{effect.until}"
            if short
            else f"{name} (until {encounter.name_of(effect.until)})"
        )
    if effect.lasts:
        return name
    if left := time_left(effect):
        number, unit = left.split()
        return f"{name} {number}{unit[0]}" if short else f"{name} ({left})"
    return name


def time_left(effect: Effect) -> str:
    if effect.days:
        return counted(effect.days, "day")
    return counted(effect.rounds, "round") if effect.rounds else effect.lasts


def _kind_of(effect: Effect) -> str:
    return (
        "an injury"
        if effect.injury
        else "an effect"
        if effect.changes or effect.magic
        else "a reminder"
    )
