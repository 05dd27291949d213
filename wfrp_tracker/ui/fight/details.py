"""The details panel: a card with all that is known of one combatant."""

from functools import partial

from wfrp_tracker.engine.abilities.stat_changes import changes_as_typed
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.combat.amounts import amount_in_figures
from wfrp_tracker.engine.combat.hands import in_hand
from wfrp_tracker.engine.combat.table_rolls import where_to_look_up
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.registry import view_of
from wfrp_tracker.model.encounter import Combatant, Effect
from wfrp_tracker.model.text import Line, listed, number_or_dash
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.text_layout import side_by_side, spread, width_of, wrap
from wfrp_tracker.views import profile_lines
from wfrp_tracker.views.phrases import bracketed, lasting, wounds_left, wounds_text

# Scrolling this far beyond the end, as paging does, goes back to the top.
_ROWS_PAST_THE_END = 3


def heading(combatant: Combatant) -> tuple[Line, Line]:
    """The two ends of a card's title: who it is, and their Wounds."""
    side = {"pc": "PC", "ally": "ally", "foe": "foe"}[combatant.side]
    name: Line = [(combatant.name, combatant.side), (f"  {combatant.handle}, {side}", "dim")]
    wounds: Line = [("Wounds ", "dim"), (wounds_left(combatant), "strong")]
    return name, wounds if combatant.status == "in" else [
        (f"{wounds_text(combatant)}  ", "warn"),
        *wounds,
    ]


def card(state: FightState, handle: str, width: int, *, roomy: bool) -> list[Line]:
    """The lines of a combatant's card. A `roomy` one has an armour figure and a line an item."""
    encounter = state.tracker.encounter
    basis = encounter.combatants[handle], encounter.phase, encounter.round, encounter.spots
    return state.cached_while(
        ("card", handle, width, roomy), basis, lambda: _draw_card(state, handle, width, roomy)
    )


def scrolled(state: FightState, lines: list[Line], width: int, height: int) -> list[Row]:
    """The rows of the card that are in view. It also brings the scroll position into range."""
    last = max(0, len(lines) - height)
    if state.details_scroll >= last + _ROWS_PAST_THE_END:
        state.details_scroll = 0
    state.details_scroll = max(0, min(state.details_scroll, last))
    visible = lines[state.details_scroll : state.details_scroll + height]
    if visible and state.details_scroll < last:
        visible[-1] = spread(visible[-1], [("more: Shift+↓ or F6", "accent")], width)
    return [Row(line) for line in visible]


def _draw_card(state: FightState, handle: str, width: int, roomy: bool) -> list[Line]:
    scene, combatant = state.scene, state.scene[handle]
    held = zip(
        scene.rules.condition_labels(combatant), scene.rules.held_conditions(combatant), strict=True
    )
    stats, game_lines = stats_of(scene, handle), view_of(scene).details(scene, combatant)
    ailments: list[Line] = [
        [(f"{label} ", rule.colour), (rule.about, "dim")] for label, (rule, _) in held
    ]
    ailments += [_effect_line(scene, effect) for effect in combatant.effects]
    ailments += [
        [(f"{where_to_look_up(roll)}: not looked up yet", "warn")]
        for roll in combatant.still_to_look_up
    ]
    gear = profile_lines.equipment(stats, in_hand(scene, handle) if combatant.wielding else ())
    abilities = profile_lines.spells(combatant.profile, partial(amount_in_figures, scene, handle))
    abilities += profile_lines.abilities(stats, folded=True)
    rest = _situation(scene, combatant, state.names_for_players().get(handle, combatant.name))
    rest += profile_lines.notes(combatant.profile)
    lines = profile_lines.characteristics(scene.rules, stats, width)
    if not roomy:
        packed = _packed(
            [*game_lines, profile_lines.armour(stats), *gear, *ailments, *abilities, *rest], width
        )
        return lines + _wrapped(packed, width)
    lines += [*_wrapped(game_lines, width), []]
    lines += side_by_side(_wrapped(gear, width - 11), profile_lines.armour_figure(stats), width - 9)
    return lines + _wrapped(ailments + abilities + rest, width)


def _wrapped(lines: list[Line], width: int) -> list[Line]:
    return [part for line in lines for part in wrap(line, width)]


def _packed(lines: list[Line], width: int) -> list[Line]:
    """Join short lines side by side, for where height is scarce."""
    packed: list[Line] = []
    for line in lines:
        if packed and width_of(packed[-1]) + width_of(line) + 3 <= width:
            packed[-1] = [*packed[-1], (" · ", "dim"), *line]
        else:
            packed.append(line)
    return packed


def _effect_line(scene: Scene, effect: Effect) -> Line:
    changes = changes_as_typed(effect.changes)
    if effect.injury:
        return profile_lines.injury(scene.encounter, effect)
    line: Line = (
        [(effect.text, "accent")] if changes or effect.magic else [(f"“{effect.text}”", "")]
    )
    if changes != effect.text and (changes or not effect.magic):
        line.append((f" {changes}", "") if changes else (" a reminder,", "dim"))
    return [*line, (f" {lasting(scene.encounter, effect)}", "dim")]


def _situation(scene: Scene, combatant: Combatant, known_as: str) -> list[Line]:
    """Where the combatant is, whom they fight, their counters, and what the players see."""
    lines: list[Line] = []
    if (place := combatant.place) is not None:
        spots = [name for name, at in scene.encounter.spots.items() if at == place]
        where = f"{number_or_dash(place)} {scene.rules.unit_of_length}{bracketed(', '.join(spots))}"
        lines.append([("Place ", "dim"), (where, "")])
    if combatant.engaged:
        opponents = listed((scene[handle].name for handle in combatant.engaged), most=20)
        lines.append([("Engaged with ", "dim"), (opponents, "")])
    if combatant.counters:
        lines.append(
            [(" · ".join(f"{name.title()} {n}" for name, n in combatant.counters.items()), "")]
        )
    if combatant.secret:
        lines.append([("Secret: not on the players' screen", "dim")])
    if combatant.alias or known_as != combatant.name:
        lines.append([("Players see ", "dim"), (combatant.alias or known_as, "")])
    return lines
