"""The bar of choices above the command line, with the odds of each."""

from collections.abc import Callable

from wfrp_tracker.model.text import Line, percent
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.scene import Chance, Needs
from wfrp_tracker.ui.canvas import Row
from wfrp_tracker.ui.fight import choices
from wfrp_tracker.ui.fight.meaning import preview_of_choice
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.ui.layout import cut, short_name, spread, width_of

_WIDEST_LABEL = 26


def bar_row(state: FightState, width: int, pick: Callable[[Choice | int], object]) -> Row:
    """`pick` gets the choice that is clicked, or −1 or 1 for an arrow."""
    bar, now = choices.bar_of(state), choices.current(state)
    title = [(short_name(bar.title[0][0], width // 6), bar.title[0][1]), *bar.title[1:]]
    line: Line = [*cut(title, width * 3 // 5), ("  ←→ ", "dim")]
    aside: Line = []
    if bar.aside:
        aside = [("↑↓ ", "dim"), *((short_name(t, width // 6), tone) for t, tone in bar.aside)]
    room = width - width_of(line) - width_of(aside) - 4

    def cell(choice: Choice) -> Line:
        label, odds = short_name(choice.label, _WIDEST_LABEL), _odds(state, choice)
        if choice == now and not (state.asked or state.editor.text[:1].isalpha()):
            return [(f"[{label}{odds}]", "chosen")]
        return [(f" {label}", "warn" if choice.pressing else ""), (f"{odds} ", "dim")]

    first, at = 0, bar.choices.index(now) if now else 0
    while first < at and sum(width_of(cell(each)) for each in bar.choices[first : at + 1]) > room:
        first += 1
    line.append(("‹" if first else "", "accent"))
    ends: list[tuple[int, Choice | int]] = [
        (width_of(line) - bool(first) - 2, -1),
        (width_of(line), -1 if first else 1),
    ]
    for index, choice in enumerate(bar.choices[first:], first):
        room -= width_of(shown := cell(choice))
        if room < 0 and index > at:
            line.append((" ›", "accent"))
            ends.append((width_of(line) + 1, choice))
            break
        line += shown
        ends.append((width_of(line), choice))
    return Row(
        spread(line, aside, width),
        "",
        lambda x: next((pick(each) for end, each in ends if x < end), None),
    )


def _odds(state: FightState, choice: Choice) -> str:
    """Only where one Test of the active combatant's decides it."""
    active = state.active
    if not active or choice.asks != "die" or choice.short or choice.seldom:
        return ""
    if state.rows or state.picked:
        return ""
    outcome = preview_of_choice(state, choice.filled("")).outcome
    outlook = outcome.scene.preview.outlook if outcome else []
    first = next((each for each in outlook if isinstance(each, Needs)), None)
    chance = next((each for each in outlook if isinstance(each, Chance)), None)
    if not (first and chance and first.who == active.handle):
        return ""
    return "" if chance.to == "win" and len(active.engaged) > 1 else f" {percent(chance.share)}"
