"""The players' page, in a real browser."""

import shutil

import pytest
from helpers import Fight
from playwright.sync_api import expect, sync_playwright
from serving import SCREEN, Server, open_the_pages

from wfrp_tracker.storage import settings
from wfrp_tracker.storage.journal import read_save_file
from wfrp_tracker.web.keys import key_of

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser")
NAME = "<img src=x onerror=alert(1)>"


pytestmark = pytest.mark.skipif(not BROWSER, reason="the pages in a browser: no chromium")
UPRIGHT, ON_ITS_SIDE, A_TV = (
    {"width": w, "height": h} for w, h in ((390, 844), (844, 390), (1920, 1080))
)


@pytest.fixture
def browser():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


def test_the_page_follows_a_blow_recovers_from_a_restart_and_keeps_names_as_text(browser):
    fight = Fight("add Anka pc i=30 t=30 w=12; add Mook i=50 ws=50 weapon=Axe:7", save="Page")
    fight.do(f'set mook name="{NAME}"; start')
    settings.remember(showing=str(fight.tracker.journal.path))
    page = browser.new_page()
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
        fight.do("damage anka 8")
        expect(page.locator("#order")).to_contain_text("7/12")
        fight.do("undo")
        expect(page.locator("#correction")).to_have_text("Taken back: Anka takes 5 Wounds.")
        key_of("", renew=True)
        fight.do("next")
        expect(page.locator("#lost")).to_contain_text("Ask the GM for the new one")
    assert page.locator("img").count() == 0
    assert asked.count(server.url) == 1
    assert all(each.startswith(server.url) for each in asked)


def test_a_tv_shows_every_pc_among_thirty_and_each_long_names_number(browser):
    pcs = "; ".join(
        f"add Hero {letter} pc i={n} w=9 fortune=1" for n, letter in enumerate("ABCDEF")
    )
    foes = "; ".join(
        f"add Most Reverend Keeper of Door {letter} x2 i=50 w=9" for letter in "ABCDEFGHIJKL"
    )
    Fight(f"{pcs}; {foes}; distance 20; start; pcs bl1 stunned", save="Crowd")
    with Server("Crowd") as server:
        page = browser.new_page(viewport=A_TV)
        page.goto(server.url)
        expect(page.locator("#order .pc")).to_have_count(6)
        for each in (
            *page.locator("#order .pc, #order .up").all(),
            page.locator("#up .stem + span"),
        ):
            expect(each).to_be_in_viewport(ratio=0.99)
        page.locator("#order .pc .tag").first.click()
        expect(page.locator("#rule")).to_contain_text("round's end")


def test_a_whole_round_is_played_from_two_phones_against_the_real_screen(browser):
    terminal = pytest.importorskip("terminal", reason="needs a POSIX pty")
    numbers = "ws=40 s=30 t=30 ag=30 wp=30 bs=40 w=90 weapon=Bow:7:ranged"
    fight = Fight(
        f"rules core; add Anka pc i=50 {numbers}; add Bruno pc i=40 {numbers};"
        f" add Mook i=30 {numbers}; start",
        save="Round",
    )
    fight.tracker.journal.close()
    with terminal.Terminal("open", "Round", program=SCREEN) as gm:
        _, *urls = open_the_pages(gm.wait_for("ROUND 1"), "wfrp/anka", "wfrp/bruno")
        anka, bruno = (browser.new_page(viewport=size) for size in (UPRIGHT, ON_ITS_SIDE))
        for phone, url in zip((anka, bruno), urls, strict=True):
            phone.goto(url)
        expect(bruno.locator("#cue")).to_have_text("You are next")
        for phone, name, die in ((anka, "Anka", "23"), (bruno, "Bruno", "34")):
            expect(phone.locator("#cue")).to_have_text("Your turn")
            phone.locator(".turn input").fill(die)
            phone.locator(".turn .send").click()
            gm.wait_for(f"{name} proposes").type("\x0f")
        gm.wait_for("Now Mook").type("a bruno with fists 56\r")
        bruno.locator(".die input").fill("00")
        bruno.locator(".die .send").click()
        gm.wait_for("umble")
        bruno.locator(".die", has_text="The fumble").locator(".roll").click()
        gm.wait_for("Mook ✓")
        anka.locator("#show-sheet").click()
        expect(anka.locator("#sheet .weapons")).to_contain_text("Bow")
    steps = read_save_file(fight.tracker.journal.path).history.steps
    assert [step.line for step in steps[5:]] == [
        "attack mo 23",
        "next",
        "attack mo 34",
        "next",
        "a bruno with fists 56",
    ]
    assert [die.face for die in steps[-1].dice][:2] == [56, 100]
