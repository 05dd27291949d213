"""The forecast on the screen."""

import pytest
from gm import at_the_screen
from helpers import Fight


@pytest.fixture(autouse=True)
def workers_at_full_priority(monkeypatch):
    """Workers usually give way to other programs, so the other tests would starve them."""
    monkeypatch.setattr("wfrp_tracker.forecast.pool._become_a_worker", None)


@pytest.fixture
def fight():
    return Fight("add knight pc; add thug x2; start", save="Dialogs")


async def test_the_forecast_firms_up_and_changes_nothing(fight):
    before = fight.encounter
    async with at_the_screen(fight) as gm:
        await gm.enter("forecast")
        await gm.sees("1,000 of 1,000 fights")
        assert "The party wins" in gm.text
    assert fight.encounter == before


async def test_typing_goes_on_under_the_forecast_and_a_change_starts_it_again(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("<f9>", "set knight melee=0 ag=0 ap=0 w=1 weapon=Sword:0")
        assert "❯ set knight melee=0" in gm.text
        await gm.keys("<enter>")
        await gm.sees("1,000 of 1,000 fights")
        assert gm.app.screen.tally.wins < 200


async def test_picking_a_point_of_the_plot_sets_the_number_in_one_step(monkeypatch):
    monkeypatch.setattr("wfrp_tracker.forecast.curve._WORK", 1)
    fight = Fight("add mercenary pc; add thug x9; distance 10", save="Dialogs")
    async with at_the_screen(fight) as gm:
        await gm.keys("<right>", "<right>", "<enter>")
        await gm.until(lambda: gm.app.screen.plot.share_done == 1, "the whole plot")
        assert "deadly" in gm.text
        await gm.keys(*["<left>"] * 9, "<enter>")
        assert len(gm.encounter.order) == 2
        await gm.keys("<ctrl+z>")
        assert len(gm.encounter.order) == 10
