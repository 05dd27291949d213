"""Manifesting and sustaining powers, Phenomena and Perils."""

import pytest
from helpers import A_FIREFIGHT, Fight, keep_table


@pytest.fixture
def fight():
    return Fight(f"{A_FIREFIGHT}; option injury full")


@pytest.fixture
def psyker(fight):
    powers = "power=Needle:14:damage=1d10:overbleed5:each2 power=Mist:1:sustained:you:dodge+10"
    return fight.do(f"set sib psy=3 {powers} power=Glow:1:sustained:you; next")


def test_a_power_overbleeds_and_each_nine_stirs_the_warp(psyker):
    psyker.do("manifest needle at s1 dice=9,7,5 dmg=4 phenomena=81 perils=12")
    psyker.last(cast=True, picks=2, phenomena=81).has("scav1", damage=5)
    psyker.has("sibyl", counters={"corruption": 1})
    psyker.do("round; manifest needle by sib at s1 9 phenomena=74").last(cast=False, phenomena=74)
    psyker.has("sibyl", counters={"corruption": 1})
    psyker.refuses("manifest needle by sib at s1 dice=4", "Psy Rating 3")


def test_the_chance_to_manifest_is_exact(psyker):
    ways = sum(a + b + 4 >= 14 for a in range(1, 11) for b in range(1, 11))
    assert psyker.chance("manifest needle at s1 dice=2") == pytest.approx(ways / 100)


def test_sustaining_weighs_on_every_power_roll(psyker):
    psyker.do("manifest mist 5; manifest glow 5; manifest needle at s1 8 8 5 dmg=1")
    psyker.last(roll=17, cast=True, picks=0)


def test_a_sustained_power_needs_a_roll_every_ten_rounds(psyker):
    psyker.do("manifest mist 5; " + "; ".join(["round"] * 9)).says("must roll to sustain Mist")
    assert "henomen" not in psyker.do("sustain mist by sib 9; round").log
    assert psyker["sibyl"].effects
    assert not psyker.do("; ".join(["round"] * 10))["sibyl"].effects


def test_perils_come_of_a_further_roll_for_phenomena_that_is_not_the_last():
    keep_table("dh", "phenomena", "roll,name,tags\n1-10,Echoes,again2\n11-100,Frost,\n")
    fight = Fight(A_FIREFIGHT).do("set sib psy=1 power=Glow:1:you")
    fight.do("manifest glow by sib 9 phenomena=05,81,20").has("sibyl", counters={"corruption": 1})


def test_an_invocation_adds_wpb_again_in_the_next_round(psyker):
    psyker.do("invoke sib 45; round; manifest needle by sib at s1 6 dmg=1").last(roll=14)
    psyker.do("round; manifest needle by sib at s1 6").last(roll=10)


def test_a_foe_may_resist_a_power_and_a_touch_takes_weapon_skill(psyker):
    psyker.do("set sib power=Trip:1:resist=wp:prone power=Jolt:1:touch:stunned1")
    psyker.do("manifest trip at s1 5 resist=35; manifest jolt at s1 5 touch=26")
    psyker.has("scav1", conditions={})
    psyker.do("manifest trip at s1 5 resist=36; manifest jolt at s1 5 touch=25")
    psyker.has("scav1", conditions={"prone": 1, "stunned": 1})


def test_like_bonuses_from_powers_do_not_add(psyker):
    psyker.do("set sib power=Keen:1:ws+10:rounds3 power=Edge:1:ws+20:rounds3")
    psyker.do("manifest keen at kade 5; manifest edge at kade 5; test kade ws 50").last(target=58)


def test_the_radius_of_phenomena_is_in_metres():
    keep_table("dh", "phenomena", "roll,name,tags\n1-100,Frost,radius6\n")
    Fight(f"{A_FIREFIGHT}; mishap sibyl phenomena 20").says("within 6 metres")


@pytest.mark.parametrize("fall", ["kill sibyl", "sibyl unconscious", "remove sibyl"])
def test_a_sustained_power_ends_with_its_psyker(fight, fall):
    fight.do("set sibyl psy=2 power=Ward:5:sustained:ws+10; manifest ward at kade by sibyl 5 5")
    assert fight["kade"].effects
    assert not fight.do(fall)["kade"].effects


def test_overbleed_to_spare_is_counted_in_steps(fight):
    fight.do("set sibyl psy=2 power=Shove:5:prone:overbleed4; manifest shove at s1 by sibyl 5 5")
    fight.says("2 overbleed steps")


def test_a_row_that_sends_on_to_perils_reaches_its_highest_rows():
    keep_table("dh", "phenomena", "roll,name,tags\n1-100,Rift,table=perils\n")
    keep_table("dh", "perils", "roll,name\n1-100,Blast\n")
    power = "set sibyl psy=2 power=Ward:5; manifest ward by sibyl 9 5 phenomena=20 perils=90"
    Fight(f"{A_FIREFIGHT}; {power}").says("Blast")
