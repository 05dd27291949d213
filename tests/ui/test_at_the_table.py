"""What a GM who has read nothing meets in a first evening."""

import pytest
from gm import at_the_screen
from helpers import Fight

CAST = (
    "rules core; add Grim pc ws=55 s=45 t=50 i=50 wp=55 w=30 weapon=Axe:8;"
    " add Ritter pc ws=52 s=42 t=42 i=42 wp=30 w=30 weapon=Sword:8;"
    " add Goblin x4 ws=25 s=30 t=30 i=20 ag=20 wp=20 w=11 weapon=Club:7;"
    " add Troll ws=30 s=50 t=40 i=10 w=30 weapon=Club:9"
)
MISSES = "roll=98,98 def=12,12"


@pytest.fixture
def fight():
    return Fight(f"{CAST}; start")


def test_a_second_mob_of_one_kind_uses_up_its_turns_too(fight):
    fight.do(f"next; next; a grim by g1-2 {MISSES}; a ritter by g3-4 {MISSES}; next")
    assert fight.encounter.active == fight["Troll"].handle


def test_a_mob_in_a_players_turn_keeps_its_turns(fight):
    fight.do(f"next; a grim by g1-2 {MISSES}; next; next")
    assert fight.encounter.active == "g2"


async def test_passing_a_foes_unused_turn_says_so(fight):
    async with at_the_screen(fight) as gm:
        await gm.enter("", "")
        assert "did nothing" not in gm.text
        await gm.enter("")
        assert "Goblin 1 did nothing in that turn" in gm.text
        await gm.enter("98 12", "")
        assert "did nothing" not in gm.text


async def test_one_who_attacked_out_of_turn_is_said_to_have_acted(fight):
    async with at_the_screen(fight.do("a grim by g1 98 12; next; next")) as gm:
        assert "Goblin 1 has acted" in gm.text
        await gm.enter("")
        assert "did nothing" not in gm.text
        await gm.enter("round", "", "")
        assert "type Goblin 1's roll" in gm.text


async def test_esc_clears_a_typed_line_and_ctrl_r_brings_it_back(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("a g2 charge", "<escape>")
        assert "a g2 charge" not in gm.text
        await gm.keys("<ctrl+r>")
        assert "❯ a g2 charge" in gm.text
