"""How an event is told to the players. Any kind that is not worded here is never told."""

from collections.abc import Iterable, Iterator, Mapping

from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.games.registry import RULESETS, game_of
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import (
    Attacked,
    ConditionChanged,
    CriticalWound,
    Event,
    Fumbled,
    Harmed,
    Healed,
    Invoked,
    Mishap,
    Moved,
    StatusChanged,
)
from wfrp_tracker.model.table import title_of_table
from wfrp_tracker.model.text import Line, Span, pluralise
from wfrp_tracker.views.phrases import STATUS_WORDS

KnownNames = Mapping[str, Span]
"""By handle, the name and side of everyone whom the players may know of."""

# The words for gaining a Condition and for losing it, where “is” and its name will not do.
_GAINING = {
    "unconscious": "falls unconscious",
    "prone": "falls prone",
    "ablaze": "catches fire",
    "on fire": "catches fire",
    "bleeding": "starts to bleed",
    "blood loss": "starts to bleed",
    "broken": "breaks in fear",
    "fatigue": "is fatigued",
}
_LOSING = {
    "unconscious": "comes round",
    "prone": "is up again",
    "blood loss": "is no longer bleeding",
    "broken": "rallies",
    "fatigue": "is no longer fatigued",
}
_INVOKING = {"spell": "casts", "prayer": "prays for", "power": "manifests"}


def lines_for_players(
    encounter: Encounter, known: KnownNames, events: Iterable[Event]
) -> Iterator[Line]:
    """Word the events that the players saw, but never their causes: a cause can name a trait."""
    for event in events:
        if event.kind != "flow" and event.who in known:
            pc = known[event.who][1] == "pc"
            if predicate := _predicate(RULESETS[encounter.rules], known, pc, event):
                yield [known[event.who], (" ", ""), *predicate]


def _predicate(rules: Ruleset, known: KnownNames, is_a_pc: bool, event: Event) -> Line:
    """The words after a name that tell the players of an event, or none if they are not told."""
    match event:
        case Attacked() if event.against in known:
            where = f" in the {event.location}." if event.hits else "."
            where = f" {event.hits} times, first{where}" if event.hits > 1 else where
            return [("hits " if event.hits else "misses ", ""), known[event.against], (where, "")]
        case Harmed() if event.amount and is_a_pc:
            unit = game_of(rules).view.harm_words[event.amount != 1]
            return [(f"takes {event.amount} {unit}.", "bad")]
        case Harmed() if event.amount and not event.by:
            return [("is hurt.", "")]
        case Healed() if event.amount:
            return [(f"heals {pluralise(event.amount, 'Wound')}." if is_a_pc else "heals.", "good")]
        case ConditionChanged() if event.after > event.before:
            again = " again" if event.before else ""
            return [(f"{_GAINING.get(event.condition, f'is {event.condition}')}{again}.", "warn")]
        case ConditionChanged() if not event.after:
            return [(f"{_LOSING.get(event.condition, f'is no longer {event.condition}')}.", "good")]
        case CriticalWound():
            return [(f"takes a Critical Wound to the {event.location}!", "bad")]
        case Invoked():
            return _invocation(known, is_a_pc, event)
        case Mishap() if is_a_pc:
            return [(f"suffers for it: {title_of_table(event.table)}!", "bad")]
        case Moved() if event.before is not None:
            return [(f"{event.how} {abs(event.after - event.before)} {rules.unit_of_length}.", "")]
        case Fumbled():
            return [("fumbles!", "warn")]
        case StatusChanged(status="dead"):
            return [("dies." if is_a_pc else "is down.", "bad")]
        case StatusChanged(status="revealed"):
            return [("appears.", "")]
        case StatusChanged() if event.status != "removed":
            return [(f"{STATUS_WORDS[event.status]}.", "")]
    return []


def _invocation(known: KnownNames, is_a_pc: bool, invoked: Invoked) -> Line:
    """A spell, prayer or power, and those of its targets who are in sight. Only a PC's is named."""
    thing = invoked.spell if is_a_pc else f"a {invoked.art}"
    if not invoked.works:
        return [(f"tries {thing}, in vain.", "")]
    is_bare_prayer = invoked.art == "prayer" and not is_a_pc
    line: Line = [("prays" if is_bare_prayer else f"{_INVOKING[invoked.art]} {thing}", "")]
    seen = (known[each] for each in invoked.targets if each in known and each != invoked.who)
    for at, target in enumerate(seen):
        line += [(", " if at else " on ", ""), target]
    return [*line, (".", "")]
