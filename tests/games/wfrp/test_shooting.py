"""Shots: cover, groups, shooting into a melee, and reloading."""

import pytest
from helpers import A_CORE_FIGHT, Fight
from setups import A_BRAWL


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


def test_cover_and_darkness_are_held_to_the_limit(fight):
    fight.do("a m1 with bow cover=medium dark 31").last(target=15, hit=False)


def test_a_shot_that_passes_only_for_the_group_has_no_sl(fight):
    fight.do("a m1 with bow group=5 51").last(target=65, sl=0, wounds_lost=4)


def test_a_near_miss_into_a_melee_hits_the_friend(fight):
    fight.do("add Ben pc t=30 w=10; engage ben m1; a m1 with bow intomelee 32")
    fight.has("ben", wounds=5).has("mook1", wounds=20)


def test_a_shot_does_not_stray_if_it_would_be_at_the_limit_without_the_melee(fight):
    fight.do("add Ben pc t=30 w=10; engage ben m1; a m1 with bow intomelee dark 32")
    fight.last(target=15).has("ben", wounds=10)


def test_a_wound_starts_the_reloading_again(fight):
    fight.do("set anka weapon=Bow:7:ranged:reload3; a m1 with bow 91; reload anka 28; anka -1")
    fight.do("reload anka 28").has("anka", unloaded=["bow"])


def test_an_empty_weapon_still_fires_with_a_warning(fight):
    fight.do("set anka weapon=Bow:7:ranged:reload3; a m1 with bow 91; a m1 with bow 23")
    fight.last(hit=True).says("reload")


def test_a_bow_that_is_fired_while_engaged_warns_and_a_pistol_does_not(fight):
    assert "Pistol" in fight.do("engage anka m1; a m1 with bow 91 91").log
    fight.do("set anka weapon=Gun:8:ranged:pistol")
    assert "Pistol" not in fight.do("a m1 with gun 91 91").log


def test_a_point_blank_shot_cannot_miss_the_unconscious(fight):
    fight.do("m1 un; a m1 with bow pointblank at=head 97").last(hit=True, location="head")


def test_a_shot_must_pass():
    fight = Fight(A_BRAWL)
    fight.do("a m1 with bow 48").last(hit=False).has("anka", advantage=0)
    fight.do("a m1 with bow 13").last(hit=True, location="right arm", wounds_lost=6)
    fight.has("anka", advantage=1, engaged=[])
    fight.do("a m2 with bow pointblank dodge 98 97").last(hit=False)
