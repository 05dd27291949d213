"""Characters exported from Hammergen."""

import json

import pytest
from samples import HAMMERGEN

from wfrp_tracker.importers.formats import read_profiles
from wfrp_tracker.model.refusal import Refusal


def found_in(**more):
    return read_profiles(json.dumps(HAMMERGEN | more).encode(), "tilde.json")


def test_a_real_weapon_is_in_hand_and_ammunition_is_a_note():
    found = found_in(
        equippedWeapon=[
            {"name": "Stones", "type": "Ammunition", "dmg": "Weapon+1"},
            {"name": "Buckler", "type": "Melee", "dmg": "4"},
            {"name": "Drill", "type": "Melee", "group": "Engineering", "dmg": "9"},
        ],
        carried=[{"name": "Knife", "type": "Melee", "dmg": "4"}, {"name": "Rope", "type": "Other"}],
    )
    weapons = found.profiles[0].weapons
    assert [(each.name, each.ranged) for each in weapons] == [
        ("Drill", False),
        ("Knife", False),
        ("Buckler", False),
    ]
    assert "Stones" in found.warnings[0]


def test_skills_traits_pieces_and_spells_are_in_the_trackers_words():
    profile = found_in(
        basicSkills=[{"name": "Melee - Basic", "skill": 50}, {"name": "Melee (Any)", "skill": 35}],
        traits=[{"name": "Ward 9"}],
        equippedArmor=[{"name": "Cap", "ap": 1, "locations": ["Head"], "group": "Soft Leather"}],
        spells=[{"name": "Spark", "cn": 2, "range": "Willpower yards"}],
    ).profiles[0]
    assert (profile.skills, profile.traits["Ward"]) == ({"Melee (Basic)": 50}, 9)
    assert profile.pieces[0].as_typed == "Cap:1:head"
    assert (profile.spells[0].cn, profile.spells[0].tags["range"]) == (2, "wp")


@pytest.mark.parametrize("above", ["// My halfling\n", "# Tilde\n\n", "/* saved */ ", "Tilde:\n"])
def test_json_under_a_comment_is_still_json(above):
    text = above + json.dumps(HAMMERGEN, indent=1)
    assert read_profiles(text.encode(), "tilde.json").profiles == found_in().profiles


@pytest.mark.parametrize("separator", ",;\t")
def test_its_csv_is_refused_and_json_is_asked_for(separator):
    text = "Name,Species,Career,Class,Status,,\nTilde,Halfling,Cook,Burghers,Brass 2,,\n"
    text += "Past Careers,,\n,,\nName,Enc,AP\nMail Coat,1,2\n"
    with pytest.raises(Refusal, match="export JSON"):
        read_profiles(text.replace(",", separator).encode(), "tilde.csv")
