"""What a step puts in the library follows its undo, its redo and its mend."""

import pytest
from helpers import Fight
from hypothesis import given
from hypothesis import strategies as st

from wfrp_tracker.model.encounter import UnresolvedRoll
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.session.library import Library
from wfrp_tracker.storage import paths

ANKA = "rules core; add Anka pc t=30 w=12"


def ironhide():
    return dict(Library().defined("wfrp").get("Ironhide", ())).get("ap")


def jolt():
    return next((each.cn for each in Library().spells("wfrp") if each.name == "Jolt"), None)


def result():
    said = Library().typed_result_for(UnresolvedRoll("body", 20))
    return int(said.removeprefix("Rib -")) if said else None


KINDS = pytest.mark.parametrize(
    ("line", "stored"),
    [
        ("define Ironhide ap+{}", ironhide),
        ("set anka spell=Jolt:{}:damage1", jolt),
        ("injury anka Rib -{}", result),
    ],
)
START = f"{ANKA}; crit anka body 20"


@KINDS
def test_it_goes_on_undo_and_comes_back_on_redo_across_restarts(line, stored):
    fight = Fight(f"{START}; {line.format(3)}", save="One")
    assert stored() == 3
    fight = fight.reopened().do("undo")
    assert stored() is None
    fight.reopened().do("redo")
    assert stored() == 3


@KINDS
def test_it_changes_with_a_mend_and_what_it_replaced_comes_back(line, stored):
    Fight(f"{START}; {line.format(1)}")
    fight = Fight(f"{START}; {line.format(2)}; fix step=4 as {line.format(3)}", save="Two")
    assert stored() == 3
    fight = fight.reopened().do("undo")
    assert stored() == 2
    fight.do("undo step=4")
    assert stored() == 1


@KINDS
def test_what_another_fight_has_put_there_since_is_left(line, stored):
    fight = Fight(f"{START}; {line.format(1)}")
    Fight(f"{START}; {line.format(5)}")
    for later in ("undo", "redo", f"fix step=4 as {line.format(2)}", "fix step=1 as rules core"):
        fight.do(later)
        assert stored() == 5


def test_a_result_goes_with_the_roll_that_it_answered():
    Fight(f"{START}; injury anka Rib -1; fix step=3 crit=21")
    assert result() is None
    assert not Library().typed_result_for(UnresolvedRoll("body", 21))


def test_a_spell_stays_while_a_later_step_still_brings_it():
    fight = Fight("rules core; add Witch spell=Jolt:2:damage1; add Hag spell=Jolt:2:damage1")
    fight.do("undo step=2")
    assert jolt() == 2
    fight.do("undo step=3")
    assert jolt() is None


def test_a_newcomer_does_not_replace_or_take_away_a_known_spell():
    Fight("rules core; add Witch spell=Jolt:2:damage1")
    fight = Fight("rules core; add Hag spell=Jolt:4:damage1")
    assert jolt() == 2
    fight.do("undo")
    assert jolt() == 2


def test_a_mend_does_not_bring_back_what_the_gm_has_deleted():
    fight = Fight(f"{ANKA}; anka -1; define Ironhide ap+1")
    for path in paths.abilities("wfrp").glob("*.json"):
        path.unlink()
    fight.do("fix step=3 as anka -2")
    assert ironhide() is None


@given(
    script=st.lists(
        st.sampled_from(
            [
                *[f"define Ironhide ap+{n}" for n in (1, 2)],
                *[f"undo step=-{n}" for n in (1, 2, 3)],
                *[f"fix step=-{n} as define Ironhide ap+{n + 2}" for n in (1, 2)],
                *["undo", "undo", "redo", "roll 1d10"],
            ]
        ),
        max_size=12,
    )
)
def test_the_library_holds_the_last_definition_that_stands(script):
    Fight("define Ironhide ap+9")
    fight = Fight()
    for line in script:
        try:
            fight.do(line)
        except Refusal:
            continue
        assert ironhide() == dict(fight.encounter.defined.get("Ironhide", ())).get("ap", 9)
