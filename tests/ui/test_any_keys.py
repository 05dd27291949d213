"""Whatever keys are pressed, at whatever size, the screen draws and Enter meets no fault."""

import random

import pytest
from gm import at_the_screen
from helpers import Fight
from lines import CAST, FORMS, PARTS
from rich.cells import cell_len

from wfrp_tracker.games.registry import RULESETS

KEYS = [
    *["<enter>"] * 5,
    *["<right>", "<right>", "<left>", "<up>", "<down>", "<escape>", "<tab>", "<f6>"],
    *["<ctrl+l>", "<ctrl+z>", "<ctrl+y>", "<ctrl+u>", "<pageup>", "<pagedown>"],
]
DICE = ["23", "11 66", "97 02", "4", "?", "??", "skip", "+2", "sl=-1", "Club 7"]


def any_keys(chance):
    for _ in range(90):
        parts = {name: chance.choice(choices) for name, choices in PARTS.items()}
        typed = chance.choice([chance.choice(DICE), chance.choice(FORMS).format(**parts)])
        yield chance.choice([[chance.choice(KEYS)], [chance.choice(KEYS)], [typed, "<enter>"]])


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("size", [(80, 24), (120, 40), (44, 9)])
async def test_any_keys_leave_a_screen_that_draws(rules, size, seed=0):
    fight = Fight("; ".join([f"rules {rules}", *CAST[RULESETS[rules].game], "start"]))
    async with at_the_screen(fight, size) as gm:
        screen = gm.app.screen
        for keys in any_keys(random.Random(f"{rules} {size} {seed}")):
            gm.post(*keys)
            await gm.pilot.pause(0)
            gm.app.close_dialogs()
            assert {cell_len(line) for line in gm.lines} == {size[0]}
            assert "fault of its own" not in str((screen.state.message, screen.state.preview))
