"""An exchange, which is an attack or an Opposed Test, with its two sides next to each other.

It is a panel where there is room, and else two lines of the preview.
"""

from itertools import zip_longest

from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.encounter.apply import Awaiting, Outcome
from wfrp_tracker.engine.scene import Chance, Scene
from wfrp_tracker.games.registry import view_of
from wfrp_tracker.model.events import Attacked, Harmed, Invoked, Tested, sum_of
from wfrp_tracker.model.text import Line, Span, number_or_dash, percent, signed
from wfrp_tracker.ui.text_layout import (
    cut,
    gauge_line,
    padded,
    short_name,
    side_by_side,
    spread,
    width_of,
    wrap,
)
from wfrp_tracker.views.exchange import DEFENCE_DICE, Exchange, Side
from wfrp_tracker.views.phrases import arithmetic, as_d100, risk_text, wounds_text
from wfrp_tracker.views.profile_lines import damage_of

_USUAL_TERMS = 3
_VERB_FOR_DEFENCE = {"Dodge": "dodges"} | dict.fromkeys(
    ("Parry", "Melee", "Weapon Skill"), "parries"
)


def name_of(scene: Scene, side: Side, width: int) -> Span:
    return short_name(scene[side.who].name, width), scene[side.who].side


def panel_lines(before: Scene, outcome: Outcome, exchange: Exchange, width: int) -> list[Line]:
    """The exchange as a panel. Most are padded to one height, so that what is below holds still."""
    half = (width - 3) // 2
    term_rows = max(_USUAL_TERMS, len(_terms(exchange.one)), len(_terms(exchange.other)))

    def column(side: Side) -> list[Line]:
        terms = [spread([(label, "dim")], [(amount, "")], half) for label, amount in _terms(side)]
        needs = spread([("needs", "")], [(_target_number(side), "strong")], half)
        return [
            _wounds_gauge(before, side, half),
            cut(_weapon_or_defence(outcome.scene, exchange, side), half),
            *terms,
            *([] for _ in range(term_rows - len(terms))),
            needs if side.test else [],
            _spread_to_fit(*_die_and_margin(before, side), half),
        ]

    right: list[Line] = [[("│ ", "faint"), *line] for line in column(exchange.other)]
    verdict, cost = _verdict(outcome, exchange)
    return [
        *side_by_side(column(exchange.one), right, half + 1),
        [("─" * width, "faint")],
        [*verdict, (" · " if cost else "", "dim"), *cost],
    ]


def compact_lines(outcome: Outcome, exchange: Exchange, width: int) -> list[Line]:
    """The exchange for a narrow screen, in three columns: each side, and then the verdict."""
    scene, half = outcome.scene, (width - 21) // 2

    def column(side: Side) -> list[Line]:
        die, margin = _die_and_margin(scene, side)
        end: Line = [
            *die[1:],
            (" on " if die else "needs ", "dim"),
            (_target_number(side), "strong"),
        ]
        if margin:
            end += [(": ", "dim"), *margin]
        doing = [] if margin else _weapon_or_defence(scene, exchange, side)
        name_width = max(half // 4, half - width_of(doing + end) - 2)
        who: Line = [name_of(scene, side, name_width), (" ", ""), *doing]
        first, *overflow = wrap([(_sum_in_one_line(side), "dim")], half - 1, indent=0)
        lines = [spread(who, end if side.test else [], half), first]
        if overflow:
            lines.append([span for line in overflow for span in line])
        return lines

    rule: Span = (" │ ", "faint")
    columns = column(exchange.one), column(exchange.other), _verdict(outcome, exchange)
    return [
        [*padded(one, half), rule, *padded(other, half), rule, *verdict]
        for one, other, verdict in zip_longest(*columns, fillvalue=Line())
    ]


def _spread_to_fit(die: Line, result: Line, width: int) -> Line:
    """The die at one end and its result at the other. The word “rolls” goes if it must."""
    return spread(die if width_of(die + result) < width else die[1:], result, width)


def _wounds_gauge(scene: Scene, side: Side, width: int) -> Line:
    combatant = scene[side.who]
    full, text = combatant.profile.max_wounds, wounds_text(combatant)
    gauge = (
        gauge_line((combatant.wounds or 0) / full, max(0, width - len(text) - 1)) if full else []
    )
    return spread(gauge, [(text, "")], width)


def _weapon_or_defence(scene: Scene, exchange: Exchange, side: Side) -> Line:
    if side is exchange.one and (weapon := exchange.weapon):
        return [(f"{weapon.name} ", ""), (damage_of(stats_of(scene, side.who), weapon), "")]
    if side.test is None:
        return [("no defence", "dim")]
    # An attack also sets off Tests that are no defence, such as against Pinning.
    ways = (verb for skill, verb in _VERB_FOR_DEFENCE.items() if side.test.skill.startswith(skill))
    return [(next(ways, "tests") if exchange.weapon else "tests", "")]


def _terms(side: Side) -> list[tuple[str, str]]:
    """The label and the amount of each term in that side's Test: the skill, then its modifiers."""
    if (test := side.test) is None:
        return []
    return [
        (test.skill, number_or_dash(test.base)),
        *((label, signed(n)) for label, n in test.modifiers),
        *((label, f"{signed(n)} SL") for label, n in test.sl_modifiers),
    ]


def _sum_in_one_line(side: Side) -> str:
    if (test := side.test) is None:
        return ""
    if test.base is None:
        return test.skill
    sl = "".join(f", {signed(n)} SL {label}" for label, n in test.sl_modifiers)
    return f"{test.skill.split(',')[0]} {arithmetic((('', test.base), *test.modifiers))}{sl}"


def _target_number(side: Side) -> str:
    test = side.test
    return number_or_dash(
        test.base + sum_of(test.modifiers) if test and test.base is not None else None
    )


def _die_and_margin(scene: Scene, side: Side) -> tuple[Line, Line]:
    """That side's die, if it is known, and the margin of success or failure that it comes to."""
    test = side.test
    face = test.roll if isinstance(test, Tested) else test and test.typed
    die: Line = []
    if face:
        die = [("rolls ", ""), (as_d100(face) if isinstance(face, int) else face, "accent")]
    if not isinstance(test, Tested):
        return die, []
    margin = view_of(scene).short_margin(test.success, test.sl)
    return die, [(margin, "good" if test.success else "bad")]


def _verdict(outcome: Outcome, exchange: Exchange) -> tuple[Line, Line]:
    """The odds of the exchange, or its result; and the harm that is likely, or was done."""
    harm_words = view_of(outcome.scene).harm_words
    likely: Line = []
    if exchange.wounds is not None:
        likely = [(f"about {exchange.wounds} {harm_words[exchange.wounds != 1]}", "")]
    if exchange.chance:
        return _odds(outcome, exchange.chance, likely)

    events, attacker, target = outcome.events, exchange.one.who, exchange.other.who
    attacks = [event for event in events if isinstance(event, Attacked) and event.who == attacker]
    if not attacks:
        failed = any(isinstance(event, Invoked) and not event.works for event in events)
        return [("it fails", "accent")] if failed else [], []
    hits, location = attacks[0].hits, attacks[0].location
    if not hits:
        return [("no hit", "accent")], []
    result: Line = [(f"{hits} hits" if hits > 1 else f"hits: {location}", "accent")]
    harms = [
        event.amount
        for event in events
        if isinstance(event, Harmed) and (event.by, event.who) == (attacker, target)
    ]
    if not harms:
        return result, likely
    return result, [(f"{sum(harms)} {harm_words[sum(harms) != 1]}", "bad")]


def _odds(outcome: Outcome, chance: Chance, likely_harm: Line) -> tuple[Line, Line]:
    """The verdict while dice are still due: the chance, and what is at stake."""
    goal = chance.to
    if chance.risk:
        return [(f"{percent(chance.share)} to {goal}", "accent")], [risk_text(chance)]
    stake: Line = [(chance.why, "")] if chance.why else likely_harm
    if goal == "pass" and isinstance(outcome, Awaiting) and outcome.due:
        due = outcome.due[-1]
        if due.what in DEFENCE_DICE:
            goal = "defend"
        else:
            stake = [(due.about, "")]
    return [(f"{percent(chance.share)} to {goal}", "accent")], stake if chance.share else []
