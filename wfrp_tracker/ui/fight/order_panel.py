"""The order panel: a row for each combatant, in the order of their turns.

The fallen share one row, and so do those who are due later. Where rows run short, copies fold into
one row too, as a mob.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from wfrp_tracker.engine.encounter.order import initiative_of
from wfrp_tracker.games.registry import view_of
from wfrp_tracker.model.encounter import Combatant, Encounter, kind_of
from wfrp_tracker.model.text import Line, number_or_dash
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight.choices import marked_handle
from wfrp_tracker.ui.fight.order_cells import (
    ColumnWidths,
    Group,
    column_headings,
    column_widths,
    distance_cell,
    figures_and_conditions,
    game_cells,
    mob_cell,
    turn_mark,
    wounds_cell,
)
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.text_layout import cut, fit, short_name, spread, width_of
from wfrp_tracker.views.phrases import SIDE_MARKS

_WHEN_EMPTY: list[Line] = [
    [],
    [
        ("  Nobody is here yet. Choose on the bar below, with ", ""),
        ("→", "accent"),
        (" and ", ""),
        ("Enter", "accent"),
        (".", ""),
    ],
    [],
    [("  Or paste a stat block, or type a line such as these:", "")],
    [],
    [("    add Anka pc {:<23}", "accent"), ("a name alone will do", "dim")],
    [("    add thug x5", "accent"), (" " * 24 + "from the library", "dim")],
    [("    start", "accent"), (" " * 30 + "when everyone is in", "dim")],
]


class _FoldedOrder(NamedTuple):
    """Who is in which row of the order."""

    # A row each.
    groups: list[Group]
    # The NPCs who are dead or gone. They share one row.
    fallen: list[Combatant]
    # The reinforcements who have yet to arrive. They share one row.
    due: list[Combatant]

    @property
    def height(self) -> int:
        return len(self.groups) + bool(self.fallen) + bool(self.due)


def _fold_order(encounter: Encounter, room: int, selected: str) -> _FoldedOrder:
    """Share out the rows, folding copies into mobs only as far as `room` demands.

    A PC is never folded, not even a dead one. A mount is in its rider's row, unless it is the one
    `selected`.
    """
    due = [combatant for combatant in encounter.combatants.values() if combatant.arrives]
    fallen, standing = [], []
    for combatant in encounter.in_order:
        if combatant.arrives:
            continue
        if combatant.status != "in" and combatant.side != "pc":
            fallen.append(combatant)
        elif not combatant.rider:
            standing.append(combatant)
    if (mount := encounter.combatants.get(selected)) and mount.rider:
        standing.insert(standing.index(encounter.combatants[mount.rider]) + 1, mount)

    # At first the active combatant's opponents keep their own rows, and then only the active one.
    active = encounter.combatants.get(encounter.active or "")
    tries = [{active.handle, *active.engaged}, {active.handle}] if active else [set()]
    order = _FoldedOrder([(combatant,) for combatant in standing], fallen, due)
    for apart in tries:
        if order.height > room:
            order = _FoldedOrder(_grouped_into_mobs(standing, apart), fallen, due)
    return order


def _grouped_into_mobs(standing: list[Combatant], apart: Collection[str]) -> list[Group]:
    groups: dict[object, list[Combatant]] = {}
    for combatant in standing:
        alone = (
            combatant.side == "pc"
            or combatant.rider
            or combatant.mount
            or combatant.handle in apart
        )
        kind = combatant.handle if alone else (kind_of(combatant), combatant.side)
        groups.setdefault(kind, []).append(combatant)
    return [tuple(group) for group in groups.values()]


def _groups_in_view(
    encounter: Encounter, groups: list[Group], room: int, marked: str, top: int
) -> list[Group]:
    """The groups that get the `room` rows.

    Whoever is active or marked comes first, then the PCs, then the active one's opponents. The
    rest fill up from the index `top`.
    """
    if len(groups) <= room:
        return groups
    active = encounter.combatants.get(encounter.active or "")

    def priority(at: int) -> tuple[int, int]:
        handles = {combatant.handle for combatant in groups[at]}
        reasons = (
            encounter.active in handles,
            marked in handles,
            groups[at][0].side == "pc",
            bool(active and handles & active.engaged.keys()),
            True,
        )
        return reasons.index(True), (at - top) % len(groups)

    shown_indexes = sorted(range(len(groups)), key=priority)[: max(0, room)]
    return [groups[at] for at in sorted(shown_indexes)]


def order_height_for(state: FightState, most: int) -> int:
    """The rows that the order needs, with its headings, up to `most`."""
    return min(most, 1 + (_cached_order(state, most - 1).height or len(_WHEN_EMPTY)))


def _cached_order(state: FightState, room: int) -> _FoldedOrder:
    return state.cached(
        ("folded", room, state.selected),
        lambda: _fold_order(state.tracker.encounter, room, state.selected),
    )


def _name_cells(
    state: FightState, group: Group, combatant: Combatant, is_marked: bool, widths: ColumnWidths
) -> Line:
    """A row's marks, initiative, handle and name. In a mob, `combatant` stands for them all."""
    is_a_mob, gone = len(group) > 1, combatant.status != "in"
    name = f"{kind_of(combatant)} ×{len(group)}" if is_a_mob else combatant.name
    name = fit(short_name(name, widths.name), widths.name)
    handle = combatant.handle if is_marked or not is_a_mob else ""
    return [
        (state.mark if is_marked else " ", "strong"),
        turn_mark(state.scene, min(group, key=lambda member: member.acted)),
        (f"{number_or_dash(initiative_of(state.scene, group[0])):>4} ", "dim"),
        (f"{handle:>{widths.handle}} ", "dim" if gone else "strong"),
        (f"{SIDE_MARKS[combatant.side]} {name} ", "dim" if gone else combatant.side),
    ]


def _state_cells(state: FightState, combatant: Combatant, widths: ColumnWidths, room: int) -> Line:
    """The rest of one combatant's row: Wounds, the game's columns, figures and Conditions."""
    scene, encounter = state.scene, state.tracker.encounter
    line = wounds_cell(combatant, widths)
    if combatant.status == "dead":
        return line
    line += game_cells(scene, combatant)
    room -= width_of(line)
    # The figures are slow to work out, so they are cached on all that they are drawn from.
    mount, is_engaged_with_active = (
        scene.everyone.get(combatant.mount),
        encounter.active in combatant.engaged,
    )
    basis = combatant, mount, room, widths, is_engaged_with_active, encounter.round, encounter.phase
    draw = partial(figures_and_conditions, scene, combatant, widths, room)
    return line + state.cached_while(("row", combatant.handle), basis, draw)


class OrderPanel:
    """Draws the order, and remembers how far it is scrolled."""

    def __init__(self, on_click: Callable[[str], object]) -> None:
        self._on_click = on_click
        # The index of the first row in view.
        self._top = 0
        # The active and the marked handle, when they were last scrolled to.
        self._followed: tuple[object, ...] = ()

    def scroll(self, by: int) -> None:
        self._top += by

    def rows(self, state: FightState, width: int, most: int) -> list[Row]:
        """The headings and the rows in view, `most` in all."""
        scene, encounter = state.scene, state.tracker.encounter
        if not encounter.order:
            example = view_of(scene).example_profile
            return [
                Row([(text.format(example), tone) for text, tone in line]) for line in _WHEN_EMPTY
            ]
        groups, fallen, due = _cached_order(state, most - 1)
        marked = marked_handle(state)
        room = most - 1 - bool(fallen) - bool(due)
        self._scroll_to_changes(groups, (encounter.active, marked), room)

        def draw() -> list[Row]:
            widths = column_widths(state, width)
            visible = _groups_in_view(encounter, groups, room, marked, self._top)
            hidden = sum(map(len, groups)) - sum(map(len, visible))
            more: Line = [(f"↕ {hidden} more ", "accent")] if hidden else []
            rows = [Row(spread([(column_headings(scene, widths), "dim")], more, width))]
            rows += [self._row(state, group, marked, widths, width) for group in visible]
            for title, combatants in (("Due:", due), ("Down:", fallen)):
                if combatants:
                    rows.append(self._row_of_names(state, title, combatants, widths, width))
            return rows

        return state.cached(("order", width, most, state.selected, self._top), draw)

    def _scroll_to_changes(
        self, groups: list[Group], now: tuple[str | None, str], room: int
    ) -> None:
        """Scroll to the turn or the mark, if either has moved. Between moves the wheel is free."""
        if now != self._followed and len(groups) > room:
            active, marked = now
            moved = marked if self._followed[:1] == (active,) else active
            for at, group in enumerate(groups):
                if any(combatant.handle == moved for combatant in group):
                    self._top = at - 1
        self._followed, self._top = now, max(0, min(self._top, len(groups) - 1))

    def _row(
        self, state: FightState, group: Group, marked: str, widths: ColumnWidths, width: int
    ) -> Row:
        combatant = next((member for member in group if member.handle == marked), group[0])
        is_marked = combatant.handle == marked
        line = _name_cells(state, group, combatant, is_marked, widths)
        line += distance_cell(state, (combatant,) if is_marked else group, widths)
        start = width_of(line)
        if len(group) > 1:
            line += mob_cell(state.scene, group, combatant if is_marked else None, width - start)
        else:
            line += _state_cells(state, combatant, widths, width - start)

        def clicked(column: int) -> None:
            is_on_a_pip = 0 <= column - start < len(group)
            self._on_click((group[column - start] if is_on_a_pip else combatant).handle)

        if combatant.handle == state.tracker.encounter.active:
            return Row(line, "active", clicked)
        return Row(line, "selected" if is_marked else "", clicked)

    def _row_of_names(
        self,
        state: FightState,
        title: str,
        combatants: list[Combatant],
        widths: ColumnWidths,
        width: int,
    ) -> Row:
        """One row that only names its combatants: the fallen, or those who are due."""
        selected = [combatant for combatant in combatants if combatant.handle == state.selected]
        line: Line = [
            ("❯" if selected else " ", "strong"),
            (f"{title:>{widths.handle + 8}} ", "dim"),
        ]
        if sum(cell_len(combatant.name) + 2 for combatant in combatants) > width - width_of(line):
            combatants = selected + [
                combatant for combatant in combatants if combatant not in selected
            ]
        ends = []
        for combatant in combatants[: width // 3]:
            why = f" (round {combatant.arrives})" if combatant.arrives else " (left)"
            name = combatant.name + (why if combatant.status == "out" else "")
            line += [
                (name, "cursor" if combatant in selected else "dim"),
                ("" if combatant is combatants[-1] else ", ", "dim"),
            ]
            ends.append((width_of(line), combatant.handle))
        return Row(cut(line, width), "", partial(self._click_one_of, ends))

    def _click_one_of(self, ends: Sequence[tuple[int, str]], x: int) -> None:
        self._on_click(next((handle for end, handle in ends if x < end), ends[-1][1]))
