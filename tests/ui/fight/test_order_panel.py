"""The rows of the order."""

import pytest
from gm import at_the_screen
from helpers import A_CORE_FIGHT, Fight
from setups import THREE_GOBLINS


@pytest.fixture
def fight():
    return Fight(f"{THREE_GOBLINS}; start")


async def test_the_dead_and_then_copies_fold_so_that_the_pcs_stay_in_view(fight):
    fight.do("add Rat x20 i=10 w=3; add Zed pc i=1 w=9; kill g1,g2; r3 -2")
    async with at_the_screen(fight) as gm:
        assert "Down: Goblin 1, Goblin 2" in gm.text
        assert "Rat ×20" in gm.text
        assert "●●◐●" in gm.text
        assert "● Zed" in gm.text


async def test_a_long_name_is_cut_in_the_middle_and_keeps_its_number(fight):
    async with at_the_screen(fight.do("add Grand Marauder Chieftain of the North x2")) as gm:
        assert [line for line in gm.lines if "▲ Grand Mar" in line and "… 2 " in line]


async def test_a_pc_who_is_dying_is_marked_and_the_death_stays_in_sight():
    dying = "set anka fate=1 crits=4 wounds=0 unconscious=1"
    async with at_the_screen(Fight(f"{A_CORE_FIGHT}; {dying}")) as gm:
        assert "DYING" in gm.text
        await gm.enter("round")
        assert "Anka dies (more Critical Wounds than TB). ← offers Fate." in gm.text
        await gm.enter("fate anka")
        assert any("Anka" in line and "0/20" in line and "out" in line for line in gm.lines)
