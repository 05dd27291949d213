"""Gaining, losing and spending Advantage, alone or as a group."""

import pytest
from helpers import A_CORE_FIGHT, Fight
from setups import A_BRAWL, A_FIGHT_WITHOUT_WEAPONS


@pytest.fixture
def core():
    return Fight(f"rules core; {A_BRAWL}")


@pytest.fixture
def fight():
    return Fight(A_BRAWL)


def test_group_advantage_is_earned_by_attacking_and_never_lost(core):
    core.do("option advantage group; adv anka +2; a m1 51 31").last(target=52)
    core.do("a anka by m1 95 15; anka -2").has(pools={"allies": 3, "foes": 0})
    core.do("round").has(pools={"allies": 2, "foes": 1}).do("disengage anka; a m2 charge 97")
    core.last(target=62)
    core.do("end fight").has(pools={"allies": 0, "foes": 0})


def test_group_advantage_is_spent_by_name(fight):
    fight.refuses("spend anka batter", "Group Advantage").do("option advantage group; adv anka +9")
    fight.do("spend anka effort 3; a m1 10 90").last(target=72).has(pools={"allies": 6, "foes": 0})
    fight.do("spend anka trick; spend anka leave").has("anka", engaged=[])
    fight.refuses("spend anka action", "costs 4 Advantage, and Anka's side has 3")


@pytest.mark.parametrize(("cap", "held"), [("none", 9), ("ib", 5), ("3", 3)])
def test_advantage_stops_at_its_cap(fight, cap, held):
    fight.do(f"option cap {cap}; adv anka +9").has("anka", advantage=held)


def test_core_advantage_decays_unless_gained_or_when_outnumbered():
    core = Fight(f"rules core; {A_FIGHT_WITHOUT_WEAPONS}")
    core.do("set anka,mook adv=2; adv mook; next; round")
    core.has("anka", advantage=1).has("mook", advantage=3)
    core.do("adv mook; engage mook anka,bruno; round").has("mook", advantage=3)


def test_a_charge_earns_nothing_while_engaged():
    fight = Fight(A_CORE_FIGHT)
    fight.do("a m1 charge 91 21").last(target=60).do("a m1 charge 91 21").last(target=50)


def test_a_breath_uses_up_an_aim_and_extra_effort():
    fight = Fight(A_CORE_FIGHT)
    fight.do("option advantage group; set m1 bs=30 trait=Breath:5; adv m1 +6; aim m1")
    fight.do("spend m1 effort; a anka by m1 with breath 90 10").last(target=60)
    fight.do("a anka by m1 with breath 90 10").last(target=30)


def test_treating_uses_up_extra_effort():
    fight = Fight(A_CORE_FIGHT)
    fight.do("option advantage group; set anka int=30 heal=40; adv anka +2; anka -3")
    fight.do("spend anka effort; treat anka 11").last(target=50)
    fight.do("test anka heal 11").last(target=40)
