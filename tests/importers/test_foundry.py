"""What real Foundry actors do that a plain one does not."""

import json

import pytest
import yaml
from samples import actor, adds, item

from wfrp_tracker.importers.formats import read_profiles
from wfrp_tracker.model.refusal import Refusal


def found_in(document):
    return read_profiles(json.dumps(document).encode(), "actor.json")


def read(*items, **more):
    return found_in(actor(*items, **more)).profiles[0]


def trait(name, said="", **rollable):
    return item("trait", name, specification={"value": said}, rollable=rollable)


def weapon(name="Axe", damage="SB+4", group="basic", **system):
    system = {"equipped": True, "damage": {"value": damage}} | system
    return item("weapon", name, weaponGroup={"value": group}, **system)


def test_a_trait_of_2019_is_switched_off_by_its_number():
    hide = trait("Armour", "2")
    hide["id"] = 7
    del hide["_id"]
    assert read(hide).points_at("body") == 2
    assert read(hide, excludedTraits=[7]).points_at("body") == 0


def test_the_first_size_that_is_switched_on_counts():
    off = item("trait", "Size", specification={"value": "Tiny"}, disabled=True)
    assert read(off, trait("Size", "lrg"), trait("Size", "Enormous")).size == "large"
    assert read(item("talent", "Small")).size == "small"


@pytest.mark.parametrize(
    ("items", "settings", "wounds"),
    [
        ([], {}, 12),
        ([trait("Size", "Large")], {}, 24),
        ([trait("Size", "Large"), trait("Hardy")], {}, 30),
        ([item("talent", "Hardy"), item("talent", "Hardy")], {}, 18),
        ([trait("Swarm")], {}, 60),
        ([trait("Size", "Large")], {"autoCalc": {"wounds": False}}, 8),
    ],
)
def test_wounds_left_at_the_default_are_worked_out(items, settings, wounds):
    document = actor(*items, settings=settings)
    document["system"]["status"]["wounds"]["max"] = 8
    assert found_in(document).profiles[0].max_wounds == wounds


@pytest.mark.parametrize(
    ("how", "when_off", "when_on"),
    [
        ({"flags": {"wfrp4e": {"effectApplication": "equipped"}}}, 32, 42),
        ({"flags": {"wfrp4e": {"effectApplication": "damage"}}}, 32, 32),
        ({"flags": {"wfrp4e": {"applicationData": {"type": "target"}}}}, 32, 32),
        ({"flags": {"wfrp4e": {"applicationData": {"equipTransfer": True}}}}, 32, 42),
        ({"system": {"transferData": {"type": "document", "equipTransfer": True}}}, 32, 42),
        ({"system": {"transferData": {"type": "document"}}}, 42, 42),
    ],
)
def test_an_effect_applies_only_to_its_owner_and_when_it_should(how, when_off, when_on):
    for equipped, strength in ((False, when_off), (True, when_on)):
        belt = item("trapping", "Belt", [adds("s", 10, **how)], equipped={"value": equipped})
        assert read(belt).characteristics["s"] == strength


def test_a_template_adds_to_the_characteristics_and_so_to_the_skills():
    row = item("skill", "Row", characteristic={"value": "s"}, advances={"value": 5})
    profile = read(item("template", "Boatman", characteristics={"s": 10}), row)
    assert (profile.characteristics["s"], profile.skills) == (42, {"Row": 47})


def test_loaded_ammunition_adds_its_damage_qualities_and_range_but_not_its_effects():
    shot = item(
        "ammunition",
        "Shot",
        [adds("s", 10)],
        damage={"value": "+1"},
        range={"value": "Half weapon"},
        qualities={"value": [{"name": "impale"}]},
    )
    gun = weapon("Gun", "+9", "blackpowder", range={"value": "50"}, currentAmmo={"value": "Shot"})
    profile = read(gun, shot)
    assert profile.weapons[0].as_typed == "Gun:10:ranged:blackpowder:impale:range25"
    assert profile.characteristics["s"] == 32


@pytest.mark.parametrize(("said", "yards"), [("SB", 3), ("SBx2", 6), ("SB x 3", 9), ("60", 60)])
def test_a_range_may_be_so_many_times_sb(said, yards):
    thrown = read(weapon(group="throwing", range={"value": said})).weapons[0]
    assert thrown.qualities == {"range": yards}


def test_a_mode_beats_the_group_and_only_the_active_one_of_two_qualities_counts():
    either = [{"name": "hack", "group": 1, "active": True}, {"name": "impale", "group": 1}]
    drill = weapon(
        group="engineering", modeOverride={"value": "melee"}, qualities={"value": either}
    )
    assert read(drill).weapons[0].as_typed == "Axe:SB+4:engineering:hack"


def test_wear_counts_only_beyond_durable():
    durable = {"value": [{"name": "durable", "value": 2}]}
    axe = weapon(damageToItem={"value": 3}, qualities=durable)
    coat = item(
        "armour", "Coat", worn=True, AP={"body": 2}, APdamage={"body": 2}, qualities=durable
    )
    profile = read(axe, coat)
    assert (profile.weapons[0].formula, profile.points_at("body")) == ("SB+3", 2)
    assert profile.pieces[0].qualities == {"durable": 2}


def test_a_shield_is_known_by_its_quality_and_goes_last():
    lid = weapon("Pot Lid", "SB+1", qualities={"value": [{"name": "shield", "value": 1}]})
    names = [each.name for each in read(lid, weapon(equipped=False)).weapons]
    assert names == ["Axe", "Pot Lid"]


def test_attack_traits_with_no_number_or_with_dice():
    bite = trait("Bite #", "", bonusCharacteristic="s")
    spit = trait("Spit", "2", damage=True, attackType="ranged", dice="1d10")
    assert [each.as_typed for each in read(bite, spit).weapons] == ["Bite:SB", "Spit:1d10+2:ranged"]


def test_more_strength_bonus_goes_into_the_weapons():
    document = actor(weapon())
    document["system"]["characteristics"]["s"]["bonusMod"] = 1
    found = found_in(document)
    assert found.profiles[0].weapons[0].formula == "SB+5"
    assert "+1 to its S Bonus" in found.warnings[0]


def test_what_a_script_drives_is_a_note_with_a_warning():
    hide = item("mutation", "Bark Skin", [{"system": {"scriptData": [{"script": "x()"}]}}])
    found = found_in(actor(hide, item("psychology", "Hatred (Eels)"), item("psychology", "Fear")))
    profile = found.profiles[0]
    assert {"Mutation: Bark Skin", "Psychology: Fear"} <= {*profile.notes}
    assert [*profile.traits] == ["Hatred (Eels)"]
    assert "Bark Skin" in found.warnings[0]


def test_a_translated_actor_has_english_names():
    melee = item("skill", "Corps à corps (Base)", characteristic={"value": "ws"})
    profile = read(trait("Taille", "Énorme"), trait("Peur", "2"), melee)
    assert (profile.size, profile.traits) == ("enormous", {"Fear": 2})
    assert profile.skills == {"Melee (Basic)": 32}


def test_an_unpacked_actor_reads_the_same_from_yaml():
    document = actor(weapon(), trait("Fear", "1"))
    found = read_profiles(yaml.safe_dump(document).encode(), "eel.yml")
    assert found.profiles == found_in(document).profiles


@pytest.mark.parametrize(
    "tail",
    ["a: " + "[" * 100_000, "a: [", "a: &a [1]\nb: [" + "*a," * 99 + "]"],
    ids=["deep", "cut short", "aliases"],
)
def test_broken_or_swollen_yaml_is_refused(tail):
    with pytest.raises(Refusal, match="its YAML"):
        read_profiles(f"_id: x\nsystem:\n  b: 1\n{tail}".encode(), "eel.yml")
