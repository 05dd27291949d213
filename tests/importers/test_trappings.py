"""Trappings arm an imported profile, and what is printed is never doubled."""

import pytest

from wfrp_tracker.importers.found import Found
from wfrp_tracker.model.profile import Profile, Weapon


def imported(trappings, **fields):
    found = Found()
    found.add_profile(Profile("Guard", notes=(f"Trappings: {trappings}",), **fields))
    return found.profiles[0]


def test_trappings_give_weapons_ammunition_and_armour():
    guard = imported("Crossbow with 12 bolts, Shield, Dagger, Sword, Mail Shirt, Lantern")
    assert [weapon.name for weapon in guard.weapons] == ["Sword", "Dagger", "Shield", "Crossbow"]
    assert (guard.counters, guard.points_at("body")) == ({"bolts": 12}, 2)


@pytest.mark.parametrize("printed", ["Weapon", "Sword", "Hand Weapon"])
def test_a_printed_weapon_and_printed_armour_count_the_trappings_already(printed):
    guard = imported("Sword, Dagger, Mail Shirt", weapons=(Weapon(printed, 7),), armour={"body": 2})
    assert [weapon.name for weapon in guard.weapons] == [printed, "Dagger"]
    assert guard.points_at("body") == 2
