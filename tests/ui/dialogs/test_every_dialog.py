"""What holds of every dialog: it fits a small screen, and Escape leaves it."""

import pytest
from gm import at_the_screen
from helpers import Fight
from textual.widgets import Button


@pytest.fixture
def fight():
    return Fight("add knight pc; add thug x2; start", save="Dialogs")


@pytest.mark.parametrize(
    "keys", ["f1", "f2", "f3", "f4", "f5", "f5 enter", "f5 down enter", "f7", "f8", "f9", "ctrl+p"]
)
async def test_each_screen_fits_80_by_24_and_escape_keeps_the_line(fight, keys):
    async with at_the_screen(fight) as gm:
        await gm.keys("t1 -", *(f"<{key}>" for key in keys.split()))
        box = gm.app.screen.query_one("#box").content_region
        assert all(box.contains_region(each.region) for each in gm.app.screen.query(Button))
        for _ in range(3):
            await gm.keys(*["<escape>"] * (gm.dialog != "FightScreen"))
        assert (gm.dialog, gm.lines[-2].strip()) == ("FightScreen", "❯ t1 -")
