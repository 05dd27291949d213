"""Sums a fight up, for the screen and as Markdown for campaign notes."""

import re
from collections import Counter
from typing import NamedTuple

from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.registry import scene_of, view_of
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.events import CriticalWound, Event, Flow, Harmed
from wfrp_tracker.model.text import Line, Span, pluralise, text_of_line
from wfrp_tracker.views import players
from wfrp_tracker.views.log import Log
from wfrp_tracker.views.phrases import stage, wounds_text
from wfrp_tracker.views.sightings import Sightings
from wfrp_tracker.views.telling import KnownNames, lines_for_players

# Markdown's and Obsidian's marks, and the `:` or `.` that would make a link of an address.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$%^{}]|==|(?<=\w):(?=//)|(?<=www)\.")
# `-` or `1.` at the start, which would begin a list.
_LIST_MARKER = re.compile(r"^(\d*)([-+.)=])")


class Summary(NamedTuple):
    """A fight's table of who dealt and took what, and its story round by round."""

    title: str
    subtitle: str
    columns: list[str]
    # Each combatant's name, and their cells under the other columns.
    rows: list[tuple[Span, list[str]]]
    # Each heading, such as “Round 2”, with what happened under it.
    rounds: list[tuple[str, list[Line]]]


def summarise(
    history: History, title: str, *, for_players: bool = False, every_fight: bool = False
) -> Summary:
    """Sum up the latest fight, or every fight. The players get no title, which may be a secret."""
    encounter = history.encounter
    scene = scene_of(encounter)
    steps = [step.events for step in history.steps]
    known = None
    if for_players:
        sightings = Sightings(history)
        known = players.names_known_to_players(history, sightings)
        steps = [tuple(sightings.events_of(index)) for index in range(len(steps))]
    if not every_fight:
        steps = steps[_start_of_latest_fight(steps) :]
    columns, rows = _table(scene, [event for step in steps for event in step], known)
    subtitle = f"{scene.rules.title}, {stage(encounter)}"
    rounds = _rounds(encounter, steps, known)
    return Summary("The fight" if for_players else title, subtitle, columns, rows, rounds)


def _start_of_latest_fight(steps: list[tuple[Event, ...]]) -> int:
    """The index of the latest fight's first step, counting all since the one before it ended."""
    start = after_end = 0
    for index, events in enumerate(steps):
        flow = {event.what for event in events if isinstance(event, Flow)}
        start = after_end if "fight began" in flow else start
        after_end = index + 1 if "fight ended" in flow else after_end
    return start


def _wounds_dealt_and_taken(events: list[Event]) -> tuple[Counter[str], Counter[str]]:
    """The Wounds that each handle dealt and took. A blow counts for no more than was left."""
    dealt, taken = Counter[str](), Counter[str]()
    for harm in (event for event in events if isinstance(event, Harmed)):
        before, after = harm.before, harm.after
        lost = harm.amount if before is None or after is None else before - after
        dealt[harm.by] += lost
        taken[harm.who] += lost
    return dealt, taken


def _table(
    scene: Scene, events: list[Event], known: KnownNames | None
) -> tuple[list[str], list[tuple[Span, list[str]]]]:
    """The summary's columns and rows. If given the names `known` to the players, it is for them."""
    for_players = known is not None
    dealt, taken = _wounds_dealt_and_taken(events)
    crits = Counter(event.who for event in events if isinstance(event, CriticalWound))
    removed = [
        combatant
        for combatant in scene.encounter.removed.values()
        if taken[combatant.handle] or dealt[combatant.handle]
    ]
    everyone = [
        combatant
        for combatant in (*scene.encounter.in_order, *removed)
        if known is None or combatant.handle in known
    ]
    any_crits = any(crits[combatant.handle] for combatant in everyone)
    rows = []
    for combatant in sorted(everyone, key=lambda combatant: combatant.side == "foe"):
        # What a PC dealt would give a foe's Wounds away, as would what a foe took.
        taken_cell = (
            str(taken[combatant.handle]) if combatant.side == "pc" or not for_players else "–"
        )
        cells = ([] if for_players else [str(dealt[combatant.handle])]) + [taken_cell]
        cells += [str(crits[combatant.handle])] if any_crits else []
        name = known[combatant.handle] if known else (combatant.name, combatant.side)
        rows.append((name, [*cells, _leaves_with(scene, combatant, for_players)]))
    harm_word = view_of(scene).harm_words[1].title()
    columns = ([] if for_players else [f"{harm_word} dealt"]) + ["Taken"]
    columns += ["Criticals taken"] if any_crits else []
    return ["Name", *columns, "Leaves with"], rows


def _leaves_with(scene: Scene, combatant: Combatant, for_players: bool) -> str:
    """The Wounds, Conditions, injuries and spent points with which a combatant ends the fight."""
    if for_players:
        figure = players.figure_of(scene, combatant, "")
        conditions = (label for label, _ in figure.conditions)
        return ", ".join((figure.wounds, *conditions, *figure.injuries))
    if combatant.status == "dead" or combatant.handle not in scene.everyone:
        return "dead" if combatant.status == "dead" else "removed"
    parts = (
        ["never arrived" if combatant.arrives else "left the fight"]
        if combatant.status == "out"
        else []
    )
    parts += [wounds_text(combatant.but(status="in")), *scene.rules.condition_labels(combatant)]
    parts += (
        [pluralise(combatant.critical_wounds, "Critical Wound")]
        if combatant.critical_wounds
        else []
    )
    parts += [injury.text for injury in combatant.injuries]
    spent = (
        key for key, left in combatant.points.items() if left < combatant.profile.points.get(key, 0)
    )
    return ", ".join(parts + [f"{key.title()} {combatant.points[key]}" for key in spent])


def _rounds(
    encounter: Encounter, steps: list[tuple[Event, ...]], known: KnownNames | None
) -> list[tuple[str, list[Line]]]:
    """The story of the fight, under a heading for each round."""
    log = Log(encounter)
    rounds: list[tuple[str, list[Line]]] = [("Before the fight", [])]

    def flush(events: list[Event]) -> None:
        if known is None:
            rounds[-1][1].extend(log.paragraphs(events, turns=False))
        else:
            rounds[-1][1].extend(lines_for_players(encounter, known, events))
        events.clear()

    for step in steps:
        pending: list[Event] = []
        for event in step:
            if not isinstance(event, Flow):
                # Advice for that moment, and the setting up, are no part of the story.
                setting_up = event.kind in ("overruled", "remark") and not (event.who or rounds[1:])
                if not (event.kind == "advice" or setting_up):
                    pending.append(event)
            elif event.what in ("round began", "fight ended"):
                flush(pending)
                rounds.append(
                    (f"Round {event.round}" if event.what == "round began" else "Afterwards", [])
                )
        flush(pending)
    return [(heading, lines) for heading, lines in rounds if lines or heading.startswith("Round")]


def _escaped(text: str) -> str:
    """Escape text so that Markdown shows it as it is, in a table cell or a list item."""
    text = _MARKUP.sub(lambda mark: "".join(f"\\{character}" for character in mark[0]), text)
    return _LIST_MARKER.sub(r"\1\\\2", text)


def as_markdown(summary: Summary) -> str:
    def row(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    lines = [f"# {_escaped(summary.title)}", "", f"{summary.subtitle}.", ""]
    lines += [row(summary.columns), row(["---"] * len(summary.columns))]
    lines += [row([*map(_escaped, (name, *cells))]) for (name, _), cells in summary.rows]
    for heading, happenings in summary.rounds:
        lines += ["", f"## {heading}", ""]
        lines += [f"- {_escaped(text_of_line(line))}" for line in happenings] or [
            "Nothing of note."
        ]
    return "\n".join(lines)
