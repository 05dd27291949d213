"""Run against an installed wheel: the demos, stock data, stylesheets, workers, pages and PDFs."""

import asyncio
import subprocess
import sys
from pathlib import Path

from wfrp_tracker.forecast.pool import Forecast
from wfrp_tracker.importers.formats import read_profiles
from wfrp_tracker.session import scripts
from wfrp_tracker.session.library import Library
from wfrp_tracker.storage.following import Follower
from wfrp_tracker.ui.app import TrackerApp
from wfrp_tracker.web.feed import Feed
from wfrp_tracker.web.server import Site

A_PDF = b"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Count 1 /Kids [3 0 R]>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 300 100] /Contents 4 0 R
/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >> endobj
4 0 obj <<>> stream
BT /F 10 Tf 12 TL 10 80 Td (RAT) Tj (M WS BS S T I Ag Dex Int WP Fel W) '
(4 31 32 33 34 35 36 37 38 39 40 12) ' (Trappings: Dagger) ' ET
endstream endobj
trailer <</Root 1 0 R>>"""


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
    Site(Feed(Follower(None)), None)
    assert read_profiles(A_PDF, "rat.pdf").profiles[0].weapons[0].name == "Dagger"
    assert Library().other_words_for("Cinder Witch")
    print("The installed wheel is whole.")
