"""All about one combatant."""

from functools import partial

from wfrp_tracker.model.encounter import Combatant, Effect
from wfrp_tracker.model.text import Line, listed
from wfrp_tracker.rules.abilities.changes import described
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.amounts import in_figures
from wfrp_tracker.rules.hands import in_hand
from wfrp_tracker.rules.registry import rules_of, view_of
from wfrp_tracker.rules.rows import title_of
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.ui import profile_lines
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import side_by_side, spread, width_of, wrap
from wfrp_tracker.views.phrases import lasting, wounds_left, wounds_text

_PAGED_PAST = 3


def heading(each: Combatant) -> tuple[Line, Line]:
    side = {"pc": "PC", "ally": "ally", "foe": "foe"}[each.side]
    name: Line = [(each.name, each.side), (f"  {each.handle}, {side}", "dim")]
    wounds: Line = [("Wounds ", "dim"), (wounds_left(each), "strong")]
    return name, wounds if each.status == "in" else [(f"{wounds_text(each)}  ", "warn"), *wounds]


def card(state: FightState, handle: str, width: int, *, roomy: bool) -> list[Line]:
    encounter = state.tracker.encounter
    basis = encounter.combatants[handle], encounter.phase, encounter.round
    return state.kept(
        ("card", handle, width, roomy), basis, lambda: _card(state, handle, width, roomy)
    )


def scrolled(state: FightState, lines: list[Line], width: int, height: int) -> list[Row]:
    """Paging on from the end goes back to the top."""
    last = max(0, len(lines) - height)
    if state.details_scroll >= last + _PAGED_PAST:
        state.details_scroll = 0
    state.details_scroll = max(0, min(state.details_scroll, last))
    visible = lines[state.details_scroll : state.details_scroll + height]
    if visible and state.details_scroll < last:
        visible[-1] = spread(visible[-1], [("more: Shift+↓ or F6", "accent")], width)
    return [Row(line) for line in visible]


def _card(state: FightState, handle: str, width: int, roomy: bool) -> list[Line]:
    scene, each = state.scene, state.scene[handle]
    held = zip(scene.rules.condition_labels(each), scene.rules.held_conditions(each), strict=True)
    numbers, own = numbers_of(scene, handle), view_of(scene).details(scene, each)
    now: list[Line] = [
        [(f"{label} ", known.colour), (known.about, "dim")] for label, (known, _) in held
    ]
    now += [_effect(scene, effect) for effect in each.effects]
    now += [[(f"{title_of(roll)}: not looked up yet", "warn")] for roll in each.still_to_look_up]
    gear = profile_lines.equipment(numbers, in_hand(scene, handle) if each.wielding else ())
    abilities = profile_lines.spells(each.profile, partial(in_figures, scene, handle))
    abilities += profile_lines.abilities(numbers, folded=True)
    rest = _situation(scene, each, state.names_for_players().get(handle, each.name))
    rest += profile_lines.notes(each.profile)
    lines = profile_lines.characteristics(rules_of(scene), numbers, width)
    if not roomy:
        packed = _packed(
            [*own, profile_lines.armour(numbers), *gear, *now, *abilities, *rest], width
        )
        return lines + _wrapped(packed, width)
    lines += [*_wrapped(own, width), []]
    lines += side_by_side(_wrapped(gear, width - 11), profile_lines.figure(numbers), width - 9)
    return lines + _wrapped(now + abilities + rest, width)


def _wrapped(lines: list[Line], width: int) -> list[Line]:
    return [part for line in lines for part in wrap(line, width)]


def _packed(lines: list[Line], width: int) -> list[Line]:
    """Short lines side by side, where height is scarce."""
    packed: list[Line] = []
    for line in lines:
        if packed and width_of(packed[-1]) + width_of(line) + 3 <= width:
            packed[-1] = [*packed[-1], (" · ", "dim"), *line]
        else:
            packed.append(line)
    return packed


def _effect(scene: Scene, effect: Effect) -> Line:
    does = described(effect.changes)
    if effect.injury:
        return profile_lines.injury(scene.encounter, effect)
    line: Line = [(effect.text, "accent")] if does or effect.magic else [(f"“{effect.text}”", "")]
    if does != effect.text and (does or not effect.magic):
        line.append((f" {does}", "") if does else (" a reminder,", "dim"))
    return [*line, (f" {lasting(scene.encounter, effect)}", "dim")]


def _situation(scene: Scene, each: Combatant, known_as: str) -> list[Line]:
    lines: list[Line] = []
    if each.engaged:
        opponents = listed((scene[handle].name for handle in each.engaged), most=20)
        lines.append([("Engaged with ", "dim"), (opponents, "")])
    if each.counters:
        lines.append([(" · ".join(f"{name.title()} {n}" for name, n in each.counters.items()), "")])
    if each.secret:
        lines.append([("Secret: not on the players' screen", "dim")])
    if each.alias or known_as != each.name:
        lines.append([("Players see ", "dim"), (each.alias or known_as, "")])
    return lines
