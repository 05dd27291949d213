"""The panel that shows both sides of an attack."""

import pytest
from gm import at_the_screen
from helpers import A_CORE_FIGHT, Fight
from setups import THREE_GOBLINS


@pytest.fixture
def fight():
    return Fight(f"{THREE_GOBLINS}; start")


async def test_the_exchange_shows_both_sides_with_their_modifiers(fight):
    async with at_the_screen(fight.do("v anka +2; g3 fa"), (120, 40)) as gm:
        await gm.keys("a g3")
        right = [" ".join(line[76:].replace("│", "").split()) for line in gm.lines]
        assert "Advantage +20 Fatigued −10" in right
        assert "needs 72 needs 15" in right
        assert "Goblin 1" not in "".join(right[:-3])


async def test_an_area_attack_shows_each_victim_in_turn_and_names_a_side_test():
    fight = Fight(A_CORE_FIGHT).do("add Bo pc t=30 ag=30 w=20; set anka trait=Iron Jaw")
    fight.do("set m1 bs=20 adv=3 trait=Vomit")
    async with at_the_screen(fight) as gm:
        await gm.enter("a anka,bo by m1 with vomit 15", "90")
        assert "30% to pass" in gm.text
        await gm.enter("22")
        assert "Bo dodges" in gm.text
