"""A stat block as lines, for the details, the library and the import preview."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from wfrp_tracker.model.encounter import Combatant, Critical, Effect, Encounter
from wfrp_tracker.model.events import sum_of
from wfrp_tracker.model.profile import LOCATIONS, Profile, Weapon
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import Line, Span, counted, shown
from wfrp_tracker.rules.abilities.changes import described
from wfrp_tracker.rules.abilities.numbers import Defined, Numbers
from wfrp_tracker.rules.abilities.registry import OF_A_WEAPON
from wfrp_tracker.rules.notation.assignments import fields_of
from wfrp_tracker.rules.ruleset import Ruleset
from wfrp_tracker.rules.spells import in_words
from wfrp_tracker.views.phrases import lasting

_SHORT = dict(zip(LOCATIONS, ("head", "body", "l.arm", "r.arm", "l.leg", "r.leg"), strict=True))
_STATES = {
    "applied": "Applied",
    "included": "In the totals",
    "reminder": "",
    "unknown": "Not automated",
    "noncombat": "Not for a fight",
}
_MOVED: dict[int, Span] = {1: ("↑", "good"), 0: ("", "strong"), -1: ("↓", "bad")}


def characteristics(rules: Ruleset, numbers: Numbers, width: int) -> list[Line]:
    keys = list(rules.characteristics)
    cell = max(4, min(5, (width + 1) // len(keys)))
    per_row = len(keys) if cell * len(keys) <= width + 1 else (len(keys) + 1) // 2
    lines: list[Line] = []
    for start in range(0, len(keys), per_row):
        row = keys[start : start + per_row]
        names = "".join(f"{rules.characteristics[key].short:<{cell}}" for key in row)
        scores = [_score(numbers, key, 0 if key == row[-1] else cell) for key in row]
        lines += [[(names.rstrip(), "dim")], scores]
    return lines


def _score(numbers: Numbers, key: str, cell: int) -> Span:
    """One that an effect has moved says so, by its sign as well as its colour."""
    moved = sum_of(numbers.shift(key)) if key in numbers.scores else 0
    mark, tone = _MOVED[(moved > 0) - (moved < 0)]
    return f"{shown(numbers.scores.get(key)) + mark:<{cell}}", tone


def equipment(numbers: Numbers, in_hand: Sequence[Weapon] = ()) -> list[Line]:
    profile = numbers.profile
    lines: list[Line] = []
    weapons = [*numbers.weapons, *(each for each in in_hand if each not in numbers.weapons)]
    lines += [_weapon(numbers, each, held=each in in_hand) for each in weapons]
    lines += [_weapon(numbers, each, held=False) for each in numbers.special_attacks]
    for piece in profile.pieces:
        line: Line = [(f"{piece.name} ", ""), (str(piece.points), "strong")]
        lines.append([*line, (f" {piece.where}", "dim"), *_qualities(numbers, piece.qualities)])
    if profile.skills:
        skills = ", ".join(f"{name} {total}" for name, total in profile.skills.items())
        lines.append([("Skills ", "dim"), (skills, "")])
    return lines


def spells(profile: Profile, figures: Callable[[str], str] = str) -> list[Line]:
    return [spell_line(each, figures) for each in profile.spells]


def spell_line(spell: Spell, figures: Callable[[str], str] = str) -> Line:
    number = (
        "prayer"
        if spell.art == "prayer"
        else f"{'CN ' if spell.art == 'spell' else ''}{shown(spell.cn)}"
    )
    return [
        (f"{spell.name} ", "accent"),
        (number, "strong"),
        (f" {in_words(spell, figures)}", "dim"),
    ]


def abilities(numbers: Numbers, *, folded: bool) -> list[Line]:
    """Each under what the tracker does with it. When `folded`, those of no use are only counted."""
    by_state: dict[str, dict[str, str]] = defaultdict(dict)
    for name, label in zip(numbers.profile.traits, numbers.profile.trait_names, strict=True):
        by_state[numbers.state_of(name)][label] = numbers.about(name)
    lines: list[Line] = []
    for state, heading in _STATES.items():
        if state == "reminder":
            lines += [
                [(f"{label} ", "warn"), (rule, "dim")] for label, rule in by_state[state].items()
            ]
        elif state == "noncombat" and folded and by_state[state]:
            lines.append([(f"{len(by_state[state])} more, {heading.lower()} (F3)", "dim")])
        elif by_state[state]:
            lines.append([(f"{heading} ", "dim"), (", ".join(by_state[state]), "")])
    return lines


def notes(profile: Profile) -> list[Line]:
    return [[("Note ", "dim"), (note, "")] for note in profile.notes]


def whole(rules: Ruleset, profile: Profile, defined: Defined, width: int) -> list[Line]:
    numbers = Numbers(Combatant("", profile.name, profile), defined)
    kind: list[str] = [profile.side]
    if profile.minion:
        kind.append("minion")
    if profile.size != "average":
        kind.append(fields_of(rules)["size"].get(numbers.owner))
    if profile.secret:
        kind.append("secret")
    if profile.alias:
        kind.append(f"seen as {profile.alias}")
    move = "/".join(map(str, profile.move_rates)) if profile.move_rates else shown(profile.movement)
    return [
        [(profile.name, "accent"), (f"  {', '.join(kind)}", "dim")],
        *characteristics(rules, numbers, width),
        [("Wounds ", "dim"), (shown(profile.max_wounds), ""), ("  Move ", "dim"), (move, "")],
        armour(numbers),
        *equipment(numbers),
        *spells(profile),
        *abilities(numbers, folded=False),
        *notes(profile),
    ]


def armour(numbers: Numbers) -> Line:
    points = {location: numbers.armour(location) for location in LOCATIONS}
    usual = max(points.values(), key=list(points.values()).count)
    odd = [f"{_SHORT[location]} {ap}" for location, ap in points.items() if ap != usual]
    return [("AP ", "dim"), (f"{', '.join(odd)}, elsewhere {usual}" if odd else str(usual), "")]


def damage_of(numbers: Numbers, weapon: Weapon) -> str:
    terms = None if weapon.dice else numbers.damage_terms(weapon)
    return weapon.formula or "–" if terms is None else f"+{sum_of(terms)}"


def figure(numbers: Numbers) -> list[Line]:
    """The armour on each part of a body that faces the reader."""
    parts: list[Span] = [
        (f"{ap or '·':^2}", "strong" if ap else "dim") for ap in map(numbers.armour, LOCATIONS)
    ]
    head, body, left_arm, right_arm, left_leg, right_leg = parts
    gap: Span = (" ", "")
    return [
        [("AP ", "dim"), gap, gap, head],
        [("   ", ""), right_arm, body, left_arm],
        [("   ", ""), gap, right_leg, left_leg],
    ]


def _weapon(numbers: Numbers, weapon: Weapon, *, held: bool) -> Line:
    line: Line = [(f"{weapon.name} ", ""), (damage_of(numbers, weapon), "strong")]
    if weapon.ranged and "range" not in weapon.qualities:
        line.append((" ranged", "dim"))
    line += [(f" {weapon.group}", "dim")] if weapon.group else []
    line += [(f" with {weapon.skill}", "dim")] if weapon.skill else []
    line += _qualities(numbers, weapon.qualities)
    return [*line, (" in hand", "accent")] if held else line


def _qualities(numbers: Numbers, qualities: Mapping[str, int | None]) -> Line:
    line: Line = []
    for name, rating in qualities.items():
        manual = " (not automated)" if numbers.state_of(name, OF_A_WEAPON) == "unknown" else ""
        line.append((f" {name}{'' if rating is None else f' {rating}'}{manual}", "dim"))
    return line


def injury(encounter: Encounter, effect: Effect) -> Line:
    wound = effect.critical or Critical()
    parts = [
        wound.location,
        described(effect.changes),
        effect.awaits and f"blocks a Wound until {effect.awaits}",
    ]
    left = f"{counted(effect.days, 'day')} left" if effect.days else lasting(encounter, effect)
    return [(effect.text, "bad"), (f" {', '.join(filter(None, [*parts, left]))}", "dim")]
