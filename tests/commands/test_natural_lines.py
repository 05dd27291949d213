"""Lines that a GM tries first, with no manual."""

import pytest
from helpers import Fight

CAST = "rules core; add Anka pc from=knight; add Odo pc from=roadside friar; add goblin x3"


@pytest.mark.parametrize(
    "line",
    [
        "add Archer at 40 yards",
        "add Archer x1 ws=30 at 40",
        "add Archer; archer 40 yards",
        "add Archer; distance archer 40",
        "add Archer; archer is at 40 yd",
    ],
)
def test_a_distance_in_words_is_a_place(line):
    assert Fight(f"{CAST}; {line}")["archer"].place == 40


def test_range_is_taken_for_neither_a_place_nor_a_skill():
    assert "could be where they stand" in str(
        Fight(CAST).tracker.preview("set g1 range=40").refusal
    )


@pytest.mark.parametrize(
    "line", ["bandage anka 01", "staunch anka 01", "treat anka bleeding 01", "odo bandages anka 01"]
)
def test_bleeding_is_stopped_in_any_words(line):
    assert "bleeding" not in Fight(f"{CAST}; anka bleeding; {line}")["anka"].conditions


def test_what_is_said_of_a_group_passes_over_its_dead():
    fight = Fight(f"{CAST}; rename g3 to Grik; distance 10; start; kill g1; foes flee")
    assert fight["grik"].place > 10


def test_a_kind_of_character_is_offered_the_librarys_nearest():
    assert "Cinder Witch" in Fight(CAST).tracker.parse("add Elsa the wizard pc")[1].text


def test_one_word_of_an_entrys_name_will_do():
    assert Fight("add Odo pc from=friar")["odo"].profile.spells


def test_fists_are_never_dropped():
    assert not Fight("add troll; injury troll Numb drop")["troll"].weapons_lost
