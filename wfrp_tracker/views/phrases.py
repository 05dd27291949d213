"""The short wordings that the log, the screen and the reports share."""

import re

from wfrp_tracker.engine.abilities.stat_changes import changes_as_typed
from wfrp_tracker.engine.combat.overcasting import SPARE
from wfrp_tracker.engine.dice import DueRoll
from wfrp_tracker.engine.scene import Chance
from wfrp_tracker.games.registry import RULESETS, game_of
from wfrp_tracker.model.encounter import Combatant, Effect, Encounter
from wfrp_tracker.model.events import (
    ArmourDamaged,
    Did,
    EffectChanged,
    Engaged,
    Event,
    FearChanged,
    Invoked,
    Moved,
    Overruled,
    Terms,
)
from wfrp_tracker.model.text import Span, listed, number_or_dash, percent, pluralise

# The words for each thing that the GM may set by hand.
_OVERRULED_WORDS = {
    "set": "is set: {}",
    "unset": "no longer has {}",
    "initiative": "rolls {} for initiative",
    "before": "now goes before {}",
    "after": "now goes after {}",
    "rules": "Rules: {}",
    "option": "Option {}",
    "define": "The ability {}",
}


SIDE_MARKS = {"pc": "●", "ally": "○", "foe": "▲"}
STATUS_WORDS = {
    "joined": "joins",
    "in": "is back in the fight",
    "dead": "dies",
    "out": "leaves the fight",
    "removed": "is removed",
    "revealed": "is revealed",
}


def arithmetic(terms: Terms) -> str:
    """Write a sum out: `8 + 4 SL − 3 TB`. A label that starts with a digit goes in brackets."""
    named = ((f"({label})" if label[:1].isdigit() else label, number) for label, number in terms)
    parts = (
        f"{'−' if number < 0 else '+'} {abs(number)} {label}".strip() for label, number in named
    )
    return " ".join(parts).removeprefix("+ ")


def bracketed(text: str) -> str:
    """The text in brackets after a space, or "" if there is no text."""
    return f" ({text})" if text else ""


def as_d100(roll: int) -> str:
    """A roll as percentile dice show it: 7 is `07`, and 100 is `00`."""
    return f"{roll % 100:02}"


def risk_text(chance: Chance) -> Span:
    """The chance of what may go wrong with a roll, as a percentage and its name."""
    what, share = chance.risk or ("", 0)
    return f"{percent(share)} {what}", "warn" if share else "dim"


def casting_number_text(event: Invoked) -> str:
    """`CN 4` for a spell, `needs 8` for a psychic power, or "" if there is no such number."""
    return "" if event.cn is None else f"{'needs' if event.art == 'power' else 'CN'} {event.cn}"


def casting_details(event: Invoked) -> list[str]:
    """What decided a spell, prayer or power, and what its SL to spare were spent on."""
    picks = pluralise(event.picks, "overbleed step" if event.art == "power" else "overcast")
    spent = [
        f"{count} {'unused' if what == SPARE else f'on {what}'}" for what, count in event.spent
    ]
    picks += f": {', '.join(spent)}" if spent else ""
    return [*filter(None, (event.why, picks if event.picks else ""))]


def wounds_text(combatant: Combatant) -> str:
    """A combatant's Wounds, as `7/12`, or else why they are not in the fight."""
    if combatant.status != "in":
        return f"due {combatant.arrives}" if combatant.arrives else combatant.status
    return wounds_left(combatant)


def wounds_left(combatant: Combatant) -> str:
    """A combatant's Wounds, as `7/12` or `3 lost`, even if they are no longer in the fight."""
    if combatant.wounds is None:
        return f"{combatant.lost} lost" if combatant.lost else "–"
    return f"{number_or_dash(combatant.wounds)}/{combatant.profile.max_wounds}"


def stage(encounter: Encounter) -> str:
    """How far the encounter has got, such as `round 3`."""
    return {
        "setup": "setting up",
        "turn": f"round {encounter.round}",
        "round_end": f"end of round {encounter.round}",
        "over": f"over after round {encounter.round}",
    }[encounter.phase]


def what_a_row_needs(row: DueRoll) -> str:
    """What a row of the round's-end sheet asks for: a die, or a Test and its target."""
    if not row.skill:
        return row.die
    return f"{row.skill}, " + (
        "not known: +N, -N or skip" if row.target is None else f"needs {row.target}"
    )


def simple_predicate(encounter: Encounter, event: Event) -> str:
    """The words that follow a name for an event that has no sum and no colour."""
    match event:
        case Engaged():
            whom = f" with {listed(map(encounter.name_of, event.others))}" if event.others else ""
            return f"is no longer Engaged{whom}" if event.over else f"is Engaged{whom}"
        case Moved():
            return _move_in_words(encounter, event)
        case EffectChanged(over=True) if event.effect.injury:
            return f"is healed of {event.effect.text}"
        case EffectChanged(over=True):
            return f"loses {_kind_of(event.effect)}: {event.effect.text}"
        case EffectChanged(effect=effect):
            changes = changes_as_typed(effect.changes)
            text = effect.text if changes in ("", effect.text) else f"{effect.text} ({changes})"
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
        case Overruled(what="set") if place := re.fullmatch(r"place=(\S+)", event.text):
            return f"is put at {place[1]}"
        case Overruled():
            placed = event.what in ("before", "after")
            return _OVERRULED_WORDS[event.what].format(
                encounter.name_of(event.text) if placed else event.text
            )
        case Did():
            words = game_of(RULESETS[encounter.rules]).view.deeds.get(event.deed)
            return words(event) if words else event.deed
    return ""


def _move_in_words(encounter: Encounter, move: Moved) -> str:
    """Such as `charges 12 yd, to the bridge`; or for a newcomer, `stands at 40`."""
    spots = (f"the {name}" for name, place in encounter.spots.items() if place == move.after)
    where = next(spots, number_or_dash(move.after))
    if move.before is None:
        return f"stands with the rearmost of their side, at {where}"
    unit = RULESETS[encounter.rules].unit_of_length
    return f"{move.how} {abs(move.after - move.before)} {unit}, to {where}"


def lasting(encounter: Encounter, effect: Effect) -> str:
    """How long an effect lasts, such as `for 2 rounds` or `until Anka's next turn`."""
    if effect.until:
        return f"until {encounter.name_of(effect.until)}'s next turn"
    left = time_left(effect)
    return "until it is healed" if effect.injury and not left else f"for {left or 'the fight'}"


def effect_label(encounter: Encounter, effect: Effect, *, short: bool = False) -> str:
    """An effect's name and time left, for a combatant's row. A mere reminder is in quotes."""
    name = effect.text if effect.changes or effect.injury or effect.magic else f"“{effect.text}”"
    if effect.until:
        whose = encounter.name_of(effect.until)
        return f"{name} →{effect.until}" if short else f"{name} (until {whose})"
    if effect.lasts:
        return name
    if left := time_left(effect):
        number, unit = left.split()
        return f"{name} {number}{unit[0]}" if short else f"{name} ({left})"
    return name


def time_left(effect: Effect) -> str:
    """`3 rounds`, `2 days` or the effect's own words, or "" if it has no end."""
    if effect.days:
        return pluralise(effect.days, "day")
    return pluralise(effect.rounds, "round") if effect.rounds else effect.lasts


def _kind_of(effect: Effect) -> str:
    if effect.injury:
        return "an injury"
    return "an effect" if effect.changes or effect.magic else "a reminder"
