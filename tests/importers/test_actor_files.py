"""Actors from Foundry and Hammergen, in each kind of file that they come in."""

import json

from samples import HAMMERGEN, KEYS, actor, adds, item

from wfrp_tracker.importers.formats import read_profiles


def one(document):
    [profile] = read_profiles(json.dumps(document).encode(), "file").profiles
    return profile


def test_foundry_effects_count_once_and_only_when_they_apply():
    profile = one(
        actor(
            item("talent", "Copied", [adds("s", 5)]),
            item("talent", "Own", [adds("t", 5), adds("t", 9, disabled=True)]),
            item("trait", "Off", [adds("i", 9)]),
            item("spell", "Spell", [adds("ag", 9)]),
            item("disease", "Dormant", [adds("ag", -9)], duration={"active": False}),
            item("trapping", "Aura", [adds("wp", 9, system={"transferData": {"type": "aura"}})]),
            effects=[
                adds("s", 5, origin="Actor.x.Item.Copied"),
                adds("i", 9, origin="Actor.x.Item.Off"),
                {"statuses": ["bleeding"], "system": {"condition": {"value": 2}}},
            ],
            excludedTraits=["Off"],
        )
    )
    assert profile.characteristics == dict.fromkeys(KEYS, 32) | {"s": 37, "t": 37}
    assert (profile.max_wounds, profile.movement, profile.conditions) == (13, 4, {"bleeding": 2})


def test_foundry_items_give_weapons_armour_skills_and_ranks():
    profile = one(
        actor(
            item(
                "weapon",
                "Bow",
                damage={"value": "+9"},
                weaponGroup={"value": "bow"},
                qualities={"value": "Impale, Accurate"},
            ),
            item(
                "weapon",
                "Axe",
                damage={"value": "+SB+4"},
                weaponGroup={"value": "basic"},
                equipped={"value": True},
            ),
            item(
                "trait",
                "Bite",
                specification={"value": "+5"},
                rollable={"bonusCharacteristic": "s"},
            ),
            item("trait", "Armour", specification={"value": "1 (4)"}),
            item("trait", "Size", specification={"value": "Large"}),
            item("armour", "New", equipped={"value": True}, AP={"head": 2}, APdamage={"head": 1}),
            item("armour", "Old", worn={"value": True}, currentAP={"body": -1}, maxAP={"body": 2}),
            item("armour", "Packed", worn={"value": False}, AP={"body": 5}),
            item("skill", "Dodge", characteristic={"value": "ag"}, advances={"value": "10"}),
            *[item("talent", "Robust")] * 2,
        )
    )
    assert [(w.name, profile.flat_damage(w), w.ranged) for w in profile.weapons] == [
        ("Axe", 7, False),
        ("Bite", 8, False),
        ("Bow", 9, True),
    ]
    assert [profile.points_at(each) for each in ("head", "body", "left leg")] == [2, 3, 1]
    assert (profile.skills, profile.traits, profile.size) == ({"Dodge": 42}, {"Robust": 2}, "large")


def test_in_a_compendium_the_last_line_wins_and_deletions_count():
    entries = [
        actor(name="A"),
        actor(name="B"),
        actor("abc", name="A"),
        {"_id": "B", "$$deleted": True},
    ]
    found = read_profiles(
        "\n".join(map(json.dumps, entries)).replace('"system"', '"data"').encode(), "x.db"
    )
    assert [each.name for each in found.profiles] == ["A"]
    assert "equipment" in found.warnings[0]


def test_a_hammergen_character():
    profile = one(HAMMERGEN)
    assert (profile.side, profile.size, profile.points, profile.traits) == (
        "pc",
        "small",
        {"fate": 2},
        {"Robust": 2},
    )
    assert [each.as_typed for each in profile.pieces] == [
        "Armour:1:body+arms:metal",
        "Armour 2:2:body:metal",
    ]
    assert (profile.weapons[0].damage, profile.weapons[0].qualities) == (
        6,
        {"range": 60, "accurate": None},
    )


def test_a_word_where_a_number_should_be_is_named():
    foundry = actor()
    foundry["system"]["status"]["wounds"]["max"] = "n/a"
    foundry["system"]["characteristics"]["ws"]["initial"] = "lots"
    found = read_profiles(json.dumps([HAMMERGEN | {"fate": "n/a"}, foundry]).encode(), "file")
    assert [each.partition(" is not")[0] for each in found.warnings] == [
        "Tilde: Fate “n/a”",
        "Eel Wife: WS “lots”",
        "Eel Wife: Wounds “n/a”",
    ]
