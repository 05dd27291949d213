"""The order: a row for each combatant or mob, and one each for the due and the fallen."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len

from wfrp_tracker.encounter.order import initiative_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.text import Line, shown, stem_and_number
from wfrp_tracker.rules.registry import view_of
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight.cells import (
    Widths,
    figures_and_conditions,
    heading,
    mob_cell,
    rules_cells,
    turn_mark,
    widths_for,
    wounds_cell,
)
from wfrp_tracker.ui.fight.folding import Folded, Group, folded, in_view
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import SIDE_MARKS, cut, fit, short_name, spread, width_of

_EMPTY: list[Line] = [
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


def height_of(state: FightState, most: int) -> int:
    return min(most, 1 + (_folded(state, most - 1).height or len(_EMPTY)))


def _folded(state: FightState, room: int) -> Folded:
    return state.once(
        ("folded", room, state.selected),
        lambda: folded(state.tracker.encounter, room, state.selected),
    )


class Roster:
    def __init__(self, on_click: Callable[[str], object]) -> None:
        self._on_click = on_click
        self._top = 0
        self._followed: tuple[object, ...] = ()

    def scroll(self, by: int) -> None:
        self._top += by

    def rows(self, state: FightState, width: int, most: int) -> list[Row]:
        scene, encounter = state.scene, state.tracker.encounter
        if not encounter.order:
            example = view_of(scene).example_profile
            return [Row([(text.format(example), tone) for text, tone in line]) for line in _EMPTY]
        groups, fallen, due = _folded(state, most - 1)
        marked = state.selected or (state.target.handle if state.target else "")
        room = most - 1 - bool(fallen) - bool(due)
        self._follow(groups, (encounter.active, marked), room)
        key = "order", width, most, state.selected, self._top

        def rows() -> list[Row]:
            widths, visible = (
                widths_for(state, width),
                in_view(encounter, groups, room, marked, self._top),
            )
            hidden = sum(map(len, groups)) - sum(map(len, visible))
            more: Line = [(f"↕ {hidden} more ", "accent")] if hidden else []
            found = [Row(spread([(heading(scene, widths), "dim")], more, width))]
            found += [self._row(state, group, marked, widths, width) for group in visible]
            aside = (("Due:", due), ("Down:", fallen))
            return found + [self._aside(state, *each, widths, width) for each in aside if each[1]]

        return state.once(key, rows)

    def _follow(self, groups: list[Group], now: tuple[str | None, str], room: int) -> None:
        """The turn and the selection, as they move; between moves the wheel is free."""
        if now != self._followed and len(groups) > room:
            moved = now[0] if now[:1] != self._followed[:1] else now[1]
            places = (
                at for at, group in enumerate(groups) if any(c.handle == moved for c in group)
            )
            self._top = next(places, self._top + 1) - 1
        self._followed, self._top = now, max(0, min(self._top, len(groups) - 1))

    def _row(self, state: FightState, group: Group, marked: str, widths: Widths, width: int) -> Row:
        scene, encounter = state.scene, state.tracker.encounter
        each = next((one for one in group if one.handle == marked), group[0])
        is_marked, gone = each.handle == marked, each.status != "in"
        name = f"{stem_and_number(each.name)[0]} ×{len(group)}" if group[1:] else each.name
        line: Line = [
            (("❯" if state.selected else "›") if is_marked else " ", "strong"),
            turn_mark(scene, min(group, key=lambda one: one.acted)),
            (f"{shown(initiative_of(scene, group[0])):>4} ", "dim"),
            (
                f"{each.handle if is_marked or not group[1:] else '':>{widths.handle}} ",
                "dim" if gone else "strong",
            ),
            (
                f"{SIDE_MARKS[each.side]} {fit(short_name(name, widths.name), widths.name)} ",
                "dim" if gone else each.side,
            ),
        ]
        start = width_of(line)
        if group[1:]:
            line += mob_cell(scene, group, each if is_marked else None, width - start)
        else:
            line += wounds_cell(each, widths)
            is_dead = each.status == "dead"
            line += [] if is_dead else rules_cells(scene, each)
            room, with_active = width - width_of(line), encounter.active in each.engaged
            basis = (
                each,
                scene.everyone.get(each.mount),
                room,
                widths,
                with_active,
                encounter.round,
                encounter.phase,
            )
            rest = partial(figures_and_conditions, scene, each, widths, room)
            line += [] if is_dead else state.kept(("row", each.handle), basis, rest)
        places = [(start + at + 1, one.handle) for at, one in enumerate(group)]

        def clicked(x: int) -> None:
            self._on_click(next((h for end, h in places if start <= x < end), each.handle))

        active = each.handle == encounter.active
        return Row(line, "active" if active else "selected" if is_marked else "", clicked)

    def _aside(
        self, state: FightState, title: str, fallen: list[Combatant], widths: Widths, width: int
    ) -> Row:
        selected = [each for each in fallen if each.handle == state.selected]
        line: Line = [
            ("❯" if selected else " ", "strong"),
            (f"{title:>{widths.handle + 8}} ", "dim"),
        ]
        if sum(cell_len(each.name) + 2 for each in fallen) > width - width_of(line):
            fallen = selected + [each for each in fallen if each not in selected]
        ends = []
        for each in fallen[: width // 3]:
            why = f" (round {each.arrives})" if each.arrives else " (left)"
            name = each.name + (why if each.status == "out" else "")
            line += [
                (name, "cursor" if each in selected else "dim"),
                ("" if each is fallen[-1] else ", ", "dim"),
            ]
            ends.append((width_of(line), each.handle))
        return Row(cut(line, width), "", partial(self._click_one_of, ends))

    def _click_one_of(self, ends: Sequence[tuple[int, str]], x: int) -> None:
        self._on_click(next((handle for end, handle in ends if x < end), ends[-1][1]))
