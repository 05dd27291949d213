"""The exchange, side by side: as a panel where there is room, and else as two lines."""

from itertools import zip_longest

from wfrp_tracker.encounter.apply import Awaiting, Outcome
from wfrp_tracker.model.events import Attacked, Harmed, Invoked, Tested, sum_of
from wfrp_tracker.model.text import Line, Span, percent, shown, signed
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.registry import view_of
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.ui.layout import (
    bar,
    cut,
    padded,
    short_name,
    side_by_side,
    spread,
    width_of,
    wrap,
)
from wfrp_tracker.ui.profile_lines import damage_of
from wfrp_tracker.views.exchange import DEFENCE, Exchange, Side
from wfrp_tracker.views.phrases import arithmetic, as_die, risk_of, wounds_text

_USUAL_TERMS = 3
_DEFENCES = {"Dodge": "dodges"} | dict.fromkeys(("Parry", "Melee", "Weapon Skill"), "parries")


def name_of(scene: Scene, side: Side, width: int) -> Span:
    return short_name(scene[side.who].name, width), scene[side.who].side


def panel_lines(before: Scene, outcome: Outcome, exchange: Exchange, width: int) -> list[Line]:
    """Of one height for most exchanges, so that what is below it holds still."""
    half, sides = (width - 3) // 2, (exchange.one, exchange.other)
    terms = max(_USUAL_TERMS, *(len(_terms(each)) for each in sides))
    left, right = (
        [
            _health(before, side, half),
            cut(_doing(outcome.scene, exchange, side), half),
            *(spread([(name, "dim")], [(n, "")], half) for name, n in _terms(side)),
            *([] for _ in range(terms - len(_terms(side)))),
            spread([("needs", "")], [(_needs(side), "strong")], half) if side.test else [],
            _die_and_result(*_rolled(before, side), half),
        ]
        for side in sides
    )
    both = side_by_side(left, [[("│ ", "faint"), *line] for line in right], half + 1)
    first, second = _verdict(outcome, exchange)
    return [*both, [("─" * width, "faint")], [*first, (" · " if second else "", "dim"), *second]]


def strip_lines(outcome: Outcome, exchange: Exchange, width: int) -> list[Line]:
    scene, verdict = outcome.scene, _verdict(outcome, exchange)
    half = (width - 21) // 2
    columns = []
    for side in (exchange.one, exchange.other):
        rolled, result = _rolled(scene, side)
        end: Line = [*rolled[1:], (" on " if rolled else "needs ", "dim"), (_needs(side), "strong")]
        end += [(": ", "dim"), *result] if result else []
        doing = [] if result else _doing(scene, exchange, side)
        room = max(half // 4, half - width_of(doing + end) - 2)
        who: Line = [name_of(scene, side, room), (" ", ""), *doing]
        sums = wrap([(_sum(side), "dim")], half - 1, indent=0)
        sums[1:] = [[span for line in sums[1:] for span in line]] if sums[1:] else []
        columns.append([spread(who, end if side.test else [], half), *sums])
    rule: Span = (" │ ", "faint")
    return [
        [*padded(one, half), rule, *padded(other, half), rule, *end]
        for one, other, end in zip_longest(*columns, verdict, fillvalue=Line())
    ]


def _die_and_result(die: Line, result: Line, width: int) -> Line:
    return spread(die if width_of(die + result) < width else die[1:], result, width)


def _health(scene: Scene, side: Side, width: int) -> Line:
    each = scene[side.who]
    full, text = each.profile.max_wounds, wounds_text(each)
    gauge = bar((each.wounds or 0) / full, max(0, width - len(text) - 1)) if full else []
    return spread(gauge, [(text, "")], width)


def _doing(scene: Scene, exchange: Exchange, side: Side) -> Line:
    if side is exchange.one and (weapon := exchange.weapon):
        return [(f"{weapon.name} ", ""), (damage_of(numbers_of(scene, side.who), weapon), "")]
    if side.test is None:
        return [("no defence", "dim")]
    # An attack also sets off Tests that are no defence, such as against Pinning.
    ways = (verb for skill, verb in _DEFENCES.items() if side.test.skill.startswith(skill))
    return [(next(ways, "tests") if exchange.weapon else "tests", "")]


def _terms(side: Side) -> list[tuple[str, str]]:
    if (test := side.test) is None:
        return []
    return [
        (test.skill, shown(test.base)),
        *((label, signed(n)) for label, n in test.modifiers),
        *((label, f"{signed(n)} SL") for label, n in test.sl_modifiers),
    ]


def _sum(side: Side) -> str:
    if (test := side.test) is None:
        return ""
    if test.base is None:
        return test.skill
    sl = "".join(f", {signed(n)} SL {label}" for label, n in test.sl_modifiers)
    return f"{test.skill.split(',')[0]} {arithmetic((('', test.base), *test.modifiers))}{sl}"


def _needs(side: Side) -> str:
    test = side.test
    return shown(test.base + sum_of(test.modifiers) if test and test.base is not None else None)


def _rolled(scene: Scene, side: Side) -> tuple[Line, Line]:
    """The die, if it is known, and what it comes to."""
    test = side.test
    face = test.roll if isinstance(test, Tested) else test and test.typed
    die: Line = []
    if face:
        die = [("rolls ", ""), (as_die(face) if isinstance(face, int) else face, "accent")]
    if not isinstance(test, Tested):
        return die, []
    margin = view_of(scene).short_margin(test.success, test.sl)
    return die, [(margin, "good" if test.success else "bad")]


def _verdict(outcome: Outcome, exchange: Exchange) -> tuple[Line, Line]:
    chance, words = exchange.chance, view_of(outcome.scene).harm_words
    attacks = [e for e in outcome.events if isinstance(e, Attacked) and e.who == exchange.one.who]
    likely: Line = []
    if exchange.wounds is not None:
        likely = [(f"about {exchange.wounds} {words[exchange.wounds != 1]}", "")]
    if chance:
        likely = [(chance.why, "")] if chance.why else likely
        if chance.risk:
            return [(f"{percent(chance.share)} to {chance.to}", "accent")], [risk_of(chance)]
        to = chance.to
        if to == "pass" and isinstance(outcome, Awaiting) and outcome.due:
            due = outcome.due[-1]
            if due.what in DEFENCE:
                to = "defend"
            else:
                likely = [(due.about, "")]
        return [(f"{percent(chance.share)} to {to}", "accent")], likely if chance.share else []
    if not attacks:
        failed = any(isinstance(each, Invoked) and not each.works for each in outcome.events)
        return [("it fails", "accent")] if failed else [], []
    if not attacks[0].hits:
        return [("no hit", "accent")], []
    harms = [
        e.amount for e in outcome.events if isinstance(e, Harmed) and e.who == exchange.other.who
    ]
    cost: Line = [(f"{sum(harms)} {words[sum(harms) != 1]}", "bad")] if harms else likely
    hits = f"{attacks[0].hits} hits" if attacks[0].hits > 1 else f"hits: {attacks[0].location}"
    return [(hits, "accent")], cost
