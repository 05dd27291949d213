"""Taking hold of a foe, struggling, and getting free."""

import pytest
from helpers import A_CORE_FIGHT, Fight


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


def test_a_grapple_takes_hold_without_damage_and_then_ignores_armour(fight):
    fight.do("set m1 ap=4 s=35; grapple m1 31 62")
    fight.has("mook1", wounds=20, conditions={"entangled": 1}, grappling=["Anka"])
    fight.do("grapple m1 damage 25 43").last(target=40, defence_target=25, wounds_lost=5)


def test_a_grappler_with_more_advantage_lets_go_without_a_test(fight):
    fight.do("grapple m1 31 62; grapple m1 escape").has("mook1", conditions={}, grappling=[])


def test_outsiders_hit_the_grappler_with_less_advantage_more_easily(fight):
    fight.do("grapple m1 31 62; a anka by m2 alone 91 91").last(target=45)
    fight.do("undo; set anka adv=0; set m1 adv=1; a anka by m2 alone 91 91").last(target=55)


def test_a_struggle_needs_a_grapple(fight):
    fight.refuses("grapple m1 damage", "not grappling")


def test_a_struggle_in_a_grapple_uses_up_extra_effort(fight):
    fight.do("option advantage group; grapple m1 31 62; adv anka +2; spend anka effort")
    fight.do("grapple m1 hold 11 90").last(target=50).do("test anka s 11").last(target=40)


def test_only_the_worst_condition_hampers_a_grappler(fight):
    fight.do("grapple m1 31 62; m1 fa2; grapple m1 hold 25 43").last(defence_target=10)
