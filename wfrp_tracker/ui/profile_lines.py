"""A stat block as lines, for the details, the library and the import preview."""

from wfrp_tracker.model.profile import LOCATIONS, Profile, Weapon
from wfrp_tracker.model.text import Line, shown
from wfrp_tracker.rules.ruleset import Ruleset

_SHORT = dict(zip(LOCATIONS, ("head", "body", "l.arm", "r.arm", "l.leg", "r.leg"), strict=True))


def characteristics(rules: Ruleset, profile: Profile, width: int) -> list[Line]:
    keys = list(rules.characteristics)
    cell = max(4, min(5, (width + 1) // len(keys)))
    per_row = len(keys) if cell * len(keys) <= width + 1 else (len(keys) + 1) // 2
    lines: list[Line] = []
    for start in range(0, len(keys), per_row):
        row = keys[start : start + per_row]
        names = "".join(f"{rules.characteristics[key].short:<{cell}}" for key in row)
        scores = "".join(f"{shown(profile.characteristics.get(key)):<{cell}}" for key in row)
        lines += [[(names.rstrip(), "dim")], [(scores.rstrip(), "strong")]]
    return lines


def equipment(rules: Ruleset, profile: Profile) -> list[Line]:
    lines: list[Line] = [[("AP ", "dim"), (_armour(profile), "")]]
    lines += [_weapon(rules, profile, weapon) for weapon in profile.weapons]
    if profile.skills:
        skills = ", ".join(f"{name} {total}" for name, total in profile.skills.items())
        lines.append([("Skills ", "dim"), (skills, "")])
    named = list(zip(profile.traits, profile.trait_names, strict=True))
    for label, automated in (("Traits ", True), ("Not automated ", False)):
        if traits := [text for name, text in named if rules.view.automated(name) == automated]:
            lines.append([(label, "dim"), (", ".join(traits), "")])
    return lines


def notes(profile: Profile) -> list[Line]:
    return [[("Note ", "dim"), (note, "")] for note in profile.notes]


def whole(rules: Ruleset, profile: Profile, width: int) -> list[Line]:
    kind: list[str] = [profile.side, *["minion"] * profile.minion]
    kind += [profile.size] * (profile.size != "average")
    if profile.secret:
        kind.append("secret")
    if profile.alias:
        kind.append(f"seen as {profile.alias}")
    move = "/".join(map(str, profile.move_rates)) if profile.move_rates else shown(profile.movement)
    return [
        [(profile.name, "accent"), (f"  {', '.join(kind)}", "dim")],
        *characteristics(rules, profile, width),
        [("Wounds ", "dim"), (shown(profile.max_wounds), ""), ("  Move ", "dim"), (move, "")],
        *equipment(rules, profile),
        *notes(profile),
    ]


def _armour(profile: Profile) -> str:
    points = {location: profile.armour.get(location, 0) for location in LOCATIONS}
    usual = max(points.values(), key=list(points.values()).count)
    odd = [f"{_SHORT[location]} {ap}" for location, ap in points.items() if ap != usual]
    return f"{', '.join(odd)}, elsewhere {usual}" if odd else str(usual)


def _weapon(rules: Ruleset, profile: Profile, weapon: Weapon) -> Line:
    flat = None if weapon.dice else profile.flat_damage(weapon)
    damage = weapon.formula or "–" if flat is None else f"+{flat}"
    line: Line = [(f"{weapon.name} ", ""), (damage, "strong")]
    if weapon.ranged and "range" not in weapon.qualities:
        line.append((" ranged", "dim"))
    for name, rating in weapon.qualities.items():
        manual = "" if rules.view.automated(name) else " (not automated)"
        line.append((f" {name}{'' if rating is None else f' {rating}'}{manual}", "dim"))
    return line
