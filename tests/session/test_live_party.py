"""A prepared fight follows the party's file."""

import pytest
from helpers import Fight
from hypothesis import given
from hypothesis import strategies as st
from lines import CAST, lines

from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.model.party import PASSING_CONDITIONS
from wfrp_tracker.model.refusal import Fault, Refusal
from wfrp_tracker.storage import paths

PCS = "rules core; add Anka pc t=30 i=50 w=12 fortune=2; add Bruno pc t=30 i=40 w=10; party save"


@pytest.fixture
def prepared():
    """Two fights, prepared on the same day."""
    Fight(PCS)
    first, second = (
        Fight("rules core; add party; add Mook i=9 w=9", name) for name in ("One", "Two")
    )
    return first, second


def test_a_prepared_fight_opens_with_the_party_as_it_stands(prepared):
    first, second = prepared
    second.do("anka surprised; set anka init=7")
    first.do("start; anka -7; anka prone; injury anka Limp ag-10 for 9 days; count anka sin 2")
    first.do("add Horse ally; mount anka on horse; add Cora pc; end fight; party save")
    assert "brought up to date" in second.tracker.catch_up()
    second.has("anka", wounds=5, conditions={"surprised": 1}, initiative=7, mount="Horse")
    second.has("anka", injuries=["limp"], critical_wounds=1, counters={"sin": 2}).has(
        "cora", side="pc"
    )
    assert not second.reopened().tracker.catch_up()


def test_what_changed_is_told_and_is_one_undo(prepared):
    first, second = prepared
    first.do("anka -7; party save")
    second.do("add party").says("Wounds 12 → 5").do("undo").has("anka", wounds=12)


def test_a_party_that_comes_back_to_how_it_was_is_still_news(prepared):
    first, second = prepared
    for line, wounds in (("anka -7", 5), ("anka +7", 12)):
        first.do(f"{line}; party save")
        second.tracker.catch_up()
        second.has("anka", wounds=wounds)


def test_a_copy_that_is_the_newer_is_left_alone_and_so_is_one_who_was_removed(prepared):
    _, second = prepared
    second.do("anka -3; remove bruno")
    assert (second.tracker.catch_up(), second.order) == ("", ["Anka", "Mook"])


def test_a_fight_under_way_is_only_told_that_the_party_differs(prepared):
    first, second = prepared
    second.do("start")
    first.do("anka -7; party save")
    assert "moved on" in second.tracker.catch_up()
    second.refuses("add party", "Anka .Wounds 12 → 5").has("anka", wounds=12)


def test_an_older_copy_never_replaces_a_newer_in_silence(prepared):
    first, second = prepared
    first.do("anka -7; party save; anka -1")
    assert "older" not in first.preview("party save")
    assert "copy of Anka is older" in second.preview("party save")
    second.do("party save").says("older")


def test_one_who_has_died_is_named_and_the_fight_still_opens(prepared):
    first, second = prepared
    first.do("kill bruno; party save")
    second.do("add party").says("Bruno has died since")
    assert "copy of Bruno is older" in second.preview("party save")


@pytest.mark.parametrize(("content", "cause"), [(None, "no saved party"), (b"{", "is broken")])
def test_a_party_that_cannot_be_read_is_named_and_the_fight_still_opens(prepared, content, cause):
    [path] = paths.parties("wfrp").iterdir()
    path.write_bytes(content) if content else path.unlink()
    assert cause in prepared[1].tracker.catch_up()
    prepared[1].do("start").has("anka", wounds=12)


def test_a_named_party_is_followed_by_its_name():
    Fight(f"{PCS}; party save The Crows")
    fight = Fight("rules core; add party the crows")
    Fight("rules core; add party The Crows; anka -2; party save; anka -2; party save B")
    fight.tracker.catch_up()
    fight.has("anka", wounds=10)
    Fight("rules core; add party").has("anka", wounds=12)
    assert "as the party the crows" in fight.preview("party save")


def test_a_copy_is_older_though_it_has_been_in_the_saved_state(prepared):
    first, _ = prepared
    first.do("anka -7; party save")
    Fight("rules core; add party; heal anka full; party save")
    assert "copy of Anka is older" in first.reopened().preview("party save")


def test_a_prepared_fight_catches_up_with_a_state_that_it_has_been_in(prepared):
    first, second = prepared
    first.do("anka -7; heal anka full")
    second.do("anka -7; party save")
    first.tracker.catch_up()
    first.has("anka", wounds=5)


def test_a_fight_knows_its_own_save_after_reopening_and_after_an_undo(prepared):
    first = prepared[0].do("anka -7; party save").reopened().do("undo")
    assert (first.tracker.catch_up(), first.tracker.confirmation_for("party save")) == ("", "")


def test_undoing_a_catch_up_makes_the_copy_older_again(prepared):
    first, second = prepared
    first.do("anka -7; party save")
    second.do("add party; bruno -1; party save; undo; undo")
    assert "Anka" in second.tracker.confirmation_for("party save")


def test_a_party_that_changed_and_changed_back_is_caught_up_with(prepared):
    first, second = prepared
    first.do("anka -7; party save; anka +7; party save")
    second.tracker.catch_up()
    assert not second.do("anka -1").tracker.confirmation_for("party save")


def test_a_death_in_an_older_copy_is_asked_about(prepared):
    first, second = prepared
    first.do("bruno -1; party save")
    assert "Bruno is older" in second.do("kill bruno").tracker.confirmation_for("party save")


def test_an_edit_to_the_partys_file_is_news(prepared):
    [path] = paths.parties("wfrp").iterdir()
    path.write_text(path.read_text().replace('"max_wounds": 12', '"max_wounds": 13'))
    prepared[0].tracker.catch_up()
    prepared[0].has("anka", wounds=13)


def test_a_renamed_pc_is_the_same_member_in_every_fight(prepared):
    first, second = prepared
    first.do("set anka name=Anya")
    assert (first.tracker.catch_up(), first.tracker.confirmation_for("party save")) == ("", "")
    first.do("anya -2; party save; set anya name=Bea; party save")
    second.tracker.catch_up()
    assert second.has("bea", wounds=10).order == ["Bea", "Bruno", "Mook"]


def test_a_fight_under_way_is_told_of_a_death_elsewhere(prepared):
    first, second = prepared
    first.do("kill bruno; party save")
    assert "Bruno died in another fight" in second.do("start").tracker.catch_up()


@pytest.mark.parametrize("fall", ["dismount anka", "anka unconscious", "kill anka"])
def test_a_mount_stays_in_the_party_without_its_rider(fall):
    Fight(f"{PCS}; add Horse ally; add Guide ally; mount anka on horse; {fall}; party save")
    Fight("rules core; add party; party save")
    assert {*Fight("rules core; add party").order} - {"Anka"} == {"Bruno", "Horse"}


LASTS = ("wounds", "max_wounds", "critical_wounds", "injuries", "days_left", "counters", "fortune")
LASTS += ("resolve", "spells", "abilities", "unnamed")


@pytest.mark.parametrize("rules", ["core", "dh"])
@given(script=st.lists(lines(), max_size=30), seed=st.integers(0, 99))
def test_saving_and_adding_the_party_changes_nothing_that_should_last(rules, script, seed):
    fight = Fight(f"rules {rules}; {'; '.join(CAST[RULESETS[rules].game])}; start", seed=seed)
    hurts = ["injury an Limp ag-10 for 9 days", "count an sin 1", "effect an Hale t+5 for 3 days"]
    for line in (*hurts, *script, "start", "end fight", "back pcs", "party save"):
        try:
            fight.tracker.submit(line)
        except Refusal as refusal:
            assert not isinstance(refusal, Fault)
    if fight.encounter.living_pcs:
        again = Fight(f"rules {fight.encounter.rules}; add party")
        for old in (each for each in fight.state["combatants"] if each["side"] == "pc"):
            again.has(old["name"], **{key: old[key] for key in LASTS})
            again.has(
                old["name"],
                conditions={
                    k: n for k, n in old["conditions"].items() if k not in PASSING_CONDITIONS
                },
            )
            assert again[old["name"]].profile == fight[old["name"]].profile


def test_fortune_from_a_refill_is_not_missed_in_the_next_fight():
    Fight("rules core; add Anka pc fate=2; refill anka; party save")
    assert "no Fortune" not in Fight("rules core; add party").log
