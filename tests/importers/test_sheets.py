"""Combatants from spreadsheets."""

import pytest
from samples import ROWS, as_csv, as_xlsx

from wfrp_tracker.importers.formats import read_profiles


@pytest.mark.parametrize(
    "content",
    [
        as_csv(ROWS, ";").encode("cp1252"),
        as_csv(ROWS, "\t").encode("utf-16"),
        as_csv([["Our party"], [], [cell.upper() for cell in ROWS[0]], [""] * 8, ROWS[1]]).encode(
            "utf-8-sig"
        ),
        as_csv(ROWS, ";").replace('"14"', "14,0").replace("\n", "\r\n").encode(),
        as_xlsx([["Our party"], [], *ROWS]),
        f"```csv\n{as_csv(ROWS)}```\n".encode(),
    ],
    ids=["semicolons", "tabs", "title", "decimals", "xlsx", "fenced"],
)
def test_a_sheet_reads_the_same_however_it_was_saved(content):
    [clean] = read_profiles(as_csv(ROWS).encode(), "clean").profiles
    assert (clean.side, clean.max_wounds, clean.skills, clean.weapons[0].damage) == (
        "pc",
        14,
        {"Dodge": 34},
        7,
    )
    assert read_profiles(content, "saved").profiles == [clean]


def test_a_cell_that_is_not_understood_is_kept_and_named():
    found = read_profiles(b"Name,WS,Mood\nAsa,4.5,grim\nBo,1,2,3\n", "sheet")
    assert (found.profiles[0].characteristics, found.profiles[0].notes) == (
        {},
        ("WS: 4.5", "Mood: grim"),
    )
    assert "Row 3 has more cells" in found.warnings[2]


def test_a_sheets_lists_and_advances_are_read_as_printed():
    [profile] = read_profiles(
        b"Name,Dodge,Ag,Traits\nAsa,+5,35,Armour 2; Weapon +7; Size (Large)", "s"
    ).profiles
    assert (profile.skills, profile.armour["body"], profile.size) == ({"Dodge": 40}, 2, "large")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Paweł", "cp1250"), ("Гоблин", "cp1251"), ("Jürgen", "cp1252")]
)
def test_a_name_is_read_in_its_own_code_page(name, encoding):
    assert read_profiles(f"Name,WS\n{name},30\n".encode(encoding), "s").profiles[0].name == name


@pytest.mark.parametrize("cell", ["n/a", "N/A", "#REF!", "#N/A", "#DIV/0!"])
@pytest.mark.parametrize("column", ["WS", "Wounds", "AP", "Dodge", "Weapon", "Fate"])
def test_a_cell_with_no_number_is_named(column, cell):
    for content in (as_csv, as_xlsx):
        sheet = content([["Name", "T", column], ["Asa", 30, cell]])
        found = read_profiles(sheet.encode() if isinstance(sheet, str) else sheet, "s")
        assert found.profiles[0].weapons == ()
        assert f"Asa: {column} “{cell}” is not understood" in found.warnings[0]


def test_a_formula_that_was_never_worked_out_is_named():
    found = read_profiles(as_xlsx([["Name", "T", "W"], ["Asa", 30, "=B2/3"]]), "s")
    assert "W “#formula with no value”" in found.warnings[0]


@pytest.mark.parametrize("cell", ["Neutral", "n/a", "#REF!"])
def test_an_unknown_side_is_a_foe_and_says_so(cell):
    found = read_profiles(f"Name,WS,Side\nAsa,30,{cell}\n".encode(), "s")
    assert found.warnings == [f"Asa: Side “{cell}” is not understood, so it is a foe."]


def test_a_sheet_keeps_who_is_hidden_and_hides_when_in_doubt():
    found = read_profiles(
        b"Name,Alias,Secret,WS\nA,Monk,no,1\nB,,x,1\nC,,later,1\nD,#REF!,no,1\n", "s"
    )
    assert [(each.alias, each.secret) for each in found.profiles] == [
        ("Monk", False),
        *[("", True)] * 3,
    ]
    assert len(found.warnings) == 2


@pytest.mark.parametrize("cell", ["Axe +7\nBow +8", "Axe +7_x000D_\nBow +8", "Axe:7\r\nBow:8"])
def test_each_line_of_a_cell_is_an_item(cell):
    profile = read_profiles(as_xlsx([["Name", "Weapon"], ["Eel", cell]]), "a.xlsx").profiles[0]
    assert [(each.name, each.damage) for each in profile.weapons] == [("Axe", 7), ("Bow", 8)]


def test_a_second_header_has_columns_of_its_own_and_an_odd_one_spoils_nothing():
    text = "Name,WS,T\nEel,30,40\n\nOld Foes\nName,WS,BS,Ld\nOrc,3,3,7\n\nName,T,WS\nPike,41,31\n"
    found = read_profiles(text.encode(), "a.csv")
    assert [(p.name, p.characteristics["ws"]) for p in found.profiles] == [
        ("Eel", 30),
        ("Pike", 31),
    ]
    assert [each[:22] for each in found.warnings] == ["“Old Foes” is left out"]
