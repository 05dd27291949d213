"""What the players may see. All that is shown to them is made from this, and from nothing else.

It holds no handle, no statistic of a foe, no note, no real name behind an alias, nobody who was
only prepared, and nothing that a combatant did while it was secret.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from wfrp_tracker.encounter.history import History
from wfrp_tracker.encounter.party_ties import shown_as
from wfrp_tracker.encounter.turns import still_to_act
from wfrp_tracker.games.registry import (
    RULESETS,
    game_of,
    scene_of,
    view_of,
)
from wfrp_tracker.model.encounter import Combatant, Effect, Encounter, Phase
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
    StatusChanged,
)
from wfrp_tracker.model.profile import Side
from wfrp_tracker.model.table import title_of_table
from wfrp_tracker.model.text import Line, Span, counted
from wfrp_tracker.rules.rulebook import SURPRISED
from wfrp_tracker.rules.ruleset import Ruleset
from wfrp_tracker.rules.scene import Scene, with_count
from wfrp_tracker.views.known_as import names_for_players
from wfrp_tracker.views.phrases import STATUS_WORDS, time_left, wounds_text
from wfrp_tracker.views.unseen import Sightings

_LATEST = 12
_STEPS_TO_LOOK_BACK = 200


class Figure(NamedTuple):
    """Only a PC has `wounds` in numbers, a `share` of them left, points and injuries."""

    name: str
    side: Side
    wounds: str
    share: float | None
    down: bool
    conditions: tuple[Span, ...]
    counters: tuple[str, ...] = ()
    points: tuple[tuple[str, int], ...] = ()
    critical_wounds: int = 0
    injuries: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    up: bool = False


class PlayersView(NamedTuple):
    phase: Phase
    round: int
    up: Figure | None
    next: Figure | None
    figures: list[Figure]
    headline: Line
    latest: list[Line]


Cast = Mapping[str, Span]
"""By handle, the name and side of everyone whom the players may know of."""


def cast_of(history: History, sightings: Sightings) -> Cast:
    encounter, names = history.encounter, names_for_players(history, sightings)
    ever = (*encounter.removed.values(), *encounter.combatants.values())
    return {
        each.handle: (names[each.handle], each.side)
        for each in ever
        if not each.unseen and (each.belongs_to_the_party or each.handle in sightings.first_seen)
    }


def figure_of(scene: Scene, each: Combatant, name: str) -> Figure:
    rules, full = scene.rules, each.profile.max_wounds
    # What is laid on for the coming fight is preparation: all Conditions, or after one, surprise.
    if scene.encounter.phase == "setup":
        each = each.but(conditions={})
    elif scene.encounter.phase == "over":
        each = each.but(conditions=with_count(each.conditions, SURPRISED, 0))
    share = max(0, each.wounds or 0) / full if full else None
    down = rules.play.is_down(each)
    colours = (condition.colour for condition, _ in rules.held_conditions(each))
    held = tuple(zip(rules.condition_labels(each), colours, strict=True))
    conditions = held if each.status == "in" else ()
    if each.side != "pc":
        badly = share is not None and share <= 0.5
        word = "down" if down else "badly hurt" if badly else "hurt" if each.lost else "unhurt"
        word = "gone" if each.status == "out" else word
        return Figure(name, each.side, word, None, down, conditions)
    columns = (column for column in game_of(rules).view.columns(scene) if column.for_players)
    cells = [(column.title, column.cell(scene.encounter, each)[0]) for column in columns]
    return Figure(
        name,
        "pc",
        wounds_text(each),
        share,
        down,
        conditions,
        counters=tuple(f"{title} {text}" for title, text in cells if text),
        points=tuple(
            (k, each.points[k]) for k in game_of(rules).view.points_in_play if k in each.points
        ),
        critical_wounds=each.critical_wounds,
        injuries=tuple(_lasting(injury.text, injury) for injury in each.injuries),
    )


def _lasting(name: str, effect: Effect) -> str:
    return f"{name} ({left})" if (left := time_left(effect)) else name


def _effects_on(history: History, cast: Cast, each: Combatant) -> Iterator[str]:
    """What changes a PC's numbers, and a PC's spell on anyone. A reminder is the GM's own."""
    for effect in each.effects:
        caster = cast.get(effect.magic.by, ("", "foe"))[1] if effect.magic else None
        is_felt = each.side == "pc" and bool(effect.changes or effect.magic)
        if effect.injury or not (is_felt or caster == "pc"):
            continue
        if (shown := shown_as(history, each.handle, effect)) != "never":
            name = f"a {effect.magic.art}" if effect.magic and shown else effect.text
            yield _lasting(name, effect)


def players_view(history: History) -> PlayersView:
    encounter, sightings = history.encounter, Sightings(history)
    scene, cast = scene_of(encounter), cast_of(history, sightings)
    up, following = _turns(scene, history, cast)
    figures = {
        each.handle: figure_of(scene, each, cast[each.handle][0])._replace(
            up=each.handle == up,
            effects=() if encounter.phase == "setup" else tuple(_effects_on(history, cast, each)),
        )
        for each in encounter.in_order
        if each.handle in cast
    }
    steps = map(sightings.events_of, _since_the_start(history))
    told = (line for events in steps for line in reversed(list(tell(encounter, cast, events))))
    return PlayersView(
        encounter.phase,
        encounter.round,
        figures.get(up),
        figures.get(following),
        list(figures.values()),
        view_of(scene).headline(scene) if encounter.under_way else [],
        list(islice(told, _LATEST))[::-1],
    )


def _since_the_start(history: History) -> Iterator[int]:
    """The indexes of the steps since the fight began, the latest first."""
    for index in reversed(range(len(history.steps))[-_STEPS_TO_LOOK_BACK:]):
        yield index
        events = history.steps[index].events
        if any(each.kind == "flow" and each.what == "fight began" for each in events):
            return


def _turns(scene: Scene, history: History, cast: Cast) -> tuple[str, str]:
    """Who is up, and who is next. Through a secret turn, the turn before it seems to go on."""
    encounter = scene.encounter
    if encounter.active is None:
        return "", ""
    able = [
        handle
        for handle in scene.fighting()
        if handle in cast and not scene.rules.play.loses_turn_to(scene[handle])
    ]
    coming = [h for h in still_to_act(encounter) if h in able and h != encounter.active]
    up = encounter.active
    if up not in cast:
        up = _last_seen_turn(scene, history, cast) or (coming[0] if coming else "")
    return up, next((handle for handle in (*coming, *able) if handle != up), "")


def _last_seen_turn(scene: Scene, history: History, cast: Cast) -> str:
    """In this round."""
    for step in reversed(history.steps):
        for event in reversed(step.events):
            if event.kind == "flow":
                return ""
            if event.kind == "turn" and not event.skipped_for and event.audience == "table":
                who = scene.everyone.get(event.who)
                if who and who.handle in cast:
                    return who.handle
    return ""


def tell(encounter: Encounter, cast: Cast, events: Iterable[Event]) -> Iterator[Line]:
    """Word the events that the players saw, but never their causes: a cause can name a trait."""
    for event in events:
        if event.kind != "flow" and event.who in cast:
            pc = cast[event.who][1] == "pc"
            if predicate := _predicate(RULESETS[encounter.rules], cast, pc, event):
                yield [cast[event.who], (" ", ""), *predicate]


def _predicate(rules: Ruleset, cast: Cast, pc: bool, event: Event) -> Line:
    match event:
        case Attacked() if event.against in cast:
            where = f" in the {event.location}." if event.hits else "."
            return [("hits " if event.hits else "misses ", ""), cast[event.against], (where, "")]
        case Harmed() if event.amount and pc:
            return [
                (
                    f"takes {event.amount} {game_of(rules).view.harm_words[event.amount != 1]}.",
                    "bad",
                )
            ]
        case Harmed() if event.amount and not event.by:
            return [("is hurt.", "")]
        case Healed() if event.amount:
            return [(f"heals {counted(event.amount, 'Wound')}." if pc else "heals.", "good")]
        case ConditionChanged() if event.after > event.before:
            return [(f"gains {event.condition.title()}.", "warn")]
        case ConditionChanged() if not event.after:
            return [(f"is rid of {event.condition.title()}.", "good")]
        case CriticalWound():
            return [(f"takes a Critical Wound to the {event.location}!", "bad")]
        case Invoked():
            thing = event.spell if pc else f"a {event.art}"
            return [(f"calls on {thing}." if event.works else f"tries {thing}, in vain.", "")]
        case Mishap() if pc:
            return [(f"suffers for it: {title_of_table(event.table)}!", "bad")]
        case Fumbled():
            return [("fumbles!", "warn")]
        case StatusChanged(status="dead"):
            return [("dies." if pc else "is down.", "bad")]
        case StatusChanged(status="revealed"):
            return [("appears.", "")]
        case StatusChanged() if event.status != "removed":
            return [(f"{STATUS_WORDS[event.status]}.", "")]
    return []
