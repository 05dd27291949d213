"""The party across several fights: merging, two parties, namesakes, mends and secrets."""

import json
import shutil
from pathlib import Path

import pytest
from gm import at_the_screen
from helpers import Fight
from hypothesis import given
from hypothesis import strategies as st

from wfrp_tracker.model.party import carried_over
from wfrp_tracker.storage import paths
from wfrp_tracker.views.players import players_view

ANKA = "add Anka pc ws=45 t=30 i=50 w=12 dodge=35 weapon=Axe:8"
PCS = f"rules core; {ANKA}; add Bruno pc t=30 i=40 w=10; party save"
RIDING = f"{PCS}; add Horse ally w=20; mount anka on horse; party save"
GUESTS = "rules core; add Cora pc i=60 t=30 w=9; party save guests"


def joined(script="", save=None):
    return Fight(f"rules core; add party; {script}", save)


def weapons(fight):
    return [each.as_typed for each in fight["anka"].profile.weapons]


def test_catching_up_keeps_what_only_one_side_changed():
    home = Fight(PCS)
    fight = joined("set anka weapon=Spear:9 trait=Champion note=Spy cool=40; wield anka spear")
    home.do("anka -1; set anka weapon=Bow:7 dodge=40 note=Owes; unset anka axe; party save")
    fight.do("add party").says("gains Bow:7").has("anka", wounds=11, wielding=["Spear"])
    profile = fight["anka"].profile
    assert (weapons(fight), {*profile.notes}) == (
        ["Bow:7:ranged:range50", "Spear:9"],
        {"Spy", "Owes"},
    )
    assert (profile.skills, [*profile.traits]) == ({"Dodge": 40, "Cool": 40}, ["Champion"])
    assert "party wins" not in fight.log


def test_what_was_prepared_outlasts_any_number_of_catchings_up():
    home, fight = Fight(PCS), joined("set anka ws=60; add Mule ally; mount anka on mule", "Den")
    for _ in range(3):
        home.do("anka -1; party save")
        (fight := fight.reopened()).tracker.catch_up()
    fight.has("anka", wounds=9, mount="Mule")
    assert fight["anka"].profile.characteristics["ws"] == 60


def test_a_real_conflict_is_named_with_both_values():
    home, fight = Fight(PCS), joined("set anka weapon=Axe:9; anka -2")
    home.do("set anka weapon=Axe:10; anka -5; party save")
    assert "you set for Anka gave way" in fight.tracker.catch_up()
    fight.do("undo; add party").says("party wins: Axe:9 → Axe:10, Wounds lost 2 → 5")


def test_an_injury_on_each_side_makes_two_critical_wounds():
    home, fight = Fight(PCS), joined("injury anka Gash for 3 days")
    home.do("injury anka Limp ag-10 for 9 days; party save")
    fight.do("add party").has("anka", critical_wounds=2, injuries=["limp", "gash"])


def test_a_fight_merges_from_its_own_last_save():
    Fight(PCS)
    fight = joined("anka -3; party save; set anka ws=60", "Den").reopened()
    joined("heal anka full; party save")
    assert "party wins" not in fight.do("add party").has("anka", wounds=12).log
    assert fight["anka"].profile.characteristics["ws"] == 60


@pytest.mark.parametrize("unknown", [("party", "mounts"), ("party", "mounts", "stamp")])
def test_a_fight_prepared_by_an_earlier_release_is_merged_too(unknown):
    def as_it_was_stored(fields):
        return {key: value for key, value in fields.items() if key not in unknown}

    home, fight = Fight(RIDING), joined("set anka weapon=Spear:9", "Den")
    fight.tracker.journal.close()
    path = fight.tracker.journal.path
    lines = [json.loads(each, object_hook=as_it_was_stored) for each in path.open("rb")]
    path.write_text("".join(f"{json.dumps(each)}\n" for each in lines))
    home.do("anka -4; party save")
    fight = Fight("start", "Den").has("anka", wounds=8, mount="Horse")
    assert weapons(fight) == ["Axe:8", "Spear:9"]


def test_a_released_fight_merges_from_the_party_that_it_saved(home):
    shutil.copytree(Path(__file__).parents[1] / "storage/released/v3", home)
    Fight("rules core; add party coven; set odo ws=66; party save")
    fight = Fight("set odo note=Spy; end fight; start", "Magic")
    assert fight["odo"].profile.characteristics["ws"] == 66
    assert (fight["odo"].profile.notes, "party wins" in fight.log) == (("Spy",), False)


def test_start_catches_up_with_a_party_saved_in_another_window():
    home, fight = Fight(PCS), joined()
    home.do("anka -7; kill bruno; party save")
    fight.do("start").says("Wounds 12 → 5").says("Bruno died").has("anka", wounds=5).has(round=1)


def test_start_respects_a_catching_up_that_was_undone_and_says_so():
    home, fight = Fight(PCS), joined()
    home.do("anka -7; party save")
    fight.tracker.catch_up()
    fight.do("undo; anka prone; start").says("Anka may be out of date").has("anka", wounds=12)


async def test_the_screen_tells_of_catching_up_at_the_start():
    home = Fight(PCS)
    async with at_the_screen(joined("add Mook i=9 w=9")) as gm:
        home.do("anka -7; party save")
        await gm.enter("start")
        await gm.enter("")
        assert "brought up to date first" in gm.text
        assert (gm.encounter.round, gm.encounter.living_pcs[0].wounds) == (1, 5)


def test_pcs_brought_along_unsaved_keep_their_changes_and_their_dead_stay_behind():
    home, last = Fight(PCS), joined("set anka weapon=Spear:9; kill bruno; add Dirk pc")
    fight = Fight("rules core")
    fight.tracker.bring_along(last.tracker.history)
    home.do("anka -1; party save")
    fight.do("start").has("anka", wounds=11)
    assert (fight.order, weapons(fight)) == (["Anka", "Dirk"], ["Axe:8", "Spear:9"])
    assert "no longer" not in fight.log


def test_with_two_parties_each_member_goes_home_and_a_newcomer_joins_the_first():
    Fight(PCS), Fight(GUESTS)
    fight = joined("add party guests; add Dirk pc; anka -3; cora -2")
    assert not fight.tracker.confirmation_for("party save")
    fight.do("party save; cora -1; anka -1; party save guests")
    assert joined().has("anka", wounds=9).order == ["Anka", "Bruno", "Dirk"]
    assert Fight("add party guests").has("cora", wounds=6).order == ["Cora"]


def test_both_parties_are_caught_up_with():
    home, guests, fight = Fight(PCS), Fight(GUESTS), joined("add party guests")
    home.do("anka -1; party save"), guests.do("cora -2; party save")
    fight.do("start").has("anka", wounds=11).has("cora", wounds=7)


def test_a_party_whose_last_member_dies_is_saved_as_gone():
    Fight(PCS), Fight(GUESTS)
    joined("add party guests; kill cora; party save")
    Fight().refuses("add party guests", "Cora died")
    joined("kill pcs; party save")
    Fight().refuses("add party", "Anka and Bruno died")


def test_a_copy_under_another_name_takes_nobody_from_their_party():
    Fight(PCS)
    joined("add Dirk pc; party save spare; party save")
    assert joined().order == Fight("add party spare").order == ["Anka", "Bruno", "Dirk"]


@pytest.mark.parametrize("other", ["Horse w=30", "Horse x2", "Horse ally", "Anka secret"])
def test_a_member_keeps_their_name_from_a_foe_or_an_ally(other):
    Fight(RIDING)
    fight = Fight(f"rules core; add {other}; add party; party save")
    for each in (fight, joined()):
        each.has("anka", side="pc", mount="Horse").has("horse", wounds=20)
    assert len(fight.order) > len(joined().order) == 3


def test_a_new_name_from_the_party_is_taken_from_a_foe():
    home, fight = Fight(PCS), joined("add Wolf")
    home.do("set anka name=Wolf; party save")
    fight.do("add party").has("wolf", side="pc").has("wolf2", side="foe")


def test_namesakes_of_two_parties_go_home_under_their_own_names():
    Fight(RIDING), Fight(f"{GUESTS}; add Horse ally w=25; mount cora on horse; party save")
    joined("add party guests; horse2 -5; party save").has("cora", mount="Horse 2")
    Fight("add party guests").has("cora", mount="Horse").has("horse", wounds=20, max_wounds=25)
    joined().has("horse", wounds=20, max_wounds=20)


def test_a_pc_saved_while_due_is_no_secret_later_and_one_who_is_due_stays_so():
    home, fight = Fight(PCS), joined("set anka arrives=2")
    home.do("anka -1; set bruno arrives=3; party save")
    assert not joined()["bruno"].secret
    assert (fight.do("add party")["anka"].arrives, fight["anka"].wounds) == (2, 11)
    assert not fight.do("start; round")["anka"].secret


def test_mending_the_partys_arrival_does_nothing_to_them_twice():
    Fight(PCS)
    fight = joined("anka -3; party save; fix step=2 as add party").has("anka", wounds=9)
    fight.refuses("fix step=2 w=20", "takes “set”")
    typed = Fight(f"rules core; {ANKA}; anka -3; party save typed")
    typed.refuses("fix step=2 as add party typed", "twice")


def test_a_mend_of_what_was_prepared_is_merged_again():
    home, fight = Fight(PCS), joined("set anka weapon=Spear:9")
    home.do("anka -1; party save")
    fight.do("start; fix step=3 as set anka weapon=Pike:7").has("anka", wounds=11)
    assert weapons(fight) == ["Axe:8", "Pike:7"]


def test_a_newer_releases_party_is_never_replaced_and_a_damaged_one_is_asked_about():
    fight = Fight(PCS)
    [path] = paths.parties("wfrp").iterdir()
    path.write_text('{"version": 99}')
    fight.refuses("party save", "newer wfrp-tracker")
    path.write_text("{")
    assert "cannot be read" in fight.tracker.confirmation_for("party save")


@pytest.mark.parametrize(
    ("side", "seen"), [("pc", ["Hex"]), ("foe", ["a prayer"]), ("foe secret", [])]
)
def test_a_lasting_spell_is_as_hidden_in_later_fights_as_it_was(side, seen):
    caster = f"add Witch {side} fel=60 pray=60 wp=40 i=60 prayer=Hex:ws-10:days3"
    first = Fight(f"{PCS}; {caster}; start; pray hex by witch at anka 21; end fight; party save")
    for fight in (first, joined("start; party save"), joined("start")):
        [anka] = [
            each for each in players_view(fight.tracker.history).figures if each.name == "Anka"
        ]
        assert [each.partition(" (")[0] for each in anka.effects] == seen


# Each changes something that no other does, so any two sets of them merge with no conflict.
CHANGES = [
    *["{} -3", "{} fatigued", "count {} sin 2", "set {} ws=61", "set {} w=+2", "set {} cool=44"],
    *["set {} weapon=Spear:9", "set {} weapon=Bow:7", "set {} trait=Champion", "set {} note=Spy"],
    *["injury {} Limp ag-10 for 9 days", "injury {} Gash for 3 days", "set {} alias=Hood"],
    *["effect {} Hale t+5 for 3 days", "set {} fortune=2"],
]
MEMBERS = {"anka": "party", "bruno": "party", "horse": "party", "cora": "guests"}


def lasting(pc):
    """What travels, in no particular order."""
    state = carried_over(pc)
    lists = (state.effects, state.profile.weapons)
    bare = state.but(effects=(), mount="", profile=state.profile.but(weapons=()))
    return bare, [sorted(map(repr, each)) for each in lists]


@given(
    changes=st.dictionaries(
        st.tuples(st.sampled_from(CHANGES), st.sampled_from([*MEMBERS])), st.integers(0, 3)
    ),
    namesakes=st.sets(st.sampled_from(["Anka", "Horse", "Cora secret", "Bruno ally"])),
    mends=st.booleans(),
)
def test_changes_in_two_fights_come_to_the_same_as_in_one(changes, namesakes, mends):
    def change(fight, *moments):
        for (line, who), moment in changes.items():
            if moment in moments:
                fight.do(line.format(f"@{fight[who].handle}"))
        return fight

    shutil.rmtree(paths.parties("wfrp"), ignore_errors=True)
    Fight(RIDING), Fight(GUESTS)
    expected = change(joined("add party guests"), 0, 1, 2, 3)
    elsewhere = joined("add party guests")
    fight = Fight("; ".join(["rules core", *(f"add {each}" for each in sorted(namesakes))]))
    arrival = fight.do("add party").tracker.history.last_id
    change(fight.do("add party guests"), 0)
    change(elsewhere, 1).do("party save")
    fight.tracker.catch_up()
    change(elsewhere, 2).do("party save")
    assert "party wins" not in change(fight, 3).do("start").log
    assert not fight.tracker.confirmation_for("party save")
    fight.do("party save" + (f"; fix step={arrival} as add party; party save" if mends else ""))
    for name, party in MEMBERS.items():
        home = Fight(f"rules core; add party {party}")
        assert lasting(home[name]) == lasting(fight[name]) == lasting(expected[name])
        assert len(home.order) == [*MEMBERS.values()].count(party)
