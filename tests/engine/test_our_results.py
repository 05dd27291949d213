"""The tracker's own tables: as severe as they should be, and never applied unasked."""

import pytest
from gm import at_the_screen
from helpers import Fight

from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.games.shared.stock import our_table
from wfrp_tracker.model.table import BODY_PARTS

CAST = (
    "rules core; add Hans pc ws=50 s=30 t=30 i=50 wp=30 w=40;"
    " add Reaver ws=30 s=30 t=30 i=20 wp=20 w=40; start"
)
NUMBERS = "ws=30 bs=30 s=30 t=30 i=20 ag=30 int=30 wp=30 fel=30 w=90"


@pytest.mark.parametrize(
    ("rules", "table"), [(name, each) for name in ("core", "dh") for each in RULESETS[name].tables]
)
def test_a_table_has_no_gap_and_each_row_says_whose_it_is(rules, table):
    rows = our_table(table).rows
    assert [row.low for row in rows] == [1, *(row.high + 1 for row in rows[:-1])]
    assert all("tracker's own" in row.text for row in rows)
    assert all(key in RULESETS[rules].conditions for row in rows for key in row.conditions)


@pytest.mark.parametrize(
    ("rules", "table"),
    [(name, each) for name in ("core", "dh") for each in RULESETS[name].mishap_tables],
)
def test_every_mishap_applies(rules, table):
    fight = Fight(f"rules {rules}; option results all; add Odo {NUMBERS.replace(' i=20', '')}")
    for row in our_table(table).rows:
        fight.do(f"mishap odo {table} 1 mod=+{row.low - 1}").says(row.name).has("odo", unnamed=[])
        fight.do("undo")


@pytest.mark.parametrize(("roll", "wounds"), [(1, 1), (30, 1), (31, 2), (51, 3), (71, 4), (99, 5)])
def test_a_critical_costs_more_wounds_the_higher_it_is_and_only_00_kills(roll, wounds):
    rows = [our_table(part).row_for(roll) for part in BODY_PARTS]
    assert {(row.wounds, row.death) for row in rows} == {(wounds, False)}
    assert all(our_table(part).row_for(100).death for part in BODY_PARTS)


def test_dark_heresys_critical_damage_kills_from_eight():
    for name in RULESETS["dh"].combat_tables:
        assert [our_table(name).row_for(total).death for total in (7, 8, 12)] == [False, True, True]


@pytest.mark.parametrize(
    ("option", "waiting"), [("ask", {"Hans", "Reaver"}), ("foes", {"Hans"}), ("all", set())]
)
def test_they_apply_only_to_those_whom_the_option_names(option, waiting):
    fight = Fight(CAST).do(f"option results {option}; crit hans head 5; crit reaver head 5")
    assert {each.name for each in fight.encounter.in_order if each.unnamed} == waiting


def test_a_result_once_typed_comes_before_ours():
    fight = Fight(CAST).do("crit reaver head 5; injury reaver Graze -1; option results all")
    fight.do("crit reaver head 5").has("reaver", unnamed=["head, 05"])


def test_taking_ours_applies_it_and_is_not_remembered_as_the_books():
    fight = Fight(CAST).do("crit hans head 5")
    roll = fight["hans"].unnamed[0]
    fight.do("injury hans ours").has("hans", wounds=39, conditions={"bleeding": 1}, unnamed=[])
    assert fight.says("tracker's own").tracker.library.typed_result_for(roll) == ""


def test_our_result_goes_with_its_roll():
    fight = Fight(CAST).do("crit hans head 5; injury hans ours; undo step=-2")
    fight.has("hans", wounds=40, conditions={})


async def test_the_prompt_shows_ours_and_tab_takes_it():
    async with at_the_screen(Fight(CAST)) as gm:
        await gm.enter("crit reaver head 5")
        assert "Split Eyebrow" in gm.text
        assert "Always ours" in gm.text
        await gm.keys("<tab>")
        assert gm.encounter.combatants["re"].conditions == {"bleeding": 1}
