"""The players' page, in a real browser."""

import shutil

import pytest
from helpers import Fight
from serving import Server

from wfrp_tracker.storage import settings

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser")
NAME = "<img src=x onerror=alert(1)>"


@pytest.mark.skipif(not BROWSER, reason="the players' page in a browser: chromium is not installed")
def test_the_page_follows_a_blow_recovers_from_a_restart_and_keeps_names_as_text():
    from playwright.sync_api import expect, sync_playwright

    fight = Fight("add Anka pc i=30 t=30 w=12; add Mook i=50 ws=50 weapon=Axe:7", save="Page")
    fight.do(f'set mook name="{NAME}"; start')
    settings.remember(showing=str(fight.tracker.journal.path))
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=BROWSER).new_page()
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        with Server() as server:
            page.goto(server.url)
            expect(page.locator("#up")).to_have_text(NAME)
            expect(page.locator("#strip")).to_be_hidden()
            fight.do("distance 40; spot <img> 40; damage anka 8")
            expect(page.locator("#strip > *")).to_have_text(["Anka", "40 yd", f"<img>►{NAME}"])
            expect(page.locator("#latest li").first).to_have_text("Anka takes 5 Wounds.")
            expect(page.locator("#order")).to_contain_text("7/12")
        expect(page.locator("#lost")).to_be_visible()
        fight.do("undo")
        with Server(port=server.port):
            expect(page.locator("#order")).to_contain_text("12/12")
            expect(page.locator("#lost")).to_be_hidden()
        assert page.locator("img").count() == 0
        assert asked.count(server.url) == 1
        assert all(each.startswith(server.url) for each in asked)
