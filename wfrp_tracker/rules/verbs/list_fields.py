"""The fields that put one more into a list of a profile, or replace the whole list."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.abilities.registry import OF_A_PROFILE, registry_of
from wfrp_tracker.rules.rulebook import Field
from wfrp_tracker.rules.verbs.traits import as_a_talent, read_trait, with_trait
from wfrp_tracker.rules.verbs.values import as_a_list, items_in
from wfrp_tracker.rules.verbs.weapons import read_piece, read_weapon

Put = Callable[[Combatant, str], Combatant]


def with_profile(combatant: Combatant, **changes: Any) -> Combatant:
    return combatant.but(profile=combatant.profile.but(**changes))


def with_entry(entries: Mapping[str, Any], name: str, value: Any, keep: bool) -> dict[str, Any]:
    """A copy with that entry set or left out, however its name was spelled before."""
    name = next((old for old in entries if squash(old) == squash(name)), name)
    return {key: each for key, each in {**entries, name: value}.items() if keep or key != name}


def put_trait(c: Combatant, text: str) -> Combatant:
    game = c.profile.game
    profile = c.profile.but(traits=with_trait(c.profile.traits, text, game))
    known = registry_of(game).held(*read_trait(text, game), OF_A_PROFILE)
    return c.but(profile=known.reshapes(profile) if known else profile)


def put_talent(c: Combatant, text: str) -> Combatant:
    return put_trait(c, as_a_talent(text, c.profile.game))


def put_piece(c: Combatant, text: str) -> Combatant:
    new = read_piece(text)
    pieces = with_entry({each.name: each for each in c.profile.pieces}, new.name, new, keep=True)
    return with_profile(c, pieces=tuple(pieces.values()))


def put_weapon(c: Combatant, text: str) -> Combatant:
    new = read_weapon(text)
    qualities = (registry_of(c.profile.game).find(each, ("quality",)) for each in new.qualities)
    new = new.but(ranged=new.ranged or any(each and each.is_for_shooting for each in qualities))
    weapons = with_entry({each.name: each for each in c.profile.weapons}, new.name, new, keep=True)
    return with_profile(c, weapons=tuple(weapons.values())).but(
        weapon_damage=with_entry(c.weapon_damage, new.name, 0, keep=False),
        weapons_lost=with_entry(c.weapons_lost, new.name, "", keep=False),
    )


def put_note(c: Combatant, text: str) -> Combatant:
    return with_profile(c, notes=(*c.profile.notes, text.strip())) if text.strip() else c


def whole_list(
    key: str, put_one: Put, items: Callable[[Combatant], Iterable[str]], hint: str
) -> Field:
    """A field that replaces a whole list."""

    def put(c: Combatant, text: str) -> Combatant:
        c = with_profile(c, **{key: type(getattr(c.profile, key))()})
        for item in items_in(text):
            c = put_one(c, item)
        return c

    return Field(key, key.title(), put, lambda c: as_a_list(items(c)), "Lists", hint, wordy=True)


def put_notes(c: Combatant, text: str) -> Combatant:
    return with_profile(c, notes=tuple(note.strip() for note in text.split("¶") if note.strip()))
