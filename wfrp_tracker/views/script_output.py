"""The state of an encounter for a script: as JSON, or as a table of text."""

from collections.abc import Sequence
from typing import Any

from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.combat.hands import in_hand
from wfrp_tracker.engine.combat.table_rolls import where_to_look_up
from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.engine.encounter.order import initiative_of
from wfrp_tracker.engine.encounter.round_end import sheet_of
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.game import JsonView
from wfrp_tracker.games.registry import GAMES, scene_of, view_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import (
    Attacked,
    Event,
    Harmed,
    Invoked,
    Mishap,
    Opposed,
    Rolled,
    Tested,
)
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.text import family, number_or_dash, text_of_line
from wfrp_tracker.views.phrases import effect_label, stage, what_a_row_needs, wounds_text
from wfrp_tracker.views.strip import UP, strip_lines, strip_of

_STRIP_WIDTH = 100


def as_json(history: History, log: list[str]) -> dict[str, Any]:
    """The state of an encounter, in the form that `run --json` prints."""
    encounter = history.encounter
    scene = scene_of(encounter)
    return {
        "rules": encounter.rules,
        "options": {name: scene.option(name) for name in scene.rules.options},
        "phase": encounter.phase,
        "round": encounter.round,
        "active": encounter.name_of(encounter.active) if encounter.active else None,
        "pools": view_of(scene).pools(scene),
        "combatants": [_combatant_json(scene, combatant) for combatant in encounter.in_order],
        "last": _last_result(history, view_of(scene).json),
        "step": history.steps[-1].id if history.steps else None,
        "log": log,
    }


def _combatant_json(scene: Scene, combatant: Combatant) -> dict[str, Any]:
    stats = stats_of(scene, combatant.handle)
    return {
        "name": combatant.name,
        "handle": combatant.handle,
        "side": combatant.side,
        "arrives": combatant.arrives or None,
        "status": combatant.status,
        "initiative": initiative_of(scene, combatant),
        "wounds": None if combatant.wounds is None else max(0, combatant.wounds),
        "max_wounds": combatant.profile.max_wounds,
        "advantage": combatant.advantage,
        "conditions": combatant.conditions,
        "critical_wounds": combatant.critical_wounds,
        "fortune": combatant.points.get("fortune"),
        "resolve": combatant.points.get("resolve"),
        "place": combatant.place,
        "engaged": [scene[other].name for other in combatant.engaged],
        "characteristics": {key: stats.scores.get(key) for key in scene.rules.characteristics},
        "armour": {where.replace(" ", "_"): stats.armour(where) for where in LOCATIONS},
        "effects": [effect.text.lower() for effect in combatant.effects if not effect.injury],
        "injuries": [effect.text.lower() for effect in combatant.effects if effect.injury],
        "days_left": {
            effect.text.lower(): effect.days for effect in combatant.effects if effect.days
        },
        "unnamed": [where_to_look_up(unnamed).lower() for unnamed in combatant.unnamed],
        "mount": scene[combatant.mount].name if combatant.mount else None,
        "grappling": [scene[other].name for other in combatant.grapples],
        "counters": combatant.counters,
        "spells": [spell.name.lower() for spell in combatant.profile.spells],
        "wielding": [weapon.name for weapon in in_hand(scene, combatant.handle)],
        "abilities": {
            family(name).lower(): stats.state_of(name) for name in combatant.profile.traits
        },
        **view_of(scene).json.combatant(scene, combatant),
    }


def _last_result(history: History, game: JsonView) -> dict[str, Any] | None:
    """The JSON's `last`: the result of the latest Test, attack or spell, if there is one."""
    steps = (step for step in reversed(history.steps) if step.verb in game.verbs_with_a_result)
    events = step.events if (step := next(steps, None)) else ()
    if step and "attackers" in step.action:
        events = _first_declared_attack(events, step.action["attackers"])
    magic = _magic_result(events, game) if step and step.verb in game.magic_verbs else {}
    if invoked := next((event for event in events if isinstance(event, Invoked)), None):
        events = tuple(event for event in events if event.exchange == invoked.exchange)
    tests = [event for event in events if isinstance(event, Tested)]
    if invoked and invoked.art == "power":
        total = next(event.total for event in events if isinstance(event, Rolled))
        outcome = "Success" if invoked.works else "Failure"
        tests = [
            Tested(invoked.who, "", invoked.works, invoked.picks, outcome, invoked.cn, roll=total)
        ]
    if not tests:
        return None
    test = [event for event in tests if event.die == tests[0].die][-1]
    defence = next((event for event in tests if event.die == "def"), None)
    opposed = next((event for event in events if isinstance(event, Opposed)), None)
    attacks = [event for event in events if isinstance(event, Attacked)]
    actor = attacks[0].who if attacks and test.die == "def" else test.who
    hits = sum(attack.hits for attack in attacks)
    blows = [
        event
        for event in events
        if isinstance(event, Harmed) and event.by == actor and event.location
    ]
    return {
        "target": test.target,
        "roll": test.roll,
        "success": test.success,
        "sl": test.sl,
        "outcome": test.outcome,
        "defence_target": defence.target if defence else None,
        "winner": history.encounter.name_of(opposed.winner) if opposed and opposed.winner else None,
        "net_sl": opposed.net_sl if opposed else None,
        "hit": bool(hits) if attacks else None,
        "hits": hits if attacks else None,
        "location": attacks[0].location if attacks else None,
        "damage": sum(blow.damage or 0 for blow in blows) if blows else None,
        "wounds_lost": sum(blow.amount for blow in blows) if attacks else None,
        **magic,
    }


def _first_declared_attack(events: tuple[Event, ...], attackers: list[str]) -> tuple[Event, ...]:
    """The events of the first attack that a line declared, if its step has several attacks."""
    attacks = [event for event in events if isinstance(event, Attacked)]
    if len({attack.exchange for attack in attacks}) <= 1:
        return events
    first = next((attack.exchange for attack in attacks if attack.who in attackers), 0)
    return tuple(event for event in events if event.exchange == first)


def _magic_result(events: Sequence[Event], game: JsonView) -> dict[str, Any]:
    """The keys that magic adds to `last`. Those of another game's mishaps are there, and null."""
    invoked = next((event for event in events if isinstance(event, Invoked)), None)
    mishaps = [event for event in events if isinstance(event, Mishap) and event.roll is not None]
    return {
        "cast": bool(invoked and invoked.works),
        "picks": invoked.picks if invoked else 0,
        **{key: None for any_game in GAMES.values() for key in any_game.view.json.mishaps(())},
        **game.mishaps(mishaps),
    }


def as_text(scene: Scene) -> list[str]:
    """The order of turns as text, who stands where, and any dice due at the round's end."""
    encounter, view = scene.encounter, view_of(scene)
    columns = view.columns(scene)
    rows = [["", "Init", "", "Name", "Wounds", *(column.title for column in columns), "Conditions"]]
    for combatant in encounter.in_order:
        effects = (effect_label(encounter, effect) for effect in combatant.effects)
        rows.append(
            [
                ">" if combatant.handle == encounter.active else "",
                number_or_dash(initiative_of(scene, combatant)),
                combatant.handle,
                combatant.name,
                wounds_text(combatant),
                *(column.cell(encounter, combatant)[0] for column in columns),
                ", ".join(
                    [
                        *scene.rules.condition_labels(combatant),
                        *view.tags(scene, combatant),
                        *effects,
                    ]
                ),
            ]
        )
    headline = text_of_line(view.headline(scene))
    lines = [f"{scene.rules.title}, {stage(encounter)}  {headline}".strip(), *table(rows)]
    strip = strip_of(scene, {encounter.active: UP} if encounter.active else {})
    lines += map(text_of_line, strip_lines(strip, _STRIP_WIDTH, most_lines=2))
    for row in sheet_of(scene).rows if encounter.phase == "round_end" else ():
        answer = encounter.answers.get(row.key, "DIE")
        who = encounter.word_for(row.who)
        lines.append(f"Due: roll {who} {row.what} {answer}  ({row.about}; {what_a_row_needs(row)})")
    return lines


def table(rows: list[list[str]]) -> list[str]:
    """Lay rows out in columns, each as wide as its widest cell."""
    widths = [max(len(cell) for cell in column) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
