"""The command line, and what it says is wanted next."""

import pytest
from gm import at_the_screen
from helpers import A_CORE_FIGHT, Fight
from setups import GOBLINS_AND_A_TROLL


@pytest.fixture
def fight():
    return Fight(f"{GOBLINS_AND_A_TROLL}; start")


async def test_passing_a_foes_unused_turn_says_so(fight):
    async with at_the_screen(fight) as gm:
        await gm.enter("", "")
        assert "does nothing" not in gm.text
        await gm.enter("")
        assert "Goblin 1 does nothing" in " ".join(gm.text.split())
        await gm.click("Back to Goblin 1")
        assert gm.encounter.active == "g1"
        assert "does nothing" not in gm.text


async def test_one_who_attacked_out_of_turn_is_said_to_have_acted(fight):
    async with at_the_screen(fight.do("a grim by g1 98 12; next; next")) as gm:
        assert "Goblin 1 ✓" in gm.text
        await gm.enter("")
        assert "does nothing" not in gm.text
        await gm.enter("round", "", "")
        assert "Goblin 1  ←→" in gm.text


async def test_esc_clears_a_typed_line_and_ctrl_r_brings_it_back(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("a g2 charge", "<escape>")
        assert "a g2 charge" not in gm.text
        await gm.keys("<ctrl+r>")
        assert "❯ a g2 charge" in gm.text


async def test_the_line_names_the_foe_who_rolls_when_someone_flees(fight):
    async with at_the_screen(fight.do("engage grim troll"), (120, 40)) as gm:
        await gm.click("Flee")
        assert "type Troll's roll" in gm.text


async def test_the_line_names_the_healer_after_the_fight(fight):
    async with at_the_screen(fight.do("set ritter heal=50 int=30; grim -3; end fight")) as gm:
        assert "type Ritter's roll" in gm.text


async def test_a_free_attack_leaves_the_prompt_asking_for_the_action():
    async with at_the_screen(Fight(A_CORE_FIGHT).do("set anka adv=1 trait=Bite:5")) as gm:
        await gm.enter("a m1 with bite free 91 21")
        assert "Anka ✓" not in gm.text
        await gm.enter("a m1 91 21")
        assert "Anka ✓" in gm.text
