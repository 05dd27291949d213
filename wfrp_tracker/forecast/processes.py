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

from wfrp_tracker.forecast.job import Job, check_ready
from wfrp_tracker.forecast.tally import Tally
from wfrp_tracker.forecast.worker import work
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.storage.crash import logged

USUAL_FIGHTS = 1000
MAX_FIGHTS = 1_000_000
_FIGHTS_WORTH_A_PROCESS = 100
# Importing makes no garbage.
_WORKER = "import gc; gc.disable(); from wfrp_tracker.forecast.worker import main; main()"


class Forecast:
    """Iterate for the tally as it firms up. `cancel` may be called from any thread.

    With no screen to keep lively, this process can play a share `here`.
    """

    def __init__(
        self,
        encounter: Encounter,
        tables: Mapping[str, Table],
        fights: int,
        seed: int | None = None,
        *,
        here: bool = False,
    ) -> None:
        if not 1 <= fights <= MAX_FIGHTS:
            raise Refusal(f"The number of fights must be from 1 to {MAX_FIGHTS:,}.")
        check_ready(encounter)
        self.fights, self.cancelled, self._here = fights, False, here
        self.seed = Random().randrange(1_000_000) if seed is None else seed
        self.job = Job(encounter, tables, self.seed, range(fights))
        self._results: SimpleQueue[Tally | str | None] = SimpleQueue()

    def cancel(self) -> None:
        self.cancelled = True
        self._results.put(None)

    def __iter__(self) -> Iterator[Tally]:
        count = max(1, min(os.cpu_count() or 1, self.fights // _FIGHTS_WORTH_A_PROCESS))
        shares = [self.job._replace(fights=self.job.fights[n::count]) for n in range(count)]
        workers, tally = [*map(self._start, shares[self._here :])], Tally()
        if self._here:
            Thread(target=self._play_here, args=(shares[0],), daemon=True).start()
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

    def _play_here(self, job: Job) -> None:
        try:
            work(job, self._results.put)
        except Exception as error:
            self._results.put(f"It met a fault of its own. {logged(error)}")

    def _start(self, job: Job) -> subprocess.Popen[bytes]:
        worker = subprocess.Popen(
            [sys.executable, "-c", _WORKER],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        Thread(target=self._talk_to, args=(worker, job), daemon=True).start()
        return worker

    def _talk_to(self, worker: subprocess.Popen[bytes], job: Job) -> None:
        assert worker.stdin and worker.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), worker.stdout:
            with worker.stdin:
                pickle.dump(job, worker.stdin)
            while True:
                self._results.put(pickle.load(worker.stdout))
        if worker.wait():
            self._results.put("One of its worker processes has failed.")
