"""Makes what is generated: python docs/build.py [commands examples pictures recording pages]

The pictures need rsvg-convert and the Fira Code font (Debian: librsvg2-bin, fonts-firacode).
The recording needs the `test` extra too, and the pages need chromium.
"""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from wfrp_tracker.games.registry import GRAMMAR, RULESETS, game_of
from wfrp_tracker.games.shared.display import ability_pages
from wfrp_tracker.session import scripts
from wfrp_tracker.session.library import Library
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage.following import Follower
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.save_format import Header, line_for
from wfrp_tracker.ui.app import TrackerApp
from wfrp_tracker.ui.keys import KEYS, help_text
from wfrp_tracker.ui.watch import WatchApp
from wfrp_tracker.views.manual import also_called, short_forms_page, words_page

DOCS = Path(__file__).parent
PARTY = """
add Anka pc m=4 ws=45 s=40 t=35 i=52 ag=38 wp=42 w=14 ap=1 melee=52 weapon=Axe:SB+4 fortune=2
add Bruno pc m=4 ws=47 s=44 t=46 i=38 ag=27 wp=39 w=16 ap=2 melee=55 weapon=Hammer:SB+4 fate=1
add Cora pc m=5 ws=33 bs=48 s=29 t=32 i=35 ag=46 wp=36 w=13 ranged=56 weapon=Bow:7:range50
"""
EXAMPLES = {
    "toll-bridge": ("The Toll Bridge", f"{PARTY}add bandit chief\nadd bandit x4"),
    "barrow": (
        "The Barrow",
        f"rules core{PARTY}add skeleton x3\nadd troll secret alias=Something huge\nstart\n"
        "fear pcs 1 from s1\nattack s1 charge 31 64\nnext\nattack s2 42 58\ncora bl1\nround",
    ),
    "loading-dock": (
        "The Loading Dock",
        "rules dh\nadd Vex from=hired gun pc\nadd Marrow from=enforcer pc\n"
        "add cult fanatic x3\nadd mutant brute\nstart",
    ),
}


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(c.replace("|", "\\|") for c in line) + " |" for line in lines
    )


def command_reference():
    rulesets, sections = RULESETS.values(), {}
    for rules in rulesets:
        for verb in GRAMMAR.verbs_of(rules):
            entry = sections.setdefault(verb.section, {}).setdefault(
                (verb.form, verb.summary), (verb, [])
            )
            entry[1].append(rules.name)
    parts = [
        "# Commands",
        "Generated from the table of verbs by `python docs/build.py commands`. The screen, its"
        " menus and scripts all use these lines. For the program's own arguments, see"
        " [program.md](program.md).",
        "## Words",
        (words := words_page(RULESETS["core"])).intro,
        table(["Word", "Meaning"], [[f"`{name}`", text] for name, text in words.rows]),
    ]
    short = short_forms_page(RULESETS["core"])
    meanings = [[f"`{form}`", f"`{line}`"] for form, line in short.rows]
    parts += [f"## {short.title}", short.intro, table(["Sentence", "Stands for"], meanings)]
    for section, verbs in sections.items():
        rows = [
            [
                f"`{verb.form}`",
                verb.summary
                + also_called(verb)
                + (f" ({', '.join(names)} only)" if len(names) < len(rulesets) else ""),
                "<br>".join(f"`{each}`" for each in verb.examples),
            ]
            for verb, names in verbs.values()
        ]
        parts += [f"## {section}", table(["Form", "What it does", "Examples"], rows)]
    for name in ("core", "dh"):
        for page in game_of(RULESETS[name]).view.pages(RULESETS[name]):
            if page.title in ("Attack words", "Conditions", "Options"):
                rows = [[f"`{word}`", text] for word, text in page.rows]
                parts += [f"## {page.title}: {RULESETS[name].title}", table(["", ""], rows)]
    parts += ["## Keys", table(["Key", ""], [[key.shown, help_text(key)] for key in KEYS])]
    return "\n\n".join(parts) + "\n"


def ability_reference():
    parts = [
        "# Talents, traits and qualities",
        "Generated from each ability's entry by `python docs/build.py commands`. `help venom` shows"
        " the same lines. [WFRP rules](rules-wfrp.md#abilities) says how to give and use them.",
    ]
    for game, rules in (("WFRP", RULESETS["core"]), ("Dark Heresy", RULESETS["dh"])):
        for page in ability_pages(rules):
            parts += [f"## {game}: {page.title}", table(["", ""], page.rows)]
    return "\n\n".join(parts) + "\n"


def commands():
    (DOCS / "abilities.md").write_text(ability_reference(), encoding="utf-8")
    (DOCS / "commands.md").write_text(command_reference(), encoding="utf-8")


def examples():
    for stem, (title, script) in EXAMPLES.items():
        journal = Journal(None, Header(title, example=True))
        scripts.run_script(Tracker(journal, Library(), seed=4), script)
        (DOCS.parent / "saves" / f"{stem}.jsonl").write_bytes(
            line_for(journal.header) + journal.steps
        )


def as_png(app, zoom=0.9):
    svg = app.export_screenshot().replace("<svg ", '<svg xml:space="preserve" ', 1)
    # rsvg-convert does not squeeze text to its cells, so the font must fit them.
    svg = svg.replace("font-size: 20px", "font-size: 19.825px")
    convert = ["rsvg-convert", "-z", str(zoom)]
    return subprocess.run(convert, input=svg.encode(), check=True, capture_output=True).stdout


async def picture(name, app, size, *keys, wait=0.2):
    async with app.run_test(size=size) as pilot:
        await pilot.press(*keys)
        await pilot.pause(wait)
        (DOCS / "pictures" / f"{name}.png").write_bytes(as_png(app))


def recording():
    """The README's recording: the keys of a few turns, pressed on the real screen."""
    from PIL import Image

    os.environ["WFRP_TRACKER_HOME"] = tempfile.mkdtemp(dir=os.environ["WFRP_TRACKER_HOME"])
    tracker = scripts.demo(Library(), "core")
    tracker = Tracker(tracker.journal, tracker.library, seed=3)
    turns = [[], ["2", "3"], ["enter"], ["6", "1"], ["enter"], ["tab"], ["4", "enter"]]
    turns += [["?", "1", "7"], ["enter"], [*"g4 -6"], ["enter"], ["ctrl+z"]]

    async def frames():
        async with TrackerApp(tracker).run_test(size=(120, 32)) as pilot:
            shots = []
            for keys in turns:
                await pilot.press(*keys)
                await pilot.pause(0.2)
                preview = pilot.app.fight.state.preview
                assert not (preview and preview.refusal), f"{keys}: {preview.refusal}"
                shots.append(Image.open(BytesIO(as_png(pilot.app, 0.75))).convert("RGB"))
            return shots

    first, *rest = asyncio.run(frames())
    target = DOCS / "pictures" / "play.gif"
    first.save(target, save_all=True, append_images=rest, duration=2200, loop=0, optimize=True)


def pictures():
    home = os.environ["WFRP_TRACKER_HOME"]

    def demo(script="", rules="starter"):
        os.environ["WFRP_TRACKER_HOME"] = tempfile.mkdtemp(dir=home)
        tracker = scripts.demo(Library(), rules)
        scripts.run_script(tracker, script)
        tracker.journal.flush(even_if_empty=True)
        return tracker

    due = demo("add wolf x4\ncora st2\ng4 ab1\nround\nroll cora stunned 08")
    followed = Follower(demo("attack g3 34 61\nnext").journal.path)
    for name, app, size, keys, wait in (
        ("round-end", TrackerApp(due), (80, 24), [], 0.2),
        ("menu", TrackerApp(demo()), (80, 24), ["up", "f5"], 0.2),
        ("dark-heresy", TrackerApp(demo(rules="dh")), (120, 32), ["right"], 0.2),
        ("players", WatchApp(followed), (100, 30), [], 0.2),
        ("danger", TrackerApp(demo("", "core")), (100, 24), [*"forecast goblin", "enter"], 25),
        ("forecast", TrackerApp(demo("add orc")), (100, 26), ["f9"], 8),
    ):
        asyncio.run(picture(name, app, size, *keys, wait=wait))


def pages():
    """The table's page on a TV, and three views of a player's own, against the real screen."""
    sys.path.insert(0, str(DOCS.parent))
    from playwright.sync_api import sync_playwright

    from tests.serving import SCREEN, open_the_pages
    from tests.terminal import Terminal

    with Terminal("demo", "--rules", "core", program=SCREEN) as gm, sync_playwright() as playwright:
        table, own = open_the_pages(gm.wait_for("ROUND 2"), "wfrp/bruno")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        phone, views = browser.new_page(viewport={"width": 390, "height": 720}), []
        phone.goto(own)
        phone.locator(".turn input").fill("34")
        views.append(phone.screenshot())
        phone.locator(".turn .send").click()
        gm.wait_for("proposes").type("\x0fattack bruno by g2 18\r")
        phone.locator(".die").wait_for()
        views.append(phone.screenshot())
        phone.locator(".die input").fill("73")
        phone.locator(".die .send").click()
        phone.locator(".die").wait_for(state="detached")
        phone.locator("#show-sheet").click()
        views.append(phone.screenshot())
        tv = browser.new_page(viewport={"width": 1280, "height": 720})
        tv.goto(table)
        tv.locator("#order .up").wait_for()
        tv.screenshot(path=DOCS / "pictures" / "page.png")
        row = browser.new_page(viewport={"width": 1218, "height": 744})
        images = (
            f'<img hspace=6 src="data:image/png;base64,{b64encode(v).decode()}">' for v in views
        )
        row.set_content(f'<body style="margin: 12px 6px; background: #3a3128">{"".join(images)}')
        row.screenshot(path=DOCS / "pictures" / "phones.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(WFRP_TRACKER_HOME=home, COLORTERM="truecolor")
        for part in (commands, examples, pictures, recording, pages):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part()
