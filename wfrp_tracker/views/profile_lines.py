"""A stat block as lines, for the details, the library and the import preview."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from wfrp_tracker.engine.abilities.registry import WEAPON_KINDS
from wfrp_tracker.engine.abilities.stat_changes import changes_as_typed
from wfrp_tracker.engine.abilities.stats import DefinedAbilities, Stats
from wfrp_tracker.engine.combat.spells import in_words
from wfrp_tracker.engine.notation.assignments import fields_of
from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.model.encounter import Combatant, Critical, Effect, Encounter
from wfrp_tracker.model.events import sum_of
from wfrp_tracker.model.profile import LOCATIONS, Profile, Weapon
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import Line, Span, number_or_dash, pluralise
from wfrp_tracker.views.phrases import lasting

_SHORT_LOCATIONS = dict(
    zip(LOCATIONS, ("head", "body", "l.arm", "r.arm", "l.leg", "r.leg"), strict=True)
)
# How far the tracker automates an ability, and the heading that it is then listed under.
_HEADING_BY_STATE = {
    "applied": "Applied",
    "included": "In the totals",
    "reminder": "",
    "unknown": "Not automated",
    "noncombat": "Not for a fight",
}
_ARROW_BY_SIGN: dict[int, Span] = {1: ("↑", "good"), 0: ("", "strong"), -1: ("↓", "bad")}


def characteristics(rules: Ruleset, stats: Stats, width: int) -> list[Line]:
    """The characteristics' names above their scores, in two bands if one is too wide."""
    keys = list(rules.characteristics)
    cell = max(4, min(5, (width + 1) // len(keys)))
    per_row = len(keys) if cell * len(keys) <= width + 1 else (len(keys) + 1) // 2
    lines: list[Line] = []
    for start in range(0, len(keys), per_row):
        row = keys[start : start + per_row]
        names = "".join(f"{rules.characteristics[key].short:<{cell}}" for key in row)
        scores = [_score(stats, key, 0 if key == row[-1] else cell) for key in row]
        lines += [[(names.rstrip(), "dim")], scores]
    return lines


def _score(stats: Stats, key: str, cell: int) -> Span:
    """A characteristic's score, with an arrow if an effect has raised or lowered it."""
    moved = sum_of(stats.score_changes(key)) if key in stats.scores else 0
    mark, tone = _ARROW_BY_SIGN[(moved > 0) - (moved < 0)]
    return f"{number_or_dash(stats.scores.get(key)) + mark:<{cell}}", tone


def equipment(stats: Stats, in_hand: Sequence[Weapon] = ()) -> list[Line]:
    """A line for each weapon, special attack and piece of armour, and one for the skills."""
    profile = stats.profile
    lines: list[Line] = []
    weapons = [*stats.weapons, *(weapon for weapon in in_hand if weapon not in stats.weapons)]
    lines += [_weapon(stats, weapon, held=weapon in in_hand) for weapon in weapons]
    lines += [_weapon(stats, weapon, held=False) for weapon in stats.special_attacks]
    for piece in profile.pieces:
        line: Line = [(f"{piece.name} ", ""), (str(piece.points), "strong")]
        lines.append([*line, (f" {piece.where}", "dim"), *_qualities(stats, piece.qualities)])
    if profile.skills:
        skills = ", ".join(f"{name} {total}" for name, total in profile.skills.items())
        lines.append([("Skills ", "dim"), (skills, "")])
    return lines


def spells(profile: Profile, figures: Callable[[str], str] = str) -> list[Line]:
    return [spell_line(spell, figures) for spell in profile.spells]


def spell_line(spell: Spell, figures: Callable[[str], str] = str) -> Line:
    """A spell's name, number and effects. `figures` works an amount out for one caster."""
    if spell.art == "prayer":
        number = "prayer"
    elif spell.art == "spell":
        number = f"CN {number_or_dash(spell.cn)}"
    else:
        number = number_or_dash(spell.cn)
    return [
        (f"{spell.name} ", "accent"),
        (number, "strong"),
        (f" {in_words(spell, figures)}", "dim"),
    ]


def abilities(stats: Stats, *, folded: bool) -> list[Line]:
    """The talents and traits, grouped by what the tracker does with them.

    When `folded`, those of no use in a fight are only counted.
    """
    by_state: dict[str, dict[str, str]] = defaultdict(dict)
    for name, label in zip(stats.profile.traits, stats.profile.trait_names, strict=True):
        by_state[stats.state_of(name)][label] = stats.about(name)
    lines: list[Line] = []
    for state, heading in _HEADING_BY_STATE.items():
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


def stat_block(
    rules: Ruleset, profile: Profile, defined: DefinedAbilities, width: int
) -> list[Line]:
    """All of a profile, as it is outside any fight."""
    stats = Stats(Combatant("", profile.name, profile), defined, rules.abilities)
    kind: list[str] = [profile.side]
    if profile.minion:
        kind.append("minion")
    if profile.size != "average":
        kind.append(fields_of(rules)["size"].get(stats.owner))
    if profile.secret:
        kind.append("secret")
    if profile.alias:
        kind.append(f"seen as {profile.alias}")
    move = (
        "/".join(map(str, profile.move_rates))
        if profile.move_rates
        else number_or_dash(profile.movement)
    )
    return [
        [(profile.name, "accent"), (f"  {', '.join(kind)}", "dim")],
        *characteristics(rules, stats, width),
        [
            ("Wounds ", "dim"),
            (number_or_dash(profile.max_wounds), ""),
            ("  Move ", "dim"),
            (move, ""),
        ],
        armour(stats),
        *equipment(stats),
        *spells(profile),
        *abilities(stats, folded=False),
        *notes(profile),
    ]


def armour(stats: Stats) -> Line:
    """The armour points in one line: the locations that differ, and then the usual number."""
    points = {location: stats.armour(location) for location in LOCATIONS}
    usual = max(points.values(), key=list(points.values()).count)
    odd = [f"{_SHORT_LOCATIONS[location]} {ap}" for location, ap in points.items() if ap != usual]
    return [("AP ", "dim"), (f"{', '.join(odd)}, elsewhere {usual}" if odd else str(usual), "")]


def damage_of(stats: Stats, weapon: Weapon) -> str:
    """The weapon's Damage as one number if it can be summed, and else its formula."""
    terms = None if weapon.dice else stats.damage_terms(weapon)
    if terms is None:
        return weapon.formula or "–"
    return f"+{sum_of(terms)}"


def armour_figure(stats: Stats) -> list[Line]:
    """The armour points laid out as a small body that faces the reader."""
    parts: list[Span] = [
        (f"{ap or '·':^2}", "strong" if ap else "dim") for ap in map(stats.armour, LOCATIONS)
    ]
    head, body, left_arm, right_arm, left_leg, right_leg = parts
    gap: Span = (" ", "")
    return [
        [("AP ", "dim"), gap, gap, head],
        [("   ", ""), right_arm, body, left_arm],
        [("   ", ""), gap, right_leg, left_leg],
    ]


def _weapon(stats: Stats, weapon: Weapon, *, held: bool) -> Line:
    line: Line = [(f"{weapon.name} ", ""), (damage_of(stats, weapon), "strong")]
    if weapon.ranged and "range" not in weapon.qualities:
        line.append((" ranged", "dim"))
    line += [(f" {weapon.group}", "dim")] if weapon.group else []
    line += [(f" with {weapon.skill}", "dim")] if weapon.skill else []
    line += _qualities(stats, weapon.qualities)
    return [*line, (" in hand", "accent")] if held else line


def _qualities(stats: Stats, qualities: Mapping[str, int | None]) -> Line:
    line: Line = []
    for name, rating in qualities.items():
        manual = " (not automated)" if stats.state_of(name, WEAPON_KINDS) == "unknown" else ""
        line.append((f" {name}{'' if rating is None else f' {rating}'}{manual}", "dim"))
    return line


def injury(encounter: Encounter, effect: Effect) -> Line:
    """An injury's name, place and penalties, and how long it lasts."""
    wound = effect.critical or Critical()
    parts = [
        wound.location,
        changes_as_typed(effect.changes),
        effect.awaits and f"blocks a Wound until {effect.awaits}",
    ]
    left = f"{pluralise(effect.days, 'day')} left" if effect.days else lasting(encounter, effect)
    return [(effect.text, "bad"), (f" {', '.join(filter(None, [*parts, left]))}", "dim")]
