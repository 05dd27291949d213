"""A worker process: it reads a job from its parent, and writes a tally for each few fights."""

import gc
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress

from wfrp_tracker.forecast.job import Job
from wfrp_tracker.forecast.simulate import play_out
from wfrp_tracker.forecast.tally import Tally
from wfrp_tracker.model.refusal import Refusal


def work(job: Job, send: Callable[[Tally | str], None]) -> None:
    gc.freeze()
    # A fight makes much short-lived garbage, and hardly a cycle.
    gc.set_threshold(100_000)
    gc.enable()
    try:
        for tally in play_out(job):
            send(tally)
    except Refusal as refusal:
        send(str(refusal))


def _to_the_parent(result: Tally | str) -> None:
    # If the parent has gone, this write fails, and so no worker outlives it.
    pickle.dump(result, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main() -> None:
    with suppress(AttributeError, OSError):
        # The GM's typing comes first. Windows has no such call.
        os.nice(10)
    work(pickle.load(sys.stdin.buffer), _to_the_parent)
