"""A PC's sheet, for their own player's page."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from wfrp_tracker.engine.abilities.registry import WEAPON_KINDS
from wfrp_tracker.engine.abilities.stats import Stats, stats_of
from wfrp_tracker.engine.combat.amounts import amount_in_figures
from wfrp_tracker.engine.combat.target_numbers import base_target
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.registry import view_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import LOCATIONS, Weapon
from wfrp_tracker.model.text import family, number_or_dash, text_of_line
from wfrp_tracker.views import profile_lines

# An imported list of gear is kept as a note that starts so. Any other note is the GM's own.
_GEAR_NOTES = ("Trappings: ", "Gear: ", "Equipment: ", "Possessions: ")


class Entry(NamedTuple):
    """One thing on a sheet. The fields are also the keys of the page's JSON."""

    name: str
    value: str = ""
    # Its rule, or its details.
    about: str = ""


def sheet_of(known: Scene, handle: str) -> dict[str, list[Entry]]:
    """The PC's sheet, by section. `known` is the fight as the players know it."""
    pc, stats, view = known[handle], stats_of(known, handle), view_of(known)
    profile = pc.profile
    # A Fear's rating is a number of the foe's.
    numbers = view.details(known, pc.but(fears=()))
    traits = zip(profile.traits, profile.trait_names, strict=True)
    counted = (name for name in view.counters_in_play if name in pc.counters)
    return {
        "characteristics": [
            Entry(about.short, number_or_dash(stats.scores.get(key)))
            for key, about in known.rules.characteristics.items()
        ],
        "points": [
            *(Entry(name.title(), str(left)) for name, left in pc.points.items()),
            *(Entry(name.title(), str(pc.counters[name])) for name in counted),
        ],
        "weapons": [_weapon(stats, each) for each in (*stats.weapons, *stats.special_attacks)],
        "armour": [Entry(at.capitalize(), str(stats.armour(at))) for at in LOCATIONS],
        "skills": [*_skills(known, pc)],
        "spells": [*_spells(known, pc)],
        "talents": [Entry(label, "", stats.about(name)) for name, label in traits],
        "injuries": [
            Entry(
                each.text,
                "",
                profile_lines.injury(known.encounter, each.but(until=""))[1][0].strip(),
            )
            for each in pc.injuries
        ],
        "gear": [*_gear(pc)],
        "numbers": [Entry(text_of_line(line)) for line in numbers],
    }


def _weapon(stats: Stats, weapon: Weapon) -> Entry:
    rules = []
    for name, rating in weapon.qualities.items():
        quality = stats.registry.find(name, WEAPON_KINDS)
        label = f"{name.title()} {rating or ''}".strip()
        rules.append(f"{label}: {quality.about}" if quality else label)
    return Entry(weapon.name, profile_lines.damage_of(stats, weapon), "\n".join(rules))


def _skills(known: Scene, pc: Combatant) -> Iterator[Entry]:
    """The PC's own skills, and every other that needs no training, each as it now counts."""
    own = {family(name) for name in pc.profile.skills}
    basic = (
        name
        for name, skill in known.rules.skills.items()
        if not (skill.needs_training or name in own)
    )
    for name in sorted((*pc.profile.skills, *basic)):
        if (total := base_target(known, pc.handle, name).total) is not None:
            yield Entry(name, str(total))


def _spells(known: Scene, pc: Combatant) -> Iterator[Entry]:
    for spell in pc.profile.spells:
        line = profile_lines.spell_line(spell, partial(amount_in_figures, known, pc.handle))
        yield Entry(*(text.strip() for text, _ in line))


def _gear(pc: Combatant) -> Iterator[Entry]:
    profile = pc.profile
    yield from (Entry(piece.name, f"{piece.points} AP", piece.where) for piece in profile.pieces)
    for name in dict.fromkeys(weapon.ammunition for weapon in profile.weapons if weapon.ammunition):
        yield Entry(name.title(), str(pc.counters.get(name, 0)))
    yield from (Entry(note) for note in profile.notes if note.startswith(_GEAR_NOTES))
