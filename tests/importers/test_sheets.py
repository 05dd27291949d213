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
