"""A line that is nearly right is put right, or is told what is wrong with it."""

import pytest
from helpers import A_CORE_FIGHT, A_FIREFIGHT, Fight

from wfrp_tracker.model.refusal import Refusal


@pytest.mark.parametrize(
    ("start", "line", "meant"),
    [
        (A_FIREFIGHT, "set kade weapon=Gun:1d10:full10", "auto"),
        (A_FIREFIGHT, "add Vex weapon=Gun:1d10:full10", "auto"),
        (A_CORE_FIGHT, "set anka weapon=Spear:7:impail", "impale"),
    ],
    ids=["set", "add", "typo"],
)
def test_an_unknown_weapon_word_is_warned_of(start, line, meant):
    Fight(start).do(line).says("is no known quality").says(f"Did you mean {meant}")


@pytest.mark.parametrize("rules", ["core", "dh"])
def test_no_entry_of_the_library_is_warned_of(rules):
    fight = Fight(f"rules {rules}")
    for name in fight.tracker.library.names(fight.tracker.rules.game):
        assert "no known quality" not in fight.preview(f'add "{name}"')


def test_one_skill_is_given_as_one_weapon_is():
    fight = Fight("rules core; add Elsa skill=Language (Magick):58 skill=Heal:40")
    assert fight["Elsa"].profile.skills == {"Language (Magick)": 58, "Heal": 40}


def test_a_prayer_given_as_a_spell_is_said_to_be_a_prayer():
    Fight(A_CORE_FIGHT).refuses("set anka spell=Mended Hem", "is a prayer")


def test_another_combatants_prayer_is_offered_as_theirs():
    fight = Fight(f"{A_CORE_FIGHT}; add Odo pc pray=50 prayer=Mended Hem")
    with pytest.raises(Refusal, match="Odo has") as refused:
        fight.tracker.submit("pray mended at anka 12")
    fight.do(refused.value.offer).says("Odo invokes Mended Hem")


def test_overcasts_are_counted_by_name():
    fight = Fight(f"{A_CORE_FIGHT}; set anka pray=55 prayer=Mended Hem")
    fight.do("pray mended 12").says("2 overcasts: 2 unused")


def test_add_says_what_enter_and_tab_would_each_add():
    assert "Enter adds “gob” as it is; Tab gives Goblin" in Fight().preview("add gob")


def test_add_offers_the_entry_that_a_name_holds():
    assert "add from=goblin" in Fight().preview("add goblin boss")


def test_each_of_several_who_flee_does_so():
    fight = Fight(f"{A_CORE_FIGHT}; engage anka m1,m2; flee m1,m2 95 96")
    assert not fight["anka"].engaged
