"""The order: a row for each combatant or mob, and one each for the due and the fallen."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from wfrp_tracker.encounter.order import initiative_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.text import Line, Span, Tone, shown, stem_and_number
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.registry import rules_of, view_of
from wfrp_tracker.rules.rows import title_of
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight.folding import Folded, Group, folded, in_view
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import SIDE_MARKS, bar, cut, fit, short_name, spread, width_of
from wfrp_tracker.views.plain_events import effect_label
from wfrp_tracker.views.script_output import wounds_text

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
_FIGURES, _LEAST_FOR_CONDITIONS = "Hit Def Soak ", 17


class _Widths(NamedTuple):
    """From everyone, and not from the rows in view, so that the columns hold still."""

    handle: int
    name: int
    gauge: int
    wounds: int
    figures: bool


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
                _widths(state, width),
                in_view(encounter, groups, room, marked, self._top),
            )
            hidden = sum(map(len, groups)) - sum(map(len, visible))
            more: Line = [(f"↕ {hidden} more ", "accent")] if hidden else []
            found = [Row(spread([(_heading(scene, widths), "dim")], more, width))]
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

    def _row(
        self, state: FightState, group: Group, marked: str, widths: _Widths, width: int
    ) -> Row:
        scene, encounter = state.scene, state.tracker.encounter
        each = next((one for one in group if one.handle == marked), group[0])
        is_marked, gone = each.handle == marked, each.status != "in"
        name = f"{stem_and_number(each.name)[0]} ×{len(group)}" if group[1:] else each.name
        line: Line = [
            (("❯" if state.selected else "›") if is_marked else " ", "strong"),
            _turn_mark(scene, min(group, key=lambda one: one.acted)),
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
            line += _mob(scene, group, each if is_marked else None, width - start)
        else:
            line += _wounds(each, widths)
            line += [] if gone else _columns(scene, each)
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
            rest = partial(_figures_and_conditions, scene, each, widths, room)
            line += [] if gone else state.kept(("row", each.handle), basis, rest)
        places = [(start + at + 1, one.handle) for at, one in enumerate(group)]

        def clicked(x: int) -> None:
            self._on_click(next((h for end, h in places if start <= x < end), each.handle))

        active = each.handle == encounter.active
        return Row(line, "active" if active else "selected" if is_marked else "", clicked)

    def _aside(
        self, state: FightState, title: str, fallen: list[Combatant], widths: _Widths, width: int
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


def _widths(state: FightState, width: int) -> _Widths:
    everyone = state.tracker.encounter.combatants.values()
    handle = max(2, *(len(each.handle) for each in everyone))
    name = max(8, min(max(cell_len(each.name) for each in everyone) + 1, max(12, width - 62), 28))
    fullest = max(each.profile.max_wounds or 0 for each in everyone)
    unknown = any(each.profile.max_wounds is None for each in everyone)
    wounds = max(7 if unknown else 5, 2 * len(str(fullest)) + 1)
    columns = sum(each.width + 1 for each in view_of(state.scene).columns(state.scene))
    spare = width - 11 - handle - name - wounds - 3 - columns - _LEAST_FOR_CONDITIONS
    figures = spare >= len(_FIGURES) + 6
    spare -= len(_FIGURES) if figures else 0
    return _Widths(handle, name, 0 if width < 56 else max(6, min(16, spare // 2)), wounds, figures)


def _heading(scene: Scene, widths: _Widths) -> str:
    columns = "".join(f"{each.title:{each.width}} " for each in view_of(scene).columns(scene))
    who = f"  Init {'':{widths.handle}}   {'Name':{widths.name}} "
    figures = _FIGURES + " " if widths.figures else ""
    return f"{who}{'Wounds':{widths.gauge + widths.wounds + 3}}{columns}{figures}Conditions"


def _turn_mark(scene: Scene, each: Combatant) -> Span:
    encounter = scene.encounter
    if each.handle == encounter.active:
        return "►", "accent"
    if not encounter.under_way or each.status != "in":
        return " ", ""
    if each.acted == encounter.round:
        return "✓" if each.began == encounter.round else "·", "dim"
    return "…" if each.handle in encounter.waiting else " ", "dim"


def _share(each: Combatant) -> float | None:
    full = each.profile.max_wounds
    return None if full is None else (each.wounds or 0) / full if full else 0


def _wounds(each: Combatant, widths: _Widths) -> Line:
    share, text = _share(each), f" {wounds_text(each):>{widths.wounds}}"
    if each.status != "in" or share is None:
        tone: Tone = "dim" if each.status != "in" or not each.lost else "warn"
        return [(" " * widths.gauge, ""), (f"{text}  ", tone)]
    danger = share <= 0.25
    return [
        *bar(share, widths.gauge),
        (f"{text}{'!' if danger else ' '} ", "bad" if danger else ""),
    ]


def _columns(scene: Scene, each: Combatant) -> Line:
    line: Line = []
    for column in view_of(scene).columns(scene):
        text, tone = column.cell(scene.encounter, each)
        line.append((f"{text:{column.width}} ", tone))
    return line


def _figures_and_conditions(scene: Scene, each: Combatant, widths: _Widths, room: int) -> Line:
    figures = _figures(scene, each.handle) if widths.figures else ""
    return [(figures, "dim"), *_conditions(scene, each, room - len(figures))]


def _figures(scene: Scene, handle: str) -> str:
    (hit, defence), numbers = view_of(scene).figures(scene, handle), numbers_of(scene, handle)
    toughness = numbers.bonus("t")
    soak = None if toughness is None else toughness + numbers.armour("body")
    return f"{shown(hit):>3} {shown(defence):>3} {shown(soak):>3}   "


def _mob(scene: Scene, mob: Group, marked: Combatant | None, room: int) -> Line:
    """A pip each, and then whoever is marked, or what ails them all."""
    line: Line = []
    for each in mob[: room // 2]:
        share = _share(each)
        share = (0.5 if each.lost else 1) if share is None else share
        pip: Span = ("●", "good") if share >= 1 else ("◐", "warn") if share > 0.25 else ("○", "bad")
        line.append((pip[0], "cursor") if each is marked else pip)
    line.append(("… " if len(mob) > room // 2 else "  ", "dim"))
    if marked:
        line += [(marked.name, marked.side), (f" {wounds_text(marked)}  ", "")]
        return line + _conditions(scene, marked, room - width_of(line))
    held = Counter(known for each in mob for known, _ in scene.rules.held_conditions(each))
    return cut(line + [(f"{n} {known.name}  ", known.colour) for known, n in held.items()], room)


def _conditions(scene: Scene, each: Combatant, room: int) -> Line:
    """In full where there is room; shortened only when they must be."""
    rules, encounter = rules_of(scene), scene.encounter
    tags = rules.view.tags(scene, each) + (["secret"] if each.secret else [])
    held = list(zip(rules.condition_labels(each), rules.held_conditions(each), strict=True))
    with_active = encounter.active in each.engaged
    for brevity in range(4):
        gap, line = "  " if brevity == 0 else " ", Line()
        for label, (known, stacks) in held:
            short = f"{known.short.title()}{stacks if known.most > 1 else ''}"
            line.append(((short if brevity == 3 else label) + gap, known.colour))
        if mount := scene.everyone.get(each.mount):
            riding = mount.handle if brevity else f"{mount.name} ({mount.handle})"
            line.append((f"on {riding} {wounds_text(mount)}{gap}", mount.side))
        for roll in each.still_to_look_up[-1:]:
            line += [
                (f"{roll.roll:02}?" if brevity > 1 else f"{title_of(roll)}?", "chosen"),
                (gap, ""),
            ]
        line += [(tag + gap, "dim") for tag in tags]
        for effect in each.effects:
            label = effect_label(encounter, effect, short=brevity > 0)
            line.append(
                (
                    label + gap,
                    "bad"
                    if effect.injury
                    else "accent"
                    if effect.changes or effect.magic
                    else "dim",
                )
            )
        if each.engaged and brevity < 2:
            whom = f"with {(',' if brevity else ', ').join(each.engaged)}"
            line.append((whom + gap, "accent" if with_active else "dim"))
        elif each.engaged:
            whom = str(len(each.engaged)) if len(each.engaged) > 1 else next(iter(each.engaged))
            line.append((f"with {whom}{gap}", "accent" if with_active else "dim"))
        if width_of(line) - len(gap) <= room:
            return cut(line, room + 1)
    return cut(line, room)
