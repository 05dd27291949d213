"""The fight summed up: for campaign notes as Markdown, and for the screen."""

import re
from collections import Counter
from typing import NamedTuple

from wfrp_tracker.encounter.history import History
from wfrp_tracker.games.registry import scene_of, view_of
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.events import CriticalWound, Event, Flow, Harmed
from wfrp_tracker.model.text import Line, Span, counted, plain
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.views import players
from wfrp_tracker.views.log import Log
from wfrp_tracker.views.phrases import stage, wounds_text
from wfrp_tracker.views.unseen import Sightings


class Summary(NamedTuple):
    title: str
    subtitle: str
    columns: list[str]
    rows: list[tuple[Span, list[str]]]
    rounds: list[tuple[str, list[Line]]]


def summarise(
    history: History, title: str, *, for_players: bool = False, every_fight: bool = False
) -> Summary:
    """The title may give a secret away, so the players' summary has none of its own."""
    encounter = history.encounter
    scene = scene_of(encounter)
    steps = [step.events for step in history.steps]
    cast = None
    if for_players:
        sightings = Sightings(history)
        cast = players.cast_of(history, sightings)
        steps = [tuple(sightings.events_of(index)) for index in range(len(steps))]
    if not every_fight:
        steps = steps[_start_of_latest_fight(steps) :]
    columns, rows = _table(scene, [event for step in steps for event in step], cast)
    subtitle = f"{scene.rules.title}, {stage(encounter)}"
    rounds = _rounds(encounter, steps, cast)
    return Summary("The fight" if for_players else title, subtitle, columns, rows, rounds)


def _start_of_latest_fight(steps: list[tuple[Event, ...]]) -> int:
    """It takes in whatever was done since the fight before it ended."""
    start = after_end = 0
    for index, events in enumerate(steps):
        flow = {event.what for event in events if isinstance(event, Flow)}
        start = after_end if "fight began" in flow else start
        after_end = index + 1 if "fight ended" in flow else after_end
    return start


def _wounds_dealt_and_taken(events: list[Event]) -> tuple[Counter[str], Counter[str]]:
    """By handle. Of a blow that takes more than is left, only what was left counts."""
    dealt, taken = Counter[str](), Counter[str]()
    for harm in (each for each in events if isinstance(each, Harmed)):
        before, after = harm.before, harm.after
        lost = harm.amount if before is None or after is None else before - after
        dealt[harm.by] += lost
        taken[harm.who] += lost
    return dealt, taken


def _table(
    scene: Scene, events: list[Event], cast: players.Cast | None
) -> tuple[list[str], list[tuple[Span, list[str]]]]:
    """With a `cast`, it is for the players."""
    for_players = cast is not None
    dealt, taken = _wounds_dealt_and_taken(events)
    crits = Counter(event.who for event in events if isinstance(event, CriticalWound))
    removed = [
        each
        for each in scene.encounter.removed.values()
        if taken[each.handle] or dealt[each.handle]
    ]
    everyone = [
        each
        for each in (*scene.encounter.in_order, *removed)
        if cast is None or each.handle in cast
    ]
    any_crits = any(crits[each.handle] for each in everyone)
    rows = []
    for each in sorted(everyone, key=lambda each: each.side == "foe"):
        # What a PC dealt would give a foe's Wounds away, as would what a foe took.
        own = str(taken[each.handle]) if each.side == "pc" or not for_players else "–"
        cells = ([] if for_players else [str(dealt[each.handle])]) + [own]
        cells += [str(crits[each.handle])] if any_crits else []
        name = cast[each.handle] if cast else (each.name, each.side)
        rows.append((name, [*cells, _leaves_with(scene, each, for_players)]))
    harm_word = view_of(scene).harm_words[1].title()
    columns = ([] if for_players else [f"{harm_word} dealt"]) + ["Taken"]
    columns += ["Criticals"] if any_crits else []
    return ["Name", *columns, "Leaves with"], rows


def _leaves_with(scene: Scene, each: Combatant, for_players: bool) -> str:
    if for_players:
        figure = players.figure_of(scene, each, "")
        conditions = (label for label, _ in figure.conditions)
        return ", ".join((figure.wounds, *conditions, *figure.injuries))
    if each.status == "dead" or each.handle not in scene.everyone:
        return "dead" if each.status == "dead" else "removed"
    parts = ["never arrived" if each.arrives else "left the fight"] if each.status == "out" else []
    parts += [wounds_text(each.but(status="in")), *scene.rules.condition_labels(each)]
    parts += [counted(each.critical_wounds, "Critical Wound")] if each.critical_wounds else []
    parts += [injury.text for injury in each.injuries]
    spent = (key for key, n in each.points.items() if n < each.profile.points.get(key, 0))
    return ", ".join(parts + [f"{key.title()} {each.points[key]}" for key in spent])


def _rounds(
    encounter: Encounter, steps: list[tuple[Event, ...]], cast: players.Cast | None
) -> list[tuple[str, list[Line]]]:
    log = Log(encounter)
    rounds: list[tuple[str, list[Line]]] = [("Before the fight", [])]

    def tell(events: list[Event]) -> None:
        if cast is None:
            rounds[-1][1].extend(log.paragraphs(events, turns=False))
        else:
            rounds[-1][1].extend(players.tell(encounter, cast, events))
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
                tell(pending)
                rounds.append(
                    (f"Round {event.round}" if event.what == "round began" else "Afterwards", [])
                )
        tell(pending)
    return [(heading, lines) for heading, lines in rounds if lines or heading.startswith("Round")]


def _escaped(text: str) -> str:
    """Text that Markdown shows as it is, in a table cell or at the start of a list item."""
    text = re.sub(
        r"[\\`*_\[\]<>|~&#$%^{}]|==|(?<=\w):(?=//)|(?<=www)\.",
        lambda m: "".join(f"\\{c}" for c in m[0]),
        text,
    )
    return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", text)


def as_markdown(summary: Summary) -> str:
    def row(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    lines = [f"# {_escaped(summary.title)}", "", f"{summary.subtitle}.", ""]
    lines += [row(summary.columns), row(["---"] * len(summary.columns))]
    lines += [row([*map(_escaped, (name, *cells))]) for (name, _), cells in summary.rows]
    for heading, told in summary.rounds:
        lines += ["", f"## {heading}", ""]
        lines += [f"- {_escaped(plain(line))}" for line in told] or ["Nothing of note."]
    return "\n".join(lines)
