"""All about one combatant."""

from wfrp_tracker.model.encounter import Combatant, Effect
from wfrp_tracker.model.text import Line, listed
from wfrp_tracker.rules.abilities.changes import described
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.hands import in_hand
from wfrp_tracker.rules.registry import rules_of, view_of
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.ui import profile_lines
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import spread, width_of, wrap
from wfrp_tracker.views.plain_events import lasting
from wfrp_tracker.views.script_output import wounds_text


def detail_rows(state: FightState, width: int, height: int, *, roomy: bool) -> list[Row]:
    scene = state.scene
    each = scene.everyone.get(state.inspected)
    if each is None:
        return [Row([("Select someone with ↑ and ↓.", "dim")])]
    side = {"pc": "PC", "ally": "ally", "foe": "foe"}[each.side]
    name: Line = [(each.name, each.side), (f"  {each.handle}, {side}", "dim")]
    heading = [spread(name, [("Wounds ", "dim"), (wounds_text(each), "strong")], width)]
    held = zip(scene.rules.condition_labels(each), scene.rules.held_conditions(each), strict=True)
    numbers = numbers_of(scene, each.handle)
    blocks: list[list[Line]] = [
        [_effect(scene, effect) for effect in each.effects],
        view_of(scene).details(scene, each),
        profile_lines.equipment(numbers, in_hand(scene, each.handle) if each.wielding else ()),
        _situation(scene, each, state.names_for_players().get(each.handle, each.name)),
    ]
    for label, (known, _) in held:
        blocks.append([[(f"{label}: ", "warn"), (known.about, "")]])
    blocks.append(profile_lines.notes(each.profile))
    gap: list[Line] = [[]] if roomy else []
    lines = [*heading, *gap, *profile_lines.characteristics(rules_of(scene), numbers, width)]
    if not roomy:
        blocks = [_packed([line for block in blocks for line in block], width)]
    for block in filter(None, blocks):
        lines += gap + [part for line in block for part in wrap(line, width)]
    state.details_scroll = max(0, min(state.details_scroll, len(lines) - height))
    visible = lines[state.details_scroll : state.details_scroll + height]
    if visible and state.details_scroll + height < len(lines):
        visible[-1] = spread(visible[-1], [("more: Shift+↓", "accent")], width)
    return [Row(line) for line in visible]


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
    line: Line = [(effect.text, "accent")] if does else [(f"“{effect.text}”", "")]
    if does != effect.text:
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
