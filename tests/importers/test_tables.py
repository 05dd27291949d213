"""The GM's own tables, from a file to the fight."""

import json

import pytest
from helpers import Fight
from samples import TABLE

from wfrp_tracker.importers.formats import read_profiles, read_table
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.session.library import Library


def test_the_gms_table_applies_its_row():
    table, _ = read_table(TABLE.encode(), "arm.csv")
    for name in ("body", "fumble"):
        Library().put_table(name, table)
    fight = Fight("add Anka ws=50 t=30 w=30 weapon=Axe:4; add Mook ws=20 t=30 w=30; start")
    fight.do("a mook 44 30 loc=50 crit=41").says("Gash")
    fight.has("mook", wounds=25, critical_wounds=1, conditions={"bleeding": 2, "stunned": 1})
    fight.do("a mook unopposed 99 fumble=40").has("anka", wounds=29)
    fight.do("anka -30 crit=00").has("anka", status="in").do("anka -5 crit=81").has(
        "anka", status="dead"
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("41-80", "45-80", "no row has 41-44"),
        ("41-80", "40-80", "overlap at 40"),
        ("01-40", "Jan-40", "date"),
    ],
)
def test_a_faulty_table_is_refused_by_name(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read_table(TABLE.replace(old, new).encode(), "arm.csv")


def test_a_foundry_roll_table_gives_its_words():
    results = [
        {"range": [1, 50], "text": "<b>Graze</b><br>It &amp; stings"},
        {"range": [51, 100], "name": "Gash"},
    ]
    table, _ = read_table(json.dumps({"results": results}).encode(), "t.json")
    assert [(row.name, row.text) for row in table.rows] == [("Graze", "It & stings"), ("Gash", "")]
    assert (table.row_for(-5).name, table.row_for(140).name) == ("Graze", "Gash")


def as_in_the_book(title, *effects):
    rows = [f"| {n:02} | *Row {n}* | 2 | {each} |" for n, each in enumerate(effects, 1)]
    header = "| Roll | Description | Wounds | Additional Effects |\n|---|---|---|---|"
    return "\n".join([f"## {title}\n\nRoll once, and apply it.\n", header, *rows, "\n"])


@pytest.mark.parametrize(
    ("said", "conditions"),
    [
        ("It hurts. Gain 2 Stunned Conditions.", {"stunned": 2}),
        ("Gain 1 Bleeding and two Blinded Conditions.", {"bleeding": 1, "blinded": 2}),
        ("You gain the Prone Condition.", {"prone": 1}),
        ("Gain 1 Bleeding Condition, and pass a Test or gain 1 Stunned.", {"bleeding": 1}),
        ("Gain 3 Bleeding Conditions that cannot be removed.", {"bleeding": 3}),
        ("Make an Endurance Test or gain the Prone Condition.", {}),
        ("Gain 1 Stunned Condition unless you pass a Cool Test.", {}),
        ("If you run, gain 1 Bleeding Condition.", {}),
        ("You take a step, stunned by the noise.", {}),
    ],
)
def test_the_books_layout_gives_the_conditions_that_hang_on_nothing(said, conditions):
    (row,) = read_table(as_in_the_book("Knocks", said).encode(), "knocks.md")[0].rows
    assert (row.name, row.wounds, row.conditions, row.text) == ("Row 1", 2, conditions, said)


def test_of_several_tables_each_is_taken_by_its_title():
    text = as_in_the_book("Head Critical Wounds", "Ow.") + as_in_the_book("Leg Wounds", "A.", "B.")
    assert len(read_table(text.encode(), "all.md", wanted="leg")[0].rows) == 2
    assert [*read_profiles(text.encode(), "all.md").tables] == ["head", "leg"]
    with pytest.raises(Refusal, match="more than one table"):
        read_table(text.encode(), "all.md", wanted="arm")


def test_the_older_json_of_a_table_has_its_wounds():
    rows = [{"name": "Dent", "wounds": "3", "description": "Gain 1 Stunned.", "range": [1, 100]}]
    (row,) = read_table(json.dumps({"rows": rows}).encode(), "old.json")[0].rows
    assert (row.wounds, row.conditions) == (3, {"stunned": 1})
