"""Kill the real program at random moments: python -m benchmarks.kills [TIMES]

After each SIGKILL the save must open, and hold every command that the screen had shown.
"""

import os
import re
import sys
import tempfile
import time
from random import Random

from benchmarks import fixtures
from tests.terminal import Terminal
from wfrp_tracker.storage.journal import read_save_file

if __name__ == "__main__":
    times, generator, shown_in_all = int(sys.argv[1]) if sys.argv[1:] else 200, Random(1), 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WFRP_TRACKER_HOME"] = folder
        path = fixtures.save("kills", "add Anka w=9999\nstart")
        for _ in range(times):
            before = read_save_file(path).history.encounter.combatants["an"].wounds
            with Terminal("open", "kills") as terminal:
                terminal.time_to_write("help")
                deadline = time.monotonic() + generator.uniform(0, 0.3)
                while time.monotonic() < deadline:
                    terminal.type("anka -1\r" * generator.randint(1, 2))
                    terminal.read(generator.uniform(0, 0.02))
                    time.sleep(0.01)
                terminal.kill()
            shown = min(map(int, re.findall(rb"(\d+)/9999", terminal.output)), default=before)
            saved = read_save_file(path).history.encounter.combatants["an"].wounds
            assert saved <= shown, f"the screen showed {shown} Wounds, and the save has {saved}"
            shown_in_all += before - shown
    print(f"{times} kills: all {shown_in_all} commands that the screen showed were saved.")
