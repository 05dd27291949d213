"""What the players may see. All that is shown to them is made from this, and from nothing else.

It holds no handle, no statistic of a foe, no note, no real name behind an alias, nobody who was
only prepared, and nothing that a combatant did while it was secret.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.engine.encounter.party_ties import shown_as
from wfrp_tracker.engine.encounter.turns import still_to_act
from wfrp_tracker.engine.rulebook import SURPRISED
from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.engine.scene import Scene, with_count
from wfrp_tracker.games.registry import RULESETS, game_of, scene_of, view_of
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
    Moved,
    StatusChanged,
)
from wfrp_tracker.model.profile import Side
from wfrp_tracker.model.table import title_of_table
from wfrp_tracker.model.text import Line, Span, pluralise
from wfrp_tracker.views.phrases import STATUS_WORDS, time_left, wounds_text
from wfrp_tracker.views.sightings import Sightings, names_for_players
from wfrp_tracker.views.strip import UP, Strip, strip_of

_MOST_LINES = 12
_STEPS_TO_LOOK_BACK = 200


class Figure(NamedTuple):
    """One combatant as the players see them. The fields are also the keys of the page's JSON."""

    name: str
    side: Side
    # `7/12` for a PC. Anyone else has only a word, such as `badly hurt`.
    wounds: str
    # The share of a PC's Wounds that is left.
    share: float | None
    down: bool
    conditions: tuple[Span, ...]
    # Only a PC shows these four: counters such as Advantage, and points such as Fortune.
    counters: tuple[str, ...] = ()
    points: tuple[tuple[str, int], ...] = ()
    critical_wounds: int = 0
    injuries: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    # Whether it is their turn.
    up: bool = False


class PlayersView(NamedTuple):
    """Everything that the players' screen or page shows."""

    phase: Phase
    round: int
    # Whose turn it is, and who is after them.
    up: Figure | None
    next: Figure | None
    figures: list[Figure]
    # The game's own line about the whole fight, such as its pools of Advantage.
    headline: Line
    # The last few things that happened, the oldest first.
    latest: list[Line]
    # Who stands where, while a fight with places is under way.
    strip: Strip


KnownNames = Mapping[str, Span]
"""By handle, the name and side of everyone whom the players may know of."""


def names_known_to_players(history: History, sightings: Sightings) -> KnownNames:
    encounter, names = history.encounter, names_for_players(history, sightings)
    everyone = (*encounter.removed.values(), *encounter.combatants.values())
    return {
        combatant.handle: (names[combatant.handle], combatant.side)
        for combatant in everyone
        if not combatant.unseen
        and (combatant.belongs_to_the_party or combatant.handle in sightings.first_seen)
    }


def figure_of(scene: Scene, combatant: Combatant, name: str) -> Figure:
    """Describe a combatant as the players may see them, under the name that they know."""
    rules, max_wounds = scene.rules, combatant.profile.max_wounds
    # The GM's preparations stay hidden: any Condition before a first fight, and Surprised after it.
    if scene.encounter.phase == "setup":
        combatant = combatant.but(conditions={})
    elif scene.encounter.phase == "over":
        combatant = combatant.but(conditions=with_count(combatant.conditions, SURPRISED, 0))
    share = max(0, combatant.wounds or 0) / max_wounds if max_wounds else None
    down = rules.play.is_down(combatant)
    colours = (condition.colour for condition, _ in rules.held_conditions(combatant))
    held = tuple(zip(rules.condition_labels(combatant), colours, strict=True))
    conditions = held if combatant.status == "in" else ()
    if combatant.side != "pc":
        word = _health_in_a_word(combatant, share, down)
        return Figure(name, combatant.side, word, None, down, conditions)
    columns = (column for column in game_of(rules).view.columns(scene) if column.for_players)
    cells = [(column.title, column.cell(scene.encounter, combatant)[0]) for column in columns]
    return Figure(
        name,
        "pc",
        wounds_text(combatant),
        share,
        down,
        conditions,
        counters=tuple(f"{title} {text}" for title, text in cells if text),
        points=tuple(
            (key, combatant.points[key])
            for key in game_of(rules).view.points_in_play
            if key in combatant.points
        ),
        critical_wounds=combatant.critical_wounds,
        injuries=tuple(_with_time_left(injury.text, injury) for injury in combatant.injuries),
    )


def _health_in_a_word(combatant: Combatant, share_left: float | None, down: bool) -> str:
    if combatant.status == "out":
        return "gone"
    if down:
        return "down"
    if share_left is not None and share_left <= 0.5:
        return "badly hurt"
    return "hurt" if combatant.lost else "unhurt"


def _with_time_left(name: str, effect: Effect) -> str:
    return f"{name} ({left})" if (left := time_left(effect)) else name


def _effects_on(history: History, known: KnownNames, combatant: Combatant) -> Iterator[str]:
    """The effects on a combatant that the players know of.

    They are whatever changes a PC's numbers, and a PC's spell on anyone. A reminder is the GM's
    own.
    """
    for effect in combatant.effects:
        casters_side = known.get(effect.magic.by, ("", "foe"))[1] if effect.magic else None
        is_felt = combatant.side == "pc" and bool(effect.changes or effect.magic)
        if effect.injury or not (is_felt or casters_side == "pc"):
            continue
        if (shown := shown_as(history, combatant.handle, effect)) != "never":
            name = f"a {effect.magic.art}" if effect.magic and shown else effect.text
            yield _with_time_left(name, effect)


def players_view(history: History) -> PlayersView:
    encounter, sightings = history.encounter, Sightings(history)
    scene, known = scene_of(encounter), names_known_to_players(history, sightings)
    up, following = _up_and_next(scene, history, known)
    figures = {
        combatant.handle: figure_of(scene, combatant, known[combatant.handle][0])._replace(
            up=combatant.handle == up,
            effects=()
            if encounter.phase == "setup"
            else tuple(_effects_on(history, known, combatant)),
        )
        for combatant in encounter.in_order
        if combatant.handle in known
    }
    steps = map(sightings.events_of, _steps_of_this_fight(history))
    lines = (
        line
        for events in steps
        for line in reversed(list(lines_for_players(encounter, known, events)))
    )
    return PlayersView(
        encounter.phase,
        encounter.round,
        figures.get(up),
        figures.get(following),
        list(figures.values()),
        view_of(scene).headline(scene) if encounter.under_way else [],
        list(islice(lines, _MOST_LINES))[::-1],
        _strip_for_players(scene, figures, up) if encounter.under_way else Strip(),
    )


def _strip_for_players(scene: Scene, figures: Mapping[str, Figure], up: str) -> Strip:
    """Where those in sight stand. A fallen foe is left out, or it would show that it lives."""
    names = {
        handle: figure.name
        for handle, figure in figures.items()
        if figure.up or not (figure.down and figure.side == "foe")
    }
    return strip_of(scene, {up: UP}, names)


def _steps_of_this_fight(history: History) -> Iterator[int]:
    """The indexes of the steps since the fight began, the latest first."""
    for index in reversed(range(len(history.steps))[-_STEPS_TO_LOOK_BACK:]):
        yield index
        events = history.steps[index].events
        if any(event.kind == "flow" and event.what == "fight began" for event in events):
            return


def _up_and_next(scene: Scene, history: History, known: KnownNames) -> tuple[str, str]:
    """Who is up, and who is next. Through a secret turn, the turn before it seems to go on."""
    encounter = scene.encounter
    if encounter.active is None:
        return "", ""
    able = [
        handle
        for handle in scene.fighting()
        if handle in known and not scene.rules.play.loses_turn_to(scene[handle])
    ]
    coming = [
        handle
        for handle in still_to_act(encounter)
        if handle in able and handle != encounter.active
    ]
    up = encounter.active
    if up not in known:
        up = _last_seen_turn(scene, history, known) or (coming[0] if coming else "")
    return up, next((handle for handle in (*coming, *able) if handle != up), "")


def _last_seen_turn(scene: Scene, history: History, known: KnownNames) -> str:
    """The handle of whoever last took a turn in the players' sight in this round, or ""."""
    for step in reversed(history.steps):
        for event in reversed(step.events):
            if event.kind == "flow":
                return ""
            if event.kind == "turn" and not event.skipped_for and event.audience == "table":
                who = scene.everyone.get(event.who)
                if who and who.handle in known:
                    return who.handle
    return ""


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
            return [("hits " if event.hits else "misses ", ""), known[event.against], (where, "")]
        case Harmed() if event.amount and is_a_pc:
            unit = game_of(rules).view.harm_words[event.amount != 1]
            return [(f"takes {event.amount} {unit}.", "bad")]
        case Harmed() if event.amount and not event.by:
            return [("is hurt.", "")]
        case Healed() if event.amount:
            return [(f"heals {pluralise(event.amount, 'Wound')}." if is_a_pc else "heals.", "good")]
        case ConditionChanged() if event.after > event.before:
            return [(f"gains {event.condition.title()}.", "warn")]
        case ConditionChanged() if not event.after:
            return [(f"is rid of {event.condition.title()}.", "good")]
        case CriticalWound():
            return [(f"takes a Critical Wound to the {event.location}!", "bad")]
        case Invoked():
            thing = event.spell if is_a_pc else f"a {event.art}"
            return [(f"calls on {thing}." if event.works else f"tries {thing}, in vain.", "")]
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
