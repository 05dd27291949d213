"""Moving, charging and shooting in a fight with places. Everyone has M 4, and so a Run of 16."""

import pytest
from helpers import Fight

from wfrp_tracker.forecast.simulate import Job, play_out

CAST = (
    "rules core; add Anka pc m=4 ws=45 bs=40 s=30 t=35 i=50 ag=40 wp=30 w=12 cool=40"
    " weapon=Axe:8 weapon=Bow:7:range50;"
    " add Mook x2 m=4 ws=30 bs=30 s=30 t=30 i=20 ag=20 wp=20 w=20 weapon=Club:7; start"
)
RIDING = "add Nag ally m=7 t=35 i=10 w=22 size=large; mount anka on nag"


@pytest.fixture
def fight():
    return Fight(f"{CAST}; distance 40")


@pytest.mark.parametrize(
    ("yards", "target"),
    [(5, 80), (6, 60), (25, 60), (26, 40), (50, 40), (51, 30), (100, 30), (101, 10), (150, 10)],
)
def test_a_shot_takes_its_band_from_the_distance_or_from_the_yards_typed(fight, yards, target):
    fight.do(f"a m1 with bow yards={yards} 95").last(target=target)
    fight.do(f"distance {yards}; a m1 with bow 95").last(target=target)


def test_past_the_last_band_a_shot_warns_and_goes_through(fight):
    fight.do("distance 151; a m1 with bow 95").says("150 yd at most").last(target=10)


@pytest.mark.parametrize(("band", "target"), [("short", 60), ("normal", 40)])
def test_a_typed_band_stands(fight, band, target):
    fight.do(f"distance 60; a m1 with bow {band} 95").last(target=target)


def test_a_shot_after_a_move_is_harder_for_that_round_only(fight):
    fight.do("move anka to m1 1; a m1 with bow 95").last(target=30)
    fight.do("round; a m1 with bow 95").last(target=40)


def test_with_no_weapon_named_one_that_reaches_is_taken(fight):
    fight.do("a m1 23").says("with Bow").has("anka", place=0)


@pytest.mark.parametrize(("yards", "target"), [(3, 45), (4, 55), (16, 55), (17, 45)])
def test_a_blow_from_between_movement_and_the_run_is_a_charge(fight, yards, target):
    fight.do(f"distance {yards}; a m1 with axe parry 23 41").last(target=target)
    fight.has("anka", place=yards, engaged=["Mook 1"])


def test_a_charge_has_only_what_is_left_of_the_move(fight):
    fight.do("distance 20; move anka to m1 10; a m1 with axe 23 41").last(target=45)
    fight.says("further than the 6 yd")


def test_a_mob_charges_together(fight):
    fight.do("distance 10; next; a anka by m1,m2 roll=95,95 def=95,95")
    fight.has("mook1", place=0).has("mook2", place=0)


def test_a_drawn_charge_is_still_a_charge_when_it_is_rolled_again():
    fight = Fight(f"{CAST.replace('core', 'starter')}; distance 12; a m1 with axe parry +0 +0")
    fight.has("anka", place=0).do("a m1 with axe parry 23 41").last(target=55)


@pytest.mark.parametrize(
    ("setup", "place"),
    [
        ("", 16),
        ("anka stunned", 8),
        ("anka prone", 2),
        ("anka prone; stand anka", 0),
        ("anka entangled", 0),
        ("set anka talent=Sprinter", 20),
        ("set anka trait=Stride", 24),
        ("set anka talent=Sprinter trait=Stride; anka stunned", 15),
        ("set anka trait=Bounce", 32),
        ("set anka trait=Flight:30", 30),
        ("effect anka m-1", 12),
        (RIDING, 28),
    ],
)
def test_what_changes_a_pace(fight, setup, place):
    fight.do(f"{setup}; move anka to m1").has("anka", place=place)


def test_a_move_stops_at_its_goal_and_may_be_split(fight):
    fight.do("spot well 10; move anka to well").says("10 yd, to the well")
    fight.do("anka moves to m1").has("anka", place=16)


def test_a_typed_length_wins_with_a_warning(fight):
    fight.do("move anka to m1 30 yards").says("further than").has("anka", place=30)


def test_a_move_can_be_mended(fight):
    fight.do("move anka to m1; a m1 with bow 95; fix step=-2 from m1 5").has("anka", place=-5)


def test_from_one_place_the_party_goes_down_the_line_and_foes_go_up(fight):
    fight.do("distance 0; move anka from m1 3; move m1 from m2 3")
    fight.has("anka", place=-3).has("mook1", place=3)


def test_a_sprint_adds_the_run_and_the_sl_to_the_move(fight):
    fight.do("sprint anka to m1 -2").has("anka", place=30)


def test_fleeing_runs_from_the_foe_and_further_with_the_talent(fight):
    fight.do("set anka talent=Flee!; distance 0; engage anka m1; flee anka 95")
    fight.has("anka", place=-20, engaged=[])


def test_a_retreat_goes_where_it_is_told_only_if_it_gets_free(fight):
    fight.do("distance 0; engage anka m1; retreat anka to -5 95 11").has("anka", place=0)
    fight.do("retreat anka to -5 01 95").has("anka", place=-5, engaged=[])


def test_walking_out_of_a_melee_ends_it_with_a_warning(fight):
    fight.do("distance 0; engage anka m1; move anka from m1").says("walks out")
    fight.has("mook1", engaged=[])


def test_a_mount_carries_its_rider_into_a_charge(fight):
    fight.do(f"{RIDING}; set anka weapon=Lance:SB+6; distance 25")
    assert fight.bar("m1")[:2] == ["Lance charge", "Charge 25 yd"]
    fight.do("a m1 with lance 23 41").has("nag", place=25)


@pytest.mark.parametrize("line", ["move anka to m1", "a m1 with axe", "sprint anka to m1"])
def test_one_who_fails_cool_goes_no_nearer_to_what_they_fear(fight, line):
    fight.do(f"fear anka 1 from m1; {line} cool=90").says("too afraid").has("anka", place=0)
    assert fight.do("fix cool=12")["anka"].place > 0


def test_going_away_from_what_one_fears_takes_no_test(fight):
    fight.do("fear anka 1 from m1").do("move anka from m1")
    assert "Cool" not in fight.log


def test_what_they_fear_coming_nearer_breaks_them_once_a_round(fight):
    fight.do("fear anka 1 from m1; next; move m1 to anka 5 cool=90; move m1 to anka 5")
    fight.has("anka", conditions={"broken": 1})


def test_a_player_is_asked_for_that_die(fight):
    fight.do("fear anka 1 from m1; next").tracker.submit("move m1 to anka", asking=True)
    assert fight.tracker.pending and fight["mook1"].place == 40


def test_a_broken_foe_who_is_clear_away_is_offered_the_way_out(fight):
    fight.do("unset anka bow; distance 10; next; m1 broken")
    assert fight.bar("an")[0] == "Run 16 yd"
    assert fight.do("flee m1").says("out m1").bar("an")[0] == "Gone"


@pytest.mark.parametrize(
    ("setup", "first"),
    [
        ("distance 14", "Charge 14 yd"),
        ("distance 2", "Axe"),
        ("distance 60", "Bow, long"),
        ("unset anka bow", "Move: 16 of 40 yd"),
        ("unset anka bow; move anka to m1", "Sprint"),
        ("distance 200", "Move: 16 of 200 yd"),
    ],
)
def test_the_bar_leads_with_what_the_distance_allows(fight, setup, first):
    assert fight.do(setup).bar("m1")[0] == first


def test_the_bar_offers_nothing_that_is_out_of_reach(fight):
    fight.do("set anka talent=Disarm talent=Dual Wielder weapon=Knife:5")
    assert not {"Axe", "Knife", "Disarm", "Both weapons", "Grapple"} & set(fight.bar("m1"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("distance off; move anka to m1", "has no place"),
        ("move anka to anka", "someone else"),
        ("move anka to nowhere", "no combatant or spot"),
        ("move anka", "to WHERE"),
        ("a m1 with axe yards=5", "no range"),
        ("a m1 with bow metres=5", "measures in yd"),
    ],
)
def test_a_move_or_a_range_that_means_nothing_is_refused(fight, line, cause):
    *before, last = line.split("; ")
    fight.do("; ".join(before)).refuses(last, cause)


def test_archers_sixty_yards_off_tell_in_the_forecast():
    archers = f"{CAST}; unset anka bow; set anka w=25; set m1,m2 w=4 bs=55 weapon=Bow:8:range50"
    near, far = (
        play_out(Job(Fight(f"{archers}; distance {yards}").encounter, {}, 1, range(150)), {})
        for yards in (5, 60)
    )
    assert far.wins < near.wins - 10 and not far.cut_off


def test_one_who_has_balked_is_offered_no_way_to_go_nearer(fight):
    fight.do("distance 10; fear anka 1 from m1; a m1 with axe cool=99 12")
    assert not any(label.startswith(("Charge", "Move", "Axe")) for label in fight.bar("m1"))
