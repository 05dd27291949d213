"""The help screen."""

import pytest
from gm import at_the_screen
from helpers import A_CORE_FIGHT, Fight


@pytest.fixture
def fight():
    return Fight("add knight pc; add thug x2; start", save="Dialogs")


async def test_help_goes_straight_to_a_topic_of_the_rule_set_in_use(fight):
    async with at_the_screen(fight) as gm:
        await gm.enter("help bleeding")
        assert "Bleeding (bl)" in gm.lines[3]
        assert "d100" not in gm.text
        await gm.keys("<escape>")
        await gm.enter("rules core", "help bleeding")
        assert "d100" in gm.text


async def test_the_menu_leads_to_the_rule_of_an_ability():
    async with at_the_screen(Fight(A_CORE_FIGHT).do("set anka trait=Venom")) as gm:
        await gm.keys("<f5>", "venom", "<enter>")
        assert "A wounding hit gives 1 Poisoned" in gm.text
