"""Moving, charging and shooting in a fight with places. Kade has AgB 3, and so a Run of 18."""

import pytest
from helpers import Fight

CAST = (
    "rules dh; add Kade pc ws=38 bs=40 s=35 t=34 ag=30 wp=33 w=12 init=20"
    " weapon=Rifle:1d10+3:range90 weapon=Sword:1d10+SB;"
    " add Scav x2 ws=30 bs=35 s=30 t=30 ag=20 wp=35 w=20 init=1 weapon=Pipe:1d10+1; start"
)


@pytest.fixture
def fight():
    return Fight(f"{CAST}; distance 40")


@pytest.mark.parametrize(
    ("metres", "target"),
    [(3, 70), (4, 50), (44, 50), (45, 40), (180, 40), (181, 30), (270, 30), (271, 10), (360, 10)],
)
def test_a_shot_takes_its_band_from_the_distance(fight, metres, target):
    fight.do(f"distance {metres}; a s1 with rifle 90").last(target=target)


def test_past_the_last_band_a_shot_warns_and_goes_through(fight):
    fight.do("distance 361; a s1 with rifle 90").says("360 m at most").last(target=10)


@pytest.mark.parametrize(("word", "target"), [("long", 30), ("normal", 40), ("metres=200", 30)])
def test_a_typed_band_or_distance_stands(fight, word, target):
    fight.do(f"a s1 with rifle {word} 90").last(target=target)


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("move kade half to s1", 3),
        ("move kade full to s1", 6),
        ("move kade to s1", 6),
        ("move kade to s1 2", 2),
        ("move kade half from s1", -3),
        ("run kade to s1", 18),
        ("run kade to 10", 10),
        ("flee kade", -18),
        ("kade prone; move kade to s1", 3),
        ("cover kade 4; advance kade to s1", 6),
        ("move kade half", 0),
    ],
)
def test_each_pace_goes_its_distance(fight, line, place):
    fight.do(line).has("kade", place=place)


def test_a_move_that_a_half_action_covers_leaves_the_other_half(fight):
    assert "Rifle, short" in fight.do("move kade to 2").bar("s1")


@pytest.mark.parametrize(("metres", "target"), [(3, 38), (4, 48), (9, 48), (10, 38)])
def test_a_blow_from_beyond_a_half_move_and_within_a_charge_is_a_charge(fight, metres, target):
    fight.do(f"distance {metres}; a s1 with sword 90").last(target=target)
    fight.has("kade", place=metres)


def test_a_blow_from_too_far_warns(fight):
    fight.do("a s1 with sword 90").says("goes further than the 3 m")


def test_a_retreat_is_a_half_move_away_and_a_flight_a_run(fight):
    fight.do("distance 0; engage kade s1; retreat kade").has("kade", place=-3, engaged=[])
    fight.do("undo; flee kade 99").has("kade", place=-18, engaged=[])


def test_a_won_manoeuvre_moves_the_foe_a_metre(fight):
    fight.do("distance 0; engage kade s1; manoeuvre s1 5 95").has("scav1", place=1)


def test_a_sprint_two_turns_running_tires(fight):
    fight.do("distance 200; set kade trait=Sprint; run kade to s1").has("kade", place=36)
    fight.do("round; run kade to s1").has("kade", place=72, conditions={"fatigue": 1})


def test_the_bar_offers_what_the_distance_allows(fight):
    assert fight.bar("s1")[0] == "Rifle, short"
    assert not {"Sword", "Charge"} & {*fight.bar("s1")}
    assert "Charge 8 m" in fight.do("distance 8").bar("s1")
    assert fight.do("distance 40; next").bar("ka")[:2] == ["Mob of 2: run", "Run: 12 of 40 m"]
    assert fight.do("distance 9").bar("ka")[0] == "Full move: 4 of 9 m"


def test_one_who_must_flee_is_offered_that_first(fight):
    assert fight.do('set kade trait="In Flight"').bar("s1")[0] == "Flee 18 m"


def test_a_move_can_be_mended(fight):
    fight.do("move kade half to s1; fix step=-1 full").has("kade", place=6)
    fight.do("fix step=-1 from s1").has("kade", place=-6)
