"""The actions that hand gear over, loot it and repair it."""

from collections.abc import Iterable

from wfrp_tracker.engine.abilities.ability import Tag, tagged
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.action import Action, ForEach
from wfrp_tracker.engine.combat.combatant_state import add_to_counter
from wfrp_tracker.engine.combat.hands import is_part_of_the_body
from wfrp_tracker.engine.notation.catalogue import equipped
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.profile import LOCATIONS, Gear, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text, in_quotes, listed


def _hand_over(scene: Scene, handle: str, gear: Gear) -> None:
    """Add the gear to a combatant's profile and counters, and log it."""
    owner, names = scene[handle], {weapon.name for weapon in gear.weapons}
    profile = equipped(owner.profile, gear)
    scene.change(
        handle,
        profile=profile.but(notes=(*profile.notes, *gear.unknown)),
        weapons_lost={name: how for name, how in owner.weapons_lost.items() if name not in names},
    )
    things = [f"{weapon.name} ({weapon.formula})" for weapon in gear.weapons]
    things += [f"{piece.name} ({piece.points} AP, {piece.where})" for piece in gear.pieces]
    if things:
        scene.emit(Did(handle, "gear", thing=listed(things, most=len(things))))
    for name, count in gear.counts.items():
        add_to_counter(scene, handle, name, count)
    for name in gear.unknown:
        scene.warn(
            handle, f"has {in_quotes(name)} as a note: it is no weapon or armour that is known."
        )


class Give(ForEach, kind="give"):
    """Gives gear, with the figures that the catalogue had for it then."""

    gear: Gear

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        _hand_over(scene, handle, self.gear)


def things_to_loot(scene: Scene, handle: str) -> list[str]:
    """The names of a combatant's weapons, pieces of armour and ammunition."""
    owner = scene[handle]
    weapons = [
        weapon
        for weapon in owner.profile.weapons
        if not is_part_of_the_body(scene, handle, weapon)
        and weapon.name not in owner.weapons_destroyed
    ]
    counted = (weapon.ammunition for weapon in weapons if weapon.ammunition in owner.counters)
    return [
        *(weapon.name for weapon in weapons),
        *(piece.name for piece in owner.profile.pieces),
        *dict.fromkeys(counted),
    ]


class Loot(Action, kind="loot"):
    """Moves things between two combatants. A weapon takes its ammunition and damage along."""

    works_on_the_dead = True
    who: Text
    source: Text
    things: tuple[Text, ...]

    def parties(self) -> Iterable[str]:
        return self.who, self.source

    def carry_out(self, scene: Scene) -> None:
        source = scene[self.source]
        profile, has = source.profile, {*things_to_loot(scene, self.source), *source.counters}
        if lacking := [name for name in self.things if name not in has]:
            raise Refusal(f"{source.name} has no {listed(lacking, 'or')}.")
        weapons = [weapon for weapon in profile.weapons if weapon.name in self.things]
        pieces = tuple(piece for piece in profile.pieces if piece.name in self.things)
        counted = {*self.things, *(weapon.ammunition for weapon in weapons)}
        counts = {name: count for name, count in source.counters.items() if name in counted}
        scene.change(
            self.source,
            profile=profile.but(
                weapons=tuple(weapon for weapon in profile.weapons if weapon not in weapons),
                pieces=tuple(piece for piece in profile.pieces if piece not in pieces),
            ),
            counters={name: n for name, n in source.counters.items() if name not in counts},
            weapon_damage={k: n for k, n in source.weapon_damage.items() if k not in self.things},
            weapons_lost={k: how for k, how in source.weapons_lost.items() if k not in self.things},
        )
        harm = {name: n for name, n in source.weapon_damage.items() if name in self.things}
        scene.change(self.who, weapon_damage=scene[self.who].weapon_damage | harm)
        in_any_hand = tuple(_without_the_strength(weapon, profile.bonus("s")) for weapon in weapons)
        _hand_over(scene, self.who, Gear(in_any_hand, pieces, counts))


def _without_the_strength(weapon: Weapon, strength: int | None) -> Weapon:
    """A melee weapon whose printed Damage had its owner's Strength Bonus in it, as SB+N."""
    if weapon.ranged or weapon.plus_sb or weapon.damage is None or strength is None:
        return weapon
    return weapon.but(damage=weapon.damage - strength, plus_sb=True)


class BeyondRepair(Tag):
    """A damaged weapon that has come to have this quality cannot be repaired."""


class Repair(ForEach, kind="repair"):
    """Mends one weapon, one piece of armour or one location's, or else all that is damaged."""

    thing: Text = ""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        owner, thing = scene[handle], self.thing
        under_it = [piece.covers for piece in owner.profile.pieces if piece.name == thing]
        covered = under_it[0] if under_it else [at for at in LOCATIONS if thing in ("", at)]
        armour = [location for location in owner.armour_lost if location in covered]
        weapons = [name for name in owner.weapon_damage if thing in ("", name)]
        stats = stats_of(scene, handle)
        for weapon in stats.weapons:
            if weapon.name in weapons and tagged(stats.of_weapon(weapon), BeyondRepair):
                weapons.remove(weapon.name)
                scene.warn(handle, f"cannot have the {weapon.name} repaired: it is ruined.")
        scene.change(
            handle,
            armour_lost={at: n for at, n in owner.armour_lost.items() if at not in armour},
            weapon_damage={k: n for k, n in owner.weapon_damage.items() if k not in weapons},
        )
        if mended := [*weapons, *(f"{location} armour" for location in armour)]:
            scene.emit(Did(handle, "repair", thing=listed(mended)))
        else:
            scene.advise(handle, f"has {'no damaged ' + thing if thing else 'nothing'} to repair.")
