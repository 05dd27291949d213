"""Sharing the fights out among all the cores.

These are plain child processes, as a `multiprocessing` pool cannot be started inside Textual.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from random import Random
from threading import Thread

from wfrp_tracker.forecast.simulate import Job, Tally, check_ready
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table

USUAL_FIGHTS = 1000
MAX_FIGHTS = 1_000_000
_FIGHTS_WORTH_A_PROCESS = 100


class Forecast:
    """Iterate for the tally as it firms up. `cancel` may be called from any thread."""

    def __init__(
        self,
        encounter: Encounter,
        tables: Mapping[str, Table],
        fights: int,
        seed: int | None = None,
    ) -> None:
        if not 1 <= fights <= MAX_FIGHTS:
            raise Refusal(f"The number of fights must be from 1 to {MAX_FIGHTS:,}.")
        check_ready(encounter)
        self.fights, self.cancelled = fights, False
        self.seed = Random().randrange(1_000_000) if seed is None else seed
        self._job = Job(encounter, tables, self.seed, range(fights))
        self._results: SimpleQueue[Tally | str | None] = SimpleQueue()

    def cancel(self) -> None:
        self.cancelled = True
        self._results.put(None)

    def __iter__(self) -> Iterator[Tally]:
        count = max(1, min(os.cpu_count() or 1, self.fights // _FIGHTS_WORTH_A_PROCESS))
        workers, tally = [self._start(self._job.fights[n::count]) for n in range(count)], Tally()
        try:
            while tally.fights < self.fights and (result := self._results.get()) is not None:
                if isinstance(result, str):
                    raise Refusal(f"The forecast stopped. {result}")
                tally += result
                yield tally
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()

    def _start(self, fights: range) -> subprocess.Popen[bytes]:
        worker = subprocess.Popen(
            [sys.executable, "-m", "wfrp_tracker.forecast.worker"],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        Thread(target=self._talk_to, args=(worker, fights), daemon=True).start()
        return worker

    def _talk_to(self, worker: subprocess.Popen[bytes], fights: range) -> None:
        assert worker.stdin and worker.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), worker.stdout:
            with worker.stdin:
                pickle.dump(self._job._replace(fights=fights), worker.stdin)
            while True:
                self._results.put(pickle.load(worker.stdout))
        if worker.wait():
            self._results.put("One of its worker processes has failed.")
