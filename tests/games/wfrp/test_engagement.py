"""Who is engaged with whom, outnumbering, and leaving a melee."""

import pytest
from helpers import Fight
from setups import A_BRAWL


@pytest.fixture
def fight():
    return Fight(A_BRAWL)


def test_outnumbering_comes_from_who_has_attacked_whom(fight):
    for mook, target in (("m1", 25), ("m2", 45), ("m3", 65), ("m3 alone", 25)):
        fight.do(f"a anka by {mook} 95 15").last(target=target)
    fight.do("add Friend pc; engage friend m1; a anka by m2 95 15").last(target=25)


def test_an_engagement_lapses_after_a_whole_quiet_round(fight):
    fight.do("a m1 90 15; round").has("anka", engaged=["Mook 1"]).do("round").has(
        "anka", engaged=[]
    )


def test_a_lead_in_advantage_buys_a_way_out_of_melee(fight):
    fight.do("engage anka m1,m2; set anka adv=2; set m1 adv=1; retreat anka")
    fight.has("anka", advantage=0, engaged=[]).refuses("retreat anka", "not Engaged")


def test_without_a_lead_each_foe_must_be_dodged(fight):
    fight.do("engage anka m1,m2; retreat anka 10 90 90 10")
    fight.has("anka", engaged=["Mook 1", "Mook 2"], advantage=0).has("mook2", advantage=1)
    fight.do("undo; retreat anka 10 90 10 90").has("anka", engaged=[], advantage=1)


def test_fleeing_gives_free_attacks_and_may_break(fight):
    fight.do("engage anka m1; flee anka 53 cool=56").says("needs 55")
    fight.has("anka", wounds=8, conditions={"broken": 3}, engaged=[]).has("mook1", advantage=2)
