"""The order: one row a combatant."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len

from wfrp_tracker.encounter.order import initiative_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.text import Line, Tone, shown
from wfrp_tracker.rules.registry import rules_of, view_of
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import SIDE_MARKS, bar, cut, fit, spread, width_of
from wfrp_tracker.views.plain_events import effect_label
from wfrp_tracker.views.script_output import wounds_text

_EMPTY: list[Line] = [
    [],
    [("  Nobody is here yet. Type a line such as one of these, and Enter:", "")],
    [],
    [("    add Anka pc {:<23}", "accent"), ("a name alone will do", "dim")],
    [("    add thug x5", "accent"), (" " * 24 + "from the library (F7)", "dim")],
    [("    start", "accent"), (" " * 30 + "when everyone is in", "dim")],
    [],
    [("  Or press F2 for a form, or paste a stat block.", "")],
]
EMPTY_HEIGHT = len(_EMPTY) + 1


class Roster:
    def __init__(self, on_click: Callable[[str], object]) -> None:
        self._on_click = on_click
        self._top = 0
        self._followed: tuple[object, ...] = ()

    def scroll(self, by: int) -> None:
        self._top += by

    def rows(self, state: FightState, width: int, height: int) -> list[Row]:
        scene, encounter = state.scene, state.tracker.encounter
        if not encounter.order:
            example = view_of(scene).example_profile
            return [Row([(text.format(example), tone) for text, tone in line]) for line in _EMPTY]
        visible = [scene[handle] for handle in self._window(state, height - 1)]
        handles = max(len(each.handle) for each in visible) if visible else 2
        longest = max((cell_len(each.name) for each in visible), default=0)
        names = max(8, min(longest + 1, max(14, width - 64), width // 3))
        gauge = 0 if width < 56 else 8 if width < 76 else 10 if width < 100 else 16
        columns = view_of(scene).columns(scene)
        heading = f"   Init {'':{handles}}   {'Name':{names}} {'Wounds':{gauge + 8}} "
        heading += "".join(f"{each.title:{each.width}} " for each in columns) + "Conditions"
        above, below = self._top, len(encounter.order) - self._top - len(visible)
        more = "".join(f"{arrow}{n} " for arrow, n in (("↑", above), ("↓", below)) if n)
        rows = [Row(spread([(heading, "dim")], [(more, "accent")], width))]
        for each in visible:
            gone: Tone | None = "dim" if each.status != "in" else None
            line: Line = [
                ("❯" if each.handle == state.selected else " ", "strong"),
                self._turn_mark(scene, each),
                (f"{shown(initiative_of(scene, each)):>5} ", "dim"),
                (f"{each.handle:>{handles}} ", gone or "strong"),
                (f"{SIDE_MARKS[each.side]} {fit(each.name, names)} ", gone or each.side),
                *_wounds(each, gauge),
            ]
            for column in columns:
                text, tone = column.cell(encounter, each) if not gone else ("", "")
                line.append((f"{text:{column.width}} ", tone))
            line += _conditions(scene, each, width - width_of(line))
            active, selected = each.handle == encounter.active, each.handle == state.selected
            click = partial(self._clicked, each.handle)
            rows.append(Row(line, "active" if active else "selected" if selected else "", click))
        return rows

    def _clicked(self, handle: str, _: int) -> None:
        self._on_click(handle)

    def _window(self, state: FightState, room: int) -> tuple[str, ...]:
        """Follows the turn and the selection as they move; between moves the wheel is free."""
        order, active = state.tracker.encounter.order, state.tracker.encounter.active
        now = (active, room, len(order), state.selected)
        if now != self._followed:
            turn_moved = now[:3] != self._followed[:3]
            for handle in (state.selected, active) if turn_moved else (state.selected,):
                if handle in order:
                    at = order.index(handle)
                    self._top = min(at, max(self._top, at - room + 1 + (room > 4)))
            self._followed = now
        self._top = max(0, min(self._top, len(order) - room))
        window = order[self._top : self._top + room]
        if active and active not in window and room > 2:
            # The active row is pinned at the edge that it went off.
            above = order.index(active) < self._top
            spare = 0 if above else -1
            spare = ~spare if window[spare] == state.selected else spare
            rest = tuple(handle for handle in window if handle != window[spare])
            window = (active, *rest) if above else (*rest, active)
        return window

    @staticmethod
    def _turn_mark(scene: Scene, each: Combatant) -> tuple[str, Tone]:
        encounter = scene.encounter
        if each.handle == encounter.active:
            return "►", "accent"
        if not encounter.under_way or each.status != "in":
            return " ", ""
        if each.acted == encounter.round:
            return "✓" if each.began == encounter.round else "·", "dim"
        return "…" if each.handle in encounter.waiting else " ", "dim"


def _wounds(each: Combatant, gauge: int) -> Line:
    full, left, text = each.profile.max_wounds, each.wounds, wounds_text(each)
    if each.status != "in" or left is None or full is None:
        return [
            (" " * gauge, ""),
            (f"{text:>7}  ", "dim" if each.status != "in" or not each.lost else "warn"),
        ]
    share = left / full if full else 0
    danger = share <= 0.25
    return [*bar(share, gauge), (f"{text:>7}{'!' if danger else ' '} ", "bad" if danger else "")]


def _conditions(scene: Scene, each: Combatant, room: int) -> Line:
    """In full where there is room; shortened only when they must be."""
    if each.status != "in":
        return []
    rules, active = rules_of(scene), scene.encounter.active
    tags = rules.view.tags(scene, each)
    if each.secret:
        tags.append("secret")
    names = rules.condition_labels(each)
    shorts = [
        f"{known.short.title()}{stacks if known.most > 1 else ''}"
        for known, stacks in rules.held_conditions(each)
    ]
    for gap, labels, brief in (("  ", names, False), (" ", names, True), (" ", shorts, True)):
        sign = f"× {scene[active].name}" if active and not brief else "×"
        line: Line = [(sign + gap, "accent")] if active in each.engaged else []
        line += [(label + gap, "warn") for label in labels]
        line += [(tag + gap, "dim") for tag in tags]
        for effect in each.effects:
            label = effect_label(scene.encounter, effect, short=brief)
            line.append((label + gap, "accent" if effect.changes else "dim"))
        if width_of(line) - len(gap) <= room:
            return cut(line, room + 1)
    return cut(line, room)
