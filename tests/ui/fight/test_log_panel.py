"""The log, and mending a step from it."""

import pytest
from gm import at_the_screen
from helpers import A_CORE_FIGHT, Fight
from setups import THREE_GOBLINS


@pytest.fixture
def fight():
    return Fight(f"{THREE_GOBLINS}; start")


async def test_a_step_picked_in_the_log_takes_a_new_die_and_shows_what_will_differ(fight):
    async with at_the_screen(fight.do("a g1 78 21; next; g2 -1")) as gm:
        await gm.keys("<ctrl+l>", "<up>", "13")
        assert "Goblin 1: Wounds 11 → 3" in gm.text
        await gm.keys("<enter>")
    assert fight.encounter == Fight(f"{THREE_GOBLINS}; start; a g1 13 21; next; g2 -1").encounter


async def test_a_step_is_struck_out_by_clicks(fight):
    async with at_the_screen(fight.do("g1 -4; g2 -1")) as gm:
        await gm.click("4 Wounds", "Strike it out", "Enter ")
    fight.has("goblin1", wounds=11).has("goblin2", wounds=10)


async def test_an_undo_says_in_words_what_it_took_back(fight):
    async with at_the_screen(fight.do("a g1 13 21")) as gm:
        await gm.keys("<ctrl+z>")
        assert "Anka hits Goblin 1" in gm.text


async def test_what_befalls_many_alike_is_one_line_of_the_log():
    async with at_the_screen(Fight(f"{A_CORE_FIGHT}; m1-3 prone")) as gm:
        assert "Mook 1, Mook 2 and Mook 3: each is Prone" in gm.text


async def test_a_short_log_shows_each_step_once_however_often_it_is_drawn():
    async with at_the_screen(Fight(A_CORE_FIGHT), size=(120, 60)) as gm:
        await gm.enter("anka -1")
        await gm.keys("x", "<backspace>")
        assert gm.text.count("Anka joins") == 1
