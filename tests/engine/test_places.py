"""Laying a fight out on a line, in either game."""

import pytest
from helpers import Fight


@pytest.fixture(params=["core", "dh"])
def fight(request):
    return Fight(f"rules {request.param}; add Anka pc t=30 w=9; add Mook x2 t=30 w=9; distance 40")


def places(fight):
    return {each["name"]: each["place"] for each in fight.state["combatants"]}


def test_one_line_places_both_sides_and_one_takes_them_off(fight):
    assert places(fight) == {"Anka": 0, "Mook 1": 40, "Mook 2": 40}
    assert set(places(fight.do("distance off")).values()) == {None}


@pytest.mark.parametrize(
    ("where", "place"), [("-5", -5), ("+5", 5), ("anka", 0), ("well", 12), ("we", 12), ("", None)]
)
def test_a_place_is_a_number_a_combatant_or_a_spot(fight, where, place):
    fight.do(f"spot the well at 12; set m1 place={where}").has("mook1", place=place)


def test_a_spot_can_be_moved_and_forgotten(fight):
    fight.do("spot Old Mill 5; spot old mill m1")
    assert fight.encounter.spots == {"old mill": 40}
    assert not fight.do("spot old mill off").encounter.spots


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set m1 place=10000", "9999"),
        ("distance 10000", "9999"),
        ("distance -3", "0"),
        ("set m1 place=tower", "no combatant or spot “tower”"),
        ("spot tower off", "no spot “tower”"),
        ("spot anka 5", "cannot name a spot"),
        ("spot 7 5", "cannot name a spot"),
        ("set m1 place=all", "not all at one place"),
    ],
)
def test_a_place_that_cannot_be_is_refused(fight, line, cause):
    fight.refuses(line, cause)


def test_there_is_a_limit_to_spots(fight):
    fight.do("; ".join(f"spot post{n} {n}" for n in range(50))).refuses("spot gate 1", "50 spots")


def test_a_latecomer_stands_with_the_rearmost_of_their_side(fight):
    fight.do("set m2 place=55; add Straggler").says("rearmost").has("straggler", place=55)
    fight.do("add Friend ally").has("friend", place=0)


def test_the_rear_is_furthest_from_the_enemy_when_the_sides_have_crossed(fight):
    fight.do("set m1 place=-10; set m2 place=-30; add Straggler").has("straggler", place=-30)


def test_a_latecomer_does_not_show_where_a_secret_friend_stands(fight):
    fight.do("set m2 place=90 secret; add Straggler").has("straggler", place=40)


def test_reinforcements_get_their_place_as_they_arrive(fight):
    fight.do("add Late arrives=2; set all init=5; start; set m1,m2 place=7").has("late", place=None)
    fight.do("round").has("late", place=7)


def test_places_stay_behind_when_the_party_is_saved(fight):
    fight.do("set anka place=9; party save")
    Fight(f"rules {fight.encounter.rules}; add party").has("anka", place=None)


def test_the_distance_can_be_mended(fight):
    fight.do("add Straggler; fix step=-2 25").has("straggler", place=25)


def test_a_rider_and_their_mount_share_a_place():
    fight = Fight("rules core; add Anka pc; add Nag ally place=7; mount anka on nag")
    fight.has("anka", place=7).do("set anka place=20").has("nag", place=20)
