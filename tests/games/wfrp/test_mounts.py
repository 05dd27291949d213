"""Riders and their mounts."""

import pytest
from helpers import A_CORE_FIGHT, Fight


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


@pytest.fixture
def riding(fight):
    return fight.do("add warhorse ally; mount anka on warhorse")


def test_a_mounted_charge_has_the_mounts_strength_and_size(riding):
    riding.do("set anka s=20; a m1 charge dodge 48 35").last(target=80, damage=16)


def test_a_rider_is_harder_to_hit_and_dodges_worse(riding):
    riding.do("a anka by m1 dodge 91 91").last(target=25, defence_target=15)


def test_a_mount_has_no_turn_of_its_own_until_it_is_left(riding):
    riding.do("set warhorse init=30; round; next").has(active="Mook 1")
    riding.do("dismount anka; round; next").has(active="Warhorse")


def test_a_mount_travels_with_the_party(riding):
    riding.do("warhorse -4; party save")
    Fight("rules core; add party").has("anka", mount="Warhorse").has("warhorse", wounds=23)


def test_nobody_rides_two_mounts(riding):
    riding.do("add horse ally").refuses("mount anka on horse", "with Warhorse already")


def test_a_mount_joins_its_riders_side_and_takes_them_down_with_it(fight):
    fight.do("add horse; mount anka on horse").has("horse", side="ally")
    fight.do("fall horse 3").says("fall an 3")
