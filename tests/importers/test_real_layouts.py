"""Layouts that GMs' own notes have, where a wrong reading would pass unnoticed."""

import json

import pytest
from samples import as_xlsx

from wfrp_tracker.importers.formats import read_profiles
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.session.import_paths import read_all, sources_of
from wfrp_tracker.session.library import Library
from wfrp_tracker.storage import paths

HEADER = "M WS BS S T I Ag Dex Int WP Fel W"
ROW = "4 41 32 33 34 35 36 37 38 39 40 12"
GRID = f"{HEADER}\n{ROW}\n"
HERETIC = "HERETIC\nWS BS S T Ag Int Per WP Fel\n31 32 33 34 35 36 37 38 39\nWounds: 9\n"
SAYS = "She has lived by the mill for years, and is owed money by most who pass it.\n\n"


def read(text, name="Ulla Brand.md"):
    return read_profiles(text.encode(), name)


def only(text):
    [profile] = read(text).profiles
    return profile


@pytest.mark.parametrize(
    ("above", "name", "is_sure"),
    [
        (f"OLD NAN – HUMAN PEDLAR (BRASS 1)\n\n{SAYS}Her Mule\n\n{SAYS}", "Old Nan", False),
        ("## Name – Species/Career (status)\n", "Ulla Brand", False),
        (
            "Ratcatcher: Ulf Senn\nLooks: Thin.\n\nRatcatcher (1 Hunter) Brass 3\n",
            "Ulf Senn",
            False,
        ),
        ("# Ulf Senn\n\nHome: Upper Weir\n", "Ulf Senn", True),
        ("## Jo, Mo, and Big Flo – Porters (Brass 2)\n", "Jo, Mo, and Big Flo", True),
        ("## Jo, thief and liar\n", "Jo", True),
        ("# Ulf Senn\n\n| Career | Ferryman |\n| Eyes | Grey |\n\n", "Ulf Senn", True),
        ("ulF SeNN\n", "Ulf Senn", True),
    ],
)
def test_the_name_is_the_characters_and_a_close_call_is_said(above, name, is_sure):
    found = read(above + GRID)
    assert (found.profiles[0].name, not found.warnings) == (name, is_sure)


@pytest.mark.parametrize(
    "lines",
    [
        "Fate 2, Fortune 1, Resilience 3, Resolve 0",
        "Fate: 2 Fortune: 1/2\nResilience 3; Resolve 0.",
        "| Fate | 2 | Species |\n| Fortune | 1 | As Fate |\n| Resilience | 3 |\n| Resolve | 0 |",
    ],
)
def test_points_are_read_however_they_are_set_out(lines):
    found = read(f"ULF\n{GRID}{lines}\nTraits: Weapon +7")
    assert found.profiles[0].points == {"fate": 2, "fortune": 1, "resilience": 3, "resolve": 0}
    assert (len(found.profiles[0].weapons), found.warnings) == (1, [])


def test_wounds_may_be_called_hp_and_their_lack_is_said():
    grid = f"ULF\n{HEADER[:-2]}\n{ROW[:-3]}\n"
    assert only(f"{grid}\n| **HP (Wounds)** | 13 | SB + 2×TB |").max_wounds == 13
    assert read(grid).warnings == ["Ulf: no Wounds were found for it."]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}\n\n- **Eel** — {ROW}\n  Traits: Bite +3\n- **Pike** — {ROW}\nTraits: Bite +5",
        f"# Fish\n{HEADER}\nEel\t{ROW}\nTraits: Bite +3\nPike\t{ROW}\nTraits: Bite +5",
    ],
)
def test_named_rows_share_one_header(text):
    found = read(text)
    assert [(p.name, p.max_wounds, p.weapons[0].damage) for p in found.profiles] == [
        ("Eel", 12, 3),
        ("Pike", 12, 5),
    ]
    assert found.warnings == []


def test_lists_under_a_table_of_several_are_given_with_a_warning():
    found = read(f"{HEADER}\nEel\t{ROW}\nPike\t{ROW}\nTraits: Bite +5")
    assert "may be for the other rows too" in found.warnings[0]


SIDEWAYS = [
    ["", "Asa", "Bo"],
    *([key, 20 + n, 40 + n] for n, key in enumerate(HEADER.split()[1:])),
    ["Weapon", "Axe +7", "Bow +8"],
]


@pytest.mark.parametrize(
    "content",
    [
        "".join(f"|{'|'.join(map(str, row))}|\n" for row in SIDEWAYS).encode(),
        "".join(f"{';'.join(map(str, row))}\r\n" for row in SIDEWAYS).encode(),
        as_xlsx(SIDEWAYS),
    ],
    ids=["markdown", "csv", "xlsx"],
)
def test_a_sheet_may_have_a_column_for_each_character(content):
    profiles = read_profiles(content, "party").profiles
    assert [
        (p.name, p.characteristics["bs"], p.max_wounds, p.weapons[0].name) for p in profiles
    ] == [
        ("Asa", 21, 30, "Axe"),
        ("Bo", 41, 50, "Bow"),
    ]


def test_items_with_no_comma_between_are_parted_once_they_are_whole():
    weapons = (
        "**Armes Hache** (Mêlée 45, Dégâts DR + 7) **Fronde** (Dégâts DR + 6, Portée 60 mètres)"
    )
    profile = only(f"ULF\n{GRID}{weapons}\n\nTraits: Armour (Jack) and Helm 2")
    assert [(w.name, w.damage, w.ranged) for w in profile.weapons] == [
        ("Hache", 7, False),
        ("Fronde", 6, True),
    ]
    assert profile.points_at("body") == 2


def test_a_list_runs_on_over_a_page_number():
    lists = "Skills: Dodge (Ag +10), Common\n\n88\n\n### Lore (Int), Climb (S).\n\nArmour: Body 3"
    profile = only(HERETIC + lists)
    assert profile.skills == {"Dodge": 45, "Common Lore": 36, "Climb": 33}
    assert profile.armour == {"body": 3}


def test_a_row_of_totals_is_no_spell():
    assert [spell.name for spell in read("Name,CN\nGlim,2\nTotal:,2\n").spells] == ["Glim"]


def test_the_gms_own_gear_arms_an_import():
    library = Library()
    (folder := paths.library("wfrp")).mkdir(parents=True)
    (folder / "gear.txt").write_text("Eel Spear = weapon SB+5\n", encoding="utf-8")
    text = f"ULF\n{GRID}Trappings: Eel Spear"
    [ulf] = read_profiles(text.encode(), "ulf", catalogue_of=library.catalogue).profiles
    assert [weapon.formula for weapon in ulf.weapons] == ["SB+5"]


@pytest.mark.parametrize(
    "text",
    [
        "Vous gagnez 2 États Sonné. Réussissez un Test ou gagnez 1 État À Terre.",
        "Du erhältst zwei Betäubt-Zustände. Wenn der Wurf misslingt, erhältst du 1 Liegend.",
        "Otrzymujesz 2 poziomy Oszołomienia. Jeśli nie zdasz, otrzymujesz 1 Powalenie.",
        "Вы получаете 2 состояния оглушения. Пройдите проверку или получите 1 кровотечение.",
    ],
)
def test_a_table_gives_its_conditions_in_other_languages(text):
    found = read(f"Kritische Kopftreffer\nRoll;Name;Wounds;Text\n01-00;Bonk;1;{text}")
    assert found.tables["head"].rows[0].conditions == {"stunned": 2}
    assert "left to you" in found.warnings[0]


def test_dark_heresys_layout_of_a_table_is_read():
    text = "# Energy Critical Effects: Leg\n|Critical Damage|Critical Effect|\n|1-9|Ow.|\n|10+|Oh.|"
    assert [row.low for row in read(text).tables["energy-leg"].rows] == [1, 10]


def test_a_table_that_ends_short_says_so():
    assert "It ends at 60" in read("Fumbles\nRoll,Name\n01-60,Oops").warnings[0]


def test_foundrys_key_names_a_table_and_its_items_give_the_wounds(tmp_path):
    results = [
        {"range": [1, 50], "text": "@UUID[a.b]{Otarcie}"},
        {"range": [51, 100], "text": "Hm"},
    ]
    table = {"name": "Au", "flags": {"wfrp4e": {"key": "critarm"}}, "results": results}
    items = [
        {
            "name": "Otarcie",
            "type": "critical",
            "system": {
                "wounds": {"value": wounds},
                "location": {"value": location},
                "description": {"value": "<p>Gain 1 @Condition[Bleeding] Condition.</p>"},
            },
        }
        for location, wounds in (("Leg", "4"), ("Arm", "2"))
    ]
    for name, content in (("table", table), ("items", items)):
        (tmp_path / f"{name}.json").write_text(json.dumps(content), encoding="utf-8")
    files = [str(tmp_path / "table.json"), str(tmp_path / "items.json")]
    found = read_all(sources_of(files), Library().catalogue)
    row = found.tables["arm"].rows[0]
    assert (row.high, row.wounds, row.conditions) == (50, 2, {"bleeding": 1})
    assert found.warnings == ["No critical item gives the Wounds of “Hm”."]
    with pytest.raises(Refusal, match="with their RollTables"):
        read(json.dumps(items))


@pytest.mark.parametrize(
    ("text", "conditions", "tags"),
    [
        ("Gain a Bleeding Condition and a Broken Bone injury.", {"bleeding": 1}, {}),
        ("Gain 1d10+2 Stunned Conditions.", {}, {"stunned": "1d10+2"}),
        ("Gain seven Stunned Conditions.", {"stunned": 7}, {}),
        ("Your opponent gains 1 Stunned Condition.", {}, {}),
        ("Gain 1 Bleeding Condition. Gain 2 Bleeding Conditions.", {"bleeding": 3}, {}),
    ],
)
def test_a_rows_words_give_only_what_they_say(text, conditions, tags):
    [row] = read(f"Fumbles\nRoll;Name;Text\n01-00;Oops;{text}").tables["fumble"].rows
    assert (row.conditions, row.tags) == (conditions, tags)


def test_a_table_is_continued_only_by_its_own_rows():
    parts = {"Head Critical Wounds": "01-50", "Arm Critical Wounds": "51-00", "Weather": "2-6"}
    text = "".join(
        f"# {title}\n|Roll|Name|Wounds|\n|{roll}|Ow|1|\n\n" for title, roll in parts.items()
    )
    assert {name: len(table.rows) for name, table in read(text).tables.items()} == {
        "head": 1,
        "arm": 1,
    }
