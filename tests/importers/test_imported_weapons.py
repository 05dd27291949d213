"""Counted natural weapons, and weapons that name their skill, from a file to the fight."""

import json

import pytest
from helpers import A_FIREFIGHT, Fight
from samples import HAMMERGEN, actor, item

from wfrp_tracker.importers.formats import read_profiles
from wfrp_tracker.importers.spreadsheets.combatants import as_csv
from wfrp_tracker.session.intake import take_in
from wfrp_tracker.session.library import Library

BLOCK = "Eel\nM WS BS S T I Ag Dex Int WP Fel W\n4 31 32 33 34 35 36 37 38 39 40 12\nTraits: "
POLEARM = item("skill", "Melee (Polearm)", characteristic={"value": "ws"}, advances={"value": 20})
MOOK = "add Mook ws=20 s=30 t=30 w=90 init=1"


def found_in(content):
    text = content if isinstance(content, str) else json.dumps(content)
    return read_profiles(text.encode(), "file")


def fight_with(content):
    take_in(Library(), [found_in(content).profiles[0].but(name="Eel")], replace=True)
    return Fight(f"rules core; add Eel init=50; {MOOK}; start")


def attack_trait(name, **rollable):
    return item("trait", name, specification={"value": "4"}, rollable=rollable)


def pole(skill):
    return item(
        "weapon",
        "Boathook",
        damage={"value": "SB+3"},
        weaponGroup={"value": "basic"},
        skill={"value": skill},
    )


@pytest.mark.parametrize(
    "content",
    [
        *(
            actor(attack_trait(name))
            for name in ("2 Tentacles", "2×Tentacles", "Tentacles (2)", "Tentacles x2")
        ),
        *(
            BLOCK + each
            for each in ("2 Tentacles +7", "Tentacles (2) +7", "2 Tentacules +7 (Hack)")
        ),
        "Name,WS,S,Weapon\nEel,31,33,2 Tentacles:7",
        HAMMERGEN | {"traits": [{"name": "2 Tentacles +7"}]},
    ],
    ids=lambda _: "",
)
def test_two_tentacles_give_two_free_attacks_a_round(content):
    fight, line = fight_with(content), "a mook with tent free unopposed 81"
    assert "has had that" not in fight.do(f"{line}; {line}").log
    fight.do(line).says("has had that free attack")


@pytest.mark.parametrize(
    ("items", "target"),
    [
        ([pole("Melee (Polearm)"), POLEARM], 52),
        ([attack_trait("Bite", skill="Melee (Polearm)"), POLEARM], 52),
        ([pole("Melee (Polearm)")], 32),
    ],
)
def test_a_foundry_weapon_is_used_with_the_skill_that_it_names(items, target):
    fight_with(actor(*items)).do("a mook 81 81").last(target=target)


def test_a_named_skill_that_the_actor_lacks_is_warned_of():
    assert "it lacks “Row”" in found_in(actor(pole("Row"))).warnings[0]


@pytest.mark.parametrize(
    ("skill", "target"), [("Melee (Polearm)", 59), ("melee (flail)", 39), ("row", 44), ("WP", 25)]
)
def test_a_typed_weapon_may_name_any_skill_or_characteristic(skill, target):
    fight = Fight(
        f"rules core; add Bo weapon=Boat Pole:SB+3:basic:skill={skill} ws=39 s=44 wp=25 init=50"
        f" skill.Melee (Polearm)=59; {MOOK}; start"
    )
    fight.do("a mook 81 81").last(target=target)
    profile = fight["bo"].profile
    assert read_profiles(as_csv([profile]), "export").profiles[0].weapons == profile.weapons


def test_a_weapon_names_its_skill_in_dark_heresy_too():
    fight = Fight(A_FIREFIGHT).do("set kade weapon=Rod:1d10:skill=wp; a s1 with rod 81")
    fight.last(target=33)


def test_a_damage_talent_adds_to_a_printed_weapon():
    fight = fight_with(BLOCK + "Weapon +7\nTalents: Strike Mighty Blow 2, Warrior Born")
    fight.do("a mook unopposed 30").last(target=31, damage=9)


def test_markup_in_a_sheets_cell_is_no_part_of_a_name():
    found = found_in("Name,WS\n**Ann**,30\n<b>Bo</b>&nbsp;,30")
    assert [each.name for each in found.profiles] == ["Ann", "Bo"]
