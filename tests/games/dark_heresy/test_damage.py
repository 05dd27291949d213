"""Armour, damage dice and Righteous Fury."""

import pytest
from helpers import A_FIREFIGHT, Fight

SHOOT_OUT = (
    "rules dh; add Sable pc bs=60 t=30 ag=40 w=12 init=20 weapon=Carbine:1d10+3:range60:auto6;"
    " add Guard t=30 ag=30 w=80 init=1 {}; start"
)


@pytest.fixture
def fight():
    return Fight(A_FIREFIGHT)


@pytest.mark.parametrize(
    ("armour", "points"),
    [
        ("armour=Coat:3:all armour=Plate:5:body", 5),
        ("ap=4 armour=Coat:3:all", 4),
        ("trait=Natural Armour:3", 3),
        ("trait=Machine:4", 4),
        ("ap=3 trait=Natural Armour:3", 3),
        ("ap=2 trait=Natural Armour:2 armour=Coat:3:all", 5),
        ("trait=Machine:4 trait=Natural Armour:2", 4),
    ],
)
def test_in_dark_heresy_the_best_armour_counts_on_top_of_any_hide(armour, points):
    Fight(SHOOT_OUT.format(armour)).do("a guard noreact 25 dmg=9").last(wounds_lost=9 - points)


def test_natural_armour_that_is_added_later_adds_its_points_once():
    fight = Fight(SHOOT_OUT.format("ap=2")).do("set guard trait=Natural Armour:3")
    fight.do("a guard noreact 25 dmg=9").last(wounds_lost=4)


def test_righteous_fury_is_told_with_its_own_hit_of_a_burst():
    fight = Fight(SHOOT_OUT.format("ap=0"))
    fight.do("a guard auto noreact 41 dmg=7,4,10,2 confirm=33 extra=6")
    [told] = [line for line in fight.log.splitlines() if "Fury" in line]
    assert "rolls 33" in told
    assert "confirms Righteous Fury for the 10 on the body. Guard is hurt (body): 10 on d10" in told


def test_the_helpless_are_hit_in_melee_with_one_more_die(fight):
    fight.do("s1 unconscious; a s1 with sword at=body dmg=4,5").last(hit=True, damage=12)
    fight.do("s2 snared; a s2 with sword loc=05 dmg=4,5").last(location="head", damage=12)
    fight.do("roll s2 snared 41").has("scav2", conditions={})


def test_righteous_fury_comes_on_the_natural_ten_of_a_d5(fight):
    fight.do("set kade weapon=Knife:1d5+SB; a s1 with knife noreact 24 dmg=10 confirm=32 extra=1")
    fight.last(damage=12)


def test_the_sum_says_why_armour_counts_double(fight):
    fight.do("set s1 weapon=Pipe:1d10+9:primitive; a kade by s1 with pipe noreact 24 dmg=5")
    fight.says("6 AP (×2, Primitive)")
