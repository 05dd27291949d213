"""What an import cuts short, or cannot be sure of, is named in a warning or a refusal."""

import json

import pytest
from samples import HAMMERGEN, actor, adds, as_csv, as_xlsx, item

from wfrp_tracker.importers.formats import read_profiles, read_table
from wfrp_tracker.model.refusal import Refusal

BLOCK = "Eel\nM WS BS S T I Ag Dex Int WP Fel W\n4 31 32 33 34 35 36 37 38 39 40 12\n"
PROSE = "\n\nThe river runs on past the mill, and nobody comes." * 200
WIDE = [["Name", "WS", *[""] * 299, "T"], ["Eel", 30, *[""] * 299, 40]]
QUALITIES = {"value": [{"name": "x" * n} for n in range(1, 52)]}


def encoded(content):
    if isinstance(content, dict | list):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def warnings_of(content):
    return " ".join(read_profiles(encoded(content), "file").warnings)


def spell(*effects, **system):
    return item("spell", "Glim", effects, **{"cn": {"value": 1}} | system)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (as_csv(WIDE), "Row 2 is cut short, from 302 to 300 entries"),
        (as_xlsx(WIDE), "Row 2 is cut short, from 302 to 300 entries"),
        (actor(name="E" * 81), "its name is cut short, from 81 to 80 characters"),
        (actor(item("weapon", "A" * 78)), "from 78 to 76 characters"),
        (actor(item("talent", "A" * 90)), "from 90 to 80 characters"),
        (actor(item("weapon", "Axe", qualities=QUALITIES)), "qualities is cut short, from 51"),
        (HAMMERGEN | {"fate": 120}, "Fate is cut short, from 120 to 99"),
        (HAMMERGEN | {"equippedArmor": [{"name": "Cape", "ap": 1}]}, "Cape 1"),
        (spell(description={"value": "a" * 401}), "its text is cut short, from 401 to 400"),
        (spell(*[adds("s", 1)] * 21), "changes is cut short, from 21 to 20"),
        (spell(cn={"value": 100}), "its CN is cut short"),
        (BLOCK + "Trappings: " + "rope, " * 200, "a note is cut short"),
        (BLOCK + f"Traits: Hatred ({'Eels ' * 70})", "to 300 characters"),
        (BLOCK + "Traits: Fear 1" + PROSE + "\n\nSkills: Dodge 40", "to 8,000 characters"),
        (BLOCK.replace("Eel", "Eels (600)"), "head count is cut short, from 600 to 500"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_is_cut_short_is_named(content, said):
    assert said in warnings_of(content)


@pytest.mark.parametrize(
    "content", [BLOCK + "Traits: Fear 1" + PROSE, "Name,WS" + "," * 400 + "\nEel,30" + "," * 400]
)
def test_prose_after_a_block_and_empty_columns_are_no_loss(content):
    assert not warnings_of(content)


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (["", "a" * 1001], "Row 2: its text is cut short, from 1,001 to 1,000 characters."),
        (["Prone," * 51, ""], "Row 2: its Conditions cell is cut short, from 51 to 50 entries."),
    ],
)
def test_what_is_cut_from_a_tables_row_is_named(cells, said):
    rows = [["Roll", "Name", "Conditions", "Text"], ["01-00", "Gash", *cells]]
    assert read_table(as_csv(rows).encode(), "file")[1] == [said]


def test_a_header_too_far_down_is_refused_with_how_far_was_searched():
    with pytest.raises(Refusal, match="in its first 50 rows"):
        warnings_of("a,b\n" * 50 + "Name,WS\nEel,30")


@pytest.mark.parametrize(
    "content",
    [
        HAMMERGEN | {"edition": "5e"},
        "Name,Species,Career,Class,Status,Career Advancement Tracker,,\n"
        "Tilde,Human,Guard,Warriors,Brass 2,4,,\nPast Careers,,,\n",
        actor() | {"_stats": {"compendiumSource": "Compendium.wfrp5e-core.actors.Actor.a"}},
    ],
    ids=["json", "csv", "foundry"],
)
def test_the_fifth_edition_is_refused_by_name(content):
    with pytest.raises(Refusal, match="fifth edition"):
        warnings_of(content)


def test_among_others_only_the_fifths_are_left_out():
    both = [HAMMERGEN | {"edition": "5e", "name": "Ottla"}, HAMMERGEN | {"edition": "4e"}]
    found = read_profiles(encoded(both), "file")
    assert [each.name for each in found.profiles] == ["Tilde"]
    assert found.warnings[0].startswith("Ottla is left out: it is of WFRP's fifth edition")


@pytest.mark.parametrize(("version", "warns"), [("9.6.4", False), ("10.0.1", True)])
def test_a_foundry_system_that_plays_either_edition_is_warned_of(version, warns):
    assert ("fifth" in warnings_of(actor() | {"_stats": {"systemVersion": version}})) == warns


@pytest.mark.parametrize(
    ("result", "name"),
    [
        ({"text": "<b>Split Lip</b>: Gain 1 Bleeding Condition."}, "Split Lip"),
        ({"text": "<p><strong>Split Lip:</strong> Gain 1 Bleeding Condition.</p>"}, "Split Lip"),
        ({"text": "Gain 1 Bleeding Condition."}, "Gain 1 Bleeding Condition."),
        ({"name": "Gain 1 Bleeding Condition."}, "Gain 1 Bleeding Condition."),
    ],
)
def test_a_short_row_of_a_roll_table_keeps_its_conditions(result, name):
    [row] = read_table(encoded({"results": [{"range": [1, 100], **result}]}), "file")[0].rows
    assert (row.name, row.conditions) == (name, {"bleeding": 1})


SHEET = "| Name | WS | T | W |\n|---|---|---|---|\n| Ann | 30 | 30 | 12 |\n| Bo | 35 | 30 | 12 |\n"
ARMED = f"## {BLOCK}Traits: Weapon +7\n"
CRITICALS = "## Head Critical Wounds\n| Roll | Name | Wounds |\n|---|---|---|\n| 01-00 | Ow | 1 |\n"


@pytest.mark.parametrize(
    "parts", [(SHEET, ARMED, CRITICALS), (CRITICALS, ARMED, "Rain.\n" * 60, SHEET)], ids=["a", "b"]
)
def test_a_page_gives_its_sheet_its_stat_block_and_its_table(parts):
    found = read_profiles("\n".join(parts).encode(), "notes.md")
    read = [(each.name, each.characteristics["ws"], len(each.weapons)) for each in found.profiles]
    assert read == [("Ann", 30, 0), ("Bo", 35, 0), ("Eel", 31, 1)]
    assert ([*found.tables], found.warnings) == (["head"], [])


def test_two_columns_of_text_both_reach_a_spell():
    [glim] = read_profiles(b"Name,CN,Description,Notes\nGlim,2,It shines,at dusk", "file").spells
    assert glim.text == "It shines at dusk"


def test_a_tables_unknown_column_is_kept_and_named():
    table, warnings = read_table(b"Roll,Name,Scar\n01-00,Gash,On the chin", "file")
    assert table.rows[0].text == "Scar On the chin"
    assert "is not understood" in warnings[0]


def test_a_table_whose_text_gives_no_condition_says_so():
    _, warnings = read_table(b"Roll,Name,Text\n01-00,Riss,Saat 1 Verenvuoto.", "file")
    assert "No Condition is read" in warnings[0]


def test_a_code_page_is_named_as_a_guess_and_unicode_is_not():
    sheet = "Name,WS\nJürgen,30\n"
    assert "code page 1252, which is a guess" in warnings_of(sheet.encode("cp1252"))
    assert not warnings_of(sheet.encode("utf-16")) + warnings_of(sheet) + warnings_of(BLOCK)
