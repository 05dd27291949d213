import json

import pytest
from helpers import Fight
from samples import TABLE

from wfrp_tracker.importers.formats import read_table
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.storage.library import Library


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
