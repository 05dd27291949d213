"""Every speed goal, side by side in one run: python -m benchmarks [launch keys long ...]

It drives the real program in a pseudo-terminal, and reads /proc, so it needs Linux. With
OTHER_TRACKER set to another release's `wfrp-tracker`, it compares the forecast's CPU with that.
"""

import compileall
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

import wfrp_tracker
from benchmarks import fixtures
from benchmarks.measuring import (
    SIZE,
    cpu_seconds,
    cpu_time,
    first_frame,
    idle_share,
    medians,
    missed,
    repaint,
    report,
    side_by_side,
    wall_time,
)
from tests.serving import SCREEN, Server, answer, ask, next_view, open_the_pages
from tests.terminal import PROGRAM, Terminal
from tests.typeset import PROSE, long_book
from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.session.intake import take_in
from wfrp_tracker.session.library import Library

BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("help")
Bare().run()
"""


def launch():
    bare, twelve, demo = medians(
        20,
        first_frame(program=[sys.executable, "-c", BARE_APP]),
        first_frame("open", "twelve"),
        first_frame("demo"),
    )
    report("Launch: a bare Textual app", bare, "ms")
    report("Launch: 12 combatants, against the bare app", twelve / bare, "×", 2.5)
    report("Launch: the demo, against the bare app", demo / bare, "×", 2.5)


def keys():
    fixtures.able_fight("able")
    fixtures.placed_fight("placed")
    lines = ["a f1 by h1 31 52", "", "f2 -3", "f3 fa1", "", "set h1 adv=0"] * 10
    twelve, crowd, long, able, placed = side_by_side(
        ["twelve", "crowd", "long", "able", "placed"], [(line, "\r") for line in lines]
    )
    report("Enter to repaint: 12 combatants", twelve, "ms", 16)
    report("Enter to repaint: 200 combatants, against 12", crowd / twelve, "×", 1.5)
    report("Enter to repaint: after 5,000 steps, against 12", long / twelve, "×", 2)
    report("Enter to repaint: 10 abilities and 3 effects on all", able, "ms", 16)
    report("Enter to repaint: 12 combatants, all with places", placed, "ms", 16)
    [typing] = side_by_side(["twelve"], [("", key) for key in "a f1 by h2 charge 23 41\x15" * 5])
    report("A keystroke in an attack line to its preview", typing, "ms", 16)
    arrows = ["\x1b[B", "\x1b[C", "2", "3", "\x15", "\x1b[D"] * 9
    [choosing] = side_by_side(["twelve"], [("", key) for key in arrows])
    report("An arrow or a die on the turn bar, with its odds", choosing, "ms", 16)


def script():
    home = Path(os.environ["WFRP_TRACKER_HOME"])
    for count in (20, 200):
        (home / f"{count}.txt").write_text(fixtures.long_script(count, 5000), encoding="utf-8")
    few, many = medians(5, *(wall_time("run", home / f"{n}.txt") for n in (20, 200)))
    report("A script of 5,000 steps: 20 combatants", few, "s")
    report("A script of 5,000 steps: 200 combatants, against 20", many / few, "×", 2)


def long():
    longer = fixtures.long_fight("longer", 12, 50_000)
    new, five, fifty = medians(
        11, *(first_frame("open", name) for name in ("new", "long", "longer"))
    )
    report("Resuming 5,000 steps, against a new encounter", five / new, "×", 1.5)
    with Terminal("open", "long", size=SIZE) as terminal:
        terminal.time_to_write("help")
        status = Path(f"/proc/{terminal.process.pid}/status").read_text(encoding="utf-8")
    report(
        "Resuming 5,000 steps: peak memory",
        int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024,
        "MB",
        100,
    )
    report("Resuming 50,000 steps, against 5,000", fifty / five, "×", 12)
    size = longer.with_stem("long").stat().st_size
    report("The save of 5,000 steps", size / 2**20, "MB")
    report("The save of 50,000 steps, against 5,000", longer.stat().st_size / size, "×", 12)


def mend():
    with Terminal("open", "long", size=SIZE) as terminal:
        terminal.time_to_write("help")
        times = []
        # No double, for which a player would be asked the dice of a Critical.
        for roll in range(23, 32):
            terminal.type(f"fix step=-206 roll={roll}")
            terminal.settle(0.3)
            times.append(repaint(terminal, "\r"))
            assert "Mended" in terminal.text, terminal.text
            terminal.type("\x1a")
    report("Enter to repaint: mending a step 205 back", median(times), "ms", 100)


def idle():
    report("Idle: the fight screen", idle_share("open", "twelve"), "%", 1)
    report("Idle: the players' screen", idle_share("watch", "twelve"), "%", 1)


def watch():
    with Terminal("open", "twelve") as gm, Terminal("watch", "twelve", size=SIZE) as players:
        gm.time_to_write("help")
        players.time_to_write("Hero")
        times = []
        for n in range(20):
            gm.type("h1 -1")
            gm.settle(0.1 + n / 200)
            players.settle()
            start = time.perf_counter()
            gm.type("\r")
            assert players.read(5)
            times.append((players.settle() - start) * 1000)
    report("The players' screen follows Enter: the slowest of 20", max(times), "ms", 250)


def web():
    with Terminal("open", "twelve") as gm, Server("twelve") as server:
        gm.time_to_write("help")
        streams, times = [ask(server.url, "events") for _ in range(20)], []
        stalled = ask(server.url, "events")
        for each in streams:
            next_view(each)
        for n in range(20):
            gm.type("h1 -1")
            gm.settle(0.1 + n / 200)
            start = time.perf_counter()
            gm.type("\r")
            for each in streams:
                next_view(each)
            times.append((time.perf_counter() - start) * 1000)
        report("20 browsers follow Enter: the slowest of 20 times", max(times), "ms", 250)
        before = cpu_seconds(server.process.pid)
        time.sleep(20)
        used = cpu_seconds(server.process.pid) - before
        report("The idle server, with 21 listeners", used / 20 * 100, "%", 1)
        stalled.connection.close()


def phones():
    players = [f"wfrp/hero{n}" for n in range(1, 7)]
    fixtures.save("phones", "rules core\nadd Hero x6 pc from=Knight w=900\nadd orc x6\nstart")
    with Terminal("open", "phones", size=SIZE, program=SCREEN) as gm:
        urls = open_the_pages(gm.wait_for("ROUND 1"), *players)
        streams, following, dice = [ask(url, "events") for url in urls], [], []
        for each in streams:
            next_view(each)
        for n in range(20):
            gm.type("h1 -1")
            gm.settle(0.1 + n / 200)
            start = time.perf_counter()
            gm.type("\r")
            for each in streams:
                while next_view(each)["figures"][0]["wounds"] != f"{899 - n}/900":
                    pass
            following.append((time.perf_counter() - start) * 1000)
        for n in range(20):
            gm.type("test h2 cool\r")
            while not (asked := next_view(streams[2])["prompts"]["dice"]):
                pass
            gm.settle(0.1)
            start = time.perf_counter()
            assert answer(urls[2], token=asked[0]["token"], face=n + 11)[0] == 204
            assert gm.read(5)
            dice.append((gm.settle() - start) * 1000)
            while next_view(streams[2])["prompts"]["dice"]:
                pass
    report("Six phones and a TV follow Enter: the slowest of 20", max(following), "ms", 250)
    report("A phone's die is on the GM's screen: the slowest of 20", max(dice), "ms", 250)


def forecast():
    for rules in RULESETS:
        fixtures.save(rules, script := fixtures.demo_script(rules))
        [seconds] = medians(3, wall_time("forecast", rules, "--seed", "1"))
        report(f"Forecast: 1,000 fights of the demo ({rules})", seconds, "s", 5)
        if other := os.environ.get("OTHER_TRACKER"):
            # An earlier release may know nothing of places.
            script = re.sub(r"(?m)^(distance|spot|set .*place=).*\n", "", script)
            fixtures.save(f"unplaced {rules}", script)
            saving = [other, "run", "-", "--save", f"other {rules}"]
            subprocess.run(saving, input=script.encode(), check=True, stdout=subprocess.DEVNULL)
            then, now = medians(
                3,
                cpu_time("forecast", f"other {rules}", "--seed", "1", program=[other]),
                cpu_time("forecast", f"unplaced {rules}", "--seed", "1"),
            )
            report("  its CPU, against the other release", now / then, "×", 1.3)
    with Terminal("open", "starter", size=SIZE) as terminal:
        terminal.time_to_write("help")
        terminal.type("forecast\r")
        terminal.time_to_write("party wins")
        times = []
        for count in range(2, 22):
            start, since = time.perf_counter(), len(terminal.output)
            terminal.type("z" * (1 + (count == 2)))
            times.append((terminal.time_to_write("z" * count, since) - start) * 1000)
            time.sleep(0.04)
    report("A keystroke while the forecast runs", median(times), "ms", 33)


def danger():
    party = ("Knight", "Mercenary", "Wild Berserker", "Roadside Friar")
    pcs = "".join(f"add Hero {'ABCD'[n]} pc from={entry}\n" for n, entry in enumerate(party))
    for foe in ("goblin", "orc"):
        fixtures.save(foe, f"rules core\n{pcs}add {foe} x4\ndistance 20")
        with Terminal("open", foe, size=SIZE) as terminal:
            terminal.time_to_write("help")
            start, since = time.perf_counter(), len(terminal.output)
            terminal.type(f"forecast {foe}\r")
            drawn = terminal.time_to_write("The party wins", since)
            done = terminal.time_to_write("━" * 10, since)
        report(f"The plot of four PCs against {foe}s: first drawn", drawn - start, "s", 2)
        report("  done", done - start, "s", 15)


def large_imports():
    path = Path(os.environ["WFRP_TRACKER_HOME"], "book.pdf")
    path.write_bytes(long_book(350))
    start = time.perf_counter()
    reading = subprocess.Popen([*PROGRAM, "import", path, "--dry-run"], stdout=subprocess.DEVNULL)
    usage = os.wait4(reading.pid, 0)[2]
    report("Import: a PDF of 350 pages and 700 profiles", time.perf_counter() - start, "s", 20)
    report("  its peak memory", usage.ru_maxrss / 1024, "MB", 300)
    blocks = fixtures.IMPORTS["stat blocks in prose"](100)
    with Terminal("open", "twelve", size=SIZE) as terminal:
        terminal.time_to_write("help")
        start, text = time.perf_counter(), (blocks + PROSE * 400 + "\n") * 100
        paste = f"\x1b[200~{text[:5_000_000]}\x1b[201~"
        for at in range(0, len(paste), 1000):
            terminal.type(paste[at : at + 1000])
        report("A paste of 5 MB: progress is shown", terminal.time_to_write("Reading") - start, "s")
        report("  it is read", terminal.time_to_write("profiles read") - start, "s")


def imports():
    home = Path(os.environ["WFRP_TRACKER_HOME"])
    for megabytes in (4, 40):
        (home / f"{megabytes}.db").write_text(fixtures.compendium(megabytes), encoding="utf-8")
    (home / "one.csv").write_text("Name,WS\nOne,30\n", encoding="utf-8")
    start_up, four, forty = medians(
        5,
        *(
            wall_time("import", home / name, fresh_home=True)
            for name in ("one.csv", "4.db", "40.db")
        ),
    )
    lines, start = (home / "4.db").read_text(encoding="utf-8").splitlines(), time.perf_counter()
    parsed = [*map(json.loads, lines)]
    floor = start_up + time.perf_counter() - start
    report(
        f"Import: 4 MB ({len(parsed)} actors), against start-up and json.loads",
        four / floor,
        "×",
        3,
    )
    report("Import: 40 MB, against 4 MB", forty / four, "×", 12)
    for kind, make in fixtures.IMPORTS.items():
        for count in (300, 3000):
            (home / f"{count}.txt").write_text(make(count), encoding="utf-8")
        few, many = medians(
            3, *(wall_time("import", home / f"{n}.txt", fresh_home=True) for n in (300, 3000))
        )
        report(f"Import: 3,000 {kind}, against 300", many / few, "×", 12)
    crowded = home / "crowded"
    with patch.dict(os.environ, WFRP_TRACKER_HOME=str(crowded)):
        library = Library()
        with library.all_or_nothing():
            take_in(library, [Profile(f"Entry {n}", max_wounds=10) for n in range(1000)])

    def launch_with_library():
        with patch.dict(os.environ, WFRP_TRACKER_HOME=str(crowded)):
            return first_frame("open", "new")()

    empty, full = medians(11, first_frame("open", "new"), launch_with_library)
    report("Launch with 1,000 library entries, against none", full / empty, "×", 1.1)


if __name__ == "__main__":
    # As pip does on installing, so that no launch is spent on compiling.
    compileall.compile_dir(Path(wfrp_tracker.__file__).parent, quiet=1)
    parts = {
        each.__name__: each
        for each in (
            *(launch, keys, long, script, mend, idle, watch, web, phones),
            *(forecast, danger, imports, large_imports),
        )
    }
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WFRP_TRACKER_HOME"] = folder
        fixtures.long_fight("twelve", 12, 30)
        fixtures.long_fight("crowd", 200, 30)
        fixtures.long_fight("long", 12, 5000)
        for name in sys.argv[1:] or parts:
            parts[name]()
    sys.exit(bool(missed))
