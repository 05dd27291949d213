"""The cells of the order: their widths, and what each shows of a combatant."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.cells import cell_len

from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.combat.places import gap
from wfrp_tracker.engine.combat.table_rolls import where_to_look_up
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.registry import game_of, view_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.text import Line, Span, Tone, number_or_dash
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.text_layout import cut, gauge_line, width_of
from wfrp_tracker.views.phrases import effect_label, wounds_left, wounds_text

Group = tuple[Combatant, ...]
"""Those who share a row of the order: one combatant, or a mob."""

_FIGURES_HEADING = "Hit Def Soak "
_LEAST_FOR_CONDITIONS = 17
_LEAST_FOR_NAMES = 12
_NARROW_GAUGE = 6
_NARROWEST_GAUGE_BESIDE_DISTANCES = 4


class ColumnWidths(NamedTuple):
    """How wide each column of the order is, in cells."""

    handle: int
    name: int
    # It is 0 in a fight with no places.
    distance: int
    gauge: int
    wounds: int
    # Whether there is room for Hit, Def and Soak.
    figures: bool


def column_widths(state: FightState, width: int) -> ColumnWidths:
    """Widths that suit everyone, in view or not, so that the columns hold still on scrolling."""
    everyone = state.tracker.encounter.combatants.values()
    handle = max(2, *(len(combatant.handle) for combatant in everyone))
    longest_name = max(cell_len(combatant.name) for combatant in everyone)
    name = max(8, min(longest_name + 1, max(_LEAST_FOR_NAMES, width - 62), 28))
    full_wounds = [combatant.profile.max_wounds for combatant in everyone]
    digits = len(str(max(full or 0 for full in full_wounds)))
    wounds = max(7 if None in full_wounds else 5, 2 * digits + 1)
    game_columns = sum(column.width + 1 for column in view_of(state.scene).columns(state.scene))
    distance = _distance_width(everyone)
    marks_and_gaps = 14 + (distance and distance + 1)
    spare = width - marks_and_gaps - handle - name - wounds - game_columns - _LEAST_FOR_CONDITIONS

    # One long name is cut short, if that makes room for everyone's figures.
    least_gauge = _NARROWEST_GAUGE_BESIDE_DISTANCES if distance else _NARROW_GAUGE
    short_by = len(_FIGURES_HEADING) + least_gauge - spare
    has_figures = short_by <= max(0, name - _LEAST_FOR_NAMES)
    if has_figures and short_by > 0:
        name, spare = name - short_by, spare + short_by
    if has_figures:
        spare -= len(_FIGURES_HEADING)
    gauge = 0 if width < 56 else max(least_gauge, min(_NARROW_GAUGE, spare), min(12, spare // 3))
    return ColumnWidths(handle, name, distance, gauge, wounds, has_figures)


def _distance_width(everyone: Iterable[Combatant]) -> int:
    """The cells that any place needs, or any distance between two."""
    places = [combatant.place for combatant in everyone if combatant.place is not None]
    if not places:
        return 0
    low, high = min(places), max(places)
    return max(2, *(len(number_or_dash(number)) for number in (low, high, high - low)))


def column_headings(scene: Scene, widths: ColumnWidths) -> str:
    columns = "".join(f"{column.title:{column.width}} " for column in view_of(scene).columns(scene))
    who = f"  Init {'':{widths.handle}}   {'Name':{widths.name}} "
    if widths.distance:
        title = scene.rules.unit_of_length if scene.encounter.active else "At"
        who += f"{title:>{widths.distance}} "
    figures = _FIGURES_HEADING + " " if widths.figures else ""
    return f"{who}{'Wounds':{widths.gauge + widths.wounds + 3}}{columns}{figures}Conditions"


def turn_mark(scene: Scene, combatant: Combatant) -> Span:
    """► has the turn, ✓ has had it, · was passed over, and … is waiting to go last."""
    encounter = scene.encounter
    if combatant.handle == encounter.active:
        return "►", "accent"
    if not encounter.under_way or combatant.status != "in":
        return " ", ""
    if combatant.acted == encounter.round:
        return "✓" if combatant.began == encounter.round else "·", "dim"
    return "…" if combatant.handle in encounter.waiting else " ", "dim"


def distance_cell(state: FightState, group: Group, widths: ColumnWidths) -> Line:
    """How far the nearest of the group is from whoever is up. While nobody is, it is the place."""
    if not widths.distance:
        return []
    active = state.active
    present = [member for member in group if member.status == "in" and member is not active]
    numbers = [gap(active, member) if active else member.place for member in present]
    nearest = min((number for number in numbers if number is not None), default=None)
    text = number_or_dash(nearest) if present else ""
    return [(f"{text:>{widths.distance}} ", "" if nearest else "dim")]


def _share_of_wounds_left(combatant: Combatant) -> float | None:
    full = combatant.profile.max_wounds
    if full is None:
        return None
    return (combatant.wounds or 0) / full if full else 0


def wounds_cell(combatant: Combatant, widths: ColumnWidths) -> Line:
    # A PC who has left the fight still has Wounds to be seen to.
    share, is_dead = _share_of_wounds_left(combatant), combatant.status == "dead"
    text = f" {wounds_text(combatant) if is_dead else wounds_left(combatant):>{widths.wounds}}"
    if is_dead or share is None:
        tone: Tone = "dim" if is_dead or not combatant.lost else "warn"
        return [(" " * widths.gauge, ""), (f"{text}  ", tone)]
    danger = share <= 0.25
    return [
        *gauge_line(share, widths.gauge),
        (f"{text}{'!' if danger else ' '} ", "bad" if danger else ""),
    ]


def game_cells(scene: Scene, combatant: Combatant) -> Line:
    """The cells of the game's own columns, such as Advantage."""
    line: Line = []
    for column in view_of(scene).columns(scene):
        text, tone = column.cell(scene.encounter, combatant)
        line.append((f"{text:{column.width}} ", tone))
    return line


def figures_and_conditions(
    scene: Scene, combatant: Combatant, widths: ColumnWidths, room: int
) -> Line:
    """The end of a row. Its figures give way if the Conditions would not fit beside them."""
    spelt_out = _width_of_conditions(scene, combatant)
    has_figures = widths.figures and spelt_out <= room - len(_FIGURES_HEADING) - 1
    figures = _hit_defence_and_soak(scene, combatant.handle) if has_figures else ""
    return [(figures, "dim"), *_conditions_cell(scene, combatant, room - len(figures))]


def _width_of_conditions(scene: Scene, combatant: Combatant) -> int:
    return len(" ".join(scene.rules.condition_labels(combatant)))


def _hit_defence_and_soak(scene: Scene, handle: str) -> str:
    (hit, defence), stats = view_of(scene).figures(scene, handle), stats_of(scene, handle)
    toughness = stats.bonus("t")
    soak = None if toughness is None else toughness + stats.armour("body")
    return f"{number_or_dash(hit):>3} {number_or_dash(defence):>3} {number_or_dash(soak):>3}   "


def mob_cell(scene: Scene, mob: Group, marked: Combatant | None, room: int) -> Line:
    """A pip for each member; then the marked member's state, or else the mob's Conditions."""
    line: Line = []
    most_pips = room // 2
    for member in mob[:most_pips]:
        pip, tone = _pip(member)
        line.append((pip, "cursor" if member is marked else tone))
    line.append(("… " if len(mob) > most_pips else "  ", "dim"))
    if marked:
        line += [(marked.name, marked.side), (f" {wounds_text(marked)}  ", "")]
        return line + _conditions_cell(scene, marked, room - width_of(line))
    held = Counter(rule for member in mob for rule, _ in scene.rules.held_conditions(member))
    return cut(line + [(f"{n} {rule.name}  ", rule.colour) for rule, n in held.items()], room)


def _pip(member: Combatant) -> Span:
    share = _share_of_wounds_left(member)
    if share is None:
        share = 0.5 if member.lost else 1
    if share >= 1:
        return "●", "good"
    return ("◐", "warn") if share > 0.25 else ("○", "bad")


def _conditions_cell(scene: Scene, combatant: Combatant, room: int) -> Line:
    """The combatant's Conditions, effects and the like, shortened only as far as they must be."""
    spelt_out = _width_of_conditions(scene, combatant)
    # Conditions are abbreviated only for their own sake, and never to make room for the rest.
    for brevity in range(4 if spelt_out > room else 3):
        gap = " " if brevity else "  "
        line: Line = [(text + gap, tone) for text, tone in _labels(scene, combatant, brevity)]
        if width_of(line) - len(gap) <= room:
            return cut(line, room + 1)
    return cut(line, room)


def _labels(scene: Scene, combatant: Combatant, brevity: int) -> Iterator[Span]:
    """A label for each thing to note, the gravest first, since the last may be cut off.

    `brevity` runs from 0, for labels in full, to 3, for the shortest.
    """
    rules, encounter = scene.rules, scene.encounter
    tags = game_of(rules).view.tags(scene, combatant) + (["secret"] if combatant.secret else [])
    if combatant.status == "out":
        yield "out", "warn"
    yield from ((tag, "bad") for tag in tags if tag.isupper())
    held = zip(rules.condition_labels(combatant), rules.held_conditions(combatant), strict=True)
    for label, (rule, stacks) in held:
        short = f"{rule.short.title()}{stacks if rule.most > 1 else ''}"
        yield short if brevity == 3 else label, rule.colour
    for roll in combatant.still_to_look_up[-1:]:
        yield "look up" if brevity > 1 else f"{where_to_look_up(roll)}?", "chosen"
    for effect in sorted(combatant.effects, key=lambda effect: not effect.injury):
        tone: Tone = "accent" if effect.changes or effect.magic else "dim"
        yield effect_label(encounter, effect, short=brevity > 0), "bad" if effect.injury else tone
    yield from ((tag, "dim") for tag in tags if not tag.isupper())
    if mount := scene.everyone.get(combatant.mount):
        riding = mount.handle if brevity else f"{mount.name} ({mount.handle})"
        yield "mounted" if brevity > 2 else f"on {riding} {wounds_text(mount)}", mount.side
    if combatant.engaged:
        whom = ("," if brevity else ", ").join(combatant.engaged)
        whom = str(len(combatant.engaged)) if brevity > 1 and len(combatant.engaged) > 1 else whom
        yield f"with {whom}", "accent" if encounter.active in combatant.engaged else "dim"
