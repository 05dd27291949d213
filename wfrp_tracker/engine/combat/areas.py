"""In a fight with places: who is inside a Blast or a spell's area, and how far a spell reaches.

An area takes all whom the GM names, and all who stand inside it but those whom the GM spares.
"""

from collections.abc import Container, Iterable, Sequence
from math import ceil, cos, hypot, sin, tau

from wfrp_tracker.engine.abilities.ability import tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack, CoversAnArea
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.combat.amounts import amount_in_figures
from wfrp_tracker.engine.combat.overcasting import is_a_blessing
from wfrp_tracker.engine.combat.places import gap, in_units, place_of, within
from wfrp_tracker.engine.combat.spells import is_hostile
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import as_token, listed

# The attack word for those who are in a Blast that has gone astray. It takes no Test.
CAUGHT = "caught"
_RANGE_OF_A_TOUCH, _RANGE_OF_A_BLESSING = 2, 6


def _named_and_inside(
    named: Sequence[str], inside: Iterable[str], spared: Container[str]
) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*named, *(each for each in inside if each not in spared))))


def _say_who_else(scene: Scene, named: Sequence[str], caught: Sequence[str]) -> None:
    if others := [scene[handle].name for handle in caught if handle not in named]:
        scene.preview.outlook.append(f"Also inside: {listed(others)}. To spare one: except=WHO.")


def names_within(scene: Scene, handle: str, radius: int) -> str:
    """Words for all the others within that distance of a combatant, by name if they are placed."""
    anyone = f"all within {in_units(scene, radius)}"
    if (place := scene[handle].place) is None:
        return anyone
    others = [scene[each].name for each in within(scene, place, radius) if each != handle]
    return f"{anyone} ({listed(others) or 'nobody'})"


# Weapons


def caught_by(scene: Scene, attack: Attack, spared: Container[str] = ()) -> tuple[str, ...]:
    """All whom an attack would strike, the named first."""
    start, aim = scene[attack.attacker].place, scene[attack.target].place
    if start is None or aim is None:
        return attack.targets
    inside: list[str] = []
    for area in tagged(stats_of(scene, attack.attacker).of_weapon(attack.weapon), CoversAnArea):
        low, high = area.ends(scene, attack, start, aim)
        spares_its_user = not area.can_catch_its_user(attack.weapon)
        for handle in within(scene, (low + high) / 2, (high - low) / 2):
            if not (spares_its_user and handle == attack.attacker):
                inside.append(handle)
    return _named_and_inside(attack.targets, inside, spared)


def with_all_inside(scene: Scene, attack: Attack, spared: Container[str]) -> Attack:
    """The attack, with all who are inside its area among its targets."""
    if CAUGHT in attack.words:
        return attack._replace(may_hit_its_user=True)
    caught = caught_by(scene, attack, spared)
    if caught == attack.targets:
        return attack
    _say_who_else(scene, attack.targets, caught)
    return attack._replace(also=caught[1:], may_hit_its_user=attack.attacker not in attack.targets)


def line_to_catch(scene: Scene, attack: Attack, victims: Sequence[str] = ()) -> str:
    """The line that hits those who are in a Blast that went astray."""
    word_for = scene.encounter.word_for
    whom, weapon = ",".join(map(word_for, victims)) or "WHO", as_token(attack.weapon.name)
    return f"attack {whom} by {word_for(attack.attacker)} with {weapon} {CAUGHT}"


def scatter(scene: Scene, attack: Attack, length: int, turn: float) -> None:
    """Log where a thrown Blast lands, and offer to hit those who are still inside it.

    It lands that `length` from its target. The `turn` is its direction, as a part of a full circle:
    0 is straight on, and 0.5 is back toward the thrower. Both must have places.
    """
    start, aim = place_of(scene[attack.attacker]), place_of(scene[attack.target])
    onward, aside = length * cos(turn * tau), length * sin(turn * tau)
    landing = aim + (onward if aim >= start else -onward)
    way = "to one side of" if abs(aside) > abs(onward) else "beyond" if onward > 0 else "short of"
    where = f"{in_units(scene, length)} {way}" if length else "at the feet of"
    text = f"lands the {attack.weapon.name} {where} {scene[attack.target].name}"
    radius = attack.weapon.qualities.get("blast") or 0
    inside = [
        handle
        for handle in within(scene, landing, radius + 1)
        if round(hypot(place_of(scene[handle]) - landing, aside), 6) <= radius
    ]
    if inside:
        names = listed(scene[handle].name for handle in inside)
        scene.offer(
            attack.attacker, f"{text}, and catches {names}", line_to_catch(scene, attack, inside)
        )
    else:
        scene.advise(attack.attacker, f"{text}, and catches nobody.")


# Spells, prayers and powers


def _length(scene: Scene, caster: str, spell: Spell, tag: str) -> int | None:
    """The spell's `range` or `area` by the caster's numbers, if it has one that is not rolled."""
    figure = amount_in_figures(scene, caster, spell.tags[tag]) if spell.tags.get(tag) else ""
    return int(figure) if figure.isdecimal() else None


def range_of(scene: Scene, caster: str, spell: Spell, overcasts: int = 0) -> int | None:
    """How far a spell reaches, with that many overcasts on its range. None if it is not known."""
    printed = _RANGE_OF_A_TOUCH if "touch" in spell.tags else _length(scene, caster, spell, "range")
    if is_a_blessing(spell) and spell.tags.keys().isdisjoint(("you", "miles")):
        return (printed or _RANGE_OF_A_BLESSING) + overcasts * _RANGE_OF_A_BLESSING
    return printed and printed * (1 + overcasts)


def is_in_range(scene: Scene, caster: str, spell: Spell, target: str) -> bool:
    """Whether a spell reaches that target as it is printed. If that cannot be told, it does."""
    distance = gap(scene[caster], scene[target])
    if not distance:
        return True
    if "you" in spell.tags:
        return "area" not in spell.tags or distance <= (_radius(scene, caster, spell) or distance)
    return distance <= (range_of(scene, caster, spell) or distance)


def _radius(scene: Scene, caster: str, spell: Spell, overcasts: int = 0) -> float | None:
    """A spell's area is a diameter, and that of a miracle or a power a radius."""
    area = _length(scene, caster, spell, "area")
    return area and area * (1 + overcasts) / (2 if spell.art == "spell" else 1)


def caught_by_a_spell(
    scene: Scene,
    caster: str,
    spell: Spell,
    named: Sequence[str],
    spared: Container[str] = (),
    overcasts: int = 0,
) -> tuple[str, ...]:
    """All whom a spell would reach. Its area is about its first target, or else its caster."""
    is_about_the_caster = "you" in spell.tags
    centre = scene[caster if is_about_the_caster else named[0]].place
    if centre is None or (radius := _radius(scene, caster, spell, overcasts)) is None:
        return tuple(named)
    caught = _named_and_inside(named, within(scene, centre, radius), spared)
    if is_about_the_caster and is_hostile(scene.rules, spell):
        return tuple(handle for handle in caught if handle != caster)
    return caught


def aim_a_spell(
    scene: Scene,
    caster: str,
    spell: Spell,
    named: Sequence[str],
    spared: Container[str],
    overcasts: Terms = (),
) -> tuple[str, ...]:
    """Before the roll, warn of a target out of range. Return all whom the spell would reach."""
    wanted = dict(overcasts)
    # Only the middle of an area need be in range.
    aimed_at = named[:1] if "area" in spell.tags else named
    distance, furthest = max((gap(scene[caster], scene[each]) or 0, each) for each in aimed_at)
    reach = distance and range_of(scene, caster, spell, wanted.get("range", 0))
    if reach and distance > reach:
        text = (
            f"is {in_units(scene, distance)} from {scene[furthest].name}, and {spell.name} reaches"
            f" {reach}"
        )
        if spell.art == "power" or ("touch" in spell.tags and not is_a_blessing(spell)):
            scene.warn(caster, f"{text}.")
        else:
            printed, once = (range_of(scene, caster, spell, count) or 0 for count in (0, 1))
            needed = ceil((distance - printed) / (once - printed))
            scene.offer(caster, f"{text}, unless it is overcast", f"fix range={needed}")
    caught = caught_by_a_spell(scene, caster, spell, named, spared, wanted.get("area", 0))
    _say_who_else(scene, named, caught)
    return caught
