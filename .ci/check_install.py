"""Run against an installed wheel: the demos, stock data, stylesheets, workers and page."""

import asyncio
import subprocess
import sys
from pathlib import Path

from wfrp_tracker.forecast.pool import Forecast
from wfrp_tracker.session import scripts
from wfrp_tracker.session.library import Library
from wfrp_tracker.storage.following import Follower
from wfrp_tracker.ui.app import TrackerApp
from wfrp_tracker.web.server import Site, ViewFeed


async def check(rules):
    tracker = scripts.demo(Library(), rules)
    app = TrackerApp(tracker, demo=True)
    async with app.run_test() as pilot:
        await pilot.press(*"add thug", "enter", "f1")
        assert app.screen.query_one("#box").styles.border_top[0] == "round"
    assert "Thug" in [each.name for each in tracker.encounter.in_order]
    tracker.submit("give thug sword")
    assert tracker.rules.our_table(tracker.rules.tables[0]).rows
    assert [*Forecast(tracker.encounter, {}, 5)][-1].fights == 5


if __name__ == "__main__":
    assert "site-packages" in scripts.__file__
    subprocess.run([Path(sys.executable).with_name("wfrp-tracker"), "--version"], check=True)
    for name in ("starter", "dh"):
        asyncio.run(check(name))
    Site(ViewFeed(Follower(None)), "key")
    print("The installed wheel is whole.")
