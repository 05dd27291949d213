"""Spells and prayers, from their own files and from an actor's."""

import json

import pytest
from helpers import Fight

from wfrp_tracker.engine.combat.spells import as_typed
from wfrp_tracker.games.wfrp.rules.data import CHARACTERISTICS
from wfrp_tracker.importers.formats import read_profiles
from wfrp_tracker.importers.spreadsheets.combatants import as_csv
from wfrp_tracker.model.text import as_token
from wfrp_tracker.session.intake import take_in, take_in_spells
from wfrp_tracker.session.library import Library


def item(kind="spell", name="Ember", **system):
    fields = {
        key: value if isinstance(value, dict) else {"value": value} for key, value in system.items()
    }
    return {"name": name, "type": kind, "system": {"cn": {"value": 3}} | fields}


def found_in(document):
    return read_profiles(json.dumps(document).encode(), "items.json")


@pytest.mark.parametrize(
    ("system", "typed"),
    [
        ({"damage": "+4", "magicMissile": True}, "missile4"),
        ({"magicMissile": True}, "missile0"),
        ({"damage": {"value": "Fellowship Bonus + 2", "dice": "1d10"}}, "damage=felb+2+1d10"),
        ({"range": "Self"}, "you"),
        ({"range": "TOUCH"}, "touch"),
        ({"range": "Half Willpower yards"}, "range=wp/2"),
        ({"range": "Willpower / 2 yards"}, "range=wp/2"),
        ({"range": "Initiative Bonus miles"}, "miles=ib"),
        ({"range": "AoE (Willpower Bonus yards)"}, "area=wpb"),
        ({"range": "You", "target": "Fellowship Bonus allies"}, "targets=felb"),
        ({"target": "1 (maximum)"}, "fixed"),
        ({"target": "Special"}, "special"),
        *(
            ({"target": {"value": f"2{x}Willpower Bonus yards", "aoe": True}}, "area=2xwpb")
            for x in ("x ", " * ", " × ")
        ),
        ({"duration": "Instant", "target": "1 "}, ""),
        ({"duration": "Willpower Bonus Rounds+"}, "rounds=wpb:extend"),
        ({"duration": {"value": "6 Rounds", "extendable": True}}, "rounds6:extend"),
        ({"duration": "1d10 hours"}, "hours=1d10"),
        ({"duration": "Until sunrise"}, "lasts=until sunrise"),
        ({"lore": "petty"}, "petty"),
        ({"lore": {"value": ["fire", "shadow"], "chosen": "shadow"}}, "lore=shadows"),
        ({"lore": "Dhar", "wind": "Dhar", "skill": "Cool"}, "lore=Dhar:skill=Cool:wind=Dhar"),
        ({"memorized": False}, "grimoire"),
        ({"overcast": {"enabled": True, "label": "Weight"}}, "pick=Weight"),
        ({"description": "<p>Warm; (dry</p>"}, "text=Warm, [dry"),
    ],
)
def test_a_foundry_spell_is_read_and_can_be_typed_again(system, typed):
    found = found_in(item(**system))
    assert ([*map(as_typed, found.spells)], found.warnings) == (
        [f"Ember:3:{typed}".rstrip(":")],
        [],
    )
    assert Fight(f"add A spell={as_token(as_typed(found.spells[0]))}")["a"].profile.spells == tuple(
        found.spells
    )


@pytest.mark.parametrize(
    "formula", ["__import__('os')", "2**9999", "Weapon Skill × Strength", "4 5"]
)
def test_a_formula_that_is_not_understood_stays_as_text(formula):
    found = found_in(item(damage=formula))
    assert (found.spells[0].tags, "is kept as text" in found.warnings[0]) == ({}, True)
    assert found.spells[0].text.startswith("Damage")


def test_an_actor_brings_its_prayers_counts_and_kinds_of_armour():
    effect = {"changes": [{"key": "system.characteristics.ws.modifier", "mode": 2, "value": "10"}]}
    prayer = item(
        "prayer", "Toll", type="miracle", god="Ona, Ru", damage={"value": "2", "addSL": True}
    )
    armour = [
        item("armour", kind, worn=True, armorType=kind, AP={"body": 1})
        for kind in ("mail", "softLeather")
    ]
    scores = {key: {"initial": 30} for key in CHARACTERISTICS}
    system = {
        "characteristics": scores,
        "status": {"sin": {"value": 2}, "corruption": {"value": 0}},
    }
    items = [prayer | {"effects": [effect]}, item(memorized=False), *armour]
    [profile] = found_in({"name": "Odo", "type": "npc", "system": system, "items": items}).profiles
    assert [*map(as_typed, profile.spells)] == [
        "Ember:3",
        "Toll:damage2:miracle:addsl:god=Ona, Ru:ws+10",
    ]
    assert (profile.counters, [each.metal for each in profile.pieces]) == (
        {"sin": 2},
        [True, False],
    )
    assert read_profiles(as_csv([profile]), "export").profiles == [profile]
    take_in(Library(), [profile])
    Fight("add Odo; add Ulla spell=ember").has("odo", counters={"sin": 2}).has(
        "ulla", spells=["ember"]
    )


def test_a_spreadsheet_of_spells_fills_the_library_and_replaces_none_unasked():
    sheet = (
        "My spells\nName;CN;Type;Range;Duration;Damage;Missile;Effect\n"
        "Ember;3,0;;Willpower yards;Instant;+4;x;Ablaze 1\nHymn;;Blessing;6 yards;6 rounds;;;WS"
        " +10\n"
        "Odd;two;;far;;;;smells\n"
    )
    found = read_profiles(sheet.encode("utf-16"), "spells.csv")
    assert [*map(as_typed, found.spells)][:2] == [
        "Ember:3:missile4:range=wp:ablaze1",
        "Hymn:range6:rounds6:ws+10",
    ]
    assert len(found.warnings) == 4
    assert not take_in_spells(Library(), found.spells)
    assert "another Ember" in take_in_spells(Library(), [found.spells[0].but(cn=9)])[0]
    assert Fight("add A spell=Ember")["a"].profile.spells[0].cn == 3
