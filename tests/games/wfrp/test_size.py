"""What Size does to shots, blows and Wounds."""

import pytest
from helpers import A_CORE_FIGHT, Fight
from setups import A_BRAWL, A_FIGHT_WITHOUT_WEAPONS, duel


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


@pytest.fixture
def core():
    return Fight(f"rules core; {A_BRAWL}")


@pytest.mark.parametrize(
    ("own", "theirs", "target"),
    [
        ("small", "average", 45),
        ("small", "large", 55),
        ("tiny", "small", 35),
        ("small", "small", 25),
    ],
)
def test_a_smaller_shooter_has_a_bonus_but_not_two(own, theirs, target):
    fight = duel(f"size={own} weapon=Bow:7:ranged", f"size={theirs}")
    fight.do("a thug 95").last(target=target)


def test_a_deathblow_follows_a_hit_on_a_smaller_foe(fight):
    fight.do("set anka size=large; a m1 dodge 24 45; a m2 deathblow dodge 24 45")
    assert fight["mook2"].lost and "!" not in fight.log


def test_a_swarm_ignores_size(fight):
    fight.do("set m1 size=tiny trait=Swarm; a m1 with bow 83").last(target=85, damage=7)


def test_a_shot_that_needs_the_size_bonus_has_no_sl(fight):
    fight.do("set m1 size=large; a m1 with bow 58").last(target=65, sl=0)
    fight.do("fix roll=38").last(sl=3)


def test_core_size_makes_blows_heavier_and_harder_to_parry(core):
    core.do("add Ogre ws=40 t=40 ag=20 w=30 size=large weapon=Club:9; set anka w=90 wounds=90")
    core.do("a anka by ogre parry 27 32").last(net_sl=2, damage=16, wounds_lost=13)
    core.do("a ogre 97 10").last(target=62)
    core.do("set ogre size=enormous adv=0; a anka by ogre dodge 27 32").last(damage=(9 + 7 + 7) * 2)


@pytest.mark.parametrize(
    ("size", "wounds"),
    [("tiny", 1), ("little", 4), ("small", 10), ("average", 13), ("large", 26), ("monstrous", 104)],
)
def test_core_works_wounds_out_from_size(size, wounds):
    core = Fight(f"rules core; {A_FIGHT_WITHOUT_WEAPONS}")
    core.do(f"add Beast s=30 t=40 wp=20 size={size}").has("beast", max_wounds=wounds)
