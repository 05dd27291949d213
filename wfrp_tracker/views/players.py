"""What the whole table may see. Their screen and its page are made from this alone.

It holds no handle, no statistic of a foe, no note, no real name behind an alias, nobody who was
only prepared, and nothing that a combatant did while it was secret.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

from wfrp_tracker.engine.abilities.stat_changes import changes_as_typed
from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.engine.encounter.party_ties import shown_as
from wfrp_tracker.engine.encounter.turns import still_to_act
from wfrp_tracker.engine.rulebook import SURPRISED
from wfrp_tracker.engine.scene import Scene, with_count
from wfrp_tracker.games.game import State
from wfrp_tracker.games.registry import game_of, scene_of, view_of
from wfrp_tracker.model.encounter import Combatant, Effect, Encounter, Phase
from wfrp_tracker.model.profile import Side
from wfrp_tracker.model.text import Line, Span, squash
from wfrp_tracker.views.phrases import time_left, wounds_text
from wfrp_tracker.views.sightings import Sightings, names_for_players
from wfrp_tracker.views.strip import UP, Strip, strip_of
from wfrp_tracker.views.telling import KnownNames, lines_for_players

_MOST_LINES = _MOST_STEPS = 12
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
    dead: bool = False
    # All that ails or helps them, each with its rule: Conditions, states, injuries and effects.
    states: tuple[State, ...] = ()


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
    # What the last few steps brought about, the oldest first.
    steps: list[list[Line]]
    # Who stands where, while a fight with places is under way.
    strip: Strip

    @property
    def latest(self) -> list[Line]:
        """The last few things that happened, the oldest first."""
        return [line for step in self.steps for line in step][-_MOST_LINES:]


def names_known_to_players(history: History, sightings: Sightings) -> KnownNames:
    """Everyone whom the players may know of. Those who would share a name are numbered."""
    encounter, names = history.encounter, names_for_players(history, sightings)
    seen = [
        combatant
        for combatant in (*encounter.removed.values(), *encounter.combatants.values())
        if not combatant.unseen
        and (combatant.belongs_to_the_party or combatant.handle in sightings.first_seen)
    ]
    seen.sort(key=lambda each: (sightings.first_seen.get(each.handle, -1), each.serial))
    here = [each for each in seen if each.handle in encounter.combatants]
    sharing = Counter(squash(names[each.handle]) for each in here)
    for combatant in here:
        name = names[combatant.handle]
        if sharing[squash(name)] > 1 and combatant.side != "pc":
            numbered = (f"{name} {number}" for number in count(1))
            names[combatant.handle] = next(each for each in numbered if not sharing[squash(each)])
            sharing[squash(names[combatant.handle])] = 1
    return {combatant.handle: (names[combatant.handle], combatant.side) for combatant in seen}


def without_preparations(encounter: Encounter, combatant: Combatant) -> Combatant:
    """The combatant without what the GM has given them for a fight that has yet to start."""
    if encounter.phase == "setup":
        return combatant.but(
            conditions={}, effects=(*combatant.injuries,), fears=(), marks={}, grapples=()
        )
    if encounter.phase == "over":
        return combatant.but(conditions=with_count(combatant.conditions, SURPRISED, 0))
    return combatant


def figure_of(scene: Scene, combatant: Combatant, name: str) -> Figure:
    """Describe a combatant as the players may see them, under the name that they know."""
    rules, max_wounds = scene.rules, combatant.profile.max_wounds
    combatant = without_preparations(scene.encounter, combatant)
    share = max(0, combatant.wounds or 0) / max_wounds if max_wounds else None
    down, dead = rules.play.is_down(combatant), combatant.status == "dead"
    is_here = combatant.status == "in" and combatant.handle in scene.everyone
    states = tuple(_states_of(scene, combatant)) if is_here else ()
    colours = (condition.colour for condition, _ in rules.held_conditions(combatant))
    held = tuple(zip(rules.condition_labels(combatant), colours, strict=True))
    conditions = held if combatant.status == "in" else ()
    if combatant.side != "pc":
        word = _health_in_a_word(combatant, share, down)
        return Figure(name, combatant.side, word, None, down, conditions, states=states)
    columns = (column for column in game_of(rules).view.columns(scene) if column.for_players)
    cells = [(column.title, column.cell(scene.encounter, combatant)[0]) for column in columns]
    return Figure(
        name,
        "pc",
        wounds_text(combatant),
        0 if dead else share,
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
        dead=dead,
        states=states,
    )


def _states_of(scene: Scene, combatant: Combatant) -> Iterator[State]:
    """The game's own states, each Condition, and a PC's injuries."""
    rules = scene.rules
    if scene.encounter.phase != "setup":
        yield from view_of(scene).states(scene, combatant)
    held = zip(rules.condition_labels(combatant), rules.held_conditions(combatant), strict=True)
    yield from (State(label, rule.colour, rule.about) for label, (rule, _) in held)
    for injury in combatant.injuries if combatant.side == "pc" else ():
        yield State(injury.text, "bad", _what_it_does("An injury", injury))


def _what_it_does(kind: str, effect: Effect) -> str:
    changes, left = changes_as_typed(effect.changes), time_left(effect)
    usual_end = "until it is healed" if effect.injury else "for now"
    return f"{kind}{changes and ': '}{changes}, {f'for {left}' if left else usual_end}."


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


def effects_on(history: History, known: KnownNames, combatant: Combatant) -> Iterator[Effect]:
    """The effects on a combatant that the players know of, under the names that they know.

    They are whatever changes a PC's numbers, and a PC's spell on anyone. A reminder is the GM's
    own.
    """
    for effect in () if history.encounter.phase == "setup" else combatant.effects:
        casters_side = known.get(effect.magic.by, ("", "foe"))[1] if effect.magic else None
        is_felt = combatant.side == "pc" and bool(effect.changes or effect.magic)
        if effect.injury or not (is_felt or casters_side == "pc"):
            continue
        if (shown := shown_as(history, combatant.handle, effect)) != "never":
            yield effect.but(text=f"a {effect.magic.art}") if effect.magic and shown else effect


def _with_effects(figure: Figure, effects: Sequence[Effect]) -> Figure:
    """The figure with those effects. What one does is told only if it is on a PC."""
    states = (
        State(
            each.text,
            "violet",
            _what_it_does("An effect", each if figure.side == "pc" else each.but(changes=())),
        )
        for each in effects
    )
    labels = tuple(_with_time_left(effect.text, effect) for effect in effects)
    return figure._replace(effects=labels, states=(*figure.states, *states))


def players_view(history: History) -> PlayersView:
    encounter, sightings = history.encounter, Sightings(history)
    scene, known = scene_of(encounter), names_known_to_players(history, sightings)
    up, following = _up_and_next(scene, history, known)
    figures = {}
    for combatant in encounter.in_order:
        if combatant.handle in known:
            figure = figure_of(scene, combatant, known[combatant.handle][0])
            figure = _with_effects(figure, [*effects_on(history, known, combatant)])
            figures[combatant.handle] = figure._replace(up=combatant.handle == up)
    events = map(sightings.events_of, _steps_of_this_fight(history))
    told = filter(None, (list(lines_for_players(encounter, known, each)) for each in events))
    return PlayersView(
        encounter.phase,
        encounter.round,
        figures.get(up),
        figures.get(following),
        list(figures.values()),
        view_of(scene).headline(scene) if encounter.under_way else [],
        list(islice(told, _MOST_STEPS))[::-1],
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
        if handle in known
        and not (scene[handle].rider or scene.rules.play.loses_turn_to(scene[handle]))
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
