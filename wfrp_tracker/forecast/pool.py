"""Sharing a forecast's fights out among all the cores."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, redirect_stderr
from itertools import islice
from math import ceil
from multiprocessing import get_context, parent_process
from random import Random
from threading import Thread

from wfrp_tracker.forecast.casters import favourite_spells
from wfrp_tracker.forecast.simulate import Job, Tally, play_out, ready_to_play, unable_to_fight
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import Table
from wfrp_tracker.storage.crash import log_crash

USUAL_FIGHTS = 1000
MAX_FIGHTS = 1_000_000
# Fewer fights than this do not repay starting another process.
_FIGHTS_WORTH_A_PROCESS = 100
# Fights times combatants in one batch, which then takes about a tenth of a second. A cancelled
# forecast stops at the end of one.
_COMBATANTS_A_BATCH = 250


class Forecast:
    """A fight played out many times. Iterate over it for the tally as it firms up."""

    def __init__(
        self,
        encounter: Encounter,
        tables: Mapping[str, Table],
        fights: int,
        seed: int | None = None,
    ) -> None:
        if not 1 <= fights <= MAX_FIGHTS:
            raise Refusal(f"The number of fights must be from 1 to {MAX_FIGHTS:,}.")
        self.not_fighting = [*unable_to_fight(encounter).values()]
        self.fights, self.cancelled = fights, False
        self.seed = Random().randrange(1_000_000) if seed is None else seed
        self.job = Job(ready_to_play(encounter), tables, self.seed, range(fights))

    def cancel(self) -> None:
        """Stop after the batches that are being played. Any thread may call this."""
        self.cancelled = True

    def __iter__(self) -> Iterator[Tally]:
        with workers(self.fights) as pool:
            spells, tally = pool.favourite_spells(self.job), Tally()
            for more in pool.play(self.job, spells):
                if self.cancelled:
                    return
                tally += more
                yield tally


class Pool:
    """Worker processes that play fights."""

    def __init__(self, size: int) -> None:
        self._size = size
        # The pool passes on stderr's file descriptor, and Textual's stand-in for it has none.
        with redirect_stderr(sys.__stderr__):
            self.executor = ProcessPoolExecutor(size, get_context("spawn"), _become_a_worker)

    def favourite_spells(self, job: Job) -> dict[str, str]:
        return self.executor.submit(favourite_spells, job).result()

    def play(self, job: Job, spells: Mapping[str, str]) -> Iterator[Tally]:
        """Play the job's fights, and give the tally of each batch in turn."""
        # Each worker gets as many batches as the others, so that none waits at the end.
        each = ceil(len(job.fights) * len(job.encounter.order) / _COMBATANTS_A_BATCH / self._size)
        size = ceil(len(job.fights) / each / self._size)
        batches = (job.fights[start : start + size] for start in range(0, len(job.fights), size))
        # Only a few batches are handed out ahead, as a long forecast has very many.
        unplayed = (
            self.executor.submit(play_out, job._replace(fights=batch), spells) for batch in batches
        )
        playing = deque(islice(unplayed, 2 * self._size))
        while playing:
            yield playing.popleft().result()
            playing.extend(islice(unplayed, 1))


@contextmanager
def workers(fights: int) -> Iterator[Pool]:
    """A pool for about that many fights. Whatever goes wrong in it becomes a Refusal."""
    pool = Pool(max(1, min(os.cpu_count() or 1, fights // _FIGHTS_WORTH_A_PROCESS)))
    try:
        yield pool
    except Refusal as refusal:
        raise Refusal(f"The forecast stopped. {refusal}") from None
    except BrokenProcessPool:
        raise Refusal("The forecast stopped. One of its worker processes has failed.") from None
    except Exception as error:
        fault = f"It met a fault of its own. {log_crash(error)}"
        raise Refusal(f"The forecast stopped. {fault}") from None
    finally:
        pool.executor.shutdown(cancel_futures=True)


def _become_a_worker() -> None:
    """Set up a worker process, as it starts."""
    # Ctrl+C is for the tracker to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)  # The GM's typing comes first.
    # Fights make many short-lived objects and few cycles, so looking for cycles seldom pays.
    gc.freeze()
    gc.set_threshold(100_000)
    Thread(target=_die_with_the_tracker, daemon=True).start()


def _die_with_the_tracker() -> None:
    """End this worker when the tracker ends: if that is killed, nobody else would stop it."""
    if tracker := parent_process():
        tracker.join()
        os._exit(1)
