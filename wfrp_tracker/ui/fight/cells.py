"""The cells of the order: their widths, and what each shows of a combatant."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rich.cells import cell_len

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.text import Line, Span, Tone, shown
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.registry import rules_of, view_of
from wfrp_tracker.rules.rows import title_of
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.ui.fight.folding import Group
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import bar, cut, width_of
from wfrp_tracker.views.phrases import effect_label, wounds_left, wounds_text

_FIGURES, _LEAST_FOR_CONDITIONS, _LEAST_FOR_NAMES = "Hit Def Soak ", 17, 12


class Widths(NamedTuple):
    """From everyone, and not from the rows in view, so that the columns hold still."""

    handle: int
    name: int
    gauge: int
    wounds: int
    figures: bool


def widths_for(state: FightState, width: int) -> Widths:
    everyone = state.tracker.encounter.combatants.values()
    handle = max(2, *(len(each.handle) for each in everyone))
    name = max(8, min(max(cell_len(each.name) for each in everyone) + 1, max(12, width - 62), 28))
    fullest = max(each.profile.max_wounds or 0 for each in everyone)
    unknown = any(each.profile.max_wounds is None for each in everyone)
    wounds = max(7 if unknown else 5, 2 * len(str(fullest)) + 1)
    columns = sum(each.width + 1 for each in view_of(state.scene).columns(state.scene))
    spare = width - 11 - handle - name - wounds - 3 - columns - _LEAST_FOR_CONDITIONS
    # One long name gives way to everyone's figures.
    if 0 < (short_by := len(_FIGURES) + 6 - spare) <= name - _LEAST_FOR_NAMES:
        name, spare = name - short_by, spare + short_by
    figures = spare >= len(_FIGURES) + 6
    spare -= len(_FIGURES) if figures else 0
    return Widths(handle, name, 0 if width < 56 else max(6, min(12, spare // 3)), wounds, figures)


def heading(scene: Scene, widths: Widths) -> str:
    columns = "".join(f"{each.title:{each.width}} " for each in view_of(scene).columns(scene))
    who = f"  Init {'':{widths.handle}}   {'Name':{widths.name}} "
    figures = _FIGURES + " " if widths.figures else ""
    return f"{who}{'Wounds':{widths.gauge + widths.wounds + 3}}{columns}{figures}Conditions"


def turn_mark(scene: Scene, each: Combatant) -> Span:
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


def wounds_cell(each: Combatant, widths: Widths) -> Line:
    # A PC who has left the fight still has Wounds to be seen to.
    share, is_dead = _share(each), each.status == "dead"
    text = f" {wounds_text(each) if is_dead else wounds_left(each):>{widths.wounds}}"
    if is_dead or share is None:
        tone: Tone = "dim" if is_dead or not each.lost else "warn"
        return [(" " * widths.gauge, ""), (f"{text}  ", tone)]
    danger = share <= 0.25
    return [
        *bar(share, widths.gauge),
        (f"{text}{'!' if danger else ' '} ", "bad" if danger else ""),
    ]


def rules_cells(scene: Scene, each: Combatant) -> Line:
    line: Line = []
    for column in view_of(scene).columns(scene):
        text, tone = column.cell(scene.encounter, each)
        line.append((f"{text:{column.width}} ", tone))
    return line


def figures_and_conditions(scene: Scene, each: Combatant, widths: Widths, room: int) -> Line:
    figures = _figures(scene, each.handle) if widths.figures else ""
    return [(figures, "dim"), *_conditions(scene, each, room - len(figures))]


def _figures(scene: Scene, handle: str) -> str:
    (hit, defence), numbers = view_of(scene).figures(scene, handle), numbers_of(scene, handle)
    toughness = numbers.bonus("t")
    soak = None if toughness is None else toughness + numbers.armour("body")
    return f"{shown(hit):>3} {shown(defence):>3} {shown(soak):>3}   "


def mob_cell(scene: Scene, mob: Group, marked: Combatant | None, room: int) -> Line:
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
    for brevity in range(4):
        gap = " " if brevity else "  "
        line: Line = [(text + gap, tone) for text, tone in _labels(scene, each, brevity)]
        if width_of(line) - len(gap) <= room:
            return cut(line, room + 1)
    return cut(line, room)


def _labels(scene: Scene, each: Combatant, brevity: int) -> Iterator[Span]:
    """The gravest first, since the last may be cut off."""
    rules, encounter = rules_of(scene), scene.encounter
    tags = rules.view.tags(scene, each) + (["secret"] if each.secret else [])
    if each.status == "out":
        yield "out", "warn"
    yield from ((tag, "bad") for tag in tags if tag.isupper())
    held = zip(rules.condition_labels(each), rules.held_conditions(each), strict=True)
    for label, (known, stacks) in held:
        short = f"{known.short.title()}{stacks if known.most > 1 else ''}"
        yield short if brevity == 3 else label, known.colour
    for roll in each.still_to_look_up[-1:]:
        yield "look up" if brevity > 1 else f"{title_of(roll)}?", "chosen"
    for effect in sorted(each.effects, key=lambda effect: not effect.injury):
        tone: Tone = "accent" if effect.changes or effect.magic else "dim"
        yield effect_label(encounter, effect, short=brevity > 0), "bad" if effect.injury else tone
    yield from ((tag, "dim") for tag in tags if not tag.isupper())
    if mount := scene.everyone.get(each.mount):
        riding = mount.handle if brevity else f"{mount.name} ({mount.handle})"
        yield "mounted" if brevity > 2 else f"on {riding} {wounds_text(mount)}", mount.side
    if each.engaged:
        whom = ("," if brevity else ", ").join(each.engaged)
        whom = str(len(each.engaged)) if brevity > 1 and len(each.engaged) > 1 else whom
        yield f"with {whom}", "accent" if encounter.active in each.engaged else "dim"
