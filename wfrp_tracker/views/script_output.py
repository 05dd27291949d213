"""The state of an encounter for a script: as JSON, or as a table of text."""

from collections.abc import Sequence
from typing import Any

from wfrp_tracker.encounter.history import History
from wfrp_tracker.encounter.order import initiative_of
from wfrp_tracker.encounter.round_end import sheet_of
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
from wfrp_tracker.model.text import family, plain, shown
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.game import JsonView
from wfrp_tracker.rules.hands import in_hand
from wfrp_tracker.rules.rows import title_of
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.views.phrases import effect_label, row_need, stage, wounds_text


def as_json(history: History, log: list[str]) -> dict[str, Any]:
    encounter = history.encounter
    scene = scene_of(encounter)
    return {
        "rules": encounter.rules,
        "options": {name: scene.option(name) for name in scene.rules.options},
        "phase": encounter.phase,
        "round": encounter.round,
        "active": encounter.name_of(encounter.active) if encounter.active else None,
        "pools": view_of(scene).pools(scene),
        "combatants": [_combatant(scene, each) for each in encounter.in_order],
        "last": _last(history, view_of(scene).json),
        "step": history.steps[-1].id if history.steps else None,
        "log": log,
    }


def _combatant(scene: Scene, each: Combatant) -> dict[str, Any]:
    numbers = numbers_of(scene, each.handle)
    return {
        "name": each.name,
        "handle": each.handle,
        "side": each.side,
        "arrives": each.arrives or None,
        "status": each.status,
        "initiative": initiative_of(scene, each),
        "wounds": None if each.wounds is None else max(0, each.wounds),
        "max_wounds": each.profile.max_wounds,
        "advantage": each.advantage,
        "conditions": each.conditions,
        "critical_wounds": each.critical_wounds,
        "fortune": each.points.get("fortune"),
        "resolve": each.points.get("resolve"),
        "engaged": [scene[other].name for other in each.engaged],
        "characteristics": {key: numbers.scores.get(key) for key in scene.rules.characteristics},
        "armour": {where.replace(" ", "_"): numbers.armour(where) for where in LOCATIONS},
        "effects": [effect.text.lower() for effect in each.effects if not effect.injury],
        "injuries": [effect.text.lower() for effect in each.effects if effect.injury],
        "days_left": {effect.text.lower(): effect.days for effect in each.effects if effect.days},
        "unnamed": [title_of(unnamed).lower() for unnamed in each.unnamed],
        "mount": scene[each.mount].name if each.mount else None,
        "grappling": [scene[other].name for other in each.grapples],
        "counters": each.counters,
        "spells": [spell.name.lower() for spell in each.profile.spells],
        "wielding": [weapon.name for weapon in in_hand(scene, each.handle)],
        "abilities": {family(name).lower(): numbers.state_of(name) for name in each.profile.traits},
        **view_of(scene).json.combatant(scene, each),
    }


def _last(history: History, game: JsonView) -> dict[str, Any] | None:
    steps = (step for step in reversed(history.steps) if step.verb in game.verbs_with_a_result)
    events = step.events if (step := next(steps, None)) else ()
    if step and "attackers" in step.action:
        # Of several, the first that was declared.
        own = (e for e in events if isinstance(e, Attacked) and e.who in step.action["attackers"])
        first = next((each.exchange for each in own), 0)
        several = len({each.exchange for each in events if isinstance(each, Attacked)}) > 1
        events = tuple(each for each in events if each.exchange == first or not several)
    magic = _of_magic(events, game) if step and step.verb in game.magic_verbs else {}
    if invoked := next((each for each in events if isinstance(each, Invoked)), None):
        events = tuple(each for each in events if each.exchange == invoked.exchange)
    tests = [each for each in events if isinstance(each, Tested)]
    if invoked and invoked.art == "power":
        total = next(each.total for each in events if isinstance(each, Rolled))
        outcome = "Success" if invoked.works else "Failure"
        tests = [
            Tested(invoked.who, "", invoked.works, invoked.picks, outcome, invoked.cn, roll=total)
        ]
    if not tests:
        return None
    test = [each for each in tests if each.die == tests[0].die][-1]
    defence = next((each for each in tests if each.die == "def"), None)
    opposed = next((each for each in events if isinstance(each, Opposed)), None)
    attacks = [each for each in events if isinstance(each, Attacked)]
    actor = attacks[0].who if attacks and test.die == "def" else test.who
    hits = sum(each.hits for each in attacks)
    blows = [e for e in events if isinstance(e, Harmed) and e.by == actor and e.location]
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
        "damage": sum(each.damage or 0 for each in blows) if blows else None,
        "wounds_lost": sum(each.amount for each in blows) if attacks else None,
        **magic,
    }


def _of_magic(events: Sequence[Event], game: JsonView) -> dict[str, Any]:
    """The keys that magic adds to `last`. Those of another game's mishaps are there, and null."""
    invoked = next((each for each in events if isinstance(each, Invoked)), None)
    mishaps = [each for each in events if isinstance(each, Mishap) and each.roll is not None]
    return {
        "cast": bool(invoked and invoked.works),
        "picks": invoked.picks if invoked else 0,
        **{key: None for each in GAMES.values() for key in each.view.json.mishaps(())},
        **game.mishaps(mishaps),
    }


def as_text(scene: Scene) -> list[str]:
    encounter, view = scene.encounter, view_of(scene)
    columns = view.columns(scene)
    rows = [["", "Init", "", "Name", "Wounds", *(each.title for each in columns), "Conditions"]]
    for each in encounter.in_order:
        effects = (effect_label(encounter, effect) for effect in each.effects)
        rows.append(
            [
                ">" if each.handle == encounter.active else "",
                shown(initiative_of(scene, each)),
                each.handle,
                each.name,
                wounds_text(each),
                *(column.cell(encounter, each)[0] for column in columns),
                ", ".join([*scene.rules.condition_labels(each), *view.tags(scene, each), *effects]),
            ]
        )
    headline = plain(view.headline(scene))
    lines = [f"{scene.rules.title}, {stage(encounter)}  {headline}".strip(), *table(rows)]
    for row in sheet_of(scene).rows if encounter.phase == "round_end" else ():
        answer = encounter.answers.get(row.key, "DIE")
        who = encounter.word_for(row.who)
        lines.append(f"Due: roll {who} {row.what} {answer}  ({row.about}; {row_need(row)})")
    return lines


def table(rows: list[list[str]]) -> list[str]:
    widths = [max(len(cell) for cell in column) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
