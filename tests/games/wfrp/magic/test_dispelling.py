"""Dispelling a spell as it is cast, or while it lasts."""

import pytest
from helpers import Fight
from setups import A_FIGHT_WITH_CASTERS

LASH = "cast lash at r1"


@pytest.fixture
def fight():
    return Fight(A_FIGHT_WITH_CASTERS)


def test_a_lasting_spell_is_dispelled_by_each_dispellers_own_total(fight):
    fight.do("set ilsa spell=Bark:6:t+10:rounds9; cast bark +6; set r1 int=50")
    fight.do("dispel bark by vasko 19; dispel bark by r1 01; dispel bark by vasko 52")
    fight.has("ilsa", effects=["bark"]).do("dispel bark by vasko 06").has("ilsa", effects=[])
    fight.do("pray valour by odo 12").refuses("dispel valour by vasko", "prayer")
    fight.refuses("dispel by vasko", "prayer cannot")


def test_a_spell_can_be_opposed_mended_and_rerolled_afterwards(fight):
    fight.do(f"{LASH} 23; next; dispel by vasko 04").has("reaver1", wounds=30)
    fight.do("fix dispel.roll=91").has("reaver1", wounds=19)
    fight.do("fix also=r2").has("reaver2", wounds=19)
    fight.do("cast lash by ilsa at r3 91; fortune ilsa 23").has("reaver3", wounds=23)


def test_a_second_dispel_in_a_round_is_warned_of(fight):
    fight.do(f"{LASH} 23 dispel=vasko; {LASH} 23 dispel=vasko").says("tried to dispel")
