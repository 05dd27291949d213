"""The menu and the palette."""

import pytest
from gm import at_the_screen
from helpers import Fight

from wfrp_tracker.games.registry import GRAMMAR


@pytest.fixture
def fight():
    return Fight("add knight pc; add thug x2; start", save="Dialogs")


async def test_the_menu_sends_the_lines_that_a_script_would(fight):
    async with at_the_screen(fight) as gm:
        await gm.click("t2 ▲", "t2 ▲", "Knight attacks them", "charge")
        await gm.pilot.click("#roll")
        await gm.keys("93", "<tab>", "41", "<enter>")
        assert "Sent: attack t2 charge 93 41" in gm.text
        await gm.click("t1 ▲", "t1 ▲", "Lose Wounds")
        await gm.press("3")
        await gm.press("OK")
        await gm.click("F5 menu", "Give a Condition", "Stunned", "F5 menu", "Advantage +1")
    script = "add knight pc; add thug x2; start; a t2 charge 93 41; t1 -3; t1 st; v t1"
    assert fight.encounter == Fight(script).encounter


async def test_the_palette_holds_every_verb(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("<ctrl+p>")
        assert len(gm.app.screen.found) == len(GRAMMAR.verbs_of(fight.tracker.rules))
        await gm.enter("kill", "t2")
    fight.has("thug2", status="dead")
