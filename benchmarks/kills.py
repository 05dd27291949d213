"""Kill the real program at random moments: python -m benchmarks.kills [TIMES]

Meanwhile the GM types, and a phone answers dice. After each SIGKILL the save must open, and hold
every command that the screen had shown and every die that the phone was told was taken.
"""

import os
import re
import sys
import tempfile
import time
from contextlib import suppress
from http.client import HTTPException
from random import Random
from threading import Thread

from benchmarks import fixtures
from tests.serving import SCREEN, answer, ask, next_view, open_the_pages
from tests.terminal import Terminal
from wfrp_tracker.storage.journal import read_save_file


def answer_every_die(url, taken):
    """Be Bruno's phone until the server goes, and note each die that is taken."""
    with suppress(OSError, HTTPException, AssertionError, ValueError):
        stream = ask(url, "events")
        while True:
            for die in next_view(stream)["prompts"]["dice"]:
                if answer(url, token=die["token"], face=42)[0] == 204:
                    taken.append(die)


def wounds_and_dice(path):
    history = read_save_file(path).history
    dice = sum(die.face == 42 for step in history.steps for die in step.dice)
    return history.encounter.combatants["an"].wounds, dice


def play_and_kill(generator, path):
    """Gives how many commands the screen showed, and how many dice the phone had taken."""
    (wounds, dice), taken = wounds_and_dice(path), []
    with Terminal("open", "kills", program=SCREEN) as terminal:
        _, url = open_the_pages(terminal.wait_for("F1 help"), "wfrp/bruno")
        phone = Thread(target=answer_every_die, args=(url, taken))
        phone.start()
        deadline = time.monotonic() + generator.uniform(0, 0.6)
        while time.monotonic() < deadline:
            terminal.type(generator.choice(["anka -1\r", "anka -1\r" * 2, "test bruno cool\r"]))
            terminal.settle(generator.uniform(0, 0.04))
        terminal.kill()
        phone.join()
    shown = min(map(int, re.findall(rb"(\d+)/9999", terminal.output)), default=wounds)
    saved_wounds, saved_dice = wounds_and_dice(path)
    assert saved_wounds <= shown, f"the screen showed {shown} Wounds; the save has {saved_wounds}"
    assert saved_dice - dice >= len(taken), "a die that the phone was told was taken is lost"
    return wounds - shown, len(taken)


if __name__ == "__main__":
    times, generator = int(sys.argv[1]) if sys.argv[1:] else 200, Random(1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WFRP_TRACKER_HOME"] = folder
        path = fixtures.save("kills", "add Anka w=9999\nadd Bruno pc wp=50 w=10\nstart")
        counts = [play_and_kill(generator, path) for _ in range(times)]
    commands, dice = map(sum, zip(*counts, strict=True))
    print(f"{times} kills: all {commands} commands shown and {dice} dice from a phone were saved.")
